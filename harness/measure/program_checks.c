/* Runs one build of a user's program, whose results go in a cell, and checks that it behaves like the
 * reference, which is the build with libstdc++'s own std::string or of the earlier source: the same exit
 * status, the same output, and the same files written. */
#include "base/names.h"
#include "base/text.h"
#include "measure/program_group.h"
#include "toolchain/allocators.h"

/* An output that holds the time in whole seconds can be equal in the reference's first runs. So before a
 * string type is blamed for a difference, the reference runs again, up to this many times, to test that. */
enum { EXTRA_REFERENCE_RUNS = 2 };

/* A shell exits with this status plus the signal's number when a signal has killed its command. */
enum { KILLED_STATUS = 128 };

int sl_expected_exit_status(const sl_program_group *state)
{
    return MAX(state->first_run.result.shell.code, state->first_run.result.highest_status);
}

static sl_launch new_launch(const sl_program_group *state, const sl_cell *cell, sl_launch_options options)
{
    const char *const library = sl_allocator_library(sl_group_param(state->group, "allocator"));
    options.wait_limit = state->context->wait_limit;
    options.wait_limit.seconds = state->time_limit;
    options.memory_limit = state->context->plan->memory_limit;
    options.preload = library && *library ? library : NULL;
    return (sl_launch){sl_find_cell_build(state, cell), .options = options};
}

sl_launch sl_new_checked_launch(const sl_program_group *state, const sl_cell *cell, sl_launch_options options)
{
    options.output = state->expected_output ? sl_output_check_new(state->expected_output) : NULL;
    return new_launch(state, cell, options);
}

static bool run_built_program(const sl_program_group *state, sl_cell *cell, sl_launch *launch)
{
    g_autoptr(GError) error = NULL;
    if (!sl_launch_program(launch, &error))
        sl_fail_program_cell(state, cell, SL_CELL_CRASHED, error->message);
    return error == NULL;
}

/* Fails the cell if the run crashed or timed out, or did not use the rebuilt code. Returns whether the cell
 * is still ok. */
static bool check_run_ended_normally(const sl_program_group *state, sl_cell *cell,
                                     const sl_program_result *result)
{
    const sl_shell_result *const shell = &result->shell;
    if (shell->ending != SL_EXITED || (shell->code > KILLED_STATUS && shell->code < KILLED_STATUS + NSIG)) {
        const sl_cell_status status = shell->ending == SL_TIMED_OUT || shell->ending == SL_LEFT_RUNNING
                                          ? SL_CELL_TIMEOUT
                                      : strstr(shell->errors->str, "bad_alloc") ? SL_CELL_NO_MEMORY
                                                                                : SL_CELL_CRASHED;
        g_autofree char *ending = sl_describe_ending(shell);
        g_autofree char *message =
            shell->ending == SL_TIMED_OUT
                ? g_strdup_printf("a run took over %g s; --timeout allows longer", state->time_limit)
                : g_strconcat("the run ", ending, NULL);
        sl_fail_program_cell(state, cell, status, message);
    } else if (result->why_unswitched) {
        sl_fail_bypassed_cells(state, cell, result->why_unswitched);
    }
    return cell->status == SL_CELL_OK;
}

/* Each compare_ function returns a newly allocated message about a difference, or NULL if there is none. */
static char *compare_exit_status(const sl_program_result *result, const sl_program_result *expected,
                                 const char *other)
{
    g_autofree char *ending = sl_describe_ending(&result->shell);
    if (result->shell.code != expected->shell.code)
        return g_strdup_printf("%s exited with status %d, but this run %s", other, expected->shell.code,
                               ending);
    if (result->shell.processes->len > 0 && result->highest_status != expected->highest_status)
        return g_strdup_printf("within the command, the program exited with status %d, and in %s with %d",
                               result->highest_status, other, expected->highest_status);
    return NULL;
}

/* Files and standard error that differ between two runs of the reference are ignored from then on. Standard
 * output may not differ, because ignoring it could leave nothing to compare. */
static char *compare_reference_output(const sl_program_group *state, const sl_output_check *output)
{
    const sl_output_difference *const difference = sl_output_first_difference(output, state->varying);
    if (!difference || !g_str_equal(difference->name, SL_STDOUT_NAME)) {
        sl_output_add_varying(output, state->varying);
        return NULL;
    }
    g_autofree char *detail = sl_quotable_line(difference->detail);
    return g_strdup_printf("its output varies from run to run: %s; --ignore-output allows that", detail);
}

/* Returns a name such as "the libstdcxx build". */
static const char *name_reference(const sl_program_group *state)
{
    return state->program->against ? "the earlier build" : "the " SL_STANDARD_STRING " build";
}

