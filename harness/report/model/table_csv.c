/* Writes a report's table as CSV (RFC 4180), for a reader who saves it from the page. An item is one heading
 * or value, and a block is consecutive rows under one subheading. */
#include <math.h>
#include <string.h>

#include "report/model/table.h"
#include "report/model/wording.h"

void sl_append_csv_text(GString *csv, const char *text)
{
    /* A spreadsheet runs text that starts like a formula, even in quotes. An apostrophe prevents that. */
    const char first = text[strspn(text, " ")];
    const bool formula = first && strchr("=+-@\t\r\n", first);
    const bool quoted = strpbrk(text, ",;\"\t\r\n") != NULL;
    g_string_append_printf(csv, "%s%s", quoted ? "\"" : "", formula ? "'" : "");
    for (const char *at = text; *at; at++) {
        if (*at == '"')
            g_string_append_c(csv, '"');
        g_string_append_c(csv, *at);
    }
    g_string_append(csv, quoted ? "\"" : "");
}

/* One column of the table becomes a field for its value, and two more if any of its items has a range. */
typedef struct csv_column {
    bool has_number, has_range;
    const char *unit;
} csv_column;

static sl_table_item item_or_blank(const sl_table_row *row, guint column)
{
    return column < row->items->len ? g_array_index(row->items, sl_table_item, column)
                                    : (sl_table_item){.text = "", .number = {NAN, NAN, NAN}};
}

static csv_column survey_column(const sl_table *table, guint column)
{
    csv_column found = {0};
    for (guint r = 0; r < table->rows->len; r++) {
        const sl_table_item item = item_or_blank(sl_table_row_at(table, r), column);
        found.has_number |= !isnan(item.number.median);
        found.has_range |= !isnan(item.number.low);
        found.unit = item.unit ? item.unit : found.unit;
    }
    return found;
}

/* Every field is followed by a comma, which end_line removes from the last. */
static void append_field(GString *csv, const char *text)
{
    sl_append_csv_text(csv, text);
    g_string_append_c(csv, ',');
}

static void end_line(GString *csv)
{
    g_string_append(g_string_truncate(csv, csv->len - 1), "\r\n");
}

static void append_headings(GString *csv, const char *heading, csv_column column)
{
    const char *const unit = column.unit ? sl_intern_printf(" (%s)", column.unit) : "";
    append_field(csv, sl_intern_printf("%s%s", heading, column.has_number ? unit : ""));
    if (column.has_range) {
        append_field(csv, sl_intern_printf("%s low%s", heading, unit));
        append_field(csv, sl_intern_printf("%s high%s", heading, unit));
    }
}

static void append_item(GString *csv, sl_table_item item, csv_column column)
{
    if (column.has_number)
        g_string_append_printf(csv, "%s,", sl_precise(item.number.median).text);
    else
        append_field(csv, g_str_equal(item.text, "-") ? "" : item.text);
    if (column.has_range)
        g_string_append_printf(csv, "%s,%s,", sl_precise(item.number.low).text,
                               sl_precise(item.number.high).text);
}

GString *sl_table_to_csv(const sl_table *table)
{
    bool has_blocks = false, has_notes = false;
    for (guint r = 0; r < table->rows->len; r++) {
        has_blocks |= *sl_table_row_at(table, r)->block != '\0';
        has_notes |= sl_table_row_at(table, r)->note != NULL;
    }
    GString *const csv = g_string_new(NULL);
    g_autofree csv_column *columns = g_new(csv_column, table->headings->len);
    if (has_blocks)
        append_field(csv, table->block_heading);
    for (guint c = 0; c < table->headings->len; c++) {
        columns[c] = survey_column(table, c);
        append_headings(csv, sl_item_text(table->headings, c), columns[c]);
    }
    if (has_notes)
        append_field(csv, table->note_heading);
    end_line(csv);
    for (guint r = 0; r < table->rows->len; r++) {
        const sl_table_row *const row = sl_table_row_at(table, r);
        if (has_blocks)
            append_field(csv, row->block);
        for (guint c = 0; c < table->headings->len; c++)
            append_item(csv, item_or_blank(row, c), columns[c]);
        if (has_notes)
            append_field(csv, row->note ? row->note : "");
        end_line(csv);
    }
    return csv;
}
