/* Remembers which optional functions (slots) a workload called although the strategy (string implementation)
 * lacks them. Each such call ran strlab's default, which may be why the strategy is slow. */
#include "worker/counter.h"

#include "worker/worker.h"
#include <strlab/workload.h>

/* The names are string literals, and are compared by address. This is room for each slot several times. */
enum { MOST_NAMES = 64 };

static const char *names[MOST_NAMES];

void sl_note_default_slot(const char *slot)
{
    for (size_t i = 0; i < MOST_NAMES; i++) {
        const char *found = __atomic_load_n(&names[i], __ATOMIC_RELAXED);
        if (!found &&
            __atomic_compare_exchange_n(&names[i], &found, slot, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
            return;
        if (found == slot)
            return;
    }
}

void sl_forget_default_slots(void)
{
    memset(names, 0, sizeof names);
}

void sl_send_default_slots(void)
{
    for (size_t i = 0; i < MOST_NAMES && names[i]; i++) {
        sl_reply reply = {.kind = SL_REPLY_DEFAULT_SLOT};
        strncpy(reply.message, names[i], sizeof reply.message - 1);
        sl_send_reply(&reply);
    }
}
