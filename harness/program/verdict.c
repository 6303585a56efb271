#include "program/verdict.h"

#include <inttypes.h>

/* A shell's status for a command that a signal killed is this plus the signal. */
enum { KILLED_STATUS = 128 };

/* Threads, or a number that is printed with more digits, may change the counts by this much. */
#define DRIFT_SHARE 0.02
enum { DRIFT_ALLOCATIONS = 8, DRIFT_BYTES = 4096 };

char *sl_explain_bad_ending(const sl_outcome *outcome, double seconds, sl_cell_status *status)
{
    const bool was_killed = outcome->code > KILLED_STATUS && outcome->code < KILLED_STATUS + NSIG;
    if (outcome->ending == SL_EXITED && !was_killed)
        return NULL;
    *status = outcome->ending == SL_TIMED_OUT || outcome->ending == SL_OUTLIVED ? SL_CELL_TIMEOUT
              : strstr(outcome->errors->str, "bad_alloc")                       ? SL_CELL_NO_MEMORY
                                                                                : SL_CELL_CRASHED;
    g_autofree char *ending = sl_describe_ending(outcome);
    return outcome->ending == SL_TIMED_OUT
               ? g_strdup_printf("a run took over %g s; --timeout allows longer", seconds)
               : g_strconcat("the run ", ending, NULL);
}

char *sl_explain_other_status(const sl_launched *launched, const sl_launched *expected, bool is_same_build)
{
    const char *const other = is_same_build ? "its first run" : "the " SL_STANDARD_STRING " build";
    g_autofree char *ending = sl_describe_ending(&launched->outcome);
    if (launched->outcome.code != expected->outcome.code)
        return g_strdup_printf("%s exited with status %d, but this run %s", other, expected->outcome.code,
                               ending);
    if (launched->outcome.processes.all->len > 0 && launched->worst_status != expected->worst_status)
        return g_strdup_printf("within the command, the program exited with status %d, and in %s with %d",
                               launched->worst_status, other, expected->worst_status);
    return NULL;
}

char *sl_explain_other_output(const sl_output_difference *difference, bool is_same_build)
{
    g_autofree char *name = sl_quotable_line(difference->part),
                    *detail = sl_quotable_line(difference->detail);
    if (is_same_build)
        return g_strdup_printf("its output varies from run to run: %s; --ignore-output allows that", detail);
    if (g_str_equal(name, SL_OUTPUT_PART))
        return g_strdup_printf("its output differs from the " SL_STANDARD_STRING
                               " build's: %s; if a hash sets "
                               "the order, --ignore-output allows that",
                               detail);
    if (g_str_equal(name, SL_ERRORS_PART))
        return g_strdup_printf("its standard error differs from the " SL_STANDARD_STRING
                               " build's: %s; if that "
                               "does not matter, add 2>/dev/null to the command",
                               detail);
    return g_strdup_printf("the file '%s' differs from the " SL_STANDARD_STRING
                           " build's: %s; if that does not "
                           "matter, --ignore-file leaves it out",
                           name, detail);
}

static bool has_drifted(uint64_t first, uint64_t later, uint64_t allowance)
{
    return (double)(MAX(first, later) - MIN(first, later)) >
           MAX(DRIFT_SHARE * (double)first, (double)allowance);
}

char *sl_explain_drift(const sl_program_heap *first, const sl_program_heap *later)
{
    if (!has_drifted(first->allocations, later->allocations, DRIFT_ALLOCATIONS) &&
        !has_drifted(first->requested_bytes, later->requested_bytes, DRIFT_BYTES))
        return NULL;
    return g_strdup_printf(
        "the program's allocations drifted: its first run made %" PRIu64 " (%" PRIu64
        " bytes), and a later one %" PRIu64 " (%" PRIu64
        " bytes). So its runs do not repeat the same work. It may keep a cache or other state "
        "outside its folder, which strlab cannot reset: move that into the folder, or clear it "
        "in the run's command",
        first->allocations, first->requested_bytes, later->allocations, later->requested_bytes);
}
