/* Runs one build of a user's program once, optionally counting its heap or its strings, and then undoes
 * whatever the run wrote to the build's files. */
#include "program/launch.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/heap_counts.h"
#include "base/names.h"
#include "os/layout.h"
#include "program/binary.h"
#include "program/bypass.h"
#include "program/tree.h"

void sl_program_result_clear(sl_program_result *result)
{
    sl_shell_result_clear(&result->shell);
    g_clear_pointer(&result->why_unswitched, g_free);
}

/* A run's environment, and the temporary files in which the program stores its counts. */
typedef struct run_setup {
    const char *folder;
    char *strings, *heap_counts, *preload;
    char **environment;
} run_setup;

static void clear_setup(run_setup *setup)
{
    if (setup->folder)
        sl_tree_remove(setup->folder);
    g_free(setup->strings);
    g_free(setup->heap_counts);
    g_free(setup->preload);
    g_strfreev(setup->environment);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(run_setup, clear_setup)

static bool set_up_string_counts(run_setup *setup, GError **error)
{
    const sl_string_counts zeros = {0};
    setup->strings = g_build_filename(setup->folder, "census", NULL);
    setup->environment = g_environ_setenv(setup->environment, "STRLAB_CENSUS", setup->strings, TRUE);
    return g_file_set_contents_full(setup->strings, (const char *)&zeros, sizeof zeros,
                                    G_FILE_SET_CONTENTS_NONE, 0666, error);
}

static void read_string_counts(const char *path, sl_string_counts *strings)
{
    g_autofree char *bytes = NULL;
    gsize len = 0;
    *strings = (sl_string_counts){0};
    if (g_file_get_contents(path, &bytes, &len, NULL) && len == sizeof *strings)
        memcpy(strings, bytes, len);
}

/* The library is preloaded through a symbolic link, because LD_PRELOAD is split at spaces and colons, and the
 * path of strlab's installation may contain those. */
static bool set_up_heap_counter(run_setup *setup, GError **error)
{
    g_autofree char *library = sl_built_path("harness/strlab-heap.so"), *allocator = setup->preload;
    g_autofree char *link = g_build_filename(setup->folder, "heap.so", NULL);
    setup->preload = g_strjoin(" ", link, allocator, NULL);
    setup->heap_counts = g_build_filename(setup->folder, "heap", NULL);
    setup->environment = g_environ_setenv(setup->environment, SL_HEAP_VARIABLE, setup->heap_counts, TRUE);
    return (symlink(library, link) == 0 && mkdir(setup->heap_counts, 0777) == 0) ||
           sl_cannot_write(setup->folder, error);
}

static bool set_up_run(run_setup *setup, sl_workspace *workspace, sl_launch_options options, GError **error)
{
    setup->preload = g_strdup(options.allocator_library);
    /* LeakSanitizer needs ptrace for itself, and would fail the run. */
    setup->environment =
        g_environ_setenv(sl_environment_without_tuning(), "LSAN_OPTIONS", "detect_leaks=0", TRUE);
    for (const char *const *variable = options.variables; variable && *variable; variable++) {
        g_auto(GStrv) sides = g_strsplit(*variable, "=", 2);
        setup->environment = g_environ_setenv(setup->environment, sides[0], sides[1], TRUE);
    }
    if (!options.strings && !options.heap)
        return true;
    setup->folder = sl_workspace_new_path(workspace);
    return (mkdir(setup->folder, 0777) == 0 || sl_cannot_write(setup->folder, error)) &&
           (!options.strings || set_up_string_counts(setup, error)) &&
           (!options.heap || set_up_heap_counter(setup, error));
}

static char *process_key(int64_t pid, const char *program)
{
    return g_strdup_printf("%" PRId64 " %s", pid, program);
}

/* Returns whether a C++ process linked its runtime statically, in which case the heap counter cannot
 * intercept operator new. A process that ended with an exec has no libraries recorded, and does not count as
 * static. */
static bool has_static_operator_new(const sl_process *process)
{
    for (guint i = 0; i < process->code->len; i++)
        if (g_regex_match_simple("/lib(std)?c\\+\\+[^/]*\\.so[^/]*$", process->code->pdata[i], G_REGEX_RAW,
                                 0))
            return false;
    return process->code->len > 1 && sl_binary_uses_standard_string(process->program);
}

static void add_process(sl_program_heap *heap, const sl_process_heap *process)
{
    heap->is_complete &= !process->has_own_allocator;
    heap->allocations += process->counts.allocations;
    heap->allocated_bytes += process->counts.allocated_bytes;
    heap->requested_bytes += process->counts.requested_bytes;
    heap->peak_bytes = MAX(heap->peak_bytes, process->counts.peak_bytes);
}

/* Adds up the counts that the preloaded heap counter wrote to `counts_folder`, one file for each process. */
static sl_program_heap add_up_heap(const char *counts_folder, const sl_build *build,
                                   const GPtrArray *processes)
{
    sl_program_heap heap = {.is_complete = true};
    g_autoptr(GHashTable) of_build = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) uncounted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < processes->len; i++) {
        const sl_process *const process = processes->pdata[i];
        if (!sl_process_runs_build(process, build))
            continue;
        g_hash_table_add(of_build, process_key(process->pid, process->program));
        if (process->began_with_exec) /* a child of vfork goes on counting in its parent's file */
            g_hash_table_add(uncounted, process_key(process->pid, process->program));
        heap.is_complete &= !has_static_operator_new(process);
    }
    g_autoptr(GPtrArray) names = sl_folder_names(counts_folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(counts_folder, names->pdata[i], NULL), *bytes = NULL;
        gsize len = 0;
        if (!g_file_get_contents(path, &bytes, &len, NULL) || len != sizeof(sl_process_heap))
            continue;
        const sl_process_heap *const counted = (const sl_process_heap *)bytes;
        g_autofree char *key = process_key(counted->pid, counted->program);
        if (g_hash_table_contains(of_build, key))
            add_process(&heap, counted);
        g_hash_table_remove(uncounted, key);
    }
    heap.is_complete &= g_hash_table_size(of_build) > 0 && g_hash_table_size(uncounted) == 0;
    return heap;
}

