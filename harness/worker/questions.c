/* Describes a strategy (string implementation) or a workload (benchmark) to the main strlab process. That
 * process never loads their code, so it starts a child to ask. Each sl_send_ function sends its answer and
 * exits. */
#include "worker/worker.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <unistd.h>

#include <strlab/workload.h>

typedef struct library_scan {
    const char *module;
    bool past_module;
    uint64_t hash;
} library_scan;

/* Is called for each loaded object, in the order of loading. The objects after the strategy's module are the
 * libraries that it needs. Those libraries' read-only segments are hashed, so that strlab notices when one
 * changes. */
static int hash_needed_library(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    library_scan *const scan = data;
    for (size_t i = 0; scan->past_module && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *const segment = &object->dlpi_phdr[i];
        const sl_bytes contents = {(const char *)(object->dlpi_addr + segment->p_vaddr), segment->p_filesz};
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_R && !(segment->p_flags & PF_W))
            scan->hash = sl_hash_step(scan->hash, (sl_words){sl_hash_bytes(contents), 0});
    }
    scan->past_module |= strcmp(object->dlpi_name, scan->module) == 0;
    return 0;
}

static void send_text(const char *text)
{
    sl_reply reply = {.kind = SL_REPLY_TEXT};
    if (snprintf(reply.message, sizeof reply.message, "%s", text) >= (int)sizeof reply.message)
        sl_reply_and_exit(SL_REPLY_REFUSED, "a text in its table is over %zu bytes long",
                          sizeof reply.message - 1);
    sl_send_reply(&reply);
}

/* Sends the macro name, the allowed values and the summary of each of the strategy's compile-time options. */
static void send_compile_time_options(void *module)
{
    const sl_knob *(*knobs)(void) = NULL;
    *(void **)&knobs = dlsym(module, "sl_strategy_knobs");
    for (const sl_knob *knob = knobs ? knobs() : NULL; knob && knob->macro; knob++) {
        send_text(knob->macro);
        send_text(knob->values ? knob->values : "");
        send_text(knob->summary ? knob->summary : "");
    }
}

void sl_send_strategy_description(const char *module)
{
    library_scan scan = {.module = module};
    dl_iterate_phdr(hash_needed_library, &scan);
    void *const loaded = dlopen(module, RTLD_NOW | RTLD_NOLOAD);
    send_compile_time_options(loaded);
    const char *(*compiler)(void) = NULL;
    *(void **)&compiler = dlsym(loaded, "sl_strategy_compiler");
    const sl_strategy *const table = SL_SLOTS;
    sl_reply reply = {
        .kind = SL_REPLY_STRATEGY,
        .strategy = {.handle_size = table->handle_size, .flags = table->flags, .libraries_hash = scan.hash}};
    sl_description *const about = &reply.strategy;
    about->stands_in = table->c_str && table->expose && table->capacity && table->reserve;
    snprintf(about->compiler, sizeof about->compiler, "%s", compiler ? compiler() : "");
    snprintf(about->name, sizeof about->name, "%s", table->name ? table->name : "");
    snprintf(about->summary, sizeof about->summary, "%s", table->summary ? table->summary : "");
    snprintf(about->layout, sizeof about->layout, "%s", table->layout ? table->layout : "");
    snprintf(about->language, sizeof about->language, "%s", table->language ? table->language : "");
    snprintf(about->library, sizeof about->library, "%s", table->library ? table->library : "");
    if (table->describe_library)
        table->describe_library(about->library, sizeof about->library);
    sl_send_reply(&reply);
    _exit(0);
}

/* Copies a string, and replies with a refusal if the copy's bytes are at the same address as the original's.
 * Each power of four from 1 byte to 16 MiB is tried as the length, since a strategy may share only long
 * strings, or only short ones. */
void sl_send_whether_copies_share_bytes(void)
{
    enum { LONGEST = 16 << 20 };
    char *const text = calloc(LONGEST, 1);
    _Alignas(SL_MAX_HANDLE_ALIGN) static char handles[2][SL_MAX_HANDLE_SIZE];
    sl_str *const original = (sl_str *)handles[0], *const copy = (sl_str *)handles[1];
    const sl_strategy *const table = SL_SLOTS;
    sl_must(!text ? SL_NO_MEMORY : table->start ? table->start(1) : SL_OK);
    for (size_t len = 1; len <= LONGEST; len *= 4) {
        sl_must(table->init(original, sl_bytes_of(text, len)));
        sl_must(table->copy(copy, original));
        if (table->view(copy).data == table->view(original).data)
            sl_reply_and_exit(SL_REPLY_REFUSED, "its copies share their bytes");
        table->drop(copy);
        table->drop(original);
    }
    sl_send_reply(&(sl_reply){.kind = SL_REPLY_READY});
    _exit(0);
}

void sl_send_workload_descriptions(const sl_workload *const *workloads)
{
    for (; *workloads; workloads++) {
        sl_reply reply = {.kind = SL_REPLY_WORKLOAD, .workload = **workloads};
        sl_send_reply(&reply);
        const char **texts[SL_WORKLOAD_TEXTS];
        sl_list_workload_strings(&reply.workload, texts);
        for (size_t i = 0; i < SL_WORKLOAD_TEXTS; i++)
            if (*texts[i])
                send_text(*texts[i]);
    }
    sl_send_reply(&(sl_reply){.kind = SL_REPLY_FINISHED});
    _exit(0);
}

/* Replies with the number of threads that the workload needs for these parameter values, or with its reason
 * for refusing them. */
void sl_send_thread_count_or_refusal(const sl_workload *workload, const sl_value *values)
{
    const char *const refusal = workload->refuse ? workload->refuse(values) : NULL;
    if (refusal)
        sl_reply_and_exit(SL_REPLY_REFUSED, "%s", refusal);
    sl_send_reply(
        &(sl_reply){.kind = SL_REPLY_THREADS, .threads = workload->threads ? workload->threads(values) : 1});
    _exit(0);
}
