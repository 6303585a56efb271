/* Formats numbers, lists and the names of cells for people, the same in every locale. A cell is one strategy
   (string implementation) on one workload with one set of parameters, and a group is the cells that differ
   only in strategy. */
#include "report/model/wording.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/partition.h"
#include "base/names.h"

const char *const sl_count_names[SL_FIELD_COUNT] = {[SL_ALLOCS_PER_OP] = "allocations",
                                                    [SL_BYTES_PER_OP] = "bytes allocated",
                                                    [SL_REQUESTED_BYTES_PER_OP] = "bytes requested",
                                                    [SL_COPIED_BYTES_PER_OP] = "bytes copied",
                                                    [SL_ATOMICS_PER_OP] = "atomic instructions",
                                                    [SL_HANDLE_BYTES] = "string object's bytes",
                                                    [SL_PEAK_HEAP_BYTES] = "peak bytes",
                                                    [SL_RETAINED_BYTES] = "bytes at the end",
                                                    [SL_PEAK_LIVE_BYTES] = "peak without garbage"};

/* Formats like printf, but always with "." as the decimal point. */
static sl_digits format_number(const char *format, double value)
{
    sl_digits digits;
    g_ascii_formatd(digits.text, sizeof digits.text, format, value);
    return digits;
}

sl_digits sl_whole(double value)
{
    if (!isfinite(value))
        return (sl_digits){"-"};
    if (fabs(value) >= 1e18)
        return format_number("%.2e", value);
    const sl_digits plain = format_number("%.0f", value);
    sl_digits grouped = {""};
    for (size_t from = 0, to = 0, length = strlen(plain.text); from < length; from++) {
        if (from > 0 && (length - from) % 3 == 0 && plain.text[from - 1] != '-')
            grouped.text[to++] = ',';
        grouped.text[to++] = plain.text[from];
    }
    return grouped;
}

sl_digits sl_rounded(double value)
{
    if (!isfinite(value) || value == 0)
        return sl_whole(value);
    /* The exponent is read after rounding, so that 9.996 is 10.0 rather than 10.00. */
    const sl_digits scientific = format_number("%.2e", value);
    const long exponent = strtol(strchr(scientific.text, 'e') + 1, NULL, 10);
    if (exponent >= 2)
        return sl_whole(g_ascii_strtod(scientific.text, NULL));
    /* Below 100, the number of decimals makes three digits. Very small values stay in scientific notation. */
    static const char *const formats[] = {"%.1f", "%.2f", "%.3f", "%.4f", "%.5f", "%.6f", "%.7f", "%.8f"};
    const size_t index = (size_t)(1 - exponent);
    return index < G_N_ELEMENTS(formats) ? format_number(formats[index], value) : scientific;
}

sl_digits sl_whole_or_rounded(double value)
{
    return value == round(value) ? sl_whole(value) : sl_rounded(value);
}

