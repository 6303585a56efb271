/* The headings are the fullest of the first rows that hold the field's name. What stands above is a title. */
#include "input/csv_top.h"

#include "base/error.h"

enum { LONGEST_LOOSE_HEADING = 1000 };

typedef enum match { MATCH_NONE, MATCH_LOOSE, MATCH_EXACT } match;

/* One of the first rows, judged as a row of headings. */
typedef struct candidate {
    sl_csv_row row;
    size_t headings; /* a blank first cell counts, since a column of row labels often has no heading */
    bool fits_next, has_number;
    match match;
    size_t column, twin_column; /* with the name; the second is 0 unless the name stands twice */
} candidate;

/* Letter case, white space around it and the way that an accent is encoded make no difference. */
static char *loose_name(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_strstrip(g_utf8_normalize(folded, -1, G_NORMALIZE_ALL));
}

static match match_of(const char *cell, const char *field, const char *loose_field)
{
    if (g_str_equal(cell, field))
        return MATCH_EXACT;
    g_autofree char *loose = strlen(cell) <= LONGEST_LOOSE_HEADING ? loose_name(cell) : NULL;
    return g_strcmp0(loose, loose_field) == 0 ? MATCH_LOOSE : MATCH_NONE;
}

static bool is_number(const char *cell)
{
    return cell[strspn(cell, "0123456789+-., ")] == '\0' && strpbrk(cell, "0123456789");
}

static candidate judge_row(const sl_csv_reader *reader, const char *field)
{
    g_autofree char *loose_field = loose_name(field);
    const char *cell = reader->cells->str;
    candidate judged = {.row = reader->row, .headings = reader->row.filled + (*cell == '\0')};
    for (size_t column = 0; column < reader->row.filled_width; column++, cell += strlen(cell) + 1) {
        const match found = match_of(cell, field, loose_field);
        judged.has_number |= found == MATCH_NONE && is_number(cell);
        if (found > judged.match) {
            judged.match = found;
            judged.column = column;
            judged.twin_column = 0;
        } else if (found == judged.match && found != MATCH_NONE && judged.twin_column == 0) {
            judged.twin_column = column;
        }
    }
    return judged;
}

/* Above zero if `one` looks more like headings than `other`, whatever its cells say. */
static int compare_shapes(const candidate *one, const candidate *other)
{
    if (one->fits_next != other->fits_next)
        return one->fits_next ? 1 : -1;
    return (one->headings > other->headings) - (one->headings < other->headings);
}

static const candidate *fullest(const candidate *rows, size_t count, match least)
{
    const candidate *best = NULL;
    for (const candidate *row = rows; row < rows + count; row++)
        if (row->match >= least && (!best || compare_shapes(row, best) > 0))
            best = row;
    return best;
}

/* The next row that has the name, is as likely by its shape, and does not just repeat the headings. */
static const candidate *rival_of(const candidate *chosen, const candidate *end)
{
    for (const candidate *row = chosen + 1; row < end; row++)
        if (row->match != MATCH_NONE && !row->has_number && compare_shapes(row, chosen) == 0 &&
            (row->column != chosen->column || row->match > chosen->match || row->row.filled == 1))
            return row;
    return NULL;
}

static bool refuse_both(const sl_field_request *request, const candidate *upper, const candidate *lower,
                        GError **error)
{
    return sl_refuse(error,
                     "%s:%zu: either this line or line %zu could be the headings, with '%s'; delete any "
                     "title above the headings, or give the column a name that no value has",
                     request->path, upper->row.start.line, lower->row.start.line, request->field);
}

static bool refuse_unknown(const sl_field_request *request, sl_csv_dialect dialect, const candidate *listed,
                           const candidate *with_name, GError **error)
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

/* Whether the name in `chosen` is rather a title above `headings`, or a value below them. */
static bool is_outside_headings(const candidate *chosen, const candidate *headings)
{
    if (chosen < headings)
        return chosen->headings == 1 && chosen->row.width > 1 && headings->headings > 1 &&
               !headings->has_number;
    return chosen > headings && chosen->has_number && headings->row.width == chosen->row.width;
}

static bool find_headings(const sl_field_request *request, sl_csv_dialect dialect, const candidate *rows,
                          size_t count, sl_csv_top *top, GError **error)
{
    const candidate *const likeliest = fullest(rows, count, MATCH_NONE);
    const candidate *chosen = fullest(rows, count, MATCH_LOOSE);
    top->row = likeliest->row;
    if (!chosen || is_outside_headings(chosen, likeliest))
        return refuse_unknown(request, dialect, likeliest, chosen, error);
    const candidate *rival = rival_of(chosen, rows + count);
    /* A title such as "City", directly above the heading "city". */
    if (rival == chosen + 1 && rival->match > chosen->match)
        rival = rival_of(++chosen, rows + count);
    *top = (sl_csv_top){.row = chosen->row,
                        .has_titles = chosen > rows,
                        .has_column = true,
                        .column = chosen->column,
                        .rival_line = rival ? rival->row.start.line : 0};
    const candidate *const above = fullest(rows, (size_t)(chosen - rows), MATCH_LOOSE);
    if (above && above->row.filled > 1 && chosen->has_number)
        return refuse_both(request, above, chosen, error);
    if (rival && (rival->match > chosen->match || rival->row.follows_blank))
        return refuse_both(request, chosen, rival, error);
    return chosen->twin_column == 0 ||
           sl_refuse(error, "%s:%zu: fields %zu and %zu are both named '%s'; rename one, or give its number",
                     request->path, chosen->row.start.line, chosen->column + 1, chosen->twin_column + 1,
                     request->field);
}

bool sl_find_csv_top(const sl_field_request *request, sl_csv_place start, sl_csv_dialect dialect,
                     sl_csv_top *top, GError **error)
{
    candidate rows[SL_CSV_TRIAL_ROWS] = {{.row.start = start}};
    size_t count = 0;
    bool may_be_numbered = request->number > 0;
    *top = (sl_csv_top){0};
    g_auto(sl_csv_reader) reader = sl_csv_reader_at(start, dialect);
    for (; count < SL_CSV_TRIAL_ROWS && sl_csv_next_row(&reader); count++) {
        if (may_be_numbered && request->number <= reader.row.width) {
            *top = (sl_csv_top){.row = reader.row,
                                .has_titles = count > 0,
                                .has_column = true,
                                .is_numbered = true,
                                .column = request->number - 1};
            return true;
        }
        /* Without headings, only a single cell can be told from a row of values that is too short. */
        may_be_numbered &= reader.row.filled == 1;
        rows[count] = judge_row(&reader, request->field);
        if (count > 0)
            rows[count - 1].fits_next = sl_csv_row_fits(&reader.row, &rows[count - 1].row);
    }
    return find_headings(request, dialect, rows, MAX(count, 1), top, error);
}
