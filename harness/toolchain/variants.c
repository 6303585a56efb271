/* Makes variants of a strategy (a string implementation) by compiling its source with other values of some
 * macros, called knobs. For example, sso:SSO_INLINE=15,31 gives two variants. The strategy that they are made
 * from, here sso, is their family. */
#include "base/error.h"
#include "base/names.h"
#include "base/text.h"
#include "base/values.h"
#include "toolchain/strategies.h"

/* A sweep is one knob of one strategy, with the values to try. */
typedef struct sweep {
    sl_known_strategy *family;
    const char *macro;
    GPtrArray *values;
} sweep;

static void clear_sweep(gpointer data)
{
    g_ptr_array_unref(((sweep *)data)->values);
}

/* Returns whether `definition` is MACRO, MACRO=VALUE or MACRO(ARGUMENTS)=VALUE. */
static gboolean defines_macro(gconstpointer definition, gconstpointer macro)
{
    return g_str_has_prefix(definition, macro) && strcspn(definition, "=(") == strlen(macro);
}

/* Returns a copy of a strategy or variant with one more knob set. The copy is not loaded. */
static sl_known_strategy *new_variant(const sl_known_strategy *from, const char *macro, const char *value,
                                      const char *origin)
{
    g_autofree char *definition = g_strconcat(macro, "=", value, NULL);
    sl_known_strategy *const variant = sl_known_strategy_new(
        (sl_build_spec){.source = from->spec.source,
                        .definitions = g_ptr_array_copy(from->spec.definitions, NULL, NULL),
                        .libraries = g_ptr_array_ref(from->spec.libraries),
                        .includes = g_ptr_array_ref(from->spec.includes),
                        .objects = g_ptr_array_ref(from->spec.objects),
                        .compiler = from->spec.compiler});
    variant->missing = from->missing;
    variant->name = sl_intern_printf("%s:%s", from->name, definition);
    variant->origin = origin;
    variant->family = from->family ? from->family : from->name;
    json_object_update(variant->knobs, from->knobs);
    json_object_set_new(variant->knobs, macro, json_string(value));
    GPtrArray *const definitions = variant->spec.definitions;
    guint index = 0;
    if (g_ptr_array_find_with_equal_func(definitions, macro, defines_macro, &index))
        g_ptr_array_remove_index(definitions, index);
    sl_names_add(definitions, definition);
    return variant;
}

static const sl_knob *find_knob_declaration(const sweep *knob)
{
    const GArray *const declared = knob->family->declared_knobs;
    for (guint i = 0; i < declared->len; i++)
        if (g_array_index(declared, sl_knob, i).macro == knob->macro)
            return &g_array_index(declared, sl_knob, i);
    return NULL;
}

/* Builds the source with the macro defined as "@", which is not valid C. If that build succeeds and gives the
 * same code, the source does not use the macro. */
static bool source_uses_macro(const sweep *knob)
{
    g_autoptr(sl_known_strategy) probe = new_variant(knob->family, knob->macro, "@", "");
    return !sl_load_strategy(probe, NULL) || probe->sha256 != knob->family->sha256;
}

static bool refuse_unused_macro(const sweep *knob, GError **error)
{
    g_autoptr(GPtrArray) macros = g_ptr_array_new();
    for (guint i = 0; i < knob->family->declared_knobs->len; i++)
        sl_names_add(macros, g_array_index(knob->family->declared_knobs, sl_knob, i).macro);
    g_autofree char *list = sl_names_join(macros);
    return sl_refuse(error, "'%s' never uses the macro %s, or defines it without #ifndef%s%s",
                     knob->family->name, knob->macro, macros->len ? "; its knobs are: " : "", list);
}

static bool check_sweep(const sweep *knob, GError **error)
{
    if (knob->family->vtable_only)
        return sl_refuse(error, "'%s' is built already; a knob needs its source", knob->family->name);
    if (!sl_load_strategy(knob->family, error))
        return false;
    const sl_knob *const declared = find_knob_declaration(knob);
    for (guint i = 0; declared && i < knob->values->len; i++)
        if (!sl_knob_list_has(declared->values, knob->values->pdata[i]))
            return sl_refuse(error, "%s cannot be %s; its values are %s", knob->macro,
                             (const char *)knob->values->pdata[i], declared->values);
    return declared || knob->family->missing || source_uses_macro(knob) || refuse_unused_macro(knob, error);
}

/* Parses and checks STRATEGY:MACRO=LIST, and appends it to `sweeps`. */
static bool add_sweep(GArray *sweeps, const sl_strategy_list *list, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^\\s*(.+?)\\s*:\\s*([A-Za-z_]\\w{0,63})\\s*=(.*)\\z", text,
                                               G_REGEX_RAW | G_REGEX_DOTALL, 0);
    if (g_strv_length(parts) < 4)
        return sl_refuse(error, "write STRATEGY:MACRO=LIST, such as sso:SSO_INLINE=15,23,31");
    sweep knob = {sl_choose_strategy(list, parts[1], "", error), g_intern_string(parts[2]), NULL};
    if (!knob.family)
        return false;
    for (guint i = 0; i < sweeps->len; i++)
        if (g_array_index(sweeps, sweep, i).family == knob.family &&
            g_array_index(sweeps, sweep, i).macro == knob.macro)
            return sl_refuse(error, "it is given twice; put all its values in one list");
    if (!(knob.values = sl_parse_knob_values(parts[3], false, error)))
        return false;
    g_array_append_val(sweeps, knob);
    return check_sweep(&knob, error);
}

