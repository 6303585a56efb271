/* A table whose values are already formatted as text. The terminal, Markdown, LaTeX and the page each lay it
 * out in their own way. Every string is interned, after its control characters are replaced with spaces. */
#ifndef SL_MODEL_TABLE_H
#define SL_MODEL_TABLE_H

#include "analysis/statistics.h"

/* What a table's rows say about strategies (string implementations). The page styles each kind
 * differently. */
typedef enum sl_table_kind {
    SL_TABLE_OF_CELLS,      /* a row is one strategy's measurements */
    SL_TABLE_OF_PAIRS,      /* each value compares the strategy of its row with another */
    SL_TABLE_OF_LEADERS,    /* a row names the best strategies */
    SL_TABLE_OF_REASONS,    /* the same, and the row ends with sentences on why they are best */
    SL_TABLE_OF_STRATEGIES, /* a row sums up one strategy */
    SL_TABLE_OF_VARIANTS,   /* a row is one build of a strategy, with other compile-time options */
    SL_TABLE_PIVOTED,       /* each column after the labels is a strategy; the page has no such table */
    SL_TABLE_OF_PROGRAMS,
    SL_TABLE_OF_SOURCE_LINES, /* a row is a line of a profiled program, and its note is the line's text */
} sl_table_kind;

typedef enum sl_item_kind {
    SL_ITEM_PLAIN,
    SL_ITEM_STRATEGY,      /* the text is the name of a strategy */
    SL_ITEM_HIGHLIGHTED,   /* a word that the reader should notice, such as "slower" */
    SL_ITEM_NUMERIC_LABEL, /* the heading of labels that are numbers, and so are aligned right */
} sl_item_kind;

/* One heading or value. (The word "cell" is reserved for a strategy's measurements on one workload.) */
typedef struct sl_table_item {
    sl_item_kind kind;
    const char *text;
    const char *interval; /* points into `text`, at the "(" of "1.03 (0.980 to 1.10)"; or is NULL */
    const char *footnote; /* points into `text`, at the "(" of "failed (1)"; or is NULL */
    const char *padding;  /* blank space as wide as this text follows a number, to align it; or NULL */
    sl_estimate number;   /* what the text shows, unrounded, for CSV; each part that it lacks is NAN */
    const char *unit;     /* of `number`, if the heading does not give it; or NULL */
} sl_table_item;

typedef struct sl_table_row {
    const char *block; /* consecutive rows with the same `block` share it as a subheading; may be empty */
    GArray *items;     /* of sl_table_item; a row may end before the last column */
    const char *note;  /* free text that follows the items, or NULL */
    bool is_total;     /* the row sums up those above it */
} sl_table_row;

typedef struct sl_table {
    sl_table_kind kind;
    const char *title;
    const char *block_heading; /* names the blocks, for Markdown and CSV, which show them as a column */
    const char *note_heading;  /* names the rows' notes likewise; "note" at first */
    GArray *headings;          /* of sl_table_item */
    guint text_columns;        /* how many columns, from the first, are labels; the rest are values */
    GArray *rows;              /* of sl_table_row */
    GPtrArray *key;            /* sentences that explain this table, and are printed below it */
    GPtrArray *footnotes;      /* the texts to which items refer as (1), (2) and so on */
} sl_table;

sl_table *sl_table_new(sl_table_kind kind, const char *title, const char *block_heading);
void sl_table_free(sl_table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_table, sl_table_free)

/* Adds a column for each heading. The arguments end with NULL. */
G_GNUC_NULL_TERMINATED void sl_table_add_columns(sl_table *table, ...);

/* Adds a column of labels. Such columns must be added before any other. */
void sl_table_add_label_column(sl_table *table, const char *heading, bool is_numeric);

/* Starts a row under the subheading `block`. Unless `strategy` is NULL, that name becomes the first value. */
void sl_table_add_row(sl_table *table, const char *block, const char *strategy);

/* Adds a value to the last row. */
void sl_table_add_value(sl_table *table, const char *text);

/* These add a value that shows a number, or a number with a range. `unit` may be NULL. */
void sl_table_add_number(sl_table *table, const char *text, double number, const char *unit);
void sl_table_add_estimate(sl_table *table, const char *text, sl_estimate number, const char *unit);

/* Adds a time, in the unit that suits its size. */
void sl_table_add_time(sl_table *table, double ns);

/* Adds a word that refers to a footnote, as "failed (1)" does. Footnotes with equal text share a number. */
void sl_table_add_footnoted(sl_table *table, const char *word, const char *footnote);

/* Adds a value that the page may highlight. */
void sl_table_add_word(sl_table *table, const char *word, bool is_highlighted);

/* Adds a word such as "faster" or "same", or "baseline" for the strategy that ratios are against. */
void sl_table_add_verdict(sl_table *table, sl_verdict verdict, bool is_baseline);

/* Returns the word that sl_table_add_verdict adds. */
const char *sl_verdict_word(sl_verdict verdict, bool is_baseline);

/* Adds a ratio with its confidence interval, such as "1.03 (0.980 to 1.10)". */
void sl_table_add_ratio(sl_table *table, sl_estimate ratio);

/* Adds a place in a ranking: "fastest" for the first strategy, and for any other its ratio to the fastest. */
void sl_table_add_rank(sl_table *table, bool is_first, sl_estimate ratio_to_first);

/* Sets the note of the last row. An empty string means no note. */
void sl_table_set_note(sl_table *table, const char *note);

/* Marks the last row as one that sums up the rows above it. */
void sl_table_mark_total(sl_table *table);

/* Adds a sentence to the table's key, unless the key already has it. */
void sl_table_add_to_key(sl_table *table, const char *sentence);

/* Returns the paragraphs that go below the table: its key, and then each footnote after its number. */
GPtrArray *sl_table_list_notes(const sl_table *table);

bool sl_table_aligns_left(const sl_table *table, guint column);

const sl_table_row *sl_table_row_at(const sl_table *table, guint row);

/* Returns the text of a heading or a value, or "" if the row ends before that column. */
const char *sl_item_text(const GArray *items, guint column);

/* Returns whether a subheading goes before this row. */
bool sl_table_starts_block(const sl_table *table, guint row);

/* Widths are in characters of a fixed-width font, and leave out notes. sl_table_values_width measures the
 * values of one column. sl_table_width includes the headings, and SL_COLUMN_GAP spaces before each column. */
enum { SL_COLUMN_GAP = 2, SL_WIDEST_TABLE = 120 };
int sl_item_padding_width(const GArray *items, guint column);
int sl_table_values_width(const sl_table *table, guint column);
int sl_table_width(const sl_table *table);

/* table_csv.c */

/* Returns the table as CSV, with its numbers unrounded. */
GString *sl_table_to_csv(const sl_table *table);

/* Appends one field of CSV that a spreadsheet will take as text. */
void sl_append_csv_text(GString *csv, const char *text);

/* table_layout.c */

/* Sets the padding of the values, so that the decimal points of each column line up under each subheading.
 * Every row must have all its columns. */
void sl_table_align_decimal_points(sl_table *table);

/* Breaks a label into lines of at most `width` characters, after a space or punctuation such as "-" or "_".
 * A word of up to a dozen characters stays whole even if it is wider. Joined again, the lines are `text`. */
GPtrArray *sl_wrap_label(const char *text, int width);

#endif
