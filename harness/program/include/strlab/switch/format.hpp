/* Makes std::format and std::vformat return the class that replaces std::string. library.hpp has renamed the
 * library's own vformat. */
#ifdef __cpp_lib_format
namespace strlab::detail
{

/* Collects text 256 bytes at a time, as libstdc++ does, so that the result is allocated as often. */
struct format_buffer {
    using value_type = char;

    switched_string text;
    char held[256];
    size_t count = 0;

    void flush()
    {
        text.append(held, count);
        count = 0;
    }

    void push_back(char byte)
    {
        if (count == sizeof held)
            flush();
        held[count++] = byte;
    }
};

template <class... Arguments> switched_string formatted(const Arguments &...arguments)
{
    format_buffer buffer;
    std::vformat_to(std::back_inserter(buffer), arguments...);
    buffer.flush();
    return std::move(buffer.text);
}

} // namespace strlab::detail

namespace std
{

/* These are templates only so that a file which does not call them does not compile all of <format>. */
template <class Pattern = string_view> string vformat(string_view pattern, format_args arguments)
{
    return strlab::detail::formatted(Pattern(pattern), arguments);
}

template <class Pattern = string_view>
string vformat(const locale &place, string_view pattern, format_args arguments)
{
    return strlab::detail::formatted(place, Pattern(pattern), arguments);
}

template <class Pattern = wstring_view> wstring vformat(wstring_view pattern, wformat_args arguments)
{
    return std::sl_native_vformat(Pattern(pattern), arguments);
}

template <class Pattern = wstring_view>
wstring vformat(const locale &place, wstring_view pattern, wformat_args arguments)
{
    return std::sl_native_vformat(place, Pattern(pattern), arguments);
}

/* A macro cannot rename std::format, since members have that name too. This overload wins by its constraint.
 */
template <class... Arguments>
requires true string format(format_string<Arguments...> pattern, Arguments &&...arguments)
{
    return std::vformat(pattern.get(), std::make_format_args(arguments...));
}

template <class... Arguments>
requires true string format(const locale &place, format_string<Arguments...> pattern,
                            Arguments &&...arguments)
{
    return std::vformat(place, pattern.get(), std::make_format_args(arguments...));
}

} // namespace std
#endif
