/* The strategies `sso` and, with SL_STD_FORM=1, `sso-std`. The design is in <strlab/sso.h>. */
#ifndef SL_STD_FORM
#define SL_STD_FORM 0
#endif
#ifdef POOL
#define SL_POOL POOL
#endif
#ifdef SSO_INLINE
#define SL_SSO_INLINE SSO_INLINE
#endif

/* The table takes the library's functions as they are, so its handle goes by the table's name. */
#define sl_sso sl_str
#include <strlab/sso.h>

// clang-format off
SL_STRATEGY(.name = "sso" SL_IF_STD_FORM("-std"),
            .summary = "Keeps up to " SL_TEXT(SL_SSO_INLINE) " bytes inside the string object, "
                       "and copies longer strings" SL_FORM_SUMMARY SL_POOL_SUMMARY,
            .init = sl_sso_init, .copy = sl_sso_copy, .drop = sl_sso_drop, .view = sl_sso_view,
            .splice = sl_sso_splice,
            .capacity = sl_sso_capacity, .reserve = sl_sso_reserve, .append = sl_sso_append,
            .set_byte = sl_sso_set_byte, .slice = sl_sso_slice, .concat = sl_sso_concat,
            .equal = sl_sso_equal, .compare = sl_sso_compare, .hash = sl_sso_hash, .flags = SL_COUNTS_WORK,
            SL_IF_STD_FORM(.c_str = sl_sso_c_str, .expose = sl_sso_expose, .truncate = sl_sso_truncate,
                           .assign = sl_sso_assign,)
            .layout = "up to " SL_TEXT(SL_SSO_INLINE) " bytes of text, "
                      "or else a pointer, the length and the capacity");
// clang-format on

SL_KNOBS({"SSO_INLINE", "15..127", "Bytes of text that fit inside the string object"}, SL_GROWTH_KNOB,
         SL_POOL_KNOB);
