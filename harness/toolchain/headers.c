#include "toolchain/headers.h"

#include <stdlib.h>

#include "base/file.h"
#include "os/layout.h"
#include "os/tool.h"
#include "toolchain/modules.h"

static void add_real_path(GPtrArray *paths, const char *path)
{
    char *const real = realpath(path, NULL);
    if (real)
        g_ptr_array_add(paths, real);
}

/* -MM would leave these out by itself, but with them the user's own -isystem and C_INCLUDE_PATH. */
static bool add_default_folders(GPtrArray *folders, const sl_compiler *compiler, GError **error)
{
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    sl_add_words(command, SL_WORDS("env", "-u", "CPATH", "-u", "C_INCLUDE_PATH", "LC_ALL=C"));
    sl_add_compiler_program(command, compiler, false);
    sl_add_words(command, SL_WORDS("-E", "-v", "-x", "c", "/dev/null"));
    g_ptr_array_add(command, NULL);
    g_auto(sl_tool_output) output = {0};
    if (!sl_run_tool((const char *const *)command->pdata, NULL, &output, error))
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

static void add_strlab_folder(GPtrArray *folders, const char *part)
{
    g_autofree char *include = sl_include_path(part);
    g_autofree char *folder = g_build_filename(include, "strlab", NULL);
    add_real_path(folders, folder);
}

static bool is_among(const char *path, const GPtrArray *places)
{
    g_autofree char *real = realpath(path, NULL);
    for (guint i = 0; real && i < places->len; i++)
        if (sl_path_within(real, places->pdata[i]))
            return true;
    return false;
}

bool sl_hash_workload_headers(const sl_compiler *compiler, const char *source, const char **sha256,
                              GError **error)
{
    g_autoptr(GPtrArray) files = sl_workload_dependencies(compiler, source, error);
    g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
    if (!files || !add_default_folders(left_out, compiler, error))
        return false;
    add_strlab_folder(left_out, "strategies");
    add_strlab_folder(left_out, "workloads");
    add_real_path(left_out, source);
    g_autoptr(GString) hashes = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        if (is_among(files->pdata[i], left_out))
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
