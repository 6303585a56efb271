#include "report/text/command.h"

#include "base/text.h"

char *sl_repeat_command(const char *recorded)
{
    static const char *const with_value[] = {"-o", "--output", "--shard", NULL};
    static const char *const alone[] = {"--retry", "--no-plots", NULL};
    g_auto(GStrv) words = NULL;
    if (!recorded || !g_shell_parse_argv(recorded, NULL, &words, NULL))
        return g_strdup(recorded);
    GString *const command = g_string_new(NULL);
    for (char **word = words; *word; word++) {
        g_auto(GStrv) sides = g_strsplit(*word, "=", 2);
        if (sides[0] && g_strv_contains(with_value, sides[0])) {
            word += !sides[1] && word[1];
        } else if (!g_strv_contains(alone, *word)) {
            g_autofree char *quoted = sl_shell_word(*word);
            g_string_append_printf(command, "%s%s", command->len ? " " : "", quoted);
        }
    }
    return g_string_free(command, FALSE);
}
