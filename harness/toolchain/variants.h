/* Variants of a strategy: its source, built with other values of some macros, which are its knobs. */
#ifndef SL_TOOLCHAIN_VARIANTS_H
#define SL_TOOLCHAIN_VARIANTS_H

#include "toolchain/strategies.h"

/* Adds and loads a variant for each combination of values. `knobs` holds texts of the form
 * STRATEGY:MACRO=LIST, and may be NULL. Plugins must have been added. */
bool sl_strategy_list_add_variants(sl_strategy_list *strategy_list, const sl_entry *knobs, GError **error);

/* Of sl_known_strategy, loaded: one for each word, and each end of a range, among the values that a loaded
 * strategy declares. It leaves out knobs that the strategy's definitions set, and values that change nothing.
 */
GPtrArray *sl_variants_to_check(const sl_known_strategy *family, GError **error);

#endif
