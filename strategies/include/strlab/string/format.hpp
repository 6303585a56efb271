/* std::format takes the string class as it takes std::string, and not as a range of characters. */
#ifndef STRLAB_STRING_FORMAT_HPP
#define STRLAB_STRING_FORMAT_HPP

#include <strlab/string/standard.hpp>

#ifdef __cpp_lib_format
#include <format>

template <class Char, class Traits, class Allocator, class Design, class OutputChar>
struct std::formatter<strlab::basic_string<Char, Traits, Allocator, Design>, OutputChar>
    : std::formatter<std::basic_string_view<Char, Traits>, OutputChar> {
};
#endif

#endif
