/* Makes strlab exit with a clear message when it runs out of memory. */
#include "cli/commands.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

#include <jansson.h>

#include "base/file.h"

/* Exits if errno shows that an allocation failed. It allocates nothing, and is safe in a signal handler. */
static void exit_if_out_of_memory(void)
{
    static const char message[] =
        "strlab: out of memory; use a smaller input or experiment, or allow more (see 'ulimit -v')\n";
    if (errno != ENOMEM)
        return;
    sl_write_all(STDERR_FILENO, message, sizeof message - 1);
    _exit(SL_EXIT_FAILED);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
    exit_if_out_of_memory();
    g_log_default_handler(domain, level, message, data);
}

/* Handles SIGABRT, since GLib aborts without logging if it lacks the memory even for its message. */
static void on_abort(int signal_number)
{
    exit_if_out_of_memory();
    raise(signal_number);
}

void sl_exit_when_out_of_memory(void)
{
    const struct sigaction action = {.sa_handler = on_abort, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGABRT, &action, NULL);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, on_glib_error,
                      NULL);
    json_set_alloc_funcs(g_malloc, g_free);
}
