/* std::string's six searches, on ranges of bytes. */
#ifndef STRLAB_STRING_SEARCH_HPP
#define STRLAB_STRING_SEARCH_HPP

#include <strlab/bytes.h>

namespace strlab
{
namespace detail
{

constexpr size_t nowhere = SIZE_MAX;

inline size_t find_byte(sl_bytes text, char byte, size_t from) noexcept
{
    const void *const found =
        from < text.len ? __builtin_memchr(text.data + from, byte, text.len - from) : nullptr;
    return found ? static_cast<size_t>(static_cast<const char *>(found) - text.data) : nowhere;
}

inline bool has_at(sl_bytes text, size_t at, sl_bytes wanted) noexcept
{
    return sl_equal_bytes(sl_bytes_of(text.data + at, wanted.len), wanted);
}

inline size_t find(sl_bytes text, sl_bytes wanted, size_t from) noexcept
{
    if (wanted.len == 1)
        return find_byte(text, wanted.data[0], from);
    if (wanted.len > text.len || from > text.len - wanted.len)
        return nowhere;
    if (wanted.len == 0)
        return from;
    const sl_bytes starts = sl_bytes_of(text.data, text.len - wanted.len + 1);
    size_t at = find_byte(starts, wanted.data[0], from);
    while (at != nowhere && !has_at(text, at, wanted))
        at = find_byte(starts, wanted.data[0], at + 1);
    return at;
}

inline size_t rfind(sl_bytes text, sl_bytes wanted, size_t from) noexcept
{
    if (wanted.len > text.len)
        return nowhere;
    size_t at = from < text.len - wanted.len ? from : text.len - wanted.len;
    while (at != nowhere && !has_at(text, at, wanted))
        at--;
    return at;
}

inline bool is_among(char byte, sl_bytes set) noexcept
{
    return set.len == 1 ? byte == set.data[0] : find_byte(set, byte, 0) != nowhere;
}

template <bool among> size_t first(sl_bytes text, sl_bytes set, size_t from) noexcept
{
    if (among && set.len == 1)
        return find_byte(text, set.data[0], from);
    for (size_t at = from; at < text.len; at++)
        if (is_among(text.data[at], set) == among)
            return at;
    return nowhere;
}

template <bool among> size_t last(sl_bytes text, sl_bytes set, size_t from) noexcept
{
    size_t at = from < text.len ? from : text.len - 1;
    while (at != nowhere && is_among(text.data[at], set) != among)
        at--;
    return at;
}

} // namespace detail
} // namespace strlab

#endif
