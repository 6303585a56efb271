/* Declares the replacement for std::string, and the streams and functions that use it, in namespace std. */
namespace std
{

using string = strlab::switched_string;
using stringstream = strlab::switched_stream<sl_native_stringstream>;
using istringstream = strlab::switched_stream<sl_native_istringstream>;
using ostringstream = strlab::switched_stream<sl_native_ostringstream>;
using regex = strlab::switched_regex;

using strlab::basic_string;

template <class Char, class Traits, class Allocator, class Design>
struct hash<strlab::basic_string<Char, Traits, Allocator, Design>>
    : hash<strlab::detail::native_string<Char, Traits, Allocator>> {
};

#define SL_STREAM(name)                                                                        \
    template <class Char, class Traits = char_traits<Char>, class Allocator = allocator<Char>> \
    using sl_##name =                                                                          \
        typename conditional<is_same<name<Char, Traits, Allocator>, name<char>>::value,        \
                             strlab::switched_stream<name<char>>, name<Char, Traits, Allocator>>::type
SL_STREAM(basic_stringstream);
SL_STREAM(basic_istringstream);
SL_STREAM(basic_ostringstream);
#undef SL_STREAM

#if __cplusplus >= 201703L && __has_include(<memory_resource>) && (!defined(__GLIBCXX__) || _GLIBCXX_USE_CXX11_ABI)
namespace pmr
{
using string = sl_native_string;
template <class Char, class Traits = char_traits<Char>>
using basic_string = strlab::detail::native_string<Char, Traits, polymorphic_allocator<Char>>;
} // namespace pmr
#endif

using strlab::erase;
using strlab::erase_if;
using strlab::getline;
using strlab::stod;
using strlab::stof;
using strlab::stoi;
using strlab::stol;
using strlab::stold;
using strlab::stoll;
using strlab::stoul;
using strlab::stoull;

#define SL_TO_STRING(Number)                     \
    inline string to_string(Number value)        \
    {                                            \
        return strlab::to_string<string>(value); \
    }
SL_TO_STRING(int)
SL_TO_STRING(long)
SL_TO_STRING(long long)
SL_TO_STRING(unsigned)
SL_TO_STRING(unsigned long)
SL_TO_STRING(unsigned long long)
SL_TO_STRING(float)
SL_TO_STRING(double)
SL_TO_STRING(long double)
#undef SL_TO_STRING

#if __cplusplus >= 201402L
inline namespace literals
{
inline namespace string_literals
{
#define SL_LITERAL(String)                                                \
    inline String operator""s(const String::value_type *text, size_t len) \
    {                                                                     \
        return String(text, len);                                         \
    }
SL_LITERAL(string)
SL_LITERAL(wstring)
SL_LITERAL(u16string)
SL_LITERAL(u32string)
#ifdef __cpp_char8_t
SL_LITERAL(u8string)
#endif
#undef SL_LITERAL
} // namespace string_literals
} // namespace literals
#endif

} // namespace std

/* These are part of the library's symbols, so it is the program's uses that are renamed. */
#define basic_stringstream sl_basic_stringstream
#define basic_istringstream sl_basic_istringstream
#define basic_ostringstream sl_basic_ostringstream
