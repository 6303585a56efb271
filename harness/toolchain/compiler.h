/* The compiler for the code that strlab measures. The user may choose it, and add flags to strlab's. */
#ifndef SL_TOOLCHAIN_COMPILER_H
#define SL_TOOLCHAIN_COMPILER_H

#include "base/section.h"
#include "os/subprocess.h"

/* All strings are interned. With every member NULL, this is the compiler that built strlab. */
typedef struct sl_compiler {
    const char *program, *flags; /* what the user chose, quoted for a shell */
    const char *version;         /* the version of `program`, such as "clang 14.0.6" */
    const char *files_hash;      /* a hash of the files that the flags name, such as a profile */
} sl_compiler;

/* Replaces the compiler's program with `program`, and appends `flags` to its flags. Either may be NULL. Both
 * are tested on an empty source file, and the function fails if the compiler rejects them. */
bool sl_compiler_choose(sl_compiler *compiler, const sl_entry *program, const sl_entry *flags, bool for_cpp,
                        GError **error);

/* Replaces each argument @FILE in `flags`, which owns its strings, with the arguments in that file. */
bool sl_expand_response_files(GPtrArray *flags, GError **error);

/* For each of `words` that is the path of a readable file, adds the hash of that file to `all`. */
void sl_hash_files(GChecksum *all, const GPtrArray *words);

/* Returns whether the user chose a program or any flags. */
bool sl_compiler_is_chosen(const sl_compiler *compiler);
bool sl_compiler_is_clang(const sl_compiler *compiler);
const char *sl_compiler_version(const sl_compiler *compiler);

/* Appends the command that starts the compiler to `words`. For C++, gcc becomes g++, and so on. If there is
 * no such C++ driver, the function appends the C driver and returns false, and the caller must link
 * libstdc++. */
bool sl_add_compiler_program(GPtrArray *words, const sl_compiler *compiler, bool for_cpp);

/* Both append the user's flags. sl_add_timing_flags puts strlab's flags for timed code before them. */
void sl_add_chosen_flags(GPtrArray *words, const sl_compiler *compiler);
void sl_add_timing_flags(GPtrArray *words, const sl_compiler *compiler);

/* These return interned text, quoted for a shell: of any words, of the compiler's command, and of the flags
 * that sl_add_timing_flags adds. */
const char *sl_words_text(const GPtrArray *words);
const char *sl_compiler_program_text(const sl_compiler *compiler, bool for_cpp);
const char *sl_timing_flags_text(const sl_compiler *compiler);

#endif
