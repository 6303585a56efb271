/* A part of record.hpp. Some members of strlab's string class allocate differently from libstdc++'s. This
 * file specialises them for recorded_string, so that the trace (the log of string operations) shows the steps
 * that std::string would take. */
#ifndef STRLAB_RECORD_HPP
#error "include <strlab/record.h> instead"
#endif

namespace strlab
{
namespace detail
{

template <class Iterator>
using can_reread = std::is_convertible<typename std::iterator_traits<Iterator>::iterator_category,
                                       std::forward_iterator_tag>;

template <class Recorded, class Standard>
using if_recorded_and_temporary =
    only_if<std::is_same<typename std::decay<Recorded>::type, recorded_string>::value &&
            std::is_same<Standard, standard_string>::value>;

} // namespace detail

template <>
inline recorded_string::basic_string(size_t count, char byte, const allocator_type &)
    : base(making(), detail::standard_string(count, byte))
{
}

template <> inline recorded_string &recorded_string::append(size_t count, char byte)
{
    owned.append(count, byte);
    return *this;
}

/* A range that can be read only once is gathered in a block that doubles. */
template <>
template <class Iterator>
recorded_string::basic_string(Iterator first, Iterator last, std::false_type)
    : base(making(), detail::can_reread<Iterator>::value ? detail::standard_string(first, last)
                                                         : detail::standard_string())
{
    while (!detail::can_reread<Iterator>::value && first != last) {
        detail::standard_string part;
        for (const size_t room = empty() ? capacity() : size(); first != last;) {
            part.push_back(static_cast<char>(*first));
            ++first;
            if (part.size() >= room)
                break;
        }
        append(part);
    }
}

/* std::string first copies a range into a temporary, unless it is given pointers or its own iterators. */
template <>
template <class Iterator>
recorded_string &recorded_string::splice_range(const_iterator first, const_iterator last, Iterator from,
                                               Iterator to, std::true_type)
{
    if (std::is_convertible<Iterator, const char *>::value ||
        std::is_convertible<Iterator, const_iterator>::value)
        return splice(first, last, detail::bytes_between(from, to));
    return replace(first, last, recorded_string(from, to));
}

template <> inline recorded_string &recorded_string::erase(size_t at, size_t len)
{
    if (at >= size() || len < size() - at)
        return splice(at, len, sl_bytes_of("", 0));
    owned.truncate(at);
    return *this;
}

template <> inline recorded_string::iterator recorded_string::erase(const_iterator first, const_iterator last)
{
    const size_t at = offset_of(first), len = length_between(first, last);
    return (len == 0 ? *this : erase(at, len)).iterator_for(at);
}

namespace detail
{

/* to_string writes its digits through a reference. */
template <> inline recorded_string decimal<recorded_string>(unsigned long long magnitude, bool is_negative)
{
    recorded_string digits = decimal<standard_string>(magnitude, is_negative);
    digits.data();
    return digits;
}

inline size_t length_of(char)
{
    return 1;
}

inline size_t length_of(const char *text)
{
    return bytes_of(text).len;
}

inline size_t length_of(const standard_string &text)
{
    return text.size();
}

#if __cplusplus >= 201703L
inline size_t length_of(std::string_view text)
{
    return text.size();
}
#endif

/* From release 13, libstdc++ reserves room for the whole sum. */
template <class Tail> recorded_string copy_and_append(const recorded_string &head, const Tail &tail)
{
#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE >= 13
    recorded_string sum;
    sum.reserve(head.size() + length_of(tail));
    sum.append(head);
#else
    recorded_string sum(head);
#endif
    sum += tail;
    return sum;
}

inline recorded_string reserve_and_append(sl_bytes head, const recorded_string &tail)
{
    recorded_string sum;
    sum.reserve(head.len + tail.size());
    sum.append(head.data, head.len).append(tail);
    return sum;
}

/* Reads from a stream as libstdc++ does: it empties the string, then appends each run of bytes in the
 * stream's buffer. `ends` is true for the byte at which to stop. Returns that byte, unread, or end_of_file.
 */
template <class Ends> int refill(recorded_string &s, std::streambuf &buffer, size_t most, Ends ends)
{
    s.erase();
    int next = buffer.sgetc();
    for (; s.size() < most && next != end_of_file && !ends(static_cast<char>(next)); next = buffer.sgetc()) {
        const sl_bytes unread = buffer_access::unread(buffer);
        const char *const limit = unread.data + std::min(unread.len, most - s.size());
        if (unread.len == 0) {
            s.push_back(static_cast<char>(buffer.sbumpc()));
            continue;
        }
        const size_t len = static_cast<size_t>(std::find_if(unread.data, limit, ends) - unread.data);
        s.append(unread.data, len);
        buffer_access::skip(buffer, len);
    }
    return next;
}

} // namespace detail

template <> inline std::istream &operator>>(std::istream &in, recorded_string &word)
{
    return detail::extract(in, word, false, [&](std::streambuf &buffer) -> std::ios::iostate {
        const std::ctype<char> &kinds = std::use_facet<std::ctype<char>>(in.getloc());
        const size_t most = in.width() > 0 ? static_cast<size_t>(in.width()) : word.max_size();
        const int next = detail::refill(word, buffer, most, [&](char c) { return kinds.is(kinds.space, c); });
        in.width(0);
        return (word.size() < most && next == detail::end_of_file ? std::ios::eofbit : std::ios::goodbit) |
               (word.empty() ? std::ios::failbit : std::ios::goodbit);
    });
}

template <> inline std::istream &getline(std::istream &in, recorded_string &line, char end)
{
    return detail::extract(in, line, true, [&](std::streambuf &buffer) -> std::ios::iostate {
        if (detail::refill(line, buffer, line.max_size(), [=](char c) { return c == end; }) ==
            detail::end_of_file)
            return line.empty() ? std::ios::eofbit | std::ios::failbit : std::ios::eofbit;
        buffer.sbumpc();
        return std::ios::goodbit;
    });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of declarations
#define SL_SUM(prefix, A, B, sum)                     \
    prefix inline recorded_string operator+(A a, B b) \
    {                                                 \
        return sum;                                   \
    }
// NOLINTEND(bugprone-macro-parentheses)

SL_SUM(template <>, const recorded_string &, const recorded_string &, detail::copy_and_append(a, b))
SL_SUM(template <>, const recorded_string &, const char *, detail::copy_and_append(a, b))
SL_SUM(template <>, const recorded_string &, char, detail::copy_and_append(a, b))
SL_SUM(template <>, const recorded_string &, const detail::standard_string &, detail::copy_and_append(a, b))
SL_SUM(template <>, const char *, const recorded_string &, detail::reserve_and_append(detail::bytes_of(a), b))
SL_SUM(template <>, char, const recorded_string &, detail::reserve_and_append(sl_bytes_of(&a, 1), b))
SL_SUM(template <>, const detail::standard_string &, const recorded_string &, detail::copy_and_append(a, b))
SL_SUM(template <>, recorded_string &&, recorded_string &&,
       std::move(a.size() + b.size() > a.capacity() && a.size() + b.size() <= b.capacity() ? b.insert(0, a)
                                                                                           : a.append(b)))
#if defined(__cpp_lib_string_view) && __cpp_lib_string_view >= 202403L
SL_SUM(template <>, const recorded_string &, std::string_view, detail::copy_and_append(a, b))
SL_SUM(template <>, std::string_view, const recorded_string &,
       detail::reserve_and_append(detail::bytes_of_text(a), b))
#endif

#undef SL_SUM

/* With a temporary std::string, the operators of the class and of its base would be ambiguous. */
template <class Recorded, class Standard, detail::if_recorded_and_temporary<Recorded, Standard> = 0>
recorded_string operator+(Recorded &&a, Standard &&b)
{
    return std::forward<Recorded>(a) + recorded_string(b);
}

template <class Standard, class Recorded, detail::if_recorded_and_temporary<Recorded, Standard> = 0>
recorded_string operator+(Standard &&a, Recorded &&b)
{
    return recorded_string(a) + std::forward<Recorded>(b);
}

} // namespace strlab
