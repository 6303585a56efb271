/* Runs one build of a user's program once, optionally counting its heap or its strings, and then undoes
 * whatever the run wrote to the build's files. */
#include "program/launch.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/file.h"
#include "base/heap_counts.h"
#include "base/names.h"
#include "base/text.h"
#include "os/layout.h"
#include "program/binary.h"

void sl_program_result_clear(sl_program_result *result)
{
    sl_shell_result_clear(&result->shell);
    g_clear_pointer(&result->why_unswitched, g_free);
}

/* Copies a file into `record`, and returns true, if the file has exactly that size. */
static bool read_record(const char *path, void *record, size_t size)
{
    g_autofree char *bytes = NULL;
    gsize len = 0;
    return g_file_get_contents(path, &bytes, &len, NULL) && len == size && memcpy(record, bytes, size);
}

/* `strings_file` and `heap_folder` are where the program is to store its counts. Either may be NULL. */
static char **make_environment(const char *const *variables, const char *strings_file,
                               const char *heap_folder)
{
    /* LeakSanitizer needs ptrace for itself, and would fail the run. */
    char **environment =
        g_environ_setenv(sl_environment_without_tuning(), "LSAN_OPTIONS", "detect_leaks=0", TRUE);
    for (; variables && *variables; variables++) {
        g_auto(GStrv) sides = g_strsplit(*variables, "=", 2);
        environment = g_environ_setenv(environment, sides[0], sides[1], TRUE);
    }
    if (strings_file)
        environment = g_environ_setenv(environment, "STRLAB_CENSUS", strings_file, TRUE);
    return heap_folder ? g_environ_setenv(environment, SL_HEAP_VARIABLE, heap_folder, TRUE) : environment;
}

/* Makes the folder for the heap counts, and returns the value of LD_PRELOAD that loads the counting library.
 * The value names a symbolic link to the library, because LD_PRELOAD is split at spaces and colons, and the
 * path of strlab's installation may contain those. */
static char *set_up_heap_counter(sl_workspace *workspace, const char *heap_folder, const char *allocator,
                                 GError **error)
{
    g_autofree char *library = sl_built_path("harness/strlab-heap.so");
    const char *const link = sl_workspace_new_path(workspace);
    const bool is_set_up =
        (symlink(library, link) == 0 && mkdir(heap_folder, 0777) == 0) || sl_cannot_write(heap_folder, error);
    return is_set_up ? g_strjoin(" ", link, allocator, NULL) : NULL;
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
        if (sl_matches_regex("/lib(std)?c\\+\\+[^/]*\\.so[^/]*$", process->code->pdata[i]))
            return false;
    return process->code->len > 1 && sl_binary_uses_standard_string(process->program);
}

static void add_process_heap(sl_program_heap *heap, const sl_process_heap *process)
{
    heap->is_complete &= !process->has_own_allocator;
    heap->allocations += process->counts.allocations;
    heap->allocated_bytes += process->counts.allocated_bytes;
    heap->requested_bytes += process->counts.requested_bytes;
    heap->peak_bytes = MAX(heap->peak_bytes, process->counts.peak_bytes);
}

/* Adds up the counts that the preloaded heap counter wrote to `counts_folder`, one file for each process, and
 * removes that folder. */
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
    g_autoptr(GPtrArray) files = sl_folder_paths(counts_folder, "*", NULL);
    for (guint i = 0; files && i < files->len; i++) {
        sl_process_heap counted;
        if (!read_record(files->pdata[i], &counted, sizeof counted))
            continue;
        g_autofree char *key = process_key(counted.pid, counted.program);
        if (g_hash_table_contains(of_build, key))
            add_process_heap(&heap, &counted);
        g_hash_table_remove(uncounted, key);
    }
    sl_tree_remove(counts_folder);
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

/* Fills in the members of `result` that only an untimed run has. */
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
    const char *const strings_file = options.strings ? sl_workspace_new_path(workspace) : NULL;
    const char *const heap_folder = options.heap ? sl_workspace_new_path(workspace) : NULL;
    g_autofree char *preload =
        options.heap ? set_up_heap_counter(workspace, heap_folder, options.allocator_library, error)
                     : g_strdup(options.allocator_library);
    const sl_string_counts zeros = {0};
    if ((options.heap && !preload) ||
        (options.strings && !g_file_set_contents_full(strings_file, (const char *)&zeros, sizeof zeros,
                                                      G_FILE_SET_CONTENTS_NONE, 0666, error)))
        return false;
    g_auto(GStrv) environment = make_environment(options.variables, strings_file, heap_folder);
    result->shell =
        sl_run_shell(&(sl_shell_command){.text = build->program->run,
                                         .folder = workspace->source,
                                         .environment = environment,
                                         .preload = preload,
                                         .memory_limit = options.memory_limit,
                                         .tracing = options.is_timed ? SL_TRACE_ENDINGS : SL_TRACE_CODE,
                                         .wait_limit = options.wait_limit,
                                         .sink = options.output ? sl_output_check_stream : NULL,
                                         .sink_data = options.output});
    if (sl_check_interrupted(error) ||
        (options.output && !sl_output_check_files(options.output, build, error)) ||
        !sl_snapshot_restore(build->snapshot, workspace->work_dir, error))
        return false;
    if (options.strings && !read_record(strings_file, options.strings, sizeof zeros))
        *options.strings = zeros;
    if (options.heap)
        *options.heap = add_up_heap(heap_folder, build, result->shell.processes);
    return options.is_timed || inspect_processes(build, result, error);
}

bool sl_launch_program(const sl_build *build, sl_launch_options options, sl_program_result *result,
                       GError **error)
{
    const sl_workspace *const workspace = build->program->workspace;
    *result = (sl_program_result){0};
    if (sl_move_path(build->copy, workspace->work_dir, error) &&
        run_in_work_dir(build, options, result, error) &&
        sl_move_path(workspace->work_dir, build->copy, error))
        return true;
    sl_tree_remove(workspace->work_dir); /* it may hold what the run wrote, so it must not be run again */
    return false;
}
