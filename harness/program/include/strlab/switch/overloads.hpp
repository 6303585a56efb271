/* Overloads of standard function templates, such as std::quoted, for the class that replaces std::string. The
 * originals deduce their argument as a std::basic_string, and so reject that class. */
#if __cplusplus >= 201402L
namespace strlab
{

/* The result of std::quoted. It refers to the string, and each stream operator uses a temporary standard
 * copy. */
template <class String> struct quoted_string {
    String &text;
    char quote, escape;

    friend std::ostream &operator<<(std::ostream &out, const quoted_string &quoted)
    {
        return out << std::quoted(detail::standard_string(quoted.text.data(), quoted.text.size()),
                                  quoted.quote, quoted.escape);
    }

    friend std::istream &operator>>(std::istream &in, const quoted_string &quoted)
    {
        detail::standard_string text = quoted.text;
        in >> std::quoted(text, quoted.quote, quoted.escape);
        quoted.text = text;
        return in;
    }
};

} // namespace strlab

namespace std
{

template <class Design>
strlab::quoted_string<const strlab::string_over<Design>> quoted(const strlab::string_over<Design> &text,
                                                                char quote = '"', char escape = '\\')
{
    return {text, quote, escape};
}

template <class Design>
strlab::quoted_string<strlab::string_over<Design>> quoted(strlab::string_over<Design> &text, char quote = '"',
                                                          char escape = '\\')
{
    return {text, quote, escape};
}

} // namespace std
#endif

namespace std
{

#define SL_REGEX_TEST(name)                                                      \
    template <class Design, class... Rest>                                       \
    bool name(const strlab::string_over<Design> &text, Rest &&...rest)           \
    {                                                                            \
        return std::name(text.begin(), text.end(), std::forward<Rest>(rest)...); \
    }
SL_REGEX_TEST(regex_match)
SL_REGEX_TEST(regex_search)
#undef SL_REGEX_TEST

template <class Design>
strlab::string_over<Design>
regex_replace(const strlab::string_over<Design> &text, const basic_regex<char> &pattern,
              const sl_native_string &format,
              regex_constants::match_flag_type flags = regex_constants::match_default)
{
    strlab::string_over<Design> result;
    std::regex_replace(back_inserter(result), text.begin(), text.end(), pattern, format, flags);
    return result;
}

template <class Design>
strlab::string_over<Design>
regex_replace(const char *text, const basic_regex<char> &pattern, const strlab::string_over<Design> &format,
              regex_constants::match_flag_type flags = regex_constants::match_default)
{
    strlab::string_over<Design> result;
    std::regex_replace(back_inserter(result), text, text + char_traits<char>::length(text), pattern,
                       format.c_str(), flags);
    return result;
}

#define SL_COMPARE_MATCH(op)                                                                    \
    template <class Iterator, class Design>                                                     \
    bool operator op(const sub_match<Iterator> &match, const strlab::string_over<Design> &text) \
    {                                                                                           \
        return match.str() op text;                                                             \
    }                                                                                           \
    template <class Iterator, class Design>                                                     \
    bool operator op(const strlab::string_over<Design> &text, const sub_match<Iterator> &match) \
    {                                                                                           \
        return text op match.str();                                                             \
    }
SL_COMPARE_MATCH(==)
SL_COMPARE_MATCH(!=)
SL_COMPARE_MATCH(<)
SL_COMPARE_MATCH(<=)
SL_COMPARE_MATCH(>)
SL_COMPARE_MATCH(>=)
#undef SL_COMPARE_MATCH

} // namespace std
