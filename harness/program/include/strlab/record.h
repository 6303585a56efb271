/* Records a program's string operations as a trace for `strlab run -w replay --input FILE`.
 *
 * Call these functions from your own string type, in C or C++, from any thread or source file. Give each
 * string a number that no other live string has: its address, or one from sl_record_new_number. Record a
 * drop before the address can be used again. No call changes errno.
 *
 * Without sl_record_open, the first step opens $STRLAB_TRACE, or else "strlab.trace". The trace holds
 * only lengths, unless STRLAB_TRACE_BYTES=1. A process makes one recording, which ends at sl_record_close
 * or a normal exit. A forked child adds nothing to it. */
#ifndef STRLAB_RECORD_H
#define STRLAB_RECORD_H

#include <errno.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#ifndef SL_SPARE_INCLUDES /* see <strlab/switch.hpp> */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#endif

typedef enum sl_record_content { SL_RECORD_LENGTHS, SL_RECORD_BYTES } sl_record_content;

/* How the last step accessed the string `last_accessed`. Each kind implies the kinds listed before it. */
typedef enum sl_recorder_access {
    SL_RECORDER_OTHER,
    SL_RECORDER_READ,
    SL_RECORDER_EXPOSE
} sl_recorder_access;

/* strlab refuses a trace of more than 1 GiB, so the recording stops there. */
enum { SL_RECORDER_MOST_BYTES = 1 << 30, SL_RECORDER_STEPS_BETWEEN_SIZE_CHECKS = 4096 };

typedef struct sl_recorder {
    pthread_mutex_t lock;
    FILE *file; /* NULL before and after the recording */
    bool has_started;
    bool keeps_bytes;
    unsigned char last_access; /* an sl_recorder_access */
    int error;                 /* the first errno met */
    int callers_errno;
    uint64_t last_accessed;
    uint64_t last_number;
    uint64_t steps;
} sl_recorder;

#ifdef __cplusplus
extern "C" {
#endif
/* Weak, so that the linker keeps one for the whole program. */
extern __attribute__((visibility("default"))) sl_recorder sl_the_recorder;
__attribute__((weak)) sl_recorder sl_the_recorder = {PTHREAD_MUTEX_INITIALIZER, NULL, 0, 0, 0, 0, 0, 0, 0, 0};
#ifdef __cplusplus
}
#endif

/* The sl_recorder_ functions are internal. */

static inline void sl_recorder_lock(void)
{
    pthread_mutex_lock(&sl_the_recorder.lock);
    sl_the_recorder.callers_errno = errno;
}

static inline void sl_recorder_unlock(void)
{
    errno = sl_the_recorder.callers_errno;
    pthread_mutex_unlock(&sl_the_recorder.lock);
}

/* Stops recording after an error. It omits the final line `end`, so that strlab refuses the partial trace. */
static inline void sl_recorder_give_up(const char *action, const char *object)
{
    sl_the_recorder.error = errno ? errno : EIO;
    fprintf(stderr, "strlab: cannot %s ", action);
    errno = sl_the_recorder.error;
    perror(object);
    if (sl_the_recorder.file)
        fclose(sl_the_recorder.file);
    sl_the_recorder.file = NULL;
}

/* Ends the recording. Returns 0, or the errno of the first failure to open or write the trace. */
static inline int sl_record_close(void)
{
    sl_recorder_lock();
    FILE *const file = sl_the_recorder.file;
    sl_the_recorder.file = NULL;
    sl_the_recorder.has_started = true;
    if (file) {
        const bool has_end = fputs("end\n", file) != EOF;
        if (fclose(file) != 0 || !has_end)
            sl_recorder_give_up("write", "the trace");
    }
    const int error = sl_the_recorder.error;
    sl_recorder_unlock();
    return error;
}

static inline void sl_recorder_at_exit(void)
{
    (void)sl_record_close();
}

/* Flushes the trace, or the forked child would write the parent's buffered steps a second time. */
static inline void sl_recorder_before_fork(void)
{
    sl_recorder_lock();
    if (sl_the_recorder.file && fflush(sl_the_recorder.file) != 0)
        sl_recorder_give_up("write", "the trace");
}

static inline void sl_recorder_in_child(void)
{
    sl_the_recorder.file = NULL;
    sl_recorder_unlock();
}

