/* `strlab record`: rebuilds a user's program so that it logs its string operations, runs it, and saves the
 * trace. */
#include "base/error.h"
#include "base/text.h"
#include "base/values.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "input/trace.h"
#include "plan/experiment.h"
#include "plan/plan.h"
#include "program/recording.h"
#include "report/model/wording.h"

enum { USUAL_SECONDS = 3600 };

typedef struct request {
    sl_experiment *experiment;
    const sl_section *program;
    char *output;
    gboolean keeps_bytes, list_packages;
} request;

static void clear_request(request *asked)
{
    g_clear_pointer(&asked->experiment, sl_experiment_free);
    g_free(asked->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(request, clear_request)

static bool choose_program(request *asked, GError **error)
{
    const GPtrArray *const all = asked->experiment->programs;
    g_autoptr(GPtrArray) chosen = sl_chosen_programs(asked->experiment);
    if (chosen->len == 1) {
        asked->program = chosen->pdata[0];
        return true;
    }
    if (all->len == 0)
        return sl_refuse(error, "the experiment has no [program NAME] section");
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++)
        g_ptr_array_add(names, (gpointer)((const sl_section *)all->pdata[i])->name);
    g_autofree char *list = sl_list_names(names, G_MAXUINT);
    return sl_refuse(error, "choose one program with -w NAME; the experiment has %s", list);
}

static bool read_request(char **arguments, request *asked, GError **error)
{
    g_auto(sl_program_options) program = {0};
    g_auto(sl_compiler_options) compiler = {0};
    g_autofree char *name = NULL, *timeout = NULL;
    const GOptionEntry options[] = {
        SL_PROGRAM_OPTIONS(program),
        SL_OPTION("output", 'o', &asked->output, "FILE",
                  "the trace to write; it is gzipped if FILE ends in .gz"),
        SL_FLAG("bytes", &asked->keeps_bytes, "record the strings' text, and not only their lengths"),
        SL_OPTION("workloads", 'w', &name, "NAME", "which of the experiment's programs"),
        SL_COMPILER_OPTIONS(compiler),
        SL_OPTION("timeout", 0, &timeout, "SECONDS", "the longest that the run may take (3600)"),
        SL_LIST_PACKAGES_FLAG(&asked->list_packages),
        {0}};
    const sl_usage usage = {
        "record [EXPERIMENT | --source DIR --build COMMAND --run COMMAND] -o FILE",
        "Rebuild a C++ program, unedited, and write a trace of what one run does to its "
        "strings.\nBoth commands run in a shell with your rights, in a private copy of DIR.",
        1, options};
    g_auto(GStrv) operands = sl_parse_options(arguments, usage, NULL, error);
    if (!operands)
        return false;
    g_autoptr(sl_section) typed = sl_new_program_section(&program);
    if (operands[0] ? typed->entries->len > 0 : name != NULL)
        return sl_refuse(error, "give either an experiment and -w, or --source, --build and --run");
    asked->experiment = operands[0] ? sl_experiment_read(operands[0], error) : sl_experiment_new("record");
    if (!asked->experiment)
        return false;
    if (!operands[0])
        g_ptr_array_add(asked->experiment->programs, g_steal_pointer(&typed));
    sl_section *const overrides = asked->experiment->overrides;
    sl_set_compiler_options(overrides, &compiler);
    if (name)
        sl_section_add(overrides, "workloads", name, "");
    if (timeout)
        sl_section_add(overrides, "timeout", timeout, "");
    return choose_program(asked, error);
}

static void list_packages(const sl_section *program)
{
    const sl_entry *const packages = sl_section_find(program, "packages");
    puts("g++\nccache");
    for (guint i = 0; packages && i < packages->values->len; i++)
        puts(packages->values->pdata[i]);
}

static sl_build *build_recorder(sl_program *program, const sl_compiler *compiler, GError **error)
{
    g_auto(sl_wrapper) wrapper = sl_recording_wrapper(compiler);
    if (!sl_program_prepare(program, error))
        return NULL;
    sl_print_message("building %s with the recorder", program->name);
    g_autoptr(sl_build) build = sl_build_program(program, &wrapper, "recorder");
    if (sl_check_interrupted(error) || (build->status != SL_BUILT && !sl_fail(error, "%s", build->message)))
        return NULL;
    return g_steal_pointer(&build);
}

static void print_summary(const sl_recording *recording, const char *output)
{
    if (recording->failure)
        sl_print_message("warning: the run %s", recording->failure);
    if (recording->unrecorded_strings)
        sl_print_message(
            "warning: %s more strings were made in forked children or during exit, and are not in the trace",
            sl_whole((double)recording->unrecorded_strings).text);
    g_autofree char *word = sl_shell_word(output);
    printf("Recorded %s steps on %s string%s, from %u process%s. Next:\n"
           "  strlab run -w replay --input %s -s libstdcxx,sso-std,hybrid-std --baseline libstdcxx\n"
           "Add -p process=single if the program starts no thread.\n",
           sl_whole((double)recording->steps).text, sl_whole((double)recording->strings).text,
           sl_plural((double)recording->strings), recording->processes, recording->processes == 1 ? "" : "es",
           word);
}

sl_exit sl_command_record(char **arguments, GError **error)
{
    g_auto(request) asked = {0};
    if (!read_request(arguments, &asked, error))
        return SL_EXIT_BAD_INPUT;
    if (asked.list_packages) {
        list_packages(asked.program);
        return SL_EXIT_DONE;
    }
    g_auto(sl_program) program = {0};
    sl_compiler compiler = {0};
    double seconds = USUAL_SECONDS;
    if (!sl_program_read(&program, asked.program, error) ||
        !((asked.output && *asked.output) || sl_refuse(error, "name the trace to write: add -o FILE")) ||
        !sl_check_trace_destination(asked.output, error) ||
        !sl_parse_seconds_entry(sl_section_find(asked.experiment->overrides, "timeout"), &seconds, error) ||
        !sl_compiler_choose(&compiler, sl_experiment_find(asked.experiment, NULL, "cc"),
                            sl_experiment_find(asked.experiment, NULL, "cflags"), true, error))
        return SL_EXIT_BAD_INPUT;

    g_auto(sl_recording) recording = {0};
    sl_catch_interrupts(true);
    g_autoptr(sl_build) build = build_recorder(&program, &compiler, error);
    if (!build)
        return SL_EXIT_FAILED;
    sl_print_message("recording %s", program.name);
    if (!sl_record_program(build, asked.keeps_bytes, seconds, &recording, error) ||
        sl_check_interrupted(error) || !sl_write_trace_file(asked.output, recording.text, error))
        return SL_EXIT_FAILED;
    print_summary(&recording, asked.output);
    return SL_EXIT_DONE;
}
