#include "toolchain/dependencies.h"

/* Compilers write a blank as "\ ", with the backslashes before it doubled, '#' as "\#" and '$' as "$$". */
static char *unescape(const char *word)
{
    GString *const path = g_string_new(NULL);
    for (const char *at = word; *at; at++) {
        const size_t backslashes = strspn(at, "\\");
        if (backslashes && g_ascii_isspace(at[backslashes])) {
            g_string_append_len(path, at, (gssize)(backslashes / 2));
            at += backslashes;
        } else if (g_str_has_prefix(at, "\\#") || g_str_has_prefix(at, "$$")) {
            at++;
        }
        g_string_append_c(path, *at);
    }
    return g_string_free(path, FALSE);
}

GPtrArray *sl_read_dependencies(const char *rule_path, GError **error)
{
    g_autofree char *rules = NULL;
    if (!g_file_get_contents(rule_path, &rules, NULL, error))
        return NULL;
    g_autoptr(GString) rule = g_string_new(rules);
    g_string_replace(rule, " \\\n", " ", 0);
    g_string_truncate(rule, strcspn(rule->str, "\n"));
    const char *const colon = strstr(rule->str, ": ");
    g_autoptr(GRegex) word = g_regex_new("(?:\\\\.|[^ ])++", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *const paths = g_ptr_array_new_with_free_func(g_free);
    for (g_regex_match(word, colon ? colon + 1 : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *escaped = g_match_info_fetch(match, 0);
        g_ptr_array_add(paths, unescape(escaped));
    }
    return paths;
}
