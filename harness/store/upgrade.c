#include "store/upgrade.h"

/* In a pass that is timed alone, reading the clocks adds up to this much CPU time. */
enum { CLOCKS_NS_PER_PASS = 1000 };

/* A thread that waits for another spins, so several use far more CPU time than wall time. */
static bool kept_several_cpus_busy(const sl_group *group)
{
    guint samples = 0, parallel = 0;
    for (guint i = 0; i < group->cells->len; i++) {
        const GArray *const rounds = ((const sl_cell *)group->cells->pdata[i])->samples;
        for (guint round = 0; round < rounds->len; round++, samples++) {
            const guint64 *const sum = g_array_index(rounds, sl_sample, round).column;
            parallel += sum[SL_SAMPLE_CPU_NS] >
                        sum[SL_SAMPLE_NS] / 4 * 5 + CLOCKS_NS_PER_PASS * sum[SL_SAMPLE_PASSES];
        }
    }
    return 2 * parallel > samples;
}

/* The names are those of the releases that recorded no thread count, so none is ever added. Only a user's
 * workload has a hash. */
void sl_upgrade_group(sl_group *group, const json_t *manifest)
{
    if (group->threads || sl_group_is_program(group))
        return;
    const json_t *const workload = json_object_get(json_object_get(manifest, "workloads"), group->workload);
    const char *const threads = sl_group_param(group, "threads");
    group->counts_race = g_str_equal(group->workload, "unshare-race");
    if (json_object_get(workload, "sha256"))
        group->threads = kept_several_cpus_busy(group) ? 2 : 1;
    else if (threads)
        group->threads = (guint)g_ascii_strtoull(threads, NULL, 10);
    else
        group->threads = group->counts_race || g_str_equal(group->workload, "handoff") ? 2 : 1;
}