/* Returns the first difference from the reference's output that is not in a file that varies anyway. */
static const sl_output_difference *find_lasting_difference(sl_program_group *state,
                                                           const sl_output_check *output)
{
    for (int runs = 0; runs < EXTRA_REFERENCE_RUNS && sl_output_first_difference(output, state->varying);
         runs++) {
        g_auto(sl_launch) again = {0};
        sl_run_and_compare(state, state->reference, (sl_launch_options){.is_timed = true}, &again);
    }
    return sl_output_first_difference(output, state->varying);
}

static char *compare_output(sl_program_group *state, const sl_output_check *output)
{
    const sl_output_difference *const difference = find_lasting_difference(state, output);
    if (!difference)
        return NULL;
    g_autofree char *name = sl_quotable_line(difference->name),
                    *detail = sl_quotable_line(difference->detail);
    g_autofree char *differs = g_strdup_printf("differs from %s's: %s", name_reference(state), detail);
    if (g_str_equal(name, SL_STDOUT_NAME))
        return g_strdup_printf("its output %s; if %s, add --ignore-output", differs,
                               state->program->against ? "that is intended" : "a hash sets the order");
    if (g_str_equal(name, SL_STDERR_NAME))
        return g_strdup_printf(
            "its standard error %s; if that does not matter, add 2>/dev/null to the command", differs);
    return g_strdup_printf("the file '%s' %s; if that does not matter, --ignore-file leaves it out", name,
                           differs);
}

bool sl_check_launch(sl_program_group *state, sl_cell *cell, const sl_launch *launch)
{
    const sl_program_result *const result = &launch->result;
    if (cell->status != SL_CELL_OK || !check_run_ended_normally(state, cell, result))
        return false;
    if (!cell->build_sha256)
        cell->build_sha256 = result->code_sha256;
    if (launch == &state->first_run)
        return true;
    const sl_output_check *const output = launch->options.output;
    const bool is_same_build = cell->strategy == state->reference->strategy;
    g_autofree char *message = compare_exit_status(result, &state->first_run.result,
                                                   is_same_build ? "its first run" : name_reference(state));
    if (!message && output)
        message = is_same_build ? compare_reference_output(state, output) : compare_output(state, output);
    if (message && cell->status == SL_CELL_OK)
        sl_fail_program_cell(state, cell, SL_CELL_WRONG, message);
    return cell->status == SL_CELL_OK;
}

bool sl_launch_differs(sl_program_group *state, const sl_launch *launch)
{
    const sl_shell_result *const shell = &launch->result.shell;
    if (shell->ending != SL_EXITED)
        return shell->ending == SL_LEFT_RUNNING;
    return shell->code != state->first_run.result.shell.code ||
           (launch->options.output && find_lasting_difference(state, launch->options.output));
}

bool sl_run_and_compare(sl_program_group *state, sl_cell *cell, sl_launch_options options, sl_launch *launch)
{
    if (cell->status != SL_CELL_OK || sl_interrupted)
        return false;
    *launch = sl_new_checked_launch(state, cell, options);
    return run_built_program(state, cell, launch) && sl_check_launch(state, cell, launch);
}

bool sl_run_with_heap_counter(const sl_program_group *state, sl_cell *cell, sl_program_heap *heap,
                              int *exit_status)
{
    if (cell->status != SL_CELL_OK || sl_interrupted)
        return false;
    g_auto(sl_launch) launch = new_launch(state, cell, (sl_launch_options){.heap = heap});
    if (!run_built_program(state, cell, &launch))
        return false;
    const sl_program_result *const result = &launch.result;
    if (result->shell.ending == SL_TIMED_OUT || result->shell.ending == SL_LEFT_RUNNING)
        check_run_ended_normally(state, cell, result);
    *exit_status = MAX(result->shell.code, result->highest_status);
    return result->shell.ending == SL_EXITED;
}

void sl_record_output_hash(sl_program_group *state)
{
    sl_group *const group = state->group;
    GHashTableIter at;
    g_hash_table_iter_init(&at, state->varying);
    for (gpointer name; g_hash_table_iter_next(&at, &name, NULL);)
        if (g_hash_table_add(state->saved_varying, name))
            g_ptr_array_add(group->varying_files, name);
    sl_names_sort(group->varying_files);
    if (state->reference->status != SL_CELL_OK || sl_interrupted)
        return;
    g_autoptr(GError) error = NULL;
    const char *const outputs =
        state->expected_output ? sl_expected_output_hash(state->expected_output, state->varying, &error) : "";
    if (error) {
        sl_fail_cells(state->cells, SL_CELL_CRASHED, error->message);
        return;
    }
    g_autofree char *whole = g_strdup_printf("%d %s", sl_expected_exit_status(state), outputs);
    group->output_sha256 = sl_intern_and_free(g_compute_checksum_for_string(G_CHECKSUM_SHA256, whole, -1));
}
