/* Builds and frees the tree that holds a report's contents. Each node is a section, a paragraph, a table or a
 * run of styled text. A node has its own text first, and then its children. */
#include "report/model/node.h"

sl_node *sl_node_new(void)
{
    sl_node *const node = g_new0(sl_node, 1);
    node->kind = SL_NODE_SEQUENCE;
    node->text = g_string_new(NULL);
    node->children = g_ptr_array_new_with_free_func((GDestroyNotify)sl_node_free);
    return node;
}

void sl_node_free(sl_node *node)
{
    g_string_free(node->text, TRUE);
    g_ptr_array_unref(node->children);
    g_clear_pointer(&node->table, sl_table_free);
    g_free(node);
}

sl_node *sl_add_node(sl_node *parent, sl_node_kind kind, const char *label)
{
    sl_node *const node = sl_node_new();
    node->kind = kind;
    node->label = g_intern_string(label);
    g_ptr_array_add(parent->children, node);
    return node;
}

sl_node *sl_add_labelled_text(sl_node *parent, sl_node_kind kind, const char *label, const char *format, ...)
{
    sl_node *const node = sl_add_node(parent, kind, label);
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(node->text, format, arguments);
    va_end(arguments);
    return node;
}

/* Adds a child with an anchor: a name that a link shares with the section or heading that it leads to. */
sl_node *sl_add_anchored_text(sl_node *parent, sl_node_kind kind, const char *anchor, const char *text)
{
    sl_node *const node = sl_add_text(parent, kind, "%s", text);
    node->anchor = g_intern_string(anchor);
    return node;
}

void sl_add_table(sl_node *parent, sl_table *table)
{
    sl_add_node(parent, SL_NODE_TABLE, NULL)->table = table;
}

/* A node's own text comes before its children, so text that must follow a child becomes a new child. */
void sl_append_text(sl_node *node, const char *format, ...)
{
    sl_node *const last = node->children->len ? sl_add_node(node, SL_NODE_TEXT, NULL) : node;
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(last->text, format, arguments);
    va_end(arguments);
}

char *sl_node_plain_text(const sl_node *node)
{
    GString *const text = g_string_new(node->kind == SL_NODE_LINE_BREAK ? " " : node->text->str);
    for (guint i = 0; i < node->children->len; i++) {
        g_autofree char *child = sl_node_plain_text(node->children->pdata[i]);
        g_string_append(text, child);
    }
    return g_string_free(text, FALSE);
}
