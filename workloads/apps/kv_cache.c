/* A cache of `count` entries over four times as many keys, whose popularity follows Zipf's law. A get hands
 * out a copy of the value; a set or a miss stores a new one; the oldest entry is evicted. It starts empty. */
#include <strlab/workload.h>

enum {
    SL_KV_CACHE_KEY_LENGTH,
    SL_KV_CACHE_VALUE_LENGTH,
    SL_KV_CACHE_WRITES,
    SL_KV_CACHE_COUNT,
    SL_KV_CACHE_READ
};
enum { SL_KV_CACHE_VALUES = 256, SL_KV_CACHE_FEWEST_REQUESTS = 10000 };

typedef struct sl_kv_cache_request {
    uint32_t key;
    uint8_t value;
    bool writes;
} sl_kv_cache_request;

/* Entries are numbered from 1, so that 0 ends a chain. */
typedef struct sl_kv_cache_link {
    uint32_t hash, next;
} sl_kv_cache_link;

static struct {
    const sl_bytes *key_bytes, *value_bytes;
    sl_kv_cache_request *requests;
    size_t request_count, capacity, stored, mask;
    uint32_t *buckets;
    sl_kv_cache_link *links;
    sl_str *keys, *values;
    sl_reading reading;
} sl_kv_cache;

static uint64_t sl_kv_cache_prepare(const sl_job *job)
{
    const size_t capacity = job->values[SL_KV_CACHE_COUNT].low, keys = 4 * capacity;
    const size_t fewest = SL_KV_CACHE_FEWEST_REQUESTS,
                 requests = 10 * capacity > fewest ? 10 * capacity : fewest;
    sl_kv_cache.key_bytes = sl_new_distinct_bytes(job->values[SL_KV_CACHE_KEY_LENGTH], keys, job->seed);
    sl_kv_cache.value_bytes = sl_new_distinct_bytes(job->values[SL_KV_CACHE_VALUE_LENGTH],
                                                    keys + SL_KV_CACHE_VALUES, job->seed + 1);
    sl_kv_cache.requests = (sl_kv_cache_request *)sl_new_table(requests, sizeof(sl_kv_cache_request));
    sl_random random = {job->seed};
    for (size_t i = 0; i < requests; i++) {
        sl_kv_cache.requests[i].key = (uint32_t)sl_random_skewed(&random, keys);
        sl_kv_cache.requests[i].value = (uint8_t)sl_random_below(&random, SL_KV_CACHE_VALUES);
        sl_kv_cache.requests[i].writes = sl_random_below(&random, 100) < job->values[SL_KV_CACHE_WRITES].low;
    }
    sl_kv_cache.capacity = capacity;
    sl_kv_cache.mask = ((size_t)2 << (64 - __builtin_clzll(capacity))) - 1;
    sl_kv_cache.buckets = (uint32_t *)sl_new_table(sl_kv_cache.mask + 1, sizeof(uint32_t));
    sl_kv_cache.links = (sl_kv_cache_link *)sl_new_table(capacity + 1, sizeof(sl_kv_cache_link));
    sl_kv_cache.keys = sl_new_handles(capacity + 1);
    sl_kv_cache.values = sl_new_handles(capacity + 1);
    sl_kv_cache.reading = (sl_reading)job->values[SL_KV_CACHE_READ].low;
    return sl_kv_cache.request_count = requests;
}

SL_INLINE uint32_t sl_kv_cache_find(const sl_str *key, uint32_t hash)
{
    uint32_t entry = sl_kv_cache.buckets[hash & sl_kv_cache.mask];
    while (entry && !(sl_kv_cache.links[entry].hash == hash && sl_equal(sl_at(sl_kv_cache.keys, entry), key)))
        entry = sl_kv_cache.links[entry].next;
    return entry;
}

SL_INLINE void sl_kv_cache_evict(uint32_t entry)
{
    uint32_t *link = &sl_kv_cache.buckets[sl_kv_cache.links[entry].hash & sl_kv_cache.mask];
    while (*link != entry)
        link = &sl_kv_cache.links[*link].next;
    *link = sl_kv_cache.links[entry].next;
    sl_drop(sl_at(sl_kv_cache.keys, entry));
    sl_drop(sl_at(sl_kv_cache.values, entry));
}

