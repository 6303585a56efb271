/* Two test cases of `strlab check`. A string that is short enough to be stored inline, in the string's own
 * struct (its handle), must not allocate. A reference count must not wrap at 256 or 65,536 copies. */
#include <inttypes.h>

#include "check/cases.h"
#include "worker/heap_hooks.h"

/* This is longer than any handle, and than the usual minimum length for sharing a block. */
enum { TEXT_LENGTH = 300 };

static sl_bytes alphabet_text(size_t len)
{
    static char text[TEXT_LENGTH];
    for (size_t i = 0; i < len; i++)
        text[i] = (char)('a' + i % 26);
    return sl_bytes_of(text, len);
}

static uint64_t allocations_so_far(void)
{
    sl_heap_figures figures = {0};
    if (SL_SLOTS->heap)
        SL_SLOTS->heap(&figures);
    return figures.allocations + sl_hooks_read_process_totals().allocations;
}

/* Returns how many allocations it takes to make a string of `len` bytes, and gives its capacity. */
static uint64_t count_init_allocations(size_t len, size_t *capacity)
{
    sl_local storage;
    sl_str *const s = sl_str_in(&storage);
    const uint64_t before = allocations_so_far();
    sl_hooks_set_counting(true);
    sl_verify_status("init", sl_init(s, alphabet_text(len)));
    sl_hooks_set_counting(false);
    const uint64_t allocations = allocations_so_far() - before;
    *capacity = sl_capacity(s);
    sl_drop(s);
    return allocations;
}

void sl_case_inline_allocations(void)
{
    size_t inline_capacity, unused;
    count_init_allocations(0, &unused); /* a first call may set up global state */
    if (count_init_allocations(0, &inline_capacity) > 0 || inline_capacity == 0)
        sl_skip_case("an empty string reports no inline capacity");
    if (inline_capacity > SL_SLOTS->handle_size)
        sl_skip_case("an empty string's capacity is not within its handle");
    for (size_t len = inline_capacity - 1; len <= inline_capacity + 1; len++) {
        const uint64_t allocations = count_init_allocations(len, &unused);
        const bool fits = len <= inline_capacity;
        if (fits != (allocations == 0))
            sl_fail_case("init of %zu bytes, with an inline capacity of %zu\n"
                         "expected %s\nactual   %" PRIu64,
                         len, inline_capacity, fits ? "0 allocations" : "at least 1 allocation", allocations);
    }
}

/* Makes many copies of a string, edits and drops the last copy, and verifies the others. If the reference
 * count wraps, the last copy seems to be the only owner, and so edits or frees the shared block. */
static void edit_one_of_many_copies(size_t copies)
{
    const size_t size = (copies + 1) * SL_SLOTS->handle_size;
    sl_str *const all = sl_storage_new(size, SL_SLOTS->handle_align), *const last = sl_at(all, copies);
    const sl_bytes text = alphabet_text(TEXT_LENGTH);
    sl_set_failure_context("with %zu copies of one string, the last of which is then edited and dropped",
                           copies);
    sl_verify_status("init", sl_init(all, text));
    for (size_t i = 1; i <= copies; i++) {
        sl_verify_status("copy", sl_copy(sl_at(all, i), all));
        sl_note_progress();
    }
    sl_verify_status("set_byte", sl_set_byte(last, 0, '!'));
    sl_drop(last);
    for (size_t i = 0; i < copies; i++) {
        sl_verify_chunks((sl_tested_string){i ? "a copy" : "the original", sl_at(all, i), text});
        sl_drop(sl_at(all, i));
        sl_note_progress();
    }
    sl_storage_free(all, size);
}

void sl_case_many_copies(void)
{
    edit_one_of_many_copies((size_t)UINT8_MAX + 1);
    edit_one_of_many_copies((size_t)UINT16_MAX + 1);
}
