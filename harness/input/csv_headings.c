/* Finds the headings of a CSV or TSV file, and the column that --field names. Spreadsheets often put a title
 * above the table, so the headings are the row near the top that has the name and the most filled cells. */
#include "input/csv_reader.h"

#include "base/error.h"

enum { LONGEST_LOOSE_HEADING = 1000 };

/* How well a cell matches the field's name. A loose match ignores case and surrounding spaces. */
typedef enum match { MATCH_NONE, MATCH_LOOSE, MATCH_EXACT } match;

/* A row near the top of the file, with the evidence for its being the headings. */
typedef struct candidate {
    sl_csv_row row;
    /* The number of filled cells, plus a blank first cell: a column of row labels often has no heading. */
    size_t headings;
    bool fits_next;  /* the next row has the same columns */
    bool has_number; /* a cell is a number, which suggests a row of values */
    match match;
    size_t column, duplicate_column; /* the first two columns with the name; the second is 0 if none */
} candidate;

/* Returns `name` in lower case, trimmed, and with its accents in one Unicode normal form. */
static char *normalize_name(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_strstrip(g_utf8_normalize(folded, -1, G_NORMALIZE_ALL));
}

static match match_heading(const char *cell, const char *field, const char *loose_field)
{
    if (g_str_equal(cell, field))
        return MATCH_EXACT;
    g_autofree char *loose = strlen(cell) <= LONGEST_LOOSE_HEADING ? normalize_name(cell) : NULL;
    return g_strcmp0(loose, loose_field) == 0 ? MATCH_LOOSE : MATCH_NONE;
}

static bool is_number(const char *cell)
{
    return cell[strspn(cell, "0123456789+-., ")] == '\0' && strpbrk(cell, "0123456789");
}

static candidate describe_row(const sl_csv_reader *reader, const char *field)
{
    g_autofree char *loose_field = normalize_name(field);
    const char *cell = reader->cells->str;
    candidate described = {.row = reader->row, .headings = reader->row.filled + (*cell == '\0')};
    for (size_t column = 0; column < reader->row.filled_width; column++, cell += strlen(cell) + 1) {
        const match found = match_heading(cell, field, loose_field);
        described.has_number |= found == MATCH_NONE && is_number(cell);
        if (found > described.match) {
            described.match = found;
            described.column = column;
            described.duplicate_column = 0;
        } else if (found == described.match && found != MATCH_NONE && described.duplicate_column == 0) {
            described.duplicate_column = column;
        }
    }
    return described;
}

/* Returns a positive number if `one` is shaped more like headings than `other`, and 0 for a tie. */
static int compare_likeness_to_headings(const candidate *one, const candidate *other)
{
    if (one->fits_next != other->fits_next)
        return one->fits_next ? 1 : -1;
    return (one->headings > other->headings) - (one->headings < other->headings);
}

/* Returns the row shaped most like headings among those that match at least as well as `weakest_match`. */
static const candidate *best_candidate(const candidate *rows, size_t count, match weakest_match)
{
    const candidate *best = NULL;
    for (const candidate *row = rows; row < rows + count; row++)
        if (row->match >= weakest_match && (!best || compare_likeness_to_headings(row, best) > 0))
            best = row;
    return best;
}

/* Returns a later row that also has the field's name and is shaped just as much like headings, or NULL. A row
 * that merely repeats the headings does not count. */
static const candidate *find_rival_heading_row(const candidate *chosen, const candidate *end)
{
    for (const candidate *row = chosen + 1; row < end; row++)
        if (row->match != MATCH_NONE && !row->has_number && compare_likeness_to_headings(row, chosen) == 0 &&
            (row->column != chosen->column || row->match > chosen->match || row->row.filled == 1))
            return row;
    return NULL;
}

static bool refuse_ambiguous_headings(const sl_field_request *request, const candidate *upper,
                                      const candidate *lower, GError **error)
{
    return sl_refuse(error,
                     "%s:%zu: either this line or line %zu could be the headings, with '%s'; delete any "
                     "title above the headings, or give the column a name that no value has",
                     request->path, upper->row.start.line, lower->row.start.line, request->field);
}

