/* strlab-precompiler FOLDER HEADERS gcc|clang COMPILER ARGUMENT...: runs one call of the compiler, with
 * <strlab/switch.hpp> precompiled if the call includes that first. HEADERS is the folder that has the header.
 * It replaces std::string, and reads most of the standard library to do so, which takes longer than compiling
 * a small file does.
 *
 * A precompiled header suits only one set of options, so FOLDER gets a subfolder for each set. The header is
 * precompiled when a set comes for the second time, since doing it for a single file would be a loss. ccache
 * runs this program only when it lacks the object, and never sees the precompiled header. */
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "os/launcher.h"
#include "os/subprocess.h"
#include "program/call.h"

enum { FOLDER = 1, HEADERS, KIND_OF_COMPILER, COMPILER, FIRST_ARGUMENT };

#define SWITCH_HEADER "strlab/switch.hpp"

/* Leaves out a call that compiles anything but C++ sources, or has a precompiled header of the build's own.
 */
static bool can_use_precompiled_header(const sl_call *call, const GPtrArray *arguments)
{
    bool can = call->last_step != SL_PREPROCESSES && g_strcmp0(call->first_include, SWITCH_HEADER) == 0;
    for (guint i = 0; i < call->sources->len; i++)
        can &= sl_matches_regex("\\.(cc|cp|cxx|cpp|CPP|c\\+\\+|C)$", call->sources->pdata[i]);
    for (guint i = 0; i < arguments->len; i++)
        can &= !sl_matches_regex("^-(x|include-pch)", arguments->pdata[i]);
    return can;
}

/* Returns the compiler and the call's options, without any other header that -include names. */
static GPtrArray *list_options(const char *compiler, const GPtrArray *arguments, const sl_call *call)
{
    GPtrArray *const options = sl_words_new();
    SL_ADD_WORDS(options, compiler);
    sl_call_add_options(options, arguments, call);
    for (guint i = options->len - 1; i > 0; i--)
        if (g_str_equal(options->pdata[i - 1], "-include") && !g_str_equal(options->pdata[i], SWITCH_HEADER))
            g_ptr_array_remove_range(options, --i, 2);
    return options;
}

/* The current folder is part of the name, since the options may hold relative paths. */
static char *name_subfolder(const char *folder, const GPtrArray *options)
{
    g_autofree char *current = g_get_current_dir(), *words = sl_quote_shell_words(options);
    g_autofree char *both = g_strjoin("\n", current, words, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, both, -1);
    return g_build_filename(folder, hash, NULL);
}

/* The first caller makes the file `precompiled`, while the build's other calls wait for the lock. Returns
 * whether the file exists. If it could not be made, the call goes on without it and reports any error. */
static bool precompile_once(const char *subfolder, GPtrArray *options, const char *header,
                            const char *precompiled)
{
    g_autoptr(FILE) lock = fopen(subfolder, "re");
    g_autofree char *parent = g_path_get_dirname(precompiled);
    if (!lock || flock(fileno(lock), LOCK_EX) != 0)
        return false;
    if (mkdir(parent, 0777) == 0) {
        SL_ADD_WORDS(options, "-c", "-x", "c++-header", header, "-o", precompiled);
        g_auto(sl_tool_output) output = {0};
        sl_run_word_list(options, &output, NULL);
    }
    return g_file_test(precompiled, G_FILE_TEST_EXISTS);
}

/* GCC looks for HEADER.gch in each folder in which it looks for HEADER. Clang must be given the file. */
static void add_precompiled_header(GPtrArray *command, char **argv)
{
    g_autoptr(GPtrArray) arguments = sl_words_new();
    sl_add_words(arguments, (const char *const *)argv + FIRST_ARGUMENT);
    g_auto(sl_call) call = sl_call_parse(arguments);
    if (!can_use_precompiled_header(&call, arguments))
        return;
    g_autoptr(GPtrArray) options = list_options(argv[COMPILER], arguments, &call);
    g_autofree char *subfolder = name_subfolder(argv[FOLDER], options);
    g_autofree char *header = g_build_filename(argv[HEADERS], SWITCH_HEADER, NULL);
    g_autofree char *precompiled = g_build_filename(subfolder, SWITCH_HEADER ".gch", NULL);
    const bool is_first_call = mkdir(subfolder, 0777) == 0;
    if (is_first_call || !precompile_once(subfolder, options, header, precompiled))
        return;
    if (g_str_equal(argv[KIND_OF_COMPILER], "clang"))
        SL_ADD_WORDS(command, "-include-pch", precompiled);
    else
        SL_ADD_WORDS(command, "-iquote", subfolder);
}

int main(int argc, char **argv)
{
    if (argc < FIRST_ARGUMENT)
        return SL_CANNOT_START;
    g_autoptr(GPtrArray) command = sl_words_new();
    SL_ADD_WORDS(command, argv[COMPILER]);
    add_precompiled_header(command, argv);
    sl_add_words(command, (const char *const *)argv + FIRST_ARGUMENT);
    g_ptr_array_add(command, NULL);
    execvp(command->pdata[0], (char *const *)command->pdata);
    perror(command->pdata[0]);
    return SL_CANNOT_START;
}
