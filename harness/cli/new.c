/* `strlab new` writes a working plugin (a string implementation) or workload (a benchmark) from a template,
 * for the user to edit. */
#include <errno.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "os/layout.h"
#include "toolchain/catalogue.h"
#include "toolchain/strategies.h"

static bool check_strategy_name(const char *name, GError **error)
{
    if (!name)
        return sl_refuse(error, "give the strategy a name: strlab new NAME");
    g_autoptr(sl_strategy_list) built_in = sl_strategy_list_new();
    if (!sl_matches_regex("^[A-Za-z0-9_][-A-Za-z0-9_.+]{0,63}\\z", name))
        return sl_refuse(error, "bad name '%s': use up to 64 letters, digits and - _ . +", name);
    return !sl_find_strategy(built_in, name) ||
           sl_refuse(error, "'%s' is the name of a built-in strategy; choose another", name);
}

static bool check_workload_name(const char *name, GError **error)
{
    if (!name)
        return sl_refuse(error, "give the workload a name: strlab new --workload NAME");
    g_autoptr(GPtrArray) catalogue =
        sl_check_identifier(name, "name", error) ? sl_catalogue_new(&(sl_compiler){0}, error) : NULL;
    return catalogue && (!sl_workload_name_is_taken(catalogue, name) ||
                         sl_refuse(error, "'%s' is the name of a built-in workload; choose another", name));
}

sl_exit sl_command_new(char **arguments, GError **error)
{
    gboolean is_workload = FALSE;
    sl_option options[] = {{"workload", NULL, "write a workload, not a strategy", .flag = &is_workload}, {0}};
    const sl_usage usage = {"new [--workload] NAME",
                            "Write NAME.c, a short working plugin or workload. It never overwrites a file.",
                            1, .options = options};
    g_auto(GStrv) operands = sl_parse_options(arguments, usage, NULL, error);
    if (operands && operands[0] && g_str_has_suffix(operands[0], ".c"))
        operands[0][strlen(operands[0]) - 2] = '\0';
    g_autofree char *template_path =
        sl_source_path(is_workload ? "workloads/template.c.in" : "harness/check/template.c.in");
    g_autofree char *template = NULL;
    if (!operands ||
        !(is_workload ? check_workload_name(operands[0], error) : check_strategy_name(operands[0], error)) ||
        !g_file_get_contents(template_path, &template, NULL, error))
        return SL_EXIT_BAD_INPUT;

    g_autoptr(GString) source = g_string_new(template);
    g_autofree char *identifier = g_strdelimit(g_strdup(operands[0]), "-", '_');
    g_string_replace(source, "@NAME@", operands[0], 0);
    g_string_replace(source, "@ID@", identifier, 0);
    g_autofree char *path = g_strconcat(operands[0], ".c", NULL);
    g_autoptr(FILE) file = fopen(path, "wxe");
    if (!file && errno == EEXIST)
        sl_refuse(error, "'%s' already exists, and is left as it is", path);
    else if (!file || fputs(source->str, file) == EOF || fflush(file) != 0)
        sl_refuse(error, "cannot write '%s': %s", path, g_strerror(errno));
    else if (is_workload)
        sl_print_message("wrote %s. Next: strlab run -w %s", path, path);
    else
        sl_print_message("wrote %s. Next: strlab check %s && strlab run --plugin %s", path, path, path);
    return SL_EXIT_DONE;
}
