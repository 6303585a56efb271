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
static void wait_for_other_thread(unsigned steps[SL_PAIR_SIZE], unsigned thread_index)
{
    sl_relaxed_increment(&steps[thread_index]);
    for (unsigned spins = 0;
         spins < SPINS && sl_relaxed_load(&steps[!thread_index]) < sl_relaxed_load(&steps[thread_index]);
         spins++)
        continue;
}

typedef struct shared_reads {
    const sl_reader *reader;
    sl_tested_string subjects[MOST_STRINGS], twins[MOST_STRINGS];
    sl_scratch scratch[MOST_STRINGS][2];
    size_t count;
    unsigned steps[SL_PAIR_SIZE];
} shared_reads;

static void read_shared_strings(void *shared, unsigned thread_index)
{
    shared_reads *const r = shared;
    for (size_t i = 0; i < r->count; i++) {
        wait_for_other_thread(r->steps, thread_index);
        r->reader->read(r->subjects[i], r->twins[i]);
        sl_check_note_progress();
    }
}

/* Makes strings in every way without reading them, so that any deferred work falls to the two threads. */
static void make_unread_strings(shared_reads *r, sl_str *handles, const char *random_text)
{
    r->count = 0;
    for (const sl_maker *maker = sl_makers; maker->name; maker++) {
        for (size_t i = 0; i < LENGTHS && r->count < MOST_STRINGS; i++) {
            if (!sl_maker_applies(maker, lengths[i]))
                continue;
            const sl_bytes text = {random_text + r->count, lengths[i]};
            sl_str *const s = sl_at(handles, 2 * r->count), *const twin = sl_at(s, 1);
            maker->make(s, text, &r->scratch[r->count][0]);
            maker->make(twin, text, &r->scratch[r->count][1]);
            r->subjects[r->count] = (sl_tested_string){"the shared string", s, text};
            r->twins[r->count++] = (sl_tested_string){"its twin", twin, text};
        }
    }
}

void sl_case_shared_reads(void)
{
    static shared_reads r;
    sl_skip_unless_threads_work();
    const char *const random_text = sl_new_random_text(LONGEST + MOST_STRINGS);
    const size_t size = 2 * MOST_STRINGS * SL_SLOTS->handle_size;
    sl_str *const handles = sl_storage_new(size, SL_SLOTS->handle_align);
    for (r.reader = sl_readers; r.reader->name; r.reader++) {
        if (!sl_slot_is_filled(r.reader->slot))
            continue;
        sl_check_set_context(
            "while two threads read one new string by %s\n"
            "a call that takes a const string may fill a cache only under a lock or atomically",
            r.reader->name);
        make_unread_strings(&r, handles, random_text);
        sl_run_on_two_threads(read_shared_strings, &r);
        for (size_t i = 0; i < 2 * r.count; i++)
            sl_drop(sl_at(handles, i));
    }
    sl_storage_free(handles, size);
}

typedef struct separate_work {
    const sl_maker *maker;
    const sl_reader *reader;
    const char *random_text;
    unsigned steps[SL_PAIR_SIZE];
} separate_work;

/* Makes and reads strings on one of the two threads. At first the threads use different values, so that any
 * mix-up shows. In the last repeat they use equal values, which would share an entry of an intern table. */
static void make_and_read_own_strings(void *shared, unsigned thread_index)
{
    separate_work *const m = shared;
    for (size_t i = 0; i < REPEATS * LENGTHS; i++) {
        const sl_bytes text = {m->random_text + (i < (REPEATS - 1) * LENGTHS ? thread_index : 0),
                               lengths[i % LENGTHS]};
        if (!sl_maker_applies(m->maker, text.len))
            continue;
        sl_local storage, other;
        sl_scratch scratch;
        wait_for_other_thread(m->steps, thread_index);
        m->maker->make(sl_str_in(&storage), text, &scratch);
        const sl_tested_string twin = sl_init_tested_string("its twin from init", &other, text);
        wait_for_other_thread(m->steps, thread_index);
        m->reader->read((sl_tested_string){"a thread's own string", sl_str_in(&storage), text}, twin);
        sl_drop(sl_str_in(&storage));
        sl_drop(sl_str_in(&other));
        sl_check_note_progress();
    }
}

static void test_separate_strings(const sl_maker *maker, const sl_reader *reader, const char *random_text)
{
    if (!sl_slot_is_filled(maker->slot) || !sl_slot_is_filled(reader->slot))
        return;
    sl_check_set_context("while two threads each made their own string by %s, and read it by %s\n"
                         "what separate strings share, such as a static variable, needs a lock",
                         maker->name, reader->name);
    sl_run_on_two_threads(make_and_read_own_strings,
                          &(separate_work){.maker = maker, .reader = reader, .random_text = random_text});
}

void sl_case_separate_strings(void)
{
    sl_skip_unless_threads_work();
    const char *const random_text = sl_new_random_text(LONGEST + SL_PAIR_SIZE);
    for (const sl_maker *maker = sl_makers; maker->name; maker++)
        test_separate_strings(maker, sl_readers, random_text);
    for (const sl_reader *reader = sl_readers + 1; reader->name; reader++)
        test_separate_strings(sl_makers, reader, random_text);
}
