/* Hashes the headers of a user's workload (a benchmark), so that stored results can tell when the workload
 * has changed. The hash leaves out paths, strlab's headers and the system's headers. So it stays the same
 * when the workload is moved, or when strlab, the compiler or the C library is upgraded. */
#include <stdlib.h>

#include "base/file.h"
#include "os/layout.h"
#include "toolchain/catalogue.h"

static void add_real_path(GPtrArray *paths, const char *path)
{
    char *const real = realpath(path, NULL);
    if (real)
        g_ptr_array_add(paths, real);
}

/* Adds the folders that the compiler searches by default. The compiler's option -MM would omit the system's
 * headers, but would also omit the user's headers that are found through -isystem or C_INCLUDE_PATH. */
static bool add_system_include_folders(GPtrArray *folders, const sl_compiler *compiler, GError **error)
{
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    SL_ADD_WORDS(command, "env", "-u", "CPATH", "-u", "C_INCLUDE_PATH", "LC_ALL=C");
    sl_add_compiler_program(command, compiler, false);
    SL_ADD_WORDS(command, "-E", "-v", "-x", "c", "/dev/null");
    g_auto(sl_tool_output) output = {0};
    if (!sl_run_word_list(command, &output, error))
        return false;
    g_auto(GStrv) lines = g_strsplit(output.err, "\n", -1);
    bool in_list = false;
    for (char **line = lines; *line; line++) {
        if (in_list && **line == ' ')
            add_real_path(folders, *line + 1);
        else
            in_list = g_str_equal(*line, "#include <...> search starts here:");
    }
    return true;
}

static bool is_within_any(const char *path, const GPtrArray *places)
{
    g_autofree char *real = realpath(path, NULL);
    for (guint i = 0; real && i < places->len; i++)
        if (sl_subpath_if_inside(real, places->pdata[i]))
            return true;
    return false;
}

bool sl_hash_workload_headers(const sl_compiler *compiler, const char *source, const char **sha256,
                              GError **error)
{
    g_autoptr(GPtrArray) files = sl_list_workload_files(compiler, source, error);
    g_autoptr(GPtrArray) excluded = g_ptr_array_new_with_free_func(g_free);
    if (!files || !add_system_include_folders(excluded, compiler, error))
        return false;
    for (const char *const *part = SL_WORDS("strategies", "workloads"); *part; part++) {
        g_autofree char *include = sl_include_path(*part), *folder = g_strconcat(include, "/strlab", NULL);
        add_real_path(excluded, folder);
    }
    add_real_path(excluded, source);
    g_autoptr(GString) hashes = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        if (is_within_any(files->pdata[i], excluded))
            continue;
        g_autofree char *hash = sl_hash_file(files->pdata[i], error);
        if (!hash)
            return false;
        g_string_append(hashes, hash);
    }
    g_autofree char *all = g_compute_checksum_for_string(G_CHECKSUM_SHA256, hashes->str, -1);
    *sha256 = hashes->len ? g_intern_string(all) : NULL;
    return true;
}
