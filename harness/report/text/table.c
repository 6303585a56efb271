#include "report/text/table.h"

#include <string.h>

#include "report/text/wording.h"

enum { TERMINAL_COLUMNS = 120, GAP = 2 };

static char *keep(sl_table *table, const char *text)
{
    g_autofree char *printable = sl_printable(text);
    return g_string_chunk_insert(table->text, printable);
}

static void clear_row(void *row)
{
    g_ptr_array_unref(((sl_row *)row)->values);
}

sl_table *sl_table_new(const char *title, const char *block_heading)
{
    sl_table *const table = g_new0(sl_table, 1);
    table->text = g_string_chunk_new(1024);
    table->title = keep(table, title);
    table->block_heading = keep(table, block_heading);
    table->headings = g_ptr_array_new();
    table->text_columns = 1;
    table->rows = g_array_new(FALSE, FALSE, sizeof(sl_row));
    g_array_set_clear_func(table->rows, clear_row);
    return table;
}

void sl_table_free(sl_table *table)
{
    g_ptr_array_unref(table->headings);
    g_array_unref(table->rows);
    g_string_chunk_free(table->text);
    g_free(table);
}

static sl_row *row_at(const sl_table *table, guint index)
{
    return &g_array_index(table->rows, sl_row, index);
}

void sl_table_add_column(sl_table *table, const char *heading)
{
    g_ptr_array_add(table->headings, keep(table, heading));
}

void sl_table_add_row(sl_table *table, const char *block)
{
    const sl_row row = {keep(table, block), g_ptr_array_new(), NULL};
    g_array_append_val(table->rows, row);
}

void sl_table_add_value(sl_table *table, const char *value, const char *mark)
{
    g_autofree char *marked = g_strconcat(value, mark, NULL);
    g_ptr_array_add(row_at(table, table->rows->len - 1)->values, keep(table, marked));
}

void sl_table_set_note(sl_table *table, const char *note)
{
    row_at(table, table->rows->len - 1)->note = *note ? keep(table, note) : NULL;
}

bool sl_table_starts_block(const sl_table *table, guint row)
{
    const char *const block = row_at(table, row)->block;
    return *block && (row == 0 || !g_str_equal(block, row_at(table, row - 1)->block));
}

static int width_of(const char *text)
{
    return (int)g_utf8_strlen(text, -1);
}

static void widen(int *widths, const GPtrArray *values)
{
    for (guint i = 0; i < values->len; i++) {
        const int width = width_of(values->pdata[i]);
        widths[i] = MAX(widths[i], width);
    }
}

static int *column_widths(const sl_table *table, const GPtrArray *headings)
{
    int *const widths = g_new0(int, table->headings->len);
    widen(widths, headings);
    for (guint i = 0; i < table->rows->len; i++)
        widen(widths, row_at(table, i)->values);
    return widths;
}

guint sl_table_width(const sl_table *table)
{
    g_autofree int *widths = column_widths(table, table->headings);
    guint total = 0;
    for (guint i = 0; i < table->headings->len; i++)
        total += GAP + (guint)widths[i];
    return total;
}

static void print_line(FILE *out, const sl_table *table, const int *widths, const sl_row *row)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < row->values->len; i++) {
        const char *const value = row->values->pdata[i];
        const int padding = widths[i] - width_of(value), before = i < table->text_columns ? 0 : padding;
        g_string_append_printf(line, "%*s%s%*s", GAP + before, "", value, padding - before, "");
    }
    if (row->note && width_of(line->str) + GAP + width_of(row->note) <= TERMINAL_COLUMNS) {
        fprintf(out, "%s%*s%s\n", line->str, GAP, "", row->note);
        return;
    }
    fprintf(out, "%s\n", g_strchomp(line->str));
    if (row->note)
        sl_print_paragraph(out, "      ", row->note);
}

/* In a table of numbers that is too wide, a heading such as "paired ns/op" takes two lines. Returns whether
 * any does. */
static bool split_headings(const sl_table *table, GPtrArray *upper, GPtrArray *lower)
{
    const bool is_too_wide = table->text_columns == 1 && sl_table_width(table) > TERMINAL_COLUMNS;
    bool any_split = false;
    for (guint i = 0; i < table->headings->len; i++) {
        const char *const heading = table->headings->pdata[i];
        const char *const space = is_too_wide ? strchr(heading, ' ') : NULL;
        g_ptr_array_add(upper, g_strndup(heading, space ? (gsize)(space - heading) : 0));
        g_ptr_array_add(lower, (char *)(space ? space + 1 : heading));
        any_split |= space != NULL;
    }
    return any_split;
}

void sl_table_print(FILE *out, const sl_table *table)
{
    g_autoptr(GPtrArray) upper = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) lower = g_ptr_array_new();
    const bool has_upper = split_headings(table, upper, lower);
    g_autofree int *widths = column_widths(table, lower);
    widen(widths, upper);
    fprintf(out, "%s\n", table->title);
    if (has_upper)
        print_line(out, table, widths, &(sl_row){.values = upper});
    print_line(out, table, widths, &(sl_row){.values = lower});
    for (guint i = 0; i < table->rows->len; i++) {
        if (sl_table_starts_block(table, i))
            fprintf(out, " %s\n", row_at(table, i)->block);
        print_line(out, table, widths, row_at(table, i));
    }
    fputc('\n', out);
}

void sl_print_markdown_text(FILE *out, const char *text)
{
    g_autofree char *printable = sl_printable(text);
    for (const char *at = printable; *at; at++) {
        if (strchr("\\`*_[]<>|&~#$", *at))
            fputc('\\', out);
        fputc(*at, out);
    }
}

static void print_markdown_value(FILE *out, const char *text)
{
    fputs("| ", out);
    sl_print_markdown_text(out, text ? text : "");
    fputc(' ', out);
}

static void print_markdown_row(FILE *out, const sl_table *table, const sl_row *row, bool blocks, bool notes)
{
    if (blocks)
        print_markdown_value(out, row->block);
    for (guint i = 0; i < table->headings->len; i++)
        print_markdown_value(out, i < row->values->len ? row->values->pdata[i] : NULL);
    if (notes)
        print_markdown_value(out, row->note);
    fputs("|\n", out);
}

void sl_table_print_markdown(FILE *out, const sl_table *table)
{
    bool blocks = false, notes = false;
    for (guint i = 0; i < table->rows->len; i++) {
        blocks = blocks || *row_at(table, i)->block;
        notes = notes || row_at(table, i)->note;
    }
    fputs("## ", out);
    sl_print_markdown_text(out, table->title);
    fputs("\n\n", out);
    print_markdown_row(out, table, &(sl_row){table->block_heading, table->headings, "note"}, blocks, notes);
    fputs(blocks ? "|---" : "", out);
    for (guint i = 0; i < table->headings->len; i++)
        fputs(i < table->text_columns ? "|---" : "|--:", out);
    fputs(notes ? "|---|\n" : "|\n", out);
    for (guint i = 0; i < table->rows->len; i++)
        print_markdown_row(out, table, row_at(table, i), blocks, notes);
    fputc('\n', out);
}
