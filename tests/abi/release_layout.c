/* The members and constants of release 1.0 that layout.c and workload_layout.c do not list. */
#include "layout.h"

#include <strlab/workload/table.h>

// clang-format off
#define SLOT(member) MEMBER(sl_strategy, member)

const sl_layout_fact LAYOUT[] = {
    SLOT(describe_library), SLOT(append_string), SLOT(each_chunk), SLOT(c_str), SLOT(expose), SLOT(truncate),
    SLOT(assign), SLOT(move_assign), SLOT(live_bytes), SLOT(minimum_heap), SLOT(layout),
    FACT(sizeof(sl_knob)), MEMBER(sl_knob, values), MEMBER(sl_knob, summary),
    MEMBER(sl_workload, counts_race), MEMBER(sl_workload, activity), MEMBER(sl_workload, meanings),
    FACT(SL_MAX_MEANINGS), FACT(sizeof(sl_meaning)), MEMBER(sl_meaning, words), {NULL, 0}};
// clang-format on
