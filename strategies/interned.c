/* Each value exists once, in a global table, so strings are equal when their pointers are.
 *
 *   shard: lock, buckets --+          handle
 *                          v            |
 *                        [   ]          v
 *                        [ o-]-------> +------+--------+------+--------+-----------+----+
 *                        [   ]         | next | owners | hash | length | bytes ... | \0 |
 *                                      +------+--------+------+--------+-----------+----+
 *
 * Making a string hashes it and takes one shard's lock; the last drop takes the lock again. An edit makes
 * a new value, so building goes through a buffer, which is an entry that is not in the table yet. */
#include <sched.h>
#include <stdlib.h>

#include <strlab/strategy.h>

enum { INTERNED_SHARD_BITS = 4, INTERNED_MIN_BUCKETS = 16, INTERNED_MIN_BUFFER = 23, INTERNED_SPINS = 64 };

typedef struct interned_entry {
    struct interned_entry *next;
    size_t owners;
    uint64_t hash;
    size_t len;
    char bytes[];
} interned_entry;

/* Until `buckets` is allocated there is one chain, so adding an entry never has to fail. */
typedef struct interned_shard {
    _Alignas(64) bool locked;
    size_t count;
    size_t mask;
    interned_entry **buckets;
    interned_entry *only_bucket;
} interned_shard;

struct sl_str {
    interned_entry *entry;
};

struct sl_buffer {
    interned_entry *entry; /* NULL while the capacity is 0 */
    size_t len;
    size_t capacity;
};

static interned_shard interned_shards[1 << INTERNED_SHARD_BITS];

SL_INLINE sl_bytes interned_bytes(const interned_entry *entry)
{
    return sl_bytes_of(entry->bytes, entry->len);
}

SL_SLOW_PATH void interned_wait(const interned_shard *shard)
{
    for (unsigned spins = 0; __atomic_load_n(&shard->locked, __ATOMIC_RELAXED); spins++)
        if (spins >= INTERNED_SPINS)
            sched_yield();
}

/* A spin lock costs one atomic where a mutex costs two, and it is held briefly. */
SL_INLINE interned_shard *interned_lock(uint64_t hash)
{
    interned_shard *const shard = &interned_shards[hash >> (64 - INTERNED_SHARD_BITS)];
    for (;;) {
        sl_note_atomic();
        if (SL_LIKELY(!__atomic_exchange_n(&shard->locked, true, __ATOMIC_ACQUIRE)))
            return shard;
        interned_wait(shard);
    }
}

SL_INLINE void interned_unlock(interned_shard *shard)
{
    __atomic_store_n(&shard->locked, false, __ATOMIC_RELEASE);
}

SL_INLINE interned_entry **interned_bucket(interned_shard *shard, uint64_t hash)
{
    return shard->buckets ? &shard->buckets[hash & shard->mask] : &shard->only_bucket;
}

/* Without memory the chains just grow longer. */
SL_SLOW_PATH void interned_grow(interned_shard *shard)
{
    const size_t size = shard->buckets ? 2 * (shard->mask + 1) : INTERNED_MIN_BUCKETS;
    interned_entry **const buckets = calloc(size, sizeof *buckets);
    if (!buckets)
        return;
    for (size_t i = 0; i <= shard->mask; i++) {
        for (interned_entry *entry = *interned_bucket(shard, i), *next; entry; entry = next) {
            next = entry->next;
            entry->next = buckets[entry->hash & (size - 1)];
            buckets[entry->hash & (size - 1)] = entry;
        }
    }
    free(shard->buckets);
    shard->buckets = buckets;
    shard->only_bucket = NULL;
    shard->mask = size - 1;
}

