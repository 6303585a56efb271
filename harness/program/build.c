/* Runs the `prepare` and `build` commands of a user's program in a private copy of its folder, the work
 * folder. The build gets a wrapper script as $CXX, which adds the flags that replace ("switch")
 * std::string. */
#include "program/build.h"

#include "base/error.h"
#include "base/file.h"
#include "base/model.h"
#include "base/names.h"
#include "base/text.h"
#include "os/shell.h"
#include "program/binary.h"
#include "program/mirror.h"
#include "program/revision.h"

enum { LONGEST_LOG = 256 << 20 };

#define BUILD_FILE_PATTERN \
    "(/(GNUm|M|m)akefile|/CMakeLists\\.txt|/meson\\.build|/Cargo\\.toml|\\.(mk|cmake|sh))$"

/* A program's `prepare` or `build` command. */
typedef struct build_step {
    const char *noun; /* for a message, as in "the build failed" */
    const char *command;
    char **environment;
    const char *log_name;
    const sl_build_listener *listener; /* may be NULL */
    const char *calls;                 /* the file in which the wrapper records the compiler's calls */
    /* run_step sets the rest. */
    GString *log;
    gint64 started, last_report;
    bool ran_out_of_time;
} build_step;

/* Returns the line of the log that best explains a failure: a compiler's or linker's error if there is one,
 * else a build system's, else the last line. Paths within `copy` are made relative. */
static char *find_first_error(const GString *log, const char *copy)
{
    static const char *const patterns[] = {
        "^.*(: (fatal )?error:|undefined (reference|symbol)).*$",
        "^(error(\\[E\\d+\\])?: .*(\n +-->.*)?|CMake Error.*(\n.*)?|.*(ERROR|^E):.*|.*not found)$",
        "^.*(\\*\\*\\*|[Ee]rror\\b).*$"};
    g_autoptr(GRegex) colours = g_regex_new("\x1b\\[[0-9;]*[mK]", G_REGEX_RAW, 0, NULL);
    g_autofree char *plain = g_regex_replace_literal(colours, log->str, -1, 0, "", 0, NULL);
    for (size_t i = 0; plain && i < G_N_ELEMENTS(patterns); i++) {
        g_autoptr(GRegex) pattern = g_regex_new(patterns[i], G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(pattern, plain, 0, &match))
            continue;
        g_autofree char *found = g_match_info_fetch(match, 0), *prefix = g_strconcat(copy, "/", NULL);
        g_autoptr(GString) line = g_string_new(g_strdelimit(found, "\n", ' '));
        g_string_replace(line, prefix, "", 0);
        return sl_quotable_line(line->str);
    }
    return sl_last_line(log);
}

static void append_to_log(G_GNUC_UNUSED sl_stream stream, const char *bytes, size_t len, void *log)
{
    g_string_append_len(log, bytes, (gssize)MIN(len, LONGEST_LOG - ((GString *)log)->len));
}

/* A build that does not call $CXX, such as Cargo's, is followed by the last line that it printed. */
static void report_progress(void *data)
{
    build_step *const step = data;
    const gint64 now = g_get_monotonic_time();
    if (now - step->last_report < G_USEC_PER_SEC)
        return;
    step->last_report = now;
    const sl_calls calls = sl_calls_read(step->calls);
    g_hash_table_unref(calls.names);
    g_autofree char *done =
        calls.compiled ? g_strdup_printf("at source file %u", calls.compiled) : sl_last_line(step->log);
    g_autofree char *progress =
        g_strdup_printf("%d s%s%s", (int)((now - step->started) / G_USEC_PER_SEC), *done ? ", " : "", done);
    step->listener->report(progress, step->listener->data);
}

