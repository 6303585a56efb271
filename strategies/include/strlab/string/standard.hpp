/* What the string class takes from the standard library: its errors, iterators, hash and padded output.
 * The class also compiles as C++11 and C++14, without the members that name std::string_view. */
#ifndef STRLAB_STRING_STANDARD_HPP
#define STRLAB_STRING_STANDARD_HPP

#include <cstdlib>
#include <iterator>
#include <new>
#include <ostream>
#include <stdexcept>
#include <type_traits>
#include <vector>
#if __cplusplus >= 201703L
#include <string_view>
#endif
#if __cplusplus > 201703L
#include <version>
#endif

#include <strlab/strategy.h>
#include <strlab/string/checks.hpp>
#include <strlab/string/native.hpp>

namespace strlab
{

/* Only <char, std::char_traits<char>, std::allocator<char>, Design> is defined. The first three parameters
 * let a template that is written for std::basic_string<Char, Traits, Allocator> be pointed at this one. */
template <class Char, class Traits, class Allocator, class Design> class basic_string;

template <class Design>
using string_over = basic_string<char, std::char_traits<char>, std::allocator<char>, Design>;

namespace detail
{

struct access;

template <bool condition> using only_if = typename std::enable_if<condition, int>::type;

template <class Error, class... Arguments>
[[noreturn]] __attribute__((noinline, cold)) void raise(Arguments... arguments)
{
#ifdef __cpp_exceptions
    throw Error(arguments...);
#else
    (void)Error(arguments...);
    std::abort();
#endif
}

[[noreturn]] __attribute__((noinline, cold)) inline void raise_for(sl_status status)
{
    if (status == SL_TOO_LONG)
        raise<std::length_error>("strlab::basic_string: longer than max_size()");
    raise<std::bad_alloc>();
}

inline void require(sl_status status)
{
    if (SL_UNLIKELY(status != SL_OK))
        raise_for(status);
}

inline void require_in_range(bool is_in_range)
{
    if (SL_UNLIKELY(!is_in_range))
        raise<std::out_of_range>("strlab::basic_string: position out of range");
}

/* The part that std::string's arguments `at` and `len` mean. */
inline sl_bytes part_of(sl_bytes whole, size_t at, size_t len)
{
    require_in_range(at <= whole.len);
    return sl_bytes_of(whole.data + at, len < whole.len - at ? len : whole.len - at);
}

inline sl_bytes bytes_of(const char *text)
{
    SL_CHECK_IF_PEDANTIC(text != nullptr);
    return sl_bytes_of(text, __builtin_strlen(text));
}

inline sl_bytes bytes_of(const char *text, size_t len)
{
    SL_CHECK_IF_PEDANTIC(text != nullptr || len == 0);
    return sl_bytes_of(text, len);
}

/* GNU's std::string throws for a null pointer, and some programs count on it. */
inline void require_text(bool is_text)
{
    if (SL_UNLIKELY(!is_text))
        raise<std::logic_error>("strlab::basic_string: made from a null pointer");
}

inline sl_bytes bytes_to_make(const char *text)
{
    require_text(text != nullptr);
    return bytes_of(text);
}

inline sl_bytes bytes_to_make(const char *text, size_t len)
{
    require_text(text != nullptr || len == 0);
    return sl_bytes_of(text, len);
}

inline sl_bytes bytes_of_standard(const standard_string &text)
{
    return sl_bytes_of(text.data(), text.size());
}

#ifdef __cpp_lib_ranges
template <class Iterator>
concept points_at_bytes = std::contiguous_iterator<Iterator> &&
                          std::is_convertible_v < std::add_pointer_t<std::iter_reference_t<Iterator>>,
const char * > ;

template <class Iterator> using is_contiguous = std::bool_constant<points_at_bytes<Iterator>>;
#else
template <class Iterator>
using is_contiguous =
    std::integral_constant<bool, std::is_convertible<Iterator, const char *>::value ||
                                     std::is_same<Iterator, standard_string::iterator>::value ||
                                     std::is_same<Iterator, standard_string::const_iterator>::value ||
                                     std::is_same<Iterator, std::vector<char>::iterator>::value ||
                                     std::is_same<Iterator, std::vector<char>::const_iterator>::value>;
#endif

template <class Iterator> sl_bytes bytes_between(Iterator first, Iterator last)
{
    return sl_bytes_of(first == last ? "" : &*first, static_cast<size_t>(last - first));
}

#ifdef __cpp_lib_containers_ranges
template <class Range>
concept range_of_chars =
    std::ranges::input_range<Range> && std::convertible_to < std::ranges::range_reference_t<Range>,
char > ;

template <class Range>
concept range_of_bytes = range_of_chars<Range> && std::ranges::sized_range<Range> &&
    points_at_bytes<std::ranges::iterator_t<Range>>;

template <class Range> sl_bytes bytes_of_range(Range &range)
{
    return sl_bytes_of(std::ranges::data(range), static_cast<size_t>(std::ranges::size(range)));
}
#endif

/* The iterators are std::string's own, so its algorithms' fast paths and std::smatch apply. Each holds just a
 * pointer, but libc++ hides the constructor. */
template <class Iterator, class Pointer> Iterator iterator_at(Pointer pointer)
{
    static_assert(sizeof(Iterator) == sizeof(Pointer), "libc++'s debug mode is not supported");
    Iterator iterator;
    __builtin_memcpy(static_cast<void *>(&iterator), &pointer, sizeof pointer);
    return iterator;
}

#if __cplusplus >= 201703L
using any_text = std::string_view;
#else
using any_text = const standard_string &;
#endif

#if __cplusplus >= 201703L || defined(_LIBCPP_VERSION)
inline size_t standard_hash(sl_bytes bytes)
{
    return std::hash<std::string_view>()(std::string_view(bytes.data, bytes.len));
}

inline std::ostream &print(std::ostream &out, sl_bytes bytes)
{
    return out << std::string_view(bytes.data, bytes.len);
}
#else
inline size_t standard_hash(sl_bytes bytes)
{
    return std::_Hash_impl::hash(bytes.data, bytes.len);
}

inline std::ostream &print(std::ostream &out, sl_bytes bytes)
{
    return std::__ostream_insert(out, bytes.data, static_cast<std::streamsize>(bytes.len));
}
#endif

inline sl_bytes bytes_of_text(any_text text)
{
    return sl_bytes_of(text.data(), text.size());
}

/* std::string, and what converts to it implicitly and names it as its `string_type`: a path or a sub_match.
 */
template <class T, class = standard_string>
struct is_standard_string : std::is_convertible<const T *, const standard_string *> {
};
template <class T>
struct is_standard_string<T, typename T::string_type> : std::is_convertible<const T &, standard_string> {
};

/* What the standard calls "string_view-like", apart from `String` itself. */
template <class T, class String>
using if_text = only_if<std::is_convertible<const T &, any_text>::value &&
                        !std::is_convertible<const T &, const char *>::value &&
                        !std::is_convertible<const T *, const String *>::value>;

template <class T>
using if_iterator = only_if<
    std::is_convertible<typename std::iterator_traits<T>::iterator_category, std::input_iterator_tag>::value>;

} // namespace detail
} // namespace strlab

#endif
