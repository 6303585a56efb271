/* Extracts one member from each record of a JSON Lines file. */
#include "base/error.h"
#include "base/json.h"
#include "base/text.h"
#include "input/field.h"

enum { MOST_NAMES = 1000, DEEPEST_NAME = 3 };

/* These flags make Jansson accept \u0000 in a value, and read integers beyond 64 bits as reals. */
enum { LENIENT = JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL };

/* Returns whether the valid JSON in `line` repeats a key on the path to `field`. Jansson reports only the
 * first repeated key, so this parses a copy of the line in which all unrelated strings are unique. */
static bool has_duplicate_key_for_field(sl_bytes line, const char *field)
{
    g_autofree char *path = g_strconcat(".", field, ".", NULL);
    g_autoptr(GString) copy = g_string_new(NULL);
    for (size_t at = 0; at < line.len;) {
        if (line.data[at] != '"') {
            g_string_append_c(copy, line.data[at++]);
            continue;
        }
        json_error_t end;
        g_autoptr(json_t) string = json_loadb(line.data + at, line.len - at,
                                              LENIENT | JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &end);
        g_autofree char *key = g_strconcat(".", json_string_value(string), ".", NULL);
        if (strstr(path, key))
            g_string_append_len(copy, line.data + at, end.position);
        else
            g_string_append_printf(copy, "\"#%zu\"", at);
        at += (size_t)end.position;
    }
    g_autoptr(json_t) record = json_loadb(copy->str, copy->len, LENIENT | JSON_REJECT_DUPLICATES, NULL);
    return record == NULL;
}

static json_t *parse_record(const sl_field_request *request, sl_bytes text, size_t line, GError **error)
{
    json_error_t problem;
    g_autoptr(json_t) record = json_loadb(text.data, text.len, LENIENT | JSON_REJECT_DUPLICATES, &problem);
    const bool repeats_a_key = !record && json_error_code(&problem) == json_error_duplicate_key;
    if (repeats_a_key)
        record = json_loadb(text.data, text.len, LENIENT, &problem);
    if (!record)
        sl_refuse(error, "%s:%zu: cannot read the line as JSON: %s; %s", request->path, line,
                  sl_quoted_excerpt(problem.text),
                  json_error_code(&problem) == json_error_premature_end_of_input
                      ? "each record must be on one line, as jq -c writes it"
                      : "correct or delete it");
    else if (repeats_a_key && has_duplicate_key_for_field(text, request->field))
        sl_refuse(error, "%s:%zu: a duplicate key gives the field '%s' two values; delete one", request->path,
                  line, request->field);
    else
        return g_steal_pointer(&record);
    return NULL;
}

/* Returns the member called `name`, or else follows its dots into nested objects, as in user.name. */
static const json_t *find_member(const json_t *record, const char *name)
{
    for (const char *dot; !json_object_get(record, name) && (dot = strchr(name, '.')); name = dot + 1)
        record = json_object_getn(record, name, (size_t)(dot - name));
    return json_object_get(record, name);
}

/* Lists the record's members in `names`, for the message about an unknown field. */
static void collect_member_names(GHashTable *seen, GPtrArray *names, json_t *record, const char *prefix,
                                 int depth)
{
    const char *key = NULL;
    json_t *member = NULL;
    json_object_foreach(record, key, member) {
        g_autofree char *name = g_strconcat(prefix, key, json_is_object(member) ? "." : "", NULL);
        if (json_is_object(member) && depth < DEEPEST_NAME)
            collect_member_names(seen, names, member, name, depth + 1);
        else if (names->len < MOST_NAMES && g_hash_table_add(seen, g_strdup(name)))
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
}

/* Adds a string member to `values`, or counts a missing or null one as left out. Other types are refused,
 * since parsing has lost the way that a number was written. */
static bool add_member_value(const sl_field_request *request, const json_t *member, size_t line,
                             sl_field_values *values, GError **error)
{
    if (member && !json_is_null(member) && !json_is_string(member))
        return sl_refuse(error,
                         "%s:%zu: the field '%s' is not a string; choose one that is, or convert it with "
                         "jq's tostring",
                         request->path, line, request->field);
    const char *const text = json_string_value(member);
    sl_add_field_value(values, sl_bytes_of(text ? text : "", json_string_length(member)), line);
    return true;
}

bool sl_read_json_field(const sl_field_request *request, sl_field_values *values, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    bool found = false;
    sl_bytes rest = request->text;
    for (size_t line = 1; rest.len > 0 && values->count <= SL_MOST_LINES; line++) {
        /* Where files were concatenated, any line may start with a byte-order mark. */
        const sl_bytes text = sl_without_byte_order_mark(sl_take_line(&rest));
        if (sl_is_blank(text)) {
            values->left_out.blank_lines++;
            continue;
        }
        g_autoptr(json_t) record = parse_record(request, text, line, error);
        if (!record)
            return false;
        if (json_is_array(record) && request->number == 0)
            return sl_refuse(error,
                             "%s:%zu: the line is an array; give --field an element's number, or put its "
                             "records on lines of their own with jq -c '.[]'",
                             request->path, line);
        const json_t *const member = json_is_array(record) ? json_array_get(record, request->number - 1)
                                                           : find_member(record, request->field);
        found |= member != NULL;
        if (!found)
            collect_member_names(seen, names, record, "", 1);
        if (!add_member_value(request, member, line, values, error))
            return false;
    }
    return found || sl_refuse_unknown_field(request, "its named members are", names, error);
}
