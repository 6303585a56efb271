#include "report/text/lengths.h"

#include <math.h>

#include "analysis/lengths.h"
#include "report/text/wording.h"

static void append_quantile(GString *text, const char *label, const json_t *bins, double fraction)
{
    const sl_length_bin bin = sl_length_quantile(bins, fraction);
    g_string_append_printf(text, "%s%s", label, sl_whole(bin.shortest).text);
    if (bin.longest > bin.shortest)
        g_string_append_printf(text, "-%s", sl_whole(bin.longest).text);
}

/* Rounded down, so that 100% is all of them. */
static double percent_within(const json_t *bins, double limit)
{
    return floor(100 * sl_count_within(bins, limit) / sl_count_within(bins, INFINITY));
}

char *sl_describe_lengths(const json_t *input)
{
    const json_t *const lengths = json_object_get(input, "lengths");
    const json_t *const lines = json_object_get(lengths, "lines");
    const json_t *const bins = lines ? lines : json_object_get(lengths, "strings");
    const char *const unit = !lines ? "string" : json_object_get(input, "field") ? "value" : "line";
    const double count = sl_count_within(bins, INFINITY);
    if (count == 0)
        return NULL;
    GString *const text = g_string_new(NULL);
    g_string_append_printf(text, "%s %s%s", sl_whole(count).text, unit, sl_plural(count));
    append_quantile(text, ": median ", bins, 0.5);
    append_quantile(text, " B, longest ", bins, 1);
    g_string_append_printf(text, " B; %.0f%% within 15 B, %.0f%% within 23 B.", percent_within(bins, 15),
                           percent_within(bins, 23));
    return g_string_free(text, FALSE);
}

static void append_count(GString *text, const json_t *input, const char *member, const char *noun)
{
    const double count = json_number_value(json_object_get(input, member));
    if (count > 0)
        g_string_append_printf(text, "%s%s %s%s", text->len ? " and " : "", sl_whole(count).text, noun,
                               sl_plural(count));
}

char *sl_describe_left_out(const json_t *input)
{
    GString *const text = g_string_new(NULL);
    append_count(text, input, "blank_lines", "blank line");
    append_count(text, input, "empty_values", "empty value");
    return g_string_free(text, text->len == 0);
}

static const char *name_of(const json_t *input)
{
    return g_intern_string(json_string_value(json_object_get(input, "name")));
}

/* The manifest's inputs that some group has. */
static GPtrArray *used_inputs(const sl_results *results)
{
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < results->groups->len; i++)
        g_hash_table_add(names, (gpointer)sl_group_input(results->groups->pdata[i]));
    GPtrArray *const used = g_ptr_array_new();
    const json_t *const inputs = json_object_get(results->manifest, "inputs");
    for (size_t i = 0; i < json_array_size(inputs); i++) {
        json_t *const input = json_array_get(inputs, i);
        if (name_of(input) && g_hash_table_contains(names, name_of(input)))
            g_ptr_array_add(used, input);
    }
    return used;
}

void sl_print_input_lengths(FILE *out, const sl_results *results)
{
    g_autoptr(GPtrArray) inputs = used_inputs(results);
    for (guint i = 0; i < inputs->len; i++) {
        g_autofree char *name = sl_printable(name_of(inputs->pdata[i]));
        g_autofree char *lengths = sl_describe_lengths(inputs->pdata[i]);
        if (lengths)
            fprintf(out, "Input: %s, %s\n", name, lengths);
    }
}

void sl_print_left_out(FILE *out, const sl_results *results, sl_paragraph_printer *print)
{
    g_autoptr(GPtrArray) inputs = used_inputs(results);
    for (guint i = 0; i < inputs->len; i++) {
        g_autofree char *counts = sl_describe_left_out(inputs->pdata[i]);
        if (!counts)
            continue;
        g_autofree char *text = g_strdup_printf("%s of %s.", counts, name_of(inputs->pdata[i]));
        print(out, "Left out: ", text);
    }
}