/* A count of zero is final: the thread that brought it there is on its way to free the entry. */
SL_INLINE bool interned_claim(interned_entry *entry)
{
    size_t owners = __atomic_load_n(&entry->owners, __ATOMIC_RELAXED);
    while (owners != 0) {
        sl_note_atomic();
        if (__atomic_compare_exchange_n(&entry->owners, &owners, owners + 1, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
            return true;
    }
    return false;
}

SL_INLINE interned_entry *interned_find(interned_shard *shard, uint64_t hash, sl_bytes bytes)
{
    for (interned_entry *entry = *interned_bucket(shard, hash); entry; entry = entry->next)
        if (entry->hash == hash && sl_equal_bytes(interned_bytes(entry), bytes) && interned_claim(entry))
            return entry;
    return NULL;
}

SL_INLINE void interned_insert(interned_shard *shard, interned_entry *entry, uint64_t hash, size_t len)
{
    if (SL_UNLIKELY(shard->count++ > shard->mask))
        interned_grow(shard);
    interned_entry **const bucket = interned_bucket(shard, hash);
    entry->next = *bucket;
    entry->owners = 1;
    entry->hash = hash;
    entry->len = len;
    entry->bytes[len] = '\0';
    *bucket = entry;
}

SL_INLINE size_t interned_size(size_t capacity)
{
    return sizeof(interned_entry) + capacity + 1;
}

/* Takes a block with `len` bytes filled in, and returns the entry for that value. */
SL_SLOW_PATH interned_entry *interned_adopt(interned_entry *fresh, size_t len)
{
    const sl_bytes bytes = sl_bytes_of(fresh->bytes, len);
    const uint64_t hash = sl_hash_bytes(bytes);
    interned_shard *const shard = interned_lock(hash);
    interned_entry *const known = interned_find(shard, hash, bytes);
    if (!known)
        interned_insert(shard, fresh, hash, len);
    interned_unlock(shard);
    if (!known)
        return fresh;
    free(fresh);
    return known;
}

/* A known value costs no allocation. */
SL_SLOW_PATH interned_entry *interned_lookup(sl_bytes bytes)
{
    const uint64_t hash = sl_hash_bytes(bytes);
    interned_shard *const shard = interned_lock(hash);
    interned_entry *entry = interned_find(shard, hash, bytes);
    if (!entry) {
        entry = malloc(interned_size(bytes.len));
        if (entry) {
            sl_copy_bytes(entry->bytes, bytes.data, bytes.len);
            interned_insert(shard, entry, hash, bytes.len);
        }
    }
    interned_unlock(shard);
    return entry;
}

/* The caller brought the count to zero, or saw a count of one and left it. In the second case a lookup
 * may have claimed the entry since, which only the lock can rule out. */
SL_SLOW_PATH void interned_retire(interned_entry *entry)
{
    interned_shard *const shard = interned_lock(entry->hash);
    const bool last =
        __atomic_load_n(&entry->owners, __ATOMIC_RELAXED) == 0 || sl_refcount_release(&entry->owners);
    if (last) {
        interned_entry **link = interned_bucket(shard, entry->hash);
        while (*link != entry)
            link = &(*link)->next;
        *link = entry->next;
        shard->count--;
    }
    interned_unlock(shard);
    if (last)
        free(entry);
}

SL_INLINE sl_status interned_init(sl_str *s, sl_bytes from)
{
    if (SL_UNLIKELY(from.len > SL_MAX_LENGTH))
        return SL_TOO_LONG;
    interned_entry *const entry = interned_lookup(from);
    if (SL_UNLIKELY(!entry))
        return SL_NO_MEMORY;
    s->entry = entry;
    return SL_OK;
}

SL_INLINE sl_status interned_copy(sl_str *s, const sl_str *from)
{
    s->entry = from->entry;
    sl_refcount_add(&s->entry->owners);
    return SL_OK;
}

SL_INLINE void interned_drop(sl_str *s)
{
    if (sl_refcount_release(&s->entry->owners))
        interned_retire(s->entry);
}

SL_INLINE sl_bytes interned_view(const sl_str *s)
{
    return interned_bytes(s->entry);
}

SL_SLOW_PATH sl_status interned_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    const size_t len = s->entry->len - removed + inserted.len;
    if (len > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    interned_entry *const fresh = malloc(interned_size(len));
    if (!fresh)
        return SL_NO_MEMORY;
    sl_splice_into(fresh->bytes, interned_view(s), at, removed, inserted);
    interned_entry *const entry = interned_adopt(fresh, len);
    interned_drop(s);
    s->entry = entry;
    return SL_OK;
}

SL_INLINE sl_status interned_concat(sl_str *s, const sl_str *const *parts, size_t count)
{
    size_t len = 0;
    for (size_t i = 0; i < count; i++) {
        len += parts[i]->entry->len;
        if (SL_UNLIKELY(len > SL_MAX_LENGTH))
            return SL_TOO_LONG;
    }
    for (size_t i = 0; i < count; i++)
        if (parts[i]->entry->len == len)
            return interned_copy(s, parts[i]);
    interned_entry *const fresh = malloc(interned_size(len));
    if (SL_UNLIKELY(!fresh))
        return SL_NO_MEMORY;
    for (size_t i = 0, at = 0; i < count; at += parts[i++]->entry->len)
        sl_copy_bytes(fresh->bytes + at, parts[i]->entry->bytes, parts[i]->entry->len);
    s->entry = interned_adopt(fresh, len);
    return SL_OK;
}

SL_INLINE bool interned_equal(const sl_str *a, const sl_str *b)
{
    return a->entry == b->entry;
}

SL_INLINE int interned_compare(const sl_str *a, const sl_str *b)
{
    return a->entry == b->entry ? 0 : sl_compare_bytes(interned_view(a), interned_view(b));
}

SL_INLINE uint64_t interned_hash(const sl_str *s)
{
    return s->entry->hash;
}

SL_INLINE sl_status interned_to_cstr(sl_cstr *out, const sl_str *from)
{
    *out = (sl_cstr){from->entry->bytes, NULL};
    return SL_OK;
}

SL_INLINE sl_status interned_buffer_init(sl_buffer *b)
{
    *b = (sl_buffer){NULL, 0, 0};
    return SL_OK;
}

SL_INLINE sl_bytes interned_buffer_view(const sl_buffer *b)
{
    return sl_bytes_of(b->entry ? b->entry->bytes : "", b->len);
}

SL_INLINE size_t interned_buffer_capacity(const sl_buffer *b)
{
    return b->capacity;
}

SL_INLINE void interned_buffer_drop(sl_buffer *b)
{
    free(b->entry);
}

/* The old block is freed last, since `tail` may point into it. */
SL_SLOW_PATH sl_status interned_buffer_grow(sl_buffer *b, sl_bytes tail)
{
    const size_t len = b->len + tail.len;
    if (len > SL_MAX_LENGTH)
        return SL_TOO_LONG;
    const size_t doubled = b->capacity ? 2 * b->capacity : INTERNED_MIN_BUFFER;
    const size_t capacity = len > doubled ? len : doubled;
    interned_entry *const entry = malloc(interned_size(capacity));
    if (!entry)
        return SL_NO_MEMORY;
    sl_splice_into(entry->bytes, interned_buffer_view(b), b->len, 0, tail);
    free(b->entry);
    *b = (sl_buffer){entry, len, capacity};
    return SL_OK;
}

SL_INLINE sl_status interned_buffer_append(sl_buffer *b, sl_bytes tail)
{
    if (SL_UNLIKELY(!b->entry || tail.len > b->capacity - b->len))
        return interned_buffer_grow(b, tail);
    sl_copy_bytes(b->entry->bytes + b->len, tail.data, tail.len);
    b->len += tail.len;
    return SL_OK;
}

SL_INLINE sl_status interned_buffer_from(sl_buffer *b, const sl_str *from)
{
    interned_buffer_init(b);
    return interned_buffer_grow(b, interned_view(from));
}

SL_INLINE sl_status interned_buffer_set_byte(sl_buffer *b, size_t at, char byte)
{
    b->entry->bytes[at] = byte;
    return SL_OK;
}

SL_INLINE sl_status interned_buffer_to_string(sl_str *s, const sl_buffer *from)
{
    return interned_init(s, interned_buffer_view(from));
}

/* The block becomes the entry, spare room and all. */
SL_INLINE sl_status interned_buffer_freeze(sl_str *s, sl_buffer *from)
{
    if (!from->entry)
        return interned_buffer_to_string(s, from);
    s->entry = interned_adopt(from->entry, from->len);
    return SL_OK;
}

static void interned_stop(void)
{
    for (size_t i = 0; i < sizeof interned_shards / sizeof *interned_shards; i++) {
        free(interned_shards[i].buckets);
        interned_shards[i] = (interned_shard){0};
    }
}

SL_STRATEGY(.name = "interned", .summary = "Stores each distinct text once, in a global table",
            .init = interned_init, .copy = interned_copy, .drop = interned_drop, .view = interned_view,
            .splice = interned_splice, .concat = interned_concat, .equal = interned_equal,
            .compare = interned_compare, .hash = interned_hash, .to_cstr = interned_to_cstr,
            .buffer_size = sizeof(sl_buffer), .buffer_init = interned_buffer_init,
            .buffer_from = interned_buffer_from, .buffer_append = interned_buffer_append,
            .buffer_set_byte = interned_buffer_set_byte, .buffer_view = interned_buffer_view,
            .buffer_capacity = interned_buffer_capacity, .buffer_to_string = interned_buffer_to_string,
            .buffer_freeze = interned_buffer_freeze, .buffer_drop = interned_buffer_drop,
            .stop = interned_stop, .flags = SL_COUNTS_WORK,
            .layout = "only a pointer, which is the same for equal strings");
