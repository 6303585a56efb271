/* Finds memory leaks in the strategy (string implementation) under test. A leak is growth that recurs
 * whenever a sequence of calls is repeated, and that the strategy's `stop` does not undo. So a global table
 * that is built once is not a leak. */
#include "check/sequence_run.h"

#include <inttypes.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "worker/heap_hooks.h"

enum { BATCHES = 3, RUNS_PER_BATCH = 4 };

uint64_t sl_count_live_blocks(void)
{
    if (SL_SLOTS->collect && sl_hooks_read_process_totals().live_blocks > 0)
        SL_SLOTS->collect();
    return sl_hooks_read_process_totals().live_blocks;
}

bool sl_blocks_remain_after_stop(uint64_t blocks)
{
    if (!SL_SLOTS->stop)
        return true;
    /* A strategy cannot restart after `stop`, so `stop` is called in a forked copy of the process. */
    const pid_t copy = fork();
    if (copy == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        SL_SLOTS->stop();
        _exit(sl_hooks_read_process_totals().live_blocks >= blocks);
    }
    int status = 0;
    return copy < 0 || waitpid(copy, &status, 0) < 0 || status != 0;
}

/* Repeats the sequence in batches, and fails the test case if every batch leaves more blocks. Each repetition
 * uses different bytes, or an intern table would hide a leak by finding its old entries. */
static void fail_if_blocks_keep_growing(const sl_sequence *sequence)
{
    const uint64_t first = sl_count_live_blocks();
    uint64_t live = first;
    size_t runs = 0;
    for (int batch = 0; batch < BATCHES; batch++) {
        const uint64_t before = live;
        for (int run = 0; run < RUNS_PER_BATCH; run++)
            sl_run_sequence(sequence, ++runs);
        live = sl_count_live_blocks();
        if (live <= before)
            return;
    }
    if (sl_blocks_remain_after_stop(live - first))
        sl_fail_case("%" PRIu64 " blocks leaked in %zu runs, each of which dropped every string%s",
                     live - first, runs,
                     sequence->fails_allocations ? "\nwith each allocation of each call failed in turn" : "");
}

void sl_run_sequence_and_find_leaks(const sl_sequence *sequence)
{
    const uint64_t before = sl_hooks_read_process_totals().live_blocks;
    sl_run_sequence(sequence, 0);
    if (sequence->detects_leaks && sl_hooks_read_process_totals().live_blocks > before)
        fail_if_blocks_keep_growing(sequence);
    sl_call_log->count = 0;
}
