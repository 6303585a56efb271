/* Runs an experiment in which the strategy `real-go` is a worker written in Go. The linker's --wrap puts the
 * two functions below in place of the harness's own. */
#include <err.h>
#include <math.h>

#include "base/file.h"
#include "measure/run.h"
#include "measure/worker_cell.h"
#include "plan/experiment.h"

__typeof__(sl_worker_start) __real_sl_worker_start, __wrap_sl_worker_start;
__typeof__(sl_count_cell) __real_sl_count_cell, __wrap_sl_count_cell;

static sl_known_strategy *real_go;

sl_worker *__wrap_sl_worker_start(const char *program, const sl_setup *setup, int input, sl_wait_limit limit)
{
    return __real_sl_worker_start(g_str_equal(setup->module, real_go->module) ? setup->module : program,
                                  setup, input, limit);
}

/* Go's worker hashes no bytes, and cannot see its peak or the sizes that were asked for. */
void __wrap_sl_count_cell(sl_worker_cell *measured)
{
    if (measured->strategy != real_go) {
        __real_sl_count_cell(measured);
        return;
    }
    const sl_worker_settings *const settings = measured->settings;
    sl_worker_settings without_hash = *settings;
    without_hash.expected.bytes_hash = 0;
    measured->settings = &without_hash;
    __real_sl_count_cell(measured);
    measured->settings = settings;
    measured->cell->result[SL_REQUESTED_BYTES_PER_OP] = measured->cell->result[SL_PEAK_HEAP_BYTES] = NAN;
}

static void add_real_go(sl_strategy_list *strategy_list, const char *worker, const char *version)
{
    g_autofree char *sha256 = sl_hash_file(worker, NULL);
    real_go = g_new(sl_known_strategy, 1);
    *real_go =
        (sl_known_strategy){.name = g_intern_string("real-go"),
                            .style = -1,
                            .spec = {.definitions = g_ptr_array_new(),
                                     .libraries = g_ptr_array_new(),
                                     .includes = g_ptr_array_new(),
                                     .objects = g_ptr_array_new()},
                            .knobs = json_object(),
                            .declared_knobs = g_array_new(FALSE, FALSE, sizeof(sl_knob)),
                            .module = worker,
                            .sha256 = g_intern_string(sha256 ? sha256 : ""),
                            .about = {.handle_size = 16, .language = "Go", .summary = "Go's own strings"},
                            .inlined = g_hash_table_new(NULL, NULL)};
    g_strlcpy(real_go->about.library, version, sizeof real_go->about.library);
    g_ptr_array_add(strategy_list->all, real_go);
}

/* It is ready-built like a .so plugin, but is inlined in its own way, and so runs beside inlined cells. */
static bool build(sl_run *run, GError **error)
{
    real_go->vtable_only = true;
    const bool built = sl_run_build(run, "./lab bench go", error);
    real_go->vtable_only = false;
    for (guint i = 0; i < run->groups->len; i++)
        g_hash_table_insert(real_go->inlined, (gpointer)((const sl_group *)run->groups->pdata[i])->workload,
                            (gpointer)real_go->module);
    return built;
}

int main(int argc, char **argv)
{
    if (argc != 5)
        errx(2, "usage: run-beside-go WORKER GO_VERSION EXPERIMENT FOLDER");
    g_autoptr(GError) error = NULL;
    sl_strategy_list *const strategy_list = sl_strategy_list_new();
    add_real_go(strategy_list, argv[1], argv[2]);
    g_autoptr(sl_experiment) experiment = sl_experiment_read(argv[3], &error);
    sl_plan *const plan = experiment ? sl_plan_new(experiment, strategy_list, &error) : NULL;
    g_autoptr(sl_run) run = plan ? sl_run_new(plan, (sl_shard){1, 1}) : NULL;
    if (!run || !build(run, &error) || !sl_run_measure(run, argv[4], NULL, &error))
        errx(1, "%s", error->message);
    return 0;
}
