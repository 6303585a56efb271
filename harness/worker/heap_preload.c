/* The start-up code of the library that is preloaded into an untimed run of a user's program to count its
 * heap. Each process keeps its counts in a mapped file, which strlab reads afterwards. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "worker/heap_hooks.h"
#include "worker/interpose.h"

/* The folder for these files. The name is copied, since the program may change its environment and fork. */
static char folder[SL_PATH_SIZE];
static bool has_own_allocator;

/* Returns whether calls of `name` reach this library, rather than a definition in the executable. */
static bool is_resolved_to_this_library(const char *name)
{
    return sl_object_containing(dlsym(RTLD_DEFAULT, name)) == sl_object_containing(folder);
}

/* Returns whether this library's operator new overrides that of a library with an allocator of its own.
 * Overriding that of the C++ runtime, or of the library that serves malloc, does no harm. */
static bool overrides_custom_new(void)
{
    const void *const owner = sl_object_containing(dlsym(RTLD_NEXT, "_Znwm"));
    return owner && owner != sl_object_containing(sl_hooks_real_malloc_address()) &&
           owner != sl_object_containing(dlsym(RTLD_NEXT, "_ZSt15get_new_handlerv"));
}

/* Creates and maps this process's file. Returns NULL on failure, and strlab then sees that the process
 * was not counted. */
static sl_process_heap *map_new_file(void)
{
    char path[SL_PATH_SIZE + sizeof "/XXXXXX"];
    snprintf(path, sizeof path, "%s/XXXXXX", folder);
    const int file = mkostemp(path, O_CLOEXEC);
    if (file < 0)
        return NULL;
    void *const mapped =
        posix_fallocate(file, 0, sizeof(sl_process_heap)) == 0
            ? mmap(NULL, sizeof(sl_process_heap), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
            : MAP_FAILED;
    close(file);
    return mapped == MAP_FAILED ? NULL : mapped;
}

static void start_counting_in_new_file(sl_heap_counts so_far)
{
    static sl_process_heap without_file;
    const int programs_errno = errno;
    sl_process_heap *const mapped = map_new_file(), *const heap = mapped ? mapped : &without_file;
    heap->counts = so_far;
    heap->pid = getpid();
    heap->has_own_allocator = has_own_allocator;
    if (readlink("/proc/self/exe", heap->program, sizeof heap->program - 1) < 0)
        heap->program[0] = '\0';
    sl_hooks_store_counts_in(&heap->counts);
    errno = programs_errno;
}

/* The counts as they were at a fork. The parent's file is shared with the child, and goes on changing. */
static sl_heap_counts at_fork;

static void before_fork(void)
{
    sl_hooks_block_other_threads(true);
    at_fork = sl_hooks_read_process_totals();
}

static void after_fork_in_parent(void)
{
    sl_hooks_block_other_threads(false);
}

/* Gives the child its own file of counts. The child inherits the parent's live heap blocks, but no
 * allocations. */
static void after_fork_in_child(void)
{
    start_counting_in_new_file((sl_heap_counts){.live_blocks = at_fork.live_blocks,
                                                .live_bytes = at_fork.live_bytes,
                                                .peak_bytes = at_fork.live_bytes});
    sl_hooks_block_other_threads(false);
}

__attribute__((constructor)) static void start_counting(void)
{
    const char *const named = getenv(SL_HEAP_VARIABLE);
    if (!named)
        return;
    snprintf(folder, sizeof folder, "%s", named);
    sl_hooks_set_counting(false);
    has_own_allocator = !is_resolved_to_this_library("malloc") || !is_resolved_to_this_library("_Znwm") ||
                        overrides_custom_new();
    dlerror(); /* clears any error from dlsym, which the program might take for its own */
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
    sl_hooks_block_other_threads(true);
    start_counting_in_new_file(sl_hooks_read_process_totals());
    sl_hooks_block_other_threads(false);
    sl_hooks_set_counting(true);
}
