/* Keeps a profiled process's distinct call stacks in a mapped file, with the paths of the binaries that their
 * addresses belong to. The code runs inside operator new or a signal handler, so it never calls malloc. */
#include "worker/stack_table.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "worker/interpose.h"

/* Once the table is half full, new stacks keep only SHORT_DEPTH frames, so that fewer are distinct. */
enum { UNWOUND_DEPTH = 48, SHORT_DEPTH = 6, INDEX_SIZE = 2 * SL_MOST_STACKS };
enum { LOW_DESCRIPTORS = 200 };

sl_stack_file *sl_stacks;
static uint32_t stack_index[INDEX_SIZE]; /* a hash table of indexes in `sl_stacks`; 0 is an empty slot */
static char folder[SL_PATH_SIZE];
static int (*unwind)(void **frames, int most);
static bool is_locked;

/* The unwinder and the loader have locks too, which a child must not inherit while they are held. So a fork
 * waits until no thread is finding a stack. */
static unsigned threads_forking, threads_finding;
static _Thread_local bool is_forking;

/* The linker defines these at the two ends of this library's code. */
extern const char __ehdr_start[] __attribute__((visibility("hidden")));
extern const char __etext[] __attribute__((visibility("hidden")));

static void lock(void)
{
    while (__atomic_test_and_set(&is_locked, __ATOMIC_ACQUIRE))
        sched_yield();
}

static void unlock(void)
{
    __atomic_clear(&is_locked, __ATOMIC_RELEASE);
}

_Noreturn static void exit_with_message(const char *cause)
{
    dprintf(STDERR_FILENO, "strlab cannot record call stacks: %s\n", cause);
    _exit(EXIT_FAILURE);
}

