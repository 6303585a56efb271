/* Moves a timed worker's blocks to other places in each round.
 *
 * memcpy is slow on some processors when its target lies a few bytes past its source, modulo 4,096. Left to
 * malloc, blocks of one size lie the same distance apart in every process, so some lengths would always meet
 * that case and their neighbours never. */
#ifndef SL_WORKER_PLACEMENT_H
#define SL_WORKER_PLACEMENT_H

#include <stddef.h>
#include <stdint.h>

/* These two stand on either side of a workload's `prepare`, and each leaves a gap in the heap. With a seed of
 * 0 nothing is moved, nor is it in a worker that calls neither. */
void sl_placement_begin(uint64_t seed);
void sl_placement_end(void);

/* How far into its first page the next table starts. */
size_t sl_next_table_offset(void);

#endif
