/* Answers the harness's questions about a strategy (a string implementation) or a workload. The harness never
 * loads their code, so it starts a worker process to ask. */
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

/* Hashes the read-only segments of the libraries that the module needed, so that a changed library is
 * noticed. Objects are visited in the order of loading, so these are the ones after the module. */
static int hash_library(struct dl_phdr_info *object, size_t size, void *data)
{
    (void)size;
    library_scan *const scan = data;
    for (size_t i = 0; scan->past_module && i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *const segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && segment->p_flags & PF_R && !(segment->p_flags & PF_W))
            scan->hash = sl_hash_step(
                scan->hash,
                (sl_words){sl_hash_bytes(sl_bytes_of((const char *)(object->dlpi_addr + segment->p_vaddr),
                                                     segment->p_filesz)),
                           0});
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
    sl_send(&reply);
}

static void send_knobs(void *module)
{
    const sl_knob *(*knobs)(void) = NULL;
    *(void **)&knobs = dlsym(module, "sl_strategy_knobs");
    for (const sl_knob *knob = knobs ? knobs() : NULL; knob && knob->macro; knob++) {
        send_text(knob->macro);
        send_text(knob->values ? knob->values : "");
        send_text(knob->summary ? knob->summary : "");
    }
}

void sl_answer_strategy(const char *module)
{
    library_scan scan = {.module = module};
    dl_iterate_phdr(hash_library, &scan);
    void *const loaded = dlopen(module, RTLD_NOW | RTLD_NOLOAD);
    send_knobs(loaded);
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
    snprintf(about->language, sizeof about->language, "%s", table->language ? table->language : "");
    snprintf(about->library, sizeof about->library, "%s", table->library ? table->library : "");
    if (table->describe_library)
        table->describe_library(about->library, sizeof about->library);
    sl_send(&reply);
    _exit(0);
}

/* Tries lengths from 1 byte to 16 MiB, since a design may share only long strings, or only short ones. */
void sl_answer_sharing(void)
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
    sl_send(&(sl_reply){.kind = SL_REPLY_READY});
    _exit(0);
}

void sl_answer_workloads(const sl_workload *const *workloads)
{
    for (; *workloads; workloads++) {
        sl_reply reply = {.kind = SL_REPLY_WORKLOAD, .workload = **workloads};
        sl_send(&reply);
        const char **texts[SL_WORKLOAD_TEXTS];
        sl_workload_texts(&reply.workload, texts);
        for (size_t i = 0; i < SL_WORKLOAD_TEXTS; i++)
            if (*texts[i])
                send_text(*texts[i]);
    }
    sl_send(&(sl_reply){.kind = SL_REPLY_FINISHED});
    _exit(0);
}

void sl_answer_constraints(const sl_workload *workload, const sl_value *values)
{
    const char *const refusal = workload->refuse ? workload->refuse(values) : NULL;
    if (refusal)
        sl_reply_and_exit(SL_REPLY_REFUSED, "%s", refusal);
    sl_send(
        &(sl_reply){.kind = SL_REPLY_THREADS, .threads = workload->threads ? workload->threads(values) : 1});
    _exit(0);
}