static inline sl_record_content sl_recorder_content_wanted(void)
{
    const char *const bytes = getenv("STRLAB_TRACE_BYTES");
    return bytes && __builtin_strcmp(bytes, "1") == 0 ? SL_RECORD_BYTES : SL_RECORD_LENGTHS;
}

static inline void sl_recorder_start(const char *path, sl_record_content content)
{
    sl_the_recorder.has_started = true;
    sl_the_recorder.keeps_bytes = content == SL_RECORD_BYTES;
    sl_the_recorder.file = fopen(path, "we");
    if (!sl_the_recorder.file || fputs("strlab-trace 2\n", sl_the_recorder.file) == EOF ||
        atexit(sl_recorder_at_exit) != 0 ||
        pthread_atfork(sl_recorder_before_fork, sl_recorder_unlock, sl_recorder_in_child) != 0)
        sl_recorder_give_up("record to", path);
}

/* Returns whether this step only repeats the last access. If it does not, it is remembered as the last. */
static inline bool sl_recorder_repeats(const char *name, uint64_t string)
{
    const sl_recorder_access access = __builtin_strcmp(name, "read") == 0     ? SL_RECORDER_READ
                                      : __builtin_strcmp(name, "expose") == 0 ? SL_RECORDER_EXPOSE
                                                                              : SL_RECORDER_OTHER;
    if (access != SL_RECORDER_OTHER && access <= sl_the_recorder.last_access &&
        string == sl_the_recorder.last_accessed)
        return true;
    sl_the_recorder.last_access = (unsigned char)access;
    sl_the_recorder.last_accessed = string;
    return false;
}

/* Returns whether the trace has reached its size limit, and then also ends the recording. */
static inline bool sl_recorder_is_full(void)
{
    if (++sl_the_recorder.steps % SL_RECORDER_STEPS_BETWEEN_SIZE_CHECKS != 0 ||
        ftell(sl_the_recorder.file) <= SL_RECORDER_MOST_BYTES)
        return false;
    errno = EFBIG;
    sl_recorder_give_up("write", "more than 1 GiB of trace");
    return true;
}

/* Takes the lock and starts a line. Returns the file, or NULL if nothing is being recorded. */
static inline FILE *sl_recorder_begin_step(const char *name, uint64_t string)
{
    sl_recorder_lock();
    if (!sl_the_recorder.has_started) {
        const char *const path = getenv("STRLAB_TRACE");
        sl_recorder_start(path && *path ? path : "strlab.trace", sl_recorder_content_wanted());
    }
    if (!sl_the_recorder.file || sl_recorder_repeats(name, string) || sl_recorder_is_full())
        return NULL;
    fprintf(sl_the_recorder.file, "%s %ju", name, (uintmax_t)string);
    return sl_the_recorder.file;
}

static inline void sl_recorder_put_text(FILE *file, const char *data, size_t len)
{
    if (!sl_the_recorder.keeps_bytes || !data) {
        fprintf(file, " %zu", len);
        return;
    }
    fputs(" \"", file);
    for (size_t i = 0; i < len; i++) {
        const unsigned char byte = (unsigned char)data[i];
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            fprintf(file, "\\x%02x", byte);
        else
            putc(byte, file);
    }
    putc('"', file);
}

typedef struct sl_recorder_text {
    const char *data;
    size_t len;
} sl_recorder_text;

static inline void sl_recorder_step(const char *name, uint64_t string, const uint64_t *numbers, size_t count,
                                    const sl_recorder_text *text)
{
    FILE *const file = sl_recorder_begin_step(name, string);
    if (file) {
        for (size_t i = 0; i < count; i++)
            fprintf(file, " %ju", (uintmax_t)numbers[i]);
        if (text)
            sl_recorder_put_text(file, text->data, text->len);
        if (putc('\n', file) == EOF || ferror(file))
            sl_recorder_give_up("write", "the trace");
    }
    sl_recorder_unlock();
}

/* Chooses the trace's file. Calling this is optional. Returns 0 or an errno: EBUSY after the first step. */
static inline int sl_record_open(const char *path, sl_record_content content)
{
    sl_recorder_lock();
    const bool is_late = sl_the_recorder.has_started;
    if (!is_late)
        sl_recorder_start(path, content);
    const int error = is_late ? EBUSY : sl_the_recorder.error;
    sl_recorder_unlock();
    return error;
}

