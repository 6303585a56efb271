/* What the harness cannot find out for itself, since it never loads a strategy's or a workload's code. */
#ifndef SL_WORKER_QUESTIONS_H
#define SL_WORKER_QUESTIONS_H

#include "base/protocol.h"

/* Each answers its question and exits. */
__attribute__((noreturn)) void sl_answer_strategy(const char *module);
__attribute__((noreturn)) void sl_answer_sharing(void);
__attribute__((noreturn)) void sl_answer_workloads(const sl_workload *const *workloads);
__attribute__((noreturn)) void sl_answer_constraints(const sl_workload *workload, const sl_value *values);

#endif