/* Runs the command in the work folder and saves its output in a log. A failure quotes the first error. */
static bool run_step(const sl_program *program, build_step *step, GError **error)
{
    const sl_workspace *const workspace = program->workspace;
    g_autoptr(GString) log = step->log = g_string_new(NULL);
    step->started = step->last_report = g_get_monotonic_time();
    g_auto(sl_shell_result) result = sl_run_shell(&(sl_shell_command){
        .text = step->command,
        .folder = workspace->source,
        .environment = step->environment,
        .merges_errors = true,
        .wait_limit = {program->build_seconds, step->listener ? report_progress : NULL, step},
        .sink = append_to_log,
        .sink_data = log});
    g_autofree char *path = g_strdup_printf("%s/%s.log", workspace->folder, step->log_name);
    if (sl_check_interrupted(error) ||
        !g_file_set_contents_full(path, log->str, (gssize)log->len, G_FILE_SET_CONTENTS_NONE, 0666, error))
        return false;
    step->ran_out_of_time = result.ending == SL_TIMED_OUT;
    if (step->ran_out_of_time)
        return sl_fail(error, "the %s took over %g s; --build-timeout allows longer", step->noun,
                       program->build_seconds);
    if (result.ending == SL_EXITED && result.code == 0)
        return sl_mirror_confine_links(program, error);
    g_autofree char *quote = find_first_error(log, workspace->source), *ending = sl_describe_ending(&result);
    return sl_fail(error, "the %s failed: %s%s; see %s", step->noun, *quote ? "" : "it ",
                   *quote ? quote : ending, path);
}

/* Runs `prepare` in the mirror that the work folder holds, and moves the result aside for builds to start
 * from. Returns a snapshot of it, and sets its hash. */
static sl_snapshot *prepare_mirror(const sl_program *program, const char **sha256, GError **error)
{
    sl_workspace *const workspace = program->workspace;
    g_auto(GStrv) environment = g_get_environ();
    build_step step = {"preparation", program->prepare, environment, .log_name = "prepare"};
    const char *const prepared = sl_workspace_new_path(workspace);
    const bool is_prepared = (!program->prepare || run_step(program, &step, error)) &&
                             sl_mirror_clean_for_builds(workspace, error) &&
                             (*sha256 = sl_mirror_hash(workspace, error)) &&
                             sl_move_path(workspace->work_dir, prepared, error);
    return is_prepared ? sl_snapshot_new(prepared, error) : NULL;
}

bool sl_program_prepare(sl_program *program, GError **error)
{
    g_autofree char *name = g_strjoin("\n", program->source, program->name, NULL);
    sl_workspace *const workspace = program->workspace = sl_workspace_open(name, program->source, error);
    program->builds = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)sl_build_free);
    return workspace && sl_mirror_program(program, error) &&
           (workspace->prepared = prepare_mirror(program, &program->sha256, error));
}

/* Refuses an earlier source whose build would reach the new source through an absolute path. */
static bool check_build_files_stay_in_copy(const sl_program *program, GError **error)
{
    g_autoptr(GPtrArray) files = sl_tree_list(program->workspace->work_dir, error);
    for (guint i = 0; files && i < files->len; i++) {
        const sl_tree_entry *const file = files->pdata[i];
        g_autofree char *text = NULL;
        if (!S_ISREG(file->about.st_mode) || !sl_matches_regex(BUILD_FILE_PATTERN, file->path) ||
            !g_file_get_contents(file->path, &text, NULL, NULL) || !sl_text_names_source(program, text))
            continue;
        g_autofree char *name = sl_workspace_display_path(program->workspace, file->path);
        return sl_refuse(error,
                         "the earlier source's '%s' names '%s', so its build would use the new source; use "
                         "relative paths there",
                         name, program->source);
    }
    return files != NULL;
}

bool sl_program_prepare_earlier(sl_program *program, GError **error)
{
    return !program->against ||
           (sl_mirror_earlier_source(program, error) && check_build_files_stay_in_copy(program, error) &&
            (program->workspace->prepared_earlier =
                 prepare_mirror(program, &program->against_sha256, error)));
}

