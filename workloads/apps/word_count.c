/* Count words in a hash table. Each word becomes a string, which moves into the table if it is new. */
#include <strlab/workload.h>

static struct {
    const sl_text *text;
    sl_tally tally;
    sl_reading reading;
} sl_word_count;

static uint64_t sl_word_count_prepare(const sl_job *job)
{
    sl_word_count.text = (const sl_text *)job->input;
    sl_word_count.tally = sl_new_tally(sl_word_count.text->distinct_words);
    sl_word_count.reading = (sl_reading)job->values[0].low;
    return sl_word_count.text->word_count;
}

SL_PASS uint64_t sl_word_count_pass(unsigned thread)
{
    (void)thread;
    const sl_span *const words = sl_text_words(sl_word_count.text);
    const char *const data = sl_text_data(sl_word_count.text);
    const size_t count = sl_word_count.text->word_count;
    sl_tally tally = sl_word_count.tally;
    for (size_t i = 0; i < count; i++) {
        sl_local storage;
        sl_str *const word = sl_str_in(&storage);
        sl_must(sl_init(word, sl_span_of(data, words[i])));
        sl_observe(word);
        sl_str *const key = sl_tally_add(&tally, word);
        if (key)
            sl_move(key, word);
        else
            sl_drop(word);
    }
    sl_word_count.tally = tally;
    return sl_tally_read(&tally, sl_word_count.reading);
}

static void sl_word_count_restore(void)
{
    sl_tally_clear(&sl_word_count.tally);
}

static void sl_word_count_report(void)
{
    sl_report_metric("distinct_words", (double)sl_word_count.tally.used);
}

SL_WORKLOAD(.name = "word-count", .operation = "Count one word in a hash table", .params = {SL_READ_PARAM},
            .input = SL_INPUT_TEXT, .prepare = sl_word_count_prepare, .pass = sl_word_count_pass,
            .restore = sl_word_count_restore, .report = sl_word_count_report, .activity = "counting words");
