/* A report as data: a tree of nodes, such as sections, paragraphs, tables and runs of bold text. The files in
 * report/model/ build the tree and choose the wording. report/text/ and report/page/ draw the tree, as text
 * or as the HTML page. A map sums up results as rows of coloured boxes, which are called tiles. */
#ifndef SL_MODEL_NODE_H
#define SL_MODEL_NODE_H

#include "report/model/table.h"

typedef enum sl_node_kind {
    /* Runs of text inside a paragraph. The terminal prints their text and ignores their style. */
    SL_NODE_TEXT,
    SL_NODE_BOLD,
    SL_NODE_CODE,
    SL_NODE_SMALL,   /* the first line of a tile, which says what the tile is about */
    SL_NODE_SPAN,    /* the detail after the names in a tile, such as "a tie" */
    SL_NODE_MARK,    /* a note at the end of a tile */
    SL_NODE_FAILURE, /* the reason why a measurement failed */
    SL_NODE_LINK,    /* leads to the node that has the same anchor */
    SL_NODE_SWATCH,  /* the colour and marker of the string implementation that the label names */
    SL_NODE_LINE_BREAK,

    /* Paragraphs. The terminal starts each with its label, if it has one: "Warning: ...". */
    SL_NODE_PARAGRAPH,
    SL_NODE_ASIDE, /* a note or a key, in small type */
    SL_NODE_WARNING,
    SL_NODE_LINE,    /* a paragraph that the terminal does not wrap */
    SL_NODE_COMMAND, /* a shell command for the reader to copy */
    SL_NODE_SOURCE,  /* several lines of source code; only the page keeps their line breaks */
    SL_NODE_BULLET,
    SL_NODE_ENTRY,         /* a term, which is the label, and its description; the page shows the label too */
    SL_NODE_SUBENTRY,      /* an entry that adds to the entry before it, and is indented in the terminal */
    SL_NODE_ENTRY_COMMAND, /* a command or flags to copy, which the entry before it introduces */
    SL_NODE_ALERT,         /* a prominent link to the warnings */
    SL_NODE_HEADING,
    SL_NODE_SUBHEADING,
    SL_NODE_BLANK_LINE,

    /* Containers. The terminal prints the label, if there is one, and then the children. */
    SL_NODE_SEQUENCE, /* adds nothing to its children */
    SL_NODE_SECTION,  /* all that is said about one workload (benchmark) or user's program */
    SL_NODE_HEADER,   /* the start of a section: its name as the label, then a description and settings */
    SL_NODE_FOLD,     /* children that the page hides until the label is clicked */
    SL_NODE_OPEN_FOLD,
    SL_NODE_SIDE_BY_SIDE,
    SL_NODE_COLUMN, /* children that stay together as one side of SL_NODE_SIDE_BY_SIDE */
    SL_NODE_BULLETS,
    SL_NODE_STRATEGIES, /* bullets that each describe a strategy (string implementation) */
    SL_NODE_ENTRIES,
    SL_NODE_ANSWER, /* an entry that answers a question, followed by subentries */
    SL_NODE_CARDS,
    SL_NODE_CARD, /* a titled list of entries */
    SL_NODE_FIGURES,
    SL_NODE_TABLE,

    /* Graphics, which only the page shows. */
    SL_NODE_FIGURE,
    SL_NODE_MAP,     /* the label is its title, and `table` has the same facts for the reader to save */
    SL_NODE_MAP_ROW, /* the label names the row, the text describes it, and the children are tiles */
    SL_NODE_TILE,
    SL_NODE_KIND_COUNT,

    /* The terminal classifies a node by comparing its kind with these, so the order above matters. */
    SL_NODE_FIRST_CONTAINER = SL_NODE_SEQUENCE,
    SL_NODE_FIRST_GRAPHIC = SL_NODE_FIGURE,
} sl_node_kind;

/* What a tile reports, from which the page chooses its background. */
typedef enum sl_tile_kind {
    SL_TILE_NO_VERDICT,
    SL_TILE_WIN,
    SL_TILE_LARGE_WIN,
    SL_TILE_TIE,
    SL_TILE_UNCLEAR,
    /* The remaining kinds compare a new run with an old run. */
    SL_TILE_WORSE,
    SL_TILE_BETTER,
    SL_TILE_WORSE_AND_BETTER,
} sl_tile_kind;

typedef struct sl_tile {
    sl_tile_kind kind;
    const char *winner; /* gives the tile its colour; NULL unless one strategy wins alone */
    guint width;        /* its share of the row */
} sl_tile;

/* No string in a node is escaped for any format. A node owns its text, children and table. */
typedef struct sl_node {
    sl_node_kind kind;
    const char *label;   /* interned, or NULL */
    const char *anchor;  /* interned, or NULL: the name by which a link finds a section or a heading */
    GString *text;       /* comes before the children */
    GPtrArray *children; /* of sl_node */
    sl_table *table;     /* for SL_NODE_TABLE and SL_NODE_MAP */
    guint figure;        /* for SL_NODE_FIGURE: its index among the figures of the report */
    sl_tile tile;        /* for SL_NODE_TILE */
} sl_node;

/* Returns an empty SL_NODE_SEQUENCE, to be the root of a tree. */
sl_node *sl_node_new(void);
void sl_node_free(sl_node *node);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_node, sl_node_free)

/* Each of these adds a node as the last child of `parent`, and returns the new node. sl_add_node gives it no
 * text, and the others take its text as printf does or as `text`. `label` may be NULL. */
sl_node *sl_add_node(sl_node *parent, sl_node_kind kind, const char *label);
G_GNUC_PRINTF(4, 5)
sl_node *sl_add_labelled_text(sl_node *parent, sl_node_kind kind, const char *label, const char *format, ...);
#define sl_add_text(parent, kind, ...) sl_add_labelled_text(parent, kind, NULL, __VA_ARGS__)
#define sl_add_warning(parent, ...) sl_add_labelled_text(parent, SL_NODE_WARNING, "Warning", __VA_ARGS__)
sl_node *sl_add_anchored_text(sl_node *parent, sl_node_kind kind, const char *anchor, const char *text);

/* Adds a table to `parent`, which takes ownership of it. */
void sl_add_table(sl_node *parent, sl_table *table);

/* Appends plain text to the end of a node, after any children that the node has. */
G_GNUC_PRINTF(2, 3) void sl_append_text(sl_node *node, const char *format, ...);

/* Returns the text of a node and of all its descendants without their labels. The caller frees the text. */
char *sl_node_plain_text(const sl_node *node);

#endif
