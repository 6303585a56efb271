/* Keeps the list of strategies (string implementations), which starts with the built-in ones. */
#include "toolchain/strategies.h"

#include "base/names.h"
#include "config.h"
#include "os/layout.h"

/* One row of the table in strategies/meson.build. */
typedef struct built_in {
    const char *name, *source, *definitions, *libraries, *packages, *other_needs;
} built_in;

sl_known_strategy *sl_known_strategy_new(sl_build_spec spec)
{
    sl_known_strategy *const strategy = g_new(sl_known_strategy, 1);
    *strategy = (sl_known_strategy){.packages = "",
                                    .other_needs = "",
                                    .style = -1,
                                    .spec = spec,
                                    .inlined = g_hash_table_new(NULL, NULL),
                                    .knobs = json_object(),
                                    .declared_knobs = g_array_new(FALSE, FALSE, sizeof(sl_knob))};
    return strategy;
}

static sl_known_strategy *new_built_in(const built_in *row, int style)
{
    g_autofree char *relative = g_build_filename("strategies", row->source, NULL);
    g_autofree char *source = sl_source_path(relative);
    sl_known_strategy *const strategy =
        sl_known_strategy_new((sl_build_spec){.source = g_intern_string(source),
                                              .built_in = g_intern_string(row->name),
                                              .definitions = sl_names_split(row->definitions),
                                              .libraries = sl_names_split(row->libraries),
                                              .includes = g_ptr_array_new(),
                                              .objects = g_ptr_array_new()});
    strategy->name = strategy->spec.built_in;
    strategy->packages = row->packages;
    strategy->other_needs = row->other_needs;
    strategy->style = style;
    return strategy;
}

void sl_known_strategy_free(sl_known_strategy *strategy)
{
    g_ptr_array_unref(strategy->spec.definitions);
    g_ptr_array_unref(strategy->spec.libraries);
    g_ptr_array_unref(strategy->spec.includes);
    g_ptr_array_unref(strategy->spec.objects);
    g_hash_table_unref(strategy->inlined);
    json_decref(strategy->knobs);
    g_array_unref(strategy->declared_knobs);
    g_free(strategy);
}

sl_strategy_list *sl_strategy_list_new(void)
{
    static const built_in rows[] = {SL_BUILT_IN_STRATEGIES},
                          nothing = {"nothing", "nothing.c", "", "", "", ""};
    sl_strategy_list *const list = g_new0(sl_strategy_list, 1);
    list->all = g_ptr_array_new_with_free_func((GDestroyNotify)sl_known_strategy_free);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        g_ptr_array_add(list->all, new_built_in(&rows[i], (int)i));
    list->nothing = new_built_in(&nothing, -1);
    return list;
}

void sl_strategy_list_free(sl_strategy_list *list)
{
    g_ptr_array_unref(list->all);
    sl_known_strategy_free(list->nothing);
    g_free(list);
}

bool sl_strategy_list_use_compiler(sl_strategy_list *list, const sl_entry *program, const sl_entry *flags,
                                   GError **error)
{
    if (!sl_compiler_choose(&list->compiler, program, flags, false, error))
        return false;
    for (guint i = 0; i < list->all->len; i++)
        ((sl_known_strategy *)list->all->pdata[i])->spec.compiler = list->compiler;
    list->nothing->spec.compiler = list->compiler;
    return true;
}

sl_known_strategy *sl_find_strategy(const sl_strategy_list *list, const char *name)
{
    for (guint i = 0; i < list->all->len; i++) {
        sl_known_strategy *const strategy = list->all->pdata[i];
        if (g_str_equal(strategy->name, name))
            return strategy;
    }
    return NULL;
}

sl_known_strategy *sl_choose_strategy(const sl_strategy_list *list, const char *name, const char *origin,
                                      GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < list->all->len; i++)
        g_ptr_array_add(names, (gpointer)((const sl_known_strategy *)list->all->pdata[i])->name);
    const char *const exact_name = sl_match_choice(names, name, "strategy", origin, error);
    return exact_name ? sl_find_strategy(list, exact_name) : NULL;
}
