/* Sort the lines with a merge sort that only moves handles. No input makes it quadratic. */
#include <strlab/workload.h>

static struct {
    const sl_text *text;
    sl_str *lines, *spare;
    sl_reading reading;
} sl_sort;

static uint64_t sl_sort_prepare(const sl_job *job)
{
    sl_sort.text = (const sl_text *)job->input;
    sl_sort.lines = sl_new_lines(sl_sort.text);
    sl_sort.spare = sl_new_handles(sl_sort.text->line_count);
    sl_sort.reading = (sl_reading)job->values[0].low;
    return sl_sort.text->line_count;
}

SL_INLINE void sl_sort_merge(sl_str *to, sl_str *from, size_t start, size_t middle, size_t end)
{
    size_t left = start, right = middle, out = start;
    while (left < middle && right < end) {
        if (sl_compare(sl_at(from, right), sl_at(from, left)) < 0)
            sl_move(sl_at(to, out++), sl_at(from, right++));
        else
            sl_move(sl_at(to, out++), sl_at(from, left++));
    }
    for (size_t rest = left < middle ? left : right; out < end; rest++)
        sl_move(sl_at(to, out++), sl_at(from, rest));
}

SL_INLINE uint64_t sl_sort_read(sl_reading reading)
{
    sl_str *const lines = sl_sort.lines;
    uint64_t sum = 0;
    for (size_t i = 0, count = sl_sort.text->line_count; i < count; i++)
        sum += sl_consume(sl_at(lines, i), reading) * (i + 1);
    return sum;
}

SL_PASS uint64_t sl_sort_pass(unsigned thread)
{
    (void)thread;
    const size_t count = sl_sort.text->line_count;
    sl_str *from = sl_sort.lines, *to = sl_sort.spare;
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start < count; start += 2 * run) {
            const size_t middle = start + run < count ? start + run : count;
            sl_sort_merge(to, from, start, middle, middle + run < count ? middle + run : count);
        }
        sl_str *const merged = to;
        to = from;
        from = merged;
    }
    sl_sort.lines = from;
    sl_sort.spare = to;
    return SL_BY_READING(sl_sort.reading, sl_sort_read);
}

/* Moves each line back, so that every pass starts from the file's order and the same heap. */
static void sl_sort_restore(void)
{
    sl_str *const sorted = sl_sort.lines;
    for (size_t i = 0; i < sl_sort.text->line_count; i++)
        sl_move(sl_at(sl_sort.spare, i), sl_at(sorted, sl_text_lines(sl_sort.text)[i].rank));
    sl_sort.lines = sl_sort.spare;
    sl_sort.spare = sorted;
}

SL_WORKLOAD(.name = "sort", .operation = "Sort the lines of the text; the figures are for one line",
            .params = {SL_READ_PARAM}, .input = SL_INPUT_TEXT, .prepare = sl_sort_prepare,
            .pass = sl_sort_pass, .restore = sl_sort_restore, .activity = "sorting lines");
