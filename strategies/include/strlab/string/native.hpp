/* Names for the standard library's own string, which still hold once <strlab/switch.hpp> has made
 * `std::basic_string` mean ours. */
#ifndef STRLAB_STRING_NATIVE_HPP
#define STRLAB_STRING_NATIVE_HPP

#include <string>
#include <utility>

namespace strlab
{
namespace detail
{

template <class Char, class Traits, class Allocator>
using native_string = std::basic_string<Char, Traits, Allocator>;
template <class Allocator> using std_string = native_string<char, std::char_traits<char>, Allocator>;
using standard_string = std_string<std::allocator<char>>;

#ifdef __cpp_deduction_guides
template <class... Arguments>
auto deduce_native(Arguments &&...arguments)
    -> decltype(std::basic_string(std::forward<Arguments>(arguments)...));
#endif

} // namespace detail
} // namespace strlab

#endif