/* With an earlier source the build's own optimisation level stands, since the edit may be to just that. */
static bool run_build(sl_build *build, const sl_wrapper *wrapper, const sl_build_listener *listener,
                      GError **error)
{
    sl_workspace *const workspace = build->program->workspace;
    g_autofree char *path = g_build_filename(workspace->work_dir, "c++", NULL);
    const sl_wrapper_setup setup = {.script = path,
                                    .calls = sl_workspace_new_path(workspace),
                                    .precompiled = sl_workspace_new_path(workspace),
                                    .optimises_by_default = !build->program->against};
    g_autofree char *log_name = g_strconcat("build-", build->name, NULL);
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "CXX", path, TRUE);
    /* A compiler cache that the build runs cannot see the wrapper's flags, so it could return objects that
     * were compiled with another string type. */
    environment = g_environ_setenv(environment, "CCACHE_DISABLE", "1", TRUE);
    environment = g_environ_setenv(environment, "SCCACHE_RECACHE", "1", TRUE);
    build_step step = {"build", build->program->build, environment, log_name, listener, .calls = setup.calls};
    const bool built =
        sl_wrapper_write_script(wrapper, setup, error) && run_step(build->program, &step, error);
    sl_tree_remove(setup.precompiled);
    build->calls = sl_calls_read(setup.calls);
    if (step.ran_out_of_time)
        build->status = SL_BUILD_TIMED_OUT;
    return built;
}

static bool fail_for_standard_string(const char *name, GError **error)
{
    return sl_fail(
        error,
        "'%s' uses std::string, but was not compiled by $CXX, so its strings would stay as they are; "
        "have the build compile it, with $CXX",
        name);
}

/* Returns whether a file is an object or a library that still uses the standard std::string. `relative` is
 * its path in the work folder. The folders where Meson and CMake keep their feature tests are ignored. */
static bool is_unswitched_object(const sl_tree_entry *file, const char *relative)
{
    return S_ISREG(file->about.st_mode) && sl_matches_regex("\\.(o|a|so[.0-9]*)$", relative) &&
           !sl_matches_regex("(^|/)(meson-private|_CMakeLTOTest[^/]*)/", relative) &&
           sl_binary_keeps_standard_string(file->path);
}

/* Fails if the build compiled nothing with the wrapper, or made or linked an object without the wrapper. Such
 * a program would run at the same speed with every string type, and wrongly look like a tie. `made` lists the
 * files that the build wrote. */
static bool check_build_used_wrapper(const sl_build *build, const GPtrArray *made, GError **error)
{
    if (!build->is_switched && build->program->against) /* it may be in any language */
        return true;
    if (build->calls.compiled == 0)
        return sl_fail(error,
                       "the build compiled nothing with $CXX, so %s: it names its own compiler, or kept old "
                       "objects; try --build 'make clean && make CXX=\"$CXX\"'",
                       build->is_switched ? "no string was switched" : "strlab's flags had no effect");
    if (!build->is_switched)
        return true;
    const sl_workspace *const workspace = build->program->workspace;
    g_autoptr(GPtrArray) files = sl_tree_list(workspace->work_dir, error);
    for (guint i = 0; files && i < files->len; i++) {
        const sl_tree_entry *const file = files->pdata[i];
        const char *const relative = sl_subpath_if_inside(file->path, workspace->work_dir);
        g_autofree char *shown = sl_workspace_display_path(workspace, file->path);
        if (is_unswitched_object(file, relative) &&
            (sl_names_have(made, relative) ||
             sl_calls_mention_file(&build->calls, strrchr(file->path, '/') + 1)))
            return fail_for_standard_string(shown, error);
    }
    return files && (!build->calls.unswitched_object ||
                     fail_for_standard_string(build->calls.unswitched_object, error));
}

