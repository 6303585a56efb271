/* Knows which functions of the C++ library work on strings, and how. */
#ifndef SL_PROFILE_USAGE_H
#define SL_PROFILE_USAGE_H

#include "base/profile.h"

/* What a function means for the work that is done beneath it. */
typedef struct sl_function_usage {
    /* All the work beneath the function has this usage, unless that is SL_NOT_ON_STRINGS. So the malloc
     * beneath `substr` is part of making a substring. */
    sl_usage_kind of_all_work;
    /* Otherwise only comparisons of strings beneath the function get this usage, unless that is
     * SL_NOT_ON_STRINGS too. So std::find over strings is a lookup, and std::find over numbers is nothing. */
    sl_usage_kind of_comparisons;
} sl_function_usage;

/* `signature` has the form that profile/signature.h describes. */
sl_function_usage sl_usage_of_function(const char *signature);

/* Returns the usage of work that had the usage `inner`, once the function is known to have called it. */
sl_usage_kind sl_apply_usage(sl_function_usage function, sl_usage_kind inner);

/* Returns the effect of two functions together, of which `outer` calls `inner`. */
sl_function_usage sl_combine_usages(sl_function_usage inner, sl_function_usage outer);

#endif
