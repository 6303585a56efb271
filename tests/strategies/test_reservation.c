/* The contract lets an edit give up reserved room, but a built-in strategy that did so would be measured
 * with allocations that its design does not need. */
#include "support/suite.h"
#include "toolchain/strategies.h"
#include "worker/module.h"
#include <strlab/workload/calls.h>

enum { RESERVED = 4000 };

static bool keeps_room(size_t len, size_t at, size_t removed, size_t inserted)
{
    static const char text[RESERVED];
    sl_local storage;
    sl_str *const s = sl_str_in(&storage);
    if (sl_init(s, sl_bytes_of(text, len)) != SL_OK)
        return false;
    const bool kept = sl_reserve(s, RESERVED) == SL_OK &&
                      sl_splice(s, at, removed, sl_bytes_of(sl_view(s).data, inserted)) == SL_OK &&
                      sl_capacity(s) >= RESERVED;
    sl_drop(s);
    return kept;
}

static void a_splice_from_its_own_bytes_keeps_a_reservation(void)
{
    g_autoptr(sl_strategy_list) strategy_list = sl_strategy_list_new();
    g_autoptr(GError) error = NULL;
    if (!sl_load_strategies(strategy_list->all, &error))
        puts(error->message);
    CU_ASSERT_PTR_NULL_FATAL(error);
    for (guint i = 0; i < strategy_list->all->len; i++) {
        const sl_known_strategy *const strategy = strategy_list->all->pdata[i];
        if (strategy->missing)
            continue;
        CU_ASSERT_PTR_NULL_FATAL(sl_module_load_strategy(strategy->module));
        bool kept = true;
        for (size_t len = 2; SL_SLOTS->reserve && len <= 300; len++)
            kept = kept && keeps_room(len, len, 0, len) && keeps_room(len, 0, 0, 1) &&
                   keeps_room(len, 1, 1, 1) && keeps_room(len, 0, len, 1);
        if (!kept)
            printf("%s loses it\n", SL_SLOTS->name);
        CU_ASSERT(kept);
    }
}

SL_TEST_MAIN("reservation", SL_TEST(a_splice_from_its_own_bytes_keeps_a_reservation))
