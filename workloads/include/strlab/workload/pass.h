/* What a pass needs beside the string calls: memory that is not counted, reading, and reporting. */
#ifndef STRLAB_WORKLOAD_PASS_H
#define STRLAB_WORKLOAD_PASS_H

#include <strlab/workload/buffer_calls.h>
#include <strlab/workload/random.h>
#include <strlab/workload/table.h>

/* Marks a timed function. Flattening makes inlining independent of the size of the unit. */
#ifdef SL_COUNT_HANDLES
#define SL_PASS static
#else
#define SL_PASS static __attribute__((flatten, noinline, aligned(64)))
#endif

/* Ends the worker, and so the cell. */
SL_EXPORT __attribute__((noreturn, cold)) void sl_give_up(sl_status status);

/* Zeroed memory outside malloc, aligned to 128 bytes. It is not counted, and lasts as long as the process. */
SL_EXPORT void *sl_new_table(size_t count, size_t size);

/* Raw storage for `count` handles, to be indexed with sl_at, and known to a collector. */
SL_EXPORT sl_str *sl_new_handles(size_t count);

/* A figure of the timed passes, which is averaged over the rounds. */
SL_EXPORT void sl_report_metric(const char *name, double value);

/* A point of a series named "Y by X". Only the untimed pass keeps it. */
SL_EXPORT void sl_report_point(const char *series, double x, double y);

/* Waits, without sleeping, until another thread has raised `*counter` to `value`. */
SL_EXPORT void sl_await(const uint64_t *counter, uint64_t value);

#ifdef SL_COUNT_HANDLES
/* These are nothing in a timed build. The first two feed the untimed pass's hash of every byte. */
SL_EXPORT void sl_audit(const sl_str *s);
SL_EXPORT void sl_audit_bytes(sl_bytes bytes);
/* Adds a point to a series, with the bytes that the strategy holds now as its y. */
SL_EXPORT void sl_report_heap(const char *series, double x);
/* Adds a point to two series: "live bytes by X" and "resident bytes by X", where X is `x_name`. That must be
 * the same string literal in every call. */
SL_EXPORT void sl_report_memory(const char *x_name, double x);
#define SL_KEEPS_POINTS true
#else
#define SL_KEEPS_POINTS false
#define sl_audit(s) ((void)(s))
#define sl_audit_bytes(bytes) ((void)(bytes))
#define sl_report_heap(series, x) ((void)(x))
#define sl_report_memory(x_name, x) ((void)(x))
#endif

SL_INLINE void sl_must(sl_status status)
{
    if (SL_UNLIKELY(status != SL_OK))
        sl_give_up(status);
}

/* Makes the compiler assume that the object, and all it points to, is used and changed here. */
SL_INLINE void sl_observe(const void *object)
{
    __asm__ volatile("" : : "r"(object) : "memory");
}

SL_INLINE uint64_t sl_digest(size_t len, char first, char last)
{
    return len + ((uint64_t)(unsigned char)first << 8) + ((uint64_t)(unsigned char)last << 16);
}

SL_INLINE uint64_t sl_digest_bytes(sl_bytes bytes)
{
    return bytes.len ? sl_digest(bytes.len, bytes.data[0], bytes.data[bytes.len - 1]) : 0;
}

/* Takes a string's length and its first and last bytes. */
SL_INLINE uint64_t sl_read(const sl_str *s)
{
    sl_observe(s);
    sl_audit(s);
    if (!SL_SLOTS->chunk)
        return sl_digest_bytes(sl_view(s));
    const size_t len = sl_length(s);
    if (len == 0)
        return 0;
    const sl_bytes first = sl_chunk(s, 0);
    return first.len == len ? sl_digest_bytes(first)
                            : sl_digest(len, first.data[0], sl_chunk(s, len - 1).data[0]);
}

/* The exclusive-or of every byte, which is cheap and does not depend on where chunks end. */
static __attribute__((noinline, unused)) uint8_t sl_parity(sl_bytes bytes)
{
    uint64_t low = 0, high = 0;
    for (; bytes.len > 16; bytes.data += 16, bytes.len -= 16) {
        low ^= sl_load64(bytes.data);
        high ^= sl_load64(bytes.data + 8);
    }
    const sl_words last = sl_load_words(bytes);
    uint64_t word = low ^ high ^ last.low ^ last.high;
    word ^= word >> 32;
    word ^= word >> 16;
    return (uint8_t)(word ^ word >> 8);
}

static inline bool sl_add_parity(void *parity, sl_bytes chunk)
{
    *(uint8_t *)parity ^= sl_parity(chunk);
    return true;
}

/* Reads as the parameter `read` says. */
SL_INLINE uint64_t sl_consume(const sl_str *s, sl_reading reading)
{
    if (reading == SL_READ_ENDS)
        return sl_read(s);
    sl_observe(s);
    sl_audit(s);
    uint8_t parity = 0;
    sl_each_chunk(s, sl_add_parity, &parity);
    return sl_digest(sl_length(s), (char)parity, 0);
}

/* Calls an inline function with a constant, so that neither kind of reading pays for the other. */
#define SL_BY_READING(reading, function) \
    ((reading) == SL_READ_ENDS ? function(SL_READ_ENDS) : function(SL_READ_ALL))

SL_INLINE uint64_t sl_consume_buffer(const sl_buffer *b, sl_reading reading)
{
    if (!sl_has_buffer_type())
        return sl_consume(sl_buffer_as_str(b), reading);
    sl_observe(b);
    const sl_bytes bytes = sl_buffer_view(b);
    sl_audit_bytes(bytes);
    return reading == SL_READ_ENDS ? sl_digest_bytes(bytes) : sl_digest(bytes.len, (char)sl_parity(bytes), 0);
}

SL_INLINE uint64_t sl_consume_and_drop(sl_str *s, sl_reading reading)
{
    const uint64_t digest = sl_consume(s, reading);
    sl_drop(s);
    return digest;
}

SL_INLINE uint64_t sl_read_and_drop(sl_str *s)
{
    return sl_consume_and_drop(s, SL_READ_ENDS);
}

static inline void sl_drop_all(sl_str *array, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sl_drop(sl_at(array, i));
}

/* Shows, in the untimed pass, that strings which should not have changed have not. */
SL_INLINE void sl_audit_all(sl_str *array, size_t count)
{
    for (size_t i = 0; i < count; i++)
        sl_audit(sl_at(array, i));
}

#endif
