/* Parses an experiment file, in the INI format that docs/experiments.md describes. A statement is a [heading]
 * or a `key = value`, and a value may continue over several lines. */
#include "base/error.h"
#include "base/file.h"
#include "base/names.h"
#include "base/text.h"
#include "input/source.h"
#include "plan/experiment.h"
#include "toolchain/catalogue.h"

#define PLUGIN_KEYS "source,definitions,libraries,cc,cflags,includes,objects"
#define PROGRAM_KEYS                                                                                \
    "source,against,prepare,build,run,build-timeout,ignore-output,ignore-file,packages,strategies," \
    "baseline,allocator"

typedef struct parse_state {
    const char *path;
    sl_experiment *experiment;
    sl_section *section;
    bool in_plugin, in_program;
    GString *statement; /* the statement so far, which later lines may continue */
    guint line;         /* the number of the statement's first line */
    size_t indent;      /* the indentation of that line */
} parse_state;

/* Returns the text before the first '=' or ':', trimmed and in lower case. */
static char *extract_key(const char *statement)
{
    return g_strstrip(g_ascii_strdown(statement, (gssize)strcspn(statement, "=:")));
}

/* Returns whether the value is a shell command, in which quotes, commas, ';' and '#' must be kept. */
static bool is_shell_command(const parse_state *parser, const char *statement)
{
    g_autofree char *key = extract_key(statement);
    return parser->in_program &&
           (g_str_equal(key, "prepare") || g_str_equal(key, "build") || g_str_equal(key, "run"));
}

/* A shell command continues on each line that is indented further, and is not a comment, heading or key. */
static bool continues_command(const parse_state *parser, const char *raw_line)
{
    const char *const line = raw_line + strspn(raw_line, " \t");
    g_autofree char *key = extract_key(line);
    g_autoptr(GPtrArray) keys = sl_names_split(PROGRAM_KEYS);
    return is_shell_command(parser, parser->statement->str) && (size_t)(line - raw_line) > parser->indent &&
           *line && !strchr("#;", *line) && !(line[0] == '[' && g_ascii_isalpha(line[1])) &&
           !sl_names_have(keys, key);
}

/* Cuts the line at a '#' or ';' that starts a word outside double quotes, and trims the rest. */
static char *strip_comment(char *line)
{
    bool quoted = false;
    for (char *at = line; *at; at++) {
        quoted ^= *at == '"';
        if (!quoted && (*at == '#' || *at == ';') &&
            (at == line || g_ascii_isspace(at[-1]) || at[-1] == ',')) {
            *at = '\0';
            break;
        }
    }
    return g_strstrip(line);
}

/* A list continues on a line that has no key, if that line is indented or follows a comma. A flag such as
 * -march=native, or a variant such as sso:SSO_INLINE=15, does not count as a key. After a comma, a line such
 * as SIZE=8 also continues the list of `definitions`. */
static bool continues_list(const GString *statement, const char *line, bool indented)
{
    static const char definitions[] = "definitions";
    if (line[0] == '[' || statement->len == 0)
        return false;
    const bool after_comma = g_str_has_suffix(statement->str, ",");
    if (!strpbrk(line, "=:") || line[0] == '-' || sl_matches_regex("^[^\\s:=]+:[A-Z_][A-Z_0-9]*=", line))
        return indented || after_comma;
    if (!after_comma || g_ascii_islower(line[0]) ||
        g_ascii_strncasecmp(statement->str, definitions, strlen(definitions)) != 0)
        return false;
    /* If the file capitalises its keys, as in "Definitions", then a line such as "Source = a.c" is a key. */
    g_autofree char *key = extract_key(line);
    g_autoptr(GPtrArray) plugin_keys = sl_names_split(PLUGIN_KEYS);
    return strncmp(statement->str, definitions, strlen(definitions)) == 0 || !sl_names_have(plugin_keys, key);
}

/* Resolves a path against the experiment file's folder. A corpus's name and "-" are left as they are. */
static char *resolve_path(const parse_state *parser, const char *typed)
{
    g_autofree char *folder = g_path_get_dirname(parser->path);
    g_autofree char *path = sl_expand_home(typed);
    return g_path_is_absolute(path) || sl_corpus_name(path) || g_str_equal(path, SL_STANDARD_INPUT)
               ? g_steal_pointer(&path)
               : g_build_filename(folder, path, NULL);
}

static char *resolve_if_workload_file(const parse_state *parser, const char *name)
{
    return sl_is_workload_file(name) ? resolve_path(parser, name) : g_strdup(name);
}

