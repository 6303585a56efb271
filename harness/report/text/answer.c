#include "report/text/answer.h"

#include <math.h>

#include "analysis/caveats.h"
#include "analysis/partition.h"
#include "base/names.h"
#include "report/text/tabulate.h"
#include "report/text/wording.h"

enum { TILE_LETTERS = 23, WIDEST_DOUBT_PERCENT = 25 };

const sl_signs sl_ascii_signs = {"x", "-", "->"}, sl_typeset_signs = {"×", "–", " → "};

static const char *length_at(const sl_lead *lead, guint index)
{
    return sl_group_param(lead->groups->pdata[index], "length");
}

static char *name_leaders(const sl_lead *lead)
{
    GString *const text = g_string_new(lead->leaders->len ? NULL : "none");
    for (guint i = 0; i < lead->leaders->len; i++) {
        const char *const name = lead->leaders->pdata[i];
        g_string_append_printf(text, "%s%s%s", i ? ", " : "", name,
                               sl_is_modelled(lead->groups, name) ? SL_MODELLED_MARK : "");
    }
    return g_string_free(text, FALSE);
}

/* Against an empty heap there is no ratio. */
static char *describe_lead(const sl_lead *lead, const sl_signs *signs)
{
    const sl_digits least = sl_rounded(lead->least), most = sl_rounded(lead->most);
    const double doubt = ceil(100 * (lead->doubt - 1));
    switch (lead->outcome) {
    case SL_WIN:
        if (isinf(lead->most))
            return g_strdup(isinf(lead->least) ? "no heap" : "ahead");
        if (g_str_equal(least.text, most.text))
            return g_strconcat(most.text, signs->times, NULL);
        return g_strconcat(least.text, signs->dash, most.text, signs->times, NULL);
    case SL_WIN_OR_TIE:
        return isfinite(lead->most) ? g_strconcat("up to ", most.text, signs->times, NULL)
                                    : g_strdup("never behind");
    case SL_TIE:
        return g_strdup("tie");
    case SL_UNDECIDED:
        return doubt <= WIDEST_DOUBT_PERCENT ? g_strdup_printf("within %.0f%%", doubt) : g_strdup("unclear");
    case SL_RACY:
        return g_strdup("by a race");
    case SL_UNOPPOSED:
        return g_strdup("no rival");
    default:
        return g_strdup("no result");
    }
}

static const char *marks_of(const sl_lead *lead)
{
    if (lead->incomplete)
        return lead->moves ? " " SL_INCOMPLETE_MARK " " SL_MOVING_MARK : " " SL_INCOMPLETE_MARK;
    return lead->moves ? " " SL_MOVING_MARK : "";
}

static const char *sole_leader(const sl_lead *lead)
{
    return lead->leaders->len == 1 ? lead->leaders->pdata[0] : NULL;
}

/* Two crossovers fit in a tile. More are left to the table of leaders. */
static void describe_changes(sl_tile *tile, const GPtrArray *groups, sl_criterion criterion,
                             const sl_signs *signs)
{
    g_autoptr(GPtrArray) stretches = sl_stretches(groups, criterion, SL_CUT_AT_DEFEAT);
    g_autoptr(GString) who = g_string_new(NULL);
    g_autoptr(GString) where = g_string_new("at");
    bool names_any = false;
    for (guint i = 0; i < stretches->len; i++) {
        const sl_lead *const lead = stretches->pdata[i];
        g_autofree char *name = sole_leader(lead) ? name_leaders(lead) : g_strdup(i ? "others" : "several");
        names_any |= sole_leader(lead) != NULL;
        if (i > 0) {
            g_string_append(who, signs->arrow);
            g_string_append_printf(where, "%s %s", i > 1 ? "," : "", length_at(lead, 0));
        }
        g_string_append(who, name);
    }
    const bool fits = names_any && stretches->len <= 3 && sl_band_of(groups->pdata[0]) != SL_BAND_MIXED;
    tile->who = g_strdup(fits ? who->str : "depends");
    tile->detail = g_strdup(fits ? where->str : "on length");
    tile->first = fits ? sole_leader(stretches->pdata[0]) : NULL;
    tile->last = fits ? sole_leader(stretches->pdata[stretches->len - 1]) : NULL;
}

static char *describe_stretch(const sl_lead *lead)
{
    const guint last = lead->groups->len - 1;
    const char *const first =
        length_at(lead, 0) ? length_at(lead, 0) : sl_column_input(lead->groups->pdata[0]);
    return g_strjoin(" to ", *first ? first : "-", last ? length_at(lead, last) : NULL, NULL);
}

