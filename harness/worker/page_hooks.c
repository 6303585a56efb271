/* Counts the memory that a strategy (string implementation) uses outside malloc: the resident pages of the
 * address ranges (regions) that it gets from mmap or sbrk, and of its large static arrays. */
#undef _FILE_OFFSET_BITS /* or glibc would rename mmap to mmap64, and both must be defined here */

#include "worker/heap_hooks.h"

#include <link.h>
#include <pthread.h>
#include <search.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "base/protocol.h"
#include "worker/interpose.h"

typedef struct region {
    uintptr_t start, end;
    uint64_t resident_bytes; /* as last counted */
    bool is_static;
    struct region *next_uncounted;
} region;

static struct {
    pthread_mutex_t lock;
    void *regions;     /* a tsearch tree */
    region *uncounted; /* a list of the regions added since the last count_new_regions */
    uint64_t resident_bytes;
    bool tracking, were_mapped;
} pages = {.lock = PTHREAD_MUTEX_INITIALIZER};

/* Regions that overlap compare equal, so a search finds one that a range covers. */
static int compare_regions(const void *a, const void *b)
{
    const region *const left = a, *const right = b;
    return (left->start >= right->end) - (left->end <= right->start);
}

static uintptr_t round_up_to_page(uintptr_t address)
{
    return (address + (uintptr_t)getpagesize() - 1) & -(uintptr_t)getpagesize();
}

static void count_resident_pages(region *range)
{
    unsigned char resident[4096];
    const size_t page = (size_t)getpagesize(), stride = sizeof resident * page;
    pages.resident_bytes -= range->resident_bytes;
    range->resident_bytes = 0;
    for (uintptr_t at = range->start; at < range->end; at += stride) {
        const size_t size = range->end - at < stride ? range->end - at : stride;
        if (mincore((void *)at, size, resident) == 0)
            for (size_t i = 0; i < size / page; i++)
                range->resident_bytes += resident[i] & 1 ? page : 0;
    }
    pages.resident_bytes += range->resident_bytes;
    pages.were_mapped |= range->resident_bytes && !range->is_static;
}

static void add_region(uintptr_t start, uintptr_t end, bool is_static)
{
    if (start >= end)
        return;
    region *const added = malloc(sizeof *added);
    if (!added)
        _exit(SL_EXIT_NO_MEMORY);
    *added = (region){start, end, 0, is_static, pages.uncounted};
    pages.uncounted = added;
    if (!tsearch(added, &pages.regions, compare_regions))
        _exit(SL_EXIT_NO_MEMORY);
}

/* Counts the resident pages of the newly added regions, and passes the total on for the peak. This is called
 * before an unmapping, when resident memory is highest. Counting every region each time would be
 * quadratic. */
static void count_new_regions(void)
{
    for (; pages.uncounted; pages.uncounted = pages.uncounted->next_uncounted)
        count_resident_pages(pages.uncounted);
    sl_hooks_set_non_malloc_bytes(SL_MAPPED_PAGES, pages.resident_bytes);
}

void sl_pages_set_tracking(bool tracking)
{
    pages.tracking = tracking;
}

/* Tracks the zero-filled static data of `object`, if it is the library `module`. Static data of less than a
 * page is ignored. */
static int track_statics_of_object(struct dl_phdr_info *object, size_t size, void *module)
{
    (void)size;
    for (size_t i = 0; i < object->dlpi_phnum && strcmp(object->dlpi_name, module) == 0; i++) {
        const ElfW(Phdr) *const segment = &object->dlpi_phdr[i];
        const uintptr_t start = object->dlpi_addr + segment->p_vaddr;
        if (segment->p_type == PT_LOAD && segment->p_memsz >= segment->p_filesz + (size_t)getpagesize())
            add_region(round_up_to_page(start + segment->p_filesz),
                       round_up_to_page(start + segment->p_memsz), true);
    }
    return 0;
}

void sl_pages_track_statics(const char *module)
{
    if (!SL_SANITIZED)
        dl_iterate_phdr(track_statics_of_object, (void *)module);
}

static void count_tree_node(const void *node, VISIT visit, int depth)
{
    (void)depth;
    if (visit == leaf || visit == postorder)
        count_resident_pages(*(region *const *)node);
}

