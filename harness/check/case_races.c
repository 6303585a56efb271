/* The test cases of `strlab check` in which two threads make the same string call at once. A maker is one way
 * to make a string, and a reader one way to read it; each is tried in turn. No other call comes between,
 * since its atomics could order the threads and hide a race from ThreadSanitizer. */
#include "check/cases.h"
#include "check/thread_pair.h"

enum { LONGEST = 5000, MOST_STRINGS = 256, SPINS = 2000, REPEATS = 8 };

static const size_t lengths[] = {0, 1, 7, 14, 22, 40, 100, 300, 1500, LONGEST};
enum { LENGTHS = sizeof lengths / sizeof *lengths };

/* Waits for the other thread to catch up, since without ThreadSanitizer a race shows only if the calls
 * overlap. The wait is bounded, in case the machine is busy. */
static void wait_for_other_thread(unsigned thread_index)
{
    static unsigned steps[SL_PAIR_SIZE]; /* both threads make the same number of calls */
    sl_relaxed_increment(&steps[thread_index]);
    for (unsigned spins = 0;
         spins < SPINS && sl_relaxed_load(&steps[!thread_index]) < sl_relaxed_load(&steps[thread_index]);
         spins++)
        continue;
}

/* The strings that both threads read, and the way that they read them. */
static struct {
    const sl_reader *reader;
    sl_tested_string subjects[MOST_STRINGS], twins[MOST_STRINGS];
    sl_scratch scratch[MOST_STRINGS][2];
    size_t count;
} shared;

static void read_shared_strings(unsigned thread_index)
{
    for (size_t i = 0; i < shared.count; i++) {
        wait_for_other_thread(thread_index);
        shared.reader->read(shared.subjects[i], shared.twins[i]);
        sl_note_progress();
    }
}

/* Makes strings in every way without reading them, so that any deferred work falls to the two threads. */
static void make_unread_strings(sl_str *handles, const char *random_text)
{
    shared.count = 0;
    for (const sl_maker *maker = sl_makers; maker->name; maker++) {
        for (size_t i = 0; i < LENGTHS && shared.count < MOST_STRINGS; i++) {
            if (!sl_maker_applies(maker, lengths[i]))
                continue;
            const sl_bytes text = {random_text + shared.count, lengths[i]};
            sl_str *const s = sl_at(handles, 2 * shared.count), *const twin = sl_at(s, 1);
            maker->make(s, text, &shared.scratch[shared.count][0]);
            maker->make(twin, text, &shared.scratch[shared.count][1]);
            shared.subjects[shared.count] = (sl_tested_string){"the shared string", s, text};
            shared.twins[shared.count++] = (sl_tested_string){"its twin", twin, text};
        }
    }
}

void sl_case_shared_reads(void)
{
    sl_skip_unless_threads_work();
    const char *const random_text = sl_new_random_text(LONGEST + MOST_STRINGS);
    const size_t size = 2 * MOST_STRINGS * SL_SLOTS->handle_size;
    sl_str *const handles = sl_storage_new(size, SL_SLOTS->handle_align);
    for (shared.reader = sl_readers; shared.reader->name; shared.reader++) {
        if (!sl_slot_is_filled(shared.reader->slot))
            continue;
        sl_set_failure_context(
            "while two threads read one new string by %s\n"
            "a call that takes a const string may fill a cache only under a lock or atomically",
            shared.reader->name);
        make_unread_strings(handles, random_text);
        sl_run_on_two_threads(read_shared_strings);
        for (size_t i = 0; i < 2 * shared.count; i++)
            sl_drop(sl_at(handles, i));
    }
    sl_storage_free(handles, size);
}

/* The way that each thread makes and reads strings of its own. */
static struct {
    const sl_maker *maker;
    const sl_reader *reader;
    const char *random_text;
} separate;

/* Makes and reads strings on one of the two threads. At first the threads use different values, so that any
 * mix-up shows. In the last repeat they use equal values, which would share an entry of an intern table. */
static void make_and_read_own_strings(unsigned thread_index)
{
    for (size_t i = 0; i < REPEATS * LENGTHS; i++) {
        const sl_bytes text = {separate.random_text + (i < (REPEATS - 1) * LENGTHS ? thread_index : 0),
                               lengths[i % LENGTHS]};
        if (!sl_maker_applies(separate.maker, text.len))
            continue;
        sl_local storage, other;
        sl_scratch scratch;
        wait_for_other_thread(thread_index);
        separate.maker->make(sl_str_in(&storage), text, &scratch);
        const sl_tested_string twin = sl_init_tested_string("its twin from init", &other, text);
        wait_for_other_thread(thread_index);
        separate.reader->read((sl_tested_string){"a thread's own string", sl_str_in(&storage), text}, twin);
        sl_drop(sl_str_in(&storage));
        sl_drop(sl_str_in(&other));
        sl_note_progress();
    }
}

static void test_separate_strings(const sl_maker *maker, const sl_reader *reader)
{
    if (!sl_slot_is_filled(maker->slot) || !sl_slot_is_filled(reader->slot))
        return;
    sl_set_failure_context("while two threads each made their own string by %s, and read it by %s\n"
                           "what separate strings share, such as a static variable, needs a lock",
                           maker->name, reader->name);
    separate.maker = maker;
    separate.reader = reader;
    sl_run_on_two_threads(make_and_read_own_strings);
}

void sl_case_separate_strings(void)
{
    sl_skip_unless_threads_work();
    separate.random_text = sl_new_random_text(LONGEST + SL_PAIR_SIZE);
    for (const sl_maker *maker = sl_makers; maker->name; maker++)
        test_separate_strings(maker, sl_readers);
    for (const sl_reader *reader = sl_readers + 1; reader->name; reader++)
        test_separate_strings(sl_makers, reader);
}
