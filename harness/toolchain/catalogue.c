/* Keeps the catalogue: the list of workloads (benchmarks) that a run can use. The workloads are compiled into
 * modules (shared libraries). A child process, the worker, loads and describes them, so that their code never
 * runs in the main strlab process. */
#include "toolchain/catalogue.h"

#include "base/error.h"
#include "base/file.h"
#include "base/model.h"
#include "base/names.h"
#include "base/text.h"
#include "config.h"
#include "os/layout.h"
#include "os/worker_client.h"

/* The string pointers in `table` are addresses in the worker. The worker sends each string that is not NULL
 * in a reply of its own, and this function replaces the pointers with interned copies. */
static bool receive_strings(sl_worker *worker, sl_workload *table)
{
    const char **texts[SL_WORKLOAD_TEXTS];
    sl_list_workload_strings(table, texts);
    for (size_t i = 0; i < SL_WORKLOAD_TEXTS; i++) {
        sl_reply reply;
        if (*texts[i] && !sl_worker_expect(worker, SL_REPLY_TEXT, &reply))
            return false;
        *texts[i] = *texts[i] ? sl_reply_text(&reply) : NULL;
    }
    return true;
}

static bool add_workloads_of_module(GPtrArray *catalogue, const char *module, GError **error)
{
    sl_setup setup = {.question = SL_ASK_WORKLOADS, .allocator = "system"};
    g_strlcpy(setup.workload_module, module, sizeof setup.workload_module);
    g_autoptr(sl_worker) worker = sl_worker_start_for_question(&setup);
    sl_reply reply;
    while (sl_worker_receive(worker, &reply) && reply.kind == SL_REPLY_WORKLOAD &&
           receive_strings(worker, &reply.workload)) {
        const sl_known_workload workload = {.table = reply.workload, .counted = module};
        g_ptr_array_add(catalogue, g_memdup2(&workload, sizeof workload));
    }
    return worker->status == SL_WORKER_ALIVE || sl_refuse(error, "%s", worker->message);
}

GPtrArray *sl_catalogue_new(const sl_compiler *compiler, GError **error)
{
    static const char *const files[] = {SL_WORKLOAD_FILES};
    g_autoptr(GPtrArray) catalogue = g_ptr_array_new_with_free_func(g_free);
    const char *const module = sl_build_workloads(compiler, SL_ALL_WORKLOADS, true, error);
    if (!module || !add_workloads_of_module(catalogue, module, error)) {
        g_prefix_error(error, "cannot load the workloads: ");
        return NULL;
    }
    /* The module holds the workloads in the order of `files`. */
    for (guint i = 0; i < MIN(catalogue->len, G_N_ELEMENTS(files)); i++) {
        sl_known_workload *const workload = catalogue->pdata[i];
        workload->source.path =
            sl_intern_and_free(sl_source_path(sl_intern_printf("workloads/%s.c", files[i])));
    }
    return g_steal_pointer(&catalogue);
}

bool sl_is_workload_file(const char *name)
{
    return strpbrk(name, "./") != NULL;
}

static const char *intern_absolute_path(const char *typed)
{
    g_autofree char *expanded = sl_expand_home(typed);
    return sl_intern_and_free(g_canonicalize_filename(expanded, NULL));
}

static sl_known_workload *find_workload_by_path(const GPtrArray *catalogue, const char *path)
{
    const char *const wanted = intern_absolute_path(path);
    for (guint i = 0; i < catalogue->len; i++) {
        sl_known_workload *const workload = catalogue->pdata[i];
        if (workload->source.is_users && workload->source.path == wanted)
            return workload;
    }
    return NULL;
}

bool sl_workload_name_is_taken(const GPtrArray *catalogue, const char *name)
{
    return sl_catalogue_choose(catalogue, name, "", NULL) ||
           g_ascii_strcasecmp(name, SL_PROGRAM_WORKLOAD) == 0;
}

bool sl_catalogue_add_file(GPtrArray *catalogue, const sl_compiler *compiler, const char *path,
                           GError **error)
{
    if (find_workload_by_path(catalogue, path))
        return true;
    if (sl_source_form_of(path) != SL_SOURCE_C)
        return sl_refuse(error, "a workload's file is C source, and its name ends in .c");
    const sl_workload_source source = {intern_absolute_path(path), true};
    g_autofree char *sha256 = sl_hash_file(source.path, error);
    const char *const module = sha256 ? sl_build_workloads(compiler, source, true, error) : NULL;
    g_autoptr(GPtrArray) described = g_ptr_array_new_with_free_func(g_free);
    if (!module || !add_workloads_of_module(described, module, error))
        return false;
    sl_known_workload *const workload = described->pdata[0];
    workload->source = source;
    workload->sha256 = g_intern_string(sha256);
    if (!sl_check_workload_table(&workload->table, error) ||
        !sl_hash_workload_headers(compiler, source.path, &workload->headers_sha256, error))
        return false;
    if (sl_workload_name_is_taken(catalogue, workload->table.name))
        return sl_refuse(error, "another workload has the name '%s'; change .name", workload->table.name);
    g_ptr_array_add(catalogue, g_ptr_array_steal_index(described, 0));
    return true;
}

sl_known_workload *sl_catalogue_choose(const GPtrArray *catalogue, const char *name, const char *origin,
                                       GError **error)
{
    sl_known_workload *const from_file =
        sl_is_workload_file(name) ? find_workload_by_path(catalogue, name) : NULL;
    if (from_file)
        return from_file;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < catalogue->len; i++)
        g_ptr_array_add(names, (gpointer)((const sl_known_workload *)catalogue->pdata[i])->table.name);
    guint index = 0;
    return g_ptr_array_find(names, sl_match_choice(names, name, "workload", origin, error), &index)
               ? catalogue->pdata[index]
               : NULL;
}

sl_constraints sl_ask_workload_constraints(const sl_known_workload *workload,
                                           const sl_value values[SL_MAX_PARAMS])
{
    if (!workload->table.refuse && !workload->table.threads)
        return (sl_constraints){.threads = 1};
    sl_setup setup = {.question = SL_ASK_CONSTRAINTS, .allocator = "system"};
    g_strlcpy(setup.workload_module, workload->counted, sizeof setup.workload_module);
    g_strlcpy(setup.workload, workload->table.name, sizeof setup.workload);
    memcpy(setup.values, values, sizeof setup.values);
    g_autoptr(sl_worker) worker = sl_worker_start_for_question(&setup);
    sl_reply reply;
    if (sl_worker_expect(worker, SL_REPLY_THREADS, &reply))
        return reply.threads ? (sl_constraints){.threads = reply.threads}
                             : (sl_constraints){.threads = 1, .failure = "the workload asked for no threads"};
    return worker->status == SL_WORKER_REFUSED ? (sl_constraints){.threads = 1, .refusal = worker->message}
                                               : (sl_constraints){.threads = 1, .failure = worker->message};
}
