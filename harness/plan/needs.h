/* What an experiment needs before it can be measured: packages, and modules. */
#ifndef SL_PLAN_NEEDS_H
#define SL_PLAN_NEEDS_H

#include "plan/plan.h"

/* The Debian packages behind the strategies and allocators that it names. It builds and reads nothing. */
GPtrArray *sl_needed_packages(const sl_experiment *experiment, const sl_strategy_list *strategy_list,
                              GError **error);

/* Builds every module that the plan's groups use, and no other. Returns their paths, or NULL. */
GPtrArray *sl_build_needed_modules(sl_plan *plan, GError **error);

#endif
