/* Reads the list of files that a compiler says a source depends on, and detects changes to those files. */
#include <sys/stat.h>

#include "toolchain/cache.h"

/* Compilers write a blank as "\ ", with the backslashes before it doubled, '#' as "\#" and '$' as "$$". */
static char *unescape_path(const char *word)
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

GPtrArray *sl_parse_dependencies(const char *rules)
{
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
        g_ptr_array_add(paths, unescape_path(escaped));
    }
    return paths;
}

/* Some file systems keep only whole seconds, so a time with no fraction may be any moment in its second. */
static bool is_surely_before(struct timespec changed, struct timespec limit)
{
    return changed.tv_sec < limit.tv_sec ||
           (changed.tv_sec == limit.tv_sec && changed.tv_nsec != 0 && changed.tv_nsec < limit.tv_nsec);
}

/* This uses ctime, because `cp -p` and `touch` can give a changed file its old mtime. */
char *sl_describe_file_versions(const GPtrArray *paths, const struct timespec *unchanged_since)
{
    g_autoptr(GString) versions = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) {
        const char *const path = paths->pdata[i];
        struct stat file;
        if (stat(path, &file) != 0 || (unchanged_since && !is_surely_before(file.st_ctim, *unchanged_since)))
            return NULL;
        g_string_append_printf(versions, "%lld.%09ld %lld %llu %s\n", (long long)file.st_ctim.tv_sec,
                               file.st_ctim.tv_nsec, (long long)file.st_size, (unsigned long long)file.st_ino,
                               path);
    }
    return paths->len ? g_strdup(versions->str) : NULL;
}