/* Adds a variant of `from` for each combination of the values in the sweeps from index `first` on. The last
 * knob changes fastest: A=1:B=1, A=1:B=2, A=2:B=1, A=2:B=2. */
static void add_combinations(GPtrArray *variants, const sl_known_strategy *from, const GPtrArray *sweeps,
                             guint first, const char *origin)
{
    const sweep *const knob = sweeps->pdata[first];
    for (guint i = 0; i < knob->values->len; i++) {
        g_autoptr(sl_known_strategy) variant = new_variant(from, knob->macro, knob->values->pdata[i], origin);
        if (first + 1 < sweeps->len)
            add_combinations(variants, variant, sweeps, first + 1, origin);
        else
            g_ptr_array_add(variants, g_steal_pointer(&variant));
    }
}

/* Refuses a knob whose values all give the same code, as when the macro is only tested with #ifdef.
 * `variants` is in the order that add_combinations gives. */
static bool check_knobs_change_code(const GPtrArray *sweeps, const GPtrArray *variants, GError **error)
{
    guint stride = variants->len;
    for (guint a = 0; a < sweeps->len; a++) {
        const sweep *const knob = sweeps->pdata[a];
        stride /= knob->values->len;
        bool changes_code = knob->values->len == 1 || knob->family->missing;
        for (guint i = 0; i < variants->len; i++) {
            const sl_known_strategy *const variant = variants->pdata[i];
            /* This variant has the first value of this knob, and equals `variant` in every other knob. */
            const sl_known_strategy *const at_first_value =
                variants->pdata[i - i / stride % knob->values->len * stride];
            changes_code |= variant->sha256 != at_first_value->sha256;
        }
        if (!changes_code)
            return sl_refuse(
                error, "%severy value of %s gives '%s' the same code, so there is nothing to compare",
                ((const sl_known_strategy *)variants->pdata[0])->origin, knob->macro, knob->family->name);
    }
    return true;
}

static bool add_variants_of(sl_strategy_list *list, const sl_known_strategy *family, GArray *all_sweeps,
                            const char *origin, GError **error)
{
    g_autoptr(GPtrArray) sweeps = g_ptr_array_new();
    for (guint i = 0, count = 1; i < all_sweeps->len; i++) {
        sweep *const knob = &g_array_index(all_sweeps, sweep, i);
        if (knob->family != family)
            continue;
        g_ptr_array_add(sweeps, knob);
        count *= knob->values->len;
        if (count > SL_MOST_VARIANTS)
            return sl_refuse(error, "%sthe knobs of '%s' give at least %u variants, over the limit of %d",
                             origin, family->name, count, SL_MOST_VARIANTS);
    }
    if (sweeps->len == 0)
        return true;
    g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func((GDestroyNotify)sl_known_strategy_free);
    add_combinations(variants, family, sweeps, 0, origin);
    if (!sl_load_strategies(variants, error) || !check_knobs_change_code(sweeps, variants, error))
        return false;
    for (guint i = 0; i < variants->len; i++) {
        const char *const name = ((const sl_known_strategy *)variants->pdata[i])->name;
        if (sl_find_strategy(list, name))
            return sl_refuse(error, "%sa plugin already has the name of the variant '%s'", origin, name);
    }
    g_ptr_array_extend_and_steal(list->all, g_steal_pointer(&variants));
    return true;
}

bool sl_strategy_list_add_variants(sl_strategy_list *list, const sl_entry *knobs, GError **error)
{
    g_autoptr(GArray) sweeps = g_array_new(FALSE, FALSE, sizeof(sweep));
    g_array_set_clear_func(sweeps, clear_sweep);
    for (guint i = 0; knobs && i < knobs->values->len; i++)
        if (!add_sweep(sweeps, list, knobs->values->pdata[i], error)) {
            g_prefix_error(error, "%sbad knob '%.80s': ", knobs->origin,
                           (const char *)knobs->values->pdata[i]);
            return false;
        }
    for (guint i = 0, families = list->all->len; knobs && i < families; i++)
        if (!add_variants_of(list, list->all->pdata[i], sweeps, knobs->origin, error))
            return false;
    return true;
}

GPtrArray *sl_variants_to_check(const sl_known_strategy *family, GError **error)
{
    g_autoptr(GPtrArray) variants = g_ptr_array_new_with_free_func((GDestroyNotify)sl_known_strategy_free);
    for (guint k = 0; !family->vtable_only && k < family->declared_knobs->len; k++) {
        const sl_knob knob = g_array_index(family->declared_knobs, sl_knob, k);
        g_autoptr(GPtrArray) values = sl_parse_knob_values(knob.values, true, error);
        if (!values)
            return NULL;
        const bool is_set =
            g_ptr_array_find_with_equal_func(family->spec.definitions, knob.macro, defines_macro, NULL);
        for (guint i = 0; !is_set && i < values->len; i++)
            g_ptr_array_add(variants, new_variant(family, knob.macro, values->pdata[i], ""));
    }
    if (!sl_load_strategies(variants, error))
        return NULL;
    for (guint i = variants->len; i-- > 0;)
        if (((const sl_known_strategy *)variants->pdata[i])->sha256 == family->sha256)
            g_ptr_array_remove_index(variants, i);
    return g_steal_pointer(&variants);
}
