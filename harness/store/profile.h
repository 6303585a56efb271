/* Saves and reads a results folder that holds a profile: manifest.json says which program was built and how,
 * and string-profile.json has its lines. docs/formats.md describes both. */
#ifndef SL_STORE_PROFILE_H
#define SL_STORE_PROFILE_H

#include "base/json.h"
#include "base/profile.h"

/* Returns whether a manifest is that of a profile. */
bool sl_is_profile_manifest(const json_t *manifest);

/* Refuses a folder that cannot be written, or that holds anything but a profile of the same files, commands
 * and compiler. It creates nothing. */
bool sl_check_profile_destination(const char *folder, const json_t *manifest, GError **error);

/* Creates the folder if necessary, and replaces any profile there. */
bool sl_write_profile(const char *folder, const json_t *manifest, const sl_profile *profile, GError **error);

sl_profile *sl_read_profile(const char *folder, GError **error);

#endif
