/* The table of distinct call stacks in one process of a profiled program. Both libraries that `strlab
 * profile` preloads use it: the one that samples the time, and the one that follows the heap. */
#ifndef SL_WORKER_STACK_TABLE_H
#define SL_WORKER_STACK_TABLE_H

#include <stdbool.h>

#include "base/stack_file.h"

/* This process's mapped file. A forked child gets a new one, with its parent's stacks and no counts. */
extern sl_stack_file *sl_stacks;

/* Creates the file and loads the unwinder. Returns false if the process is not being profiled. */
bool sl_stacks_start(void);

/* Returns the index of the current stack in `sl_stacks`, without the frames of this library. From a signal
 * handler, the stack is that of the interrupted code. The first call in a thread may allocate, and so must
 * not come from a handler. */
uint32_t sl_stacks_find_current(bool is_in_signal_handler);

/* Adds to a count. Any thread may call this. */
static inline void sl_stacks_add(uint32_t stack, sl_cost_kind count, uint64_t amount)
{
    __atomic_fetch_add(&sl_stacks->stacks[stack].count[count], amount, __ATOMIC_RELAXED);
}

#endif
