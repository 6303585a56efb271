/* Parses the lists of values for a knob, which is a macro that configures a string implementation. A list
 * holds words, numbers, ranges such as 15..127 and ranges with a step such as 16..128/8. */
#include "base/error.h"
#include "base/names.h"
#include "base/steps.h"
#include "base/text.h"
#include "base/values.h"

static void add_values_of_range(GPtrArray *values, sl_steps steps, bool ends_only)
{
    if (ends_only)
        steps.step = MAX(steps.last - steps.first, 1);
    for (gint64 i = 0; i < sl_count_steps(steps) && values->len <= SL_MOST_VARIANTS; i++)
        sl_names_add(values, sl_step_text(steps, i));
}

/* Adds the values of one item of the list: a word, a number or a range. Few characters are allowed in a word,
 * since a value becomes part of a name such as sso:SSO_INLINE=23. */
static bool add_values_of_item(GPtrArray *values, const char *item, bool ends_only, GError **error)
{
    sl_steps steps;
    const bool is_range = strstr(item, "..") != NULL;
    if (is_range && !sl_parse_steps(item, &steps, error)) {
        g_prefix_error(error, "bad value '%s': ", item);
        return false;
    }
    if (is_range)
        add_values_of_range(values, steps, ends_only);
    else if (sl_matches_regex("^-?0[0-9]+\\z", item))
        return sl_refuse(error, "C would read '%s' as octal; write it without leading zeros or commas", item);
    else if (sl_matches_regex("^[-+.\\w]{1,64}\\z", item))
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
    const bool is_number = sl_matches_regex("^(0|-?[1-9][0-9]{0,17})\\z", value);
    sl_steps steps;
    for (guint i = 0; is_number && i < items->len; i++)
        if (sl_parse_steps(items->pdata[i], &steps, NULL) && number >= steps.first && number <= steps.last &&
            (number - steps.first) % steps.step == 0)
            return true;
    return sl_names_have(items, value);
}
