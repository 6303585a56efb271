/* Tests the C functions of <strlab/record.h>, with which a program writes its string operations as a
 * trace. */
#include <strlab/record.h>

#include <sys/wait.h>
#include <unistd.h>

#include "input/trace.h"
#include "recording.h"
#include "support/suite.h"
#include "transcript.h"

enum { THREADS = 4, ROUNDS = 500 };

static bool records(bool (*program)(void), bool keeps_bytes, const char *expected)
{
    g_autofree char *trace = sl_recording_of(program, keeps_bytes);
    return strcmp(trace, expected) == 0;
}

static bool take_every_step(void)
{
    sl_record_create(1, "secret", 6);
    sl_record_copy(2, 1);
    sl_record_move(3, 2);
    sl_record_slice(4, 3, 1, 2);
    sl_record_concat(5, (const uint64_t[]){4, 1}, 2);
    sl_record_concat(6, NULL, 0);
    sl_record_assign(6, 4);
    sl_record_reserve(6, 40);
    sl_record_append(6, "\"\\\n\0\xff", 5);
    sl_record_splice(1, 1, 4, "a", 1);
    sl_record_read(1);
    sl_record_read(1);
    sl_record_compare(1, 3);
    sl_record_equal(3, 1);
    sl_record_hash(1);
    sl_record_expose(4);
    sl_record_write(4, 1, "x", 1);
    sl_record_truncate(5, 3);
    sl_record_shrink(5);
    sl_record_take(4, 5);
    sl_record_drop_elsewhere(3);
    return true;
}

static void only_lengths_are_recorded_by_default(void)
{
    CU_ASSERT(records(take_every_step, false,
                      SL_NEWEST_TRACE_HEADER
                      "\ncreate 1 6\ncopy 2 1\nmove 3 2\nslice 4 3 1 2\nconcat 5 4 1\n"
                      "create 6 0\nassign 6 4\nreserve 6 40\nappend 6 5\nsplice 1 1 4 1\n"
                      "read 1\ncompare 1 3\nequal 3 1\nhash 1\nexpose 4\nwrite 4 1 1\n"
                      "truncate 5 3\nshrink 5\ntake 4 5\ndrop 3\nend\n"));
}

static void recorded_bytes_replay_unchanged(void)
{
    g_autofree char *trace = sl_recording_of(take_every_step, true);
    g_autofree char *transcript = sl_transcript_of(trace);
    CU_ASSERT_STRING_EQUAL(transcript, "sat|ec|ex|secret|sat|ecs||ec\"\\\n@\xff|");
}

static void *churn(void *unused)
{
    for (int i = 0; i < ROUNDS; i++) {
        const uint64_t string = sl_record_new_number();
        sl_record_create(string, "a", 1);
        sl_record_append(string, "b", 1);
        sl_record_drop_elsewhere(string);
    }
    return unused;
}

static bool churn_on_threads(void)
{
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], NULL, churn, NULL) != 0)
            return false;
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    return true;
}

static void threads_write_one_valid_trace(void)
{
    g_autofree char *trace = sl_recording_of(churn_on_threads, true);
    g_autofree char *transcript = sl_transcript_of(trace);
    g_autoptr(GString) expected = g_string_new(NULL);
    for (int i = 0; i < THREADS * ROUNDS; i++)
        g_string_append(expected, "ab|");
    CU_ASSERT_STRING_EQUAL(transcript, expected->str);
}

static bool open_and_close(void)
{
    const bool opened = sl_record_open(getenv("STRLAB_TRACE"), SL_RECORD_BYTES) == 0;
    sl_record_create(1, "a", 1);
    sl_record_append(1, NULL, 9);
    const bool closed = sl_record_open("unused", SL_RECORD_BYTES) == EBUSY && sl_record_close() == 0;
    sl_record_drop(1);
    return opened && closed;
}

static void closing_ends_the_trace_once(void)
{
    CU_ASSERT(records(open_and_close, false, SL_NEWEST_TRACE_HEADER "\ncreate 1 \"a\"\nappend 1 9\nend\n"));
}

static bool fork_midway(void)
{
    sl_record_create(1, "a", 1);
    const pid_t child = fork();
    sl_record_drop(1);
    return child == 0 || waitpid(child, NULL, 0) == child;
}

static void a_forked_child_adds_nothing(void)
{
    CU_ASSERT(records(fork_midway, false, SL_NEWEST_TRACE_HEADER "\ncreate 1 1\ndrop 1\nend\n"));
}

static bool open_a_folder(void)
{
    return sl_record_open(".", SL_RECORD_LENGTHS) == EISDIR && sl_record_close() == EISDIR;
}

static bool close_on_a_full_disk(void)
{
    return sl_record_open("/dev/full", SL_RECORD_LENGTHS) == 0 && sl_record_close() == ENOSPC;
}

static bool write_to_a_full_disk(void)
{
    sl_record_open("/dev/full", SL_RECORD_LENGTHS);
    errno = EDOM;
    churn(NULL);
    return errno == EDOM && sl_record_close() == ENOSPC;
}

static void failures_are_reported_and_leave_errno_alone(void)
{
    CU_ASSERT(records(open_a_folder, false, ""));
    CU_ASSERT(records(close_on_a_full_disk, false, ""));
    CU_ASSERT(records(write_to_a_full_disk, false, ""));
}

SL_TEST_MAIN("record", SL_TEST(only_lengths_are_recorded_by_default),
             SL_TEST(recorded_bytes_replay_unchanged), SL_TEST(threads_write_one_valid_trace),
             SL_TEST(closing_ends_the_trace_once), SL_TEST(a_forked_child_adds_nothing),
             SL_TEST(failures_are_reported_and_leave_errno_alone))
