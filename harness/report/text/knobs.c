#include "report/text/knobs.h"

#include <math.h>

#include "analysis/partition.h"
#include "report/text/answer.h"
#include "report/text/details.h"
#include "report/text/wording.h"

enum { MOST_NAMED = 4 };

/* "SSO_INLINE=39" for sso:SSO_INLINE=39. */
static const char *settings_of(const sl_tuning *tuning, const char *variant)
{
    const size_t len = strlen(tuning->family);
    return g_str_has_prefix(variant, tuning->family) && variant[len] == ':' ? variant + len + 1 : variant;
}

char *sl_tuning_title(const sl_tuning *tuning, bool with_host)
{
    g_autofree char *scenario = sl_scenario_label(tuning->groups->pdata[0], with_host);
    GString *const title = g_string_new(NULL);
    g_string_printf(title, "%u variants of %s on %s", tuning->standings->len, tuning->family, scenario);
    g_autofree char *weights = sl_describe_weights(tuning->groups);
    if (*weights)
        g_string_append_printf(title, ", by %s", weights);
    if (tuning->left_out)
        g_string_append_printf(title, "; %u more left out for lack of a time", tuning->left_out);
    return g_string_free(g_string_append_c(title, '.'), FALSE);
}

static void append_ratio(GString *text, sl_estimate ratio, const char *other)
{
    g_string_append_printf(text, "%sx", sl_rounded(ratio.median).text);
    if (!isnan(ratio.low))
        g_string_append_printf(text, " (%s-%s)", sl_rounded(ratio.low).text, sl_rounded(ratio.high).text);
    g_string_append_printf(text, " the time of %s", other);
}

static const char *conclusion_of(const sl_tuning *tuning)
{
    switch (sl_judge(tuning->over_second)) {
    case SL_FASTER:
        return tuning->was_rechecked ? "Its lead held." : "";
    case SL_SLOWER:
        return "Its lead was luck: the second is faster.";
    case SL_SAME:
        return "The two are as fast as each other.";
    default:
        return isnan(tuning->over_second.low) ? "There are too few rounds to judge."
                                              : "Its lead may be luck.";
    }
}

char *sl_say_fastest_value(const sl_tuning *tuning)
{
    const char *const fastest = sl_tuning_variant(tuning, 0), *const second = sl_tuning_variant(tuning, 1);
    const char *const baseline = ((const sl_group *)tuning->groups->pdata[0])->baseline;
    GString *const text = g_string_new(NULL);
    g_string_printf(text, "%s was fastest", settings_of(tuning, fastest));
    if (tuning->beaten_in)
        g_string_append_printf(text, " on average, though another value beat it in %u of the %u groups",
                               tuning->beaten_in, tuning->groups->len);
    g_string_append_printf(text, ". %s took ",
                           tuning->was_rechecked ? "Measured again in fresh rounds, it"
                           : tuning->needs_recheck
                               ? "It was not measured again; in the rounds that chose it, it"
                               : "It");
    append_ratio(text, tuning->over_second, settings_of(tuning, second));
    if (baseline != fastest && baseline != second && !isnan(tuning->over_baseline.median))
        append_ratio(g_string_append(text, ", and "), tuning->over_baseline, baseline);
    g_string_append_printf(text, ". %s", conclusion_of(tuning));

    g_autoptr(GPtrArray) close = g_ptr_array_new();
    for (guint i = 2; i < tuning->standings->len; i++) {
        const sl_standing *const standing = &g_array_index(tuning->standings, sl_standing, i);
        if (standing->may_be_fastest && !isnan(standing->over_leader.low))
            g_ptr_array_add(close, (gpointer)settings_of(tuning, standing->strategy));
    }
    g_autofree char *list = sl_list_names(close, MOST_NAMED);
    if (close->len)
        g_string_append_printf(text, "%sThe sweep did not show %s to be slower.",
                               *conclusion_of(tuning) ? " " : "", list);
    return g_strchomp(g_string_free(text, FALSE));
}

