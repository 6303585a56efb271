/* stoi and its kin, and to_string. */
#ifndef STRLAB_STRING_NUMBERS_HPP
#define STRLAB_STRING_NUMBERS_HPP

#include <cerrno>
#include <cstdio>
#include <limits>

#include <strlab/string/basic_string.hpp>

#ifdef __cpp_lib_to_string
#include <charconv>
#endif

namespace strlab
{
namespace detail
{

template <class Result, class Parsed, class... Base>
Result parse(const char *name, Parsed (*convert)(const char *, char **, Base...), const char *text,
             size_t *used, Base... base)
{
    const int callers_errno = errno;
    errno = 0;
    char *end = nullptr;
    const Parsed parsed = convert(text, &end, base...);
    const bool overflows = errno == ERANGE;
    if (errno == 0)
        errno = callers_errno;
    if (end == text)
        raise<std::invalid_argument>(name);
    if (overflows || (sizeof(Result) < sizeof(Parsed) && static_cast<Result>(parsed) != parsed))
        raise<std::out_of_range>(name);
    if (used)
        *used = static_cast<size_t>(end - text);
    return static_cast<Result>(parsed);
}

template <class String> String decimal(unsigned long long magnitude, bool is_negative)
{
    char digits[21];
    char *first = std::end(digits);
    do {
        *--first = static_cast<char>('0' + magnitude % 10);
    } while (magnitude /= 10);
    if (is_negative)
        *--first = '-';
    return String(first, std::end(digits));
}

#ifdef __cpp_lib_to_string
/* C++26 gives the fewest digits that read back as the same value. */
template <class String, class Real> String real_number(Real value)
{
    char text[std::numeric_limits<Real>::max_digits10 + 20];
    return String(text, std::to_chars(text, std::end(text), value).ptr);
}
#else
template <class String, class Real> String real_number(Real value)
{
    char text[std::numeric_limits<Real>::max_exponent10 + 20];
    const int len = sizeof value > sizeof(double)
                        ? std::snprintf(text, sizeof text, "%Lf", static_cast<long double>(value))
                        : std::snprintf(text, sizeof text, "%f", static_cast<double>(value));
    return String(text, static_cast<size_t>(len));
}
#endif

} // namespace detail

#define SL_PARSE_INTEGER(Result, name, convert)                                         \
    template <class Design>                                                             \
    Result name(const string_over<Design> &text, size_t *used = nullptr, int base = 10) \
    {                                                                                   \
        return detail::parse<Result>(#name, convert, text.c_str(), used, base);         \
    }
#define SL_PARSE_REAL(Result, name, convert)                                                     \
    template <class Design> Result name(const string_over<Design> &text, size_t *used = nullptr) \
    {                                                                                            \
        return detail::parse<Result>(#name, convert, text.c_str(), used);                        \
    }

SL_PARSE_INTEGER(int, stoi, strtol)
SL_PARSE_INTEGER(long, stol, strtol)
SL_PARSE_INTEGER(long long, stoll, strtoll)
SL_PARSE_INTEGER(unsigned long, stoul, strtoul)
SL_PARSE_INTEGER(unsigned long long, stoull, strtoull)
SL_PARSE_REAL(float, stof, strtof)
SL_PARSE_REAL(double, stod, strtod)
SL_PARSE_REAL(long double, stold, strtold)

#undef SL_PARSE_INTEGER
#undef SL_PARSE_REAL

/* The caller names the result: to_string<sso_string>(42). */
template <class String, class Integer, detail::only_if<std::is_integral<Integer>::value> = 0>
String to_string(Integer value)
{
    const bool is_negative = value < Integer(1) && value != Integer(0);
    const unsigned long long bits = static_cast<unsigned long long>(+value);
    return detail::decimal<String>(is_negative ? 0 - bits : bits, is_negative);
}

template <class String, class Real, detail::only_if<std::is_floating_point<Real>::value> = 0>
String to_string(Real value)
{
    return detail::real_number<String>(value);
}

} // namespace strlab

#endif
