/* Parses a range with a step, such as 8..512/32, which stands for the numbers 8, 40, 72 and so on. */
#include "base/steps.h"

#include "base/error.h"
#include "base/text.h"
#include "base/values.h"

/* The distance between two numbers of this size still fits in a gint64. */
#define LARGEST_NUMBER G_GINT64_CONSTANT(999999999999999999)

static bool parse_number(const char *text, gint64 *number, GError **error)
{
    const bool is_negative = *text == '-';
    const char *const digits = text + is_negative;
    uint64_t size = 0;
    if (!sl_parse_size(digits, &size))
        return sl_refuse(error, "'%s' is not a whole number", text);
    /* The list "1,000..2000/8" splits into 1 and 000..2000/8. Refusing leading zeros catches that mistake. */
    if (digits[0] == '0' && g_ascii_isdigit(digits[1]))
        return sl_refuse(error, "commas separate values, so write numbers without them or leading zeros");
    if (size > LARGEST_NUMBER)
        return sl_refuse(error, "'%s' is too large", text);
    *number = is_negative ? -(gint64)size : (gint64)size;
    return true;
}

bool sl_parse_steps(const char *text, sl_steps *steps, GError **error)
{
    g_auto(GStrv) range_and_step = g_strsplit(text, "/", 2);
    g_auto(GStrv) ends = g_strsplit(range_and_step[0] ? range_and_step[0] : "", "..", 2);
    if (g_strv_length(ends) < 2 || !*g_strstrip(ends[0]) || !*g_strstrip(ends[1]) ||
        (range_and_step[1] && !*g_strstrip(range_and_step[1])))
        return sl_refuse(error, "write a rising range as FIRST..LAST/STEP, such as 8..64/8");
    steps->step = 1;
    if (!parse_number(ends[0], &steps->first, error) || !parse_number(ends[1], &steps->last, error) ||
        (range_and_step[1] && !parse_number(range_and_step[1], &steps->step, error)))
        return false;
    if (steps->first > steps->last)
        return sl_refuse(error, "write a rising range, with the smaller number first");
    if (steps->step < 1)
        return sl_refuse(error, "the step must be 1 or more");
    steps->last -= (steps->last - steps->first) % steps->step;
    return true;
}

gint64 sl_count_steps(sl_steps steps)
{
    return (steps.last - steps.first) / steps.step + 1;
}

const char *sl_step_text(sl_steps steps, gint64 index)
{
    return sl_intern_printf("%" G_GINT64_FORMAT, steps.first + index * steps.step);
}

static bool stands_for_steps(sl_param_kind kind, const char *text)
{
    return kind != SL_PARAM_CHOICE && (strchr(text, '/') || (kind == SL_PARAM_NUMBER && strstr(text, "..")));
}

/* Appends the steps of a range to `values`, and adds their number to `*total`. */
static bool add_steps(GPtrArray *values, const char *range, gint64 *total, GError **error)
{
    sl_steps steps;
    if (!sl_parse_steps(range, &steps, error))
        return false;
    *total += sl_count_steps(steps);
    if (*total > SL_MOST_STEPS)
        return sl_refuse(error,
                         "that makes %" G_GINT64_FORMAT " values, over the limit of %d; use a larger step",
                         *total, SL_MOST_STEPS);
    for (gint64 i = 0; i < sl_count_steps(steps); i++)
        g_ptr_array_add(values, (gpointer)sl_step_text(steps, i));
    return true;
}

GPtrArray *sl_expand_steps(const char *name, sl_param_kind kind, const GPtrArray *texts, GError **error)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    gint64 total = 0;
    for (guint i = 0; i < texts->len; i++) {
        const char *const text = texts->pdata[i];
        if (!stands_for_steps(kind, text)) {
            g_ptr_array_add(values, (gpointer)text);
        } else if (!add_steps(values, text, &total, error)) {
            g_prefix_error(error, "bad %s '%s': ", name, text);
            return NULL;
        }
    }
    return g_steal_pointer(&values);
}
