/* Says why one strategy (string implementation) was faster or smaller than another: which of its counts are
 * lower or, if no count explains the gap, how the two layouts differ. Reports call a handle a string object.
 */
#include <math.h>

#include "analysis/estimates.h"
#include "report/model/leaders.h"

static const struct {
    const char *claim;       /* completes "The likely reason is that it ..." */
    sl_field count;          /* for a cause that is counted for each operation */
    const char *verb, *noun; /* go before and after that count */
} causes[SL_CAUSE_NOT_COUNTED] = {
    [SL_CAUSE_GARBAGE] = {.claim = "leaves less garbage to collect"},
    [SL_CAUSE_ALLOCATIONS] = {"allocates less often", SL_ALLOCS_PER_OP, "makes", "allocation"},
    [SL_CAUSE_COPIED_BYTES] = {"copies fewer bytes", SL_COPIED_BYTES_PER_OP, "copies", "byte"},
    [SL_CAUSE_ATOMICS] = {"runs fewer atomic instructions", SL_ATOMICS_PER_OP, "runs", "atomic instruction"},
    [SL_CAUSE_ALLOCATED_BYTES] = {"has smaller heap blocks", SL_BYTES_PER_OP, "allocates", "byte"},
    [SL_CAUSE_HANDLE_SIZE] = {.claim = "has a smaller string object"},
};

static const char *layout_of(const sl_results *results, const sl_cell *cell)
{
    return sl_manifest_find_strategy(results->manifest, cell->strategy)->layout;
}

/* Returns "16-byte string object holds a pointer and the length", or "string object takes 16 bytes". */
static const char *describe_handle(const sl_results *results, const sl_cell *cell)
{
    const sl_digits size = sl_whole(cell->result[SL_HANDLE_BYTES]);
    return layout_of(results, cell)
               ? sl_intern_printf("%s-byte string object holds %s", size.text, layout_of(results, cell))
               : sl_intern_printf("string object takes %s bytes", size.text);
}

static const char *compare_layouts(const sl_results *results, sl_gap gap)
{
    const char *const own = describe_handle(results, gap.ahead);
    const char *const other = describe_handle(results, gap.behind);
    if (own != other)
        return sl_intern_printf("%s's %s. %s's %s.", sl_strategy_in_sentence(gap.ahead->strategy), own,
                                sl_strategy_in_sentence(gap.behind->strategy), other);
    return layout_of(results, gap.ahead) ? "The two have the same layout."
                                         : sl_intern_printf("In both, the %s.", own);
}

static bool was_counted(sl_gap gap, sl_field count)
{
    return !isnan(gap.ahead->result[count] + gap.behind->result[count]);
}

static const char *explain_by_layouts(const sl_results *results, sl_gap gap)
{
    const char *const counts =
        !was_counted(gap, SL_ALLOCS_PER_OP) ? "No count explains that."
        : gap.criterion == SL_BY_MEMORY     ? "The allocations do not explain that."
        : was_counted(gap, SL_COPIED_BYTES_PER_OP)
            ? "Allocations and copies do not explain that, which leaves the code or the layout."
            : "Allocations do not explain that, which leaves the copying, the code or the layout.";
    return sl_intern_printf("%s %s", counts, compare_layouts(results, gap));
}

const char *sl_state_main_cause(const sl_results *results, sl_gap gap, bool is_named)
{
    const sl_cause cause = sl_main_cause(gap);
    return cause == SL_CAUSE_NOT_COUNTED
               ? explain_by_layouts(results, gap)
               : sl_intern_printf("The likely reason is that %s %s.",
                                  is_named ? sl_strategy_in_sentence(gap.ahead->strategy) : "it",
                                  causes[cause].claim);
}

static void append_cause(GString *text, const sl_results *results, sl_gap gap, sl_cause cause)
{
    const double fewer = gap.ahead->result[causes[cause].count],
                 more = gap.behind->result[causes[cause].count];
    if (cause == SL_CAUSE_GARBAGE)
        g_string_append_printf(text, "It leaves less garbage to collect than %s. ",
                               sl_strategy_in_sentence(gap.behind->strategy));
    else if (cause == SL_CAUSE_HANDLE_SIZE)
        g_string_append_printf(text, "%s ", compare_layouts(results, gap));
    else
        g_string_append_printf(text, "It %s %s %s%s for each operation, against %s. ", causes[cause].verb,
                               sl_whole_or_rounded(fewer).text, causes[cause].noun, sl_plural(fewer),
                               sl_whole_or_rounded(more).text);
}

const char *sl_explain_gap(const sl_results *results, sl_gap gap)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(
        text, "%s %s %s. ", sl_strategy_in_sentence(gap.ahead->strategy),
        gap.criterion == SL_BY_TIME ? "is" : "needs",
        sl_describe_ratio(gap.criterion, gap.ratio, sl_strategy_in_sentence(gap.behind->strategy)));
    for (sl_cause cause = 0; cause < SL_CAUSE_NOT_COUNTED; cause++)
        if (sl_cause_explains_gap(cause, gap))
            append_cause(text, results, gap, cause);
    if (sl_main_cause(gap) == SL_CAUSE_NOT_COUNTED)
        g_string_append(text, explain_by_layouts(results, gap));
    return g_intern_string(g_strchomp(text->str));
}

void sl_add_explanation(sl_node *entries, const sl_results *results, sl_gap gap)
{
    const char *const ahead = sl_strategy_in_sentence(gap.ahead->strategy);
    const char *const behind = sl_strategy_in_sentence(gap.behind->strategy);
    sl_node *const entry =
        sl_add_labelled_text(entries, SL_NODE_ENTRY,
                             sl_intern_printf("Where %s is %s than %s", ahead,
                                              gap.criterion == SL_BY_TIME ? "faster" : "smaller", behind),
                             "In ");
    sl_add_anchored_text(entry, SL_NODE_LINK, sl_leaders_anchor(gap.ahead->group->workload, gap.criterion),
                         sl_describe_case(results, gap.ahead->group));
    sl_append_text(entry, ", %s", sl_explain_gap(results, gap));
}

bool sl_append_garbage_note(sl_node *sentence, const sl_cell *cell)
{
    if (!sl_is_compared_on_live_bytes(cell))
        return false;
    sl_append_text(sentence, " Garbage, which can double %s's memory, is not counted.", cell->strategy);
    return true;
}
