/* Shows the progress of a run on standard error: one line that is redrawn on a terminal, and otherwise a new
 * line every five seconds. A round measures each string implementation once. */
#include "cli/commands.h"

#include <stdio.h>
#include <unistd.h>

enum { MS_BETWEEN_REDRAWS = 200, MS_BETWEEN_LOG_LINES = 5000, WIDEST_LABEL = 38 };

char *sl_format_duration(double seconds)
{
    const long whole = (long)(seconds + 0.999);
    if (whole < 60)
        return g_strdup_printf("%ld s", whole);
    return whole < 3600 ? g_strdup_printf("%ld min %ld s", whole / 60, whole % 60)
                        : g_strdup_printf("%ld h %ld min", whole / 3600, whole / 60 % 60);
}

void sl_show_progress(const sl_progress_report *report)
{
    if (report->activity) {
        sl_print_message("%s", report->activity);
        return;
    }
    static gint64 next_line;
    const bool on_terminal = isatty(STDERR_FILENO);
    if (g_get_monotonic_time() < next_line)
        return;
    next_line =
        g_get_monotonic_time() + (gint64)(on_terminal ? MS_BETWEEN_REDRAWS : MS_BETWEEN_LOG_LINES) * 1000;
    g_autofree char *label = sl_group_label(report->group);
    g_autofree char *left = sl_format_duration(report->seconds_left);
    g_autofree char *shown =
        g_utf8_substring(label, 0, MIN(g_utf8_strlen(label, -1), on_terminal ? WIDEST_LABEL : G_MAXINT));
    sl_show_status(SL_ERASE_LINE);
    fprintf(stderr, "[round %u/%u] about %s left: %s%s", report->round + 1, report->group->planned_rounds,
            left, shown, on_terminal ? "" : "\n");
}

void sl_show_status(const char *text)
{
    if (isatty(STDERR_FILENO))
        fputs(text, stderr);
}
