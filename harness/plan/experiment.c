/* An experiment is an INI file, or the equivalent options, that says what to measure. This creates
 * experiments, looks up their settings, and finds and reads experiment files. */
#include "plan/experiment.h"

#include "base/error.h"
#include "base/names.h"
#include "input/source.h"
#include "os/layout.h"

enum { LONGEST_FILE = 16 << 20 };

static GPtrArray *new_sections(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)sl_section_free);
}

sl_experiment *sl_experiment_new(const char *name)
{
    sl_experiment *const experiment = g_new(sl_experiment, 1);
    *experiment = (sl_experiment){g_intern_string(name), sl_section_new(NULL, ""), sl_section_new(NULL, ""),
                                  new_sections(),        new_sections(),           new_sections()};
    return experiment;
}

void sl_experiment_free(sl_experiment *experiment)
{
    sl_section_free(experiment->general);
    sl_section_free(experiment->overrides);
    g_ptr_array_unref(experiment->workloads);
    g_ptr_array_unref(experiment->plugins);
    g_ptr_array_unref(experiment->programs);
    g_free(experiment);
}

const sl_entry *sl_experiment_find_setting(const sl_experiment *experiment, const sl_section *section,
                                           const char *key)
{
    const sl_entry *entry = sl_section_find(experiment->overrides, key);
    if (!entry)
        entry = sl_section_find(section, key);
    return entry ? entry : sl_section_find(experiment->general, key);
}

GPtrArray *sl_stock_experiment_names(void)
{
    GPtrArray *const names = g_ptr_array_new();
    g_autofree char *folder = sl_source_path("harness/experiments");
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *file; listing && (file = g_dir_read_name(listing));) {
        g_autofree char *name = g_str_has_suffix(file, ".ini") ? g_strndup(file, strlen(file) - 4) : NULL;
        if (name)
            sl_names_add(names, name);
    }
    sl_names_sort(names);
    return names;
}

static sl_experiment *read_experiment_file(const char *path, GError **error)
{
    g_autoptr(GBytes) text = sl_read_unpacked(path, LONGEST_FILE, error);
    return text ? sl_experiment_parse(g_bytes_get_data(text, NULL), g_bytes_get_size(text), path, error)
                : NULL;
}

sl_experiment *sl_read_stock_experiment(const char *name, GError **error)
{
    g_autofree char *relative = g_strdup_printf("harness/experiments/%s.ini", name);
    g_autofree char *path = sl_source_path(relative);
    return read_experiment_file(path, error);
}

sl_experiment *sl_read_default_experiment(const sl_section *overrides, GError **error)
{
    sl_experiment *const experiment = sl_read_stock_experiment("default", error);
    if (experiment && sl_section_find(overrides, "workloads"))
        g_ptr_array_set_size(experiment->workloads, 0);
    return experiment;
}

sl_experiment *sl_experiment_read(const char *name, GError **error)
{
    g_autoptr(GPtrArray) stock = sl_stock_experiment_names();
    const char *const stock_name = sl_match_choice(stock, name, "experiment", "", NULL);
    if (stock_name && !g_file_test(name, G_FILE_TEST_IS_REGULAR))
        return sl_read_stock_experiment(stock_name, error);
    if (g_file_test(name, G_FILE_TEST_EXISTS))
        return read_experiment_file(name, error);
    g_autofree char *names = sl_names_join(stock);
    sl_refuse(error, "there is no experiment file '%s'; the stock experiments are: %s", name, names);
    return NULL;
}
