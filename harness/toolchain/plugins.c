/* Makes a strategy from a plugin, which is a user's own string implementation. A [plugin] section of an
 * experiment, or the command line, says how to build it. */
#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "toolchain/strategies.h"

static GPtrArray *copy_values(const sl_section *plugin, const char *key)
{
    const sl_entry *const entry = sl_section_find(plugin, key);
    return entry ? g_ptr_array_copy(entry->values, NULL, NULL) : g_ptr_array_new();
}

static GPtrArray *copy_absolute_paths(const sl_section *plugin, const char *key)
{
    GPtrArray *const paths = copy_values(plugin, key);
    for (guint i = 0; i < paths->len; i++)
        paths->pdata[i] = (gpointer)sl_intern_and_free(g_canonicalize_filename(paths->pdata[i], NULL));
    return paths;
}

static bool check_paths_exist(const GPtrArray *paths, GFileTest test, const char *what, GError **error)
{
    for (guint i = 0; i < paths->len; i++)
        if (!g_file_test(paths->pdata[i], test))
            return sl_refuse(error, "there is no %s '%s'", what, (const char *)paths->pdata[i]);
    return true;
}

/* Refuses two definitions of one macro. The compiler would use the last, with a warning that is not shown. */
static bool check_no_macro_repeats(const GPtrArray *definitions, GError **error)
{
    for (guint i = 0; i < definitions->len; i++) {
        const char *const later = definitions->pdata[i];
        const size_t len = strcspn(later, "=(");
        for (guint j = 0; j < i; j++) {
            const char *const earlier = definitions->pdata[j];
            if (strcspn(earlier, "=(") == len && strncmp(earlier, later, len) == 0)
                return sl_refuse(error,
                                 "'%s' and '%s' conflict. -D applies to every plugin; to give each its own "
                                 "value, write a [plugin NAME] section for each in an experiment file, with "
                                 "its 'source' and 'definitions'",
                                 earlier, later);
        }
    }
    return true;
}

static bool check_plugin(const sl_known_strategy *plugin, GError **error)
{
    /* The hash is not used. Computing it reports a file that cannot be read. */
    g_autofree char *readable = sl_hash_file(plugin->spec.source, error);
    return readable && check_no_macro_repeats(plugin->spec.definitions, error) &&
           check_paths_exist(plugin->spec.includes, G_FILE_TEST_IS_DIR, "include folder", error) &&
           check_paths_exist(plugin->spec.objects, G_FILE_TEST_IS_REGULAR, "object or archive", error) &&
           (sl_source_form_of(plugin->spec.source) != SL_SOURCE_UNKNOWN ||
            sl_refuse(error,
                      "a plugin is C source (.c), C++ source (.cc, .cpp, .cxx) or a built module (.so)"));
}

static bool choose_compiler(sl_known_strategy *strategy, const sl_section *plugin, GError **error)
{
    const sl_entry *const program = sl_section_find(plugin, "cc");
    const sl_entry *const flags = sl_section_find(plugin, "cflags");
    if (strategy->vtable_only && (program || flags))
        return sl_refuse(error, "%s'%s' is built already, so it takes no compiler or flags", plugin->origin,
                         strategy->spec.source);
    return sl_compiler_choose(&strategy->spec.compiler, program, flags,
                              sl_source_form_of(strategy->spec.source) == SL_SOURCE_CPP, error);
}

sl_known_strategy *sl_load_plugin(const sl_strategy_list *list, const sl_section *plugin, GError **error)
{
    const sl_entry *const source = sl_section_find(plugin, "source");
    if (!source) {
        sl_refuse(error, "%sthe section of the plugin '%s' has no 'source'", plugin->origin, plugin->name);
        return NULL;
    }
    g_autofree char *path = g_canonicalize_filename(source->values->pdata[0], NULL);
    g_autoptr(sl_known_strategy) strategy =
        sl_known_strategy_new((sl_build_spec){.source = g_intern_string(path),
                                              .definitions = copy_values(plugin, "definitions"),
                                              .libraries = copy_values(plugin, "libraries"),
                                              .includes = copy_absolute_paths(plugin, "includes"),
                                              .objects = copy_absolute_paths(plugin, "objects"),
                                              .compiler = list->compiler});
    strategy->origin = plugin->origin;
    strategy->vtable_only = sl_source_form_of(path) == SL_SOURCE_BUILT;
    if (!check_plugin(strategy, error)) {
        sl_prefix_error_with_strategy(strategy, error);
        return NULL;
    }
    return choose_compiler(strategy, plugin, error) && sl_load_strategy(strategy, error)
               ? g_steal_pointer(&strategy)
               : NULL;
}

static bool check_plugin_name(const sl_strategy_list *list, const char *name, GError **error)
{
    if (!g_utf8_validate(name, -1, NULL) ||
        !g_regex_match_simple("^[^,\\s[:cntrl:]]([^,[:cntrl:]]*[^,\\s[:cntrl:]])?\\z", name, 0, 0))
        return sl_refuse(
            error, "it needs a name, in UTF-8 with no comma or control character: give one as NAME=FILE");
    if (sl_find_strategy(list, name))
        return sl_refuse(
            error, "the name '%s' is a duplicate: another strategy already has it; give one as NAME=FILE",
            name);
    return true;
}

bool sl_strategy_list_add_plugin(sl_strategy_list *list, const sl_section *plugin, GError **error)
{
    g_autoptr(sl_known_strategy) strategy = sl_load_plugin(list, plugin, error);
    if (!strategy)
        return false;
    strategy->name = g_intern_string(plugin->name ? plugin->name : strategy->about.name);
    if (!check_plugin_name(list, strategy->name, error)) {
        sl_prefix_error_with_strategy(strategy, error);
        return false;
    }
    g_ptr_array_add(list->all, g_steal_pointer(&strategy));
    return true;
}
