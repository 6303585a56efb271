/* Reads a data file that the user names, unpacking gzip and refusing other compressed formats. */
#include "input/source.h"

#include <gio/gio.h>
#define ZLIB_CONST
#include <zlib.h>

#include "base/error.h"
#include "base/file.h"

enum { SIGNATURE_SIZE = 64 }; /* a file is not compressed if it starts with this much UTF-8 */

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(z_stream, inflateEnd)

/* Refuses contents that are in a compressed format. GIO recognises the formats from the system's MIME
 * database, which Debian's shared-mime-info holds. */
static bool check_not_compressed(GBytes *contents, const char *path, GError **error)
{
    gsize size = 0;
    const char *const data = g_bytes_get_data(contents, &size);
    if (g_utf8_validate_len(data, MIN(size, SIGNATURE_SIZE), NULL))
        return true;
    g_autofree char *type = g_content_type_guess(NULL, (const guchar *)data, size, NULL);
    return !g_regex_match_simple("^application/.*(zip|\\b(xz|zstd|lz|rar|compress|opendocument))", type, 0,
                                 0) ||
           sl_refuse(error,
                     "'%s' is compressed (%s); unpack it first, since gzip is read, but not bzip2, xz, zstd, "
                     "zip or gzip twice",
                     path, type);
}

/* Prepares to unpack the next member of a gzip file, which may be several joined together. Skips zero
 * padding, and returns Z_STREAM_END if no member follows. */
static int start_next_member(z_stream *stream)
{
    for (; stream->avail_in > 0 && *stream->next_in == 0; stream->avail_in--)
        stream->next_in++;
    return stream->avail_in > 0 ? inflateReset(stream) : Z_STREAM_END;
}

/* Unpacks gzip data. This calls inflate, because gzread would take a damaged later member for the end of the
 * file. */
static GBytes *gunzip(GBytes *packed, const char *path, size_t limit, GError **error)
{
    g_auto(z_stream) stream = {.next_in = g_bytes_get_data(packed, NULL),
                               .avail_in = (uInt)g_bytes_get_size(packed)};
    g_autoptr(GString) contents = g_string_new(NULL);
    int status = inflateInit2(&stream, MAX_WBITS + 16);
    while (status == Z_OK) {
        Bytef block[1 << 16];
        stream.next_out = block;
        stream.avail_out = sizeof block;
        status = inflate(&stream, Z_NO_FLUSH);
        const size_t got = sizeof block - stream.avail_out;
        if (got > limit - contents->len) {
            sl_refuse(error, "'%s' unpacks to more than the limit of %zu MiB", path, limit >> 20);
            return NULL;
        }
        g_string_append_len(contents, (const char *)block, (gssize)got);
        if (status == Z_STREAM_END)
            status = start_next_member(&stream);
    }
    if (status == Z_STREAM_END)
        return g_string_free_to_bytes(g_steal_pointer(&contents));
    if (status == Z_MEM_ERROR)
        sl_fail(error, "out of memory while unpacking '%s'", path);
    else
        sl_refuse(error, "cannot read '%s': the gzip data is %s", path,
                  status == Z_BUF_ERROR ? "cut off" : "damaged");
    return NULL;
}

GBytes *sl_read_unpacked(const char *path, size_t limit, GError **error)
{
    g_autoptr(GBytes) stored = sl_read_file(path, limit, error);
    if (!stored)
        return NULL;
    g_autoptr(GBytes) contents = strncmp(g_bytes_get_data(stored, NULL), "\x1f\x8b", 2) == 0
                                     ? gunzip(stored, path, limit, error)
                                     : g_bytes_ref(stored);
    return contents && check_not_compressed(contents, path, error) ? g_steal_pointer(&contents) : NULL;
}
