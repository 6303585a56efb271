/* Lists the Debian packages that an experiment uses, so that they can be installed before it runs. */
#include "base/names.h"
#include "input/source.h"
#include "plan/plan.h"
#include "toolchain/allocators.h"

/* `list` is NULL or holds comma-separated names. */
static void add_packages(GPtrArray *packages, const char *list)
{
    g_autoptr(GPtrArray) names = sl_names_split(list ? list : "");
    for (guint i = 0; i < names->len; i++)
        sl_names_add(packages, names->pdata[i]);
}

/* Each value of `entry`, which may be NULL, names a string implementation, alone or as
 * STRATEGY:MACRO=LIST. */
static void add_strategy_packages(GPtrArray *packages, const sl_strategy_list *strategies,
                                  const sl_entry *entry)
{
    for (guint i = 0; entry && i < entry->values->len; i++) {
        g_autofree char *name = g_strndup(entry->values->pdata[i], strcspn(entry->values->pdata[i], ":"));
        const sl_known_strategy *const strategy = sl_choose_strategy(strategies, name, "", NULL);
        add_packages(packages, strategy ? strategy->packages : NULL);
    }
}

static void add_section_packages(GPtrArray *packages, const sl_experiment *experiment,
                                 const sl_section *section, const sl_experiment *defaults,
                                 const sl_strategy_list *strategies)
{
    const sl_entry *const listed = sl_experiment_find_setting(experiment, section, "strategies");
    add_strategy_packages(packages, strategies,
                          listed ? listed : sl_section_find(defaults->general, "strategies"));
    const sl_entry *const allocators = sl_experiment_find_setting(experiment, section, "allocator");
    for (guint i = 0; allocators && i < allocators->values->len; i++)
        add_packages(packages, sl_allocator_package(allocators->values->pdata[i]));
    const sl_entry *const inputs = sl_experiment_find_setting(experiment, section, "input");
    for (guint i = 0; inputs && i < inputs->values->len; i++)
        add_packages(packages, sl_corpus_package(inputs->values->pdata[i]));
    const sl_entry *const named = sl_section_find(section, "packages");
    for (guint i = 0; named && i < named->values->len; i++)
        add_packages(packages, named->values->pdata[i]);
}

GPtrArray *sl_list_needed_packages(const sl_experiment *experiment, const sl_strategy_list *strategies,
                                   GError **error)
{
    g_autoptr(sl_experiment) defaults = sl_read_stock_experiment("default", error);
    g_autoptr(sl_experiment) program_defaults = defaults ? sl_read_stock_experiment("programs", error) : NULL;
    if (!program_defaults)
        return NULL;
    GPtrArray *const packages = g_ptr_array_new();
    for (guint i = 0; i < experiment->workloads->len; i++)
        add_section_packages(packages, experiment, experiment->workloads->pdata[i], defaults, strategies);
    if (experiment->programs->len == 0 || sl_experiment_find_setting(experiment, NULL, "workloads"))
        add_section_packages(packages, experiment, NULL, defaults, strategies);
    g_autoptr(GPtrArray) programs = sl_chosen_programs(experiment);
    for (guint i = 0; i < programs->len; i++) {
        add_packages(packages,
                     sl_section_find(programs->pdata[i], "against") ? "g++, ccache, git" : "g++, ccache");
        add_section_packages(packages, experiment, programs->pdata[i], program_defaults, strategies);
    }
    add_strategy_packages(packages, strategies, sl_experiment_find_setting(experiment, NULL, "knob"));
    return packages;
}
