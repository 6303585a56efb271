/* Runs a user's program with a preloaded library that counts for each call stack, either samples of the time
 * or blocks of the heap, and adds those counts to the user's lines. */
#include <inttypes.h>

#include "base/error.h"
#include "base/file.h"
#include "base/stack_file.h"
#include "base/text.h"
#include "profile/runs.h"

static const sl_stack_file *stacks_in(GMappedFile *file)
{
    return (const void *)g_mapped_file_get_contents(file);
}

static bool ran_build(const sl_attribution *attribution, GMappedFile *file)
{
    if (g_mapped_file_get_length(file) != sizeof(sl_stack_file))
        return false;
    for (uint32_t i = 0; i < stacks_in(file)->binary_count; i++)
        if (sl_binary_is_from_build(attribution, stacks_in(file)->binaries[i].path))
            return true;
    return false;
}

/* Returns the paths of the files of the processes that ran the build's code. `variable` may be NULL. */
static GPtrArray *run_with_library(const sl_profiling *profiling, const char *name, const char *variable,
                                   const char *how, GError **error)
{
    sl_workspace *const workspace = profiling->build->program->workspace;
    const char *const folder = sl_workspace_new_path(workspace);
    g_autofree char *library = sl_set_up_preloaded_library(workspace, name, folder, NULL, error);
    g_autofree char *destination = g_strconcat(SL_STACKS_VARIABLE "=", folder, NULL);
    const sl_launch_options options = {.wait_limit.seconds = profiling->seconds,
                                       .preload = library,
                                       .variables = SL_WORDS(destination, variable)};
    g_auto(sl_launch) launch = {profiling->build, .options = options};
    if (!library || !sl_launch_program(&launch, error) ||
        !sl_check_profiled_run(profiling, &launch.result, how, error))
        return NULL;
    GPtrArray *const paths = sl_folder_paths(folder, "*", error);
    for (guint i = paths ? paths->len : 0; i-- > 0;) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(paths->pdata[i], FALSE, NULL);
        if (!file || !ran_build(profiling->attribution, file))
            g_ptr_array_remove_index_fast(paths, i);
    }
    return paths;
}

/* A program that is not position-independent has the base 0, so the binary with the highest base is taken. */
static const sl_instruction *look_up_frame(sl_attribution *attribution, const sl_stack_file *file,
                                           uint64_t address)
{
    static const sl_instruction unknown = {0};
    const sl_loaded_binary *best = NULL;
    for (const sl_loaded_binary *binary = file->binaries; binary < file->binaries + file->binary_count;
         binary++)
        if (binary->base <= address && address < binary->end && (!best || binary->base >= best->base))
            best = binary;
    return best ? sl_look_up_instruction(attribution, g_intern_string(best->path), address - best->base)
                : &unknown;
}

/* Returns the stack as if all its frames had been inlined into one instruction. */
static sl_instruction describe_stack(sl_attribution *attribution, const sl_stack_file *file,
                                     const sl_stack *stack)
{
    sl_instruction whole = {0};
    for (size_t i = 0; i < SL_STACK_DEPTH && stack->frames[i] && !whole.caller; i++) {
        const sl_instruction *const frame = look_up_frame(attribution, file, stack->frames[i]);
        if (whole.line)
            whole.caller = frame->line;
        else
            whole = (sl_instruction){
                frame->line, frame->caller, .usage = sl_combine_usages(whole.usage, frame->usage),
                .is_on_wide_string = whole.is_on_wide_string || frame->is_on_wide_string};
    }
    return whole;
}

/* Adds the counts of one process up to, but not including, `end`. */
static void add_counts(const sl_profiling *profiling, const sl_stack_file *file, sl_cost_kind end)
{
    for (const sl_stack *stack = file->stacks; stack < file->stacks + file->stack_count; stack++) {
        const double samples = (double)stack->count[SL_COST_WORK];
        profiling->profile->total_work += samples;
        if (samples == 0 && !stack->count[SL_COST_ALLOCATIONS] && !stack->count[SL_COST_PEAK_STRINGS])
            continue;
        const sl_instruction whole = describe_stack(profiling->attribution, file, stack);
        if (whole.usage.of_all_work == SL_NOT_ON_STRINGS)
            continue;
        double *const costs = sl_costs_of(profiling->attribution, whole.line, whole.usage.of_all_work);
        for (sl_cost_kind kind = 0; kind < end; kind++)
            if (!whole.is_on_wide_string ||
                (kind != SL_COST_SHORT_ALLOCATIONS && kind != SL_COST_SHORT_BYTES))
                costs[kind] += (double)stack->count[kind];
        if (whole.caller && samples > 0)
            sl_add_caller(profiling->attribution, whole.line, whole.caller, samples);
    }
}

bool sl_sample_time(const sl_profiling *profiling, GError **error)
{
    g_autoptr(GPtrArray) paths =
        run_with_library(profiling, "sampler", NULL, "while its time was sampled", error);
    for (guint i = 0; paths && i < paths->len; i++) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(paths->pdata[i], FALSE, error);
        if (!file)
            return false;
        add_counts(profiling, stacks_in(file), SL_COST_ALLOCATIONS);
    }
    return paths != NULL;
}

/* Allocations are those of all processes. The peak is that of the largest, as it is for `strlab try`. */
bool sl_follow_heap(const sl_profiling *profiling, uint64_t expected_peak, GError **error)
{
    g_autofree char *variable = g_strdup_printf(SL_EXPECTED_PEAK_VARIABLE "=%" PRIu64, expected_peak);
    g_autoptr(GPtrArray) paths =
        run_with_library(profiling, "heap-stacks", variable, "while its heap was followed", error);
    g_autoptr(GMappedFile) largest = NULL;
    for (guint i = 0; paths && i < paths->len; i++) {
        g_autoptr(GMappedFile) file = g_mapped_file_new(paths->pdata[i], FALSE, error);
        if (!file)
            return false;
        if (!largest || stacks_in(file)->peak_bytes > stacks_in(largest)->peak_bytes) {
            GMappedFile *const smaller = largest;
            largest = file;
            file = smaller;
        }
        if (file)
            add_counts(profiling, stacks_in(file), SL_COST_PEAK_STRINGS);
    }
    if (largest) {
        add_counts(profiling, stacks_in(largest), SL_COST_KINDS);
        profiling->profile->peak_heap_bytes = (double)stacks_in(largest)->peak_bytes;
    }
    return paths != NULL;
}
