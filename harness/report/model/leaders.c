/* Says which strategies (string implementations) lead, meaning that no other beats them, and by how much, and
 * builds each workload's table of the fastest strategy at each length. An sl_lead holds the leaders over some
 * groups, where a group is the workload with one set of parameters. */
#include "report/model/leaders.h"

#include <math.h>

#include "analysis/map.h"
#include "analysis/partition.h"

/* If the order of the leaders is unknown and they may differ by more than this, the margin is "unclear". */
enum { MAX_UNCERTAINTY_PERCENT = 25 };

sl_symbols sl_choose_symbols(const sl_report *report)
{
    return report->uses_unicode ? (sl_symbols){"×", "–", " → "} : (sl_symbols){"x", "-", "->"};
}

const char *sl_name_leaders(const sl_lead *lead)
{
    g_autoptr(GString) text = g_string_new(lead->leaders->len ? NULL : "none");
    for (guint i = 0; i < lead->leaders->len; i++) {
        const char *const name = lead->leaders->pdata[i];
        g_string_append_printf(text, "%s%s%s", i ? ", " : "", name,
                               sl_strategy_memory_is_modelled(lead->groups, name) ? SL_MODELLED_MARK : "");
    }
    return g_intern_string(text->str);
}

const char *sl_describe_margin(const sl_lead *lead, sl_symbols symbols)
{
    const sl_digits least = sl_rounded(lead->least), most = sl_rounded(lead->most);
    const double uncertainty = ceil(100 * (lead->uncertainty - 1));
    switch (lead->outcome) {
    case SL_WIN:
        /* The ratio is infinite where the winner uses no heap at all. */
        if (isinf(lead->most))
            return isinf(lead->least) ? "no heap" : "ahead";
        if (g_str_equal(least.text, most.text))
            return sl_intern_printf("%s%s", most.text, symbols.times);
        return sl_intern_printf("%s%s%s%s", least.text, symbols.dash, most.text, symbols.times);
    case SL_WIN_OR_TIE:
        return isfinite(lead->most) ? sl_intern_printf("up to %s%s", most.text, symbols.times)
                                    : "never behind";
    case SL_TIE:
        return "tie";
    case SL_UNDECIDED:
        return uncertainty <= MAX_UNCERTAINTY_PERCENT ? sl_intern_printf("within %.0f%%", uncertainty)
                                                      : "unclear";
    case SL_RACY:
        return "by a race";
    case SL_UNOPPOSED:
        return "no rival";
    default:
        return "no result";
    }
}

const char *sl_lead_warning_marks(const sl_lead *lead)
{
    if (lead->incomplete)
        return lead->moves ? " " SL_INCOMPLETE_MARK " " SL_UNSTABLE_MARK : " " SL_INCOMPLETE_MARK;
    return lead->moves ? " " SL_UNSTABLE_MARK : "";
}

const char *sl_describe_lead_range(const sl_lead *lead)
{
    const sl_group *const first = lead->groups->pdata[0];
    const char *const length = sl_group_param(first, "length");
    const char *const start = length                        ? length
                              : *sl_map_column_input(first) ? sl_map_column_input(first)
                                                            : "-";
    const char *const end = sl_group_param(lead->groups->pdata[lead->groups->len - 1], "length");
    return lead->groups->len > 1 && end ? sl_intern_printf("%s to %s", start, end) : start;
}

/* Names the strategy that is furthest behind, such as "cow 6.00x eager's at 1000". */
static const char *name_furthest_behind(const sl_lead *lead, sl_symbols symbols)
{
    const sl_gap gap = lead->widest;
    if (!gap.behind)
        return "";
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s%s %s%s", gap.behind->strategy,
                    sl_cell_memory_is_modelled(gap.behind) ? SL_MODELLED_MARK : "",
                    sl_rounded(gap.ratio).text, symbols.times);
    if (lead->leaders->len > 1)
        g_string_append_printf(text, " %s's", gap.best->strategy);
    if (lead->groups->len > 1)
        g_string_append_printf(text, " at %s", sl_group_param(gap.behind->group, "length"));
    return g_intern_string(text->str);
}

/* Lists the counts that may explain why a strategy is behind, such as "atomics 2 vs 0". */
static const char *list_causes_of_gap(sl_gap gap)
{
    static const struct {
        sl_field field;
        const char *name;
    } counts[] = {{SL_ALLOCS_PER_OP, "allocations"},
                  {SL_COPIED_BYTES_PER_OP, "bytes copied"},
                  {SL_ATOMICS_PER_OP, "atomics"}};
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (sl_count_explains_gap(gap, counts[i].field))
            g_string_append_printf(text, "%s%s %s vs %s", text->len ? "; " : "", counts[i].name,
                                   sl_whole_or_rounded(gap.behind->result[counts[i].field]).text,
                                   sl_whole_or_rounded(gap.best->result[counts[i].field]).text);
    if (sl_count_explains_gap(gap, SL_COLLECTIONS))
        g_string_append_printf(text, "%sgarbage collection", text->len ? "; " : "");
    if (gap.behind && text->len == 0)
        g_string_append(text, "not in the counts");
    return g_intern_string(text->str);
}

static void add_leader_row(sl_table *table, const char *block, const sl_lead *lead, sl_symbols symbols)
{
    sl_table_add_row(table, block, NULL);
    sl_table_add_value(table, sl_describe_lead_range(lead));
    sl_table_add_value(table, sl_name_leaders(lead));
    sl_table_add_value(
        table, sl_intern_printf("%s%s", sl_describe_margin(lead, symbols), sl_lead_warning_marks(lead)));
    sl_table_add_value(table, name_furthest_behind(lead, symbols));
    sl_table_add_value(table, list_causes_of_gap(lead->widest));
}

sl_table *sl_tabulate_leaders(const sl_report *report, const GPtrArray *groups)
{
    const sl_group *const first = groups->pdata[0];
    sl_table *const table = sl_table_new(SL_TABLE_OF_LEADERS, first->workload, "settings");
    sl_table_add_columns(table, sl_group_param(first, "length") ? "length (B)" : "input", "fastest", "lead",
                         "furthest behind", "why, per operation", NULL);
    table->text_columns = table->headings->len;
    const bool name_host = sl_has_several_hosts(report->results->groups);
    /* Each set holds the groups that differ only in length or data file, and becomes one block of rows. */
    g_autoptr(GPtrArray) sets = sl_partition_into_map_rows(groups);
    for (guint i = 0; i < sets->len; i++) {
        const GPtrArray *const set = sets->pdata[i];
        g_autofree char *settings = sl_format_row_settings(set->pdata[0], groups, name_host);
        const char *const block = *settings || sets->len == 1 ? settings : "usual settings";
        g_autoptr(GPtrArray) leads = sl_split_by_leaders(set, SL_BY_TIME, SL_SPLIT_AT_ANY_CHANGE);
        for (guint j = 0; j < leads->len; j++)
            add_leader_row(table, block, leads->pdata[j], sl_choose_symbols(report));
    }
    return table;
}

void sl_add_leader_tables(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) workloads = sl_partition_by_workload(report->results->groups);
    for (guint i = 0; i < workloads->len; i++)
        sl_add_table(parent, sl_tabulate_leaders(report, workloads->pdata[i]));
}
