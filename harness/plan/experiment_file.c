#include "plan/experiment_file.h"

#include "base/error.h"
#include "base/file.h"
#include "base/names.h"
#include "base/text.h"
#include "input/corpus.h"
#include "input/unpack.h"
#include "os/layout.h"
#include "toolchain/catalogue.h"

enum { LONGEST_FILE = 16 << 20 };

#define PLUGIN_KEYS "source,definitions,libraries,cc,cflags,includes,objects"
#define PROGRAM_KEYS                                                                                 \
    "source,prepare,build,run,build-timeout,ignore-output,ignore-file,packages,strategies,baseline," \
    "allocator"

typedef struct parser {
    const char *path;
    sl_experiment *experiment;
    sl_section *section;
    bool in_plugin, in_program;
    GString *statement; /* a heading, or a key and its value; later lines may add to it */
    guint line;         /* where the statement began */
    size_t indent;
} parser;

static char *key_of(const char *statement)
{
    return g_strstrip(g_ascii_strdown(statement, (gssize)strcspn(statement, "=:")));
}

/* Its text is the shell's, with any quotes, commas, semicolons and comments. */
static bool is_shell_command(const parser *reading, const char *statement)
{
    g_autofree char *key = key_of(statement);
    return reading->in_program &&
           (g_str_equal(key, "prepare") || g_str_equal(key, "build") || g_str_equal(key, "run"));
}

/* A command goes on in each line that is indented further, and is not a comment, a heading or a key. */
static bool continues_command(const parser *reading, const char *whole)
{
    const char *const line = whole + strspn(whole, " \t");
    g_autofree char *key = key_of(line);
    g_autoptr(GPtrArray) keys = sl_names_split(PROGRAM_KEYS);
    return is_shell_command(reading, reading->statement->str) && (size_t)(line - whole) > reading->indent &&
           *line && !strchr("#;", *line) && !(line[0] == '[' && g_ascii_isalpha(line[1])) &&
           !sl_names_have(keys, key);
}

static bool ends_with(const GString *text, char last)
{
    return text->len > 0 && text->str[text->len - 1] == last;
}

static char *without_comment(char *line)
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

/* A list goes on in a line with no key, if that line is indented or follows a comma. After a comma, a line
 * such as "  SIZE=8" goes on a list of definitions too. Neither a flag such as -march=native nor a variant
 * such as sso:SSO_INLINE=15 is a key. */
static bool continues(const GString *statement, const char *line, bool indented)
{
    static const char definitions[] = "definitions";
    if (line[0] == '[' || statement->len == 0)
        return false;
    const bool after_comma = ends_with(statement, ',');
    if (!strpbrk(line, "=:") || line[0] == '-' ||
        g_regex_match_simple("^[^\\s:=]+:[A-Z_][A-Z_0-9]*=", line, G_REGEX_RAW, 0))
        return indented || after_comma;
    if (!after_comma || g_ascii_islower(line[0]) ||
        g_ascii_strncasecmp(statement->str, definitions, strlen(definitions)) != 0)
        return false;
    /* Where keys are written with capitals, the line may be the next key. */
    g_autofree char *key = key_of(line);
    g_autoptr(GPtrArray) plugin_keys = sl_names_split(PLUGIN_KEYS);
    return strncmp(statement->str, definitions, strlen(definitions)) == 0 || !sl_names_have(plugin_keys, key);
}

static char *resolve_path(const parser *reading, const char *typed)
{
    g_autofree char *folder = g_path_get_dirname(reading->path);
    g_autofree char *path = sl_expand_home(typed);
    return g_path_is_absolute(path) || sl_corpus_name(path) || g_str_equal(path, SL_STANDARD_INPUT)
               ? g_steal_pointer(&path)
               : g_build_filename(folder, path, NULL);
}

static char *resolve_workload(const parser *reading, const char *name)
{
    return sl_is_workload_file(name) ? resolve_path(reading, name) : g_strdup(name);
}

