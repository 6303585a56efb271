/* Lets the program include libstdc++'s <random> after the switch. Reading it first would give every program
 * the names of <math.h>, such as `y1` and `log`.
 *
 * Only one of its declarations must keep the library's string: random_device::_M_init, which the library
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
/* Clang loses pushed macros in a precompiled header. So the member after it, whose name occurs once, is
 * replaced with the exported declaration and an overload that calls it. Clang prefers an overload with
 * enable_if. */
#define _M_init_pretr1(...)                                                \
    _M_init(const sl_native_string &);                                     \
    void _M_init(const string &token) __attribute__((enable_if(true, ""))) \
    {                                                                      \
        _M_init(sl_native_string(token.data(), token.size()));             \
    }                                                                      \
    void _M_init_pretr1(__VA_ARGS__)
#endif
