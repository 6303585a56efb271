/* Works out the compiler flags that make a strategy (string implementation) take the place of std::string in
 * a user's program. That replacement is called a switch. */
#ifndef SL_PROGRAM_SWITCHING_H
#define SL_PROGRAM_SWITCHING_H

#include "program/wrapper.h"
#include "toolchain/strategies.h"

/* All text is interned. */
typedef struct sl_switch {
    const char *refusal; /* NULL, or why the strategy cannot replace std::string; then nothing else is set */
    /* What replaces std::string: "string" is a class of strlab's, "abi" is libstdc++'s old or new ABI, and
     * "library" is libc++. */
    const char *kind;
    const char *compile_flags, *link_flags; /* what a user would add to the build to adopt the switch */
    bool shares_bytes; /* copies share their bytes; std::string may not, so a correct program can fail */
    sl_wrapper wrapper;
} sl_switch;

/* Call sl_load_strategy on `strategy` first. `for_programs` has the user's flags for compiling the program,
 * if they were not also used to compile the strategy. */
sl_switch *sl_switch_new(const sl_known_strategy *strategy, const sl_compiler *for_programs, GError **error);
void sl_switch_free(sl_switch *how);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_switch, sl_switch_free)

#endif