static char *describe_in_full(const GPtrArray *groups, sl_criterion criterion, const sl_signs *signs)
{
    g_autoptr(GPtrArray) stretches = sl_stretches(groups, criterion, SL_CUT_AT_ANY_CHANGE);
    GString *const text = g_string_new(NULL);
    for (guint i = 0; i < stretches->len; i++) {
        g_autofree char *where = describe_stretch(stretches->pdata[i]),
                        *who = name_leaders(stretches->pdata[i]),
                        *margin = describe_lead(stretches->pdata[i], signs);
        g_string_append_printf(text, "%s%s: %s (%s)", i ? "\n" : "", where, who, margin);
    }
    return g_string_free(text, FALSE);
}

static char *name_briefly(const sl_lead *lead, GPtrArray **unnamed)
{
    const guint count = lead->leaders->len;
    g_autofree char *names = name_leaders(lead);
    g_autoptr(GPtrArray) others = sl_strategies_of(lead->groups);
    for (guint i = 0; i < count; i++)
        g_ptr_array_remove(others, lead->leaders->pdata[i]);
    if (count <= 2 || (others->len > 1 && g_utf8_strlen(names, -1) <= TILE_LETTERS))
        return g_steal_pointer(&names);
    if (others->len == 1)
        return g_strconcat("all but ", others->pdata[0],
                           sl_is_modelled(lead->groups, others->pdata[0]) ? SL_MODELLED_MARK : "", NULL);
    *unnamed = others->len ? g_ptr_array_ref(lead->leaders) : NULL;
    return others->len ? g_strdup_printf("%u of %u", count, count + others->len)
                       : g_strdup_printf("all %u", count);
}

sl_tile sl_describe_tile(const GPtrArray *groups, sl_criterion criterion, const sl_signs *signs)
{
    g_autoptr(sl_lead) lead = sl_find_lead(groups, criterion);
    sl_tile tile = {.outcome = lead->outcome,
                    .first = sole_leader(lead),
                    .last = sole_leader(lead),
                    .least = lead->least,
                    .incomplete = lead->incomplete,
                    .moves = lead->moves,
                    .marks = marks_of(lead)};
    tile.in_full = lead->outcome == SL_RACY ? g_strdup("") : describe_in_full(groups, criterion, signs);
    if (lead->outcome == SL_DEPENDS) {
        describe_changes(&tile, groups, criterion, signs);
        return tile;
    }
    tile.who = lead->outcome == SL_RACY ? g_strdup("varies") : name_briefly(lead, &tile.unnamed);
    tile.detail = describe_lead(lead, signs);
    return tile;
}

void sl_tile_clear(sl_tile *tile)
{
    g_free(tile->who);
    g_free(tile->detail);
    g_free(tile->in_full);
    g_clear_pointer(&tile->unnamed, g_ptr_array_unref);
}

const char *sl_column_heading(const sl_map_block *block, guint column)
{
    static const char *const bands[] = {[SL_BAND_SHORT] = "to 15 B",
                                        [SL_BAND_MEDIUM] = "16 to 127 B",
                                        [SL_BAND_LONG] = "from 128 B",
                                        [SL_BAND_MIXED] = "mixed"};
    const sl_group *const example = block->example[column];
    return block->by_length ? bands[sl_band_of(example)] : sl_column_input(example);
}

static char *describe_gap(const sl_lead *lead, const sl_signs *signs)
{
    const sl_gap gap = lead->widest;
    if (!gap.behind)
        return g_strdup("");
    GString *const text = g_string_new(NULL);
    g_string_printf(text, "%s%s %s%s", gap.behind->strategy,
                    sl_cell_is_modelled(gap.behind) ? SL_MODELLED_MARK : "", sl_rounded(gap.ratio).text,
                    signs->times);
    if (lead->leaders->len > 1)
        g_string_append_printf(text, " %s's", gap.best->strategy);
    if (lead->groups->len > 1)
        g_string_append_printf(text, " at %s", sl_group_param(gap.behind->group, "length"));
    return g_string_free(text, FALSE);
}

static char *explain_gap(sl_gap gap)
{
    static const struct {
        sl_field field;
        const char *name;
    } counts[] = {{SL_ALLOCS_PER_OP, "allocations"},
                  {SL_COPIED_BYTES_PER_OP, "bytes copied"},
                  {SL_ATOMICS_PER_OP, "atomics"}};
    GString *const text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        if (sl_count_explains(gap, counts[i].field))
            g_string_append_printf(text, "%s%s %s vs %s", text->len ? "; " : "", counts[i].name,
                                   sl_amount(gap.behind->figure[counts[i].field]).text,
                                   sl_amount(gap.best->figure[counts[i].field]).text);
    if (sl_count_explains(gap, SL_COLLECTIONS))
        g_string_append_printf(text, "%sgarbage collection", text->len ? "; " : "");
    if (gap.behind && text->len == 0)
        g_string_append(text, "not in the counts");
    return g_string_free(text, FALSE);
}

