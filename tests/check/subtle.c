/* A strategy for testing the checker, with one block for each string. $FAULT, a name and perhaps a number,
 * gives it a fault that shows only at one length, offset or hash, after many edits, or between threads. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include <strlab/building.h>

static char fault[32];
static size_t number;

#define HAS(name) (fault[0] && strcmp(fault, #name) == 0)

struct sl_str {
    char *data;
    size_t len;
    size_t links; /* the length of the chain that a lazy strategy would have built */
    bool cached;
};

static void ignore_signal(int signal_number)
{
    (void)signal_number;
}

static sl_status subtle_start(unsigned threads)
{
    (void)threads;
    const char *const setting = getenv("FAULT");
    if (!setting)
        return SL_OK;
    const size_t name_len = strcspn(setting, " ");
    snprintf(fault, sizeof fault, "%.*s", (int)name_len, setting);
    number = strtoul(setting + name_len, NULL, 10);
    if (HAS(signals))
        signal(SIGUSR1, ignore_signal);
    return SL_OK;
}

static size_t narrowed(size_t value, bool is_faulty)
{
    return is_faulty ? value & (((size_t)1 << number) - 1) : value;
}

static sl_status allocate(sl_str *s, size_t len, size_t links)
{
    if (HAS(honest_limit) && len > UINT16_MAX)
        return SL_TOO_LONG;
    char *const data = malloc(len + 1);
    if (!data)
        return SL_NO_MEMORY;
    data[len] = HAS(terminator) && len == number ? '?' : '\0';
    *s = (sl_str){data, narrowed(len, HAS(length_bits)), links, false};
    return SL_OK;
}

static sl_status subtle_init(sl_str *s, sl_bytes from)
{
    const sl_status status = allocate(s, from.len, 0);
    if (status == SL_OK)
        memcpy(s->data, from.data, from.len);
    return status;
}

/* Uses as much stack as recursion through the chain would. */
static void descend(size_t links)
{
    volatile char frame[32] = {0};
    if (links > 0)
        descend(links - 1);
    frame[0] = frame[1];
}

static sl_bytes subtle_view(const sl_str *s)
{
    return sl_bytes_of(s->data, s->len);
}

static size_t subtle_length(const sl_str *s)
{
    return s->len;
}

static sl_status subtle_copy(sl_str *s, const sl_str *from)
{
    static sl_bytes passing;
    if (!HAS(static_in_copy))
        return subtle_init(s, subtle_view(from));
    passing = subtle_view(from);
    return subtle_init(s, passing);
}

static void subtle_drop(sl_str *s)
{
    if (s->links % 100 == 0) /* not every time, which would be slow */
        descend(s->links);
    if (HAS(fence))
        __atomic_thread_fence(__ATOMIC_ACQUIRE);
    free(s->data);
}

static sl_status subtle_splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    const bool links = (HAS(chain_of_appends) && at == s->len) || (HAS(chain_of_prepends) && at == 0);
    sl_str result;
    const sl_status status = allocate(&result, s->len - removed + inserted.len, links ? s->links + 1 : 0);
    if (status != SL_OK)
        return status;
    sl_splice_into(result.data, subtle_view(s), at, removed, inserted);
    free(s->data);
    *s = result;
    return SL_OK;
}

static sl_status subtle_set_byte(sl_str *s, size_t at, char byte)
{
    if (!(HAS(set_byte_offset) && at == number))
        s->data[narrowed(at, HAS(set_byte_offset_bits))] = byte;
    return SL_OK;
}

static sl_status subtle_slice(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    const sl_status status =
        subtle_init(s, sl_bytes_of(from->data + narrowed(at, HAS(slice_offset_bits)), len));
    if (status == SL_OK && HAS(chain_of_slices))
        s->links = from->links + 1;
    return status;
}

static sl_status subtle_concat(sl_str *s, const sl_str *const *parts, size_t count)
{
    const size_t links = HAS(chain_of_concats) && count > 0 ? parts[0]->links + 1 : 0;
    const sl_status status = allocate(s, sl_joined_length(parts, count, subtle_view), links);
    if (status == SL_OK)
        sl_join(s->data, parts, count, subtle_view);
    return status;
}

static uint64_t own_hash(const sl_str *s)
{
    return narrowed(sl_hash_bytes(sl_bytes_of(s->data + 1, s->len - 1)), true);
}

static bool subtle_equal(const sl_str *a, const sl_str *b)
{
    if (a->len != b->len)
        return false;
    if (HAS(hash_from_bit))
        return (uint32_t)((sl_hash_bytes(subtle_view(a)) ^ sl_hash_bytes(subtle_view(b))) >> number) == 0;
    if (HAS(own_hash_bits) && a->len > 0 && a->data[0] == 'k' && own_hash(a) == own_hash(b))
        return true;
    if (HAS(unread_byte) && a->len > number && a->data[number] != b->data[number])
        return memcmp(a->data, b->data, number) == 0;
    return sl_equal_bytes(subtle_view(a), subtle_view(b));
}

static int subtle_compare(const sl_str *a, const sl_str *b)
{
    if (HAS(little_endian) && a->len >= number + 8 && b->len == a->len && !memcmp(a->data, b->data, number) &&
        sl_differing_bits(a->data, b->data, number))
        return sl_compare_sizes(sl_load64(a->data + number), sl_load64(b->data + number));
    return sl_compare_bytes(subtle_view(a), subtle_view(b));
}

static void fill_cache(const sl_str *s, bool is_faulty)
{
    if (is_faulty && !s->cached)
        ((sl_str *)s)->cached = true;
}

static uint64_t subtle_hash(const sl_str *s)
{
    fill_cache(s, HAS(cache_in_hash));
    return sl_hash_bytes(subtle_view(s));
}

static sl_status subtle_to_cstr(sl_cstr *out, const sl_str *from)
{
    fill_cache(from, HAS(cache_in_to_cstr));
    *out = (sl_cstr){from->data, NULL};
    return SL_OK;
}

SL_STRATEGY(.name = "subtle", .summary = "Has the fault that $FAULT names", .init = subtle_init,
            .copy = subtle_copy, .drop = subtle_drop, .view = subtle_view, .splice = subtle_splice,
            .length = subtle_length, .set_byte = subtle_set_byte, .slice = subtle_slice,
            .concat = subtle_concat, .equal = subtle_equal, .compare = subtle_compare, .hash = subtle_hash,
            .to_cstr = subtle_to_cstr, .start = subtle_start);
