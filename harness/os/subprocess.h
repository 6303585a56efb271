/* What all of strlab's child processes have in common, and how tools such as the compiler and gnuplot are
 * run. */
#ifndef SL_OS_SUBPROCESS_H
#define SL_OS_SUBPROCESS_H

#include <signal.h>
#include <stdbool.h>

#include <glib.h>

/* The handler of SIGINT and SIGTERM sets this. Every wait for a worker or a shell command then ends early. */
extern volatile sig_atomic_t sl_interrupted;

/* Returns true, and sets the error, if sl_interrupted is set. */
bool sl_check_interrupted(GError **error);

enum { SL_TICK_MS = 200 };

typedef struct sl_wait_limit {
    double seconds;
    void (*tick)(void *data); /* optional; it is called every SL_TICK_MS during a long wait */
    void *data;
} sl_wait_limit;

/* Returns a copy of the environment without the variables that tune an allocator, such as MALLOC_ARENA_MAX.
 */
char **sl_environment_without_tuning(void);

/* Returns a new copy of the first line of `text`, shortened and made printable so that a message can quote
 * it. */
char *sl_quotable_line(const char *text);

typedef struct sl_tool_output {
    char *out, *err; /* what the tool wrote to standard output and to standard error */
} sl_tool_output;

void sl_tool_output_clear(sl_tool_output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_tool_output, sl_tool_output_clear)

/* Runs `command` without a shell in `folder`, or in the current folder if that is NULL. If the tool fails,
 * the error quotes its standard error. The tool is killed if strlab dies. Several threads may call this at
 * once. */
bool sl_run_tool(const char *const *command, const char *folder, sl_tool_output *output, GError **error);

typedef bool sl_item_work(gpointer item, GError **error);

/* Calls `work` on every item, with one thread for each CPU. If some calls fail, the error is that of the item
 * that comes first in the list. */
bool sl_for_each_in_parallel(const GPtrArray *items, sl_item_work *work, GError **error);

#endif
