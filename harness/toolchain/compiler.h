/* The compiler that builds strategies and workloads, and the flags that the user adds to ours. */
#ifndef SL_TOOLCHAIN_COMPILER_H
#define SL_TOOLCHAIN_COMPILER_H

#include <stdbool.h>

#include "base/section.h"

/* All NULL for the compiler that built strlab, with no more flags. All text is interned. */
typedef struct sl_compiler {
    const char *program; /* both as a shell would read them */
    const char *flags;
    const char *version;    /* of `program`, such as "clang 14.0.6" */
    const char *files_hash; /* of the files that the flags name, such as a profile */
} sl_compiler;

/* `program` replaces the compiler's own, and `flags` follow its own. Either may be NULL. They are tried on an
 * empty source, and refused if that fails. */
bool sl_compiler_choose(sl_compiler *compiler, const sl_entry *program, const sl_entry *flags, bool for_cpp,
                        GError **error);

/* Replaces each @FILE among `flags`, which owns its words, with the words of that file. */
bool sl_expand_response_files(GPtrArray *flags, GError **error);

bool sl_compiler_is_chosen(const sl_compiler *compiler);
bool sl_compiler_is_clang(const sl_compiler *compiler);
const char *sl_compiler_version(const sl_compiler *compiler);

/* Each adds words that `words` then owns. The first returns false if C++ has to go through the C driver,
 * whose name gives no clue to the other's. */
bool sl_add_compiler_program(GPtrArray *words, const sl_compiler *compiler, bool for_cpp);
void sl_add_chosen_flags(GPtrArray *words, const sl_compiler *compiler);

/* Ours for code that is timed, then the chosen ones. */
void sl_add_timing_flags(GPtrArray *words, const sl_compiler *compiler);

/* Those words as a shell would need them typed, interned. */
const char *sl_compiler_program_text(const sl_compiler *compiler, bool for_cpp);
const char *sl_timing_flags_text(const sl_compiler *compiler);

#endif
