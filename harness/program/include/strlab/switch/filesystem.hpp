/* Includes <filesystem> with the library's `string` renamed, and adds members to std::filesystem::path that
 * take and return the class that replaces std::string. */
#if defined(__GLIBCXX__) && _GLIBCXX_RELEASE >= 11
#define string sl_native_string
#include <bits/fs_fwd.h>
#undef string

namespace std::filesystem
{
_GLIBCXX_BEGIN_NAMESPACE_CXX11
namespace __detail
{
inline string_view __effective_range(const strlab::switched_string &source) noexcept
{
    return source;
}
} // namespace __detail
_GLIBCXX_END_NAMESPACE_CXX11
} // namespace std::filesystem
#endif

/* Renaming the type `string` also renames the member path::string(). So a macro inserts new members before
 * is_relative(), a name that occurs just once. The macro `string` is undefined while they are declared. */
// clang-format off
#define string sl_native_string
#pragma push_macro("string")
#undef string
#pragma push_macro("string")
#define string sl_native_string
#define is_relative()                                                      \
    sl_unused() const;                                                     \
    _Pragma("pop_macro(\"string\")")                                       \
    strlab::switched_string string() const                                 \
    {                                                                      \
        return native();                                                   \
    }                                                                      \
    template <class Char, class Traits = std::char_traits<Char>,           \
              class Allocator = std::allocator<Char>>                      \
    auto string(const Allocator &allocator = Allocator()) const            \
    {                                                                      \
        return sl_native_string<Char, Traits, Allocator>(allocator);       \
    }                                                                      \
    _Pragma("pop_macro(\"string\")")                                       \
    bool is_relative()
// clang-format on
#include <filesystem>
#undef is_relative
#undef string

#if defined(__GLIBCXX__) && _GLIBCXX_RELEASE >= 11
namespace std::filesystem
{
_GLIBCXX_BEGIN_NAMESPACE_CXX11
namespace __detail
{
template <> inline constexpr bool __is_path_src<strlab::switched_string> = true;
template <> struct __source_value_type_impl<strlab::switched_string> {
    using type = char;
};
} // namespace __detail
_GLIBCXX_END_NAMESPACE_CXX11
} // namespace std::filesystem
#endif
