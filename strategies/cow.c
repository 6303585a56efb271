/* The strategies `cow` and, with SL_STD_FORM=1, `cow-std`. The design is in <strlab/cow.h>. */
#ifndef SL_STD_FORM
#define SL_STD_FORM 0
#endif
#ifdef COW_LOCAL
#define SL_COW_LOCAL COW_LOCAL
#endif

/* The table takes the library's functions as they are, so its handle goes by the table's name. */
#define sl_cow sl_str
#include <strlab/cow.h>

#if SL_COW_LOCAL
#define SL_COW_NAME "cow-local"
#define SL_COW_SUMMARY "Copy-on-write with a plain reference count; not thread-safe"
#define SL_COW_FLAGS (SL_COUNTS_WORK | SL_NOT_THREAD_SAFE)
#else
#define SL_COW_NAME "cow"
#define SL_COW_SUMMARY "Copy-on-write: copies share the text, with an atomic reference count"
#define SL_COW_FLAGS SL_COUNTS_WORK
#endif

// clang-format off
SL_STRATEGY(.name = SL_COW_NAME SL_IF_STD_FORM("-std"), .summary = SL_COW_SUMMARY SL_FORM_SUMMARY,
            .init = sl_cow_init, .copy = sl_cow_copy, .drop = sl_cow_drop, .view = sl_cow_view,
            .splice = sl_cow_splice, .capacity = sl_cow_capacity, .reserve = sl_cow_reserve,
            .append = sl_cow_append, .set_byte = sl_cow_set_byte, .concat = sl_cow_concat,
            .flags = SL_COW_FLAGS,
            SL_IF_STD_FORM(.c_str = sl_cow_c_str, .expose = sl_cow_expose, .truncate = sl_cow_truncate,
                           .assign = sl_cow_assign,)
            .layout = "only a pointer, to a block that starts with the count and the length");
// clang-format on

SL_KNOBS({"COW_LOCAL", "0,1", "Count owners without atomics"}, SL_GROWTH_KNOB);
