/* Stores the keys and values of one section of an experiment file. Values are separated by commas, so this
 * file also notices a list such as 1,500 that may have been meant as one number. */
#include "base/section.h"

#include "base/error.h"
#include "base/names.h"

static void free_entry(gpointer data)
{
    sl_entry *const entry = data;
    g_ptr_array_unref(entry->values);
    g_free(entry);
}

sl_section *sl_section_new(const char *name, const char *origin)
{
    sl_section *const section = g_new(sl_section, 1);
    *section =
        (sl_section){g_intern_string(name), g_intern_string(origin),
                     g_ptr_array_new_with_free_func(free_entry), g_hash_table_new(g_str_hash, g_str_equal)};
    return section;
}

void sl_section_free(sl_section *section)
{
    g_ptr_array_unref(section->entries);
    g_hash_table_unref(section->by_key);
    g_free(section);
}

const sl_entry *sl_section_find(const sl_section *section, const char *key)
{
    return section ? g_hash_table_lookup(section->by_key, key) : NULL;
}

static sl_entry *find_or_add_entry(sl_section *section, const char *key, const char *origin)
{
    sl_entry *entry = g_hash_table_lookup(section->by_key, key);
    if (entry)
        return entry;
    entry = g_new(sl_entry, 1);
    *entry = (sl_entry){g_intern_string(key), g_ptr_array_new(), g_intern_string(origin), NULL};
    g_ptr_array_add(section->entries, entry);
    g_hash_table_insert(section->by_key, (gpointer)entry->key, entry);
    return entry;
}

void sl_section_add(sl_section *section, const char *key, const char *value, const char *origin)
{
    if (value)
        g_ptr_array_add(find_or_add_entry(section, key, origin)->values, (gpointer)g_intern_string(value));
}

/* Returns whether the comma between these two items could be a thousands separator, as in 12,000. */
static bool could_be_thousands_separator(const char *before, const char *after)
{
    const char *const end = before + strlen(before), *start = end;
    while (start > before && g_ascii_isdigit(start[-1]))
        start--;
    return end > start && end - start <= 3 && *start != '0' && strspn(after, "0123456789") == 3;
}

/* These lengths are so common that 8,100 or 64,128 is taken for a list, with no warning. */
static bool is_common_length(const char *item)
{
    const guint64 number = g_ascii_strtoull(item, NULL, 10);
    return number == 100 || number == 128 || number == 256 || number == 512;
}

/* Returns the first two neighbouring items that may be one number, such as "1,500", or NULL. A rising list
 * such as 8,33,200 is not ambiguous, since its first comma shows how the user separates values. */
static const char *find_ambiguous_number(const char *list)
{
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    g_autofree char *ambiguous = NULL;
    bool rises = true, has_unspaced_list_comma = false;
    for (char **item = items; item[0] && item[1]; item++) {
        if (!*item[0] || !*item[1])
            continue;
        rises &= g_ascii_strtoull(item[0], NULL, 10) < g_ascii_strtoull(item[1], NULL, 10) ||
                 item[1][strspn(item[1], " \t0123456789")] != '\0';
        if (!could_be_thousands_separator(item[0], item[1]))
            has_unspaced_list_comma |= !g_ascii_isspace(*item[1]);
        else if (!ambiguous && !is_common_length(item[1]))
            ambiguous = g_strstrip(g_strjoin(",", item[0], item[1], NULL));
    }
    return rises && has_unspaced_list_comma ? NULL : g_intern_string(ambiguous);
}

bool sl_section_add_list(sl_section *section, const char *key, const char *list, const char *origin,
                         GError **error)
{
    g_autoptr(GPtrArray) values = sl_names_split(list);
    if (values->len == 0)
        return sl_refuse(error, "%s'%s' has no value", origin, key);
    sl_entry *const entry = find_or_add_entry(section, key, origin);
    g_ptr_array_extend(entry->values, values, NULL, NULL);
    if (!entry->ambiguous_number)
        entry->ambiguous_number = find_ambiguous_number(list);
    return true;
}

bool sl_is_experiment_key(const char *key)
{
    g_autoptr(GPtrArray) settings = sl_names_split(SL_EXPERIMENT_KEYS);
    return sl_names_have(settings, key);
}
