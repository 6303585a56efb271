#include "measure/program_checks.h"

#include "program/verdict.h"
#include "toolchain/allocators.h"

/* A file may hold a time in whole seconds, and so be equal in the first few runs. Before a difference is
 * blamed on a string, the reference runs again this many times, to see whether it differs now too. */
enum { SECOND_OPINIONS = 2 };

void sl_program_checks_clear(sl_program_checks *checks)
{
    g_ptr_array_unref(checks->cells);
    sl_launched_clear(&checks->first);
    g_clear_pointer(&checks->expected, sl_expected_output_free);
    g_hash_table_unref(checks->varying);
}

bool sl_program_cell_is_ok(const sl_program_cell *one)
{
    return one->cell && one->cell->status == SL_CELL_OK;
}

static bool has_standard_string(const sl_program_cell *one)
{
    return g_str_equal(one->cell->strategy, SL_STANDARD_STRING);
}

void sl_fail_all_program_cells(const sl_program_checks *checks, sl_cell_status status, const char *message)
{
    for (guint i = 0; i < checks->cells->len; i++) {
        const sl_program_cell *const one = checks->cells->pdata[i];
        if (sl_program_cell_is_ok(one))
            sl_cell_fail(one->cell, status, message);
    }
}

void sl_fail_program_cell(const sl_program_checks *checks, const sl_program_cell *one, sl_cell_status status,
                          const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autofree char *shared = g_strconcat("with " SL_STANDARD_STRING ", ", valid, NULL);
    if (has_standard_string(one))
        sl_fail_all_program_cells(checks, status, shared);
    else
        sl_cell_fail(one->cell, status, valid);
}

static bool launch(const sl_program_checks *checks, const sl_program_cell *one, sl_launch how,
                   sl_launched *launched)
{
    if (!sl_program_cell_is_ok(one) || sl_interrupted)
        return false;
    const char *const library = sl_allocator_library(sl_group_param(checks->group, "allocator"));
    how.wait_limit = checks->context->wait_limit;
    how.wait_limit.seconds = checks->time_limit;
    how.memory_limit = checks->context->plan->memory_limit;
    how.allocator_library = library && *library ? library : NULL;
    g_autoptr(GError) error = NULL;
    if (!sl_launch_program(one->build, how, launched, &error))
        sl_fail_program_cell(checks, one, SL_CELL_CRASHED, error->message);
    return error == NULL;
}

static bool check_ending(const sl_program_checks *checks, const sl_program_cell *one,
                         const sl_launched *launched)
{
    sl_cell_status status = SL_CELL_OK;
    g_autofree char *message = sl_explain_bad_ending(&launched->outcome, checks->time_limit, &status);
    if (message)
        sl_fail_program_cell(checks, one, status, message);
    else if (launched->bypass) /* the fault is the commands', so every build has it */
        sl_fail_all_program_cells(checks, SL_CELL_CRASHED, launched->bypass);
    return sl_program_cell_is_ok(one);
}

/* The reference's standard output must not vary, since then nothing might be left to compare. */
static char *explain_reference_output(const sl_program_checks *checks, const sl_output_check *output)
{
    const sl_output_difference *const difference = sl_output_first_difference(output, checks->varying);
    if (difference && g_str_equal(difference->part, SL_OUTPUT_PART))
        return sl_explain_other_output(difference, true);
    sl_output_note_varying(output, checks->varying);
    return NULL;
}

static char *explain_output(sl_program_checks *checks, const sl_output_check *output)
{
    for (unsigned runs = 0; runs < SECOND_OPINIONS && sl_output_first_difference(output, checks->varying);
         runs++)
        sl_run_checked(checks, checks->reference, (sl_launch){.is_timed = true}, &(sl_usage_report){0});
    const sl_output_difference *const difference = sl_output_first_difference(output, checks->varying);
    return difference ? sl_explain_other_output(difference, false) : NULL;
}

bool sl_run_checked(sl_program_checks *checks, const sl_program_cell *one, sl_launch how,
                    sl_usage_report *usage)
{
    if (!sl_program_cell_is_ok(one))
        return false;
    g_autoptr(sl_output_check) output = checks->expected ? sl_output_check_new(checks->expected) : NULL;
    g_auto(sl_launched) launched = {0};
    how.output = output;
    if (!launch(checks, one, how, &launched) || !check_ending(checks, one, &launched))
        return false;
    *usage = launched.outcome.usage;
    if (!one->cell->build_sha256)
        one->cell->build_sha256 = launched.code_sha256;
    if (!checks->first.outcome.errors) {
        checks->first = launched;
        launched = (sl_launched){0};
        return true;
    }
    g_autofree char *message = sl_explain_other_status(&launched, &checks->first, has_standard_string(one));
    if (!message && output)
        message = has_standard_string(one) ? explain_reference_output(checks, output)
                                           : explain_output(checks, output);
    if (message && sl_program_cell_is_ok(one))
        sl_fail_program_cell(checks, one, SL_CELL_WRONG, message);
    return sl_program_cell_is_ok(one);
}

bool sl_run_counted(const sl_program_checks *checks, const sl_program_cell *one, sl_program_heap *heap,
                    int *exit_status)
{
    g_auto(sl_launched) launched = {0};
    if (!launch(checks, one, (sl_launch){.heap = heap}, &launched))
        return false;
    if (launched.outcome.ending == SL_TIMED_OUT || launched.outcome.ending == SL_OUTLIVED)
        check_ending(checks, one, &launched);
    *exit_status = MAX(launched.outcome.code, launched.worst_status);
    return launched.outcome.ending == SL_EXITED;
}
