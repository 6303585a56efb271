/* A test case of `strlab check`: two threads read and copy one shared string, edit and drop their own copies,
 * and pass strings to the main thread. The case catches reference counts that are not atomic. */
#include <inttypes.h>

#include "check/cases.h"
#include "check/sequence_run.h"
#include "check/thread_pair.h"
#include "worker/heap_hooks.h"

enum { REPETITIONS = 24, LONGEST = 3000, BATCH = 16, PAIRS = 32, OVERLAPS = 150 };

/* On a busy machine, a repetition continues for up to this many seconds until the threads have overlapped. */
static const double longest_repetition = 0.06;

typedef struct thread_state {
    const struct thread_state *peer;
    sl_str *own;    /* PAIRS strings, each of which shares its value only with one string of the peer */
    sl_str *result; /* made by this thread and dropped by the main thread */
    unsigned batches, overlaps;
} thread_state;

/* The state of the current repetition of the test. */
static struct {
    sl_bytes text;
    sl_str *shared;
    double longest; /* how many seconds to wait for the threads to overlap */
    thread_state threads[SL_PAIR_SIZE];
    bool counting; /* allocations are counted, to find leaks */
} current;

static void verify_string(const char *name, const sl_str *s, sl_bytes text)
{
    const sl_tested_string subject = {name, s, text};
    sl_verify_chunks(subject);
    sl_verify_hash(subject);
    sl_verify_view(subject);
    sl_verify_equal_and_compare(subject, subject);
}

static void edit_and_drop(sl_str *s, sl_bytes text, char mark)
{
    char edited[LONGEST + 1];
    memcpy(edited, text.data, text.len);
    edited[text.len / 2] = edited[text.len] = mark;
    if (mark % 2)
        sl_verify_status("set_byte", sl_set_byte(s, text.len / 2, mark));
    sl_verify_status("append", sl_append(s, sl_bytes_of(&mark, 1)));
    sl_verify_status("splice", sl_splice(s, text.len / 2, 1, sl_bytes_of(&mark, 1)));
    sl_verify_chunks((sl_tested_string){"a thread's edited copy", s, {edited, text.len + 1}});
    sl_drop(s);
}

/* Copies and drops in quick succession, which makes a reference count that is not atomic lose updates. */
static void copy_and_drop_batch(char mark)
{
    sl_local copies[BATCH];
    for (size_t i = 0; i < BATCH; i++)
        sl_verify_status("copy", sl_copy(sl_str_in(&copies[i]), current.shared));
    for (size_t i = 1; i < BATCH; i++)
        sl_drop(sl_str_in(&copies[i]));
    edit_and_drop(sl_str_in(&copies[0]), current.text, mark);
}

static void read_and_slice_shared_string(char mark)
{
    sl_local storage;
    sl_str *const s = sl_str_in(&storage);
    verify_string("the shared string", current.shared, current.text);
    sl_verify_status("slice", sl_slice(s, current.shared, 1, current.text.len - 1));
    edit_and_drop(s, sl_bytes_of(current.text.data + 1, current.text.len - 1), mark);
    sl_verify_status("init", sl_init(s, current.text));
    sl_drop(s);
}

/* Uses up the thread's own strings. One thread reads and drops each string while the other thread edits its
 * copy of that string. The roles alternate from string to string. */
static void edit_or_read_own_strings(const thread_state *self, char mark)
{
    for (size_t i = 0; i < PAIRS; i++) {
        sl_str *const s = sl_at(self->own, i);
        if ((i + (size_t)mark) % 2) {
            edit_and_drop(s, current.text, (char)(mark + (char)(i / 2 % 2)));
        } else {
            verify_string("a thread's own copy", s, current.text);
            sl_drop(s);
        }
    }
}

/* Copies the shared string in at least OVERLAPS batches. Copying goes on until the threads have seen each
 * other advance in OVERLAPS batches in all, or the time is up. */
