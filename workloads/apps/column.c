/* A database column with a value for each line: load it, filter it, group by it, or fetch its rows. */
#include <strlab/workload.h>

enum { SL_COLUMN_OP, SL_COLUMN_PREFIX_LENGTH, SL_COLUMN_WORKING_SET, SL_COLUMN_READ };
typedef enum sl_column_op {
    SL_COLUMN_LOAD,
    SL_COLUMN_EQUAL,
    SL_COLUMN_PREFIX,
    SL_COLUMN_GROUP,
    SL_COLUMN_FETCH
} sl_column_op;
enum { SL_COLUMN_QUERIES = 4, SL_COLUMN_LONGEST_PREFIX = 256 };

static struct {
    const sl_text *text;
    sl_column_op op;
    sl_str *rows;
    size_t row_count, lines_used;
    sl_bytes needles[SL_COLUMN_QUERIES];
    sl_tally groups;
    uint32_t *fetch_order;
    sl_random fetch_random;
    sl_reading reading;
} sl_column;

/* The fewest lines, going round the text again if need be, that hold `bytes`. For 0, each line once. */
static size_t sl_column_rows_for(const sl_text *text, size_t bytes)
{
    if (bytes == 0)
        return text->line_count;
    size_t rows = bytes / text->byte_count * text->line_count;
    for (size_t held = 0, line = 0; held < bytes % text->byte_count; rows++)
        held += sl_text_lines(text)[line++].span.len;
    return rows;
}

SL_INLINE void sl_column_fill(sl_str *rows, size_t count)
{
    const size_t lines = sl_column.lines_used;
    for (size_t first = 0; first < count; first += lines)
        sl_load_lines(sl_at(rows, first), sl_column.text, count - first < lines ? count - first : lines);
}

static uint64_t sl_column_prepare_fetches(sl_random random)
{
    const size_t lines = sl_column.lines_used;
    sl_column.fetch_order = (uint32_t *)sl_new_table(lines, sizeof(uint32_t));
    for (size_t i = 0; i < lines; i++)
        sl_column.fetch_order[i] = (uint32_t)i;
    sl_random_shuffle(&random, sl_column.fetch_order, lines);
    sl_column.fetch_random = random;
    return lines;
}

static uint64_t sl_column_prepare(const sl_job *job)
{
    const sl_text *const text = (const sl_text *)job->input;
    const sl_column_op op = (sl_column_op)job->values[SL_COLUMN_OP].low;
    const size_t count = sl_column_rows_for(text, job->values[SL_COLUMN_WORKING_SET].low);
    sl_column.text = text;
    sl_column.op = op;
    sl_column.row_count = count;
    sl_column.lines_used = count < text->line_count ? count : text->line_count;
    sl_column.reading = (sl_reading)job->values[SL_COLUMN_READ].low;
    sl_column.rows = sl_new_handles(count);
    if (op != SL_COLUMN_LOAD)
        sl_column_fill(sl_column.rows, count);
    if (op == SL_COLUMN_GROUP)
        sl_column.groups = sl_new_tally(text->distinct_lines);
    sl_random random = {job->seed};
    const sl_value prefix = job->values[SL_COLUMN_PREFIX_LENGTH];
    for (size_t i = 0; i < SL_COLUMN_QUERIES; i++) {
        const sl_line *const line = &sl_text_lines(text)[sl_random_below(&random, sl_column.lines_used)];
        sl_column.needles[i] = sl_span_of(sl_text_data(text), line->span);
        const size_t wanted = prefix.low + (prefix.high - prefix.low) * i / (SL_COLUMN_QUERIES - 1);
        if (op == SL_COLUMN_PREFIX && wanted < line->span.len)
            sl_column.needles[i].len = wanted;
    }
    if (op == SL_COLUMN_FETCH)
        return sl_column_prepare_fetches(random);
    return count * (op == SL_COLUMN_EQUAL || op == SL_COLUMN_PREFIX ? SL_COLUMN_QUERIES : 1);
}

SL_INLINE uint64_t sl_column_load(sl_str *rows, size_t count, sl_reading reading)
{
    sl_column_fill(rows, count);
    sl_audit_all(rows, count);
    uint64_t sum = sl_read(sl_at(rows, 0)) + sl_read(sl_at(rows, count - 1));
    for (size_t i = 0; reading == SL_READ_ALL && i < count; i++)
        sum += sl_consume(sl_at(rows, i), reading);
    return sum;
}

/* A filter gives the numbers of the rows that match, and with read=all their bytes. */
SL_INLINE uint64_t sl_column_match(sl_str *rows, size_t index, sl_reading reading)
{
    return index + 1 + (reading == SL_READ_ALL ? sl_consume(sl_at(rows, index), reading) : 0);
}

SL_INLINE uint64_t sl_column_equal(sl_str *rows, size_t count, sl_bytes value, sl_reading reading)
{
    sl_local needle;
    sl_must(sl_init(sl_str_in(&needle), value));
    sl_observe(&needle);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += sl_equal(sl_at(rows, i), sl_str_in(&needle)) ? sl_column_match(rows, i, reading) : 0;
    return sum + sl_read_and_drop(sl_str_in(&needle));
}

