/* The first steps of a worker, the child process that runs one strategy (string implementation) on one
 * workload (benchmark). The worker receives its setup from its parent, checks its allocator, and loads the
 * strategy and the workload. */
#include "worker/worker.h"

#include <malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include "os/process.h"
#include "worker/interpose.h"
#include "worker/module.h"
#include <strlab/workload.h>

static bool mimalloc_serves_malloc(void)
{
    bool (*owns)(const void *) = NULL;
    *(void **)&owns = dlsym(RTLD_DEFAULT, "mi_is_in_heap_region");
    void *const block = calloc(1, 100);
    const bool owned = owns && owns(block);
    free(block);
    return owned;
}

static bool jemalloc_serves_malloc(void)
{
    int (*control)(const char *, void *, size_t *, void *, size_t) = NULL;
    *(void **)&control = dlsym(RTLD_DEFAULT, "mallctl");
    uint64_t before = 0, after = 0;
    size_t size = sizeof before;
    if (!control || control("thread.allocated", &before, &size, NULL, 0) != 0)
        return false;
    void *const block = calloc(1, 100);
    sl_observe(block);
    control("thread.allocated", &after, &size, NULL, 0);
    free(block);
    return after > before;
}

/* Returns whether the named allocator really serves malloc. Even "system" is checked, since
 * /etc/ld.so.preload can replace malloc whatever the environment says. */
static bool allocator_is_in_use(const char *name)
{
    if (strcmp(name, "mimalloc") == 0)
        return mimalloc_serves_malloc();
    return strcmp(name, "jemalloc") == 0 ? jemalloc_serves_malloc()
                                         : SL_SANITIZED || sl_malloc_is_from_glibc();
}

static void *do_nothing(void *argument)
{
    return argument;
}

/* Starts and joins a thread. Libraries skip their atomics until a second thread has existed, which would make
 * them look faster than in a threaded program. */
static void make_process_multithreaded(void)
{
    pthread_t thread;
    if (pthread_create(&thread, NULL, do_nothing, NULL) != 0 || pthread_join(thread, NULL) != 0)
        sl_reply_and_exit(SL_REPLY_NO_MEMORY, "a thread could not be started");
}

void sl_receive_and_apply_setup(sl_setup *setup)
{
    sl_set_up_worker_process();
    sl_receive_message(setup, sizeof *setup);
    if (setup->memory_limit && !SL_SANITIZED)
        sl_limit_memory(setup->memory_limit);
    if (setup->threads)
        sl_pin_to_cpu_or_exit(setup->cpus[0]);
    if (setup->task != SL_WATCH_RESIDENT) {
        mallopt(M_TRIM_THRESHOLD, SL_TRIM_THRESHOLD);
        mallopt(M_MMAP_THRESHOLD, SL_MMAP_THRESHOLD);
    }
    /* The check is slow, so only the workers before the first round make it. They have no placement seed. */
    if (!setup->placement_seed && !allocator_is_in_use(setup->allocator))
        sl_reply_and_exit(SL_REPLY_REFUSED, "malloc is not served by the %s allocator", setup->allocator);
    if (setup->question == SL_ASK_ALLOCATOR) {
        sl_send_reply(&(sl_reply){.kind = SL_REPLY_READY});
        _exit(0);
    }
    if (!setup->single_threaded_process)
        make_process_multithreaded();
}

const sl_strategy *sl_load_strategy_of_setup(const sl_setup *setup, const sl_strategy *without_module)
{
    const char *const problem =
        setup->module[0] ? sl_module_load_strategy(setup->module) : sl_module_use_strategy(without_module);
    if (problem)
        sl_reply_and_exit(SL_REPLY_REFUSED, "%s", problem);
    if (setup->question == SL_ASK_STRATEGY)
        sl_send_strategy_description(setup->module);
    if (setup->question == SL_ASK_SHARING)
        sl_send_whether_copies_share_bytes();
    return SL_SLOTS;
}

const sl_workload *sl_load_workload_of_setup(const sl_setup *setup, const sl_strategy *slots)
{
    const sl_workload *const *workload = NULL;
    const char *const problem = sl_module_load_workloads(setup->workload_module, slots, &workload);
    if (problem)
        sl_reply_and_exit(SL_REPLY_REFUSED, "%s", problem);
    if (setup->question == SL_ASK_WORKLOADS)
        sl_send_workload_descriptions(workload);
    while (*workload && strcmp((*workload)->name, setup->workload) != 0)
        workload++;
    if (!*workload)
        sl_reply_and_exit(SL_REPLY_REFUSED, "the module was built without the workload '%s'",
                          setup->workload);
    if (setup->question == SL_ASK_CONSTRAINTS)
        sl_send_thread_count_or_refusal(*workload, setup->values);
    return *workload;
}

sl_job sl_make_job(const sl_setup *setup)
{
    sl_job job = {.seed = setup->seed};
    memcpy(job.values, setup->values, sizeof job.values);
    if (setup->input_size)
        job.input = mmap(NULL, setup->input_size, PROT_READ, MAP_SHARED | MAP_POPULATE, SL_INPUT_FD, 0);
    if (job.input == MAP_FAILED)
        sl_reply_and_exit(SL_REPLY_NO_MEMORY, "the input could not be mapped");
    return job;
}

void sl_start_strategy(const sl_setup *setup)
{
    if (SL_SLOTS->start)
        sl_must(SL_SLOTS->start((unsigned)setup->threads));
}

sl_heap_figures sl_strategy_heap(void)
{
    sl_heap_figures figures = {0};
    if (SL_SLOTS->heap)
        SL_SLOTS->heap(&figures);
    return figures;
}
