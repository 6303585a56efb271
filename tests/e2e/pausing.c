/* A malloc for plain.c that spins for a millisecond in every 200th call. */
#undef malloc
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

void *sl_pausing_malloc(size_t size);

static uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void *sl_pausing_malloc(size_t size)
{
    static _Thread_local unsigned calls;
    if (++calls % 200 == 0)
        for (const uint64_t start = now_ns(); now_ns() - start < 1000000;)
            continue;
    return malloc(size);
}
