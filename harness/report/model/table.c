/* Fills in and measures a table of values that are already formatted as text. An item is one heading or
 * value, and a block is consecutive rows under one subheading. */
#include "report/model/table.h"

#include <math.h>
#include <string.h>

#include "base/names.h"
#include "report/model/wording.h"

static const char *intern_printable(const char *text)
{
    return sl_intern_and_free(sl_printable(text));
}

static void clear_row(void *row)
{
    g_array_unref(((sl_table_row *)row)->items);
}

sl_table *sl_table_new(sl_table_kind kind, const char *title, const char *block_heading)
{
    sl_table *const table = g_new0(sl_table, 1);
    table->kind = kind;
    table->title = intern_printable(title);
    table->block_heading = intern_printable(block_heading);
    table->note_heading = "note";
    table->headings = g_array_new(FALSE, FALSE, sizeof(sl_table_item));
    table->text_columns = 1;
    table->rows = g_array_new(FALSE, FALSE, sizeof(sl_table_row));
    g_array_set_clear_func(table->rows, clear_row);
    table->key = g_ptr_array_new();
    table->footnotes = g_ptr_array_new();
    return table;
}

void sl_table_free(sl_table *table)
{
    g_array_unref(table->headings);
    g_array_unref(table->rows);
    g_ptr_array_unref(table->key);
    g_ptr_array_unref(table->footnotes);
    g_free(table);
}

void sl_table_add_columns(sl_table *table, ...)
{
    va_list headings;
    va_start(headings, table);
    for (const char *heading; (heading = va_arg(headings, const char *));)
        g_array_append_vals(table->headings, &(sl_table_item){.text = intern_printable(heading)}, 1);
    va_end(headings);
}

void sl_table_add_label_column(sl_table *table, const char *heading, bool is_numeric)
{
    const sl_table_item item = {is_numeric ? SL_ITEM_NUMERIC_LABEL : SL_ITEM_PLAIN,
                                .text = intern_printable(heading)};
    g_array_append_val(table->headings, item);
    table->text_columns = table->headings->len;
}

static sl_table_row *last_row(sl_table *table)
{
    return &g_array_index(table->rows, sl_table_row, table->rows->len - 1);
}

static sl_table_item *add_item(sl_table *table, sl_item_kind kind, const char *text)
{
    GArray *const items = last_row(table)->items;
    g_array_append_vals(
        items, &(sl_table_item){.kind = kind, .text = intern_printable(text), .number = {NAN, NAN, NAN}}, 1);
    return &g_array_index(items, sl_table_item, items->len - 1);
}

void sl_table_add_row(sl_table *table, const char *block, const char *strategy)
{
    const sl_table_row row = {.block = intern_printable(block),
                              .items = g_array_new(FALSE, FALSE, sizeof(sl_table_item))};
    g_array_append_val(table->rows, row);
    if (strategy)
        add_item(table, SL_ITEM_STRATEGY, strategy);
}

void sl_table_add_value(sl_table *table, const char *text)
{
    add_item(table, SL_ITEM_PLAIN, text);
}

void sl_table_add_estimate(sl_table *table, const char *text, sl_estimate number, const char *unit)
{
    sl_table_item *const item = add_item(table, SL_ITEM_PLAIN, text);
    item->number = number;
    item->unit = unit;
}

void sl_table_add_number(sl_table *table, const char *text, double number, const char *unit)
{
    sl_table_add_estimate(table, text, (sl_estimate){number, NAN, NAN}, unit);
}

void sl_table_add_time(sl_table *table, double ns)
{
    sl_table_add_number(table, sl_rounded_time(ns).text, ns, "ns");
}

void sl_table_add_footnoted(sl_table *table, const char *word, const char *footnote)
{
    const char *const text = intern_printable(footnote);
    guint index = 0;
    sl_names_add(table->footnotes, text);
    g_ptr_array_find(table->footnotes, text, &index);
    sl_table_item *const item = add_item(table, SL_ITEM_PLAIN, sl_intern_printf("%s (%u)", word, index + 1));
    item->footnote = strrchr(item->text, '(');
}

