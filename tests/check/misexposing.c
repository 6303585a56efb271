/* A strategy for testing the checker: `cow-std`, but breaking the promise of `expose` or of reserved room
 * that the environment variable FAULT names. */
#define sl_cow sl_str
#include <strlab/cow.h>

static const char *fault = "";

#define HAS(name) (strcmp(fault, #name) == 0)

static sl_status faulty_start(unsigned threads)
{
    (void)threads;
    const char *const setting = getenv("FAULT");
    fault = setting ? setting : "";
    return SL_OK;
}

static sl_status faulty_init(sl_str *s, sl_bytes from)
{
    if (HAS(empty_allocates) && from.len == 0)
        return (s->block = sl_cow_allocate(0, 100)) ? SL_OK : SL_NO_MEMORY;
    const sl_status status = sl_cow_init(s, from);
    if (status == SL_OK && HAS(no_terminator) && from.len == 200)
        ((char *)sl_cow_c_str(s))[200] = '!';
    return status;
}

static sl_status faulty_reserve(sl_str *s, size_t capacity)
{
    return HAS(reserves_too_little) ? SL_OK : sl_cow_reserve(s, capacity);
}

static sl_status faulty_copy(sl_str *s, const sl_str *from)
{
    if (!HAS(shares_exposed) || !sl_cow_is_counted(from->block))
        return sl_cow_copy(s, from);
    sl_refcount_add(&from->block->owners);
    *s = *from;
    return SL_OK;
}

/* The string that was last exposed, and its first byte at that time. */
static const sl_str *exposed;
static char prefix;

static bool faulty_equal(const sl_str *a, const sl_str *b)
{
    return (a != exposed || prefix == *sl_cow_c_str(b)) && sl_equal_bytes(sl_cow_view(a), sl_cow_view(b));
}

static sl_status faulty_expose(sl_str *s)
{
    if (HAS(stale_prefix)) {
        exposed = s;
        prefix = *sl_cow_c_str(s);
    }
    return HAS(stays_shared) && s->block->owners > 1 ? SL_OK : sl_cow_expose(s);
}

static sl_status faulty_truncate(sl_str *s, size_t len)
{
    return HAS(truncates_nothing) ? SL_OK : sl_cow_truncate(s, len);
}

static sl_status faulty_assign(sl_str *s, const sl_str *from)
{
    return HAS(assigns_itself) && s == from ? sl_cow_truncate(s, 0) : sl_cow_assign(s, from);
}

static void faulty_move_assign(sl_str *s, sl_str *from)
{
    const sl_str former = *s;
    *s = *from;
    *from = former;
    if (!HAS(only_swaps)) {
        sl_cow_drop(from);
        (void)sl_cow_init(from, sl_bytes_of("", 0));
    }
}

SL_STRATEGY(.name = "misexposing", .init = faulty_init, .copy = faulty_copy, .drop = sl_cow_drop,
            .view = sl_cow_view, .splice = sl_cow_splice, .capacity = sl_cow_capacity,
            .reserve = faulty_reserve, .equal = faulty_equal, .start = faulty_start, .c_str = sl_cow_c_str,
            .expose = faulty_expose, .truncate = faulty_truncate, .assign = faulty_assign,
            .move_assign = faulty_move_assign);
