#include "measure/task.h"

#include "toolchain/allocators.h"

sl_task sl_task_for(const sl_run_context *context, const sl_group *group, uint64_t threads)
{
    sl_task task = {.setup.seed = context->plan->seed, .input = -1, .wait_limit = context->wait_limit};
    sl_setup *const setup = &task.setup;
    task.workload = sl_plan_workload(context->plan, group->workload);
    const sl_workload *const workload = &task.workload->table;
    sl_plan_values(context->plan, group, setup->values);
    g_strlcpy(setup->workload, workload->name, sizeof setup->workload);
    g_strlcpy(setup->allocator, sl_group_param(group, "allocator"), sizeof setup->allocator);
    const char *const library = sl_allocator_library(setup->allocator);
    g_strlcpy(setup->allocator_library, library ? library : "", sizeof setup->allocator_library);
    task.is_inlined = g_str_equal(sl_group_param(group, "dispatch"), "inline");
    setup->single_threaded_process = g_str_equal(sl_group_param(group, "process"), "single");
    setup->threads = threads;
    task.operating_threads = workload->threads_work_alone ? setup->threads : 1;
    memcpy(setup->cpus, context->machine.cpus, sizeof setup->cpus);
    /* The workers of a round, with the control, are alive together. */
    setup->memory_limit = context->plan->memory_limit
                              ? context->plan->memory_limit
                              : context->machine.memory / 10 * 9 / (group->cells->len + 1);
    const sl_input *const input =
        sl_inputs_find(context->plan->inputs, sl_group_input(group), workload->input);
    if (input) {
        task.input = input->fd;
        setup->input_size = input->size;
    }
    return task;
}

char *sl_why_skipped(const sl_run_context *context, const sl_task *task, const sl_known_strategy *strategy)
{
    const sl_setup *const setup = &task->setup;
    if (strategy->missing)
        return g_strdup(strategy->missing);
    if (setup->threads > 1 && strategy->about.flags & SL_NOT_THREAD_SAFE)
        return g_strdup("it declares that it is not thread-safe");
    if (setup->threads > 1 && setup->single_threaded_process)
        return g_strdup("process=single rules out several threads");
    if (setup->threads > context->machine.cpu_count)
        return g_strdup_printf("it needs %u CPUs, one for each thread, and has %u", (unsigned)setup->threads,
                               context->machine.cpu_count);
    if (task->is_inlined && strategy->vtable_only)
        return g_strdup("a built module runs only with dispatch=vtable");
    return sl_why_allocator_is_missing(setup->allocator);
}
