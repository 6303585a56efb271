/* The two commands that make a trace (a log of string operations). `strlab record` rebuilds and runs a user's
   program to log its operations, and `strlab import` converts a text editor's JSON record of edits. */
#include "base/error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/one_program.h"
#include "input/trace.h"
#include "program/recording.h"
#include "report/model/wording.h"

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
    const char *output = NULL;
    gboolean keeps_bytes = FALSE;
    sl_option options[] = {
        {"output", "FILE", "the trace to write; it is gzipped if FILE ends in .gz", 'o', .text = &output},
        {"bytes", NULL, "record the strings' text, and not only their lengths", .flag = &keeps_bytes},
        {0}};
    const sl_usage usage = {
        "record [EXPERIMENT | --source DIR --build COMMAND --run COMMAND] -o FILE",
        "Rebuild a C++ program, unedited, and write a trace of what one run does to its "
        "strings.\nBoth commands run in a shell with your rights, in a private copy of DIR.",
        .more_options = options};
    g_auto(sl_one_program) chosen = {0};
    if (!sl_one_program_parse(&chosen, arguments, usage, error))
        return SL_EXIT_BAD_INPUT;
    if (chosen.lists_packages) {
        sl_one_program_print_packages(&chosen);
        return SL_EXIT_DONE;
    }
    if (!sl_one_program_read(&chosen, error) ||
        !((output && *output) || sl_refuse(error, "name the trace to write: add -o FILE")) ||
        !sl_check_trace_destination(output, error))
        return SL_EXIT_BAD_INPUT;

    sl_catch_interrupts(true);
    if (!sl_program_prepare(&chosen.program, error))
        return SL_EXIT_FAILED;
    sl_print_message("building %s with the recorder", chosen.program.name);
    g_auto(sl_wrapper) wrapper = sl_compiler_wrapper_for_recording(&chosen.compiler);
    g_autoptr(sl_build) build = sl_one_program_build(&chosen, &wrapper, "recorder", error);
    if (!build)
        return SL_EXIT_FAILED;
    sl_print_message("recording %s", chosen.program.name);
    g_auto(sl_recording) recording = {0};
    if (!sl_record_program(build, keeps_bytes, chosen.seconds, &recording, error) ||
        sl_check_interrupted(error) || !sl_write_trace_file(output, recording.text, error))
        return SL_EXIT_FAILED;
    print_summary(&recording, output);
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
