#include "program/heap.h"

#include <inttypes.h>

#include "base/heap_counts.h"
#include "program/binary.h"
#include "program/bypass.h"
#include "program/tree.h"

static char *key_for(int64_t pid, const char *program)
{
    return g_strdup_printf("%" PRId64 " %s", pid, program);
}

/* The counter cannot see a statically linked operator new, or tell whether the program has replaced it. A
 * process that called exec has no libraries recorded, and is not taken to be static. */
static bool hides_operator_new(const sl_process *process)
{
    for (guint i = 0; i < process->code->len; i++)
        if (g_regex_match_simple("/lib(std)?c\\+\\+[^/]*\\.so[^/]*$", process->code->pdata[i], G_REGEX_RAW,
                                 0))
            return false;
    return process->code->len > 1 && sl_binary_uses_standard_string(process->program);
}

static void add_process(sl_program_heap *heap, const sl_process_heap *process)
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
        if (!sl_process_is_of_build(process, build))
            continue;
        g_hash_table_add(of_build, key_for(process->pid, process->program));
        if (process->began_with_exec) /* a child of vfork goes on counting in its parent's file */
            g_hash_table_add(uncounted, key_for(process->pid, process->program));
        heap.is_complete &= !hides_operator_new(process);
    }
    g_autoptr(GPtrArray) names = sl_folder_names(counts_folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(counts_folder, names->pdata[i], NULL), *bytes = NULL;
        gsize len = 0;
        if (!g_file_get_contents(path, &bytes, &len, NULL) || len != sizeof(sl_process_heap))
            continue;
        const sl_process_heap *const counted = (const sl_process_heap *)bytes;
        g_autofree char *key = key_for(counted->pid, counted->program);
        if (g_hash_table_contains(of_build, key))
            add_process(&heap, counted);
        g_hash_table_remove(uncounted, key);
    }
    heap.is_complete &= g_hash_table_size(of_build) > 0 && g_hash_table_size(uncounted) == 0;
    return heap;
}
