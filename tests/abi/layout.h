/* The numbers that a built plugin has baked in, as each version of the header gives them. */
#ifndef SL_ABI_LAYOUT_H
#define SL_ABI_LAYOUT_H

#include <stddef.h>

typedef struct sl_layout_fact {
    const char *name; /* NULL ends the list */
    size_t value;
} sl_layout_fact;

// clang-format off
#define FACT(expression) {#expression, expression}
#define MEMBER(type, member) {#type "." #member, offsetof(type, member)}
// clang-format on

extern const sl_layout_fact sl_frozen_layout[], sl_current_layout[];
extern const sl_layout_fact sl_frozen_workload_layout[], sl_current_workload_layout[];
extern const sl_layout_fact sl_frozen_release_layout[], sl_current_release_layout[];

#endif
