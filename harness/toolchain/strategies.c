#include "toolchain/strategies.h"

#include "base/error.h"
#include "base/file.h"
#include "base/knob_values.h"
#include "base/names.h"
#include "config.h"
#include "os/layout.h"
#include "os/parallel.h"
#include "os/worker_client.h"

typedef struct built_in {
    const char *name, *source, *definitions, *libraries, *packages, *also;
} built_in;

static sl_known_strategy *new_strategy(sl_build_spec spec)
{
    sl_known_strategy *const strategy = g_new(sl_known_strategy, 1);
    *strategy = (sl_known_strategy){.packages = "",
                                    .also = "",
                                    .style = -1,
                                    .spec = spec,
                                    .inlined = g_hash_table_new(NULL, NULL),
                                    .knobs = json_object(),
                                    .declared = g_array_new(FALSE, FALSE, sizeof(sl_knob))};
    return strategy;
}

static sl_known_strategy *new_built_in(const built_in *row, int style)
{
    g_autofree char *relative = g_build_filename("strategies", row->source, NULL);
    g_autofree char *source = sl_source_path(relative);
    sl_known_strategy *const strategy =
        new_strategy((sl_build_spec){.source = g_intern_string(source),
                                     .built_in = g_intern_string(row->name),
                                     .definitions = sl_names_split(row->definitions),
                                     .libraries = sl_names_split(row->libraries),
                                     .includes = g_ptr_array_new(),
                                     .objects = g_ptr_array_new()});
    strategy->name = strategy->spec.built_in;
    strategy->packages = row->packages;
    strategy->also = row->also;
    strategy->style = style;
    return strategy;
}

sl_known_strategy *sl_known_strategy_copy(const sl_known_strategy *strategy)
{
    const sl_build_spec *const spec = &strategy->spec;
    sl_known_strategy *const copy =
        new_strategy((sl_build_spec){.source = spec->source,
                                     .definitions = g_ptr_array_copy(spec->definitions, NULL, NULL),
                                     .libraries = g_ptr_array_ref(spec->libraries),
                                     .includes = g_ptr_array_ref(spec->includes),
                                     .objects = g_ptr_array_ref(spec->objects),
                                     .compiler = spec->compiler});
    copy->missing = strategy->missing;
    json_object_update(copy->knobs, strategy->knobs);
    return copy;
}

void sl_known_strategy_free(sl_known_strategy *strategy)
{
    g_ptr_array_unref(strategy->spec.definitions);
    g_ptr_array_unref(strategy->spec.libraries);
    g_ptr_array_unref(strategy->spec.includes);
    g_ptr_array_unref(strategy->spec.objects);
    g_hash_table_unref(strategy->inlined);
    json_decref(strategy->knobs);
    g_array_unref(strategy->declared);
    g_free(strategy);
}

sl_strategy_list *sl_strategy_list_new(void)
{
    static const built_in rows[] = {SL_BUILT_IN_STRATEGIES},
                          nothing = {"nothing", "nothing.c", "", "", "", ""};
    sl_strategy_list *const strategy_list = g_new0(sl_strategy_list, 1);
    strategy_list->all = g_ptr_array_new_with_free_func((GDestroyNotify)sl_known_strategy_free);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        g_ptr_array_add(strategy_list->all, new_built_in(&rows[i], (int)i));
    strategy_list->nothing = new_built_in(&nothing, -1);
    return strategy_list;
}

void sl_strategy_list_free(sl_strategy_list *strategy_list)
{
    g_ptr_array_unref(strategy_list->all);
    sl_known_strategy_free(strategy_list->nothing);
    g_free(strategy_list);
}

bool sl_strategy_list_use_compiler(sl_strategy_list *strategy_list, const sl_entry *program,
                                   const sl_entry *flags, GError **error)
{
    if (!sl_compiler_choose(&strategy_list->compiler, program, flags, false, error))
        return false;
    for (guint i = 0; i < strategy_list->all->len; i++)
        ((sl_known_strategy *)strategy_list->all->pdata[i])->spec.compiler = strategy_list->compiler;
    strategy_list->nothing->spec.compiler = strategy_list->compiler;
    return true;
}

sl_known_strategy *sl_find_strategy(const sl_strategy_list *strategy_list, const char *name)
{
    for (guint i = 0; i < strategy_list->all->len; i++) {
        sl_known_strategy *const strategy = strategy_list->all->pdata[i];
        if (g_str_equal(strategy->name, name))
            return strategy;
    }
    return NULL;
}

