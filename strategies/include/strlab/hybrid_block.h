/* The counted block behind a long plain hybrid string. Spare room at both ends lets an edit move whichever
 * side of it is shorter.
 *
 *                                          .--------------------------------v
 *     block    | owners | len | data | limit    | spare | len bytes | spare |
 *                                  `---------------------^    ^
 *     slice    | owners | len | data | NULL     | parent |    |
 *                                  `--------------------------'
 *
 * A slice is a block with no room of its own, which keeps its parent alive. */
#ifndef STRLAB_HYBRID_BLOCK_H
#define STRLAB_HYBRID_BLOCK_H

#include <strlab/hybrid_handle.h>

#ifndef SL_HYBRID_PLAIN_COUNT
#define SL_HYBRID_PLAIN_COUNT 0
#endif
static_assert(SL_HYBRID_PLAIN_COUNT == 0 || SL_HYBRID_PLAIN_COUNT == 1,
              "SL_HYBRID_PLAIN_COUNT must be 0 or 1");

/* With 0, an edit always moves the bytes after it, as in other flat strings. */
#ifndef SL_HYBRID_TWO_ENDED
#define SL_HYBRID_TWO_ENDED 1
#endif
static_assert(SL_HYBRID_TWO_ENDED == 0 || SL_HYBRID_TWO_ENDED == 1, "SL_HYBRID_TWO_ENDED must be 0 or 1");

/* A count without atomics is not thread-safe. It shows the most that biased reference counting could gain. */
#if SL_HYBRID_PLAIN_COUNT
#define SL_BLOCK_ADD_OWNER(owners) (++*(owners))
#define SL_BLOCK_IS_SOLE(owners) (*(owners) == 1)
#define SL_BLOCK_RELEASE(owners) (--*(owners) == 0)
#else
#define SL_BLOCK_ADD_OWNER sl_refcount_add
#define SL_BLOCK_IS_SOLE sl_refcount_is_sole
#define SL_BLOCK_RELEASE sl_refcount_release
#endif

typedef struct sl_block {
    size_t owners;
    size_t len;
    char *data;
    char *limit; /* the end of its room */
} sl_block;

typedef struct sl_block_slice {
    sl_block block;
    sl_block *parent;
} sl_block_slice;

SL_API char *sl_block_start(sl_block *block)
{
    return (char *)(block + 1);
}

SL_API bool sl_block_is_slice(const sl_block *block)
{
    return !block->limit;
}

/* The block that holds the bytes. */
SL_API sl_block *sl_block_holder(sl_block *block)
{
    return sl_block_is_slice(block) ? ((sl_block_slice *)block)->parent : block;
}

SL_API bool sl_block_is_writable(const sl_block *block)
{
    return !sl_block_is_slice(block) && SL_BLOCK_IS_SOLE(&block->owners);
}

/* These three are not for a slice. */
SL_API size_t sl_block_capacity(sl_block *block)
{
    return (size_t)(block->limit - sl_block_start(block));
}

SL_API size_t sl_block_room_before(sl_block *block)
{
    return (size_t)(block->data - sl_block_start(block));
}

SL_API size_t sl_block_room_after(sl_block *block)
{
    return (size_t)(block->limit - block->data) - block->len;
}

/* A slice fails the first test, so it needs none of its own. */
SL_API bool sl_block_can_append(const sl_block *block, size_t len)
{
    return (uintptr_t)(block->data + block->len) + len <= (uintptr_t)block->limit &&
           SL_BLOCK_IS_SOLE(&block->owners);
}

/* A block whose bytes the caller then writes, or NULL. */
SL_API sl_block *sl_block_new(size_t len, size_t capacity)
{
    sl_block *const block = (sl_block *)sl_allocate(sizeof(sl_block) + capacity);
    if (block) {
        const sl_block header = {1, len, sl_block_start(block), sl_block_start(block) + capacity};
        *block = header;
    }
    return block;
}

/* Sharing a slice pins its parent, so it is worth it only for half of the parent's room or more. */
SL_API bool sl_block_can_share(sl_block *block, size_t len)
{
    return len >= sl_block_capacity(sl_block_holder(block)) / 2;
}

SL_API sl_block *sl_block_new_slice(sl_block *from, size_t at, size_t len)
{
    sl_block_slice *const slice = (sl_block_slice *)sl_allocate(sizeof *slice);
    if (!slice)
        return NULL;
    const sl_block_slice header = {{1, len, from->data + at, NULL}, sl_block_holder(from)};
    *slice = header;
    SL_BLOCK_ADD_OWNER(&slice->parent->owners);
    return &slice->block;
}

SL_API void sl_block_drop(sl_block *block)
{
    if (!SL_BLOCK_RELEASE(&block->owners))
        return;
    sl_block *const holder = sl_block_holder(block);
    if (holder != block) {
        sl_deallocate(block, sizeof(sl_block_slice));
        if (!SL_BLOCK_RELEASE(&holder->owners))
            return;
    }
    sl_deallocate(holder, sizeof(sl_block) + sl_block_capacity(holder));
}

/* Leaves the block as it was and returns NULL if there is no memory. */
SL_API sl_block *sl_block_resize(sl_block *block, size_t capacity)
{
    const size_t before = sl_block_room_before(block);
    block = (sl_block *)sl_reallocate(block, sizeof(sl_block) + sl_block_capacity(block),
                                      sizeof(sl_block) + capacity);
    if (block) {
        block->data = sl_block_start(block) + before;
        block->limit = sl_block_start(block) + capacity;
    }
    return block;
}

SL_API size_t sl_block_grown_capacity(size_t capacity, size_t needed)
{
    return sl_hybrid_grown_capacity(capacity, needed, sizeof(sl_block));
}

/* Moves the bytes before and after an edit so that the result starts at `to`, and fills in the gap. */
SL_API void sl_block_arrange(sl_block *block, char *to, size_t at, size_t removed, sl_bytes inserted)
{
    const char *const from = block->data, *const tail_from = from + at + removed;
    char *const tail_to = to + at + inserted.len;
    const size_t tail_len = block->len - at - removed;
    if (to < from)
        sl_copy_bytes(to, from, at);
    if (tail_to != tail_from)
        sl_copy_bytes(tail_to, tail_from, tail_len);
    if (to > from)
        sl_copy_bytes(to, from, at);
    sl_copy_bytes(to + at, inserted.data, inserted.len);
    block->data = to;
    block->len = at + inserted.len + tail_len;
}

/* Edits a writable block, and returns where it now is or NULL. `inserted` lies outside it. */
SL_API sl_block *sl_block_splice(sl_block *block, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t len = block->len - removed + inserted.len, tail_len = block->len - at - removed;
    const bool head_is_shorter = SL_HYBRID_TWO_ENDED && at < tail_len;
    if (head_is_shorter && inserted.len <= removed + sl_block_room_before(block)) {
        sl_block_arrange(block, block->data + removed - inserted.len, at, removed, inserted);
        return block;
    }
    /* Recentring moves every byte. The block grows unless an eighth is spare, which keeps edits amortised. */
    const size_t end = sl_block_room_before(block) + len;
    const bool slides = head_is_shorter || end > sl_block_capacity(block);
    if (slides && len + len / 8 > sl_block_capacity(block) &&
        !(block = sl_block_resize(block, sl_block_grown_capacity(sl_block_capacity(block), end))))
        return NULL;
    const bool stays = !head_is_shorter && end <= sl_block_capacity(block);
    sl_block_arrange(block,
                     stays ? block->data : sl_block_start(block) + (sl_block_capacity(block) - len) / 2, at,
                     removed, inserted);
    return block;
}

#endif