/* Returns an unused number for a string: 1, then 2, and so on. */
static inline uint64_t sl_record_new_number(void)
{
    return __atomic_add_fetch(&sl_the_recorder.last_number, 1, __ATOMIC_RELAXED);
}

/* Here and below, a NULL `data` records only the length. */
static inline void sl_record_create(uint64_t string, const char *data, size_t len)
{
    const sl_recorder_text text = {data, len};
    sl_recorder_step("create", string, NULL, 0, &text);
}

static inline void sl_record_copy(uint64_t string, uint64_t from)
{
    sl_recorder_step("copy", string, &from, 1, NULL);
}

/* `from` then no longer exists, and is not dropped. */
static inline void sl_record_move(uint64_t string, uint64_t from)
{
    sl_recorder_step("move", string, &from, 1, NULL);
}

static inline void sl_record_drop(uint64_t string)
{
    sl_recorder_step("drop", string, NULL, 0, NULL);
}

static inline void sl_record_slice(uint64_t string, uint64_t from, size_t at, size_t len)
{
    const uint64_t numbers[] = {from, at, len};
    sl_recorder_step("slice", string, numbers, 3, NULL);
}

static inline void sl_record_concat(uint64_t string, const uint64_t *parts, size_t count)
{
    if (count == 0)
        sl_record_create(string, "", 0);
    else
        sl_recorder_step("concat", string, parts, count, NULL);
}

/* Unlike a copy, this overwrites a string that exists. */
static inline void sl_record_assign(uint64_t string, uint64_t from)
{
    sl_recorder_step("assign", string, &from, 1, NULL);
}

/* A move assignment: `string` gets the value of `from`, which is left empty. */
static inline void sl_record_take(uint64_t string, uint64_t from)
{
    sl_recorder_step("take", string, &from, 1, NULL);
}

static inline void sl_record_append(uint64_t string, const char *data, size_t len)
{
    const sl_recorder_text text = {data, len};
    sl_recorder_step("append", string, NULL, 0, &text);
}

static inline void sl_record_splice(uint64_t string, size_t at, size_t removed, const char *data, size_t len)
{
    const uint64_t numbers[] = {at, removed};
    const sl_recorder_text text = {data, len};
    sl_recorder_step("splice", string, numbers, 2, &text);
}

static inline void sl_record_truncate(uint64_t string, size_t len)
{
    const uint64_t number = len;
    sl_recorder_step("truncate", string, &number, 1, NULL);
}

/* The string hands out a mutable pointer or reference to its bytes. This includes a read. */
static inline void sl_record_expose(uint64_t string)
{
    sl_recorder_step("expose", string, NULL, 0, NULL);
}

/* Bytes were overwritten through such a pointer. */
static inline void sl_record_write(uint64_t string, size_t at, const char *data, size_t len)
{
    const uint64_t number = at;
    const sl_recorder_text text = {data, len};
    sl_recorder_step("write", string, &number, 1, &text);
}

static inline void sl_record_shrink(uint64_t string)
{
    sl_recorder_step("shrink", string, NULL, 0, NULL);
}

static inline void sl_record_reserve(uint64_t string, size_t capacity)
{
    const uint64_t number = capacity;
    sl_recorder_step("reserve", string, &number, 1, NULL);
}

/* Consecutive reads of one string, as in a loop over its bytes, are one step. So are consecutive exposes. */
static inline void sl_record_read(uint64_t string)
{
    sl_recorder_step("read", string, NULL, 0, NULL);
}

static inline void sl_record_compare(uint64_t string, uint64_t other)
{
    sl_recorder_step("compare", string, &other, 1, NULL);
}

static inline void sl_record_equal(uint64_t string, uint64_t other)
{
    sl_recorder_step("equal", string, &other, 1, NULL);
}

static inline void sl_record_hash(uint64_t string)
{
    sl_recorder_step("hash", string, NULL, 0, NULL);
}

#if defined(__cplusplus) && __cplusplus >= 201703L
#include <strlab/record.hpp>
#endif

#endif
