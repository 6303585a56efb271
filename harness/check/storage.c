/* Allocates memory for the test cases of `strlab check`: room for string structs, and random text. */
#include "check/verify.h"
#include "worker/heap_hooks.h"
#include <strlab/workload/random.h>

enum { TEXT_MARGIN = 64 };

void *sl_uncounted_malloc(size_t size)
{
    const bool was_counting = sl_hooks_set_counting(false);
    void *const block = malloc(size ? size : 1);
    if (!block)
        sl_fail_case("the checker ran out of memory");
    sl_hooks_set_counting(was_counting);
    return block;
}

void sl_fill_with_junk(void *storage, size_t size)
{
    memset(storage, 0xa5, size);
}

void *sl_storage_new(size_t size, size_t align)
{
    void *storage = NULL;
    if (posix_memalign(&storage, align < sizeof(void *) ? sizeof(void *) : align, size) != 0)
        sl_fail_case("the checker ran out of memory");
    sl_fill_with_junk(storage, size);
    if (SL_SLOTS->add_roots)
        SL_SLOTS->add_roots(storage, size);
    return storage;
}

void sl_storage_free(void *storage, size_t size)
{
    if (SL_SLOTS->remove_roots)
        SL_SLOTS->remove_roots(storage, size);
    free(storage);
}

const char *sl_new_random_text(size_t longest)
{
    const size_t words = 2 * (longest + TEXT_MARGIN) / sizeof(uint64_t) + 1;
    uint64_t *const block = sl_uncounted_malloc(words * sizeof *block);
    sl_random random = {0};
    for (size_t i = 0; i < words; i++)
        block[i] = sl_random_next(&random) | 0x2020202020202020;
    return (const char *)block + longest + TEXT_MARGIN;
}
