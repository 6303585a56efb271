/* Lets a user's program include libstdc++'s <random> after std::string has been replaced. If strlab included
 * <random> beforehand, as it does <string>, every program would get the names of <math.h>, such as `y1` and
 * `log`.
 *
 * Only one declaration in <random> must keep the library's string: random_device::_M_init, which the library
 * exports. */
#if defined(__GLIBCXX__) && !defined(__clang__)
/* That declaration lies between the two occurrences of the name _M_getval. So the first of them makes
 * `string` a macro for the library's string, and the second removes that macro again. */
#pragma push_macro("string")
#define string sl_native_string
#pragma push_macro("string")
#undef string
#define _M_getval _Pragma("pop_macro(\"string\")") _M_getval
#elif defined(__GLIBCXX__)
/* Clang loses pushed macros in a precompiled header. So for Clang, a macro on the next member,
 * _M_init_pretr1, inserts the exported _M_init and an overload that calls it. Because of its enable_if, Clang
 * prefers that overload to the header's own. */
#define _M_init_pretr1(...)                                                \
    _M_init(const sl_native_string &);                                     \
    void _M_init(const string &token) __attribute__((enable_if(true, ""))) \
    {                                                                      \
        _M_init(sl_native_string(token.data(), token.size()));             \
    }                                                                      \
    void _M_init_pretr1(__VA_ARGS__)
#endif
