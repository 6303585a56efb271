#include "os/processes.h"

#include <sys/wait.h>

#include "base/names.h"

static void free_process(gpointer process)
{
    g_ptr_array_unref(((sl_process *)process)->code);
    g_free(process);
}

sl_processes sl_processes_new(void)
{
    return (sl_processes){g_ptr_array_new_with_free_func(free_process), g_hash_table_new(NULL, NULL)};
}

void sl_processes_clear(sl_processes *processes)
{
    g_clear_pointer(&processes->all, g_ptr_array_unref);
    g_clear_pointer(&processes->running, g_hash_table_unref);
}

/* While a process is running, its `cpu_ns` is what it had used before this program. */
static void begin(sl_processes *processes, const sl_event *event)
{
    const bool is_exec = event->kind == SL_EVENT_EXECUTED;
    sl_process *const process = g_new(sl_process, 1);
    *process = (sl_process){.pid = event->pid,
                            .program = g_intern_string(event->text),
                            .began_with_exec = is_exec,
                            .code = g_ptr_array_new(),
                            .cpu_ns = is_exec ? event->cpu_ns : 0};
    sl_names_add(process->code, event->text);
    g_ptr_array_add(processes->all, process);
    g_hash_table_insert(processes->running, GINT_TO_POINTER(event->pid), process);
}

static void end(sl_processes *processes, sl_process *process, const sl_event *event)
{
    process->cpu_ns = event->cpu_ns - MIN(process->cpu_ns, event->cpu_ns);
    process->exit_status = WEXITSTATUS(event->wait_status);
    g_hash_table_remove(processes->running, GINT_TO_POINTER(event->pid));
}

void sl_processes_update(sl_processes *processes, const sl_event *event)
{
    sl_process *const running = g_hash_table_lookup(processes->running, GINT_TO_POINTER(event->pid));
    if (running && event->kind == SL_EVENT_MAPPED)
        sl_names_add(running->code, event->text);
    if (running && (event->kind == SL_EVENT_EXECUTED || event->kind == SL_EVENT_ENDED))
        end(processes, running, event);
    if (event->kind == SL_EVENT_EXECUTED || (event->kind == SL_EVENT_EXITING && !running))
        begin(processes, event);
}
