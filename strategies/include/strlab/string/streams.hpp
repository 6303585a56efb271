/* Writing a string to a stream, and reading a word or a line into one. */
#ifndef STRLAB_STRING_STREAMS_HPP
#define STRLAB_STRING_STREAMS_HPP

#include <istream>
#include <locale>

#include <strlab/string/basic_string.hpp>

namespace strlab
{
namespace detail
{

/* Reaches a buffer's protected pointers, so that a line is taken whole and not a byte at a time. */
struct buffer_access : std::streambuf {
    static sl_bytes unread(std::streambuf &buffer)
    {
        const char *const next = (buffer.*&buffer_access::gptr)();
        const ptrdiff_t len = (buffer.*&buffer_access::egptr)() - next;
        return sl_bytes_of(next, static_cast<size_t>(len < __INT_MAX__ ? len : __INT_MAX__));
    }

    static void skip(std::streambuf &buffer, size_t len)
    {
        (buffer.*&buffer_access::gbump)(static_cast<int>(len));
    }
};

/* Runs `read`, which returns the state to set. An exception sets badbit, and goes on if the stream asks. */
template <class String, class Read>
std::istream &extract(std::istream &in, const String &into, bool keeps_spaces, Read read)
{
    std::ios::iostate state = std::ios::failbit;
    if (std::istream::sentry(in, keeps_spaces)) {
#ifdef __cpp_exceptions
        try {
            state = read(*in.rdbuf());
        } catch (...) {
            try {
                in.setstate(std::ios::badbit);
            } catch (const std::exception &) { // NOLINT: the first exception is the one to pass on
            }
            if (in.exceptions() & std::ios::badbit)
                throw;
            state = into.empty() ? std::ios::failbit : std::ios::goodbit;
        }
#else
        (void)into;
        state = read(*in.rdbuf());
#endif
    }
    in.setstate(state);
    return in;
}

constexpr int end_of_file = std::char_traits<char>::eof();

} // namespace detail

template <class Design> std::ostream &operator<<(std::ostream &out, const string_over<Design> &s)
{
    return detail::print(out, sl_bytes_of(s.data(), s.size()));
}

template <class Design> std::istream &operator>>(std::istream &in, string_over<Design> &word)
{
    return detail::extract(in, word, false, [&](std::streambuf &buffer) -> std::ios::iostate {
        const std::ctype<char> &kinds = std::use_facet<std::ctype<char>>(in.getloc());
        size_t left = in.width() > 0 ? static_cast<size_t>(in.width()) : word.max_size();
        word.clear();
        int next = buffer.sgetc();
        for (; left > 0 && next != detail::end_of_file && !kinds.is(kinds.space, static_cast<char>(next));
             left--) {
            word.push_back(static_cast<char>(next));
            next = buffer.snextc();
        }
        in.width(0);
        return (left > 0 && next == detail::end_of_file ? std::ios::eofbit : std::ios::goodbit) |
               (word.empty() ? std::ios::failbit : std::ios::goodbit);
    });
}

template <class Design> std::istream &getline(std::istream &in, string_over<Design> &line, char end)
{
    return detail::extract(in, line, true, [&](std::streambuf &buffer) -> std::ios::iostate {
        line.clear();
        for (int next; (next = buffer.sgetc()) != detail::end_of_file;) {
            if (static_cast<char>(next) == end) {
                buffer.sbumpc();
                return std::ios::goodbit;
            }
            const sl_bytes unread = detail::buffer_access::unread(buffer);
            if (unread.len == 0) {
                line.push_back(static_cast<char>(buffer.sbumpc()));
                continue;
            }
            const size_t found = detail::find_byte(unread, end, 0),
                         len = found < unread.len ? found : unread.len;
            line.append(unread.data, len);
            detail::buffer_access::skip(buffer, len);
        }
        return line.empty() ? std::ios::eofbit | std::ios::failbit : std::ios::eofbit;
    });
}

template <class Design> std::istream &getline(std::istream &in, string_over<Design> &line)
{
    return strlab::getline(in, line, in.widen('\n'));
}

template <class Design> std::istream &getline(std::istream &&in, string_over<Design> &line, char end)
{
    return strlab::getline(in, line, end);
}

template <class Design> std::istream &getline(std::istream &&in, string_over<Design> &line)
{
    return strlab::getline(in, line);
}

} // namespace strlab

#endif
