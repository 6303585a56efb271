/* Recognises and writes the files that hold traces of string operations, plain or gzipped. */
#include "input/trace.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include <gio/gio.h>
#include <zlib.h>

#include "base/error.h"

bool sl_is_trace_file(const char *path)
{
    gzFile file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? gzopen(path, "rbe") : NULL;
    if (!file)
        return false;
    char start[4096];
    const int len = gzread(file, start, sizeof start);
    gzclose(file);
    g_autoptr(GBytes) text = g_bytes_new_static(start, (gsize)MAX(len, 0));
    return sl_is_trace(text);
}

bool sl_check_trace_destination(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) == 0 && !(S_ISREG(status.st_mode) && status.st_size == 0) &&
        !sl_is_trace_file(path))
        return sl_refuse(error, "'%s' exists and is not a trace, so it is left as it is", path);
    g_autofree char *parent = g_path_get_dirname(path), *folder = g_strconcat(parent, "/", NULL);
    return access(folder, W_OK) == 0 || sl_refuse(error, "cannot write '%s': %s", path, g_strerror(errno));
}

static GBytes *compress_with_gzip(GBytes *text, GError **error)
{
    g_autoptr(GOutputStream) memory = g_memory_output_stream_new_resizable();
    g_autoptr(GZlibCompressor) compressor =
        g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, Z_BEST_SPEED);
    g_autoptr(GOutputStream) stream = g_converter_output_stream_new(memory, G_CONVERTER(compressor));
    return g_output_stream_write_all(stream, g_bytes_get_data(text, NULL), g_bytes_get_size(text), NULL, NULL,
                                     error) &&
                   g_output_stream_close(stream, NULL, error)
               ? g_memory_output_stream_steal_as_bytes(G_MEMORY_OUTPUT_STREAM(memory))
               : NULL;
}

bool sl_write_trace_file(const char *path, GBytes *text, GError **error)
{
    g_autoptr(GBytes) contents =
        g_str_has_suffix(path, ".gz") ? compress_with_gzip(text, error) : g_bytes_ref(text);
    return contents && g_file_set_contents(path, g_bytes_get_data(contents, NULL),
                                           (gssize)g_bytes_get_size(contents), error);
}
