/* Lists the optional functions (slots) that a strategy (string implementation) leaves empty, so that strlab
 * runs a default in their place. A default is correct, but may be slower than the strategy's own would be. */
#include <stdio.h>

#include "check/child.h"
#include <strlab/workload/calls.h>

// clang-format off
#define SLOT(name) {#name, SL_SLOTS->name != NULL}
// clang-format on

void sl_list_default_slots(char *text, size_t size)
{
    /* A string with `c_str` needs no `to_cstr`, and one without a buffer type needs no `buffer_from_local`.
     */
    const struct {
        const char *name;
        bool is_filled;
    } slots[] = {SLOT(move),
                 SLOT(length),
                 SLOT(capacity),
                 SLOT(reserve),
                 SLOT(append),
                 SLOT(set_byte),
                 SLOT(slice),
                 SLOT(concat),
                 SLOT(equal),
                 SLOT(compare),
                 SLOT(hash),
                 SLOT(from_cstr),
                 SLOT(borrow),
                 {"to_cstr", SL_SLOTS->to_cstr || SL_SLOTS->c_str},
                 SLOT(init_local),
                 SLOT(concat_local),
                 {"buffer_from_local", SL_SLOTS->buffer_from_local || !SL_SLOTS->buffer_size},
                 SLOT(append_string),
                 SLOT(truncate),
                 SLOT(assign),
                 SLOT(move_assign)};
    size_t used = 0;
    text[0] = '\0';
    for (size_t i = 0; i < sizeof slots / sizeof *slots && used < size; i++)
        if (!slots[i].is_filled)
            used += (size_t)snprintf(text + used, size - used, "%s%s", used ? ", " : "", slots[i].name);
}
