/* Builds the map of winners, which has a row for each workload and a column for each range of string lengths
 * or each input file. Each square, or tile, names the string implementations that are fastest, or have the
 * smallest peak heap. A block is a part of the map whose rows have the same columns. */
#include "analysis/map.h"

#include "report/model/leaders.h"

/* A text table wider than MAX_COMBINED_WIDTH characters is split into a table of time and a table of memory.
   A table wider than MAX_WIDTH is split between its columns. The summary at the end of a run shows at most
   MAX_BRIEF_ROWS rows. */
enum { MAX_COMBINED_WIDTH = 110, MAX_WIDTH = 130, MAX_BRIEF_ROWS = 40 };

/* The criteria (time, memory or both) and the columns that one text table shows. */
typedef struct map_slice {
    sl_criterion first_criterion, last_criterion;
    guint start_column, end_column; /* the end is exclusive */
} map_slice;

const sl_criterion_name sl_criterion_names[SL_CRITERION_COUNT] = {
    [SL_BY_TIME] = {"Fastest", "time"}, [SL_BY_PEAK_HEAP] = {"Smallest peak heap", "heap"}};

static const char map_key[] =
    "A tile names those that no other beats, at any length run. 2.00x: the runner-up's figure over the "
    "winner's. up to: it shares the lead at some lengths. a->b at N: a is behind by N bytes. tie: within 2%. "
    "within 9%, unclear: the noise hides their order. " SL_INCOMPLETE_MARK
    " some strategy has no result. " SL_UNSTABLE_MARK " the lead moved with the machine's state.";

/* Returns a range of lengths or the name of an input file. It is "" for workloads that have neither. */
static const char *column_heading(const sl_map_block *block, guint column)
{
    static const char *const bands[] = {[SL_BAND_SHORT] = "to 15 B",
                                        [SL_BAND_MEDIUM] = "16 to 127 B",
                                        [SL_BAND_LONG] = "from 128 B",
                                        [SL_BAND_MIXED] = "mixed"};
    const sl_group *const example = block->example[column];
    return block->by_length ? bands[sl_length_band_of(example)] : sl_map_column_input(example);
}

static void add_table_row(sl_table *table, const sl_report *report, const sl_map_row *row, map_slice slice)
{
    g_autofree char *label =
        g_strjoin(" ", row->example->workload, *row->settings ? row->settings : NULL, NULL);
    g_autoptr(sl_node) tiles = sl_node_new();
    sl_table_add_row(table, "", NULL);
    sl_table_add_value(table, label);
    for (sl_criterion criterion = slice.first_criterion; criterion <= slice.last_criterion; criterion++) {
        for (guint c = slice.start_column; c < slice.end_column; c++) {
            g_autofree char *text = sl_node_plain_text(sl_add_tile(tiles, report, row->tiles[c], criterion));
            sl_table_add_value(table, text);
        }
    }
}

static sl_table *tabulate_slice(const sl_report *report, const sl_map_block *block, map_slice slice)
{
    const bool is_combined = slice.first_criterion != slice.last_criterion;
    const char *const axis = block->by_length ? ", by length" : *column_heading(block, 0) ? ", by input" : "";
    g_autofree char *title = g_strconcat(sl_criterion_names[slice.first_criterion].title,
                                         is_combined ? " and smallest peak heap" : "", axis, NULL);
    sl_table *const table = sl_table_new(SL_TABLE_OF_LEADERS, title, "");
    sl_table_add_columns(table, "workload", NULL);
    for (sl_criterion criterion = slice.first_criterion; criterion <= slice.last_criterion; criterion++) {
        for (guint c = slice.start_column; c < slice.end_column; c++) {
            const char *const column = column_heading(block, c);
            g_autofree char *combined =
                g_strjoin(", ", sl_criterion_names[criterion].word, *column ? column : NULL, NULL);
            sl_table_add_columns(table, is_combined ? combined : column, NULL);
        }
    }
    table->text_columns = table->headings->len;
    const guint shown = report->is_brief ? MIN(block->rows->len, MAX_BRIEF_ROWS) : block->rows->len;
    for (guint r = 0; r < shown; r++)
        add_table_row(table, report, block->rows->pdata[r], slice);
    if (shown < block->rows->len) {
        sl_table_add_row(table, "", NULL);
        sl_table_add_value(table, sl_intern_printf("%u more", block->rows->len - shown));
        sl_table_set_note(table, "see 'strlab report --map'");
    }
    return table;
}

