#include "toolchain/variants.h"

#include "base/error.h"
#include "base/knob_values.h"
#include "base/names.h"

/* One knob of one strategy, with the values to try. */
typedef struct axis {
    sl_known_strategy *family;
    const char *macro;
    GPtrArray *values;
} axis;

static void clear_axis(gpointer data)
{
    g_ptr_array_unref(((axis *)data)->values);
}

static GPtrArray *new_strategys(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)sl_known_strategy_free);
}

static bool defines(const char *definition, const char *macro)
{
    return g_str_has_prefix(definition, macro) && strcspn(definition, "=(") == strlen(macro);
}

/* A copy of a strategy or a variant, with one more knob set. */
static sl_known_strategy *turn(const sl_known_strategy *from, const char *macro, const char *value,
                               const char *origin)
{
    g_autofree char *definition = g_strconcat(macro, "=", value, NULL);
    g_autofree char *name = g_strconcat(from->name, ":", definition, NULL);
    sl_known_strategy *const variant = sl_known_strategy_copy(from);
    variant->name = g_intern_string(name);
    variant->origin = origin;
    variant->family = from->family ? from->family : from->name;
    json_object_set_new(variant->knobs, macro, json_string(value));
    GPtrArray *const definitions = variant->spec.definitions;
    for (guint i = definitions->len; i-- > 0;)
        if (defines(definitions->pdata[i], macro))
            g_ptr_array_remove_index(definitions, i);
    sl_names_add(definitions, definition);
    return variant;
}

static const sl_knob *declaration_of(const axis *knob)
{
    const GArray *const declared = knob->family->declared;
    for (guint i = 0; i < declared->len; i++)
        if (g_array_index(declared, sl_knob, i).macro == knob->macro)
            return &g_array_index(declared, sl_knob, i);
    return NULL;
}

/* No C can hold this value, so a source that builds unchanged with it does not read the macro. */
static bool is_read(const axis *knob)
{
    g_autoptr(sl_known_strategy) spoiled = turn(knob->family, knob->macro, "@", "");
    return !sl_load_strategy(spoiled, NULL) || spoiled->sha256 != knob->family->sha256;
}

static bool refuse_unread(const axis *knob, GError **error)
{
    g_autoptr(GPtrArray) macros = g_ptr_array_new();
    for (guint i = 0; i < knob->family->declared->len; i++)
        sl_names_add(macros, g_array_index(knob->family->declared, sl_knob, i).macro);
    g_autofree char *list = sl_names_join(macros);
    return sl_refuse(error, "'%s' never uses the macro %s, or defines it without #ifndef%s%s",
                     knob->family->name, knob->macro, macros->len ? "; its knobs are: " : "", list);
}

static bool check_axis(const axis *knob, GError **error)
{
    if (knob->family->vtable_only)
        return sl_refuse(error, "'%s' is built already; a knob needs its source", knob->family->name);
    if (!sl_load_strategy(knob->family, error))
        return false;
    const sl_knob *const declared = declaration_of(knob);
    for (guint i = 0; declared && i < knob->values->len; i++)
        if (!sl_knob_allows(declared->values, knob->values->pdata[i]))
            return sl_refuse(error, "%s cannot be %s; its values are %s", knob->macro,
                             (const char *)knob->values->pdata[i], declared->values);
    return declared || knob->family->missing || is_read(knob) || refuse_unread(knob, error);
}

static bool add_axis(GArray *axes, const sl_strategy_list *strategy_list, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^\\s*(.+?)\\s*:\\s*([A-Za-z_]\\w{0,63})\\s*=(.*)\\z", text,
                                               G_REGEX_RAW | G_REGEX_DOTALL, 0);
    if (g_strv_length(parts) < 4)
        return sl_refuse(error, "write STRATEGY:MACRO=LIST, such as sso:SSO_INLINE=15,23,31");
    axis knob = {sl_choose_strategy(strategy_list, parts[1], "", error), g_intern_string(parts[2]), NULL};
    if (!knob.family)
        return false;
    for (guint i = 0; i < axes->len; i++)
        if (g_array_index(axes, axis, i).family == knob.family &&
            g_array_index(axes, axis, i).macro == knob.macro)
            return sl_refuse(error, "it is given twice; put all its values in one list");
    if (!(knob.values = sl_knob_values(parts[3], false, error)))
        return false;
    g_array_append_val(axes, knob);
    return check_axis(&knob, error);
}

