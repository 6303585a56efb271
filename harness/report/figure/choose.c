/* Finds the figures that a user means by a name, or says which names there are. */
#include "base/error.h"
#include "base/names.h"
#include "report/figure/figure.h"

enum { MOST_NAMES_LISTED = 30 };

/* Returns the figure's name in what the user typed, which may be the path of one of its files. */
static char *strip_folder_and_extension(const char *typed)
{
    static const char *const extensions[] = {".svg", ".png", ".pdf", ".gp", ".dat", NULL};
    char *const name = g_strstrip(g_path_get_basename(typed));
    char *const dot = strrchr(name, '.');
    if (dot && g_strv_contains(extensions, dot))
        *dot = '\0';
    return name;
}

/* Returns whether `name` is the figure's name without some of its last "-KEY=VALUE" parts. */
static bool abbreviates(const char *name, const sl_figure *figure)
{
    const size_t length = strlen(name);
    return length >= figure->stem_length && g_ascii_strncasecmp(figure->name, name, length) == 0 &&
           figure->name[length] == '-';
}

static size_t common_prefix_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && g_ascii_tolower(a[length]) == g_ascii_tolower(b[length]))
        length++;
    return length;
}

/* Returns the names to suggest: those that contain `name`, or else those that start with its first word, or
 * else all. If they are many, the "-KEY=VALUE" parts are left out. */
static GPtrArray *suggest_names(const GPtrArray *figures, const char *name)
{
    for (int attempt = 0;; attempt++) {
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        g_autoptr(GPtrArray) stems = g_ptr_array_new();
        for (guint i = 0; i < figures->len; i++) {
            const sl_figure *const figure = figures->pdata[i];
            if ((attempt == 0 && !strcasestr(figure->name, name)) ||
                (attempt == 1 && common_prefix_length(figure->name, name) < strcspn(name, "-_ ")))
                continue;
            g_autofree char *stem = g_strndup(figure->name, figure->stem_length);
            sl_names_add(names, figure->name);
            sl_names_add(stems, stem);
        }
        if (names->len > 0 || attempt == 2)
            return g_ptr_array_ref(names->len > MOST_NAMES_LISTED ? stems : names);
    }
}

bool sl_keep_named_figures(GPtrArray *figures, const char *typed, GError **error)
{
    g_autofree char *name = strip_folder_and_extension(typed);
    bool has_exact = false, has_longer = false;
    for (guint i = 0; i < figures->len; i++) {
        const sl_figure *const figure = figures->pdata[i];
        has_exact |= g_ascii_strcasecmp(figure->name, name) == 0;
        has_longer |= abbreviates(name, figure);
    }
    if (!has_exact && !has_longer) {
        g_autoptr(GPtrArray) names = suggest_names(figures, name);
        g_autofree char *list = sl_names_join(names);
        return sl_refuse(error, "the selected results have no figure '%s'%s%s", typed,
                         *list ? "; choose from: " : "", list);
    }
    for (guint i = figures->len; i-- > 0;) {
        const sl_figure *const figure = figures->pdata[i];
        if (has_exact ? g_ascii_strcasecmp(figure->name, name) != 0 : !abbreviates(name, figure))
            g_ptr_array_remove_index(figures, i);
    }
    return true;
}
