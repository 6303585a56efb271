/* Runs one build of a user's program, or several in time slices, and then undoes whatever each run wrote to
 * its build's files. */
#include "program/launch.h"

#include <unistd.h>

#include "base/file.h"
#include "base/heap_counts.h"
#include "base/names.h"
#include "base/text.h"

void sl_launch_clear(sl_launch *launch)
{
    sl_shell_result_clear(&launch->result.shell);
    g_clear_pointer(&launch->result.why_unswitched, g_free);
    g_clear_pointer(&launch->options.output, sl_output_check_free);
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

static bool is_in_copy(const sl_build *build, const char *path)
{
    return sl_subpath_if_inside(path, build->program->workspace->work_dir) != NULL;
}

/* Returns the sorted paths of the build's programs and libraries that the run loaded. Others, such as CMake's
 * test programs, can differ between identical builds. */
static GPtrArray *list_code_used(const sl_build *build, const GPtrArray *processes)
{
    GPtrArray *const used = g_ptr_array_new();
    for (guint i = 0; i < processes->len; i++) {
        const GPtrArray *const code = ((const sl_process *)processes->pdata[i])->code;
        for (guint file = 0; file < code->len; file++)
            if (g_hash_table_contains(build->linked, code->pdata[file]))
                sl_names_add(used, code->pdata[file]);
    }
    sl_names_sort(used);
    return used;
}

/* Returns the sorted paths of all the files in the copy that the run read or started. The paths belong to
 * `shell`. */
static GPtrArray *list_files_used(const sl_build *build, const sl_shell_result *shell)
{
    GPtrArray *const used = g_ptr_array_new();
    for (guint i = 0; i < shell->processes->len; i++)
        if (is_in_copy(build, ((const sl_process *)shell->processes->pdata[i])->program))
            sl_names_add(used, ((const sl_process *)shell->processes->pdata[i])->program);
    GHashTableIter at;
    g_hash_table_iter_init(&at, shell->read);
    for (gpointer path; g_hash_table_iter_next(&at, &path, NULL);)
        if (is_in_copy(build, path) && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_ptr_array_add(used, path);
    sl_names_sort(used);
    return used;
}

static const char *hash_files(const GPtrArray *paths, GError **error)
{
    g_autoptr(GChecksum) all = g_checksum_new(G_CHECKSUM_SHA256);
    for (guint i = 0; i < paths->len; i++)
        if (!sl_hash_contents(all, paths->pdata[i], error))
            return NULL;
    return g_intern_string(g_checksum_get_string(all));
}

/* Copies those of the files that are the build's programs and libraries to its folder among those that stay
 * after the command. A library keeps the name by which the run opened it, which may be that of a link. */
static bool keep_programs(const sl_build *build, const GPtrArray *paths, GError **error)
{
    g_autofree char *folder = g_build_filename(build->program->workspace->kept, build->name, NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *resolved = sl_resolve_path(paths->pdata[i]);
        if (!g_hash_table_contains(build->linked, g_intern_string(resolved)))
            continue;
        g_autofree char *copy = g_build_filename(folder, strrchr(paths->pdata[i], '/'), NULL);
        struct stat about;
        if (g_mkdir_with_parents(folder, 0777) != 0 || stat(paths->pdata[i], &about) != 0)
            return sl_cannot_write(copy, error);
        if (!g_file_test(copy, G_FILE_TEST_EXISTS) && !sl_copy_file(paths->pdata[i], copy, &about, error))
            return false;
    }
    return true;
}

/* Fills in the members of `result` that only an untimed run has. */
static bool inspect_processes(sl_launch *launch, GError **error)
{
    const sl_build *const build = launch->build;
    sl_program_result *const result = &launch->result;
    const GPtrArray *const processes = result->shell.processes;
    g_autoptr(GPtrArray) code = list_code_used(build, processes),
                         files = list_files_used(build, &result->shell);
    for (guint i = 0; i < code->len; i++)
        g_hash_table_add(build->used, code->pdata[i]);
    g_autoptr(GError) bypass = NULL;
    if (!sl_check_run_used_build(build, &result->shell, files->len > 0, &bypass))
        result->why_unswitched = g_utf8_make_valid(bypass->message, -1);
    for (guint i = 0; i < processes->len; i++) {
        const sl_process *const process = processes->pdata[i];
        if (sl_process_runs_build(process, build))
            result->highest_status = MAX(result->highest_status, process->exit_status);
    }
    return (result->code_sha256 = hash_files(code, error)) &&
           (!build->program->against || (result->files_sha256 = hash_files(files, error))) &&
           (!launch->options.keeps_programs || keep_programs(build, files, error));
}

/* Returns the interned command for the shell: the program's own, or one that runs that under the tool. */
static const char *make_command_text(const sl_launch *launch)
{
    if (!launch->options.tool)
        return launch->build->program->run;
    g_autoptr(GPtrArray) words = sl_words_new();
    sl_add_word_list(words, launch->options.tool);
    SL_ADD_WORDS(words, "/bin/sh", "-c", launch->build->program->run);
    return sl_intern_printf("exec %s", sl_words_text(words));
}

/* Describes the run for os/shell.h. The caller sets the environment, and frees it. */
static sl_shell_command describe_command(const sl_launch *launch)
{
    const sl_launch_options *const options = &launch->options;
    return (sl_shell_command){.text = make_command_text(launch),
                              .folder = launch->build->program->workspace->source,
                              .preload = options->preload,
                              .memory_limit = options->memory_limit,
                              .cpu = options->cpu,
                              .tracing = options->is_timed ? SL_TRACE_ENDINGS : SL_TRACE_CODE,
                              .wait_limit = options->wait_limit,
                              .sink = options->output ? sl_output_check_stream : NULL,
                              .sink_data = options->output};
}

/* Checks the files that a run wrote, and undoes the writes. The copy must be in the work folder. */
static bool check_and_restore_files(sl_launch *launch, GError **error)
{
    const sl_build *const build = launch->build;
    return !sl_check_interrupted(error) &&
           (!launch->options.output || sl_output_check_files(launch->options.output, build, error)) &&
           sl_snapshot_restore(build->snapshot, build->program->workspace->work_dir, error);
}

static bool run_in_work_dir(sl_launch *launch, GError **error)
{
    const sl_launch_options options = launch->options;
    sl_workspace *const workspace = launch->build->program->workspace;
    const char *const strings_file = options.strings ? sl_workspace_new_path(workspace) : NULL;
    const char *const heap_folder = options.heap ? sl_workspace_new_path(workspace) : NULL;
    g_autofree char *preload =
        options.heap ? sl_set_up_preloaded_library(workspace, "heap", heap_folder, options.preload, error)
                     : g_strdup(options.preload);
    const sl_string_counts zeros = {0};
    if ((options.heap && !preload) ||
        (options.strings && !g_file_set_contents_full(strings_file, (const char *)&zeros, sizeof zeros,
                                                      G_FILE_SET_CONTENTS_NONE, 0666, error)))
        return false;
    sl_shell_command command = describe_command(launch);
    g_auto(GStrv) environment = make_environment(options.variables, strings_file, heap_folder);
    command.environment = environment;
    command.preload = preload;
    launch->result.shell = sl_run_shell(&command);
    if (!check_and_restore_files(launch, error))
        return false;
    if (options.strings && !sl_read_record(strings_file, options.strings, sizeof zeros))
        *options.strings = zeros;
    if (options.heap)
        *options.heap = sl_add_up_heap(heap_folder, launch->build, launch->result.shell.processes);
    return options.is_timed || inspect_processes(launch, error);
}

/* Moves the build's copy into the work folder, does the work, and moves the copy back. */
static bool with_copy_in_work_dir(sl_launch *launch, bool (*work)(sl_launch *, GError **), GError **error)
{
    const char *const work_dir = launch->build->program->workspace->work_dir;
    if (sl_move_path(launch->build->copy, work_dir, error) && work(launch, error) &&
        sl_move_path(work_dir, launch->build->copy, error))
        return true;
    sl_tree_remove(work_dir); /* it may hold what the run wrote, so it must not be run again */
    return false;
}

bool sl_launch_program(sl_launch *launch, GError **error)
{
    return with_copy_in_work_dir(launch, run_in_work_dir, error);
}

/* The copies cannot all be moved into the work folder, so each run gets its own mounted there. */
bool sl_launch_in_slices(sl_launch *launches, size_t count, int slice_ms, GError **error)
{
    const char *const work_dir = launches[0].build->program->workspace->work_dir;
    if (mkdir(work_dir, 0700) != 0)
        return sl_cannot_write(work_dir, error);
    g_auto(GStrv) environment = make_environment(NULL, NULL, NULL);
    g_autofree sl_shell_command *commands = g_new(sl_shell_command, count);
    g_autofree sl_shell_result *results = g_new(sl_shell_result, count);
    for (size_t i = 0; i < count; i++) {
        commands[i] = describe_command(&launches[i]);
        commands[i].environment = environment;
        commands[i].mounted = launches[i].build->copy;
        commands[i].mount_point = work_dir;
    }
    sl_run_shells(commands, results, count, slice_ms);
    rmdir(work_dir);
    bool is_done = true;
    for (size_t i = 0; i < count; i++) {
        launches[i].result.shell = results[i];
        is_done = is_done && with_copy_in_work_dir(&launches[i], check_and_restore_files, error);
    }
    return is_done;
}