sl_known_strategy *sl_choose_strategy(const sl_strategy_list *strategy_list, const char *name,
                                      const char *origin, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < strategy_list->all->len; i++)
        g_ptr_array_add(names, (gpointer)((const sl_known_strategy *)strategy_list->all->pdata[i])->name);
    const char *const meant = sl_names_choose(names, name, "strategy", origin, error);
    return meant ? sl_find_strategy(strategy_list, meant) : NULL;
}

void sl_prefix_error_with_strategy(const sl_known_strategy *strategy, GError **error)
{
    if (strategy->origin && !strategy->family)
        g_prefix_error(error, "%scannot use the plugin '%s': ", strategy->origin, strategy->spec.source);
    else
        g_prefix_error(error, "cannot use the strategy '%s': ", strategy->name);
}

static bool declare_knobs(sl_known_strategy *strategy, const GPtrArray *texts, GError **error)
{
    g_array_set_size(strategy->declared, 0);
    for (guint i = 0; i + 2 < texts->len; i += 3) {
        const sl_knob knob = {texts->pdata[i], texts->pdata[i + 1], texts->pdata[i + 2]};
        g_autoptr(GPtrArray) values = sl_knob_values(knob.values, true, error);
        if (!values) {
            g_prefix_error(error, "its declaration of the knob %s: ", knob.macro);
            return false;
        }
        g_array_append_val(strategy->declared, knob);
    }
    return true;
}

static bool describe(sl_known_strategy *strategy, GError **error)
{
    g_autofree char *sha256 = sl_hash_file(strategy->module, error);
    if (!sha256)
        return false;
    sl_setup setup = {.question = SL_ASK_STRATEGY, .allocator = "system"};
    g_strlcpy(setup.module, strategy->module, sizeof setup.module);
    g_autoptr(sl_worker) worker = sl_worker_question(&setup);
    sl_reply reply;
    g_autoptr(GPtrArray) texts = g_ptr_array_new();
    while (sl_worker_hear(worker, &reply) && reply.kind == SL_REPLY_TEXT) {
        g_autofree char *text =
            g_utf8_make_valid(reply.message, (gssize)strnlen(reply.message, sizeof reply.message));
        g_ptr_array_add(texts, (gpointer)g_intern_string(text));
    }
    if (worker->fate != SL_WORKER_ALIVE || reply.kind != SL_REPLY_STRATEGY)
        return sl_refuse(error, "%s", worker->message ? worker->message : "its worker did not describe it");
    if (!declare_knobs(strategy, texts, error))
        return false;
    strategy->about = reply.strategy;
    strategy->sha256 = g_intern_string(sha256);
    return true;
}

bool sl_strategy_shares_bytes(const sl_known_strategy *strategy)
{
    sl_setup setup = {.question = SL_ASK_SHARING, .allocator = "system"};
    g_strlcpy(setup.module, strategy->module, sizeof setup.module);
    g_autoptr(sl_worker) worker = sl_worker_question(&setup);
    sl_reply reply;
    return !sl_worker_expect(worker, SL_REPLY_READY, &reply);
}

/* If strlab's own compiler and flags can build it, the fault lies with those that were chosen. */
static bool lacks_packages(const sl_known_strategy *strategy, const GError *problem)
{
    sl_build_spec usual = strategy->spec;
    usual.compiler = (sl_compiler){0};
    return *strategy->packages && g_error_matches(problem, SL_ERROR, SL_ERROR_MISSING) &&
           !(sl_compiler_is_chosen(&strategy->spec.compiler) && sl_build_strategy(&usual, false, NULL));
}

bool sl_load_strategy(sl_known_strategy *strategy, GError **error)
{
    if (strategy->sha256 || strategy->missing)
        return true;
    g_autoptr(GError) problem = NULL;
    strategy->module =
        strategy->vtable_only ? strategy->spec.source : sl_build_strategy(&strategy->spec, false, &problem);
    if (strategy->module && describe(strategy, &problem))
        return true;
    if (lacks_packages(strategy, problem)) {
        g_autofree char *advice = g_strconcat("it cannot be built here: install ", strategy->packages,
                                              *strategy->also ? " and " : "", strategy->also, NULL);
        strategy->missing = g_intern_string(advice);
        return true;
    }
    sl_prefix_error_with_strategy(strategy, &problem);
    g_propagate_error(error, g_steal_pointer(&problem));
    return false;
}

static bool load_item(gpointer strategy, GError **error)
{
    return sl_load_strategy(strategy, error);
}

