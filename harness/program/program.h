/* A user's program: its folder, and the shell commands that build and run it. All text is interned. */
#ifndef SL_PROGRAM_PROGRAM_H
#define SL_PROGRAM_PROGRAM_H

#include <stdbool.h>

#include "base/section.h"
#include "program/workspace.h"

typedef struct sl_program {
    const char *name;
    const char *source;  /* the user's folder, which is only ever read */
    const char *prepare; /* run once, in a copy that the builds then start from; or NULL */
    const char *build, *run;
    double build_seconds; /* the limit for `prepare`, and for each build */
    bool ignores_output;
    const GPtrArray *ignored_files; /* the section's patterns for files that are not compared, or NULL */

    /* With --against, the earlier source to compare with: as the user typed it, and as either a folder or a
     * commit of the source's git repository. Otherwise all three are NULL. */
    const char *against, *against_folder, *against_commit;

    /* Set by sl_program_prepare. */
    sl_workspace *workspace;
    const char *sha256;         /* the hash of the files that each build starts from */
    const char *against_sha256; /* the same for the earlier source; set by sl_program_prepare_earlier */
    GHashTable *builds; /* owns the builds that a run has made so far: an sl_build for each interned name */
} sl_program;

/* Fills in `program` from a section that has the keys `build` and `run`, and optionally `source` (by default
 * the current folder), `against`, `prepare`, `build-timeout`, `ignore-output` and `ignore-file`. If the
 * section has no name, the program is named after its folder. */
bool sl_program_read(sl_program *program, const sl_section *section, GError **error);

/* Removes the program's private copies from the disk. */
void sl_program_clear(sl_program *program);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_program, sl_program_clear)

/* Returns whether a build's name is SL_BEFORE or SL_AFTER, in a program that has an earlier source. */
bool sl_is_before_or_after(const sl_program *program, const char *build_name);

/* Returns whether the path, which need not exist, lies within the user's folder or the earlier source's. */
bool sl_program_contains_path(const sl_program *program, const char *path);

/* Returns whether a command or a build file names the program's own folder by its absolute path. */
bool sl_text_names_source(const sl_program *program, const char *text);

#endif