/* LIKE 'abc%' becomes the range from 'abc' to below 'abd', as a query planner would have it. */
SL_INLINE uint64_t sl_column_prefix(sl_str *rows, size_t count, sl_bytes value, sl_reading reading)
{
    char bytes[SL_COLUMN_LONGEST_PREFIX];
    size_t len = value.len;
    memcpy(bytes, value.data, len);
    sl_local low, high;
    sl_must(sl_init(sl_str_in(&low), sl_bytes_of(bytes, len)));
    while (len > 0 && bytes[len - 1] == '\xff')
        len--;
    const bool bounded = len > 0;
    if (bounded)
        bytes[len - 1] = (char)((unsigned char)bytes[len - 1] + 1);
    sl_must(sl_init(sl_str_in(&high), sl_bytes_of(bytes, len)));
    sl_observe(&low);
    sl_observe(&high);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const sl_str *const row = sl_at(rows, i);
        if (sl_compare(row, sl_str_in(&low)) >= 0 && (!bounded || sl_compare(row, sl_str_in(&high)) < 0))
            sum += sl_column_match(rows, i, reading);
    }
    return sum + sl_read_and_drop(sl_str_in(&low)) + sl_read_and_drop(sl_str_in(&high));
}

SL_INLINE uint64_t sl_column_group(sl_str *rows, size_t count, sl_reading reading)
{
    sl_tally groups = sl_column.groups;
    for (size_t i = 0; i < count; i++) {
        sl_str *const key = sl_tally_add(&groups, sl_at(rows, i));
        if (key)
            sl_must(sl_copy(key, sl_at(rows, i)));
    }
    sl_column.groups = groups;
    return sl_tally_read(&groups, reading);
}

/* As after an index lookup or a join, in an order that no prefetcher can follow. A pass fetches each line
 * once, from any of the rows that hold it, so that passes stay short and yet range over the whole column. */
SL_INLINE uint64_t sl_column_fetch(sl_reading reading)
{
    sl_str *const rows = sl_column.rows;
    const uint32_t *const order = sl_column.fetch_order;
    const size_t lines = sl_column.lines_used, laps = sl_column.row_count / lines,
                 extra = sl_column.row_count % lines;
    sl_random random = sl_column.fetch_random;
    uint64_t sum = 0;
    for (size_t i = 0; i < lines; i++) {
        const size_t lap = (sl_random_next(&random) >> 32) * (laps + (order[i] < extra)) >> 32;
        sl_local value;
        sl_must(sl_copy(sl_str_in(&value), sl_at(rows, lap * lines + order[i])));
        sum += sl_consume_and_drop(sl_str_in(&value), reading);
    }
    sl_column.fetch_random = random;
    return sum;
}

SL_INLINE uint64_t sl_column_filter(sl_reading reading)
{
    sl_str *const rows = sl_column.rows;
    const size_t count = sl_column.row_count;
    uint64_t sum = 0;
    for (size_t i = 0; i < SL_COLUMN_QUERIES; i++)
        sum += sl_column.op == SL_COLUMN_EQUAL ? sl_column_equal(rows, count, sl_column.needles[i], reading)
                                               : sl_column_prefix(rows, count, sl_column.needles[i], reading);
    return sum;
}

SL_PASS uint64_t sl_column_pass(unsigned thread)
{
    (void)thread;
    sl_str *const rows = sl_column.rows;
    const size_t count = sl_column.row_count;
    const sl_reading reading = sl_column.reading;
    if (sl_column.op == SL_COLUMN_LOAD)
        return sl_column_load(rows, count, reading);
    sl_audit_all(rows, count);
    if (sl_column.op == SL_COLUMN_GROUP)
        return sl_column_group(rows, count, reading);
    if (sl_column.op == SL_COLUMN_FETCH)
        return SL_BY_READING(reading, sl_column_fetch);
    return SL_BY_READING(reading, sl_column_filter);
}

static void sl_column_restore(void)
{
    if (sl_column.op == SL_COLUMN_LOAD)
        sl_drop_all(sl_column.rows, sl_column.row_count);
    if (sl_column.op == SL_COLUMN_GROUP)
        sl_tally_clear(&sl_column.groups);
}

SL_WORKLOAD(.name = "column",
            .operation = "Process one row of a table's column, which holds the lines of the text",
            .params = {SL_CHOICE_PARAM("op", "load,equal,prefix,group", "load,equal,prefix,group,fetch"),
                       {"prefix-length", SL_PARAM_LENGTH, "bytes", "3", NULL, 1, SL_COLUMN_LONGEST_PREFIX},
                       SL_NUMBER_PARAM("working-set", "bytes", "0", 0, SL_STRING_LIMIT),
                       SL_READ_PARAM},
            .input = SL_INPUT_TEXT, .prepare = sl_column_prepare, .pass = sl_column_pass,
            .restore = sl_column_restore, .activity = "querying a column",
            .meanings = {{"op=load", "loading the rows"},
                         {"op=equal", "finding equal rows"},
                         {"op=prefix", "finding rows by prefix"},
                         {"op=group", "grouping equal rows"},
                         {"op=fetch", "copying random rows"},
                         {"prefix-length", "a prefix of {} bytes"},
                         {"working-set=0", "one row for each line"},
                         {"working-set", "{} bytes of text in the column"}});
