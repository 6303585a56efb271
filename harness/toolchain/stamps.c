#include "toolchain/stamps.h"

#include <sys/stat.h>

/* ctime, which unlike mtime cannot be set back. */
static char *stamp_line(const char *path)
{
    struct stat about;
    return stat(path, &about) != 0 ? NULL
                                   : g_strdup_printf("%lld.%09ld:%lld %s", (long long)about.st_ctim.tv_sec,
                                                     about.st_ctim.tv_nsec, (long long)about.st_size, path);
}

char *sl_stamp_files(const GPtrArray *paths)
{
    g_autoptr(GString) stamps = g_string_new(NULL);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *line = stamp_line(paths->pdata[i]);
        if (!line)
            return NULL;
        g_string_append_printf(stamps, "\n%s", line);
    }
    return g_strdup(stamps->str);
}

void sl_note_product(const char *note_path, const char *product, const char *stamps)
{
    g_autofree char *note = g_strconcat(product, stamps, NULL);
    g_file_set_contents(note_path, note, -1, NULL);
}

const char *sl_product_if_fresh(const char *note_path)
{
    g_autofree char *note = NULL;
    if (!g_file_get_contents(note_path, &note, NULL, NULL) || !*note)
        return NULL;
    g_auto(GStrv) lines = g_strsplit(note, "\n", -1);
    for (char **line = lines + 1; *line; line++) {
        const char *const space = strchr(*line, ' ');
        g_autofree char *now = space ? stamp_line(space + 1) : NULL;
        if (g_strcmp0(now, *line) != 0)
            return NULL;
    }
    return g_file_test(lines[0], G_FILE_TEST_EXISTS) ? g_intern_string(lines[0]) : NULL;
}
