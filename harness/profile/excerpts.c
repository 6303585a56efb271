/* Copies the text of a profile's lines, and of their callers, from the source that was built. The results can
 * then show that text after the user has edited the files. */
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "profile/attribution.h"

enum { LINES_AROUND = 3, MOST_CALLERS = 5, MOST_CHARACTERS = 200, TAB_WIDTH = 4 };

/* Divides text where a compiler does: at LF, at CR LF, and at a CR alone. */
static GPtrArray *split_into_lines(sl_bytes text)
{
    GPtrArray *const lines = g_ptr_array_new_with_free_func(g_free);
    const char *const end = text.data + text.len;
    for (const char *start = text.data, *at = start; start < end; at++) {
        if (at < end && *at != '\n' && *at != '\r')
            continue;
        g_ptr_array_add(lines, g_strndup(start, (gsize)(at - start)));
        at += at + 1 < end && at[0] == '\r' && at[1] == '\n';
        start = at + 1;
    }
    return lines;
}

/* Returns the lines of a file, or none if it cannot be read. `files` owns them, by the file's interned name.
 */
static const GPtrArray *read_lines(GHashTable *files, const sl_build *build, const char *name)
{
    GPtrArray *lines = g_hash_table_lookup(files, name);
    if (!lines) {
        const sl_workspace *const workspace = build->program->workspace;
        g_autofree char *path = g_build_filename(
            build->copy, sl_subpath_if_inside(workspace->source, workspace->work_dir), name, NULL);
        g_autofree char *text = NULL;
        gsize size = 0;
        g_file_get_contents(path, &text, &size, NULL);
        lines = split_into_lines(sl_without_byte_order_mark((sl_bytes){text ? text : "", size}));
        g_hash_table_insert(files, (gpointer)name, lines);
    }
    return lines;
}

/* Returns a line as interned, printable text. */
static const char *clean_line(const GPtrArray *lines, unsigned number)
{
    g_autoptr(GString) text =
        g_string_new(number >= 1 && number <= lines->len ? lines->pdata[number - 1] : "");
    g_autofree char *spaces = g_strnfill(TAB_WIDTH, ' ');
    g_string_truncate(text, (gsize)4 * MOST_CHARACTERS);
    g_string_replace(text, "\t", spaces, 0);
    g_autofree char *printable = g_strchomp(sl_printable(text->str));
    return sl_intern_and_free(
        g_utf8_substring(printable, 0, MIN(g_utf8_strlen(printable, -1), MOST_CHARACTERS)));
}

static int compare_callers(gconstpointer first, gconstpointer second)
{
    const sl_caller *const a = first, *const b = second;
    return a->work > b->work ? -1 : a->work < b->work ? 1 : sl_compare_source_lines(&a->place, &b->place);
}

void sl_add_source_text(sl_profile *profile, const sl_build *build)
{
    g_autoptr(GHashTable) files = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < profile->lines->len; i++) {
        sl_profile_line *const line = profile->lines->pdata[i];
        const GPtrArray *const text = read_lines(files, build, line->place.file);
        line->excerpt_start = MAX(line->place.number, LINES_AROUND + 1) - LINES_AROUND;
        for (unsigned number = line->excerpt_start;
             number <= MIN(line->place.number + LINES_AROUND, text->len); number++)
            g_ptr_array_add(line->excerpt, (gpointer)clean_line(text, number));
        g_array_sort(line->callers, compare_callers);
        g_array_set_size(line->callers, MIN(line->callers->len, MOST_CALLERS));
        for (guint c = 0; c < line->callers->len; c++) {
            sl_caller *const caller = &g_array_index(line->callers, sl_caller, c);
            caller->text = clean_line(read_lines(files, build, caller->place.file), caller->place.number);
        }
    }
}
