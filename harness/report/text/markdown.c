/* Lays out the paragraphs and tables of a report as GitHub-flavoured Markdown. */
#include <string.h>

#include "report/text/text.h"

static void print_escaped(FILE *out, const char *text)
{
    for (const char *at = text; *at; at++) {
        if (strchr("\\`*_[]<>|&~#$", *at))
            fputc('\\', out);
        fputc(*at, out);
    }
}

static void print_paragraph(FILE *out, sl_node_kind kind, const char *label, const char *text)
{
    if (kind == SL_NODE_ENTRY_COMMAND) {
        fprintf(out, "    %s\n\n", text); /* an indented line is code, in which nothing needs escaping */
        return;
    }
    if (kind == SL_NODE_SUBENTRY)
        fprintf(out, "%s: ", label);
    else
        print_escaped(out, sl_paragraph_prefix(kind, label));
    print_escaped(out, text);
    fputs("\n\n", out);
}

static void print_value(FILE *out, const char *text)
{
    fputs("| ", out);
    print_escaped(out, text);
    fputc(' ', out);
}

static void print_row(FILE *out, const sl_table *table, const sl_table_row *row, bool has_blocks,
                      bool has_notes)
{
    if (has_blocks)
        print_value(out, row->block);
    for (guint i = 0; i < table->headings->len; i++)
        print_value(out, sl_item_text(row->items, i));
    if (has_notes)
        print_value(out, row->note ? row->note : "");
    fputs("|\n", out);
}

/* Markdown cannot span columns, so subheadings (blocks) become a first column and notes a last column. */
static void print_table(FILE *out, const sl_table *table)
{
    bool has_blocks = false, has_notes = false;
    for (guint i = 0; i < table->rows->len; i++) {
        has_blocks |= *sl_table_row_at(table, i)->block != '\0';
        has_notes |= sl_table_row_at(table, i)->note != NULL;
    }
    fputs("## ", out);
    print_escaped(out, table->title);
    fputs("\n\n", out);
    print_row(out, table, &(sl_table_row){table->block_heading, table->headings, .note = table->note_heading},
              has_blocks, has_notes);
    fputs(has_blocks ? "|---" : "", out);
    for (guint i = 0; i < table->headings->len; i++)
        fputs(sl_table_aligns_left(table, i) ? "|---" : "|--:", out);
    fputs(has_notes ? "|---|\n" : "|\n", out);
    for (guint i = 0; i < table->rows->len; i++) {
        sl_table_row row = *sl_table_row_at(table, i);
        /* The subheadings of a pivoted table are whole phrases, which would crowd it if they were repeated.
         */
        if (table->kind == SL_TABLE_PIVOTED && !sl_table_starts_block(table, i))
            row.block = "";
        print_row(out, table, &row, has_blocks, has_notes);
    }
    fputc('\n', out);
    g_autoptr(GPtrArray) notes = sl_table_list_notes(table);
    for (guint i = 0; i < notes->len; i++)
        print_paragraph(out, SL_NODE_ASIDE, NULL, notes->pdata[i]);
}

const sl_text_format sl_markdown_format = {print_table, print_paragraph};
