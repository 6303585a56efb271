/* strlab-wrapper CALLS COMPILER SWITCHING OVERRIDING LINKING ARGUMENT...: runs a compiler on a build's
 * arguments, with strlab's flags added. The four lists of words are those of sl_wrapper, quoted as for a
 * shell. It notes what was compiled in the file CALLS. */
#include <stdio.h>
#include <unistd.h>

#include "os/launcher.h"
#include "program/call.h"
#include "toolchain/cache.h"

enum { CALLS = 1, COMPILER, SWITCHING, OVERRIDING, LINKING, FIRST_ARGUMENT };

static void add_quoted(GPtrArray *words, const char *quoted)
{
    g_auto(GStrv) split = NULL;
    if (g_shell_parse_argv(quoted, NULL, &split, NULL))
        sl_add_words(words, (const char *const *)split);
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
    /* GCC uses a precompiled header only if it comes first, and such a header has the switch in it already.
     * If its text is there too, the switch stays first, since GCC reads that text whenever the flags do not
     * match. */
    const bool switch_comes_last = sl_call_needs_precompiled_header(&call);
    if (is_for_program && !switch_comes_last)
        add_quoted(command, argv[SWITCHING]);
    sl_add_words(command, arguments);
    if (is_for_program && switch_comes_last)
        add_quoted(command, argv[SWITCHING]);
    add_quoted(command, argv[OVERRIDING]);
    if (call.stage == SL_LINKS && call.sources->len + call.linked->len > 0)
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
