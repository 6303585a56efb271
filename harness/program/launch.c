#include "program/launch.h"

#include <unistd.h>

#include "base/heap_counts.h"
#include "base/names.h"
#include "os/layout.h"
#include "program/bypass.h"
#include "program/tree.h"

void sl_launched_clear(sl_launched *launched)
{
    sl_outcome_clear(&launched->outcome);
    g_clear_pointer(&launched->bypass, g_free);
}

/* What a run is given besides its copy, in a folder that is removed afterwards. */
typedef struct extras {
    const char *folder;
    char *census, *heap_counts, *preload;
    char **environment;
} extras;

static void clear_extras(extras *given)
{
    if (given->folder)
        sl_tree_remove(given->folder);
    g_free(given->census);
    g_free(given->heap_counts);
    g_free(given->preload);
    g_strfreev(given->environment);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(extras, clear_extras)

static bool offer_census(extras *given, GError **error)
{
    const sl_census zeros = {0};
    given->census = g_build_filename(given->folder, "census", NULL);
    given->environment = g_environ_setenv(given->environment, "STRLAB_CENSUS", given->census, TRUE);
    return g_file_set_contents_full(given->census, (const char *)&zeros, sizeof zeros,
                                    G_FILE_SET_CONTENTS_NONE, 0666, error);
}

static void take_census(const char *path, sl_census *census)
{
    g_autofree char *bytes = NULL;
    gsize len = 0;
    *census = (sl_census){0};
    if (g_file_get_contents(path, &bytes, &len, NULL) && len == sizeof *census)
        memcpy(census, bytes, len);
}

/* The loader splits LD_PRELOAD at spaces and colons, which strlab's own path may have. So it gets a link. */
static bool offer_heap_counter(extras *given, GError **error)
{
    g_autofree char *library = sl_built_path("harness/strlab-heap.so"), *allocator = given->preload;
    g_autofree char *link = g_build_filename(given->folder, "heap.so", NULL);
    given->preload = g_strjoin(" ", link, allocator, NULL);
    given->heap_counts = g_build_filename(given->folder, "heap", NULL);
    given->environment = g_environ_setenv(given->environment, SL_HEAP_VARIABLE, given->heap_counts, TRUE);
    return (symlink(library, link) == 0 && mkdir(given->heap_counts, 0777) == 0) ||
           sl_cannot_write(given->folder, error);
}

static bool offer_extras(extras *given, sl_workspace *workspace, sl_launch launch, GError **error)
{
    given->preload = g_strdup(launch.allocator_library);
    /* LeakSanitizer needs ptrace for itself, and would fail the run. */
    given->environment = g_environ_setenv(sl_quiet_environment(), "LSAN_OPTIONS", "detect_leaks=0", TRUE);
    for (const char *const *variable = launch.variables; variable && *variable; variable++) {
        g_auto(GStrv) sides = g_strsplit(*variable, "=", 2);
        given->environment = g_environ_setenv(given->environment, sides[0], sides[1], TRUE);
    }
    if (!launch.census && !launch.heap)
        return true;
    given->folder = sl_workspace_new_path(workspace);
    return (mkdir(given->folder, 0777) == 0 || sl_cannot_write(given->folder, error)) &&
           (!launch.census || offer_census(given, error)) &&
           (!launch.heap || offer_heap_counter(given, error));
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

static bool look_into_processes(const sl_build *build, sl_launched *launched, GError **error)
{
    g_autoptr(GError) bypass = NULL;
    if (!sl_check_run_used_build(build, &launched->outcome, &bypass))
        launched->bypass = g_utf8_make_valid(bypass->message, -1);
    const GPtrArray *const processes = launched->outcome.processes.all;
    for (guint i = 0; i < processes->len; i++) {
        const sl_process *const process = processes->pdata[i];
        if (sl_process_is_of_build(process, build))
            launched->worst_status = MAX(launched->worst_status, process->exit_status);
    }
    launched->code_sha256 = hash_code_used(build, processes, error);
    return launched->code_sha256 != NULL;
}

static bool run_on_stage(const sl_build *build, sl_launch launch, sl_launched *launched, GError **error)
{
    sl_workspace *const workspace = build->program->workspace;
    g_auto(extras) given = {0};
    if (!offer_extras(&given, workspace, launch, error))
        return false;
    launched->outcome =
        sl_run_shell(&(sl_shell_command){.text = build->program->run,
                                         .folder = workspace->source,
                                         .environment = given.environment,
                                         .preload = given.preload,
                                         .memory_limit = launch.memory_limit,
                                         .tracing = launch.is_timed ? SL_TRACE_ENDINGS : SL_TRACE_CODE,
                                         .wait_limit = launch.wait_limit,
                                         .sink = launch.output ? sl_output_check_stream : NULL,
                                         .sink_data = launch.output});
    if (sl_check_interrupted(error) ||
        (launch.output && !sl_output_check_files(launch.output, build, error)) ||
        !sl_snapshot_restore(build->snapshot, workspace->stage, error))
        return false;
    if (launch.census)
        take_census(given.census, launch.census);
    if (launch.heap)
        *launch.heap = sl_add_up_heap(given.heap_counts, build, launched->outcome.processes.all);
    return launch.is_timed || look_into_processes(build, launched, error);
}

bool sl_launch_program(const sl_build *build, sl_launch launch, sl_launched *launched, GError **error)
{
    const sl_workspace *const workspace = build->program->workspace;
    *launched = (sl_launched){0};
    if (sl_workspace_enter(workspace, build->copy, error) && run_on_stage(build, launch, launched, error) &&
        sl_workspace_leave(workspace, build->copy, error))
        return true;
    sl_tree_remove(workspace->stage); /* it may hold what the run wrote, so it must not be run again */
    return false;
}
