/* Builds the page's section for each costly line of a profile: the line in its source, its costs, its
 * remedies and its callers. */
#include <string.h>

#include "report/model/profile.h"

/* An operation or a caller with less of a line's work than this is left out. */
#define SMALLEST_PART 0.01

/* The lines lose the indentation that they all have. */
static void add_excerpt(sl_node *parent, const sl_profile_line *line)
{
    size_t indent = G_MAXSIZE;
    for (guint i = 0; i < line->excerpt->len; i++)
        if (*(const char *)line->excerpt->pdata[i])
            indent = MIN(indent, strspn(line->excerpt->pdata[i], " "));
    sl_node *const source = sl_add_node(parent, SL_NODE_SOURCE, NULL);
    for (guint i = 0; i < line->excerpt->len; i++) {
        const char *const text = line->excerpt->pdata[i];
        const unsigned number = line->excerpt_start + i;
        sl_add_text(source, number == line->place.number ? SL_NODE_BOLD : SL_NODE_TEXT, "%5u  %s\n", number,
                    *text ? text + indent : "");
    }
}

static void add_operations(sl_node *facts, const sl_profile *profile, const sl_profile_line *line)
{
    const double all = sl_line_cost(line, SL_ANY_OPERATION, SL_COST_WORK);
    for (sl_string_operation operation = 0; operation < SL_STRING_OPERATIONS; operation++) {
        const double work = sl_line_cost(line, operation, SL_COST_WORK);
        const double allocations = sl_line_cost(line, operation, SL_COST_ALLOCATIONS);
        const char *const calls = sl_format_calls(line, operation);
        if (work <= SMALLEST_PART * all)
            continue;
        sl_node *const entry = sl_add_labelled_text(
            facts, SL_NODE_ENTRY, sl_string_operation_names[operation], "%s of the %s",
            sl_format_share(work / profile->total_work), sl_profile_basis_names[profile->basis]);
        if (*calls != '-')
            sl_append_text(entry, "; done %s time%s", calls, g_str_equal(calls, "1") ? "" : "s");
        if (allocations > 0)
            sl_append_text(
                entry, "; %s allocation%s, of %s on average", sl_whole(allocations).text,
                sl_plural(allocations),
                sl_format_bytes(sl_line_cost(line, operation, SL_COST_REQUESTED_BYTES) / allocations));
    }
}

static void add_memory(sl_node *facts, const sl_profile_line *line)
{
    const double bytes = sl_line_cost(line, SL_ANY_OPERATION, SL_COST_PEAK_BYTES);
    const double strings = sl_line_cost(line, SL_ANY_OPERATION, SL_COST_PEAK_STRINGS);
    if (strings > 0)
        sl_add_labelled_text(
            facts, SL_NODE_ENTRY, "at the peak", "%s in %s string%s, of which %s repeats another live string",
            sl_format_bytes(bytes), sl_whole(strings).text, sl_plural(strings),
            sl_format_share(sl_line_cost(line, SL_ANY_OPERATION, SL_COST_DUPLICATE_BYTES) / bytes));
}

static void add_callers(sl_node *parent, const sl_profile_line *line)
{
    const double all = sl_line_cost(line, SL_ANY_OPERATION, SL_COST_WORK);
    sl_node *entries = NULL;
    for (guint i = 0; i < line->callers->len; i++) {
        const sl_caller *const caller = &g_array_index(line->callers, sl_caller, i);
        if (caller->work <= SMALLEST_PART * all)
            continue;
        if (!entries) {
            sl_add_text(parent, SL_NODE_ASIDE, "Its main callers, by their share of its cost:");
            entries = sl_add_node(parent, SL_NODE_ENTRIES, NULL);
        }
        sl_node *const entry =
            sl_add_labelled_text(entries, SL_NODE_ENTRY, sl_format_share(MIN(caller->work / all, 1)),
                                 "%s, in %s", sl_format_place(caller->place), caller->place.function);
        sl_add_node(entry, SL_NODE_LINE_BREAK, NULL);
        sl_add_text(entry, SL_NODE_CODE, "%s", caller->text + strspn(caller->text, " "));
    }
}

static void add_line_section(sl_node *parent, const sl_profile *profile, const sl_profile_line *line)
{
    sl_node *const section = sl_add_node(parent, SL_NODE_SECTION, NULL);
    sl_add_text(sl_add_node(section, SL_NODE_HEADER, sl_format_place(line->place)), SL_NODE_PARAGRAPH,
                "in %s", line->place.function);
    sl_node *const sides = sl_add_node(section, SL_NODE_SIDE_BY_SIDE, NULL);
    sl_node *const left = sl_add_node(sides, SL_NODE_COLUMN, NULL);
    add_excerpt(left, line);
    sl_node *const facts = sl_add_node(left, SL_NODE_ENTRIES, NULL);
    add_operations(facts, profile, line);
    add_memory(facts, line);
    const sl_remedy remedies[] = {sl_find_time_remedy(profile, line, SL_ANY_OPERATION),
                                  sl_find_memory_remedy(profile, line, SL_ANY_OPERATION)};
    for (size_t i = 0; i < G_N_ELEMENTS(remedies); i++)
        if (remedies[i].kind != SL_NO_REMEDY)
            sl_add_labelled_text(facts, SL_NODE_ENTRY, "remedy", "%s",
                                 sl_describe_remedy(profile, remedies[i]));
    add_callers(sl_add_node(sides, SL_NODE_COLUMN, NULL), line);
}

void sl_add_profile_lines(sl_node *parent, const sl_report *report)
{
    const sl_profile *const profile = report->results->profile;
    g_autoptr(GPtrArray) lines = sl_costliest_lines(profile), largest = sl_largest_lines(profile);
    for (guint i = 0; i < largest->len; i++)
        if (!g_ptr_array_find(lines, largest->pdata[i], NULL))
            g_ptr_array_add(lines, largest->pdata[i]);
    if (lines->len > 0)
        sl_add_text(parent, SL_NODE_HEADING, "The lines in their source");
    for (guint i = 0; i < lines->len; i++)
        add_line_section(parent, profile, lines->pdata[i]);
}
