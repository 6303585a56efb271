/* Parses the lists of values for a knob, which is a macro that configures a string implementation. A list
 * holds words, numbers, ranges such as 15..127 and ranges with a step such as 16..128/8. */
#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "base/values.h"

#define NUMBER "(0|-?[1-9][0-9]{0,17})"

typedef struct range {
    gint64 first, last, step;
} range;

/* Parses FIRST..LAST or FIRST..LAST/STEP. LAST is lowered to the last value that the steps reach. */
static bool parse_range(const char *text, range *found)
{
    g_auto(GStrv) parts = g_regex_split_simple("^" NUMBER " *\\.\\. *" NUMBER "(?:/([1-9][0-9]{0,17}))?\\z",
                                               text, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 4)
        return false;
    *found = (range){g_ascii_strtoll(parts[1], NULL, 10), g_ascii_strtoll(parts[2], NULL, 10),
                     *parts[3] ? g_ascii_strtoll(parts[3], NULL, 10) : 1};
    found->last -= found->last > found->first ? (found->last - found->first) % found->step : 0;
    return found->first <= found->last;
}

static void add_values_of_range(GPtrArray *values, range span, bool ends_only)
{
    const gint64 step = ends_only ? MAX(span.last - span.first, 1) : span.step;
    for (gint64 value = span.first; value <= span.last && values->len <= SL_MOST_VARIANTS; value += step)
        sl_names_add(values, sl_intern_printf("%" G_GINT64_FORMAT, value));
}

/* Adds the values of one item of the list: a word, a number or a range. Few characters are allowed in a word,
 * since a value becomes part of a name such as sso:SSO_INLINE=23. */
static bool add_values_of_item(GPtrArray *values, const char *item, bool ends_only, GError **error)
{
    range span;
    if (parse_range(item, &span))
        add_values_of_range(values, span, ends_only);
    else if (sl_matches_regex("^-?0[0-9]+\\z", item))
        return sl_refuse(error, "C would read '%s' as octal; write it without leading zeros or commas", item);
    else if (sl_matches_regex("^[-+.\\w]{1,64}\\z", item) && !strstr(item, ".."))
        sl_names_add(values, item);
    else
        return sl_refuse(error, "bad value '%s': write a number, a word, or a rising range such as 15..63/8",
                         item);
    return values->len <= SL_MOST_VARIANTS ||
           sl_refuse(error, "it has more values than the limit of %d", SL_MOST_VARIANTS);
}

GPtrArray *sl_parse_knob_values(const char *list, bool ends_only, GError **error)
{
    g_autoptr(GPtrArray) items = sl_names_split(list);
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (guint i = 0; i < items->len; i++)
        if (!add_values_of_item(values, items->pdata[i], ends_only, error))
            return NULL;
    return values->len || sl_refuse(error, "it has no value") ? g_steal_pointer(&values) : NULL;
}

bool sl_knob_list_has(const char *list, const char *value)
{
    g_autoptr(GPtrArray) items = sl_names_split(list);
    const gint64 number = g_ascii_strtoll(value, NULL, 10);
    range span;
    for (guint i = 0; sl_matches_regex("^" NUMBER "\\z", value) && i < items->len; i++)
        if (parse_range(items->pdata[i], &span) && number >= span.first && number <= span.last &&
            (number - span.first) % span.step == 0)
            return true;
    return sl_names_have(items, value);
}
