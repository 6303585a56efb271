/* Says which strategies (string implementations) lead, meaning that no other is shown to beat them, and by
 * how much. An sl_lead holds the leaders over some groups, where a group is a workload with one set of
 * parameters. */
#include "report/model/leaders.h"

#include <math.h>

#include "analysis/estimates.h"
#include "analysis/partition.h"
#include "analysis/recommendations.h"
#include "base/names.h"

enum { MAX_NAMED_LEADERS = 4, MAX_NAMED_EXCEPTIONS = 2 };

const char *const sl_superlatives[SL_CRITERION_COUNT] = {
    [SL_BY_TIME] = "fastest", [SL_BY_MEMORY] = "smallest"};

const char *sl_name_leaders(const sl_lead *lead)
{
    if (lead->leaders->len == 0)
        return "none";
    if (lead->leaders->len <= MAX_NAMED_LEADERS)
        return sl_list_choices(lead->leaders, MAX_NAMED_LEADERS);
    g_autoptr(GPtrArray) others = sl_strategies_of(lead->groups);
    for (guint i = 0; i < lead->leaders->len; i++)
        g_ptr_array_remove(others, lead->leaders->pdata[i]);
    return others->len > 0 && others->len <= MAX_NAMED_EXCEPTIONS
               ? sl_intern_printf("all but %s", sl_list_names(others, MAX_NAMED_EXCEPTIONS))
               : sl_list_choices(lead->leaders, MAX_NAMED_LEADERS - 1);
}

/* For memory the figure is the percentage saved, which reads 100% only if the winner needs none. */
static double figure_of(sl_criterion criterion, double ratio)
{
    return criterion == SL_BY_TIME ? ratio : isinf(ratio) ? 100 : fmin(100 - 100 / ratio, 99);
}

static const char *format_figure(sl_criterion criterion, double ratio)
{
    return criterion == SL_BY_TIME ? g_intern_string(sl_rounded(ratio).text)
                                   : sl_intern_printf("%s%%", sl_whole(figure_of(criterion, ratio)).text);
}

const char *sl_describe_margin(sl_criterion criterion, sl_margin margin)
{
    const char *const least = format_figure(criterion, margin.least);
    const char *const most = format_figure(criterion, margin.most);
    return sl_intern_printf("%s%s%s %s", least, least == most ? "" : " to ", least == most ? "" : most,
                            criterion == SL_BY_TIME ? "times as fast" : "less");
}

const char *sl_describe_ratio(sl_criterion criterion, sl_estimate ratio, const char *other)
{
    const char *const margin = sl_describe_margin(criterion, (sl_margin){ratio.median, ratio.median});
    if (criterion == SL_BY_MEMORY || isnan(ratio.low))
        return sl_intern_printf("%s %s %s", margin, criterion == SL_BY_TIME ? "as" : "than", other);
    return sl_intern_printf("%s as %s (95%% interval %s to %s)", margin, other, sl_rounded(ratio.low).text,
                            sl_rounded(ratio.high).text);
}

const char *sl_describe_lead(const sl_lead *lead)
{
    g_autoptr(GArray) gaps = lead->outcome == SL_WIN ? sl_list_gaps(lead, SL_NEXT_BEST) : NULL;
    switch (lead->outcome) {
    case SL_WIN:
        return sl_describe_margin(lead->criterion, sl_margin_of(gaps));
    case SL_TIE:
        return "a tie";
    case SL_UNDECIDED:
        return isinf(lead->uncertainty)
                   ? "too few rounds to tell"
                   : sl_intern_printf("no clear winner, within %.0f%%", ceil(100 * (lead->uncertainty - 1)));
    case SL_RACY:
        return "varies between runs";
    case SL_UNOPPOSED:
        return "nothing to compare";
    default:
        return "no result";
    }
}

