/* The test cases of `strlab check`, which tests a strategy (a string implementation) for correctness. main.c
 * lists the cases by name. Each case runs in its own child process, and passes if it returns. */
#ifndef SL_CHECK_CASES_H
#define SL_CHECK_CASES_H

#include "check/operations.h"

/* The exhaustive cases try every string length from 0 up to this. */
enum { SL_EVERY_LENGTH_TO = 300 };

/* case_scripted.c. sl_run_case_at_each_length calls a case that takes a length, once for each of many
 * lengths. */
void sl_run_case_at_each_length(void);
void sl_case_plain_values(size_t len);
void sl_case_own_argument(size_t len);
void sl_case_sharing(size_t len);
void sl_case_spare_capacity(size_t len);
void sl_case_inline_boundary(void);
void sl_case_tag_bytes(void);
void sl_case_moving(size_t len);
void sl_case_size_overflow(void);
void sl_case_stale_padding(size_t len);

/* case_counts.c */
void sl_case_inline_allocations(void);
void sl_case_many_copies(void);

/* case_lengths.c */
void sl_case_short_lengths(void);
void sl_case_long_lengths(void);
void sl_case_offsets(void);

/* case_pairs.c, case_collisions.c and case_edit_runs.c */
void sl_case_near_pairs(void);
void sl_case_collisions(void);
void sl_case_edit_runs(void);

/* case_expose.c */
void sl_case_expose(void);

/* case_random.c */
void sl_case_random_sequences(void);
void sl_case_leaks(void);
void sl_case_failed_allocations(void);

/* case_races.c and case_threads.c */
void sl_case_separate_strings(void);
void sl_case_shared_reads(void);
void sl_case_threads(void);

#endif
