#include "loop_host.h"

#include <err.h>

#include "worker/module.h"
#include <strlab/workload.h>

void sl_report_metric(const char *name, double value)
{
    (void)name, (void)value;
}

void sl_report_point(const char *series, double x, double y)
{
    (void)series, (void)x, (void)y;
}

const sl_workload *sl_load_workload(const char *module, const char *workload)
{
    const char *const problem = sl_module_load_strategy(module);
    if (problem)
        errx(1, "%s: %s", module, problem);
    const sl_workload *const *found = NULL;
    if (sl_module_load_workloads(module, SL_SLOTS, &found) ||
        (SL_SLOTS->start && SL_SLOTS->start(1) != SL_OK))
        errx(1, "%s cannot be started as an inlined module", module);

    for (; *found; found++)
        if (strcmp((*found)->name, workload) == 0)
            return *found;
    errx(1, "%s has no workload '%s'", module, workload);
}

sl_loop sl_prepare_loop(const char *module, const char *workload, const char *length)
{
    const sl_workload *const found = sl_load_workload(module, workload);
    const uint64_t bytes = strtoull(length, NULL, 10), escapes = strcmp(workload, "create") == 0;
    const sl_job job = {.values = {{bytes, bytes}, {escapes, escapes}}, .seed = 1};
    return (sl_loop){found->pass, found->prepare(&job)};
}