void sl_table_add_lead(sl_table *table, const sl_lead *lead, sl_rival rival)
{
    g_autoptr(GArray) gaps = sl_list_gaps(lead, rival);
    if (gaps->len == 0 || (rival == SL_NEXT_BEST && lead->outcome != SL_WIN)) {
        const bool is_standard = rival == SL_STANDARD && lead->outcome == SL_WIN;
        sl_table_add_value(table, is_standard ? "-" : sl_describe_lead(lead));
        return;
    }
    const sl_margin margin = sl_margin_of(gaps);
    sl_table_add_estimate(
        table, sl_describe_margin(lead->criterion, margin),
        (sl_estimate){NAN, figure_of(lead->criterion, margin.least), figure_of(lead->criterion, margin.most)},
        lead->criterion == SL_BY_TIME ? "times as fast" : "percent less");
}

const char *sl_lead_note(const sl_lead *lead)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    g_autoptr(GPtrArray) cells = sl_cells_of(lead->groups);
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        if (lead->criterion == SL_BY_MEMORY && sl_is_compared_on_live_bytes(cell) &&
            sl_names_have(lead->leaders, cell->strategy))
            sl_names_add(notes, sl_intern_printf("without %s's garbage", cell->strategy));
        if (cell->status != SL_CELL_OK)
            sl_names_add(notes, sl_intern_printf("%s has no result", cell->strategy));
        if (*sl_cell_warnings(cell))
            sl_names_add(notes, "see the warnings");
    }
    return sl_intern_and_free(sl_names_join(notes));
}

/* Appends why the leaders beat a rival, from one of the lead's groups. */
static void append_why(GString *why, const sl_results *results, const sl_lead *lead, sl_gap gap)
{
    g_string_append(why, why->len ? " " : "");
    if (lead->groups->len > 1)
        g_string_append_printf(why, "At %s, ", sl_describe_group_place(gap.ahead->group));
    gap.ratio.low = NAN;
    g_string_append(why, sl_explain_gap(results, gap));
}

static const char *explain_lead(const sl_results *results, const sl_lead *lead)
{
    g_autoptr(GString) why = g_string_new(NULL);
    g_autoptr(GArray) gaps = sl_list_gaps(lead, sl_rival_of(lead)),
                      to_standard = sl_list_gaps(lead, SL_STANDARD);
    const sl_gap gap = gaps->len ? sl_typical_gap(gaps) : (sl_gap){0};
    if (gap.behind)
        append_why(why, results, lead, gap);
    if (to_standard->len && !(gap.behind && g_str_equal(gap.behind->strategy, SL_STANDARD_STRING)))
        append_why(why, results, lead, sl_typical_gap(to_standard));
    return g_intern_string(why->str);
}

sl_table *sl_tabulate_leaders(const sl_results *results, const GPtrArray *rows, sl_criterion criterion)
{
    const sl_map_row *const first = rows->pdata[0];
    sl_table *const table = sl_table_new(
        SL_TABLE_OF_REASONS, sl_intern_printf("The %s for %s", sl_superlatives[criterion], first->workload),
        "settings");
    sl_table_add_columns(table, first->has_length ? "length" : "input", sl_superlatives[criterion],
                         "against the next best", "why", NULL);
    table->text_columns = table->headings->len;
    for (guint r = 0; r < rows->len; r++) {
        const sl_map_row *const row = rows->pdata[r];
        const char *const settings = sl_describe_row_settings(results, row);
        for (guint i = 0; i < row->leads[criterion]->len; i++) {
            const sl_lead *const lead = row->leads[criterion]->pdata[i];
            sl_table_add_row(table, *settings || rows->len == 1 ? settings : "the usual settings", NULL);
            sl_table_add_value(table, sl_describe_place(lead->groups));
            sl_table_add_value(table, sl_name_leaders(lead));
            sl_table_add_lead(table, lead, SL_NEXT_BEST);
            sl_table_add_value(table, explain_lead(results, lead));
            sl_table_set_note(table, sl_lead_note(lead));
        }
    }
    return table;
}
