/* Where a string's blocks come from: malloc or, with SL_POOL=1, the pool of pool.h if they are small. The
 * caller gives a block's size again when it resizes or frees the block. No size is 0. */
#ifndef STRLAB_ALLOCATOR_H
#define STRLAB_ALLOCATOR_H

#ifndef SL_SPARE_INCLUDES
#include <stdlib.h>
#endif

#include <strlab/building.h>

#ifndef SL_POOL
#define SL_POOL 0
#endif
static_assert(SL_POOL == 0 || SL_POOL == 1, "SL_POOL must be 0 or 1");

/* For the SL_KNOBS of a strategy that defines SL_POOL as POOL. */
// clang-format off
#define SL_POOL_KNOB {"POOL", "0,1", "Take small blocks from a pool, not from malloc"}
// clang-format on

#if SL_POOL
#include <strlab/pool.h>

#define SL_POOL_SUMMARY "; takes small blocks from a pool"

#ifdef __has_feature
#define SL_HAS_FEATURE __has_feature
#else
#define SL_HAS_FEATURE(feature) 0
#endif

/* AddressSanitizer finds a block's overflows and leaks only if that block comes from malloc. */
#if defined(__SANITIZE_ADDRESS__) || SL_HAS_FEATURE(address_sanitizer)
#define SL_IS_POOLED(size) false
#else
#define SL_IS_POOLED(size) ((size) <= SL_POOL_LARGEST)
#endif

/* The most that can be asked for without using more memory than `size` bytes would. For a small block. */
SL_INLINE size_t sl_rounded_size(size_t size)
{
    return sl_pool_block_size(sl_pool_class(size));
}

SL_INLINE void *sl_allocate(size_t size)
{
    return SL_IS_POOLED(size) ? sl_pool_take(size) : malloc(size);
}

SL_INLINE void sl_deallocate(void *block, size_t size)
{
    if (SL_IS_POOLED(size))
        sl_pool_give(block, size);
    else
        free(block);
}

/* As realloc. */
SL_INLINE void *sl_reallocate(void *block, size_t old_size, size_t size)
{
    if (!SL_IS_POOLED(old_size) && !SL_IS_POOLED(size))
        return realloc(block, size);
    char *const moved = (char *)sl_allocate(size);
    if (moved) {
        sl_copy_bytes(moved, (const char *)block, old_size < size ? old_size : size);
        sl_deallocate(block, old_size);
    }
    return moved;
}

#else

#define SL_POOL_SUMMARY ""

SL_INLINE size_t sl_rounded_size(size_t size)
{
    return sl_grown_capacity(0, size, 0);
}

SL_INLINE void *sl_allocate(size_t size)
{
    return malloc(size);
}

SL_INLINE void sl_deallocate(void *block, size_t size)
{
    (void)size;
    free(block);
}

SL_INLINE void *sl_reallocate(void *block, size_t old_size, size_t size)
{
    (void)old_size;
    return realloc(block, size);
}

#endif

#endif
