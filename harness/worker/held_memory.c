/* Follows the memory that a strategy (string implementation) holds while a workload (benchmark) runs, and
 * reports it as the points of a series when the workload asks. A handle is a string's own struct. */
#include "worker/counter.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/param.h>

#include "os/process.h"
#include "worker/heap_hooks.h"
#include "worker/worker.h"
#include <strlab/workload.h>

static uint64_t handle_bytes;
static bool watches_resident, sends_memory, has_one_thread;
static const char *first_x_name; /* from the first call of sl_report_memory, or NULL */
static uint64_t resident_at_start;

/* What a strategy with a garbage collector had after its latest call, and the most that was ever live. */
static struct {
    pthread_mutex_t lock;
    uint64_t live_bytes, allocated_bytes, peak_live_bytes;
} collected = {.lock = PTHREAD_MUTEX_INITIALIZER};

static uint64_t bytes_in_handles_and_malloc(void)
{
    return __atomic_load_n(&handle_bytes, __ATOMIC_RELAXED) + sl_hooks_read_process_totals().live_bytes;
}

/* A call's new blocks were live together with all that was live before the call. For example, appending to an
 * immutable string needs the old bytes and the new at once, as it would with malloc and free. */
static void update_peak_of_live_bytes(void)
{
    if (!has_one_thread)
        pthread_mutex_lock(&collected.lock);
    const uint64_t live = SL_SLOTS->live_bytes(), allocated = sl_strategy_heap().allocated_bytes;
    const uint64_t during_call = MAX(live, collected.live_bytes + allocated - collected.allocated_bytes);
    collected.peak_live_bytes = MAX(collected.peak_live_bytes, during_call + bytes_in_handles_and_malloc());
    collected.live_bytes = live;
    collected.allocated_bytes = allocated;
    if (!has_one_thread)
        pthread_mutex_unlock(&collected.lock);
}

void sl_set_thread_count(uint64_t threads)
{
    has_one_thread = threads == 1;
}

static uint64_t add_handle_bytes(ptrdiff_t change)
{
    if (has_one_thread)
        return handle_bytes += (uint64_t)change;
    return __atomic_add_fetch(&handle_bytes, (uint64_t)change, __ATOMIC_RELAXED);
}

void sl_note_handle_bytes(ptrdiff_t change)
{
    const uint64_t handles = add_handle_bytes(change);
    if (watches_resident)
        return;
    sl_hooks_set_non_malloc_bytes(SL_STRUCTS_AND_COLLECTED_HEAP, handles + sl_strategy_heap().held_bytes);
    if (SL_SLOTS->live_bytes)
        update_peak_of_live_bytes();
}

static uint64_t held_bytes(void)
{
    return bytes_in_handles_and_malloc() + sl_strategy_heap().held_bytes + sl_pages_resident_bytes();
}

uint64_t sl_live_bytes(void)
{
    return SL_SLOTS->live_bytes ? bytes_in_handles_and_malloc() + SL_SLOTS->live_bytes() : held_bytes();
}

void sl_reset_memory_peaks(void)
{
    sl_pages_resident_bytes();
    sl_hooks_read_and_reset_peak();
    collected.peak_live_bytes = sl_live_bytes();
}

sl_memory_peaks sl_read_memory_peaks(void)
{
    const uint64_t held = sl_hooks_read_and_reset_peak();
    return (sl_memory_peaks){held, SL_SLOTS->live_bytes ? MIN(collected.peak_live_bytes, held) : held};
}

void sl_report_heap(const char *series, double x)
{
    sl_report_point(series, x, (double)held_bytes());
}

void sl_set_memory_reporting(bool is_on)
{
    sends_memory = is_on;
}

void sl_start_watching_resident_memory(void)
{
    watches_resident = true;
    resident_at_start = sl_anonymous_resident_bytes();
    if (resident_at_start == 0)
        sl_reply_and_exit(SL_REPLY_REFUSED, "resident memory cannot be read from /proc/self/smaps_rollup");
}

/* The workload's arrays are resident from the start, and are not the strategy's. Of the arrays of handles,
 * only the part that holds strings counts, as it does in the live bytes. */
static double resident_growth(void)
{
    const uint64_t resident =
        sl_anonymous_resident_bytes() + __atomic_load_n(&handle_bytes, __ATOMIC_RELAXED);
    const uint64_t not_from_strategy = resident_at_start + sl_table_bytes() + sl_handle_array_bytes();
    return resident > not_from_strategy ? (double)(resident - not_from_strategy) : 0;
}

void sl_report_memory(const char *x_name, double x)
{
    if (!sends_memory)
        return;
    const char *first = NULL;
    if (!__atomic_compare_exchange_n(&first_x_name, &first, x_name, false, __ATOMIC_RELAXED,
                                     __ATOMIC_RELAXED) &&
        strcmp(first, x_name) != 0)
        sl_reply_and_exit(SL_REPLY_REFUSED,
                          "sl_report_memory takes one name for x, and was given '%s' and '%s'", first,
                          x_name);
    char series[SL_NAME_SIZE];
    snprintf(series, sizeof series, "%s%s", watches_resident ? SL_RESIDENT_SERIES : SL_LIVE_SERIES, x_name);
    sl_send_point(SL_REPLY_POINT, series, x, watches_resident ? resident_growth() : (double)sl_live_bytes());
}

bool sl_workload_reported_memory(void)
{
    return first_x_name != NULL;
}
