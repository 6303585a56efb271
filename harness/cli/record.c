/* The two commands that make a trace (a log of string operations). `strlab record` rebuilds and runs a user's
   program to log its operations, and `strlab import` converts a text editor's JSON record of edits. */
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

enum { DEFAULT_TIMEOUT_SECONDS = 3600 };

/* Returns the [program] section that -w names, or the experiment's only one. Sets an error if there is no
 * such section. */
static const sl_section *choose_program(const sl_experiment *experiment, GError **error)
{
    g_autoptr(GPtrArray) chosen = sl_chosen_programs(experiment);
    if (chosen->len == 1)
        return chosen->pdata[0];
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < experiment->programs->len; i++)
        g_ptr_array_add(names, (gpointer)((const sl_section *)experiment->programs->pdata[i])->name);
    if (names->len == 0)
        sl_refuse(error, "the experiment has no [program NAME] section");
    else
        sl_refuse(error, "choose one program with -w NAME; the experiment has %s",
                  sl_list_names(names, G_MAXUINT));
    return NULL;
}

typedef struct record_options {
    const char *output;
    gboolean keeps_bytes, list_packages;
} record_options;

/* Returns the experiment file that the command line names, or an experiment made from --build and --run. */
static sl_experiment *parse_command_line(char **arguments, record_options *asked, GError **error)
{
    g_autoptr(sl_section) program = sl_section_new(NULL, ""), overrides = sl_section_new(NULL, "");
    sl_option options[] = {
        SL_PROGRAM_OPTIONS(program),
        {"output", "FILE", "the trace to write; it is gzipped if FILE ends in .gz", 'o',
         .text = &asked->output},
        {"bytes", NULL, "record the strings' text, and not only their lengths", .flag = &asked->keeps_bytes},
        {"workloads", "NAME", "which of the experiment's programs", 'w', .section = overrides},
        SL_COMPILER_OPTIONS(overrides),
        {"timeout", "SECONDS", "the longest that the run may take (3600)", .section = overrides},
        SL_LIST_PACKAGES_OPTION(&asked->list_packages),
        {0}};
    const sl_usage usage = {
        "record [EXPERIMENT | --source DIR --build COMMAND --run COMMAND] -o FILE",
        "Rebuild a C++ program, unedited, and write a trace of what one run does to its "
        "strings.\nBoth commands run in a shell with your rights, in a private copy of DIR.",
        1, .options = options};
    g_auto(GStrv) operands = sl_parse_options(arguments, usage, NULL, error);
    if (!operands)
        return NULL;
    if (operands[0] ? program->entries->len > 0 : sl_section_find(overrides, "workloads") != NULL) {
        sl_refuse(error, "give either an experiment and -w, or --source, --build and --run");
        return NULL;
    }
    sl_experiment *const experiment =
        operands[0] ? sl_experiment_read(operands[0], error) : sl_experiment_new("record");
    if (!experiment)
        return NULL;
    if (!operands[0])
        g_ptr_array_add(experiment->programs, g_steal_pointer(&program));
    sl_section_free(experiment->overrides);
    experiment->overrides = g_steal_pointer(&overrides);
    return experiment;
}

static void print_needed_packages(const sl_section *program)
{
    const sl_entry *const packages = sl_section_find(program, "packages");
    puts("g++\nccache");
    for (guint i = 0; packages && i < packages->values->len; i++)
        puts(packages->values->pdata[i]);
}

static sl_build *build_program_with_recorder(sl_program *program, const sl_compiler *compiler, GError **error)
{
    g_auto(sl_wrapper) wrapper = sl_compiler_wrapper_for_recording(compiler);
    if (!sl_program_prepare(program, error))
        return NULL;
    sl_print_message("building %s with the recorder", program->name);
    g_autoptr(sl_build) build = sl_build_program(program, &wrapper, "recorder", NULL);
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
    g_autofree char *word = sl_quote_shell_word(output);
    printf("Recorded %s steps on %s string%s, from %u process%s. Next:\n"
           "  strlab run -w replay --input %s -s libstdcxx,sso-std,hybrid-std --baseline libstdcxx\n"
           "Add -p process=single if the program starts no thread.\n",
           sl_whole((double)recording->steps).text, sl_whole((double)recording->strings).text,
           sl_plural((double)recording->strings), recording->processes, recording->processes == 1 ? "" : "es",
           word);
}

sl_exit sl_command_record(char **arguments, GError **error)
{
    record_options asked = {0};
    g_autoptr(sl_experiment) experiment = parse_command_line(arguments, &asked, error);
    const sl_section *const section = experiment ? choose_program(experiment, error) : NULL;
    if (!section)
        return SL_EXIT_BAD_INPUT;
    if (asked.list_packages) {
        print_needed_packages(section);
        return SL_EXIT_DONE;
    }
    g_auto(sl_program) program = {0};
    sl_compiler compiler = {0};
    double seconds = DEFAULT_TIMEOUT_SECONDS;
    if (!sl_program_read(&program, section, error) ||
        !((asked.output && *asked.output) || sl_refuse(error, "name the trace to write: add -o FILE")) ||
        !sl_check_trace_destination(asked.output, error) ||
        !sl_parse_seconds_entry(sl_section_find(experiment->overrides, "timeout"), &seconds, error) ||
        !sl_compiler_choose(&compiler, sl_experiment_find_setting(experiment, NULL, "cc"),
                            sl_experiment_find_setting(experiment, NULL, "cflags"), true, error))
        return SL_EXIT_BAD_INPUT;

    g_auto(sl_recording) recording = {0};
    sl_catch_interrupts(true);
    g_autoptr(sl_build) build = build_program_with_recorder(&program, &compiler, error);
    if (!build)
        return SL_EXIT_FAILED;
    sl_print_message("recording %s", program.name);
    if (!sl_record_program(build, asked.keeps_bytes, seconds, &recording, error) ||
        sl_check_interrupted(error) || !sl_write_trace_file(asked.output, recording.text, error))
        return SL_EXIT_FAILED;
    print_summary(&recording, asked.output);
    return SL_EXIT_DONE;
}

sl_exit sl_command_import(char **arguments, GError **error)
{
    const sl_usage usage = {"import FILE",
                            "Print an editing trace (JSON, gzipped or plain) as a strlab trace.",
                            .most_operands = 1};
    g_auto(GStrv) operands = sl_parse_options(arguments, usage, NULL, error);
    g_autoptr(GString) trace = g_string_new(NULL);
    if (!operands || !(operands[0] || sl_refuse(error, "name the editing trace: strlab import FILE")) ||
        !sl_import_editing_trace(operands[0], trace, error))
        return SL_EXIT_BAD_INPUT;
    fwrite(trace->str, 1, trace->len, stdout);
    return SL_EXIT_DONE;
}