uint64_t sl_pages_resident_bytes(void)
{
    if (!pages.tracking)
        return 0;
    pthread_mutex_lock(&pages.lock);
    twalk(pages.regions, count_tree_node);
    count_new_regions();
    const uint64_t resident_bytes = pages.resident_bytes;
    pthread_mutex_unlock(&pages.lock);
    return resident_bytes;
}

bool sl_pages_mapping_was_ever_resident(void)
{
    return pages.tracking && pages.were_mapped;
}

/* The replacements for mmap and its relatives are left out under a sanitizer, which has its own. */
#if !SL_SANITIZED
static void remove_regions(const region *range)
{
    for (region **found; (found = tfind(range, &pages.regions, compare_regions));) {
        region *const old = *found;
        count_resident_pages(old);
        count_new_regions();
        tdelete(old, &pages.regions, compare_regions);
        pages.resident_bytes -= old->resident_bytes;
        add_region(old->start, range->start, old->is_static);
        add_region(range->end, old->end, old->is_static);
        free(old);
        count_new_regions();
    }
}

/* Stops tracking whatever was in the range, and tracks the range as a new region if `is_mapped`. */
static void replace_regions(const void *start, size_t size, bool is_mapped)
{
    const region range = {.start = round_up_to_page((uintptr_t)start),
                          .end = round_up_to_page((uintptr_t)start + size)};
    if (range.start >= range.end)
        return;
    const bool was_counting = sl_hooks_set_counting(false);
    pthread_mutex_lock(&pages.lock);
    remove_regions(&range);
    if (is_mapped)
        add_region(range.start, range.end, false);
    pthread_mutex_unlock(&pages.lock);
    sl_hooks_set_counting(was_counting);
}

static bool is_call_from_strategy(const void *caller)
{
    const void *const object = pages.tracking ? sl_object_containing(caller) : NULL;
    return object && object != sl_object_containing(&pages) &&
           object != sl_object_containing(sl_hooks_real_malloc_address());
}

SL_HOOK void *mmap(void *addr, size_t len, int prot, int flags, int fd, off_t offset)
{
    void *const mapped = (void *)syscall(SYS_mmap, addr, len, prot, flags, fd, offset);
    if (mapped != MAP_FAILED && (flags & MAP_ANONYMOUS || prot & PROT_WRITE) &&
        is_call_from_strategy(__builtin_return_address(0)))
        replace_regions(mapped, len, true);
    return mapped;
}

SL_HOOK __typeof__(mmap) mmap64 __attribute__((alias("mmap")));

SL_HOOK int munmap(void *addr, size_t len)
{
    if (is_call_from_strategy(__builtin_return_address(0)))
        replace_regions(addr, len, false);
    return (int)syscall(SYS_munmap, addr, len);
}

SL_HOOK int madvise(void *addr, size_t len, int advice)
{
    if (is_call_from_strategy(__builtin_return_address(0)))
        sl_pages_resident_bytes();
    return (int)syscall(SYS_madvise, addr, len, advice);
}

SL_HOOK void *mremap(void *addr, size_t old_len, size_t new_len, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    void *const target = flags & MREMAP_FIXED ? va_arg(rest, void *) : NULL;
    va_end(rest);
    const bool tracked = is_call_from_strategy(__builtin_return_address(0));
    if (tracked)
        replace_regions(addr, old_len, false);
    void *const mapped = (void *)syscall(SYS_mremap, addr, old_len, new_len, flags, target);
    if (tracked)
        replace_regions(mapped == MAP_FAILED ? addr : mapped, mapped == MAP_FAILED ? old_len : new_len, true);
    return mapped;
}

void *__sbrk(intptr_t delta);

SL_HOOK void *sbrk(intptr_t delta)
{
    const bool tracked = is_call_from_strategy(__builtin_return_address(0));
    if (tracked && delta < 0)
        replace_regions((char *)__sbrk(0) + delta, (size_t)-delta, false);
    void *const former = __sbrk(delta);
    if (tracked && delta > 0 && former != (void *)-1)
        replace_regions(former, (size_t)delta, true);
    return former;
}
#endif
