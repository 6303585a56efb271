/* Prints the nanoseconds for each operation of one long, plain loop. */
#include <err.h>
#include <stdio.h>

#include "loop_host.h"
#include "os/counters.h"

#define LOOP_NS ((uint64_t)300000000)
enum { PASSES_BETWEEN_LOOKS = 64 };

int main(int argc, char **argv)
{
    if (argc != 4)
        errx(2, "usage: plain-loop MODULE WORKLOAD LENGTH");
    const sl_loop loop = sl_prepare_loop(argv[1], argv[2], argv[3]);
    const uint64_t start = sl_clock_ns(CLOCK_MONOTONIC);
    uint64_t passes = 0, elapsed = 0;
    for (; elapsed < LOOP_NS; elapsed = sl_clock_ns(CLOCK_MONOTONIC) - start)
        for (int i = 0; i < PASSES_BETWEEN_LOOKS; i++, passes++)
            loop.pass(0);
    printf("%g\n", (double)elapsed / (double)(passes * loop.operations));
    return 0;
}