static void add_stretch(sl_table *table, const char *block, const sl_lead *lead, const sl_signs *signs)
{
    g_autofree char *where = describe_stretch(lead);
    g_autofree char *who = name_leaders(lead), *margin = describe_lead(lead, signs);
    g_autofree char *gap = describe_gap(lead, signs), *why = explain_gap(lead->widest);
    sl_table_add_row(table, block);
    sl_table_add_value(table, where, "");
    sl_table_add_value(table, who, "");
    sl_table_add_value(table, margin, marks_of(lead));
    sl_table_add_value(table, gap, "");
    sl_table_add_value(table, why, "");
}

sl_table *sl_tabulate_leaders(const GPtrArray *groups, bool name_host, const sl_signs *signs)
{
    const sl_group *const first = groups->pdata[0];
    const char *const headings[] = {sl_group_param(first, "length") ? "length (B)" : "input", "fastest",
                                    "lead", "furthest behind", "why, per operation"};
    sl_table *const table = sl_table_new(first->workload, "settings");
    table->text_columns = G_N_ELEMENTS(headings);
    for (size_t i = 0; i < G_N_ELEMENTS(headings); i++)
        sl_table_add_column(table, headings[i]);
    g_autoptr(GPtrArray) rows = sl_map_rows(groups);
    for (guint r = 0; r < rows->len; r++) {
        g_autofree char *settings =
            sl_row_settings(((const GPtrArray *)rows->pdata[r])->pdata[0], groups, name_host);
        g_autoptr(GPtrArray) stretches = sl_stretches(rows->pdata[r], SL_BY_TIME, SL_CUT_AT_ANY_CHANGE);
        for (guint s = 0; s < stretches->len; s++)
            add_stretch(table, *settings || rows->len == 1 ? settings : "usual settings", stretches->pdata[s],
                        signs);
    }
    return table;
}

char *sl_describe_shared_settings(const GPtrArray *groups)
{
    const sl_group *const first = groups->pdata[0];
    GString *const text = g_string_new(NULL);
    for (guint i = 0; i < first->params->len; i++) {
        const sl_setting *const setting = &g_array_index(first->params, sl_setting, i);
        if (!sl_setting_is_usual(setting) && !sl_setting_varies(groups, setting))
            g_string_append_printf(text, "%s%s=%s", text->len ? " " : "", setting->name, setting->value);
    }
    return g_string_free(text, FALSE);
}

char *sl_describe_weights(const GPtrArray *groups)
{
    g_autoptr(GPtrArray) timed = sl_timed_groups(groups);
    if (timed->len < 2)
        return g_strdup("");
    const sl_group *const first = timed->pdata[0];
    GString *const text = g_string_new(NULL);
    g_string_printf(text, "geometric means of %u groups that weigh the same", timed->len);
    for (guint i = 0; i < first->params->len; i++) {
        const sl_setting *const setting = &g_array_index(first->params, sl_setting, i);
        if (!sl_setting_varies(timed, setting))
            continue;
        g_autoptr(GPtrArray) values = sl_param_values(timed, setting->name);
        g_autofree char *list = sl_names_join(values);
        g_string_append_printf(text, "; %s %s", setting->name, list);
    }
    return g_string_free(text, FALSE);
}

GPtrArray *sl_reading_notes(const GPtrArray *groups)
{
    GPtrArray *const notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    g_autoptr(GPtrArray) racy = g_ptr_array_new();
    g_autoptr(GPtrArray) collected = g_ptr_array_new();
    g_autoptr(GPtrArray) cells = sl_cells_of(groups);
    for (guint i = 0; i < cells->len; i++) {
        const sl_cell *const cell = cells->pdata[i];
        if (sl_cell_is_modelled(cell))
            sl_names_add(models, cell->strategy);
        if (sl_count_is_racy(cell->group, SL_PEAK_HEAP_BYTES))
            sl_names_add(racy, cell->group->workload);
        if (cell->figure[SL_COLLECTIONS] > 0)
            sl_names_add(collected, cell->strategy);
    }
    g_autofree char *model_names = sl_list_names(models, G_MAXUINT),
                    *collected_names = sl_list_names(collected, G_MAXUINT);
    if (models->len > 0)
        g_ptr_array_add(notes,
                        g_strdup_printf(SL_MODELLED_MARK
                                        " %s %s. Times are the model's own, not those of the runtime that it "
                                        "imitates, and memory is computed by that runtime's rules.",
                                        model_names, models->len == 1 ? "is a model" : "are models"));
    if (collected->len > 0)
        g_ptr_array_add(notes, g_strdup_printf("The peak heap of %s includes garbage not yet collected.",
                                               collected_names));
    g_autofree char *racy_names = sl_list_names(racy, G_MAXUINT);
    if (racy->len > 0)
        g_ptr_array_add(notes,
                        g_strdup_printf("In %s, the peak heap depends on a race between threads, and differs "
                                        "from run to run.",
                                        racy_names));
    const double step_ns = sl_interpreter_cost(groups);
    if (!isnan(step_ns))
        g_ptr_array_add(notes,
                        g_strdup_printf("A replay's times include the interpreter's own %s ns for each step.",
                                        sl_rounded(step_ns).text));
    return notes;
}
