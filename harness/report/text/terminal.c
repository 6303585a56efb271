/* Lays out a report for a terminal: wraps paragraphs, and aligns the columns of tables with spaces. */
#include <string.h>

#include "os/layout.h"
#include "report/model/wording.h"
#include "report/text/text.h"

enum { PARAGRAPH_WIDTH = 100, NARROW_HEADING_WIDTH = 10 };

/* Prints `prefix` and then `text`, wrapped at spaces. Later lines are indented by the width of the prefix. */
static void print_wrapped(FILE *out, const char *prefix, const char *text)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    const int indent = sl_text_width(prefix);
    int column = indent;
    fputs(prefix, out);
    for (char **word = words; *word; word++) {
        const int width = sl_text_width(*word);
        if (word != words && column + 1 + width > PARAGRAPH_WIDTH) {
            fprintf(out, "\n%*s", indent, "");
            column = indent;
        } else if (word != words) {
            fputc(' ', out);
            column++;
        }
        fputs(*word, out);
        column += width;
    }
    fputc('\n', out);
}

static void print_paragraph(FILE *out, sl_node_kind kind, const char *label, const char *text)
{
    const char *const prefix = sl_paragraph_prefix(kind, label);
    if (kind == SL_NODE_ENTRY_COMMAND && g_str_has_prefix(text, "strlab "))
        fprintf(out, "%s%s%s\n", prefix, sl_own_command(), text + strlen("strlab"));
    else if (kind == SL_NODE_LINE || kind == SL_NODE_COMMAND || kind == SL_NODE_ENTRY_COMMAND)
        fprintf(out, "%s%s\n", prefix, text);
    else
        print_wrapped(out, prefix, text);
}

/* How a table is laid out. Only the labels and the values from `first` up to `end` are printed at a time. */
typedef struct table_layout {
    const sl_table *table;
    GPtrArray *heading_lines; /* for each column, an array of the lines of its heading */
    int *widths;              /* of each column */
    guint first, end;
    int width; /* the most that a line with a note may take */
} table_layout;

/* Prints one line of a table. A note follows on the same line if it fits, and otherwise goes below. */
static void print_table_line(FILE *out, const table_layout *layout, const GArray *items, const char *note)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < MIN(items->len, layout->end); i++) {
        if (i >= layout->table->text_columns && i < layout->first)
            continue;
        const char *const text = sl_item_text(items, i);
        const int spare = layout->widths[i] - sl_text_width(text);
        const int after = sl_table_aligns_left(layout->table, i) ? spare : sl_item_padding_width(items, i);
        g_string_append_printf(line, "%*s%s%*s", SL_COLUMN_GAP + spare - after, "", text, after, "");
    }
    if (note && sl_text_width(line->str) + SL_COLUMN_GAP + sl_text_width(note) <= layout->width) {
        fprintf(out, "%s%*s%s\n", line->str, SL_COLUMN_GAP, "", note);
        return;
    }
    fprintf(out, "%s\n", g_strchomp(line->str));
    if (note)
        print_wrapped(out, "      ", note);
}

/* Returns the lines of a heading. If a table of numbers is too wide, its headings are wrapped at their first
 * space, so that "paired ns/op" takes two lines. The names of strategies are wrapped at their punctuation. */
static GPtrArray *wrap_heading(const sl_table *table, const char *heading, bool is_too_wide)
{
    if (is_too_wide && table->kind == SL_TABLE_PIVOTED)
        return sl_wrap_label(heading, NARROW_HEADING_WIDTH);
    GPtrArray *const lines = g_ptr_array_new_with_free_func(g_free);
    const char *const space = is_too_wide && table->text_columns == 1 ? strchr(heading, ' ') : NULL;
    if (space)
        g_ptr_array_add(lines, g_strndup(heading, (gsize)(space - heading)));
    g_ptr_array_add(lines, g_strdup(space ? space + 1 : heading));
    return lines;
}

/* Wraps the headings, and finds the width of each column. */
static void measure_columns(table_layout *layout)
{
    const sl_table *const table = layout->table;
    const bool is_too_wide = sl_table_width(table) > SL_WIDEST_TABLE;
    for (guint i = 0; i < table->headings->len; i++) {
        GPtrArray *const lines = wrap_heading(table, sl_item_text(table->headings, i), is_too_wide);
        g_ptr_array_add(layout->heading_lines, lines);
        layout->widths[i] = sl_table_values_width(table, i);
        for (guint j = 0; j < lines->len; j++)
            layout->widths[i] = MAX(layout->widths[i], sl_text_width(g_strchomp(lines->pdata[j])));
    }
}

/* Returns the end of the columns to print next. Only a table with a column for each strategy is divided when
 * it is too wide, since the strategies that do not fit can follow in a table of the same shape. */
static guint find_end_of_columns(const table_layout *layout)
{
    const sl_table *const table = layout->table;
    int width = 0;
    for (guint i = 0; table->kind == SL_TABLE_PIVOTED && i < table->headings->len; i++) {
        if (i < table->text_columns || i >= layout->first)
            width += SL_COLUMN_GAP + layout->widths[i];
        if (width > SL_WIDEST_TABLE && i > layout->first)
            return i;
    }
    return table->headings->len;
}

/* Prints the headings so that their last lines are level. */
static void print_headings(FILE *out, const table_layout *layout)
{
    guint height = 0;
    for (guint i = 0; i < layout->end; i++)
        if (i < layout->table->text_columns || i >= layout->first)
            height = MAX(height, ((const GPtrArray *)layout->heading_lines->pdata[i])->len);
    for (guint left = height; left > 0; left--) {
        g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(sl_table_item));
        for (guint i = 0; i < layout->end; i++) {
            const GPtrArray *const lines = layout->heading_lines->pdata[i];
            const char *const text = left <= lines->len ? lines->pdata[lines->len - left] : "";
            g_array_append_vals(items, &(sl_table_item){.text = text}, 1);
        }
        print_table_line(out, layout, items, NULL);
    }
}

static void print_table(FILE *out, const sl_table *table)
{
    g_autofree int *widths = g_new0(int, table->headings->len);
    g_autoptr(GPtrArray) heading_lines = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    table_layout layout = {table, heading_lines, widths, .end = table->text_columns,
                           .width = table->kind == SL_TABLE_OF_LEADERS ? PARAGRAPH_WIDTH : SL_WIDEST_TABLE};
    measure_columns(&layout);
    do {
        layout.first = layout.end;
        layout.end = find_end_of_columns(&layout);
        fprintf(out, "%s%s\n", layout.first > table->text_columns ? "\n" : "", table->title);
        print_headings(out, &layout);
        for (guint i = 0; i < table->rows->len; i++) {
            const sl_table_row *const row = sl_table_row_at(table, i);
            if (sl_table_starts_block(table, i))
                fprintf(out, " %s\n", row->block);
            print_table_line(out, &layout, row->items, row->note);
        }
    } while (layout.end < table->headings->len);
    g_autoptr(GPtrArray) notes = sl_table_list_notes(table);
    for (guint i = 0; i < notes->len; i++)
        print_wrapped(out, "", notes->pdata[i]);
    fputc('\n', out);
}

const sl_text_format sl_terminal_format = {print_table, print_paragraph};