static bool begin_section(parser *reading, const char *heading, const char *origin, GError **error)
{
    if (!g_str_has_suffix(heading, "]"))
        return sl_refuse(error, "%sa heading must end with ']'", origin);
    g_autofree char *inside = g_strstrip(g_strndup(heading + 1, strlen(heading) - 2));
    g_auto(GStrv) words = g_strsplit_set(inside, " \t", 2);
    const char *const kind = words[0] ? words[0] : "";
    const char *const name = words[0] && words[1] ? g_strstrip(words[1]) : NULL;
    reading->in_plugin = g_ascii_strcasecmp(kind, "plugin") == 0;
    reading->in_program = g_ascii_strcasecmp(kind, "program") == 0;
    if (!name && g_ascii_strcasecmp(kind, "experiment") == 0) {
        reading->section = reading->experiment->general;
        return true;
    }
    if (!name || !(reading->in_plugin || reading->in_program || g_ascii_strcasecmp(kind, "workload") == 0))
        return sl_refuse(error,
                         "%sunknown section '%s'; choose from: [experiment], [workload NAME], [plugin NAME], "
                         "[program NAME]",
                         origin, heading);
    g_autofree char *resolved =
        reading->in_plugin || reading->in_program ? g_strdup(name) : resolve_workload(reading, name);
    reading->section = sl_section_new(resolved, origin);
    g_ptr_array_add(reading->in_plugin    ? reading->experiment->plugins
                    : reading->in_program ? reading->experiment->programs
                                          : reading->experiment->workloads,
                    reading->section);
    return true;
}

static void add_paths(const parser *reading, const char *key, const char *list, const char *origin,
                      char *(*resolve)(const parser *, const char *))
{
    g_autoptr(GPtrArray) typed = sl_names_split(list);
    for (guint i = 0; i < typed->len; i++) {
        g_autofree char *path = resolve(reading, typed->pdata[i]);
        sl_section_add(reading->section, key, path, origin);
    }
}

/* A command's words are one value, since a comma may be part of one: -Wl,-z,now. */
static void add_command(const parser *reading, const char *key, const char *text, const char *origin)
{
    g_auto(GStrv) lines = g_strsplit(text, ",\n", -1);
    g_autofree char *words = g_strjoinv(" ", lines);
    g_autofree char *path = resolve_path(reading, words);
    const bool is_path =
        g_str_equal(key, "cc") && strchr(words, '/') && g_file_test(path, G_FILE_TEST_EXISTS);
    sl_section_add(reading->section, key, is_path ? path : words, origin);
}

static bool add_entry(parser *reading, const char *key, const char *value, const char *origin, GError **error)
{
    g_autoptr(GPtrArray) keys = sl_names_split(reading->in_plugin    ? PLUGIN_KEYS
                                               : reading->in_program ? PROGRAM_KEYS
                                                                     : "");
    if (!reading->section)
        return sl_refuse(error, "%s'%s' stands before any section; start with [experiment]", origin, key);
    if (keys->len && !sl_names_choose(keys, key, "key", origin, error))
        return false;
    const sl_entry *const earlier = sl_section_find(reading->section, key);
    const bool is_one_value = g_str_equal(key, "field") || g_str_equal(key, "knob"); /* commas and all */
    if (earlier && !is_one_value && !g_str_equal(key, "input"))
        return sl_refuse(error, "%s'%s' is set twice in this section", origin, key);

    const size_t len = strlen(value);
    const bool quoted = len >= 2 && value[0] == '"' && strchr(value + 1, '"') == value + len - 1;
    g_autofree char *bare = quoted ? g_strndup(value + 1, len - 2) : g_strdup(value);
    if (!*bare)
        return sl_refuse(error, "%s'%s' has no value", origin, key);
    if (is_one_value || is_shell_command(reading, key)) {
        sl_section_add(reading->section, key, bare, origin);
        return true;
    }
    if (g_str_equal(key, "cc") || g_str_equal(key, "cflags")) {
        add_command(reading, key, bare, origin);
        return true;
    }
    if (reading->in_plugin && (g_str_equal(key, "includes") || g_str_equal(key, "objects"))) {
        add_paths(reading, key, bare, origin, resolve_path);
        return true;
    }
    if (g_str_equal(key, "workloads") && sl_is_workload_file(bare)) {
        add_paths(reading, key, bare, origin, resolve_workload);
        return true;
    }
    if (!g_str_equal(key, reading->in_plugin || reading->in_program ? "source" : "input"))
        return sl_section_add_list(reading->section, key, bare, origin, error);
    g_auto(GStrv) lines = g_strsplit(bare, "\n", -1);
    g_autofree char *joined = g_strjoinv("", lines);
    g_autofree char *path = resolve_path(reading, joined);
    sl_section_add(reading->section, key, path, origin);
    return true;
}

static bool end_statement(parser *reading, GError **error)
{
    char *const text = reading->statement->str;
    if (!*text)
        return true;
    g_autofree char *origin = g_strdup_printf("%s:%u: ", reading->path, reading->line);
    if (text[0] == '[')
        return begin_section(reading, text, origin, error);
    char *const separator = strpbrk(text, "=:");
    if (!separator)
        return sl_refuse(error, "%sexpected 'key = value' or '[section]', not '%.*s'", origin,
                         (int)strcspn(text, "\n"), text);
    g_autofree char *key = key_of(text);
    return add_entry(reading, key, g_strstrip(separator + 1), origin, error);
}

