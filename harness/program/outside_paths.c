#include "program/outside_paths.h"

#include <glob.h>

#include "base/file.h"

static char *escape_wildcards(const char *path)
{
    g_autoptr(GRegex) special = g_regex_new("[*?[\\\\]", G_REGEX_RAW, 0, NULL);
    return g_regex_replace(special, path, -1, 0, "\\\\\\0", 0, NULL);
}

static void add_matches(GPtrArray *paths, const char *source, const char *relative_pattern)
{
    g_autofree char *folder = escape_wildcards(source);
    g_autofree char *pattern = g_canonicalize_filename(relative_pattern, folder);
    glob_t found = {0};
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (!sl_path_within(source, found.gl_pathv[i]))
            g_ptr_array_add(paths, g_strdup(found.gl_pathv[i]));
    globfree(&found);
}

/* The words are split only at blanks, so one may also hold the shell's operators. */
static bool is_cd(const char *word)
{
    return g_regex_match_simple("(^|[(;&])cd$", word, G_REGEX_RAW, 0);
}

static void add_paths_named_in(GPtrArray *paths, const char *source, const char *command)
{
    g_auto(GStrv) words = NULL;
    if (!command || !g_shell_parse_argv(command, NULL, &words, NULL))
        return;
    g_autoptr(GRegex) outside_path = g_regex_new("(?<![./])\\.\\./[^;|&<>)]*", G_REGEX_RAW, 0, NULL);
    for (char **word = words; *word && !is_cd(*word); word++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(outside_path, *word, 0, &match))
            continue;
        g_autofree char *pattern = g_match_info_fetch(match, 0);
        add_matches(paths, source, pattern);
    }
}

GPtrArray *sl_outside_paths(const sl_program *program)
{
    GPtrArray *const paths = g_ptr_array_new_with_free_func(g_free);
    add_paths_named_in(paths, program->source, program->build);
    add_paths_named_in(paths, program->source, program->run);
    add_paths_named_in(paths, program->source, program->prepare);
    return paths;
}
