/* The makers: different ways to make a string with a given value, such as by appending, slicing or
 * concatenating. The checker uses the makers to reach many internal states of the strategy (string
 * implementation) under test. */
#include "check/operations.h"

static sl_bytes text_range(sl_bytes text, size_t from, size_t to)
{
    return sl_bytes_of(text.data + from, to - from);
}

static sl_bytes all_but_last(sl_bytes text)
{
    return text_range(text, 0, text.len - 1);
}

/* Returns `text` extended into the random bytes that lie before and after it. */
static sl_bytes widen_text(sl_bytes text, size_t before, size_t after)
{
    return sl_bytes_of(text.data - before, before + text.len + after);
}

static sl_str *init_string(void *storage, sl_bytes text)
{
    sl_verify_status("init", sl_init(storage, text));
    return storage;
}

#define MAKER(name) static void name(sl_str *s, sl_bytes text, __attribute__((unused)) sl_scratch *scratch)

MAKER(make_by_init)
{
    init_string(s, text);
}

MAKER(make_by_init_local)
{
    sl_verify_status("init_local", sl_init_local(s, text, scratch));
}

MAKER(make_by_borrow)
{
    sl_verify_status("borrow", sl_borrow(s, text));
}

MAKER(make_by_from_cstr)
{
    char *const terminated = memcpy(sl_uncounted_malloc(text.len + 1), text.data, text.len);
    terminated[text.len] = '\0';
    sl_verify_status("from_cstr", sl_from_cstr(s, terminated));
    free(terminated);
}

MAKER(make_by_copy_and_move)
{
    sl_local original, copy;
    sl_verify_status("copy", sl_copy(sl_str_in(&copy), init_string(&original, text)));
    sl_drop(sl_str_in(&original));
    sl_move(s, sl_str_in(&copy));
}

MAKER(make_by_append)
{
    sl_verify_status("append",
                     sl_append(init_string(s, all_but_last(text)), text_range(text, text.len - 1, text.len)));
}

MAKER(make_by_long_append)
{
    sl_verify_status("append",
                     sl_append(init_string(s, text_range(text, 0, 1)), text_range(text, 1, text.len)));
}

MAKER(make_by_reserve)
{
    sl_verify_status("reserve", sl_reserve(init_string(s, text_range(text, 0, 1)), text.len));
    if (SL_SLOTS->capacity && sl_capacity(s) < text.len)
        sl_fail_case("reserve succeeded, but the capacity is only %zu", sl_capacity(s));
    sl_verify_status("append", sl_append(s, text_range(text, 1, text.len)));
}

MAKER(make_by_prepending)
{
    sl_verify_status("splice",
                     sl_splice(init_string(s, text_range(text, 1, text.len)), 0, 0, text_range(text, 0, 1)));
}

MAKER(make_by_removing_last_byte)
{
    sl_verify_status("splice",
                     sl_splice(init_string(s, widen_text(text, 0, 1)), text.len, 1, text_range(text, 0, 0)));
}

MAKER(make_by_replacing)
{
    sl_verify_status("splice",
                     sl_splice(init_string(s, widen_text(text, 1, 0)), 0, text.len, all_but_last(text)));
}

MAKER(make_by_splicing_own_bytes)
{
    const sl_bytes own = sl_view(init_string(s, widen_text(text, 1, 0)));
    sl_verify_bytes("the string before the splice", "view", widen_text(text, 1, 0), own);
    sl_verify_status("splice", sl_splice(s, 0, own.len, text_range(own, 1, own.len)));
}

MAKER(make_by_set_byte)
{
    sl_verify_status("append", sl_append(init_string(s, all_but_last(text)), sl_bytes_of("", 1)));
    sl_verify_status("set_byte", sl_set_byte(s, text.len - 1, text.data[text.len - 1]));
}

MAKER(make_by_truncate)
{
    sl_verify_status("truncate", SL_SLOTS->truncate(init_string(s, widen_text(text, 0, 1)), text.len));
}

MAKER(make_by_assign)
{
    sl_local from;
    sl_verify_status("assign",
                     SL_SLOTS->assign(init_string(s, widen_text(text, 1, 1)), init_string(&from, text)));
    sl_drop(sl_str_in(&from));
}

MAKER(make_by_move_assign)
{
    sl_local storage;
    sl_str *const from = init_string(&storage, text);
    SL_SLOTS->move_assign(init_string(s, widen_text(text, 1, 1)), from);
    sl_verify_bytes("the source of move_assign", "view", sl_bytes_of("", 0), sl_view(from));
    sl_drop(from);
}

MAKER(make_by_expose)
{
    sl_verify_status("expose",
                     SL_SLOTS->expose(init_string(s, text_range(widen_text(text, 1, 0), 0, text.len))));
    memcpy((char *)SL_SLOTS->c_str(s), text.data, text.len);
}

