/* Runs a function in a child process with string recording turned on, and returns the trace that it wrote. */
#include "recording.h"

#include <sys/wait.h>
#include <unistd.h>

#include <glib.h>

#include <strlab/record.h>

char *sl_recording_of(bool (*program)(void), bool keeps_bytes)
{
    g_autofree char *path = NULL;
    close(g_file_open_tmp("strlab-XXXXXX", &path, NULL));
    g_setenv("STRLAB_TRACE", path, true);
    g_setenv("STRLAB_TRACE_BYTES", keeps_bytes ? "1" : "", true);
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0)
        exit(!program());
    int status = 1;
    char *trace = NULL;
    if (waitpid(child, &status, 0) == child && status == 0)
        g_file_get_contents(path, &trace, NULL, NULL);
    unlink(path);
    return trace ? trace : g_strdup("failed");
}

void sl_record_drop_elsewhere(uint64_t string)
{
    sl_record_drop(string);
}
