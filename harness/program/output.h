/* A run's output is all that it prints, and every file of its copy that it makes, changes or removes. The
 * first run's is kept on disk, and later runs are compared with it. */
#ifndef SL_PROGRAM_OUTPUT_H
#define SL_PROGRAM_OUTPUT_H

#include "os/shell.h"
#include "program/rebuild.h"

/* The parts of the output have names: these two, and each file's path from the program's folder. */
#define SL_OUTPUT_PART "/dev/stdout"
#define SL_ERRORS_PART "/dev/stderr"

typedef struct sl_expected_output sl_expected_output;

/* It is empty until the first check with it has ended. */
sl_expected_output *sl_expected_output_new(const sl_program *program);
void sl_expected_output_free(sl_expected_output *expected);

/* A hash of all the parts but those that `varying`, a set of names, excuses. */
const char *sl_expected_output_hash(sl_expected_output *expected, GHashTable *varying, GError **error);

/* One part of a run's output that is not as expected. All text is interned. */
typedef struct sl_output_difference {
    const char *part;
    const char *detail; /* such as "line 2 has 'a', not 'b'" */
    bool is_unexpected; /* the first run did not touch this file */
} sl_output_difference;

/* The comparison of one run with the first. */
typedef struct sl_output_check sl_output_check;

sl_output_check *sl_output_check_new(sl_expected_output *expected);
void sl_output_check_free(sl_output_check *check);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_output_check, sl_output_check_free)

/* The sink for the run's shell. */
void sl_output_check_stream(sl_stream stream, const char *bytes, size_t len, void *data);

/* Ends the check, once the run has ended and while its files are still on the stage. */
bool sl_output_check_files(sl_output_check *check, const sl_build *build, GError **error);

/* After that: the first difference that `varying` does not excuse, or NULL. */
const sl_output_difference *sl_output_first_difference(const sl_output_check *check, GHashTable *varying);

/* For a run of the same build as the first: adds the parts that differed to `varying`. If a file was new, its
 * name is taken to vary, so its folder is added, with a final slash. That excuses new files in the folder. */
void sl_output_note_varying(const sl_output_check *check, GHashTable *varying);

#endif
