/* Finds strlab's own programs, sources and headers, both in a build folder and in an installation. */
#include "os/layout.h"

#include <glib.h>

#include "base/text.h"
#include "config.h"

typedef struct layout {
    char *built, *sources;
    char *include; /* NULL in a build folder */
} layout;

/* Searches upwards from `folder` for the file that marks a build folder, and holds the sources' path. */
static bool find_build_folder(layout *found, const char *folder)
{
    g_autofree char *marker = g_build_filename(folder, "strlab-uninstalled", NULL);
    g_autofree char *parent = g_path_get_dirname(folder);
    if (!g_file_get_contents(marker, &found->sources, NULL, NULL))
        return !g_str_equal(parent, "/") && find_build_folder(found, parent);
    g_strchomp(found->sources);
    found->built = g_strdup(folder);
    return true;
}

/* An installation's folders are found relative to the running program, so the installation may be moved. */
static const layout *get_layout(void)
{
    static layout found;
    static gsize is_found;
    if (!g_once_init_enter(&is_found))
        return &found;
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/");
    g_autofree char *installed = g_canonicalize_filename(SL_BIN_TO_BUILT "/harness/strlab-worker", folder);
    if (g_file_test(installed, G_FILE_TEST_EXISTS) || !find_build_folder(&found, folder)) {
        found.built = g_canonicalize_filename(SL_BIN_TO_BUILT, folder);
        found.sources = g_canonicalize_filename(SL_BIN_TO_SOURCES, folder);
        found.include = g_canonicalize_filename(SL_BIN_TO_INCLUDE, folder);
    }
    g_once_init_leave(&is_found, 1);
    return &found;
}

char *sl_built_path(const char *relative)
{
    return g_build_filename(get_layout()->built, relative, NULL);
}

char *sl_source_path(const char *relative)
{
    return g_build_filename(get_layout()->sources, relative, NULL);
}

char *sl_include_path(const char *part)
{
    return sl_is_installed() ? g_strdup(get_layout()->include)
                             : g_build_filename(get_layout()->sources, part, "include", NULL);
}

bool sl_is_installed(void)
{
    return get_layout()->include != NULL;
}

const char *sl_own_command(void)
{
    const char *const script = g_getenv("STRLAB_COMMAND");
    return script ? sl_intern_and_free(sl_quote_shell_word(script)) : "strlab";
}
