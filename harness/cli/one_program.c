/* Reads the options that name one program of a user's, and builds that program. */
#include "cli/one_program.h"

#include "base/error.h"
#include "base/values.h"
#include "cli/commands.h"
#include "plan/plan.h"
#include "report/model/wording.h"

enum { DEFAULT_TIMEOUT_SECONDS = 3600 };

void sl_one_program_clear(sl_one_program *chosen)
{
    sl_program_clear(&chosen->program);
    g_clear_pointer(&chosen->experiment, sl_experiment_free);
}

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

bool sl_one_program_parse(sl_one_program *chosen, char **arguments, sl_usage usage, GError **error)
{
    g_autoptr(sl_section) program = sl_section_new(NULL, ""), overrides = sl_section_new(NULL, "");
    sl_option options[] = {
        SL_PROGRAM_OPTIONS(program),
        {"workloads", "NAME", "which of the experiment's programs", 'w', .section = overrides},
        SL_COMPILER_OPTIONS(overrides),
        {"timeout", "SECONDS", "the longest that a run may take (3600)", .section = overrides},
        SL_LIST_PACKAGES_OPTION(&chosen->lists_packages),
        {0}};
    usage.options = options;
    usage.most_operands = 1;
    g_auto(GStrv) operands = sl_parse_options(arguments, usage, NULL, error);
    if (!operands)
        return false;
    if (operands[0] ? program->entries->len > 0 : sl_section_find(overrides, "workloads") != NULL)
        return sl_refuse(error, "give either an experiment and -w, or --source, --build and --run");
    chosen->experiment_name = g_intern_string(operands[0]);
    chosen->experiment =
        operands[0] ? sl_experiment_read(operands[0], error) : sl_experiment_new(arguments[0]);
    if (!chosen->experiment)
        return false;
    if (!operands[0])
        g_ptr_array_add(chosen->experiment->programs, g_steal_pointer(&program));
    sl_section_free(chosen->experiment->overrides);
    chosen->experiment->overrides = g_steal_pointer(&overrides);
    return (chosen->section = choose_program(chosen->experiment, error)) != NULL;
}

void sl_one_program_print_packages(const sl_one_program *chosen)
{
    const sl_entry *const packages = sl_section_find(chosen->section, "packages");
    puts("g++\nccache");
    for (guint i = 0; packages && i < packages->values->len; i++)
        puts(packages->values->pdata[i]);
}

bool sl_one_program_read(sl_one_program *chosen, GError **error)
{
    const sl_experiment *const experiment = chosen->experiment;
    chosen->seconds = DEFAULT_TIMEOUT_SECONDS;
    if (!sl_program_read(&chosen->program, chosen->section, error))
        return false;
    /* A section's `against` is for comparing two sources, and only the present one is built here. */
    chosen->program.against = chosen->program.against_folder = chosen->program.against_commit = NULL;
    return sl_parse_seconds_entry(sl_section_find(experiment->overrides, "timeout"), &chosen->seconds,
                                  error) &&
           sl_compiler_choose(&chosen->compiler, sl_experiment_find_setting(experiment, NULL, "cc"),
                              sl_experiment_find_setting(experiment, NULL, "cflags"), true, error);
}

static void show_build_progress(const char *progress, G_GNUC_UNUSED void *data)
{
    sl_show_progress(&(sl_progress_report){.activity = "building", .detail = progress});
}

sl_build *sl_one_program_build(const sl_one_program *chosen, const sl_wrapper *wrapper, const char *name,
                               GError **error)
{
    g_autoptr(sl_build) build = sl_build_program(&chosen->program, wrapper, name,
                                                 &(sl_build_listener){.report = show_build_progress});
    sl_show_status(SL_ERASE_LINE);
    if (sl_check_interrupted(error) || (build->status != SL_BUILT && !sl_fail(error, "%s", build->message)))
        return NULL;
    return g_steal_pointer(&build);
}