/* Hashes only the programs and libraries that the run loaded. Others, such as CMake's test programs, can
 * differ between identical builds. */
static const char *hash_code_used(const sl_build *build, const GPtrArray *processes, GError **error)
{
    g_autoptr(GPtrArray) used = g_ptr_array_new();
    for (guint i = 0; i < processes->len; i++) {
        const GPtrArray *const code = ((const sl_process *)processes->pdata[i])->code;
        for (guint file = 0; file < code->len; file++)
            if (g_hash_table_contains(build->linked, code->pdata[file]))
                sl_names_add(used, code->pdata[file]);
    }
    sl_names_sort(used);
    g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < used->len; i++)
        if (!sl_hash_contents(all, used->pdata[i], error))
            return NULL;
    return g_intern_string(g_checksum_get_string(all));
}

static bool inspect_processes(const sl_build *build, sl_program_result *result, GError **error)
{
    g_autoptr(GError) bypass = NULL;
    if (!sl_check_run_used_build(build, &result->shell, &bypass))
        result->why_unswitched = g_utf8_make_valid(bypass->message, -1);
    const GPtrArray *const processes = result->shell.processes;
    for (guint i = 0; i < processes->len; i++) {
        const sl_process *const process = processes->pdata[i];
        if (sl_process_runs_build(process, build))
            result->highest_status = MAX(result->highest_status, process->exit_status);
    }
    result->code_sha256 = hash_code_used(build, processes, error);
    return result->code_sha256 != NULL;
}

static bool run_in_work_dir(const sl_build *build, sl_launch_options options, sl_program_result *result,
                            GError **error)
{
    sl_workspace *const workspace = build->program->workspace;
    g_auto(run_setup) setup = {0};
    if (!set_up_run(&setup, workspace, options, error))
        return false;
    result->shell =
        sl_run_shell(&(sl_shell_command){.text = build->program->run,
                                         .folder = workspace->source,
                                         .environment = setup.environment,
                                         .preload = setup.preload,
                                         .memory_limit = options.memory_limit,
                                         .tracing = options.is_timed ? SL_TRACE_ENDINGS : SL_TRACE_CODE,
                                         .wait_limit = options.wait_limit,
                                         .sink = options.output ? sl_output_check_stream : NULL,
                                         .sink_data = options.output});
    if (sl_check_interrupted(error) ||
        (options.output && !sl_output_check_files(options.output, build, error)) ||
        !sl_snapshot_restore(build->snapshot, workspace->work_dir, error))
        return false;
    if (options.strings)
        read_string_counts(setup.strings, options.strings);
    if (options.heap)
        *options.heap = add_up_heap(setup.heap_counts, build, result->shell.processes);
    return options.is_timed || inspect_processes(build, result, error);
}

bool sl_launch_program(const sl_build *build, sl_launch_options options, sl_program_result *result,
                       GError **error)
{
    const sl_workspace *const workspace = build->program->workspace;
    *result = (sl_program_result){0};
    if (sl_workspace_enter(workspace, build->copy, error) && run_in_work_dir(build, options, result, error) &&
        sl_workspace_leave(workspace, build->copy, error))
        return true;
    sl_tree_remove(workspace->work_dir); /* it may hold what the run wrote, so it must not be run again */
    return false;
}
