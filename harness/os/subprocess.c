/* Runs tools such as the compiler, several at a time, and makes sure that none outlives strlab. */
#include "os/subprocess.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.h"
#include "base/text.h"

enum { MICROSECONDS_TO_CLEAN_UP = 200000, LONGEST_QUOTE = 400 };

volatile sig_atomic_t sl_interrupted;

bool sl_check_interrupted(GError **error)
{
    if (!sl_interrupted)
        return false;
    g_set_error_literal(error, SL_ERROR, SL_ERROR_INTERRUPTED, "interrupted");
    return true;
}

char **sl_environment_without_tuning(void)
{
    static const char *const prefixes[] = {"MALLOC_",         "MIMALLOC_",   "GC_",
                                           "GLIBC_TUNABLES=", "LD_PRELOAD=", "G_SLICE="};
    g_auto(GStrv) all = g_get_environ();
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **variable = all; *variable; variable++) {
        bool tunes = false;
        for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
            tunes |= g_str_has_prefix(*variable, prefixes[i]);
        if (!tunes)
            g_strv_builder_add(kept, *variable);
    }
    /* GLib before 2.76 has its own allocator. This makes it use malloc, so that its blocks are counted. */
    g_strv_builder_add(kept, "G_SLICE=always-malloc");
    return g_strv_builder_end(kept);
}

char *sl_quotable_line(const char *text)
{
    g_autofree char *start = g_strndup(text, MIN(strcspn(text, "\n"), LONGEST_QUOTE));
    return g_strstrip(sl_printable(start));
}

GPtrArray *sl_words_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void sl_add_words(GPtrArray *list, const char *const *words)
{
    for (; *words; words++)
        g_ptr_array_add(list, g_strdup(*words));
}

void sl_add_word_list(GPtrArray *list, const GPtrArray *words)
{
    for (guint i = 0; i < words->len; i++)
        g_ptr_array_add(list, g_strdup(words->pdata[i]));
}

bool sl_add_shell_words(GPtrArray *list, const char *text, GError **error)
{
    g_auto(GStrv) split = NULL;
    g_autoptr(GError) problem = NULL;
    if (text && g_shell_parse_argv(text, NULL, &split, &problem))
        sl_add_words(list, (const char *const *)split);
    return !problem || problem->code == G_SHELL_ERROR_EMPTY_STRING ||
           sl_refuse(error, "a quote is not closed in: %s", text);
}

void sl_tool_output_clear(sl_tool_output *output)
{
    g_free(output->out);
    g_free(output->err);
}

/* Runs in the guard process. The guard's read from the pipe returns when strlab exits, however that happens,
 * and the guard then kills its process group. SIGTERM is sent before SIGKILL, so that a compiler can remove
 * its temporary files. */
G_GNUC_NORETURN static void kill_group_when_strlab_exits(int pipe)
{
    signal(SIGTERM, SIG_IGN);
    dup2(pipe, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    char nothing = 0;
    if (setpgid(0, 0) == 0 && TEMP_FAILURE_RETRY(read(STDIN_FILENO, &nothing, 1)) == 0) {
        kill(0, SIGTERM);
        usleep(MICROSECONDS_TO_CLEAN_UP);
        kill(0, SIGKILL);
    }
    _exit(0);
}

/* A compiler starts programs of its own, which only a signal to a process group reaches. So all tools join
 * the process group of one guard process. This starts the guard, and returns the group's ID. */
static gpointer start_guard_process(G_GNUC_UNUSED gpointer unused)
{
    int ends[2] = {-1, -1};
    const pid_t guard = pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (guard == 0)
        kill_group_when_strlab_exits(ends[0]);
    setpgid(guard, guard);
    close(ends[0]);
    return GINT_TO_POINTER(guard);
}

static void join_process_group(gpointer group)
{
    setpgid(0, GPOINTER_TO_INT(group));
}

bool sl_run_tool(const char *const *command, const char *folder, sl_tool_output *output, GError **error)
{
    static GOnce guard = G_ONCE_INIT;
    g_autoptr(GError) problem = NULL;
    int status = 0;
    if (!g_spawn_sync(folder, (char **)command, NULL, G_SPAWN_SEARCH_PATH, join_process_group,
                      g_once(&guard, start_guard_process, NULL), &output->out, &output->err, &status,
                      &problem))
        return sl_refuse(error, "cannot run '%s': %s", command[0], problem->message);
    if (WIFSIGNALED(status))
        return sl_refuse(error, "%s was killed: %s", command[0], g_strsignal(WTERMSIG(status)));
    return status == 0 || sl_refuse(error, "%s says:\n%s", command[0], g_strchomp(output->err));
}

bool sl_run_word_list(const GPtrArray *command, sl_tool_output *output, GError **error)
{
    g_autofree const char **words = g_new0(const char *, command->len + 1);
    memcpy(words, command->pdata, command->len * sizeof *words);
    return sl_run_tool(words, NULL, output, error);
}

typedef struct task {
    sl_item_work *work;
    gpointer item;
    GError *error;
} task;

static void run_pooled_task(gpointer data, G_GNUC_UNUSED gpointer unused)
{
    task *const one = data;
    one->work(one->item, &one->error);
}

bool sl_for_each_in_parallel(const GPtrArray *items, sl_item_work *work, GError **error)
{
    g_autofree task *tasks = g_new(task, items->len);
    GThreadPool *const pool =
        g_thread_pool_new(run_pooled_task, NULL, (gint)g_get_num_processors(), FALSE, NULL);
    for (guint i = 0; i < items->len; i++) {
        tasks[i] = (task){work, items->pdata[i], NULL};
        g_thread_pool_push(pool, &tasks[i], NULL);
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    bool all_done = true;
    for (guint i = 0; i < items->len; i++)
        if (tasks[i].error) {
            g_propagate_error(all_done ? error : NULL, tasks[i].error);
            all_done = false;
        }
    return all_done;
}
