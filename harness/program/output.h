/* Checks that every run of a user's program has the same outputs as its first run. The outputs are standard
 * output, standard error, and each file in the program's copy that a run creates, changes or removes. */
#ifndef SL_PROGRAM_OUTPUT_H
#define SL_PROGRAM_OUTPUT_H

#include "os/shell.h"
#include "program/build.h"

/* These name the two streams. A file's name is its path relative to the program's folder. */
#define SL_STDOUT_NAME "/dev/stdout"
#define SL_STDERR_NAME "/dev/stderr"

/* The outputs of the first run, which are kept on disk. The first sl_output_check records them. */
typedef struct sl_expected_output sl_expected_output;

sl_expected_output *sl_expected_output_new(const sl_program *program);
void sl_expected_output_free(sl_expected_output *expected);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_expected_output, sl_expected_output_free)

/* Returns an interned hash of all the outputs except those whose names are in the set `varying`. */
const char *sl_expected_output_hash(sl_expected_output *expected, GHashTable *varying, GError **error);

/* One output that differs from the first run's. All text is interned. */
typedef struct sl_output_difference {
    const char *name;
    const char *detail; /* such as "line 2 has 'a', not 'b'" */
    bool is_unexpected; /* the first run did not touch this file */
} sl_output_difference;

/* The comparison of one run with the first. */
typedef struct sl_output_check sl_output_check;

sl_output_check *sl_output_check_new(sl_expected_output *expected);
void sl_output_check_free(sl_output_check *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_output_check, sl_output_check_free)

/* An sl_output_sink that compares what the run prints. `data` is the sl_output_check. */
void sl_output_check_stream(sl_stream stream, const char *bytes, size_t len, void *data);

/* Completes the check by comparing the files. Call it after the run, before its changes are undone. */
bool sl_output_check_files(sl_output_check *check, const sl_build *build, GError **error);

/* Returns the first difference of a completed check whose name is not in `varying`, or NULL. */
const sl_output_difference *sl_output_first_difference(const sl_output_check *check, GHashTable *varying);

/* Adds the names of the outputs that differed to `varying`. This is for a second run of the same build. A
 * file that the first run did not write probably has a random name, so its folder is added instead, as in
 * "logs/". Any new file in that folder is then ignored. */
void sl_output_add_varying(const sl_output_check *check, GHashTable *varying);

#endif
