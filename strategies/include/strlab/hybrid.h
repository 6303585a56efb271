/* A 16-byte string that is inline when short, and whose heap block has a header only when it is long.
 * Its two forms (see form.h) have the same functions, and each opens with a drawing of its layout:
 *
 *     hybrid_std.h     Follows std::string's rules, so every string owns its bytes.
 *     hybrid_plain.h   Shares long strings, and keeps a prefix in the handle for comparisons. */
#ifndef STRLAB_HYBRID_H
#define STRLAB_HYBRID_H

#include <strlab/form.h>

#if SL_STD_FORM
#include <strlab/hybrid_std.h>
#else
#include <strlab/hybrid_plain.h>
#endif

#endif
