/* How a strategy takes the place of a program's std::string. */
#ifndef SL_PROGRAM_SWITCHING_H
#define SL_PROGRAM_SWITCHING_H

#include "program/wrapper.h"
#include "toolchain/strategies.h"

/* All text is interned. */
typedef struct sl_switch {
    const char *refusal; /* why it cannot, in which case nothing else is set */
    /* "string" for a class of ours, "abi" for one of libstdc++'s own, "library" for another standard library.
     */
    const char *kind;
    const char *compile_flags, *link_flags; /* with which a user would make the switch */
    bool shares_bytes; /* between copies, which std::string may not do, so a correct program can fail on it */
    sl_wrapper timed;
    sl_wrapper counting; /* counts the strings too; sealed only for the kind "string" */
} sl_switch;

/* `strategy` must be loaded. `for_programs` has the flags that were kept from its module, if any. */
sl_switch *sl_switch_new(const sl_known_strategy *strategy, const sl_compiler *for_programs, GError **error);
void sl_switch_free(sl_switch *how);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_switch, sl_switch_free)

#endif
