/* A test case of `strlab check`: different strings with the same hash. The case catches a strategy (string
 * implementation) that takes equal hashes to mean equal strings. */
#include <time.h>

#include "check/cases.h"
#include <strlab/workload/random.h>

enum { WORD = 8, STEP = 16, LONG_KEY = 24, SEARCH_SLOTS = 1 << 17, MANY_KEYS = 1 << 18, FEW_KEYS = 1024 };

/* sl_hash_step multiplies by zero when its first word has this value, and so ignores its second word. That
 * gives pairs of strings with identical 64-bit hashes at every length above 8. */
static const uint64_t absorbing_word = 0x6a09e667f3bcc909;

static void verify_pair_with_equal_64_bit_hash(size_t len, size_t at)
{
    char left[SL_EVERY_LENGTH_TO], right[SL_EVERY_LENGTH_TO];
    memset(left, 'a', len);
    memcpy(left + at, &absorbing_word, WORD);
    memcpy(right, left, len);
    right[at + WORD] = 'b';
    if (sl_hash_bytes(sl_bytes_of(left, len)) != sl_hash_bytes(sl_bytes_of(right, len)))
        sl_fail_case("the checker's pair does not collide: sl_hash_step has changed");
    sl_verify_pair(sl_bytes_of(left, len), sl_bytes_of(right, len));
}

/* A 32-bit hash function that a strategy might use. `first` and `factor` are the constants of `compute`. */
typedef struct known_hash {
    const char *name;
    uint32_t (*compute)(sl_bytes key, uint32_t first, uint32_t factor);
    uint32_t first, factor;
    size_t longest_key;
} known_hash;

static uint32_t half_of_sl_hash(sl_bytes key, uint32_t first_bit, __attribute__((unused)) uint32_t factor)
{
    return (uint32_t)(sl_hash_bytes(key) >> first_bit);
}

static uint32_t fnv1a_hash(sl_bytes key, uint32_t hash, uint32_t prime)
{
    for (size_t at = 0; at < key.len; at++)
        hash = (hash ^ (unsigned char)key.data[at]) * prime;
    return hash;
}

static uint32_t polynomial_hash(sl_bytes key, uint32_t hash, uint32_t base)
{
    for (size_t at = 0; at < key.len; at++)
        hash = hash * base + (unsigned char)key.data[at];
    return hash;
}

/* Writes the key with this number. Keys differ only in their last eight bytes, so that a stored prefix cannot
 * tell long ones apart. */
static sl_bytes make_key(char *to, size_t len, uint64_t number)
{
    const uint64_t word = (sl_random_next(&(sl_random){number}) & 0x3f3f3f3f3f3f3f3f) + 0x3030303030303030;
    memset(to, 'k', len - WORD);
    memcpy(to + len - WORD, &word, WORD);
    return sl_bytes_of(to, len);
}

/* Finds two keys with the same `hash` by a birthday search of about 100,000 keys, and checks them. */
static void find_and_verify_colliding_pair(const known_hash *hash, size_t len)
{
    static struct {
        uint32_t hash, number;
    } seen[SEARCH_SLOTS];
    memset(seen, 0, sizeof seen);
    for (uint32_t number = 1;; number++) {
        char left[LONG_KEY], right[LONG_KEY];
        const sl_bytes key = make_key(left, len, number);
        const uint32_t value = hash->compute(key, hash->first, hash->factor), slot = value % SEARCH_SLOTS;
        if (seen[slot].number && seen[slot].hash == value) {
            sl_verify_pair(key, make_key(right, len, seen[slot].number));
            return;
        }
        seen[slot].hash = value;
        seen[slot].number = number;
    }
}

static void verify_collisions_of_known_hashes(void)
{
    static const known_hash hashes[] = {
        {"low half of sl_hash_bytes", half_of_sl_hash, 0, 0, WORD},
        {"high half of sl_hash_bytes", half_of_sl_hash, 32, 0, WORD},
        {"32-bit FNV-1a hash", fnv1a_hash, 0x811c9dc5, 0x01000193, LONG_KEY},
        {"low half of the 64-bit FNV-1a hash", fnv1a_hash, 0x84222325, 0x1b3, LONG_KEY},
        {"32-bit polynomial hash in base 31", polynomial_hash, 0, 31, LONG_KEY},
        {"32-bit polynomial hash in base 33", polynomial_hash, 0, 33, LONG_KEY}};
    for (size_t i = 0; i < sizeof hashes / sizeof *hashes; i++) {
        sl_set_failure_context("the two have the same %s, which does not make them equal", hashes[i].name);
        for (size_t len = WORD; len <= hashes[i].longest_key; len += LONG_KEY - WORD)
            find_and_verify_colliding_pair(&hashes[i], len);
    }
}

/* Keeps many different strings alive and verifies each, so that some collide in any hash function that the
 * strategy uses. About eight pairs among FEW_KEYS share any given 16 bits, and eight among MANY_KEYS any 32.
 * No more strings are made after a second of CPU time, in case an intern table is slow. */
static void verify_many_live_keys(void)
{
    const size_t size = MANY_KEYS * SL_SLOTS->handle_size;
    sl_str *const all = sl_storage_new(size, SL_SLOTS->handle_align);
    const clock_t deadline = clock() + CLOCKS_PER_SEC;
    char left[LONG_KEY], right[LONG_KEY];
    size_t count = 0;
    sl_set_failure_context("among many different strings, some of which share a hash");
    for (; count < MANY_KEYS && (count % FEW_KEYS || clock() < deadline); count++) {
        const sl_tested_string newest = {"a", sl_at(all, count), make_key(left, LONG_KEY, count)};
        sl_verify_status("init", sl_init(sl_at(all, count), newest.expected));
        sl_verify_view(newest);
        for (size_t i = 0; SL_SLOTS->equal && count < FEW_KEYS && i < count; i++)
            if (sl_equal(newest.string, sl_at(all, i)))
                sl_verify_equal(newest, (sl_tested_string){"b", sl_at(all, i), make_key(right, LONG_KEY, i)});
        sl_note_progress();
    }
    while (count > 0) {
        sl_drop(sl_at(all, --count));
        sl_note_progress();
    }
    sl_storage_free(all, size);
}

void sl_case_collisions(void)
{
    if (SL_SLOTS->equal || SL_SLOTS->compare)
        verify_collisions_of_known_hashes();
    sl_set_failure_context("the two have the same sl_hash_bytes, which does not make them equal");
    for (size_t len = WORD + 1; len <= SL_EVERY_LENGTH_TO; len++)
        for (size_t at = 0; at + WORD < len; at += STEP)
            verify_pair_with_equal_64_bit_hash(len, at);
    verify_many_live_keys();
}