static void slice_from_wider_string(sl_str *s, sl_bytes text, size_t before, size_t after)
{
    sl_local whole;
    sl_verify_status("slice",
                     sl_slice(s, init_string(&whole, widen_text(text, before, after)), before, text.len));
    sl_drop(sl_str_in(&whole));
}

MAKER(make_by_inner_slice)
{
    slice_from_wider_string(s, text, 1, 1);
}

MAKER(make_by_second_half_slice)
{
    slice_from_wider_string(s, text, text.len, 0);
}

static void concat_two_parts(sl_str *s, sl_bytes text, size_t seam, sl_scratch *scratch)
{
    sl_local left, right;
    const sl_str *const parts[] = {init_string(&left, text_range(text, 0, seam)),
                                   init_string(&right, text_range(text, seam, text.len))};
    if (scratch)
        sl_verify_status("concat_local", sl_concat_local(s, parts, 2, scratch));
    else
        sl_verify_status("concat", sl_concat(s, parts, 2));
    sl_drop(sl_str_in(&left));
    sl_drop(sl_str_in(&right));
}

MAKER(make_by_concat)
{
    concat_two_parts(s, text, text.len - 1, NULL);
}

MAKER(make_by_concat_of_halves)
{
    concat_two_parts(s, text, text.len / 2, NULL);
}

MAKER(make_by_concat_local)
{
    concat_two_parts(s, text, 1, scratch);
}

MAKER(make_by_freezing)
{
    sl_local storage;
    sl_buffer *const b = sl_buffer_in(&storage);
    sl_verify_status("buffer_init", sl_buffer_init(b));
    sl_verify_status("buffer_append", sl_buffer_append(b, all_but_last(text)));
    sl_verify_status("buffer_append", sl_buffer_append(b, sl_bytes_of("", 1)));
    sl_verify_status("buffer_set_byte", sl_buffer_set_byte(b, text.len - 1, text.data[text.len - 1]));
    sl_verify_status("buffer_freeze", sl_buffer_freeze(s, b));
}

MAKER(make_by_buffer_to_string)
{
    sl_local original, storage;
    sl_buffer *const b = sl_buffer_in(&storage);
    sl_verify_status("buffer_from", sl_buffer_from(b, init_string(&original, text)));
    sl_drop(sl_str_in(&original));
    sl_verify_status("buffer_to_string", sl_buffer_to_string(s, b));
    sl_buffer_drop(b);
}

const sl_maker sl_makers[] = {
    {"init", SL_SLOT(init), 0, make_by_init},
    {"init_local", SL_SLOT(init_local), 0, make_by_init_local},
    {"borrow", SL_SLOT(borrow), 0, make_by_borrow},
    {"from_cstr", SL_SLOT(from_cstr), 0, make_by_from_cstr},
    {"copy, then move", SL_SLOT(copy), 0, make_by_copy_and_move},
    {"appending its last byte", SL_SLOT(splice), 1, make_by_append},
    {"appending all but its first byte", SL_SLOT(append), 1, make_by_long_append},
    {"reserve, then append", SL_SLOT(reserve), 1, make_by_reserve},
    {"a splice that inserts its first byte", SL_SLOT(splice), 1, make_by_prepending},
    {"a splice that removes a byte from its end", SL_SLOT(splice), 0, make_by_removing_last_byte},
    {"a splice that replaces all but its last byte", SL_SLOT(splice), 1, make_by_replacing},
    {"a splice that replaces a string with its own tail", SL_SLOT(splice), 0, make_by_splicing_own_bytes},
    {"set_byte on its last byte", SL_SLOT(set_byte), 1, make_by_set_byte},
    {"truncate", SL_SLOT(truncate), 0, make_by_truncate},
    {"assign to a longer string", SL_SLOT(assign), 0, make_by_assign},
    {"move_assign to a longer string", SL_SLOT(move_assign), 0, make_by_move_assign},
    {"expose, then writing every byte", SL_SLOT(expose), 0, make_by_expose},
    {"a slice that leaves out a byte at each end", SL_SLOT(slice), 0, make_by_inner_slice},
    {"a slice of the second half of a string", SL_SLOT(slice), 0, make_by_second_half_slice},
    {"concat with its last byte", SL_SLOT(concat), 1, make_by_concat},
    {"concat of its halves", SL_SLOT(concat), 0, make_by_concat_of_halves},
    {"concat_local with its first byte", SL_SLOT(concat_local), 1, make_by_concat_local},
    {"buffer_append, buffer_set_byte, then buffer_freeze", SL_SLOT(buffer_freeze), 1, make_by_freezing},
    {"buffer_from, then buffer_to_string", SL_SLOT(buffer_to_string), 0, make_by_buffer_to_string},
    {0},
};

bool sl_slot_is_filled(size_t slot)
{
    void (*function)(void);
    memcpy(&function, (const char *)SL_SLOTS + slot, sizeof function);
    return function != NULL;
}

bool sl_maker_applies(const sl_maker *maker, size_t len)
{
    return len >= maker->shortest && sl_slot_is_filled(maker->slot);
}
