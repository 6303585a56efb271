/* Preloaded with heap_hooks.c into an untimed run of a program, to pass each process's counts to the harness.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "worker/heap_hooks.h"

/* Copied at the start, since the program may change its environment before it forks. */
static char folder[SL_PATH_SIZE];
static bool has_own_allocator;

static const void *object_holding(const void *address)
{
    Dl_info object;
    return address && dladdr(address, &object) ? object.dli_fbase : NULL;
}

/* A definition in the executable comes before ours, and takes the calls. */
static bool is_hooked(const char *name)
{
    return object_holding(dlsym(RTLD_DEFAULT, name)) == object_holding(folder);
}

/* One in a library comes after ours, which does no harm if the library is the C++ runtime or serves malloc
 * too. Any other operator new might take its memory from anywhere. */
static bool hides_other_new(void)
{
    const void *const owner = object_holding(dlsym(RTLD_NEXT, "_Znwm"));
    return owner && owner != object_holding(sl_hooks_allocator()) &&
           owner != object_holding(dlsym(RTLD_NEXT, "_ZSt15get_new_handlerv"));
}

/* NULL if the file cannot be made. The harness then knows that this process was not counted. */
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

static void publish(sl_heap_counts so_far)
{
    static sl_process_heap unpublished;
    const int programs_errno = errno;
    sl_process_heap *const mapped = map_new_file(), *const heap = mapped ? mapped : &unpublished;
    heap->counts = so_far;
    heap->pid = getpid();
    heap->has_own_allocator = has_own_allocator;
    if (readlink("/proc/self/exe", heap->program, sizeof heap->program - 1) < 0)
        heap->program[0] = '\0';
    sl_hooks_count_in(&heap->counts);
    errno = programs_errno;
}

/* The counts as they were at a fork. The parent's file is shared with the child, and goes on changing. */
static sl_heap_counts at_fork;

static void before_fork(void)
{
    sl_hooks_hold(true);
    at_fork = sl_hooks_counts();
}

static void after_fork_in_parent(void)
{
    sl_hooks_hold(false);
}

/* The child holds its parent's blocks, but has allocated nothing yet. */
static void after_fork_in_child(void)
{
    publish((sl_heap_counts){.live_blocks = at_fork.live_blocks,
                             .live_bytes = at_fork.live_bytes,
                             .peak_bytes = at_fork.live_bytes});
    sl_hooks_hold(false);
}

__attribute__((constructor)) static void start(void)
{
    const char *const named = getenv(SL_HEAP_VARIABLE);
    if (!named)
        return;
    snprintf(folder, sizeof folder, "%s", named);
    sl_hooks_watch(false);
    has_own_allocator = !is_hooked("malloc") || !is_hooked("_Znwm") || hides_other_new();
    dlerror(); /* so that the program does not take a failure of ours for its own */
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
    sl_hooks_hold(true);
    publish(sl_hooks_counts());
    sl_hooks_hold(false);
    sl_hooks_watch(true);
}
