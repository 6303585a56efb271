/* strlab-prebuild FOLDER compiles every built-in strategy (string implementation) and workload into shared
 * libraries in FOLDER. The folder is installed with strlab, so that an installed copy needs no compiler. */
#include <err.h>

#include <glib/gstdio.h>

#include "base/file.h"
#include "toolchain/strategies.h"

static const char *folder;

/* Copies a module (a shared library) to FOLDER. `module` is NULL if its build failed, and then the error is
 * already set. */
static bool copy_to_folder(const char *module, const char *name, const char *suffix, GError **error)
{
    g_autofree char *file = sl_installed_module_name(name, suffix);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    g_autoptr(GBytes) bytes = module ? sl_read_file(module, G_MAXINT, error) : NULL;
    return bytes &&
           g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), error);
}

/* Builds the modules of one strategy, or the modules of the workloads if `item` is NULL. */
static bool prebuild(gpointer item, GError **error)
{
    static const sl_compiler default_compiler = {0};
    sl_known_strategy *const strategy = item;
    if (!strategy)
        return copy_to_folder(sl_build_workloads(&default_compiler, SL_ALL_WORKLOADS, false, error), NULL, "",
                              error) &&
               copy_to_folder(sl_build_workloads(&default_compiler, SL_ALL_WORKLOADS, true, error), NULL,
                              ".counted", error);
    return sl_load_strategy(strategy, error) &&
           (strategy->missing || (copy_to_folder(strategy->module, strategy->name, "", error) &&
                                  copy_to_folder(sl_build_strategy(&strategy->spec, true, error),
                                                 strategy->name, ".counted", error) &&
                                  copy_to_folder(sl_build_inlined(&strategy->spec, SL_ALL_WORKLOADS, error),
                                                 strategy->name, ".inlined", error)));
}

/* An earlier build may have left modules of a strategy that can no longer be built. */
static void remove_old_modules(void)
{
    g_mkdir_with_parents(folder, 0777);
    g_autoptr(GPtrArray) modules = sl_folder_paths(folder, "*.so", NULL);
    for (guint i = 0; modules && i < modules->len; i++)
        g_unlink(modules->pdata[i]);
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "usage: strlab-prebuild FOLDER");
    folder = argv[1];
    remove_old_modules();
    g_autoptr(sl_strategy_list) strategies = sl_strategy_list_new();
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    g_ptr_array_add(items, NULL);
    g_ptr_array_add(items, strategies->nothing);
    g_ptr_array_extend(items, strategies->all, NULL, NULL);
    g_autoptr(GError) error = NULL;
    if (!sl_for_each_in_parallel(items, prebuild, &error))
        errx(1, "%s", error->message);
    return 0;
}
