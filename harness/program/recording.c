/* Runs a user's program that was built with a string class that logs its operations. Each process writes its
 * own trace (log of operations), and this file joins and validates the traces. */
#include "program/recording.h"

#include "base/error.h"
#include "base/file.h"
#include "input/inputs.h"
#include "input/trace.h"
#include <strlab/workload/trace.h>

#define FIRST_LINE SL_NEWEST_TRACE_HEADER "\n"
#define LAST_LINE "end\n"

sl_wrapper sl_compiler_wrapper_for_recording(const sl_compiler *compiler)
{
    sl_wrapper wrapper = sl_wrapper_new(compiler);
    sl_wrapper_add_switch(&wrapper, SL_WORDS("-include", "strlab/switch.hpp", "-DSL_SWITCH_TO=recording",
                                             "-DSL_SWITCH_RECORDING", "-DSL_SWITCH_COUNTING"));
    /* The run is not timed, so the build may as well be quick. */
    g_ptr_array_insert(wrapper.overriding, 0, g_strdup("-O1"));
    /* -rdynamic lets a library that is loaded with dlopen write to the same trace as the program. */
    SL_ADD_WORDS(wrapper.linking, "-pthread", "-rdynamic");
    return wrapper;
}

void sl_recording_clear(sl_recording *recording)
{
    g_clear_pointer(&recording->text, g_bytes_unref);
    g_clear_pointer(&recording->failure, g_free);
}

static bool append_process_trace(GString *joined, const char *path, sl_recording *recording, GError **error)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return false;
    const char *const text = g_mapped_file_get_contents(file);
    const size_t size = g_mapped_file_get_length(file), frame = strlen(FIRST_LINE LAST_LINE);
    if (joined->len + size > SL_INPUT_LIMIT)
        return sl_fail(error, "the trace is over the limit of 1 GiB; record a shorter run");
    if (size < frame ||
        memcmp(text + size - strlen("\n" LAST_LINE), "\n" LAST_LINE, strlen("\n" LAST_LINE)) != 0)
        return sl_fail(
            error,
            "a process's trace is cut off, by a signal, _exit, exec or a full disk; it is complete "
            "only after exit or a return from main. The run %s",
            recording->failure ? recording->failure : "exited with status 0");
    if (size > frame && recording->processes++ > 0)
        g_string_append(joined, "exit\n");
    g_string_append_len(joined, text + strlen(FIRST_LINE), (gssize)(size - frame));
    return true;
}

static bool join_process_traces(const char *folder, sl_recording *recording, GError **error)
{
    g_autoptr(GPtrArray) traces = sl_folder_paths(folder, "*", error);
    if (!traces)
        return false;
    g_autoptr(GString) joined = g_string_new(FIRST_LINE);
    for (guint i = 0; i < traces->len; i++)
        if (!append_process_trace(joined, traces->pdata[i], recording, error))
            return false;
    if (recording->processes == 0)
        return sl_fail(error,
                       "the rebuilt code made no std::string in this run, unless in a forked child%s%s",
                       recording->failure ? ". The run " : "", recording->failure ? recording->failure : "");
    g_string_append(joined, LAST_LINE);
    recording->text = g_string_free_to_bytes(g_steal_pointer(&joined));
    return true;
}

static bool makes_string(const sl_step *step)
{
    return step->kind == SL_STEP_CREATE || step->kind == SL_STEP_COPY || step->kind == SL_STEP_MOVE ||
           step->kind == SL_STEP_SLICE || step->kind == SL_STEP_WHOLE_SLICE;
}

static bool validate_trace_and_count_strings(sl_recording *recording, const sl_string_counts *counts,
                                             GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(GBytes) decoded = sl_trace_decode(recording->text, "trace", &fault);
    if (!decoded)
        return sl_fail(error, "the recording cannot be replayed: %s", fault->message);
    const sl_trace *const trace = g_bytes_get_data(decoded, NULL);
    recording->steps = trace->step_count;
    for (size_t i = 0; i < trace->step_count; i++)
        recording->strings += makes_string(&sl_trace_steps(trace)[i]);
    recording->unrecorded_strings = counts->made - MIN(counts->made, recording->strings);
    return true;
}

/* Code from <strlab/switch/recording.hpp>, built into the program, reads the STRLAB_TRACE_ variables. */
bool sl_record_program(const sl_build *build, bool keeps_bytes, double seconds, sl_recording *recording,
                       GError **error)
{
    *recording = (sl_recording){0};
    const char *const folder = sl_workspace_new_path(build->program->workspace);
    g_autofree char *destination = g_strconcat("STRLAB_TRACE_FOLDER=", folder, NULL);
    sl_string_counts counts;
    const sl_launch_options options = {
        .wait_limit.seconds = seconds,
        .variables = SL_WORDS(destination, keeps_bytes ? "STRLAB_TRACE_BYTES=1" : "STRLAB_TRACE_BYTES=0"),
        .strings = &counts};
    g_auto(sl_launch) launch = {build, .options = options};
    const sl_program_result *const result = &launch.result;
    if ((mkdir(folder, 0700) != 0 && !sl_cannot_write(folder, error)) || !sl_launch_program(&launch, error))
        return false;
    if (result->shell.ending == SL_TIMED_OUT)
        return sl_fail(error, "the run took over %g s; --timeout allows longer", seconds);
    g_autofree char *ending = sl_describe_ending(&result->shell);
    if (result->shell.ending != SL_EXITED)
        return sl_fail(error, "the run %s", ending);
    recording->failure = result->shell.code ? g_steal_pointer(&ending) : NULL;
    return (!result->why_unswitched || sl_fail(error, "%s", result->why_unswitched)) &&
           join_process_traces(folder, recording, error) &&
           validate_trace_and_count_strings(recording, &counts, error);
}
