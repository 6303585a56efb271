/* strlab-prebuild FOLDER: builds every built-in module into FOLDER, which is installed so that an installed
 * copy needs no compiler. */
#include <err.h>

#include <glib/gstdio.h>

#include "base/file.h"
#include "os/parallel.h"
#include "toolchain/strategies.h"

static const char *folder;

static bool save(const char *module, const char *strategy, const char *kind, GError **error)
{
    g_autofree char *name = sl_installed_module_name(strategy, kind);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GBytes) bytes = module ? sl_read_file(module, G_MAXINT, error) : NULL;
    return bytes &&
           g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), error);
}

/* NULL stands for the workloads. */
static bool prebuild(gpointer item, GError **error)
{
    static const sl_compiler own = {0};
    sl_known_strategy *const one = item;
    if (!one)
        return save(sl_build_workloads(&own, SL_ALL_WORKLOADS, false, error), NULL, "", error) &&
               save(sl_build_workloads(&own, SL_ALL_WORKLOADS, true, error), NULL, ".counted", error);
    return sl_load_strategy(one, error) &&
           (one->missing ||
            (save(one->module, one->name, "", error) &&
             save(sl_build_strategy(&one->spec, true, error), one->name, ".counted", error) &&
             save(sl_build_inlined(&one->spec, SL_ALL_WORKLOADS, error), one->name, ".inlined", error)));
}

/* What an earlier build left may belong to a strategy that can no longer be built. */
static void empty_folder(void)
{
    g_mkdir_with_parents(folder, 0777);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_str_has_suffix(name, ".so"))
            g_unlink(path);
    }
}

int main(int argc, char **argv)
{
    if (argc != 2)
        errx(2, "usage: strlab-prebuild FOLDER");
    folder = argv[1];
    empty_folder();
    g_autoptr(sl_strategy_list) strategy_list = sl_strategy_list_new();
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    g_ptr_array_add(items, NULL);
    g_ptr_array_add(items, strategy_list->nothing);
    g_ptr_array_extend(items, strategy_list->all, NULL, NULL);
    g_autoptr(GError) error = NULL;
    if (!sl_for_each_in_parallel(items, prebuild, &error))
        errx(1, "%s", error->message);
    return 0;
}