/* Adds the slice as one table, or halves it repeatedly until each part is narrow enough or has one column. */
static void add_tables_that_fit(sl_node *parent, const sl_report *report, const sl_map_block *block,
                                map_slice slice)
{
    g_autoptr(sl_table) table = tabulate_slice(report, block, slice);
    const int width = sl_table_width(table);
    const guint middle = (slice.start_column + slice.end_column) / 2;
    map_slice left = slice, right = slice;
    if (slice.first_criterion != slice.last_criterion && width > MAX_COMBINED_WIDTH) {
        left.last_criterion = slice.first_criterion;
        right.first_criterion = slice.last_criterion;
    } else if (middle > slice.start_column && width > MAX_WIDTH) {
        left.end_column = right.start_column = middle;
    } else {
        sl_add_table(parent, g_steal_pointer(&table));
        return;
    }
    add_tables_that_fit(parent, report, block, left);
    add_tables_that_fit(parent, report, block, right);
}

void sl_add_map_for_terminal(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) blocks = sl_lay_out_map(report->results->groups);
    for (guint i = 0; i < blocks->len; i++) {
        const sl_map_block *const block = blocks->pdata[i];
        add_tables_that_fit(parent, report, block,
                            (map_slice){SL_BY_TIME, SL_BY_PEAK_HEAP, 0, block->columns});
    }
    sl_add_labelled_text(parent, SL_NODE_ASIDE, "Key", "%s", map_key);
    sl_add_measurement_notes(parent, report);
}

/* Returns the row's settings, such as "escapes=true", as a list of words. For a user's program the setting
 * `input` is the program's name, which already heads the row, so it is left out. */
static GPtrArray *list_row_settings(const sl_map_row *row)
{
    g_autoptr(GString) settings = g_string_new(row->settings);
    if (sl_group_is_program(row->example))
        g_string_replace(settings, sl_intern_printf("input=%s", sl_subject_name(row->example)), "", 1);
    g_auto(GStrv) words = g_strsplit(g_strstrip(settings->str), " ", -1);
    GPtrArray *const list = g_ptr_array_new();
    for (char **word = words; *word; word++)
        g_ptr_array_add(list, (gpointer)g_intern_string(*word));
    return list;
}

static void add_grid_of_tiles(sl_node *parent, const sl_report *report, const sl_map_block *block)
{
    const char *const axis = block->by_length                        ? "By string length"
                             : *column_heading(block, 0)             ? "By input"
                             : sl_has_only_programs(report->results) ? "By program"
                                                                     : "Other";
    sl_node *const grid = sl_add_node(parent, SL_NODE_WINNER_MAP, axis);
    grid->words = g_ptr_array_new();
    for (guint c = 0; c < block->columns; c++)
        g_ptr_array_add(grid->words, (gpointer)g_intern_string(column_heading(block, c)));
    for (guint r = 0; r < block->rows->len; r++) {
        const sl_map_row *const source = block->rows->pdata[r];
        sl_node *const row = sl_add_node(grid, SL_NODE_MAP_ROW, sl_subject_name(source->example));
        row->anchor = sl_subject_anchor(source->example);
        row->words = list_row_settings(source);
        for (sl_criterion criterion = 0; criterion < SL_CRITERION_COUNT; criterion++)
            for (guint c = 0; c < block->columns; c++)
                sl_add_tile(row, report, source->tiles[c], criterion)->anchor = row->anchor;
    }
}

void sl_add_map_for_page(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) blocks = sl_lay_out_map(report->results->groups);
    for (guint i = 0; i < blocks->len; i++)
        add_grid_of_tiles(parent, report, blocks->pdata[i]);
}
