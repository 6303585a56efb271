/* Parses the sizes, ranges, choices and durations that people type for parameters and settings. */
#include "base/values.h"

#include <inttypes.h>

#include "base/error.h"
#include "base/names.h"
#include "base/text.h"

#define MOST_SECONDS 1e6

bool sl_parse_size(const char *text, uint64_t *size)
{
    static const char suffixes[] = "kmgt";
    if (!g_ascii_isdigit(*text))
        return false;
    char *end = NULL;
    const uint64_t number = g_ascii_strtoull(text, &end, 10);
    end += strspn(end, " \t");
    const char *const suffix = *end ? strchr(suffixes, g_ascii_tolower(*end)) : NULL;
    const int shift = suffix ? 10 * (int)(suffix - suffixes + 1) : 0;
    *size = number > UINT64_MAX >> shift ? UINT64_MAX : number << shift;
    const char *const unit = end + (suffix != NULL);
    return !*unit || g_ascii_strcasecmp(unit, "b") == 0 || (suffix && g_ascii_strcasecmp(unit, "ib") == 0);
}

bool sl_parse_range(const char *text, sl_value *range)
{
    g_auto(GStrv) ends = g_strsplit(text, "..", 2);
    return ends[0] && sl_parse_size(g_strstrip(ends[0]), &range->low) &&
           sl_parse_size(g_strstrip(ends[1] ? ends[1] : ends[0]), &range->high) && range->low <= range->high;
}

const char *sl_range_text(sl_value range)
{
    return range.low == range.high ? sl_intern_printf("%" PRIu64, range.low)
                                   : sl_intern_printf("%" PRIu64 "..%" PRIu64, range.low, range.high);
}

/* Sets `*value` to the index of `text` among the parameter's choices, and returns that choice. */
static const char *parse_choice(const sl_param *param, const char *text, sl_value *value, GError **error)
{
    g_autoptr(GPtrArray) choices = sl_names_split(param->choices);
    g_autofree char *what = g_strdup_printf("%s value", param->name);
    const char *const chosen = sl_match_choice(choices, text, what, "", error);
    guint index = 0;
    if (!g_ptr_array_find(choices, chosen, &index))
        return NULL;
    *value = (sl_value){index, index};
    return chosen;
}

const char *sl_parse_value(const sl_param *param, const char *text, sl_value *value, GError **error)
{
    if (param->kind == SL_PARAM_CHOICE)
        return parse_choice(param, text, value, error);
    const bool is_length = param->kind == SL_PARAM_LENGTH;
    const bool is_parsed = sl_parse_range(text, value) && (is_length || value->low == value->high);
    /* The list "1,000" splits into 1 and 000. Refusing leading zeros catches that mistake. */
    if (is_parsed && text[0] == '0' && g_ascii_isdigit(text[1]))
        sl_refuse(error,
                  "bad %s '%s': commas separate values, so write numbers without them or leading zeros",
                  param->name, text);
    else if (!is_parsed && is_length)
        sl_refuse(error,
                  "bad %s '%s': write a length such as 33 or 4k, a rising range such as 0..64 for a mix of "
                  "lengths, or steps such as 8..512/32",
                  param->name, text);
    else if (!is_parsed || value->low < param->min || value->high > param->max)
        sl_refuse(error,
                  "bad %s '%s': it must be a whole number from %" PRIu64 " to the limit of %" PRIu64 " %s%s",
                  param->name, text, param->min, param->max, param->unit,
                  param->max == SL_STRING_LIMIT ? " (1 GiB)" : "");
    else
        return sl_range_text(*value);
    return NULL;
}

bool sl_parse_seconds_entry(const sl_entry *entry, double *seconds, GError **error)
{
    if (!entry)
        return true;
    g_autofree char *text = sl_names_join(entry->values);
    char *end = NULL;
    *seconds = g_ascii_strtod(text, &end);
    return (!*end && *seconds > 0 && *seconds <= MOST_SECONDS) ||
           sl_refuse(error, "%sbad %s '%s': it must be a number of seconds above 0 and up to 1000000",
                     entry->origin, entry->key, text);
}

bool sl_parse_boolean_entry(const sl_entry *entry, bool *flag, GError **error)
{
    if (!entry)
        return true;
    g_autoptr(GPtrArray) choices = sl_names_split("false,true");
    g_autofree char *text = sl_names_join(entry->values), *what = g_strconcat(entry->key, " value", NULL);
    const char *const chosen = sl_match_choice(choices, text, what, entry->origin, error);
    *flag = chosen && g_str_equal(chosen, "true");
    return chosen != NULL;
}
