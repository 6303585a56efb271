/* Tests the report of how much time each strategy saves over the whole of a replayed trace. */
#include <stdlib.h>

#include "report/model/report.h"
#include "report/sample_results.h"
#include "report/text/text.h"
#include "support/suite.h"

/* Adds a strategy's replay of a trace of 1,000 steps. The interpreter takes 2,000 ns of each step. */
static void add_replay(sl_group *group, const char *strategy, double ns_per_step, guint rounds, double spread)
{
    sl_cell *const cell = sl_sample_cell(group, strategy, ns_per_step, 1);
    sl_sample_rounds(cell, ns_per_step, rounds, spread);
    cell->metrics = json_pack("{sf}", "interpreter_ns_per_op", 2000.0);
}

static bool savings_match(sl_results *results, const char *pattern)
{
    char *text = NULL;
    size_t size = 0;
    FILE *const out = open_memstream(&text, &size);
    g_autoptr(sl_node) savings = sl_node_new();
    sl_add_replay_savings(savings, &(sl_report){.results = results});
    sl_print_node(out, savings, &sl_terminal_format);
    fclose(out);
    const bool matches = g_pattern_match_simple(pattern, text);
    if (!matches)
        g_printerr("%s", text);
    free(text);
    return matches;
}

static void savings_are_for_the_whole_trace_and_without_the_interpreter(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    sl_group *const group = sl_sample_group(results, "replay", "input=t");
    add_replay(group, "eager", 10000, SL_SAMPLE_ROUNDS, 0);
    add_replay(group, "cow", 15000, SL_SAMPLE_ROUNDS, 0);
    add_replay(group, "sso", 7000, SL_SAMPLE_ROUNDS, 0);
    add_replay(group, "rope", 10000, SL_SAMPLE_ROUNDS, 0.1);
    add_replay(group, "hybrid", 1000, 2, 0);
    sl_sample_failure(group, "go", SL_CELL_CRASHED, "signal 11");
    sl_sample_finish(results);
    CU_ASSERT(savings_match(
        results,
        "Whole trace: replay input=t takes 8.00 ms on eager, plus 2.00 ms for the replaying itself.\n"
        "- hybrid saves 9.00 ms (too few rounds for an interval)\n"
        "- sso saves 3.00 ms (3.00 to 3.00)\n"
        "- rope * ms (cannot tell: from * lost to * saved)\n"
        "- cow loses 5.00 ms (5.00 to 5.00)\n"));
}

static void other_workloads_have_no_such_summary(void)
{
    g_autoptr(sl_results) results = sl_sample_results();
    CU_ASSERT(savings_match(results, ""));
}

SL_TEST_MAIN("replays", SL_TEST(savings_are_for_the_whole_trace_and_without_the_interpreter),
             SL_TEST(other_workloads_have_no_such_summary))