const char *sl_verdict_word(sl_verdict verdict, bool is_baseline)
{
    return is_baseline ? "baseline" : verdict == SL_NO_VERDICT ? "-" : sl_verdict_name(verdict);
}

void sl_table_add_word(sl_table *table, const char *word, bool is_highlighted)
{
    add_item(table, is_highlighted ? SL_ITEM_HIGHLIGHTED : SL_ITEM_PLAIN, word);
}

void sl_table_add_verdict(sl_table *table, sl_verdict verdict, bool is_baseline)
{
    const bool differs = !is_baseline && (verdict == SL_FASTER || verdict == SL_SLOWER);
    sl_table_add_word(table, sl_verdict_word(verdict, is_baseline), differs);
}

void sl_table_add_ratio(sl_table *table, sl_estimate ratio)
{
    const sl_digits median = sl_rounded(ratio.median);
    const char *const text = isnan(ratio.low)
                                 ? median.text
                                 : sl_intern_printf("%s (%s to %s)", median.text, sl_rounded(ratio.low).text,
                                                    sl_rounded(ratio.high).text);
    sl_table_item *const item = add_item(table, SL_ITEM_PLAIN, text);
    item->number = ratio;
    item->interval = strchr(item->text, '(');
}

void sl_table_add_rank(sl_table *table, bool is_first, sl_estimate ratio_to_first)
{
    if (is_first)
        add_item(table, SL_ITEM_HIGHLIGHTED, "fastest")->number.median = 1;
    else
        sl_table_add_ratio(table, ratio_to_first);
}

void sl_table_set_note(sl_table *table, const char *note)
{
    last_row(table)->note = *note ? intern_printable(note) : NULL;
}

void sl_table_mark_total(sl_table *table)
{
    last_row(table)->is_total = true;
}

void sl_table_add_to_key(sl_table *table, const char *sentence)
{
    sl_names_add(table->key, intern_printable(sentence));
}

GPtrArray *sl_table_list_notes(const sl_table *table)
{
    GPtrArray *const notes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GString) key = g_string_new(NULL);
    for (guint i = 0; i < table->key->len; i++)
        g_string_append_printf(key, "%s%s", i > 0 ? " " : "", (const char *)table->key->pdata[i]);
    if (key->len > 0)
        g_ptr_array_add(notes, g_strdup(key->str));
    for (guint i = 0; i < table->footnotes->len; i++)
        g_ptr_array_add(notes, g_strdup_printf("(%u) %s", i + 1, (const char *)table->footnotes->pdata[i]));
    return notes;
}

bool sl_table_aligns_left(const sl_table *table, guint column)
{
    return column < table->text_columns &&
           g_array_index(table->headings, sl_table_item, column).kind != SL_ITEM_NUMERIC_LABEL;
}

const sl_table_row *sl_table_row_at(const sl_table *table, guint row)
{
    return &g_array_index(table->rows, sl_table_row, row);
}

const char *sl_item_text(const GArray *items, guint column)
{
    return column < items->len ? g_array_index(items, sl_table_item, column).text : "";
}

bool sl_table_starts_block(const sl_table *table, guint row)
{
    const char *const block = sl_table_row_at(table, row)->block;
    return *block && (row == 0 || !g_str_equal(block, sl_table_row_at(table, row - 1)->block));
}

int sl_item_padding_width(const GArray *items, guint column)
{
    const char *const padding =
        column < items->len ? g_array_index(items, sl_table_item, column).padding : NULL;
    return padding ? sl_text_width(padding) : 0;
}

int sl_table_values_width(const sl_table *table, guint column)
{
    int widest = 0;
    for (guint row = 0; row < table->rows->len; row++) {
        const GArray *const items = sl_table_row_at(table, row)->items;
        const int width = sl_text_width(sl_item_text(items, column)) + sl_item_padding_width(items, column);
        widest = MAX(widest, width);
    }
    return widest;
}

int sl_table_width(const sl_table *table)
{
    int total = 0;
    for (guint column = 0; column < table->headings->len; column++) {
        const int values = sl_table_values_width(table, column);
        total += SL_COLUMN_GAP + MAX(values, sl_text_width(sl_item_text(table->headings, column)));
    }
    return total;
}
