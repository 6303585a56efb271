/* The strategies `hybrid`, `hybrid-std` (with SL_STD_FORM=1) and `hybrid-pool` (with POOL=1). The design is
 * in <strlab/hybrid.h>. */
#ifndef SL_STD_FORM
#define SL_STD_FORM 0
#endif
#ifdef POOL
#define SL_POOL POOL
#endif
#ifdef HYBRID_HANDLE
#define SL_HYBRID_HANDLE HYBRID_HANDLE
#endif
#ifdef HYBRID_EAGER_BELOW
#define SL_HYBRID_EAGER_BELOW HYBRID_EAGER_BELOW
#endif
#ifdef HYBRID_PREFIX
#define SL_HYBRID_PREFIX HYBRID_PREFIX
#endif
#ifdef HYBRID_TWO_ENDED
#define SL_HYBRID_TWO_ENDED HYBRID_TWO_ENDED
#endif
#ifdef HYBRID_PLAIN_COUNT
#define SL_HYBRID_PLAIN_COUNT HYBRID_PLAIN_COUNT
#endif

/* The table takes the library's functions as they are, so its handle goes by the table's name. */
#define sl_hybrid sl_str
#include <strlab/hybrid.h>

#if !SL_STD_FORM && SL_HYBRID_PLAIN_COUNT
#define SL_HYBRID_FLAGS (SL_COUNTS_WORK | SL_NOT_THREAD_SAFE)
#else
#define SL_HYBRID_FLAGS SL_COUNTS_WORK
#endif

#if SL_STD_FORM
#define SL_HYBRID_SUMMARY           \
    "Keeps strings under " SL_TEXT( \
        SL_HYBRID_HANDLE) " bytes inside a small string object, and copies longer ones" SL_FORM_SUMMARY
#define SL_HYBRID_LAYOUT "a short text, or else a pointer, the length and the capacity"
#else
#define SL_HYBRID_SUMMARY                                                                         \
    "Keeps strings under " SL_TEXT(SL_HYBRID_HANDLE) " bytes in the string object, copies those " \
                                                     "under " SL_TEXT(                            \
                                                         SL_HYBRID_EAGER_BELOW) ", and shares the rest"
#define SL_HYBRID_LAYOUT                                                                   \
    (SL_HYBRID_PREFIX == 0 ? "a short text, or else a pointer"                             \
     : SL_HYBRID_PREFIX == SL_HYBRID_FIRST_BYTES                                           \
         ? "a short text, or else a pointer and a copy of the first 8 bytes for comparing" \
         : "a short text, or else a pointer and 8 bytes that tell most texts apart")
#endif

// clang-format off
SL_STRATEGY(.name = "hybrid" SL_IF_STD_FORM("-std"),
            .summary = SL_HYBRID_SUMMARY SL_POOL_SUMMARY,
            .init = sl_hybrid_init, .copy = sl_hybrid_copy, .drop = sl_hybrid_drop, .view = sl_hybrid_view,
            .splice = sl_hybrid_splice,
            .capacity = sl_hybrid_capacity,
            .reserve = sl_hybrid_reserve, .append = sl_hybrid_append, .set_byte = sl_hybrid_set_byte,
            .slice = sl_hybrid_slice, .concat = sl_hybrid_concat, .equal = sl_hybrid_equal,
            .compare = sl_hybrid_compare, .hash = sl_hybrid_hash, .flags = SL_HYBRID_FLAGS,
            SL_IF_STD_FORM(.c_str = sl_hybrid_c_str, .expose = sl_hybrid_expose,
                           .truncate = sl_hybrid_truncate, .assign = sl_hybrid_assign,)
            .layout = SL_HYBRID_LAYOUT);
// clang-format on

// clang-format off
#define SL_HYBRID_HANDLE_KNOB {"HYBRID_HANDLE", "16..128/8", "Bytes of the string object"}
// clang-format on

#if SL_STD_FORM
SL_KNOBS(SL_HYBRID_HANDLE_KNOB, SL_POOL_KNOB);
#else
SL_KNOBS(SL_HYBRID_HANDLE_KNOB,
         {"HYBRID_EAGER_BELOW", "16..128", "Shorter strings are copied, not shared; at least HYBRID_HANDLE"},
         {"HYBRID_PREFIX", "0,1,2,3,4",
          "The first word holds nothing, the first bytes, the last, a hash, or both ends"},
         {"HYBRID_TWO_ENDED", "0,1", "Keep spare room before a block's bytes too"},
         {"HYBRID_PLAIN_COUNT", "0,1", "Count owners without atomics"}, SL_POOL_KNOB);
#endif
