/* Explains why two runs cannot be compared, and what the user can do about it. The messages are errors, so
 * they start in lower case and have no final full stop. */
#include "analysis/comparison.h"

#include "base/names.h"
#include "report/model/report.h"

/* Says how to get a usable baseline: an unchanged strategy (string implementation), by whose time each run's
 * times are divided. */
const char *sl_suggest_baseline(const sl_comparison *comparison)
{
    g_autoptr(GPtrArray) possible = sl_possible_baselines(comparison);
    g_autofree char *names = sl_names_join(possible);
    return possible->len
               ? sl_intern_printf("Choose a --baseline that is the same in both (%s), or add --counts-only",
                                  names)
               : "Measure one unchanged strategy in both runs, or add --counts-only";
}

const char *sl_explain_why_not_comparable(const sl_comparison *comparison)
{
    const sl_obstacle obstacle = sl_find_obstacle(comparison);
    switch (obstacle.kind) {
    case SL_SANITIZED_RUN:
        return sl_intern_printf(
            "'%s' was measured under a sanitizer, so its times and heap mean nothing. Measure "
            "it again with a plain build",
            obstacle.name);
    case SL_EMPTY_RUN:
        return sl_intern_printf("'%s' has no measurement to compare. Repeat its command to finish it",
                                obstacle.name);
    case SL_NO_SHARED_CELL:
        return sl_intern_printf(
            "the runs share no measurement. The old one has %s The new one has %s Run both with "
            "the same strategies, workloads, parameters and names of inputs",
            sl_list_cells(comparison->unpaired[SL_OLD], NULL, 1),
            sl_list_cells(comparison->unpaired[SL_NEW], NULL, 1));
    case SL_OTHER_INPUT:
        return sl_intern_printf("the input '%s' has other contents in each run. Run both %s, or leave its "
                                "workloads out with -w",
                                obstacle.name,
                                g_str_has_prefix(obstacle.name, SL_GENERATED_INPUT) ? "with one --seed"
                                                                                    : "on one file");
    case SL_OTHER_PROGRAM:
        return sl_intern_printf(
            "the program '%s' has other files or commands in each run. To find whether an edit "
            "made it faster, use 'strlab try --against DIR|REVISION'",
            obstacle.name);
    case SL_OTHER_WORKLOAD:
        return sl_intern_printf("the workload '%s' has other code in each run, in its source or a header, so "
                                "they measured different work. "
                                "Measure the old strategies on the new workload, or leave it out with -w",
                                obstacle.name);
    case SL_UNHASHED_HEADERS:
        return sl_intern_printf(
            "the workload '%s' includes headers of its own, and the release of strlab that made one of the "
            "runs did not record them, so there is no telling whether both measured the same work. Measure "
            "that run again, or leave the workload out with -w",
            obstacle.name);
    case SL_OTHER_BASELINE:
        return sl_intern_printf(
            "the code of the baseline '%s' differs between the runs, so a changed ratio could "
            "be its doing. %s. If it was only rebuilt, by another compiler or release of "
            "strlab, add --trust-baseline",
            obstacle.name, sl_suggest_baseline(comparison));
    case SL_NO_SHARED_BASELINE:
        return sl_intern_printf("the runs share no baseline, and times from two runs can be compared only "
                                "through one. %s",
                                sl_suggest_baseline(comparison));
    case SL_NO_OBSTACLE:
        break;
    }
    return NULL;
}
