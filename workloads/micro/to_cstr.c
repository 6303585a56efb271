/* Hand a held string to a C function. A design that keeps no terminator pays here for a copy. */
#include <strlab/workload.h>

static sl_sources sl_to_cstr_sources;

static uint64_t sl_to_cstr_prepare(const sl_job *job)
{
    sl_to_cstr_sources = sl_new_sources(job->values[0], job->seed);
    return sl_to_cstr_sources.samples.operations;
}

SL_PASS uint64_t sl_to_cstr_pass(unsigned thread)
{
    (void)thread;
    const sl_sources sources = sl_to_cstr_sources;
    uint64_t sum = 0;
    for (size_t i = 0; i < sources.samples.operations; i++) {
        sl_cstr terminated;
        sl_must(sl_to_cstr(&terminated, sl_source(&sources, i)));
        sl_observe(terminated.text);
        const size_t len = strlen(terminated.text);
        sl_audit_bytes(sl_bytes_of(terminated.text, len));
        sum += len;
        if (terminated.owned)
            free(terminated.owned);
    }
    sl_audit_sources(&sources);
    return sum;
}

SL_WORKLOAD(.name = "to-cstr", .operation = "Hand a held string to a C function, strlen",
            .params = {SL_LENGTH_PARAM("length", "8,33,1000")}, .prepare = sl_to_cstr_prepare,
            .pass = sl_to_cstr_pass, .activity = "passing to C");
