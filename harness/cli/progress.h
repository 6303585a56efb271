/* Progress on standard error: one line redrawn on a terminal, and otherwise a new line now and then. */
#ifndef SL_CLI_PROGRESS_H
#define SL_CLI_PROGRESS_H

#include "measure/run.h"

void sl_show_progress(const sl_progress_report *report);

/* Only on a terminal. */
void sl_show_status(const char *text);

void sl_clear_progress(void);

/* "40 s", "3 min 20 s" or "2 h 5 min" */
char *sl_duration_text(double seconds);

#endif
