/* Joining, comparing, swapping, erasing and hashing. The other operand may be a string of the same design, a
 * C string or a std::string. std::string_view brings its own comparisons. */
#ifndef STRLAB_STRING_OPERATORS_HPP
#define STRLAB_STRING_OPERATORS_HPP

#include <algorithm>
#if __cplusplus > 201703L
#include <compare>
#endif

#include <strlab/string/basic_string.hpp>

namespace strlab
{
namespace detail
{

struct access {
    template <class Design> static sl_bytes bytes(const string_over<Design> &s) noexcept
    {
        return s.owned.view();
    }

    template <class Allocator> static sl_bytes bytes(const std_string<Allocator> &s) noexcept
    {
        return sl_bytes_of(s.data(), s.size());
    }

#if __cplusplus >= 201703L
    static sl_bytes bytes(std::string_view text) noexcept
    {
        return bytes_of_text(text);
    }
#endif

    static sl_bytes bytes(const char *text) noexcept
    {
        return bytes_of(text);
    }

    static sl_bytes bytes(const char &byte) noexcept
    {
        return sl_bytes_of(&byte, 1);
    }

    template <class Design, class A, class B> static string_over<Design> join(const A &a, const B &b)
    {
        return string_over<Design>(bytes(a), bytes(b), typename string_over<Design>::making());
    }

    template <class A, class B> static bool equal(const A &a, const B &b) noexcept
    {
        return sl_equal_bytes(bytes(a), bytes(b));
    }

    template <class Design>
    static bool equal(const string_over<Design> &a, const string_over<Design> &b) noexcept
    {
        return Design::equal(a.owned.get(), b.owned.get());
    }

    template <class A, class B> static int compare(const A &a, const B &b) noexcept
    {
        return sl_compare_bytes(bytes(a), bytes(b));
    }

    template <class Design>
    static int compare(const string_over<Design> &a, const string_over<Design> &b) noexcept
    {
        return a.compare(b);
    }
};

} // namespace detail

template <class Design>
string_over<Design> operator+(const string_over<Design> &a, const string_over<Design> &b)
{
    return detail::access::join<Design>(a, b);
}

template <class Design> string_over<Design> operator+(string_over<Design> &&a, const string_over<Design> &b)
{
    return std::move(a.append(b));
}

template <class Design> string_over<Design> operator+(const string_over<Design> &a, string_over<Design> &&b)
{
    return std::move(b.insert(0, a));
}

template <class Design> string_over<Design> operator+(string_over<Design> &&a, string_over<Design> &&b)
{
    return std::move(a.append(b));
}

#define SL_LIST(...) __VA_ARGS__

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations
#define SL_JOIN_WITH(Other, parameters)                                                        \
    template <parameters> string_over<Design> operator+(const string_over<Design> &a, Other b) \
    {                                                                                          \
        return detail::access::join<Design>(a, b);                                             \
    }                                                                                          \
    template <parameters> string_over<Design> operator+(Other a, const string_over<Design> &b) \
    {                                                                                          \
        return detail::access::join<Design>(a, b);                                             \
    }                                                                                          \
    template <parameters> string_over<Design> operator+(string_over<Design> &&a, Other b)      \
    {                                                                                          \
        return std::move(a += b);                                                              \
    }                                                                                          \
    template <parameters> string_over<Design> operator+(Other a, string_over<Design> &&b)      \
    {                                                                                          \
        const sl_bytes head = detail::access::bytes(a);                                        \
        return std::move(b.insert(0, head.data, head.len));                                    \
    }

SL_JOIN_WITH(const char *, SL_LIST(class Design))
SL_JOIN_WITH(char, SL_LIST(class Design))
SL_JOIN_WITH(const detail::std_string<Allocator> &, SL_LIST(class Design, class Allocator))
#if defined(__cpp_lib_string_view) && __cpp_lib_string_view >= 202403L
SL_JOIN_WITH(std::string_view, SL_LIST(class Design))
#endif

#define SL_COMPARISON(Result, op, outcome)                                                            \
    template <class Design, class Other>                                                              \
    Result operator op(const string_over<Design> &a, const string_over<Other> &b) noexcept            \
    {                                                                                                 \
        return outcome;                                                                               \
    }                                                                                                 \
    template <class Design> Result operator op(const string_over<Design> &a, const char *b) noexcept  \
    {                                                                                                 \
        return outcome;                                                                               \
    }                                                                                                 \
    template <class Design> Result operator op(const char *a, const string_over<Design> &b) noexcept  \
    {                                                                                                 \
        return outcome;                                                                               \
    }                                                                                                 \
    template <class Design, class Allocator>                                                          \
    Result operator op(const string_over<Design> &a, const detail::std_string<Allocator> &b) noexcept \
    {                                                                                                 \
        return outcome;                                                                               \
    }                                                                                                 \
    template <class Design, class Allocator>                                                          \
    Result operator op(const detail::std_string<Allocator> &a, const string_over<Design> &b) noexcept \
    {                                                                                                 \
        return outcome;                                                                               \
    }

SL_COMPARISON(bool, ==, detail::access::equal(a, b))
SL_COMPARISON(bool, !=, !detail::access::equal(a, b))
SL_COMPARISON(bool, <, detail::access::compare(a, b) < 0)
SL_COMPARISON(bool, >, detail::access::compare(a, b) > 0)
SL_COMPARISON(bool, <=, detail::access::compare(a, b) <= 0)
SL_COMPARISON(bool, >=, detail::access::compare(a, b) >= 0)
#if __cplusplus > 201703L
SL_COMPARISON(std::strong_ordering, <=>, detail::access::compare(a, b) <=> 0)
#endif

// NOLINTEND(bugprone-macro-parentheses)

#undef SL_COMPARISON
#undef SL_JOIN_WITH
#undef SL_LIST

template <class Design> void swap(string_over<Design> &a, string_over<Design> &b) noexcept
{
    a.swap(b);
}

template <class Design, class Predicate> size_t erase_if(string_over<Design> &s, Predicate is_unwanted)
{
    const size_t len = s.size();
    char *const data = s.data();
    s.resize(static_cast<size_t>(std::remove_if(data, data + len, is_unwanted) - data));
    return len - s.size();
}

template <class Design, class Value = char> size_t erase(string_over<Design> &s, const Value &unwanted)
{
    return strlab::erase_if(s, [&](char byte) { return byte == unwanted; });
}

} // namespace strlab

namespace std
{

/* std::string's values, so that unordered containers keep their order. */
template <class Design> struct hash<strlab::string_over<Design>> {
    using argument_type = strlab::string_over<Design>;
    using result_type = size_t;

    size_t operator()(const strlab::string_over<Design> &s) const noexcept
    {
        return strlab::detail::standard_hash(strlab::detail::access::bytes(s));
    }
};

#ifdef __GLIBCXX__
/* Makes GNU's unordered containers store each key's hash, as they do for std::string. */
template <class Design> struct __is_fast_hash<hash<strlab::string_over<Design>>> : false_type {
};
#endif

} // namespace std

#endif
