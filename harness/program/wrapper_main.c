/* strlab-wrapper CALLS COMPILER SWITCHING OVERRIDING LINKING ARGUMENT...: runs a compiler on a build's
 * arguments, with strlab's flags added. The four lists of words are those of sl_wrapper, quoted as for a
 * shell. It notes what was compiled in the file CALLS. */
#include <stdio.h>
#include <unistd.h>

#include "os/launcher.h"
#include "program/call.h"
#include "program/library_settings.h"
#include "toolchain/cache.h"

enum { CALLS = 1, COMPILER, SWITCHING, OVERRIDING, LINKING, FIRST_ARGUMENT };

static void add_quoted(GPtrArray *words, const char *quoted)
{
    g_auto(GStrv) split = NULL;
    if (g_shell_parse_argv(quoted, NULL, &split, NULL))
        sl_add_words(words, (const char *const *)split);
}

/* Prints the reason if it cannot. */
static bool add_library_settings(GPtrArray *command, const char *quoted_compiler, const GPtrArray *arguments,
                                 const sl_call *call)
{
    g_autoptr(GPtrArray) compiler = g_ptr_array_new_with_free_func(g_free);
    add_quoted(compiler, quoted_compiler);
    if (sl_add_library_settings(command, compiler, arguments, call))
        return true;
    fputs(
        "strlab: error: only some sources of one command define a macro such as _GLIBCXX_ASSERTIONS, and the "
        "switch needs it as a flag; compile them one by one\n",
        stderr);
    return false;
}

int main(int argc, char **argv)
{
    if (argc < FIRST_ARGUMENT)
        return SL_CANNOT_START;
    const char *const *const arguments = (const char *const *)argv + FIRST_ARGUMENT;
    g_autoptr(GPtrArray) whole = g_ptr_array_new_with_free_func(g_free);
    sl_add_words(whole, arguments);
    add_quoted(whole, argv[OVERRIDING]);
    g_auto(sl_call) call = sl_call_read(whole);
    const bool is_for_program = call.sources->len > 0 && !sl_call_is_feature_test(&call);

    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    add_quoted(command, argv[COMPILER]);
    /* -O2, like another string, draws new warnings, which must not stop a build that has -Werror. */
    if (is_for_program && !call.level)
        sl_add_words(command, SL_WORDS("-O2", "-w"));
    /* GCC uses a precompiled header only if it comes first. So if only the .gch exists, the switch, which is
     * in it already, goes last. If the header exists too, the switch goes first, because GCC falls back to
     * the header when the .gch was built with other flags. */
    const bool switch_comes_last = sl_call_needs_precompiled_header(&call);
    if (is_for_program && !switch_comes_last)
        add_quoted(command, argv[SWITCHING]);
    sl_add_words(command, arguments);
    if (is_for_program && switch_comes_last)
        add_quoted(command, argv[SWITCHING]);
    if (is_for_program && *argv[SWITCHING] && !add_library_settings(command, argv[COMPILER], whole, &call))
        return SL_CANNOT_START;
    add_quoted(command, argv[OVERRIDING]);
    if (call.last_step == SL_LINKS && call.sources->len + call.linked->len > 0)
        add_quoted(command, argv[LINKING]);
    g_ptr_array_add(command, NULL);

    if (!sl_call_is_feature_test(&call) && !sl_call_note(&call, argv[CALLS])) {
        perror(argv[CALLS]);
        return SL_CANNOT_START;
    }
    execvp(command->pdata[0], (char *const *)command->pdata);
    perror(command->pdata[0]);
    return SL_CANNOT_START;
}
