/* Loads the shared libraries that hold a strategy (string implementation) and workloads (benchmarks), and
 * checks that the strategy provides every function that it must. */
#include "worker/module.h"

#include <dlfcn.h>
#include <stdio.h>

#include <strlab/workload/calls.h>

sl_strategy sl_loaded_strategy;

static char problem[256];

static const char *first_missing_function(const sl_strategy *table)
{
    const bool buffers = table->buffer_size != 0;
    const struct {
        const char *name;
        bool missing;
    } slots[] = {
        {"init", !table->init},
        {"copy", !table->copy},
        {"drop", !table->drop},
        {"view", !table->view},
        {"splice", !table->splice},
        {"length", table->chunk && !table->length},
        {"c_str", table->expose && !table->c_str},
        {"capacity", table->expose && !table->capacity},
        {"reserve", table->expose && !table->reserve},
        {"buffer_size", table->buffer_init && !buffers},
        {"buffer_init", buffers && !table->buffer_init},
        {"buffer_from", buffers && !table->buffer_from},
        {"buffer_append", buffers && !table->buffer_append},
        {"buffer_set_byte", buffers && !table->buffer_set_byte},
        {"buffer_view", buffers && !table->buffer_view},
        {"buffer_capacity", buffers && !table->buffer_capacity},
        {"buffer_to_string", buffers && !table->buffer_to_string},
        {"buffer_freeze", buffers && !table->buffer_freeze},
        {"buffer_drop", buffers && !table->buffer_drop},
    };
    for (size_t i = 0; i < sizeof slots / sizeof *slots; i++)
        if (slots[i].missing)
            return slots[i].name;
    return NULL;
}

const char *sl_module_use_strategy(const sl_strategy *table)
{
    if (!table || table->abi_version == 0)
        return "it gives no strategy table";
    if (table->abi_version > SL_ABI_VERSION) {
        snprintf(problem, sizeof problem, "it needs ABI version %u, and this strlab has version %d",
                 table->abi_version, SL_ABI_VERSION);
        return problem;
    }
    sl_strategy *const loaded = &sl_loaded_strategy;
    *loaded = (sl_strategy){0};
    memcpy(loaded, table, table->table_size < sizeof *loaded ? table->table_size : sizeof *loaded);

    const char *const missing = first_missing_function(loaded);
    if (missing) {
        snprintf(problem, sizeof problem, "its required slot '%s' is missing", missing);
        return problem;
    }
    if (loaded->handle_size == 0 || loaded->handle_size > SL_MAX_HANDLE_SIZE ||
        loaded->buffer_size > SL_MAX_HANDLE_SIZE || loaded->handle_align > SL_MAX_HANDLE_ALIGN) {
        snprintf(problem, sizeof problem, "a handle must have 1 to %d bytes, aligned to at most %d",
                 SL_MAX_HANDLE_SIZE, SL_MAX_HANDLE_ALIGN);
        return problem;
    }
    return NULL;
}

const char *sl_module_load_strategy(const char *path)
{
    /* RTLD_GLOBAL lets the replacement for operator new find a C++ plugin's runtime. */
    void *const module = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    if (!module)
        return dlerror();
    const sl_strategy *(*entry)(void) = NULL;
    *(void **)&entry = dlsym(module, "sl_strategy_entry");
    return entry ? sl_module_use_strategy(entry())
                 : "it is not a strlab plugin: it has no SL_STRATEGY(...) table";
}

const char *sl_module_load_workloads(const char *path, const sl_strategy *slots,
                                     const sl_workload *const **workloads)
{
    void *const module = dlopen(path, RTLD_NOW);
    const sl_workload *const *(*entry)(const sl_strategy *) = NULL;
    *(void **)&entry = module ? dlsym(module, "sl_workloads") : NULL;
    if (!entry)
        return dlerror();
    *workloads = entry(slots);
    return NULL;
}
