#include "program/rebuild.h"

#include "program/binary.h"
#include "program/build_step.h"
#include "program/bypass.h"
#include "program/mirror.h"
#include "program/outside_paths.h"
#include "program/tree.h"

static bool run_preparation(const sl_program *program, GError **error)
{
    g_auto(GStrv) environment = g_get_environ();
    sl_build_step step = {"preparation", program->prepare, environment, .log_name = "prepare"};
    return !program->prepare || sl_run_build_step(program, &step, error);
}

bool sl_program_prepare(sl_program *program, GError **error)
{
    g_autofree char *name = g_strjoin("\n", program->source, program->name, NULL);
    sl_workspace *const workspace = program->workspace = sl_workspace_open(name, program->source, error);
    g_autoptr(GPtrArray) outside = sl_outside_paths(program);
    if (!workspace || !sl_mirror_folder(workspace->stage, program->source, outside, error) ||
        !run_preparation(program, error) ||
        !sl_mirror_ready_for_builds(workspace->stage, program->source, error))
        return false;
    g_autofree char *hash = sl_mirror_hash(workspace->stage, program->source, error);
    program->sha256 = g_intern_string(hash);
    const char *const prepared = sl_workspace_new_path(workspace);
    return hash && sl_workspace_leave(workspace, prepared, error) &&
           (workspace->prepared = sl_snapshot_new(prepared, error));
}

static bool run_build(sl_build *build, const sl_wrapper *wrapper, const char *name, GError **error)
{
    sl_workspace *const workspace = build->program->workspace;
    const char *const calls = sl_workspace_new_path(workspace);
    g_autofree char *path = g_build_filename(workspace->stage, "c++", NULL);
    g_autofree char *script = sl_wrapper_script(wrapper, calls),
                    *log_name = g_strconcat("build-", name, NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "CXX", path, TRUE);
    /* A compiler cache cannot see what the wrapper adds, and could hand one string's objects to another. */
    environment = g_environ_setenv(environment, "CCACHE_DISABLE", "1", TRUE);
    environment = g_environ_setenv(environment, "SCCACHE_RECACHE", "1", TRUE);
    sl_build_step step = {"build", build->program->build, environment, .log_name = log_name};
    const bool built = g_file_set_contents_full(path, script, -1, G_FILE_SET_CONTENTS_NONE, 0777, error) &&
                       sl_run_build_step(build->program, &step, error);
    build->calls = sl_calls_read(calls);
    if (step.ran_out_of_time)
        build->status = SL_BUILD_TIMED_OUT;
    return built;
}

static void find_linked(sl_build *build, const GPtrArray *made)
{
    for (guint i = 0; i < made->len; i++) {
        g_autofree char *path = g_build_filename(build->program->workspace->stage, made->pdata[i], NULL);
        if (sl_binary_kind_of(path) == SL_LINKED)
            g_hash_table_add(build->linked, (gpointer)g_intern_string(path));
    }
}

static bool build_on_stage(sl_build *build, const sl_wrapper *wrapper, const char *name, GError **error)
{
    sl_workspace *const workspace = build->program->workspace;
    if (!sl_snapshot_restore(build->snapshot, workspace->stage, error) ||
        !run_build(build, wrapper, name, error))
        return false;
    g_autoptr(GPtrArray) made = sl_snapshot_changes(build->snapshot, workspace->stage, error);
    if (!made)
        return false;
    if (!sl_check_build_used_wrapper(build, made, error)) {
        build->status = SL_BUILD_BYPASSED;
        return false;
    }
    find_linked(build, made);
    return sl_snapshot_update(build->snapshot, workspace->stage, sl_workspace_new_path(workspace), error) &&
           sl_workspace_leave(workspace, build->copy, error);
}

sl_build *sl_rebuild(const sl_program *program, const sl_wrapper *wrapper, const char *name)
{
    sl_workspace *const workspace = program->workspace;
    sl_build *const build = g_new(sl_build, 1);
    *build = (sl_build){.program = program,
                        .status = SL_BUILD_FAILED,
                        .is_switched = sl_wrapper_switches(wrapper),
                        .copy = sl_workspace_new_path(workspace),
                        .snapshot = sl_snapshot_copy(workspace->prepared),
                        .linked = g_hash_table_new(NULL, NULL)};
    g_autoptr(GError) error = NULL;
    if (build_on_stage(build, wrapper, name, &error)) {
        build->status = SL_BUILT;
        return build;
    }
    sl_tree_remove(workspace->stage);
    g_autofree char *valid = g_utf8_make_valid(error->message, -1);
    build->message = g_intern_string(valid);
    return build;
}

sl_build *sl_build_duplicate(const sl_build *build, GError **error)
{
    g_autoptr(sl_build) duplicate = g_memdup2(build, sizeof *build);
    duplicate->copy = sl_workspace_new_path(build->program->workspace);
    duplicate->snapshot = sl_snapshot_copy(build->snapshot);
    g_hash_table_ref(duplicate->calls.names);
    g_hash_table_ref(duplicate->linked);
    return sl_snapshot_restore(duplicate->snapshot, duplicate->copy, error) ? g_steal_pointer(&duplicate)
                                                                            : NULL;
}

void sl_build_free(sl_build *build)
{
    sl_tree_remove(build->copy);
    sl_snapshot_free(build->snapshot);
    g_clear_pointer(&build->calls.names, g_hash_table_unref);
    g_hash_table_unref(build->linked);
    g_free(build);
}
