/* Reads, writes and hashes whole files, and handles their paths. */
#include "base/file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

GBytes *sl_read_file(const char *path, size_t limit, GError **error)
{
    g_autoptr(FILE) file =
        g_str_equal(path, SL_STANDARD_INPUT) ? fdopen(dup(STDIN_FILENO), "rb") : fopen(path, "rbe");
    struct stat status = {0};
    g_autoptr(GString) contents = g_string_new(NULL);
    if (file && fstat(fileno(file), &status) == 0 && (size_t)status.st_size <= limit) {
        char block[1 << 16];
        for (size_t got; contents->len <= limit && (got = fread(block, 1, sizeof block, file));)
            g_string_append_len(contents, block, (gssize)got);
    }
    if (S_ISDIR(status.st_mode))
        sl_refuse(error, "'%s' is a folder, not a file", path);
    else if (!file || ferror(file))
        sl_refuse(error, "cannot read '%s': %s", path, g_strerror(errno));
    else if ((size_t)status.st_size > limit || contents->len > limit)
        sl_refuse(error, "'%s' is over the limit of %zu MiB", path, limit >> 20);
    else
        return g_string_free_to_bytes(g_steal_pointer(&contents));
    return NULL;
}

bool sl_folder_has_entry(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

char *sl_expand_home(const char *path)
{
    return g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL) : g_strdup(path);
}

const char *sl_path_relative_to(const char *path, const char *folder)
{
    const size_t len = g_str_equal(folder, "/") ? 0 : strlen(folder);
    const bool is_within = strncmp(path, folder, len) == 0 && (path[len] == '/' || !path[len]);
    return is_within ? path + len + (path[len] == '/') : NULL;
}

bool sl_write_all(int fd, const char *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t written = TEMP_FAILURE_RETRY(write(fd, data + done, size - done));
        if (written <= 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

char *sl_hash_file(const char *path, GError **error)
{
    g_autoptr(GBytes) contents = sl_read_file(path, (size_t)1 << 30, error);
    return contents ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, contents) : NULL;
}
