/* Helpers for strategies that keep their bytes in one block: a growth rule, and joining parts. */
#ifndef STRLAB_BUILDING_H
#define STRLAB_BUILDING_H

#ifndef SL_SPARE_INCLUDES
#include <assert.h>
#endif

#include <strlab/strategy.h>

#ifndef SL_GROWTH_PERCENT
#define SL_GROWTH_PERCENT 200
#endif
static_assert((SL_GROWTH_PERCENT) >= 100 && (SL_GROWTH_PERCENT) <= 1000,
              "SL_GROWTH_PERCENT must be from 100 to 1000: 150 makes a full block half as large again");

/* For the SL_KNOBS of a strategy that grows by this rule. */
// clang-format off
#define SL_GROWTH_KNOB {"SL_GROWTH_PERCENT", "100..1000", "A full block's next capacity, as a percentage"}
// clang-format on

/* The next capacity for a block with `header` bytes before its data. It is rounded up to fill the chunk
 * that glibc would hand out anyway: 24 bytes, 40, 56 and so on. */
SL_INLINE size_t sl_grown_capacity(size_t capacity, size_t needed, size_t header)
{
    const size_t grown = capacity + capacity * ((SL_GROWTH_PERCENT)-100) / 100;
    const size_t block = header + (grown > needed ? grown : needed);
    return (block <= 24 ? 24 : ((block + 7) & ~(size_t)15) + 8) - header;
}

typedef sl_bytes (*sl_viewer)(const sl_str *s);

/* Above SL_MAX_LENGTH if the parts are too long to join. */
SL_INLINE size_t sl_joined_length(const sl_str *const *parts, size_t count, sl_viewer view)
{
    size_t total = 0;
    for (size_t i = 0; i < count && total <= SL_MAX_LENGTH; i++)
        total += view(parts[i]).len;
    return total;
}

/* The part that holds all `total` bytes, if one does. A strategy that shares can return it as it is. */
SL_INLINE const sl_str *sl_only_part(const sl_str *const *parts, size_t count, size_t total, sl_viewer view)
{
    for (size_t i = 0; i < count; i++)
        if (view(parts[i]).len)
            return view(parts[i]).len == total ? parts[i] : NULL;
    return NULL;
}

SL_INLINE void sl_join(char *to, const sl_str *const *parts, size_t count, sl_viewer view)
{
    for (size_t i = 0; i < count; i++) {
        const sl_bytes part = view(parts[i]);
        sl_copy_bytes(to, part.data, part.len);
        to += part.len;
    }
}

#endif