bool sl_load_strategies(const GPtrArray *strategies, GError **error)
{
    return sl_for_each_in_parallel(strategies, load_item, error);
}

static GPtrArray *values_of(const sl_section *plugin, const char *key)
{
    const sl_entry *const entry = sl_section_find(plugin, key);
    return entry ? g_ptr_array_copy(entry->values, NULL, NULL) : g_ptr_array_new();
}

static GPtrArray *paths_of(const sl_section *plugin, const char *key)
{
    GPtrArray *const paths = values_of(plugin, key);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *whole = g_canonicalize_filename(paths->pdata[i], NULL);
        paths->pdata[i] = (gpointer)g_intern_string(whole);
    }
    return paths;
}

static bool check_paths(const GPtrArray *paths, GFileTest test, const char *what, GError **error)
{
    for (guint i = 0; i < paths->len; i++)
        if (!g_file_test(paths->pdata[i], test))
            return sl_refuse(error, "there is no %s '%s'", what, (const char *)paths->pdata[i]);
    return true;
}

/* The compiler would take the last one, with a warning that nobody sees. */
static bool check_definitions(const GPtrArray *definitions, GError **error)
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
    g_autofree char *readable = sl_hash_file(plugin->spec.source, error);
    return readable && check_definitions(plugin->spec.definitions, error) &&
           check_paths(plugin->spec.includes, G_FILE_TEST_IS_DIR, "include folder", error) &&
           check_paths(plugin->spec.objects, G_FILE_TEST_IS_REGULAR, "object or archive", error) &&
           (sl_source_form_of(plugin->spec.source) != SL_SOURCE_UNKNOWN ||
            sl_refuse(error,
                      "a plugin is C source (.c), C++ source (.cc, .cpp, .cxx) or a built module (.so)"));
}

static bool choose_compiler(sl_known_strategy *strategy, const sl_section *plugin, GError **error)
{
    const sl_entry *const program = sl_section_find(plugin, "cc"), *const flags =
                                                                       sl_section_find(plugin, "cflags");
    if (strategy->vtable_only && (program || flags))
        return sl_refuse(error, "%s'%s' is built already, so it takes no compiler or flags", plugin->origin,
                         strategy->spec.source);
    return sl_compiler_choose(&strategy->spec.compiler, program, flags,
                              sl_source_form_of(strategy->spec.source) == SL_SOURCE_CPP, error);
}

sl_known_strategy *sl_plugin_load(const sl_strategy_list *strategy_list, const sl_section *plugin,
                                  GError **error)
{
    const sl_entry *const source = sl_section_find(plugin, "source");
    if (!source) {
        sl_refuse(error, "%sthe section of the plugin '%s' has no 'source'", plugin->origin, plugin->name);
        return NULL;
    }
    g_autofree char *path = g_canonicalize_filename(source->values->pdata[0], NULL);
    g_autoptr(sl_known_strategy) strategy =
        new_strategy((sl_build_spec){.source = g_intern_string(path),
                                     .definitions = values_of(plugin, "definitions"),
                                     .libraries = values_of(plugin, "libraries"),
                                     .includes = paths_of(plugin, "includes"),
                                     .objects = paths_of(plugin, "objects"),
                                     .compiler = strategy_list->compiler});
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

static bool check_name(const sl_strategy_list *strategy_list, const char *name, GError **error)
{
    if (!g_utf8_validate(name, -1, NULL) ||
        !g_regex_match_simple("^[^,\\s[:cntrl:]]([^,[:cntrl:]]*[^,\\s[:cntrl:]])?\\z", name, 0, 0))
        return sl_refuse(
            error, "it needs a name, in UTF-8 with no comma or control character: give one as NAME=FILE");
    if (sl_find_strategy(strategy_list, name))
        return sl_refuse(
            error, "the name '%s' is a duplicate: another strategy already has it; give one as NAME=FILE",
            name);
    return true;
}

bool sl_strategy_list_add_plugin(sl_strategy_list *strategy_list, const sl_section *plugin, GError **error)
{
    g_autoptr(sl_known_strategy) strategy = sl_plugin_load(strategy_list, plugin, error);
    if (!strategy)
        return false;
    strategy->name = g_intern_string(plugin->name ? plugin->name : strategy->about.name);
    if (!check_name(strategy_list, strategy->name, error)) {
        sl_prefix_error_with_strategy(strategy, error);
        return false;
    }
    g_ptr_array_add(strategy_list->all, g_steal_pointer(&strategy));
    return true;
}
