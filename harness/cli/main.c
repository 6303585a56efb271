/* The entry point of strlab. main() runs the subcommand that the first argument names, and turns any error,
 * including a lack of memory, into a message and an exit status. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/names.h"
#include "cli/commands.h"
#include "config.h"
#include "os/subprocess.h"

static const struct {
    const char *name, *summary;
    sl_command *run;
} commands[] = {
    {"list", "show the strategies, workloads, allocators and stock experiments", sl_command_list},
    {"run", "measure an experiment, then summarise and plot it", sl_command_run_or_try},
    {"profile", "find the lines of your program that pay for strings", sl_command_profile},
    {"try", "rebuild your program on each string, unedited, and say which to use", sl_command_run_or_try},
    {"report", "print saved results as a table, or for another tool", sl_command_report},
    {"compare", "show what changed between two runs", sl_command_compare},
    {"plot", "draw the figures and the page of saved results", sl_command_plot},
    {"new", "write a working plugin to start from", sl_command_new},
    {"check", "test strategies and plugins against the contract", sl_command_check},
    {"record", "rebuild your program, unedited, and write a trace of its strings", sl_command_record},
    {"import", "convert an editing trace to a strlab trace", sl_command_import},
};

void sl_print_message(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fflush(stdout);
    fprintf(stderr, "strlab: %s\n", text);
}

static void set_interrupted_flag(int signal_number G_GNUC_UNUSED)
{
    sl_interrupted = 1;
}

void sl_catch_interrupts(bool is_on)
{
    const struct sigaction action = {.sa_handler = is_on ? set_interrupted_flag : SIG_DFL};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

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

/* From now on, a failed allocation prints one line and exits with SL_EXIT_FAILED. Otherwise GLib would abort,
 * and Jansson would drop values or blame the input. */
static void exit_when_out_of_memory(void)
{
    const struct sigaction action = {.sa_handler = on_abort, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGABRT, &action, NULL);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL | G_LOG_FLAG_RECURSION, on_glib_error,
                      NULL);
    json_set_alloc_funcs(g_malloc, g_free);
}

static void print_usage(FILE *out)
{
    fputs("Usage: strlab COMMAND [OPTION]...\nWhich string representation suits this work, and why?\n\n",
          out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-9s%s\n", commands[i].name, commands[i].summary);
    fputs(
        "\n'strlab COMMAND --help' shows a command's options, and 'strlab --version' the version.\n"
        "Exit status: 0 done; 1 a measurement or check failed; 2 bad usage or input; 3 slower than allowed;\n"
        "130 interrupted.\n",
        out);
}

static sl_exit run_command(char **arguments, GError **error)
{
    const char *const name = arguments[0];
    if (!name || g_str_equal(name, "--help") || g_str_equal(name, "-h") ||
        g_ascii_strcasecmp(name, "help") == 0) {
        print_usage(name ? stdout : stderr);
        return name ? SL_EXIT_DONE : SL_EXIT_BAD_INPUT;
    }
    if (g_strv_contains((const char *const *)arguments, "--version")) {
        puts("strlab " SL_VERSION);
        return SL_EXIT_DONE;
    }
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_ascii_strcasecmp(name, commands[i].name) == 0)
            return commands[i].run(arguments, error);
        sl_names_add(names, commands[i].name);
    }
    sl_match_choice(names, name, "command", "", error);
    return SL_EXIT_BAD_INPUT;
}

static sl_exit exit_status_for(const GError *error)
{
    if (g_error_matches(error, SL_ERROR, SL_ERROR_INTERRUPTED))
        return SL_EXIT_INTERRUPTED;
    const bool bad_input = g_error_matches(error, SL_ERROR, SL_ERROR_INPUT) ||
                           g_error_matches(error, SL_ERROR, SL_ERROR_MISSING) ||
                           error->domain == G_OPTION_ERROR;
    return bad_input ? SL_EXIT_BAD_INPUT : SL_EXIT_FAILED;
}

/* Opens /dev/null in place of each closed standard stream. Otherwise the next file to be opened would take
 * the stream's descriptor, and receive its output. /dev/null is opened for reading, so writes still fail. */
static void reopen_closed_standard_streams(void)
{
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDONLY);
}

/* strlab never calls setlocale, so its output is the same in every locale. */
int main(int argc, char **argv)
{
    reopen_closed_standard_streams();
    exit_when_out_of_memory();
    g_set_prgname("strlab");
    signal(SIGXFSZ, SIG_IGN); /* a write past the limit on file size then fails, as on a full disk */
    /* strlab removes the date from each PDF figure, which it cannot do if cairo 1.18 has compressed it. */
    g_setenv("CAIRO_DEBUG_PDF", "1", TRUE);
    g_autoptr(GError) error = NULL;
    const sl_exit status = run_command(argv + (argc > 0), &error);
    if (!error && (fflush(stdout) != 0 || ferror(stdout)))
        sl_fail(&error, "cannot write to standard output: %s", g_strerror(errno));
    if (error)
        sl_print_message("%s", error->message);
    return (int)(error ? exit_status_for(error) : status);
}