sl_digits sl_rounded_time(double ns)
{
    static const char *const units[] = {" ns", " µs", " ms", " s"};
    size_t unit = 0;
    for (; ns >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        ns /= 1000;
    sl_digits digits = sl_rounded(ns);
    g_strlcat(digits.text, isfinite(ns) ? units[unit] : "", sizeof digits.text);
    return digits;
}

sl_digits sl_field_digits(sl_field field, double value)
{
    const sl_quantity quantity = sl_fields[field].quantity;
    if (quantity == SL_QUANTITY_WHOLE)
        return sl_whole(value);
    return quantity == SL_QUANTITY_RATE ? sl_whole_or_rounded(value) : sl_rounded(value);
}

sl_digits sl_precise(double value)
{
    if (!isfinite(value))
        return (sl_digits){""};
    return format_number(value == round(value) ? "%.17g" : "%.12g", value);
}

char *sl_format_duration(double seconds)
{
    const long whole = (long)(seconds + 0.999);
    if (whole < 60)
        return g_strdup_printf("%ld s", whole);
    return whole < 3600 ? g_strdup_printf("%ld min %ld s", whole / 60, whole % 60)
                        : g_strdup_printf("%ld h %ld min", whole / 3600, whole / 60 % 60);
}

const char *sl_plural(double count)
{
    return count == 1 ? "" : "s";
}

/* Only a ratio of 0 may read as 100% less. */
const char *sl_percent_from(double ratio)
{
    return sl_intern_printf(
        "%s%%", format_number("%.1f", 100 * fabs((ratio > 0 ? fmax(ratio, 0.001) : ratio) - 1)).text);
}

const char *sl_more_or_less(double ratio)
{
    return sl_intern_printf("%s %s", sl_percent_from(ratio), ratio < 1 ? "less" : "more");
}

const char *sl_describe_range(sl_estimate ratio)
{
    if (ratio.low < 1 && ratio.high >= 1)
        return sl_intern_printf("between %s and %s", sl_more_or_less(ratio.low), sl_more_or_less(ratio.high));
    const double nearer = ratio.low < 1 ? ratio.high : ratio.low,
                 further = ratio.low < 1 ? ratio.low : ratio.high;
    return sl_intern_printf("%s to %s", sl_percent_from(nearer), sl_more_or_less(further));
}

static const char *join_names(const GPtrArray *names, guint most, const char *last_joint)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(names->len, most); i++) {
        if (i > 0)
            g_string_append(list, i + 1 == names->len ? last_joint : ", ");
        g_string_append(list, names->pdata[i]);
    }
    if (names->len > most)
        g_string_append_printf(list, "%s%s more", last_joint, sl_whole(names->len - most).text);
    return g_intern_string(list->str);
}

const char *sl_list_names(const GPtrArray *names, guint most)
{
    return join_names(names, most, " and ");
}

const char *sl_list_choices(const GPtrArray *names, guint most)
{
    return join_names(names, most, " or ");
}

int sl_text_width(const char *text)
{
    return (int)g_utf8_strlen(text, -1);
}

const char *sl_cell_label(const sl_cell *cell)
{
    g_autofree char *group = sl_group_label(cell->group);
    return sl_intern_printf("%s on %s", cell->strategy, group);
}

const char *sl_describe_status(const sl_cell *cell)
{
    const char *const status = sl_cell_status_names[cell->status];
    return cell->message ? sl_intern_printf("%s: %s", status, cell->message) : g_intern_string(status);
}

const char *sl_cell_label_and_status(const sl_cell *cell)
{
    return sl_intern_printf("%s (%s)", sl_cell_label(cell), sl_describe_status(cell));
}

const char *sl_list_cells(const GPtrArray *cells, sl_namer *name, guint most)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < MIN(cells->len, most); i++)
        g_ptr_array_add(names, (gpointer)(name ? name(cells->pdata[i]) : sl_cell_label(cells->pdata[i])));
    return sl_intern_printf("%s measurement%s%s %s.", sl_whole(cells->len).text, sl_plural(cells->len),
                            cells->len > most ? ", such as" : ":", sl_list_names(names, most));
}

char *sl_describe_weights(const GPtrArray *groups)
{
    g_autoptr(GPtrArray) timed = sl_timed_groups(groups);
    if (timed->len < 2)
        return g_strdup("");
    const sl_group *const first = timed->pdata[0];
    GString *const text = g_string_new(NULL);
    g_string_printf(text, "geometric means of %u cases", timed->len);
    for (guint i = 0; i < first->params->len; i++) {
        const sl_setting *const setting = &g_array_index(first->params, sl_setting, i);
        if (!sl_setting_varies(timed, setting))
            continue;
        g_autoptr(GPtrArray) values = sl_param_values(timed, setting->name);
        g_autofree char *list = sl_names_join(values);
        g_string_append_printf(text, "; %s %s", setting->name, list);
    }
    return g_string_free(text, FALSE);
}
