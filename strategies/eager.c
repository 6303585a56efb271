/* The strategies `eager` and, with SL_STD_FORM=1, `eager-std`. The design is in <strlab/eager.h>. */
#ifndef SL_STD_FORM
#define SL_STD_FORM 0
#endif

/* The table takes the library's functions as they are, so its handle goes by the table's name. */
#define sl_eager sl_str
#include <strlab/eager.h>

// clang-format off
SL_STRATEGY(.name = "eager" SL_IF_STD_FORM("-std"),
            .summary = "Each copy allocates and copies the text; "
                       "the capacity grows to " SL_TEXT(SL_GROWTH_PERCENT) "% when full" SL_FORM_SUMMARY,
            .init = sl_eager_init, .copy = sl_eager_copy, .drop = sl_eager_drop, .view = sl_eager_view,
            .splice = sl_eager_splice, .capacity = sl_eager_capacity, .reserve = sl_eager_reserve,
            .append = sl_eager_append, .set_byte = sl_eager_set_byte, .concat = sl_eager_concat,
            .flags = SL_COUNTS_WORK,
            SL_IF_STD_FORM(.c_str = sl_eager_c_str, .expose = sl_eager_expose, .truncate = sl_eager_truncate,
                           .assign = sl_eager_assign,)
            .layout = "a pointer, the length and the capacity");
// clang-format on

SL_KNOBS(SL_GROWTH_KNOB);
