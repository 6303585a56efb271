/* Shows the progress of a run on standard error: one line that is redrawn on a terminal, and otherwise a new
 * line every five seconds. A round measures each string implementation once. */
#include "cli/commands.h"

#include <stdio.h>
#include <unistd.h>

#include "report/model/wording.h"

enum { MS_BETWEEN_REDRAWS = 200, MS_BETWEEN_LOG_LINES = 5000, WIDEST_LABEL = 38, WIDEST_STATUS = 79 };

/* On a terminal the text is cut to `width` characters, since a line that wraps cannot be redrawn. */
static void print_fitted(const char *text, int width, bool on_terminal)
{
    g_autofree char *shown =
        g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), on_terminal ? width : G_MAXINT));
    fprintf(stderr, "%s%s", shown, on_terminal ? "" : "\n");
}

void sl_show_progress(const sl_progress_report *report)
{
    static gint64 next_line;
    const bool on_terminal = isatty(STDERR_FILENO), starts_activity = report->activity && !report->detail;
    if (!starts_activity && g_get_monotonic_time() < next_line)
        return;
    next_line =
        g_get_monotonic_time() + (gint64)(on_terminal ? MS_BETWEEN_REDRAWS : MS_BETWEEN_LOG_LINES) * 1000;
    sl_show_status(SL_ERASE_LINE);
    if (starts_activity) {
        sl_print_message("%s", report->activity);
    } else if (report->activity) {
        g_autofree char *status = g_strdup_printf("[%s] %s", report->activity, report->detail);
        print_fitted(status, WIDEST_STATUS, on_terminal);
    } else {
        g_autofree char *label = sl_group_label(report->group),
                        *left = sl_format_duration(report->seconds_left);
        fprintf(stderr, "[round %u/%u] about %s left: ", report->round + 1, report->group->planned_rounds,
                left);
        print_fitted(label, WIDEST_LABEL, on_terminal);
    }
}

void sl_show_status(const char *text)
{
    if (isatty(STDERR_FILENO))
        fputs(text, stderr);
}