static bool refuse_unknown_column(const sl_field_request *request, sl_csv_dialect dialect,
                                  const candidate *listed, const candidate *with_name, GError **error)
{
    g_auto(sl_csv_reader) reader = sl_csv_reader_at(listed->row.start, dialect);
    sl_csv_next_row(&reader);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (char *cell = reader.cells->str; names->len < reader.row.filled_width; cell += strlen(cell) + 1)
        g_ptr_array_add(names, cell);
    g_autoptr(GString) where = g_string_new(NULL);
    if (with_name)
        g_string_printf(where, "line %zu has that name, but looks like %s; ", with_name->row.start.line,
                        with_name < listed ? "a title (if it is not, give every column a heading)"
                                           : "values (if it is the headings, delete the lines above it)");
    g_string_append_printf(where, "counting from 1, line %zu has", listed->row.start.line);
    return sl_refuse_unknown_field(request, where->str, names, error);
}

/* Returns whether the row `chosen`, which has the field's name, is really a title above the row `headings` or
 * a row of values below it. */
static bool is_title_or_value(const candidate *chosen, const candidate *headings)
{
    if (chosen < headings)
        return chosen->headings == 1 && chosen->row.width > 1 && headings->headings > 1 &&
               !headings->has_number;
    return chosen > headings && chosen->has_number && headings->row.width == chosen->row.width;
}

static bool choose_heading_row(const sl_field_request *request, sl_csv_dialect dialect, const candidate *rows,
                               size_t count, sl_csv_headings *top, GError **error)
{
    const candidate *const likeliest = best_candidate(rows, count, MATCH_NONE);
    const candidate *chosen = best_candidate(rows, count, MATCH_LOOSE);
    top->row = likeliest->row;
    if (!chosen || is_title_or_value(chosen, likeliest))
        return refuse_unknown_column(request, dialect, likeliest, chosen, error);
    const candidate *other = find_rival_heading_row(chosen, rows + count);
    /* Skip a title such as "City" that stands directly above the heading "city". */
    if (other == chosen + 1 && other->match > chosen->match)
        other = find_rival_heading_row(++chosen, rows + count);
    *top = (sl_csv_headings){.row = chosen->row,
                             .has_titles = chosen > rows,
                             .has_column = true,
                             .column = chosen->column,
                             .other_heading_line = other ? other->row.start.line : 0};
    const candidate *const above = best_candidate(rows, (size_t)(chosen - rows), MATCH_LOOSE);
    if (above && above->row.filled > 1 && chosen->has_number)
        return refuse_ambiguous_headings(request, above, chosen, error);
    if (other && (other->match > chosen->match || other->row.follows_blank))
        return refuse_ambiguous_headings(request, chosen, other, error);
    return chosen->duplicate_column == 0 ||
           sl_refuse(error, "%s:%zu: fields %zu and %zu are both named '%s'; rename one, or give its number",
                     request->path, chosen->row.start.line, chosen->column + 1, chosen->duplicate_column + 1,
                     request->field);
}

bool sl_find_csv_headings(const sl_field_request *request, sl_csv_position start, sl_csv_dialect dialect,
                          sl_csv_headings *top, GError **error)
{
    candidate rows[SL_CSV_SAMPLE_ROWS] = {{.row.start = start}};
    size_t count = 0;
    bool may_be_numbered = request->number > 0;
    *top = (sl_csv_headings){0};
    g_auto(sl_csv_reader) reader = sl_csv_reader_at(start, dialect);
    for (; count < SL_CSV_SAMPLE_ROWS && sl_csv_next_row(&reader); count++) {
        if (may_be_numbered && request->number <= reader.row.width) {
            *top = (sl_csv_headings){.row = reader.row,
                                     .has_titles = count > 0,
                                     .has_column = true,
                                     .is_numbered = true,
                                     .column = request->number - 1};
            return true;
        }
        /* With a numbered field, only a row of one cell is skipped as a title. A wider row might be values
         * with a column missing. */
        may_be_numbered &= reader.row.filled == 1;
        rows[count] = describe_row(&reader, request->field);
        if (count > 0)
            rows[count - 1].fits_next = sl_csv_row_fits(&reader.row, &rows[count - 1].row);
    }
    return choose_heading_row(request, dialect, rows, MAX(count, 1), top, error);
}
