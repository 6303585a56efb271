#include <stdbool.h>
#include <stdio.h>

#include "layout.h"
#include "support/suite.h"

static void assert_same(const sl_layout_fact *frozen, const sl_layout_fact *current)
{
    for (size_t i = 0; frozen[i].name; i++) {
        const bool same = current[i].value == frozen[i].value;
        if (!same)
            printf("%s has changed\n", frozen[i].name);
        CU_ASSERT(same);
    }
}

static void no_slot_or_constant_has_moved(void)
{
    assert_same(sl_frozen_layout, sl_current_layout);
}

static void nothing_in_the_workload_table_has_moved(void)
{
    assert_same(sl_frozen_workload_layout, sl_current_workload_layout);
}

static void the_last_members_of_release_1_0_have_not_moved(void)
{
    assert_same(sl_frozen_release_layout, sl_current_release_layout);
}

SL_TEST_MAIN("abi", SL_TEST(no_slot_or_constant_has_moved), SL_TEST(nothing_in_the_workload_table_has_moved),
             SL_TEST(the_last_members_of_release_1_0_have_not_moved))