static sl_stack_file *map_new_file(void)
{
    char path[SL_PATH_SIZE + sizeof "/XXXXXX"];
    snprintf(path, sizeof path, "%s/XXXXXX", folder);
    const int file = mkostemp(path, O_CLOEXEC);
    sl_stack_file *const mapped =
        file >= 0 && ftruncate(file, sizeof *mapped) == 0
            ? mmap(NULL, sizeof *mapped, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
            : MAP_FAILED;
    if (mapped == MAP_FAILED)
        exit_with_message(strerror(errno));
    close(file);
    mapped->stack_count = 1;
    return mapped;
}

static void before_fork(void)
{
    is_forking = true;
    __atomic_add_fetch(&threads_forking, 1, __ATOMIC_SEQ_CST);
    while (__atomic_load_n(&threads_finding, __ATOMIC_SEQ_CST) > 0)
        sched_yield();
}

static void after_fork_in_parent(void)
{
    __atomic_sub_fetch(&threads_forking, 1, __ATOMIC_SEQ_CST);
    is_forking = false;
}

/* The child's live blocks refer to its parent's stacks, so those keep their indexes. */
static void after_fork_in_child(void)
{
    sl_stack_file *const parent = sl_stacks;
    sl_stacks = map_new_file();
    sl_stacks->binary_count = __atomic_load_n(&parent->binary_count, __ATOMIC_ACQUIRE);
    memcpy(sl_stacks->binaries, parent->binaries, sl_stacks->binary_count * sizeof *parent->binaries);
    sl_stacks->stack_count = __atomic_load_n(&parent->stack_count, __ATOMIC_ACQUIRE);
    for (uint32_t i = 0; i < sl_stacks->stack_count; i++)
        memcpy(sl_stacks->stacks[i].frames, parent->stacks[i].frames, sizeof parent->stacks[i].frames);
    munmap(parent, sizeof *parent);
    threads_forking = threads_finding = 0;
    is_forking = false;
}

/* libunwind opens a pipe when it is first used. This gives the pipe high descriptors, so that the program
 * gets its usual ones, and does not reuse the pipe's after it has closed all that it inherited. */
static void start_unwinder(void)
{
    int taken[LOW_DESCRIPTORS];
    size_t count = 0;
    while (count < LOW_DESCRIPTORS && (taken[count] = open("/", O_PATH | O_CLOEXEC)) >= 0)
        count++;
    const size_t kept =
        count == LOW_DESCRIPTORS ? count : 0; /* at the limit on descriptors, the pipe needs room */
    while (count > kept)
        close(taken[--count]);
    sl_stacks_find_current(false);
    while (count > 0)
        close(taken[--count]);
}

/* libunwind is loaded privately, since it also defines the functions with which C++ throws exceptions. */
bool sl_stacks_start(void)
{
    const char *const named = getenv(SL_STACKS_VARIABLE);
    if (!named)
        return false;
    snprintf(folder, sizeof folder, "%s", named);
    void *const library = dlopen(SL_UNWINDER, RTLD_NOW | RTLD_LOCAL);
    *(void **)&unwind = library ? dlsym(library, "unw_backtrace") : NULL;
    if (!unwind)
        exit_with_message(dlerror());
    sl_stacks = map_new_file();
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
    start_unwinder();
    return true;
}

/* The loader gives the program itself no name, and may give a library a relative one. */
static void write_absolute_path(char path[SL_PATH_SIZE], const char *name)
{
    if (!*name && readlink("/proc/self/exe", path, SL_PATH_SIZE - 1) > 0)
        return;
    if (*name != '/' && getcwd(path, SL_PATH_SIZE - 1))
        path[strlen(path)] = '/';
    strncat(path, name, SL_PATH_SIZE - 1 - strlen(path));
}

/* Is called for each loaded binary, and adds it to the file if it is new. */
static int add_binary(struct dl_phdr_info *binary, size_t size, void *unused)
{
    (void)size, (void)unused;
    uint64_t end = 0;
    for (const ElfW(Phdr) *part = binary->dlpi_phdr; part < binary->dlpi_phdr + binary->dlpi_phnum; part++)
        if (part->p_type == PT_LOAD)
            end = binary->dlpi_addr + part->p_vaddr + part->p_memsz;
    lock();
    uint32_t at = 0;
    while (at < sl_stacks->binary_count && sl_stacks->binaries[at].end != end)
        at++;
    if (at == sl_stacks->binary_count && at < SL_MOST_BINARIES) {
        sl_stacks->binaries[at].base = binary->dlpi_addr;
        sl_stacks->binaries[at].end = end;
        write_absolute_path(sl_stacks->binaries[at].path, binary->dlpi_name);
        __atomic_store_n(&sl_stacks->binary_count, at + 1, __ATOMIC_RELEASE);
    }
    unlock();
    return 0;
}

/* Keeps the addresses of an unloaded library from being used again. The table and the unwinder's cache would
 * both take the next library there for the old one. The mapping fails for each binary that is still loaded.
 */
SL_HOOK int dlclose(void *handle)
{
    __typeof__(dlclose) *close_library = NULL;
    *(void **)&close_library = dlsym(RTLD_NEXT, "dlclose");
    const int result = close_library(handle), programs_errno = errno;
    for (uint32_t i = 0; sl_stacks && i < __atomic_load_n(&sl_stacks->binary_count, __ATOMIC_ACQUIRE); i++) {
        const sl_loaded_binary *const binary = &sl_stacks->binaries[i];
        if (binary->base)
            (void)mmap((void *)binary->base, binary->end - binary->base, PROT_NONE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0);
    }
    errno = programs_errno;
    return result;
}

/* Fills in `frames`, which must be zeroed, and returns their hash. */
static uint64_t read_frames(uint64_t frames[SL_STACK_DEPTH], bool is_in_signal_handler)
{
    void *all[UNWOUND_DEPTH];
    const int count = unwind(all, UNWOUND_DEPTH);
    int first = 0;
    while (first < count && (uintptr_t)all[first] >= (uintptr_t)__ehdr_start &&
           (uintptr_t)all[first] < (uintptr_t)__etext)
        first++;
    first += is_in_signal_handler; /* skips the code to which a handler returns */
    const bool has_room = __atomic_load_n(&sl_stacks->stack_count, __ATOMIC_RELAXED) < SL_MOST_STACKS / 2;
    uint64_t hash = 0;
    for (int i = first, kept = 0; i < count && kept < (has_room ? SL_STACK_DEPTH : SHORT_DEPTH); i++) {
        /* A return address follows the call, and may belong to the next line. */
        const bool is_return_address = !is_in_signal_handler || i > first;
        const uint64_t address = (uintptr_t)all[i] - (is_return_address ? 1 : 0);
        int earlier = 0;
        while (earlier < kept && frames[earlier] != address)
            earlier++;
        if (earlier == kept) {
            frames[kept++] = address;
            hash = (hash ^ address) * 0x9e3779b97f4a7c15;
        }
    }
    return hash >> 32;
}

static uint32_t find_or_add_stack(bool is_in_signal_handler)
{
    uint64_t frames[SL_STACK_DEPTH] = {0};
    size_t slot = read_frames(frames, is_in_signal_handler) % INDEX_SIZE;
    lock();
    while (stack_index[slot] &&
           memcmp(sl_stacks->stacks[stack_index[slot]].frames, frames, sizeof frames) != 0)
        slot = (slot + 1) % INDEX_SIZE;
    const uint32_t next = sl_stacks->stack_count;
    const bool is_new = !stack_index[slot] && next < SL_MOST_STACKS;
    if (is_new) {
        memcpy(sl_stacks->stacks[next].frames, frames, sizeof frames);
        __atomic_store_n(&sl_stacks->stack_count, next + 1, __ATOMIC_RELEASE);
        stack_index[slot] = next;
    }
    const uint32_t found = stack_index[slot];
    unlock();
    /* The loader has a lock of its own, which must never be taken while this file's is held. */
    if (is_new)
        dl_iterate_phdr(add_binary, NULL);
    return found;
}

uint32_t sl_stacks_find_current(bool is_in_signal_handler)
{
    const int programs_errno = errno;
    for (;;) {
        __atomic_add_fetch(&threads_finding, 1, __ATOMIC_SEQ_CST);
        const bool may_find = __atomic_load_n(&threads_forking, __ATOMIC_SEQ_CST) == 0;
        const uint32_t found = may_find ? find_or_add_stack(is_in_signal_handler) : 0;
        __atomic_sub_fetch(&threads_finding, 1, __ATOMIC_SEQ_CST);
        errno = programs_errno;
        /* Interrupted code may hold a lock that the fork needs, so a handler cannot wait. */
        if (may_find || is_in_signal_handler || is_forking)
            return found;
        while (__atomic_load_n(&threads_forking, __ATOMIC_SEQ_CST) > 0)
            sched_yield();
    }
}
