/* Lists the parameters of a workload (a benchmark), and its presets, which are named sets of values. */
#include "base/params.h"

#include "base/names.h"

const char *sl_implied_param_value(const char *workload, const char *name)
{
    /* A row without a workload holds for all. `create` has always had `source`, and `share` has always had
     * `threads`, so they have no rows and their labels show those parameters. */
    static const struct {
        const char *workload, *name, *value;
    } implied[] = {
        {NULL, "read", "ends"},          {NULL, "text", "words"},     {NULL, "prefix-length", "3"},
        {NULL, "working-set", "0"},      {"copy", "source", "bytes"}, {"template", "source", "bytes"},
        {"copy-modify", "threads", "1"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(implied); i++)
        if (g_str_equal(name, implied[i].name) &&
            (!implied[i].workload || g_str_equal(workload, implied[i].workload)))
            return g_intern_static_string(implied[i].value);
    return NULL;
}

const char *sl_shared_param_meaning(const char *key)
{
    static const sl_meaning meanings[] = {
        {"escapes=true", "the string outlives its function"},
        {"escapes=false", "the string stays in its function"},
        {"source=bytes", "made from bytes and a length"},
        {"source=cstr", "made from a C string"},
        {"source=borrowed", "made from a literal"},
        {"read=ends", "reading the first and the last byte"},
        {"read=all", "reading every byte"},
        {"piece", "pieces of {} bytes"},
        {"threads=1", "one thread"},
        {"threads", "{} threads"},
        {"dispatch=inline", "the string's code is inlined"},
        {"dispatch=vtable", "calling through function pointers"},
        {"allocator=system", "the C library's malloc"},
        {"allocator", "the allocator {}"},
        {"process=threaded", "the process has had a second thread"},
        {"process=single", "the process never had a second thread"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (g_str_equal(key, meanings[i].key))
            return meanings[i].words;
    return NULL;
}

const sl_param *sl_find_common_param(const char *name)
{
    for (size_t i = 0; i < SL_COMMON_PARAM_COUNT; i++)
        if (g_str_equal(name, sl_common_params[i].name))
            return &sl_common_params[i];
    return NULL;
}

size_t sl_own_param_count(const sl_workload *workload)
{
    size_t count = 0;
    while (count < SL_MAX_PARAMS && workload->params[count].name)
        count++;
    return count;
}

const sl_param *sl_param_at(const sl_workload *workload, size_t index)
{
    const size_t own = sl_own_param_count(workload);
    if (index < own)
        return &workload->params[index];
    return index - own < SL_COMMON_PARAM_COUNT ? &sl_common_params[index - own] : NULL;
}

GPtrArray *sl_settable_param_names(const sl_workload *workload)
{
    GPtrArray *const names = g_ptr_array_new();
    for (size_t i = 0; i < sl_own_param_count(workload) + SL_COMMON_PARAM_COUNT; i++)
        sl_names_add(names, sl_param_at(workload, i)->name);
    if (workload->presets[0].name)
        sl_names_add(names, "preset");
    if (workload->input == SL_INPUT_TEXT)
        sl_names_add(names, sl_text_param.name);
    return names;
}

GPtrArray *sl_preset_names(const sl_workload *workload)
{
    GPtrArray *const names = g_ptr_array_new();
    for (size_t i = 0; i < SL_MAX_PRESETS && workload->presets[i].name; i++)
        sl_names_add(names, workload->presets[i].name);
    return names;
}
