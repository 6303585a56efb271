#include "program/library_settings.h"

#include <stdio.h>

#include "base/file.h"
#include "toolchain/cache.h"

#define SETTING                                                                                              \
    "^#(define|undef) (_FORTIFY_SOURCE|_GLIBCXX_(?:(?:NO_)?ASSERTIONS|DEBUG|DEBUG_PEDANTIC|SANITIZE_VECTOR|" \
    "PARALLEL|USE_CXX11_ABI))\\b ?(.*)"

/* The guard of the header in which libstdc++ reads its settings. */
#define LIBRARY_STARTS "#define _GLIBCXX_CXX_CONFIG_H"

/* The call's command for one source, changed to write no file and to print each #define in its place. */
static GPtrArray *preprocessing_command(const GPtrArray *compiler, const GPtrArray *arguments,
                                        const sl_call *call, const char *source)
{
    GPtrArray *const command = g_ptr_array_new();
    g_ptr_array_extend(command, (GPtrArray *)compiler, NULL, NULL);
    for (guint i = 0; i < arguments->len; i++) {
        const char *const word = g_intern_string(arguments->pdata[i]);
        if (g_strv_contains(SL_WORDS("-o", "-MF", "-MT", "-MQ", "-MJ"), word))
            i++;
        else if (!g_regex_match_simple("^-(o|M|Wp,-M)", word, G_REGEX_RAW, 0) &&
                 (word == source || !g_ptr_array_find(call->sources, word, NULL)))
            g_ptr_array_add(command, (gpointer)word);
    }
    g_ptr_array_add(command, (gpointer) "-E");
    g_ptr_array_add(command, (gpointer) "-dD");
    g_ptr_array_add(command, NULL);
    return command;
}

/* Runs the command, and returns one -D or -U flag on each line. Closing the pipe ends the preprocessor, so it
 * seldom gets far into the headers. If it fails, so will the compilation, which then says why. */
static char *settings_printed_by(const GPtrArray *command)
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

bool sl_add_library_settings(GPtrArray *flags, const GPtrArray *compiler, const GPtrArray *arguments,
                             const sl_call *call)
{
    g_autofree char *common = NULL;
    for (guint i = 0; i < call->sources->len; i++) {
        g_autoptr(GPtrArray) command =
            preprocessing_command(compiler, arguments, call, call->sources->pdata[i]);
        g_autofree char *own = settings_printed_by(command);
        if (common && !g_str_equal(common, own))
            return false;
        if (!common)
            common = g_steal_pointer(&own);
    }
    g_auto(GStrv) words = g_strsplit(common ? common : "", "\n", 0);
    sl_add_words(flags, (const char *const *)words);
    return true;
}
