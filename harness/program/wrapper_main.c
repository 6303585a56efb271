/* strlab-wrapper CALLS OPTIMISING COMPILER SWITCHING OVERRIDING LINKING ARGUMENT...: stands in for the
 * compiler in a user's build. The wrapper runs COMPILER on the build's ARGUMENTs, with the flags of
 * program/wrapper.h added, and appends the names of the compiled files to the file CALLS. OPTIMISING is for
 * calls that have no -O option. Each list of flags is quoted as for a shell. "The switch" is the header,
 * named in SWITCHING, that replaces std::string. */
#include <stdio.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "os/launcher.h"
#include "os/subprocess.h"
#include "program/call.h"

enum { CALLS = 1, OPTIMISING, COMPILER, SWITCHING, OVERRIDING, LINKING, FIRST_ARGUMENT };

/* Matches a line that sets one of the macros that configure the C and C++ libraries. */
#define SETTING                                                                                              \
    "^#(define|undef) (_FORTIFY_SOURCE|_GLIBCXX_(?:(?:NO_)?ASSERTIONS|DEBUG|DEBUG_PEDANTIC|SANITIZE_VECTOR|" \
    "PARALLEL|USE_CXX11_ABI))\\b ?(.*)"

/* The include guard of the header in which libstdc++ reads its settings. Later definitions have no effect. */
#define LIBRARY_STARTS "#define _GLIBCXX_CXX_CONFIG_H"

/* Returns the compiler command changed so that it only preprocesses `source`, prints each #define, and writes
 * no file. */
static GPtrArray *preprocessing_command(const char *compiler, const GPtrArray *arguments, const sl_call *call,
                                        const char *source)
{
    GPtrArray *const command = sl_words_new();
    sl_add_shell_words(command, compiler, NULL);
    sl_call_add_options(command, arguments, call);
    SL_ADD_WORDS(command, source, "-E", "-dD");
    g_ptr_array_add(command, NULL);
    return command;
}

/* Runs the preprocessor, and returns a line with a -D or -U flag for each SETTING that it prints. Closing the
 * pipe ends the preprocessor, so it seldom gets far into the headers. If it fails, so will the compilation,
 * which then says why. */
static char *read_library_settings(const GPtrArray *command)
{
    GString *const flags = g_string_new(NULL);
    int output = -1;
    g_spawn_async_with_pipes(NULL, (char **)command->pdata, NULL,
                             G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                             &output, NULL, NULL);
    g_autoptr(FILE) text = fdopen(output, "r");
    g_autoptr(GRegex) setting = g_regex_new(SETTING, G_REGEX_RAW, 0, NULL);
    g_autofree char *line = NULL;
    for (size_t size = 0;
         text && getline(&line, &size, text) > 0 && !g_str_has_prefix(line, LIBRARY_STARTS);) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(setting, line, 0, &match))
            continue;
        const bool defines = g_str_has_prefix(line, "#define");
        g_autofree char *flag = g_match_info_expand_references(match, defines ? "-D\\2=\\3" : "-U\\2", NULL);
        g_string_append_printf(flags, "%s%s", flags->len ? "\n" : "", flag);
    }
    return g_string_free(flags, FALSE);
}

/* A source file may define a macro such as _GLIBCXX_ASSERTIONS before it includes the standard library. The
 * header that replaces std::string includes the library earlier than that, so this repeats such macros as
 * flags. Prints an error and returns false if the sources of one command disagree. */
static bool add_library_settings(GPtrArray *command, const char *compiler, const GPtrArray *arguments,
                                 const sl_call *call)
{
    g_autofree char *common = NULL;
    for (guint i = 0; i < call->sources->len; i++) {
        g_autoptr(GPtrArray) preprocessor =
            preprocessing_command(compiler, arguments, call, call->sources->pdata[i]);
        g_autofree char *own = read_library_settings(preprocessor);
        if (common && !g_str_equal(common, own)) {
            fputs(
                "strlab: error: only some sources of one command define a macro such as _GLIBCXX_ASSERTIONS, "
                "and the switch needs it as a flag; compile them one by one\n",
                stderr);
            return false;
        }
        if (!common)
            common = g_steal_pointer(&own);
    }
    g_auto(GStrv) flags = g_strsplit(common ? common : "", "\n", 0);
    sl_add_words(command, (const char *const *)flags);
    return true;
}

int main(int argc, char **argv)
{
    if (argc < FIRST_ARGUMENT)
        return SL_CANNOT_START;
    const char *const *const arguments = (const char *const *)argv + FIRST_ARGUMENT;
    g_autoptr(GPtrArray) whole = g_ptr_array_new_with_free_func(g_free);
    sl_add_words(whole, arguments);
    sl_add_shell_words(whole, argv[OVERRIDING], NULL);
    g_auto(sl_call) call = sl_call_parse(whole);
    const bool is_for_program = call.sources->len > 0 && !sl_call_is_feature_test(&call);

    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    sl_add_shell_words(command, argv[COMPILER], NULL);
    if (is_for_program && !call.level) {
        sl_add_shell_words(command, argv[OPTIMISING], NULL);
        call.is_given_o2 = *argv[OPTIMISING] != '\0';
        call.level = call.is_given_o2 ? "-O2" : "-O0";
    }
    /* GCC uses a precompiled header only if it comes first. So if only the .gch exists, the switch, which is
     * in it already, goes last. If the header exists too, the switch goes first, because GCC falls back to
     * the header when the .gch was built with other flags. */
    const bool switch_comes_last = sl_call_needs_precompiled_header(&call);
    if (is_for_program && !switch_comes_last)
        sl_add_shell_words(command, argv[SWITCHING], NULL);
    sl_add_words(command, arguments);
    if (is_for_program && switch_comes_last)
        sl_add_shell_words(command, argv[SWITCHING], NULL);
    if (is_for_program && *argv[SWITCHING] && !add_library_settings(command, argv[COMPILER], whole, &call))
        return SL_CANNOT_START;
    sl_add_shell_words(command, argv[OVERRIDING], NULL);
    if (call.last_step == SL_LINKS && call.sources->len + call.linked->len > 0)
        sl_add_shell_words(command, argv[LINKING], NULL);
    g_ptr_array_add(command, NULL);

    if (!sl_call_is_feature_test(&call) && !sl_call_record(&call, argv[CALLS])) {
        perror(argv[CALLS]);
        return SL_CANNOT_START;
    }
    execvp(command->pdata[0], (char *const *)command->pdata);
    perror(command->pdata[0]);
    return SL_CANNOT_START;
}
