/* Replacements for std::basic_string and the string streams, whose members take or return the library's own
 * string. Here they use `switched_string`, the class that replaces std::string. */
namespace strlab
{

/* Strings of other characters, traits or allocators keep the library's representation.
 * std::decay keeps the base's constructors out of the deduction of this template's arguments. */
template <class Char, class Traits = std::char_traits<Char>, class Allocator = std::allocator<Char>,
          class Design = switched_design>
class basic_string : public std::decay<detail::native_string<Char, Traits, Allocator>>::type
{
    using native = typename std::decay<detail::native_string<Char, Traits, Allocator>>::type;

public:
    using native::native;
    using native::operator=;
    basic_string() = default;

    basic_string(const native &from) : native(from)
    {
    }

    basic_string(native &&from) noexcept : native(std::move(from))
    {
    }
};

#ifdef __cpp_deduction_guides
/* Arguments deduce what they would deduce for the library's string. */
template <class... Arguments, class Native = decltype(detail::deduce_native(std::declval<Arguments>()...))>
basic_string(Arguments &&...) -> basic_string<typename Native::value_type, typename Native::traits_type,
                                              typename Native::allocator_type>;

template <class Char, class Traits, class Allocator, class Design, class... Rest>
basic_string(const basic_string<Char, Traits, Allocator, Design> &, Rest &&...)
    -> basic_string<Char, Traits, Allocator, Design>;

template <class Char, class Allocator = std::allocator<Char>>
basic_string(std::initializer_list<Char>, const Allocator & = Allocator())
    -> basic_string<Char, std::char_traits<Char>, Allocator>;
#endif

template <class Stream> class switched_stream : public Stream
{
public:
    using Stream::Stream;

    switched_string str() const &
    {
        return copy_of_text();
    }

    /* From C++20 on, this leaves the stream empty. */
    switched_string str() &&
    {
        switched_string text = copy_of_text();
#if __cplusplus > 201703L
        (void)static_cast<Stream &&>(*this).str();
#endif
        return text;
    }

    void str(const detail::standard_string &text)
    {
        Stream::str(text);
    }

    /* The library's other overloads, such as that for a temporary or a view. */
    template <class Argument>
    auto str(Argument &&argument) -> decltype(std::declval<Stream &>().str(std::forward<Argument>(argument)))
    {
        return Stream::str(std::forward<Argument>(argument));
    }

private:
    /* Copies straight from the stream's buffer if that is known to hold the whole text. Copying through the
     * library's string would make the replacement look slower than it is. */
    switched_string copy_of_text() const
    {
#ifdef __GLIBCXX__
        struct areas : std::streambuf {
            static switched_string text(const std::stringbuf &buffer)
            {
                const char *const put = (buffer.*&areas::pptr)(), *const got = (buffer.*&areas::egptr)();
                if (!put)
                    return buffer.str();
                const char *const start = (buffer.*&areas::pbase)();
                return switched_string(start, got && got > put ? got : put);
            }
        };
        return areas::text(*this->rdbuf());
#else
        return Stream::str();
#endif
    }
};

class switched_regex : public std::basic_regex<char>
{
public:
    using std::basic_regex<char>::basic_regex;
    using std::basic_regex<char>::operator=;
    switched_regex() = default;

    template <class Design>
    explicit switched_regex(const string_over<Design> &pattern, flag_type flags = ECMAScript)
        : std::basic_regex<char>(pattern.data(), pattern.size(), flags)
    {
    }
};

} // namespace strlab
