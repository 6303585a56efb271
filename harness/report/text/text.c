/* Walks the tree of nodes that holds a report, and prints each table and paragraph in a text format. */
#include "report/text/text.h"

#include "base/text.h"

void sl_print_node(FILE *out, const sl_node *node, const sl_text_format *format)
{
    if (node->kind == SL_NODE_TABLE) {
        format->print_table(out, node->table);
    } else if (node->kind == SL_NODE_BLANK_LINE) {
        fputc('\n', out);
    } else if (node->kind < SL_NODE_FIRST_CONTAINER) {
        g_autofree char *text = sl_node_plain_text(node), *printable = sl_printable(text);
        g_autofree char *label = node->label ? sl_printable(node->label) : NULL;
        format->print_paragraph(out, node->kind, label, printable);
    } else if (node->kind < SL_NODE_FIRST_GRAPHIC) {
        g_autofree char *title = node->label ? sl_printable(node->label) : NULL;
        if (title)
            format->print_paragraph(out, SL_NODE_SUBHEADING, NULL, title);
        for (guint i = 0; i < node->children->len; i++)
            sl_print_node(out, node->children->pdata[i], format);
    }
}

const char *sl_paragraph_prefix(sl_node_kind kind, const char *label)
{
    if (!label)
        return kind == SL_NODE_BULLET ? "- " : kind == SL_NODE_ENTRY_COMMAND ? "          " : "";
    return sl_intern_printf(kind == SL_NODE_SUBENTRY ? "  %-7s " : "%s ", sl_intern_printf("%s:", label));
}