static void append_excess(GString *text, const sl_tuning *tuning, guint place)
{
    const sl_standing *const least = tuning->by_memory->pdata[0], *const other =
                                                                      tuning->by_memory->pdata[place];
    if (least->peak_heap_bytes > 0)
        g_string_append_printf(text, "%s, needs %sx that.", settings_of(tuning, other->strategy),
                               sl_rounded(other->peak_heap_bytes / least->peak_heap_bytes).text);
    else
        g_string_append_printf(text, "%s, needs %s bytes.", settings_of(tuning, other->strategy),
                               sl_whole(other->peak_heap_bytes).text);
}

static char *say_smallest_value(const sl_tuning *tuning)
{
    const GPtrArray *const ranked = tuning->by_memory;
    if (tuning->smallest == ranked->len)
        return g_strdup(ranked->len ? "The peak heap is about the same for all."
                                    : "The peak heap is not known.");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < tuning->smallest; i++)
        g_ptr_array_add(names,
                        (gpointer)settings_of(tuning, ((const sl_standing *)ranked->pdata[i])->strategy));
    g_autofree char *list = sl_list_names(names, MOST_NAMED);
    const sl_standing *const least = ranked->pdata[0];
    GString *const text = g_string_new(NULL);
    g_string_printf(
        text, "%s %s the smallest peak heap, %s bytes%s.", list, names->len > 1 ? "have" : "has",
        sl_whole(least->peak_heap_bytes).text,
        sl_cell_is_modelled(sl_group_cell(tuning->groups->pdata[0], least->strategy)) ? " (modelled)" : "");
    append_excess(g_string_append(text, " The next, "), tuning, tuning->smallest);
    if (tuning->smallest + 1 < ranked->len)
        append_excess(g_string_append(text, " The largest, "), tuning, ranked->len - 1);
    return g_string_free(text, FALSE);
}

sl_table *sl_tabulate_tuning(const sl_tuning *tuning)
{
    const char *const headings[] = {"strategy", "time over the first's",
                                    tuning->groups->len > 1 ? "mean peak heap (B)" : "peak heap (B)",
                                    "over the smallest"};
    sl_table *const table = sl_table_new("", "");
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        sl_table_add_column(table, headings[i]);
    const double least =
        tuning->by_memory->len ? ((const sl_standing *)tuning->by_memory->pdata[0])->peak_heap_bytes : NAN;
    for (guint i = 0; i < tuning->standings->len; i++) {
        const sl_standing *const standing = &g_array_index(tuning->standings, sl_standing, i);
        sl_table_add_row(table, "");
        sl_table_add_value(table, standing->strategy, "");
        if (i == 0)
            sl_table_add_value(table, "first", "");
        else
            sl_table_add_ratio(table, standing->over_leader);
        sl_table_add_value(table, sl_whole(standing->peak_heap_bytes).text, "");
        sl_table_add_value(table, sl_rounded(standing->peak_heap_bytes / least).text, "");
    }
    return table;
}

void sl_print_tunings(FILE *out, const sl_results *results, sl_paragraph_printer *print, guint most)
{
    g_autoptr(GPtrArray) tunings = sl_tunings(results);
    g_autoptr(GPtrArray) hosts = sl_hosts_of(results->groups);
    for (guint i = 0; i < MIN(tunings->len, most); i++) {
        g_autofree char *title = sl_tuning_title(tunings->pdata[i], hosts->len > 1),
                        *time = sl_say_fastest_value(tunings->pdata[i]),
                        *memory = say_smallest_value(tunings->pdata[i]);
        print(out, "Knobs: ", title);
        print(out, "  Time:   ", time);
        print(out, "  Memory: ", memory);
    }
    if (tunings->len > most)
        print(out, "Knobs: ", "'strlab report' gives the best values for the other workloads.");
}