static void copy_until_threads_overlap(thread_state *self, char mark)
{
    const double deadline = sl_monotonic_seconds() + current.longest;
    do {
        const unsigned seen = sl_relaxed_load(&self->peer->batches);
        copy_and_drop_batch(mark);
        if (sl_relaxed_load(&self->batches) % 8 == 0)
            read_and_slice_shared_string(mark);
        sl_relaxed_increment(&self->batches);
        if (sl_relaxed_load(&self->peer->batches) != seen)
            sl_relaxed_increment(&self->overlaps);
        sl_note_progress();
    } while (sl_relaxed_load(&self->batches) < OVERLAPS ||
             (sl_relaxed_load(&self->overlaps) + sl_relaxed_load(&self->peer->overlaps) < OVERLAPS &&
              sl_monotonic_seconds() < deadline));
}

static void run_thread_work(unsigned thread_index)
{
    thread_state *const self = &current.threads[thread_index];
    const char mark = (char)('0' + thread_index);
    sl_hooks_set_counting(current.counting);
    edit_or_read_own_strings(self, mark);
    copy_until_threads_overlap(self, mark);
    sl_verify_status("init", sl_init(self->result, current.text));
    sl_hooks_set_counting(false);
}

/* Builds the string in two steps, so that any lazy joining is left for its first readers. */
static void make_in_halves(sl_str *s, sl_bytes text)
{
    const size_t half = text.len / 2;
    sl_verify_status("init", sl_init(s, sl_bytes_of(text.data, half)));
    sl_verify_status("append", sl_append(s, sl_bytes_of(text.data + half, text.len - half)));
}

static void run_repetition(sl_str *handles, sl_bytes text)
{
    current.text = text;
    current.shared = handles;
    for (size_t i = 0; i < SL_PAIR_SIZE; i++) {
        sl_str *const own = sl_at(handles, 1 + i * (PAIRS + 1));
        current.threads[i] =
            (thread_state){.peer = &current.threads[1 - i], .own = own, .result = sl_at(own, PAIRS)};
    }
    sl_hooks_set_counting(current.counting);
    make_in_halves(current.shared, text);
    for (size_t i = 0; i < PAIRS; i++) {
        make_in_halves(sl_at(current.threads[0].own, i), text);
        sl_verify_status("copy", sl_copy(sl_at(current.threads[1].own, i), sl_at(current.threads[0].own, i)));
    }
    sl_hooks_set_counting(false);
    sl_run_on_two_threads(run_thread_work);
    if (SL_SLOTS->collect)
        SL_SLOTS->collect();
    for (size_t i = 0; i < SL_PAIR_SIZE; i++) {
        verify_string("a string made by another thread", current.threads[i].result, text);
        edit_and_drop(current.threads[i].result, text, '!');
    }
    verify_string("the shared string", current.shared, text);
    sl_drop(current.shared);
}

void sl_case_threads(void)
{
    static const size_t lengths[] = {40, 300, 8, LONGEST, 100, 300};
    sl_skip_unless_threads_work();
    current.longest = sl_has_two_cpus() && !sl_current_job->detects_races ? longest_repetition : 0;
    const size_t size = (1 + SL_PAIR_SIZE * (PAIRS + 1)) * SL_SLOTS->handle_size;
    sl_str *const handles = sl_storage_new(size, SL_SLOTS->handle_align);
    uint64_t most_live = 0, leaky_repetitions = 0;
    for (size_t i = 0; i < REPETITIONS; i++) {
        char text[LONGEST];
        const size_t len = lengths[i % (sizeof lengths / sizeof *lengths)];
        for (size_t at = 0; at < len; at++)
            text[at] = (char)('a' + (sl_current_job->seed + i + at) % 26);
        /* Counting allocations takes a lock, which hides races, so only the second half looks for leaks. */
        current.counting = i >= REPETITIONS / 2;
        sl_set_failure_context("while two threads copied, edited and dropped strings of %zu bytes", len);
        run_repetition(handles, sl_bytes_of(text, len));
        const uint64_t live = sl_count_live_blocks();
        leaky_repetitions += live > most_live;
        most_live = live > most_live ? live : most_live;
    }
    sl_set_failure_context("%s", "");
    sl_storage_free(handles, size);
    if (leaky_repetitions > REPETITIONS / 4 && sl_blocks_remain_after_stop(leaky_repetitions))
        sl_fail_case("blocks leaked in %" PRIu64 " of %d rounds of two threads", leaky_repetitions,
                     REPETITIONS / 2);
}