static bool begin_section(parse_state *parser, const char *heading, const char *origin, GError **error)
{
    if (!g_str_has_suffix(heading, "]"))
        return sl_refuse(error, "%sa heading must end with ']'", origin);
    g_autofree char *inside = g_strstrip(g_strndup(heading + 1, strlen(heading) - 2));
    g_auto(GStrv) words = g_strsplit_set(inside, " \t", 2);
    const char *const kind = words[0] ? words[0] : "";
    const char *const name = words[0] && words[1] ? g_strstrip(words[1]) : NULL;
    parser->in_plugin = g_ascii_strcasecmp(kind, "plugin") == 0;
    parser->in_program = g_ascii_strcasecmp(kind, "program") == 0;
    if (!name && g_ascii_strcasecmp(kind, "experiment") == 0) {
        parser->section = parser->experiment->general;
        return true;
    }
    if (!name || !(parser->in_plugin || parser->in_program || g_ascii_strcasecmp(kind, "workload") == 0))
        return sl_refuse(error,
                         "%sunknown section '%s'; choose from: [experiment], [workload NAME], [plugin NAME], "
                         "[program NAME]",
                         origin, heading);
    g_autofree char *resolved =
        parser->in_plugin || parser->in_program ? g_strdup(name) : resolve_if_workload_file(parser, name);
    parser->section = sl_section_new(resolved, origin);
    g_ptr_array_add(parser->in_plugin    ? parser->experiment->plugins
                    : parser->in_program ? parser->experiment->programs
                                         : parser->experiment->workloads,
                    parser->section);
    return true;
}

static void add_paths(const parse_state *parser, const char *key, const char *list, const char *origin,
                      char *(*resolve)(const parse_state *, const char *))
{
    g_autoptr(GPtrArray) typed = sl_names_split(list);
    for (guint i = 0; i < typed->len; i++) {
        g_autofree char *path = resolve(parser, typed->pdata[i]);
        sl_section_add(parser->section, key, path, origin);
    }
}

/* Adds a path that may hold commas, and may have been broken over lines after one. */
static void add_one_path(const parse_state *parser, const char *key, const char *text, const char *origin)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *joined = g_strjoinv("", lines), *path = resolve_path(parser, joined);
    sl_section_add(parser->section, key, path, origin);
}

/* Adds `cc` or `cflags` as a single value, since a flag such as -Wl,-z,now may hold commas. */
static void add_compiler_setting(const parse_state *parser, const char *key, const char *text,
                                 const char *origin)
{
    g_auto(GStrv) lines = g_strsplit(text, ",\n", -1);
    g_autofree char *words = g_strjoinv(" ", lines);
    g_autofree char *path = resolve_path(parser, words);
    const bool is_path =
        g_str_equal(key, "cc") && strchr(words, '/') && g_file_test(path, G_FILE_TEST_EXISTS);
    sl_section_add(parser->section, key, is_path ? path : words, origin);
}

static bool add_entry(parse_state *parser, const char *key, const char *value, const char *origin,
                      GError **error)
{
    g_autoptr(GPtrArray) keys = sl_names_split(parser->in_plugin    ? PLUGIN_KEYS
                                               : parser->in_program ? PROGRAM_KEYS
                                                                    : "");
    if (!parser->section)
        return sl_refuse(error, "%s'%s' stands before any section; start with [experiment]", origin, key);
    if (keys->len && !sl_match_choice(keys, key, "key", origin, error))
        return false;
    const sl_entry *const earlier = sl_section_find(parser->section, key);
    /* These keys may be repeated, and their values are not split at commas. */
    const bool is_one_value = g_str_equal(key, "field") || g_str_equal(key, "knob");
    if (earlier && !is_one_value && !g_str_equal(key, "input"))
        return sl_refuse(error, "%s'%s' is set twice in this section", origin, key);

    const size_t len = strlen(value);
    const bool quoted = len >= 2 && value[0] == '"' && strchr(value + 1, '"') == value + len - 1;
    g_autofree char *unquoted = quoted ? g_strndup(value + 1, len - 2) : g_strdup(value);
    if (!*unquoted)
        return sl_refuse(error, "%s'%s' has no value", origin, key);
    const bool is_against = parser->in_program && g_str_equal(key, "against");
    if (is_against) /* whether it is a folder or a revision is decided later */
        add_one_path(parser, "against-folder", unquoted, origin);
    if (is_one_value || is_against || is_shell_command(parser, key))
        sl_section_add(parser->section, key, unquoted, origin);
    else if (g_str_equal(key, "cc") || g_str_equal(key, "cflags"))
        add_compiler_setting(parser, key, unquoted, origin);
    else if (parser->in_plugin && (g_str_equal(key, "includes") || g_str_equal(key, "objects")))
        add_paths(parser, key, unquoted, origin, resolve_path);
    else if (g_str_equal(key, "workloads") && sl_is_workload_file(unquoted))
        add_paths(parser, key, unquoted, origin, resolve_if_workload_file);
    else if (g_str_equal(key, parser->in_plugin || parser->in_program ? "source" : "input"))
        add_one_path(parser, key, unquoted, origin);
    else
        return sl_section_add_list(parser->section, key, unquoted, origin, error);
    return true;
}