static bool build_in_work_dir(sl_build *build, const sl_wrapper *wrapper, const sl_build_listener *listener,
                              GError **error)
{
    sl_workspace *const workspace = build->program->workspace;
    const bool is_earlier = workspace->prepared_earlier && g_str_equal(build->name, SL_BEFORE);
    g_autoptr(sl_snapshot) before =
        sl_snapshot_copy(is_earlier ? workspace->prepared_earlier : workspace->prepared);
    if (!sl_snapshot_restore(before, workspace->work_dir, error) ||
        !run_build(build, wrapper, listener, error))
        return false;
    g_autoptr(GPtrArray) made = sl_snapshot_changes(before, workspace->work_dir, error);
    if (!made)
        return false;
    if (!check_build_used_wrapper(build, made, error)) {
        build->status = SL_BUILD_BYPASSED;
        return false;
    }
    for (guint i = 0; i < made->len; i++) {
        g_autofree char *path = g_build_filename(workspace->work_dir, made->pdata[i], NULL);
        if (sl_binary_kind_of(path) == SL_LINKED)
            g_hash_table_add(build->linked, (gpointer)g_intern_string(path));
    }
    if (!sl_revision_add_ignored(workspace, error))
        return false;
    build->snapshot =
        sl_snapshot_after_changes(before, workspace->work_dir, sl_workspace_new_path(workspace), error);
    return build->snapshot && sl_move_path(workspace->work_dir, build->copy, error);
}

sl_build *sl_build_program(const sl_program *program, const sl_wrapper *wrapper, const char *name,
                           const sl_build_listener *listener)
{
    sl_workspace *const workspace = program->workspace;
    g_autofree char *escaped = g_uri_escape_string(name, ":=", FALSE);
    sl_build *const build = g_new(sl_build, 1);
    *build = (sl_build){.program = program,
                        .name = sl_intern_printf("%.200s", escaped),
                        .status = SL_BUILD_FAILED,
                        .is_switched = wrapper->switching->len > 0,
                        .copy = sl_workspace_new_path(workspace),
                        .linked = g_hash_table_new(NULL, NULL),
                        .used = g_hash_table_new(NULL, NULL)};
    g_autoptr(GError) error = NULL;
    if (build_in_work_dir(build, wrapper, listener, &error)) {
        build->status = SL_BUILT;
        return build;
    }
    sl_tree_remove(workspace->work_dir);
    g_autofree char *message = g_utf8_make_valid(error->message, -1);
    build->message = sl_intern_printf(
        "%s%s", message,
        program->against_commit && g_str_equal(name, SL_BEFORE)
            ? ". This build has the revision's files and your untracked ones, but none that git ignores"
            : "");
    return build;
}

sl_build *sl_build_duplicate(const sl_build *build, GError **error)
{
    g_autoptr(sl_build) duplicate = g_memdup2(build, sizeof *build);
    duplicate->copy = sl_workspace_new_path(build->program->workspace);
    duplicate->snapshot = sl_snapshot_copy(build->snapshot);
    g_hash_table_ref(duplicate->calls.names);
    g_hash_table_ref(duplicate->linked);
    g_hash_table_ref(duplicate->used);
    return sl_snapshot_restore(duplicate->snapshot, duplicate->copy, error) ? g_steal_pointer(&duplicate)
                                                                            : NULL;
}

/* The old files are removed only afterwards, or the new ones would get the same memory. */
bool sl_build_renew_programs(const sl_build *build, GError **error)
{
    sl_workspace *const workspace = build->program->workspace;
    g_autoptr(GPtrArray) old = g_ptr_array_new();
    GHashTableIter at;
    g_hash_table_iter_init(&at, build->used);
    for (gpointer path; g_hash_table_iter_next(&at, &path, NULL);) {
        g_autofree char *in_copy =
            g_build_filename(build->copy, sl_subpath_if_inside(path, workspace->work_dir), NULL);
        const char *const aside = sl_workspace_new_path(workspace);
        g_ptr_array_add(old, (gpointer)aside);
        rename(in_copy, aside); /* a file in a read-only folder stays as it is */
    }
    const bool is_done = sl_snapshot_restore(build->snapshot, build->copy, error);
    for (guint i = 0; i < old->len; i++)
        sl_tree_remove(old->pdata[i]);
    return is_done;
}

void sl_build_free(sl_build *build)
{
    sl_tree_remove(build->copy);
    g_clear_pointer(&build->snapshot, g_hash_table_unref);
    g_clear_pointer(&build->calls.names, g_hash_table_unref);
    g_hash_table_unref(build->linked);
    g_hash_table_unref(build->used);
    g_free(build);
}
