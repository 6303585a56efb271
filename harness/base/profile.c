/* Creates a profile (what strings cost on each line of a program), and adds up and ranks its costs. */
#include "base/profile.h"

#include <math.h>
#include <string.h>

const char *const sl_profile_basis_names[SL_PROFILE_BASES] = {"instructions", "time"};

const char *const sl_string_operation_names[SL_STRING_OPERATIONS] = {
    [SL_CREATING] = "create",      [SL_COPYING] = "copy",      [SL_SLICING] = "slice",
    [SL_CONCATENATING] = "concat", [SL_APPENDING] = "append",  [SL_EDITING] = "edit",
    [SL_SEARCHING] = "search",     [SL_COMPARING] = "compare", [SL_HASHING] = "hash",
    [SL_STREAMING] = "stream",     [SL_ACCESSING] = "access",  [SL_DROPPING] = "drop"};

const sl_usage_description sl_usage_kinds[SL_USAGE_KINDS] = {
    [SL_NOT_ON_STRINGS] = {"none", SL_STRING_OPERATIONS},
    [SL_USE_CREATE] = {"create", SL_CREATING},
    [SL_USE_CREATE_FROM_C_STRING] = {"create-from-c-string", SL_CREATING},
    [SL_USE_MOVE] = {"move", SL_CREATING},
    [SL_USE_COPY] = {"copy", SL_COPYING},
    [SL_USE_SUBSTRING] = {"substring", SL_SLICING},
    [SL_USE_SLICE_OF_VIEW] = {"slice-of-view", SL_SLICING},
    [SL_USE_CONCAT] = {"concat", SL_CONCATENATING},
    [SL_USE_APPEND] = {"append", SL_APPENDING},
    [SL_USE_APPEND_CHARACTER] = {"append-character", SL_APPENDING},
    [SL_USE_EDIT] = {"edit", SL_EDITING},
    [SL_USE_SEARCH] = {"search", SL_SEARCHING},
    [SL_USE_COMPARE] = {"compare", SL_COMPARING},
    [SL_USE_COMPARE_WITH_C_STRING] = {"compare-with-c-string", SL_COMPARING},
    [SL_USE_TREE_LOOKUP] = {"tree-lookup", SL_COMPARING},
    [SL_USE_LINEAR_LOOKUP] = {"linear-lookup", SL_COMPARING},
    [SL_USE_HASH] = {"hash", SL_HASHING},
    [SL_USE_STREAM] = {"stream", SL_STREAMING},
    [SL_USE_STREAM_WRITE] = {"stream-write", SL_STREAMING},
    [SL_USE_STREAM_SETUP] = {"stream-setup", SL_STREAMING},
    [SL_USE_ACCESS] = {"access", SL_ACCESSING},
    [SL_USE_DROP] = {"drop", SL_DROPPING},
};

static void free_line(gpointer data)
{
    sl_profile_line *const line = data;
    g_ptr_array_unref(line->excerpt);
    g_array_unref(line->callers);
    g_free(line);
}

sl_profile *sl_profile_new(void)
{
    sl_profile *const profile = g_new0(sl_profile, 1);
    profile->lines = g_ptr_array_new_with_free_func(free_line);
    profile->peak_heap_bytes = NAN;
    return profile;
}

void sl_profile_free(sl_profile *profile)
{
    g_ptr_array_unref(profile->lines);
    g_free(profile);
}

sl_profile_line *sl_profile_add_line(sl_profile *profile, sl_source_line place)
{
    sl_profile_line *const line = g_new0(sl_profile_line, 1);
    line->place = place;
    line->excerpt = g_ptr_array_new();
    line->callers = g_array_new(FALSE, FALSE, sizeof(sl_caller));
    g_ptr_array_add(profile->lines, line);
    return line;
}

double sl_line_cost(const sl_profile_line *line, sl_string_operation operation, sl_cost_kind kind)
{
    double sum = 0;
    for (sl_usage_kind usage = SL_NOT_ON_STRINGS + 1; usage < SL_USAGE_KINDS; usage++)
        if (operation == SL_ANY_OPERATION || operation == sl_usage_kinds[usage].operation)
            sum += line->cost[usage][kind];
    return sum;
}

double sl_profile_cost(const sl_profile *profile, sl_string_operation operation, sl_cost_kind kind)
{
    double sum = sl_line_cost(&profile->outside, operation, kind);
    for (guint i = 0; i < profile->lines->len; i++)
        sum += sl_line_cost(profile->lines->pdata[i], operation, kind);
    return sum;
}

int sl_compare_source_lines(const sl_source_line *a, const sl_source_line *b)
{
    return a->file != b->file ? strcmp(a->file, b->file) : (a->number > b->number) - (a->number < b->number);
}

static int compare_costs(gconstpointer first, gconstpointer second, gpointer kind)
{
    const sl_profile_line *const a = *(sl_profile_line *const *)first;
    const sl_profile_line *const b = *(sl_profile_line *const *)second;
    const double lead = sl_line_cost(a, SL_ANY_OPERATION, *(sl_cost_kind *)kind) -
                        sl_line_cost(b, SL_ANY_OPERATION, *(sl_cost_kind *)kind);
    return lead > 0 ? -1 : lead < 0 ? 1 : sl_compare_source_lines(&a->place, &b->place);
}

GPtrArray *sl_profile_rank_lines(const sl_profile *profile, sl_cost_kind kind)
{
    GPtrArray *const ranked = g_ptr_array_new();
    for (guint i = 0; i < profile->lines->len; i++)
        if (sl_line_cost(profile->lines->pdata[i], SL_ANY_OPERATION, kind) > 0)
            g_ptr_array_add(ranked, profile->lines->pdata[i]);
    g_ptr_array_sort_with_data(ranked, compare_costs, &kind);
    return ranked;
}

const char *sl_line_text(const sl_profile_line *line)
{
    const unsigned index = line->place.number - line->excerpt_start;
    return index < line->excerpt->len ? line->excerpt->pdata[index] : "";
}