/* Takes the key. The entry's value is left for the caller to make. */
SL_INLINE uint32_t sl_kv_cache_insert(sl_str *key, uint32_t hash)
{
    const uint32_t entry = (uint32_t)sl_kv_cache.stored % (uint32_t)sl_kv_cache.capacity + 1;
    if (sl_kv_cache.stored++ >= sl_kv_cache.capacity)
        sl_kv_cache_evict(entry);
    uint32_t *const bucket = &sl_kv_cache.buckets[hash & sl_kv_cache.mask];
    const sl_kv_cache_link link = {hash, *bucket};
    sl_kv_cache.links[entry] = link;
    *bucket = entry;
    sl_move(sl_at(sl_kv_cache.keys, entry), key);
    return entry;
}

SL_INLINE uint64_t sl_kv_cache_serve(sl_kv_cache_request request, sl_reading reading)
{
    sl_local storage, reply;
    sl_str *const key = sl_str_in(&storage);
    sl_must(sl_init(key, sl_kv_cache.key_bytes[request.key]));
    sl_observe(key);
    const uint32_t hash = (uint32_t)sl_hash(key), found = sl_kv_cache_find(key, hash);
    if (found)
        sl_drop(key);
    sl_str *const value = sl_at(sl_kv_cache.values, found ? found : sl_kv_cache_insert(key, hash));
    if (found && request.writes)
        sl_drop(value);
    if (!found || request.writes)
        sl_must(sl_init(value, sl_kv_cache.value_bytes[(size_t)request.key + request.value]));
    if (request.writes)
        return found;
    sl_must(sl_copy(sl_str_in(&reply), value));
    return found + sl_consume_and_drop(sl_str_in(&reply), reading);
}

SL_INLINE uint64_t sl_kv_cache_run(sl_reading reading)
{
    const sl_kv_cache_request *const requests = sl_kv_cache.requests;
    uint64_t sum = 0;
    for (size_t i = 0, count = sl_kv_cache.request_count; i < count; i++)
        sum += sl_kv_cache_serve(requests[i], reading);
    for (size_t entry = 1; entry <= sl_kv_cache.stored && entry <= sl_kv_cache.capacity; entry++)
        sl_audit(sl_at(sl_kv_cache.values, entry));
    return sum;
}

SL_PASS uint64_t sl_kv_cache_pass(unsigned thread)
{
    (void)thread;
    return SL_BY_READING(sl_kv_cache.reading, sl_kv_cache_run);
}

static void sl_kv_cache_restore(void)
{
    for (uint32_t entry = 1; entry <= sl_kv_cache.stored && entry <= sl_kv_cache.capacity; entry++)
        sl_kv_cache_evict(entry);
    sl_kv_cache.stored = 0;
}

/* The presets are the mean sizes of three of Twitter's production caches, from the statistics of March 2020
 * in twitter/cache-trace (CC BY). */
SL_WORKLOAD(.name = "kv-cache",
            .operation = "Get or set one entry of a cache, in which a few keys are used most",
            .params = {SL_LENGTH_PARAM("key-length", "21"), SL_LENGTH_PARAM("value-length", "68"),
                       SL_NUMBER_PARAM("writes", "percent", "10", 0, 100),
                       SL_NUMBER_PARAM("count", "entries", "1000", 1, SL_COUNT_LIMIT), SL_READ_PARAM},
            .presets = {{"cluster2", "key-length=21,value-length=68"},
                        {"cluster1", "key-length=80,value-length=267"},
                        {"cluster4", "key-length=67,value-length=2439"}},
            .prepare = sl_kv_cache_prepare, .pass = sl_kv_cache_pass, .restore = sl_kv_cache_restore,
            .activity = "caching",
            .meanings = {{"key-length", "keys of {} bytes"},
                         {"value-length", "values of {} bytes"},
                         {"writes", "{}% writes"},
                         {"count", "{} entries"}});
