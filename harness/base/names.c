/* Splits, joins and searches lists of interned names, and matches a typed name to a list of choices. */
#include "base/names.h"

#include "base/error.h"
#include "base/text.h"

GPtrArray *sl_names_split(const char *list)
{
    GPtrArray *const names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_auto(GStrv) items = g_strsplit(list, ",", -1);
    for (char **item = items; *item; item++) {
        const gpointer name = (gpointer)g_intern_string(g_strstrip(sl_replace_no_break_spaces(*item)));
        if (**item && g_hash_table_add(seen, name))
            g_ptr_array_add(names, name);
    }
    return names;
}

bool sl_names_have(const GPtrArray *names, const char *name)
{
    return g_ptr_array_find((GPtrArray *)names, g_intern_string(name), NULL);
}

void sl_names_add(GPtrArray *names, const char *name)
{
    if (name && !sl_names_have(names, name))
        g_ptr_array_add(names, (gpointer)g_intern_string(name));
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void sl_names_sort(GPtrArray *names)
{
    g_ptr_array_sort(names, compare_names);
}

char *sl_names_join(const GPtrArray *names)
{
    GString *const joined = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        g_string_append_printf(joined, "%s%s", i ? ", " : "", (const char *)names->pdata[i]);
    return g_string_free(joined, FALSE);
}

const char *sl_match_choice(const GPtrArray *choices, const char *name, const char *what, const char *origin,
                            GError **error)
{
    if (sl_names_have(choices, name))
        return g_intern_string(name);
    const char *match = NULL;
    guint count = 0;
    for (guint i = 0; i < choices->len; i++)
        if (g_ascii_strcasecmp(choices->pdata[i], name) == 0) {
            match = choices->pdata[i];
            count++;
        }
    if (count == 1)
        return match;
    g_autofree char *joined = sl_names_join(choices);
    sl_refuse(error, "%s%s %s '%s'; choose from: %s", origin, count ? "ambiguous" : "unknown", what, name,
              joined);
    return NULL;
}

GPtrArray *sl_match_choices(const GPtrArray *choices, const GPtrArray *names, const char *what,
                            const char *origin, GError **error)
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    for (guint i = 0; i < names->len; i++) {
        const char *const name = sl_match_choice(choices, names->pdata[i], what, origin, error);
        if (!name)
            return NULL;
        sl_names_add(chosen, name);
    }
    return g_steal_pointer(&chosen);
}
