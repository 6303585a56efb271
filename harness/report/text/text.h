/* Prints a report, which report/model/ built as a tree of nodes, as text for a terminal or as Markdown. */
#ifndef SL_TEXT_TEXT_H
#define SL_TEXT_TEXT_H

#include <stdio.h>

#include "report/model/node.h"

/* How one text format lays out the two things that a report is made of. */
typedef struct sl_text_format {
    void (*print_table)(FILE *out, const sl_table *table);
    /* `label` may be NULL. `text` is valid UTF-8 on one line, and is not yet escaped. */
    void (*print_paragraph)(FILE *out, sl_node_kind kind, const char *label, const char *text);
} sl_text_format;

extern const sl_text_format sl_terminal_format, sl_markdown_format;

/* Prints a node and all its descendants. Figures and grids of tiles have no text form, and are left out. */
void sl_print_node(FILE *out, const sl_node *node, const sl_text_format *format);

/* Returns the start of a paragraph: its label, as in "Warning: ", or "- " for a bullet, or else "". */
const char *sl_paragraph_prefix(sl_node_kind kind, const char *label);

#endif
