/* What the suites of the Go model share. Each includes the strategy's source, to reach its modules. */
#ifndef GO_FIXTURE_H
#define GO_FIXTURE_H

#include <stdlib.h>

#include "../../strategies/go/go.c"
#include "support/suite.h"

enum { TEST_THREADS = 4, MIB = 1 << 20 };

/* A frame of its own, whose pointers are dead once it has returned. */
#define OWN_FRAME static __attribute__((noinline))

#define ASSERT_OK(call) CU_ASSERT_EQUAL_FATAL(call, SL_OK)

static __attribute__((constructor)) void start_the_collector(void)
{
    if (sl_this_strategy.start(TEST_THREADS) != SL_OK)
        abort();
}

static inline sl_heap_figures heap_now(void)
{
    sl_heap_figures figures = {0};
    sl_this_strategy.heap(&figures);
    return figures;
}

static inline uint64_t held_after_collecting(void)
{
    sl_this_strategy.collect();
    return heap_now().held_bytes;
}

/* Up to a mebibyte of static text that repeats the alphabet. */
static inline sl_bytes letters(size_t len)
{
    static char text[MIB];
    if (!text[0])
        for (size_t i = 0; i < sizeof text; i++)
            text[i] = (char)('a' + i % 26);
    return sl_bytes_of(text, len);
}

static inline sl_bytes bytes_of(const char *text)
{
    return sl_bytes_of(text, strlen(text));
}

static inline bool reads(go_string s, const char *text)
{
    return s.data && sl_equal_bytes(go_string_bytes(s), bytes_of(text));
}

static inline bool is_zeroed(const char *bytes, size_t len)
{
    for (size_t i = 0; i < len; i++)
        if (bytes[i])
            return false;
    return true;
}

/* Fills recycled blocks with letters, so that missing zeros and wrongly freed strings show. */
static inline void make_garbage(size_t len, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        go_string s;
        if (go_init(&s, letters(len)) != SL_OK)
            abort();
    }
}

#endif