/* The last knob changes fastest. */
static GPtrArray *product_of(const GPtrArray *axes, const char *origin, GError **error)
{
    const sl_known_strategy *const family = ((const axis *)axes->pdata[0])->family;
    g_autoptr(GPtrArray) variants = NULL;
    for (guint a = 0; a < axes->len; a++) {
        const axis *const knob = axes->pdata[a];
        g_autoptr(GPtrArray) fewer = g_steal_pointer(&variants);
        const guint count = fewer ? fewer->len : 1;
        if (count * knob->values->len > SL_MOST_VARIANTS) {
            sl_refuse(error, "%sthe knobs of '%s' give at least %u variants, over the limit of %d", origin,
                      family->name, count * knob->values->len, SL_MOST_VARIANTS);
            return NULL;
        }
        variants = new_strategys();
        for (guint i = 0; i < count; i++)
            for (guint v = 0; v < knob->values->len; v++)
                g_ptr_array_add(variants, turn(fewer ? fewer->pdata[i] : family, knob->macro,
                                               knob->values->pdata[v], origin));
    }
    return g_steal_pointer(&variants);
}

/* A macro that is only tested with #ifdef, or only read by dead code, would be measured as a flat line. */
static bool check_each_matters(const GPtrArray *axes, const GPtrArray *variants, GError **error)
{
    guint stride = variants->len;
    for (guint a = 0; a < axes->len; a++) {
        const axis *const knob = axes->pdata[a];
        stride /= knob->values->len;
        bool matters = knob->values->len == 1 || knob->family->missing;
        for (guint i = 0; i < variants->len; i++) {
            const sl_known_strategy *const variant = variants->pdata[i];
            const sl_known_strategy *const at_first_value =
                variants->pdata[i - i / stride % knob->values->len * stride];
            matters |= variant->sha256 != at_first_value->sha256;
        }
        if (!matters)
            return sl_refuse(
                error, "%severy value of %s gives '%s' the same code, so there is nothing to compare",
                ((const sl_known_strategy *)variants->pdata[0])->origin, knob->macro, knob->family->name);
    }
    return true;
}

static bool add_family(sl_strategy_list *strategy_list, const sl_known_strategy *family, GArray *all_axes,
                       const char *origin, GError **error)
{
    g_autoptr(GPtrArray) axes = g_ptr_array_new();
    for (guint i = 0; i < all_axes->len; i++)
        if (g_array_index(all_axes, axis, i).family == family)
            g_ptr_array_add(axes, &g_array_index(all_axes, axis, i));
    if (axes->len == 0)
        return true;
    g_autoptr(GPtrArray) variants = product_of(axes, origin, error);
    if (!variants || !sl_load_strategies(variants, error) || !check_each_matters(axes, variants, error))
        return false;
    for (guint i = 0; i < variants->len; i++) {
        const char *const name = ((const sl_known_strategy *)variants->pdata[i])->name;
        if (sl_find_strategy(strategy_list, name))
            return sl_refuse(error, "%sa plugin already has the name of the variant '%s'", origin, name);
    }
    g_ptr_array_extend_and_steal(strategy_list->all, g_steal_pointer(&variants));
    return true;
}

bool sl_strategy_list_add_variants(sl_strategy_list *strategy_list, const sl_entry *knobs, GError **error)
{
    g_autoptr(GArray) axes = g_array_new(FALSE, FALSE, sizeof(axis));
    g_array_set_clear_func(axes, clear_axis);
    for (guint i = 0; knobs && i < knobs->values->len; i++)
        if (!add_axis(axes, strategy_list, knobs->values->pdata[i], error)) {
            g_prefix_error(error, "%sbad knob '%.80s': ", knobs->origin,
                           (const char *)knobs->values->pdata[i]);
            return false;
        }
    for (guint i = 0, families = strategy_list->all->len; knobs && i < families; i++)
        if (!add_family(strategy_list, strategy_list->all->pdata[i], axes, knobs->origin, error))
            return false;
    return true;
}

static bool is_set(const sl_known_strategy *family, const char *macro)
{
    for (guint i = 0; i < family->spec.definitions->len; i++)
        if (defines(family->spec.definitions->pdata[i], macro))
            return true;
    return false;
}

GPtrArray *sl_variants_to_check(const sl_known_strategy *family, GError **error)
{
    g_autoptr(GPtrArray) variants = new_strategys();
    for (guint k = 0; !family->vtable_only && k < family->declared->len; k++) {
        const sl_knob knob = g_array_index(family->declared, sl_knob, k);
        g_autoptr(GPtrArray) values = sl_knob_values(knob.values, true, error);
        if (!values)
            return NULL;
        for (guint i = 0; !is_set(family, knob.macro) && i < values->len; i++)
            g_ptr_array_add(variants, turn(family, knob.macro, values->pdata[i], ""));
    }
    if (!sl_load_strategies(variants, error))
        return NULL;
    for (guint i = variants->len; i-- > 0;)
        if (((const sl_known_strategy *)variants->pdata[i])->sha256 == family->sha256)
            g_ptr_array_remove_index(variants, i);
    return g_steal_pointer(&variants);
}
