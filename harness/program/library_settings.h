/* The macros with which a source file configures the standard library before it includes any of it, such as
 * _GLIBCXX_ASSERTIONS. The switch includes the library first, so they must be repeated as flags. */
#ifndef SL_PROGRAM_LIBRARY_SETTINGS_H
#define SL_PROGRAM_LIBRARY_SETTINGS_H

#include "program/call.h"

/* Adds the -D and -U flags to `flags`. `arguments` are the call's, with response files expanded. False if its
 * sources have different settings, since a flag applies to all of them. */
bool sl_add_library_settings(GPtrArray *flags, const GPtrArray *compiler, const GPtrArray *arguments,
                             const sl_call *call);

#endif