static bool apply_statement(parse_state *parser, GError **error)
{
    char *const text = parser->statement->str;
    if (!*text)
        return true;
    g_autofree char *origin = g_strdup_printf("%s:%u: ", parser->path, parser->line);
    if (text[0] == '[')
        return begin_section(parser, text, origin, error);
    char *const separator = strpbrk(text, "=:");
    if (!separator)
        return sl_refuse(error, "%sexpected 'key = value' or '[section]', not '%.*s'", origin,
                         (int)strcspn(text, "\n"), text);
    g_autofree char *key = extract_key(text);
    return add_entry(parser, key, g_strstrip(separator + 1), origin, error);
}

/* Turns no-break spaces into plain spaces, except in the file name that follows `input` or `source`. */
static void replace_no_break_spaces(char *line)
{
    g_autofree char *plain = sl_replace_no_break_spaces(g_strdup(line));
    g_autofree char *key = extract_key(plain);
    const size_t separator = strcspn(plain, "=:");
    const bool has_path = (g_str_equal(key, "input") || g_str_equal(key, "source")) && plain[separator];
    memcpy(line, plain, has_path ? separator + 1 + strspn(plain + separator + 1, " \t") : strlen(plain));
}

static bool parse_line(parse_state *parser, char *raw_line, guint number, GError **error)
{
    replace_no_break_spaces(raw_line);
    const bool indented = g_ascii_isspace(raw_line[0]);
    const size_t indent = strspn(raw_line, " \t");
    if (continues_command(parser, raw_line)) {
        g_string_append_printf(parser->statement, "\n%s", g_strstrip(raw_line));
        return true;
    }
    const bool is_command = is_shell_command(parser, raw_line);
    const char *const line = is_command ? g_strstrip(raw_line) : strip_comment(raw_line);
    if (!*line)
        return true;
    /* The newline is kept, so that 8 and 200 on two lines do not draw the warning that 8,200 would. */
    if (!is_shell_command(parser, parser->statement->str) &&
        continues_list(parser->statement, line, indented)) {
        g_string_append(parser->statement, g_str_has_suffix(parser->statement->str, "=") ? "" : ",\n");
        g_string_append(parser->statement, line);
        return true;
    }
    if (!apply_statement(parser, error))
        return false;
    g_string_assign(parser->statement, line);
    parser->line = number;
    parser->indent = indent;
    if (line[0] != '[')
        return true;
    /* A heading ends at once, since it decides how the next line is read. */
    const bool is_valid = apply_statement(parser, error);
    g_string_truncate(parser->statement, 0);
    return is_valid;
}

static bool parse_lines(parse_state *parser, const char *text, GError **error)
{
    for (guint number = 1; *text; number++) {
        const size_t len = strcspn(text, "\r\n");
        g_autofree char *line = g_strndup(text, len);
        if (!parse_line(parser, line, number, error))
            return false;
        text += len;
        text += *text == '\r';
        text += *text == '\n';
    }
    return parser->line ? apply_statement(parser, error)
                        : sl_refuse(error, "%s:1: the experiment file is empty", parser->path);
}

sl_experiment *sl_experiment_parse(const char *text, size_t len, const char *path, GError **error)
{
    if (!sl_check_is_text(sl_bytes_of(text, len), path, error))
        return NULL;
    const sl_bytes contents = sl_without_byte_order_mark(sl_bytes_of(text, len));
    g_autofree char *terminated = g_strndup(contents.data, contents.len);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GString) statement = g_string_new(NULL);
    g_autoptr(sl_experiment) experiment = sl_experiment_new(name);
    parse_state parser = {.path = path, .experiment = experiment, .statement = statement};
    return parse_lines(&parser, terminated, error) ? g_steal_pointer(&experiment) : NULL;
}
