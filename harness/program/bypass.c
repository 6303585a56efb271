/* Checks that a run of a user's program did its work in switched code, which is code that was compiled with
 * strlab's replacement for std::string. Otherwise all string types would wrongly look like a tie. The wrapper
 * is the script that the build gets as $CXX. */
#include "base/error.h"
#include "base/file.h"
#include "program/binary.h"
#include "program/launch.h"
#include "toolchain/modules.h"

/* A run may spend this share of its CPU time in C++ programs that were not switched, such as a filter. */
#define MOST_UNSWITCHED_SHARE 0.2

bool sl_process_runs_build(const sl_process *process, const sl_build *build)
{
    for (guint i = 0; i < process->code->len; i++)
        if (g_hash_table_contains(build->linked, process->code->pdata[i]))
            return true;
    return false;
}

typedef struct inspection {
    const sl_build *build;
    GHashTable *uncompiled; /* the names of the program's C++ sources that the wrapper never compiled */
    GHashTable *findings;   /* for each path, what describe_unswitched found */
} inspection;

/* Returns the name of a source in the linked file that the wrapper never compiled, or NULL. */
static const char *find_uncompiled_source(const inspection *job, const char *path)
{
    g_autoptr(GPtrArray) sources = sl_binary_sources(path);
    for (guint i = 0; i < sources->len; i++)
        if (g_hash_table_contains(job->uncompiled, sources->pdata[i]))
            return g_intern_string(sources->pdata[i]);
    return NULL;
}

/* Returns NULL if a file that a process loaded is fine, or else interned text that says why its strings do
 * not change between builds. Unswitched libraries outside the program's copy are fine, since every C++
 * program loads libstdc++. */
static const char *describe_unswitched(const inspection *job, const char *path, bool is_program)
{
    const bool is_in_copy = sl_subpath_if_inside(path, job->build->program->workspace->work_dir);
    g_autofree char *name = sl_workspace_display_path(job->build->program->workspace, path), *finding = NULL;
    const char *source = NULL;
    if (!is_in_copy && sl_binary_is_switched(path))
        finding =
            g_strdup_printf("'%s', which is outside the copy, and so is the same file for every build", name);
    else if ((is_in_copy || is_program) && sl_binary_keeps_standard_string(path))
        finding = g_strdup_printf("'%s', which uses std::string but was not built by $CXX", name);
    else if (is_in_copy && (source = find_uncompiled_source(job, path)))
        finding = g_strdup_printf("'%s', whose source '%s' was not compiled by $CXX", name, source);
    return g_intern_string(finding);
}

/* Returns the first message that describe_unswitched gives for a file that the process loaded, or NULL. */
static const char *find_unswitched_code(const inspection *job, const sl_process *process)
{
    gpointer finding = NULL;
    for (guint i = 0; !finding && i < process->code->len; i++) {
        const gpointer path = process->code->pdata[i];
        if (!g_hash_table_lookup_extended(job->findings, path, NULL, &finding)) {
            finding = (gpointer)describe_unswitched(job, path, path == process->program);
            g_hash_table_insert(job->findings, path, finding);
        }
    }
    return finding;
}

static bool check_work_was_switched(const sl_build *build, const GPtrArray *processes, GError **error)
{
    g_autoptr(GHashTable) uncompiled = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) findings = g_hash_table_new(NULL, NULL);
    inspection job = {build, uncompiled, findings};
    g_autoptr(GPtrArray) files = sl_tree_list(build->program->workspace->work_dir, error);
    if (!files)
        return false;
    for (guint i = 0; i < files->len; i++) {
        char *const name = strrchr(((sl_tree_entry *)files->pdata[i])->path, '/') + 1;
        if (sl_source_form_of(name) == SL_SOURCE_CPP && !sl_calls_mention_file(&build->calls, name))
            g_hash_table_add(uncompiled, name);
    }
    double all_ns = 0, unswitched_ns = 0;
    const sl_process *busiest = NULL;
    for (guint i = 0; i < processes->len; i++) {
        const sl_process *const process = processes->pdata[i];
        all_ns += (double)process->cpu_ns;
        if (!find_unswitched_code(&job, process))
            continue;
        unswitched_ns += (double)process->cpu_ns;
        busiest = busiest && busiest->cpu_ns > process->cpu_ns ? busiest : process;
    }
    return !busiest || unswitched_ns <= MOST_UNSWITCHED_SHARE * all_ns ||
           sl_fail(error,
                   "the run spent %.0f%% of its CPU time in code that was not switched, above all in %s",
                   100 * unswitched_ns / all_ns, find_unswitched_code(&job, busiest));
}

/* Fails if the run read a file of the user's own folder that differs from the build's copy of it. The earlier
 * build would then be running the new source, as it does if PYTHONPATH has an absolute path. */
static bool check_run_read_its_own_source(const sl_build *build, GHashTable *read, GError **error)
{
    GHashTableIter at;
    g_hash_table_iter_init(&at, read);
    for (gpointer path; g_hash_table_iter_next(&at, &path, NULL);) {
        if (!sl_subpath_if_inside(path, build->program->source) ||
            sl_subpath_if_inside(path, build->program->workspace->folder) ||
            !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autofree char *copy = g_build_filename(build->program->workspace->work_dir, path, NULL);
        g_autofree char *of_user = sl_hash_file(path, NULL), *of_copy = sl_hash_file(copy, NULL);
        if (g_strcmp0(of_user, of_copy) != 0)
            return sl_fail(
                error,
                "the run read '%s' from your folder, in place of its own version in the copy; make the "
                "command, or a variable such as PYTHONPATH, use a relative path",
                (const char *)path);
    }
    return true;
}

bool sl_check_run_used_build(const sl_build *build, const sl_shell_result *result, bool used_copy,
                             GError **error)
{
    if (build->program->against && !check_run_read_its_own_source(build, result->read, error))
        return false;
    const GPtrArray *const processes = result->processes;
    for (guint i = 0; i < processes->len; i++)
        if (sl_process_runs_build(processes->pdata[i], build))
            return !build->is_switched || check_work_was_switched(build, processes, error);
    g_autofree char *ending = sl_describe_ending(result);
    if (build->program->against && !build->is_switched)
        return (used_copy && g_hash_table_size(build->linked) == 0) ||
               sl_fail(
                   error,
                   "the run started nothing that the build made in the copy, so it would be the same before "
                   "and after; name the built program by a relative path. It %s",
                   ending);
    return sl_fail(
        error,
        "the run started nothing that $CXX had compiled%s; name the built program by a relative path. It %s",
        build->is_switched ? ", so no string was switched" : "", ending);
}
