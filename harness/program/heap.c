/* Counts the heap of a user's program. A library that is preloaded into the run writes each process's counts
 * to a folder, and this file adds up those of the processes that ran the build's code. */
#include <inttypes.h>
#include <unistd.h>

#include "base/file.h"
#include "base/heap_counts.h"
#include "base/text.h"
#include "os/layout.h"
#include "program/binary.h"
#include "program/launch.h"

/* The value names a symbolic link to the library, because LD_PRELOAD is split at spaces and colons, and the
 * path of strlab's installation may contain those. */
char *sl_set_up_preloaded_library(sl_workspace *workspace, const char *name, const char *folder,
                                  const char *allocator, GError **error)
{
    g_autofree char *library = sl_built_path(sl_intern_printf("harness/strlab-%s.so", name));
    const char *const link = sl_workspace_new_path(workspace);
    const bool is_set_up =
        (symlink(library, link) == 0 && mkdir(folder, 0777) == 0) || sl_cannot_write(folder, error);
    return is_set_up ? g_strjoin(" ", link, allocator, NULL) : NULL;
}

static char *process_key(int64_t pid, const char *program)
{
    return g_strdup_printf("%" PRId64 " %s", pid, program);
}

/* Returns whether a C++ process linked its runtime statically, in which case the heap counter cannot
 * intercept operator new. A process that ended with an exec has no libraries recorded, and does not count as
 * static. */
static bool has_static_operator_new(const sl_process *process)
{
    for (guint i = 0; i < process->code->len; i++)
        if (sl_matches_regex("/lib(std)?c\\+\\+[^/]*\\.so[^/]*$", process->code->pdata[i]))
            return false;
    return process->code->len > 1 && sl_binary_uses_standard_string(process->program);
}

static void add_process_heap(sl_program_heap *heap, const sl_process_heap *process)
{
    heap->is_complete &= !process->has_own_allocator;
    heap->allocations += process->counts.allocations;
    heap->allocated_bytes += process->counts.allocated_bytes;
    heap->requested_bytes += process->counts.requested_bytes;
    heap->peak_bytes = MAX(heap->peak_bytes, process->counts.peak_bytes);
}

sl_program_heap sl_add_up_heap(const char *counts_folder, const sl_build *build, const GPtrArray *processes)
{
    sl_program_heap heap = {.is_complete = true};
    g_autoptr(GHashTable) of_build = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) uncounted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < processes->len; i++) {
        const sl_process *const process = processes->pdata[i];
        if (!sl_process_runs_build(process, build))
            continue;
        g_hash_table_add(of_build, process_key(process->pid, process->program));
        if (process->began_with_exec) /* a child of vfork goes on counting in its parent's file */
            g_hash_table_add(uncounted, process_key(process->pid, process->program));
        heap.is_complete &= !has_static_operator_new(process) && !sl_binary_has_own_heap(process->program);
    }
    g_autoptr(GPtrArray) files = sl_folder_paths(counts_folder, "*", NULL);
    for (guint i = 0; files && i < files->len; i++) {
        sl_process_heap counted;
        if (!sl_read_record(files->pdata[i], &counted, sizeof counted))
            continue;
        g_autofree char *key = process_key(counted.pid, counted.program);
        if (g_hash_table_contains(of_build, key))
            add_process_heap(&heap, &counted);
        g_hash_table_remove(uncounted, key);
    }
    sl_tree_remove(counts_folder);
    heap.is_complete &= g_hash_table_size(of_build) > 0 && g_hash_table_size(uncounted) == 0;
    return heap;
}
