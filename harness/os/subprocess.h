/* Builds command lines, runs tools such as the compiler and gnuplot, and holds what all of strlab's child
 * processes have in common: their environment, their time limits, and being interrupted. */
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

/* How long to wait for a child process, and how to show progress meanwhile. */
typedef struct sl_wait_limit {
    double seconds;
    void (*tick)(void *data); /* optional; it is called every SL_TICK_MS during a long wait */
    void *data;
} sl_wait_limit;

/* Copies the environment, without LD_PRELOAD and the variables that tune an allocator, such as
 * MALLOC_ARENA_MAX. Sets G_SLICE=always-malloc in the copy. */
char **sl_environment_without_tuning(void);

/* Copies the first line of `text`, shortened and made printable so that a message can quote it. */
char *sl_quotable_line(const char *text);

/* A word is one command-line argument. SL_WORDS makes a NULL-terminated array of words. */
#define SL_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define SL_ADD_WORDS(list, ...) sl_add_words(list, SL_WORDS(__VA_ARGS__))

/* Returns an empty list that owns its words. The sl_add_ functions append copies of words to such a list:
 * from a NULL-terminated array, from another list, and from `text` (which may be NULL) split as a shell
 * would. */
GPtrArray *sl_words_new(void);
void sl_add_words(GPtrArray *list, const char *const *words);
void sl_add_word_list(GPtrArray *list, const GPtrArray *words);
bool sl_add_shell_words(GPtrArray *list, const char *text, GError **error);

typedef struct sl_tool_output {
    char *out, *err; /* what the tool wrote to standard output and to standard error */
} sl_tool_output;

void sl_tool_output_clear(sl_tool_output *output);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_tool_output, sl_tool_output_clear)

/* Runs `command` without a shell in `folder`, or in the current folder if that is NULL. If the tool fails,
 * the error quotes its standard error. The tool is killed if strlab dies. Several threads may call this at
 * once. */
bool sl_run_tool(const char *const *command, const char *folder, sl_tool_output *output, GError **error);

/* Calls sl_run_tool in the current folder, with a list of words as the command. */
bool sl_run_word_list(const GPtrArray *command, sl_tool_output *output, GError **error);

typedef bool sl_item_work(gpointer item, GError **error);

/* Calls `work` on every item, with one thread for each CPU. If some calls fail, the error is that of the item
 * that comes first in the list. */
bool sl_for_each_in_parallel(const GPtrArray *items, sl_item_work *work, GError **error);

#endif
