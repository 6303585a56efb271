/* The command `strlab import`, which prints a JSON record of a text editor's edits as a strlab trace. */
#include "input/trace.h"

#include <stdio.h>

#include "base/error.h"
#include "cli/commands.h"
#include "cli/options.h"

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
