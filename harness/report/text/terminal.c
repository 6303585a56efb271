/* Lays out a report for a terminal: wraps paragraphs, and aligns the columns of tables with spaces. */
#include <string.h>

#include "report/model/wording.h"
#include "report/text/text.h"

enum { PARAGRAPH_WIDTH = 110, TABLE_WIDTH = 120 };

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
    if (kind == SL_NODE_LINE || kind == SL_NODE_COMMAND)
        fprintf(out, "%s%s\n", prefix, text);
    else
        print_wrapped(out, prefix, text);
}

/* Prints one line of a table. A note follows on the same line if it fits, and otherwise goes below. */
static void print_table_line(FILE *out, const sl_table *table, const int *widths, const GArray *items,
                             const char *note)
{
    g_autoptr(GString) line = g_string_new(NULL);
    for (guint i = 0; i < items->len; i++) {
        const char *const text = sl_item_text(items, i);
        const int padding = widths[i] - sl_text_width(text), before = i < table->text_columns ? 0 : padding;
        g_string_append_printf(line, "%*s%s%*s", SL_COLUMN_GAP + before, "", text, padding - before, "");
    }
    if (note && sl_text_width(line->str) + SL_COLUMN_GAP + sl_text_width(note) <= TABLE_WIDTH) {
        fprintf(out, "%s%*s%s\n", line->str, SL_COLUMN_GAP, "", note);
        return;
    }
    fprintf(out, "%s\n", g_strchomp(line->str));
    if (note)
        print_wrapped(out, "      ", note);
}

/* Prints the headings, and stores the width of each column in `widths`. If a table of numbers is too wide,
 * its headings are wrapped at their first space, so that "paired ns/op" takes two lines. */
static void print_headings(FILE *out, const sl_table *table, int *widths)
{
    const bool is_too_wide = table->text_columns == 1 && sl_table_width(table) > TABLE_WIDTH;
    g_autoptr(GArray) upper = g_array_new(FALSE, FALSE, sizeof(sl_table_item));
    g_autoptr(GArray) lower = g_array_new(FALSE, FALSE, sizeof(sl_table_item));
    bool has_upper = false;
    for (guint i = 0; i < table->headings->len; i++) {
        const char *const heading = sl_item_text(table->headings, i);
        const char *const space = is_too_wide ? strchr(heading, ' ') : NULL;
        g_autofree char *first_word = g_strndup(heading, space ? (gsize)(space - heading) : 0);
        const char *const rest = space ? space + 1 : heading;
        g_array_append_vals(upper, &(sl_table_item){.text = g_intern_string(first_word)}, 1);
        g_array_append_vals(lower, &(sl_table_item){.text = rest}, 1);
        has_upper |= space != NULL;
        const int values_width = sl_table_values_width(table, i);
        widths[i] = MAX(values_width, MAX(sl_text_width(first_word), sl_text_width(rest)));
    }
    if (has_upper)
        print_table_line(out, table, widths, upper, NULL);
    print_table_line(out, table, widths, lower, NULL);
}

static void print_table(FILE *out, const sl_table *table)
{
    g_autofree int *widths = g_new0(int, table->headings->len);
    fprintf(out, "%s\n", table->title);
    print_headings(out, table, widths);
    for (guint i = 0; i < table->rows->len; i++) {
        const sl_table_row *const row = sl_table_row_at(table, i);
        if (sl_table_starts_block(table, i))
            fprintf(out, " %s\n", row->block);
        print_table_line(out, table, widths, row->items, row->note);
    }
    fputc('\n', out);
}

const sl_text_format sl_terminal_format = {print_table, print_paragraph};