/* All but those within a path, where they are part of the name. */
static void replace_no_break_spaces(char *line)
{
    g_autofree char *plain = sl_plain_spaces(g_strdup(line));
    g_autofree char *key = key_of(plain);
    const size_t separator = strcspn(plain, "=:");
    const bool has_path = (g_str_equal(key, "input") || g_str_equal(key, "source")) && plain[separator];
    memcpy(line, plain, has_path ? separator + 1 + strspn(plain + separator + 1, " \t") : strlen(plain));
}

static bool take_line(parser *reading, char *whole, guint number, GError **error)
{
    replace_no_break_spaces(whole);
    const bool indented = g_ascii_isspace(whole[0]);
    const size_t indent = strspn(whole, " \t");
    if (continues_command(reading, whole)) {
        g_string_append_printf(reading->statement, "\n%s", g_strstrip(whole));
        return true;
    }
    const bool is_command = is_shell_command(reading, whole);
    const char *const line = is_command ? g_strstrip(whole) : without_comment(whole);
    if (!*line)
        return true;
    /* The newline stays, so that 8 and 200 on two lines are not mistaken for 8,200. */
    if (!is_shell_command(reading, reading->statement->str) &&
        continues(reading->statement, line, indented)) {
        g_string_append(reading->statement, ends_with(reading->statement, '=') ? "" : ",\n");
        g_string_append(reading->statement, line);
        return true;
    }
    if (!end_statement(reading, error))
        return false;
    g_string_assign(reading->statement, line);
    reading->line = number;
    reading->indent = indent;
    if (line[0] != '[')
        return true;
    /* A heading ends at once, since it decides how the next line is read. */
    const bool is_known = end_statement(reading, error);
    g_string_truncate(reading->statement, 0);
    return is_known;
}

static bool take_lines(parser *reading, const char *text, GError **error)
{
    for (guint number = 1; *text; number++) {
        const size_t len = strcspn(text, "\r\n");
        g_autofree char *line = g_strndup(text, len);
        if (!take_line(reading, line, number, error))
            return false;
        text += len;
        text += *text == '\r';
        text += *text == '\n';
    }
    return reading->line ? end_statement(reading, error)
                         : sl_refuse(error, "%s:1: the experiment file is empty", reading->path);
}

sl_experiment *sl_experiment_parse(const char *text, size_t len, const char *path, GError **error)
{
    if (memchr(text, '\0', len)) {
        sl_refuse(error, "%s:1: this is not UTF-8 text; if it is UTF-16, save it as UTF-8", path);
        return NULL;
    }
    g_autofree char *terminated = g_strndup(text, len);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GString) statement = g_string_new(NULL);
    g_autoptr(sl_experiment) experiment = sl_experiment_new(name);
    parser reading = {.path = path, .experiment = experiment, .statement = statement};
    return take_lines(&reading, sl_skip_byte_order_mark(terminated), error) ? g_steal_pointer(&experiment)
                                                                            : NULL;
}

GPtrArray *sl_stock_experiment_names(void)
{
    GPtrArray *const names = g_ptr_array_new();
    g_autofree char *folder = sl_source_path("harness/experiments");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        g_autofree char *name = g_str_has_suffix(file, ".ini") ? g_strndup(file, strlen(file) - 4) : NULL;
        if (name)
            sl_names_add(names, name);
    }
    sl_names_sort(names);
    return names;
}

static sl_experiment *read_path(const char *path, GError **error)
{
    g_autoptr(GBytes) text = sl_read_unpacked(path, LONGEST_FILE, error);
    return text ? sl_experiment_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), path, error)
                : NULL;
}

static sl_experiment *read_stock(const char *name, GError **error)
{
    g_autofree char *relative = g_strdup_printf("harness/experiments/%s.ini", name);
    g_autofree char *path = sl_source_path(relative);
    return read_path(path, error);
}

sl_experiment *sl_default_experiment(GError **error)
{
    return read_stock("default", error);
}

sl_experiment *sl_programs_experiment(GError **error)
{
    return read_stock("programs", error);
}

sl_experiment *sl_experiment_read(const char *name, GError **error)
{
    g_autoptr(GPtrArray) stock = sl_stock_experiment_names();
    const char *const stock_name = sl_names_choose(stock, name, "experiment", "", NULL);
    if (stock_name && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return read_stock(stock_name, error);
    if (g_file_test(name, G_FILE_TEST_EXISTS))
        return read_path(name, error);
    g_autofree char *names = sl_names_join(stock);
    sl_refuse(error, "there is no experiment file '%s'; the stock experiments are: %s", name, names);
    return NULL;
}
