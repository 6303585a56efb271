/* The string class: std::string's interface over any design. This file makes and edits strings.
 * The other members are in its bases, elements.hpp and reader.hpp. */
#ifndef STRLAB_STRING_BASIC_STRING_HPP
#define STRLAB_STRING_BASIC_STRING_HPP

#include <initializer_list>

#include <strlab/string/elements.hpp>

namespace strlab
{

/* The overloads that every edit has. `place` is the parameters that come before the bytes, and `arguments` is
 * what they pass on to `edit`. */
#define SL_LIST(...) __VA_ARGS__
#define SL_EDIT(name, edit, place, arguments)                                             \
    basic_string &name(place const basic_string &from, size_t from_at, size_t len = npos) \
    {                                                                                     \
        return edit(arguments from.part(from_at, len));                                   \
    }                                                                                     \
    template <class Text, if_text<Text> = 0> basic_string &name(place const Text &from)   \
    {                                                                                     \
        return edit(arguments detail::bytes_of_text(from));                               \
    }                                                                                     \
    template <class Text, if_text<Text> = 0>                                              \
    basic_string &name(place const Text &from, size_t from_at, size_t len = npos)         \
    {                                                                                     \
        return edit(arguments part_of_text(from, from_at, len));                          \
    }                                                                                     \
    basic_string &name(place const char *from, size_t len)                                \
    {                                                                                     \
        return edit(arguments detail::bytes_of(from, len));                               \
    }                                                                                     \
    basic_string &name(place const char *from)                                            \
    {                                                                                     \
        return edit(arguments detail::bytes_of(from));                                    \
    }                                                                                     \
    basic_string &name(place std::initializer_list<char> list)                            \
    {                                                                                     \
        return edit(arguments sl_bytes_of(list.begin(), list.size()));                    \
    }

template <class Design>
class basic_string<char, std::char_traits<char>, std::allocator<char>, Design>
    : public detail::elements<Design>
{
    using base = detail::elements<Design>;
    using base::owned;
    using base::part;
    using typename base::making;
    template <class Text> using if_text = detail::if_text<Text, basic_string>;
    friend struct detail::access;
    friend class detail::reader<Design>;

public:
    using traits_type = std::char_traits<char>;
    using value_type = char;
    using allocator_type = std::allocator<char>;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = char &;
    using const_reference = const char &;
    using pointer = char *;
    using const_pointer = const char *;
    using typename base::const_iterator;
    using typename base::iterator;

    static constexpr size_t npos = detail::nowhere;

    using base::c_str;
    using base::cbegin;
    using base::cend;
    using base::data;
    using base::size;

    basic_string() = default;
    basic_string(const basic_string &) = default;
    basic_string(basic_string &&) noexcept = default;
    basic_string &operator=(const basic_string &) = default;
    basic_string &operator=(basic_string &&) noexcept = default;

    explicit basic_string(const allocator_type &) noexcept
    {
    }

    basic_string(const basic_string &from, const allocator_type &) : base(from)
    {
    }

    basic_string(basic_string &&from, const allocator_type &) noexcept : base(std::move(from))
    {
    }

    basic_string(const basic_string &from, size_t at, const allocator_type & = allocator_type())
        : basic_string(from, at, npos)
    {
    }

    basic_string(const basic_string &from, size_t at, size_t len, const allocator_type & = allocator_type())
        : base(making(), from.owned, at, len)
    {
    }

    basic_string(const char *from, size_t len, const allocator_type & = allocator_type())
        : base(making(), detail::bytes_to_make(from, len))
    {
    }

    basic_string(const char *from, const allocator_type & = allocator_type())
        : base(making(), detail::bytes_to_make(from))
    {
    }

    basic_string(size_t count, char byte, const allocator_type & = allocator_type())
    {
        append(count, byte);
    }

    basic_string(std::initializer_list<char> list, const allocator_type & = allocator_type())
        : basic_string(list.begin(), list.size())
    {
    }

    template <class Iterator, detail::if_iterator<Iterator> = 0>
    basic_string(Iterator first, Iterator last, const allocator_type & = allocator_type())
        : basic_string(first, last, detail::is_contiguous<Iterator>())
    {
    }

    template <class Text, if_text<Text> = 0, detail::only_if<!detail::is_standard_string<Text>::value> = 0>
    explicit basic_string(const Text &from, const allocator_type & = allocator_type())
        : base(making(), detail::bytes_of_text(from))
    {
    }

    template <class Text, if_text<Text> = 0>
    basic_string(const Text &from, size_t at, size_t len = npos, const allocator_type & = allocator_type())
        : base(making(), part_of_text(from, at, len))
    {
    }

    template <class Standard, detail::only_if<detail::is_standard_string<Standard>::value> = 0>
    basic_string(const Standard &from, const allocator_type & = allocator_type())
        : base(making(), detail::bytes_of_standard(from))
    {
        SL_NOTE_STRING_CONVERTED();
    }

#if __cplusplus > 202002L
    basic_string(std::nullptr_t) = delete;
    basic_string &operator=(std::nullptr_t) = delete;
#endif

    template <class Text, if_text<Text> = 0> basic_string &operator=(const Text &from)
    {
        return assign(from);
    }

    basic_string &operator=(const char *from)
    {
        return assign(from);
    }

    basic_string &operator=(char byte)
    {
        return assign(&byte, 1);
    }

    basic_string &operator=(std::initializer_list<char> list)
    {
        return assign(list);
    }

    basic_string substr(size_t at = 0, size_t len = npos) const
    {
        return basic_string(*this, at, len);
    }

    /* Size */

    void reserve(size_t capacity)
    {
        owned.reserve(capacity);
    }

    void reserve()
    {
        shrink_to_fit();
    }

    void shrink_to_fit()
    {
        owned.shrink();
    }

    void resize(size_t len, char byte = '\0')
    {
        if (len > size())
            append(len - size(), byte);
        else if (len < size())
            owned.truncate(len);
    }

#ifdef __cpp_lib_string_resize_and_overwrite
    template <class Operation> void resize_and_overwrite(size_t room, Operation overwrite)
    {
        /* The operation may write the terminator's place too, and empty strings may share theirs. */
        char no_bytes = '\0';
        char *const bytes = room > 0 ? owned.resize_for_overwrite(room) : &no_bytes;
        const size_t len = static_cast<size_t>(std::move(overwrite)(bytes + 0, room + 0));
        SL_CHECK_IN_DEBUG(len <= room);
        bytes[room] = '\0';
        resize(len);
    }
#endif

    void clear() noexcept
    {
        owned.clear();
    }

    void push_back(char byte)
    {
        owned.push_back(byte);
    }

    void pop_back()
    {
        SL_CHECK(!this->empty());
        owned.truncate(size() - 1);
    }

    void swap(basic_string &other) noexcept
    {
        owned.swap(other.owned);
    }

    /* Edits. Each takes its bytes from any of these sources. */

    basic_string &assign(const basic_string &from)
    {
        return *this = from;
    }

    basic_string &assign(basic_string &&from) noexcept
    {
        return *this = std::move(from);
    }

    basic_string &append(const basic_string &from)
    {
        return append_bytes(from.owned.view());
    }

    basic_string &insert(size_t at, const basic_string &from)
    {
        return splice(at, 0, from.owned.view());
    }

    basic_string &replace(size_t at, size_t removed, const basic_string &from)
    {
        return splice(at, removed, from.owned.view());
    }

    basic_string &replace(const_iterator first, const_iterator last, const basic_string &from)
    {
        return splice(first, last, from.owned.view());
    }

    SL_EDIT(assign, splice, SL_LIST(), SL_LIST(0, npos, ))
    SL_EDIT(append, append_bytes, SL_LIST(), SL_LIST())
    SL_EDIT(insert, splice, SL_LIST(size_t at, ), SL_LIST(at, 0, ))
    SL_EDIT(replace, splice, SL_LIST(size_t at, size_t removed, ), SL_LIST(at, removed, ))
    SL_EDIT(replace, splice, SL_LIST(const_iterator first, const_iterator last, ), SL_LIST(first, last, ))

    basic_string &assign(size_t count, char byte)
    {
        return replace(0, npos, count, byte);
    }

    basic_string &append(size_t count, char byte)
    {
        return replace(size(), 0, count, byte);
    }

    basic_string &insert(size_t at, size_t count, char byte)
    {
        return replace(at, 0, count, byte);
    }

    basic_string &replace(size_t at, size_t removed, size_t count, char byte)
    {
        owned.fill(at, removed, count, byte);
        return *this;
    }

    basic_string &replace(const_iterator first, const_iterator last, size_t count, char byte)
    {
        return replace(offset_of(first), length_between(first, last), count, byte);
    }

    template <class Iterator, detail::if_iterator<Iterator> = 0>
    basic_string &assign(Iterator first, Iterator last)
    {
        return replace(cbegin(), cend(), first, last);
    }

    template <class Iterator, detail::if_iterator<Iterator> = 0>
    basic_string &append(Iterator first, Iterator last)
    {
        return replace(cend(), cend(), first, last);
    }

    template <class Iterator, detail::if_iterator<Iterator> = 0>
    basic_string &replace(const_iterator first, const_iterator last, Iterator from, Iterator to)
    {
        SL_CHECK_RANGE(from, to);
        return splice_range(first, last, from, to, detail::is_contiguous<Iterator>());
    }

    iterator insert(const_iterator place, char byte)
    {
        return insert(place, 1, byte);
    }

    iterator insert(const_iterator place, size_t count, char byte)
    {
        const size_t at = offset_of(place);
        return insert(at, count, byte).iterator_for(at);
    }

    template <class Iterator, detail::if_iterator<Iterator> = 0>
    iterator insert(const_iterator place, Iterator first, Iterator last)
    {
        const size_t at = offset_of(place);
        return replace(place, place, first, last).iterator_for(at);
    }

    iterator insert(const_iterator place, std::initializer_list<char> list)
    {
        return insert(place, list.begin(), list.end());
    }

    basic_string &erase(size_t at = 0, size_t len = npos)
    {
        if (at + part(at, len).len < size())
            return splice(at, len, sl_bytes_of("", 0));
        resize(at);
        return *this;
    }

    iterator erase(const_iterator place)
    {
        return erase(place, place + 1);
    }

    iterator erase(const_iterator first, const_iterator last)
    {
        const size_t at = offset_of(first);
        return erase(at, length_between(first, last)).iterator_for(at);
    }

    basic_string &operator+=(const basic_string &tail)
    {
        return append(tail);
    }

    template <class Text, if_text<Text> = 0> basic_string &operator+=(const Text &tail)
    {
        return append(tail);
    }

    basic_string &operator+=(const char *tail)
    {
        return append(tail);
    }

    basic_string &operator+=(std::initializer_list<char> list)
    {
        return append(list);
    }

    basic_string &operator+=(char byte)
    {
        push_back(byte);
        return *this;
    }

#ifdef __cpp_lib_containers_ranges
    template <detail::range_of_bytes Range>
    basic_string(std::from_range_t, Range &&range, const allocator_type & = allocator_type())
        : base(making(), detail::bytes_of_range(range))
    {
    }

    template <detail::range_of_chars Range>
    basic_string(std::from_range_t, Range &&range, const allocator_type & = allocator_type())
    {
        if constexpr (std::ranges::forward_range<Range> || std::ranges::sized_range<Range>)
            reserve(static_cast<size_t>(std::ranges::distance(range)));
        for (auto next = std::ranges::begin(range); next != std::ranges::end(range); ++next)
            push_back(static_cast<char>(*next));
    }

    template <detail::range_of_chars Range> basic_string &assign_range(Range &&range)
    {
        return replace_with_range(cbegin(), cend(), range);
    }

    template <detail::range_of_chars Range> basic_string &append_range(Range &&range)
    {
        return replace_with_range(cend(), cend(), range);
    }

    template <detail::range_of_chars Range> iterator insert_range(const_iterator place, Range &&range)
    {
        const size_t at = offset_of(place);
        return replace_with_range(place, place, range).iterator_for(at);
    }

    template <detail::range_of_chars Range>
    basic_string &replace_with_range(const_iterator first, const_iterator last, Range &&range)
    {
        /* The range may be this string, and reading that may move a shared block. */
        const size_t at = offset_of(first), removed = length_between(first, last);
        if constexpr (detail::range_of_bytes<Range>)
            return splice(at, removed, detail::bytes_of_range(range));
        else
            return replace(at, removed, basic_string(std::from_range, range));
    }
#endif

private:
    basic_string(sl_bytes first, sl_bytes second, making) : base(making(), first, second)
    {
    }

    template <class Iterator>
    basic_string(Iterator first, Iterator last, std::true_type /* contiguous */)
        : base(making(), detail::bytes_between(first, last))
    {
    }

    template <class Iterator> basic_string(Iterator first, Iterator last, std::false_type)
    {
        for (; first != last; ++first)
            push_back(static_cast<char>(*first));
    }

    template <class Text> static sl_bytes part_of_text(const Text &text, size_t at, size_t len)
    {
        return detail::part_of(detail::bytes_of_text(text), at, len);
    }

    size_t offset_of(const_iterator place) const noexcept
    {
        const size_t at = static_cast<size_t>(place - cbegin());
        SL_CHECK_IF_PEDANTIC(at <= size());
        return at;
    }

    size_t length_between(const_iterator first, const_iterator last) const noexcept
    {
        SL_CHECK_IF_PEDANTIC(first <= last && last <= cend());
        return static_cast<size_t>(last - first);
    }

    iterator iterator_for(size_t at)
    {
        return detail::iterator_at<iterator>(data() + at);
    }

    basic_string &append_bytes(sl_bytes tail)
    {
        owned.append(tail);
        return *this;
    }

    basic_string &splice(size_t at, size_t removed, sl_bytes inserted)
    {
        owned.splice(at, removed, inserted);
        return *this;
    }

    basic_string &splice(const_iterator first, const_iterator last, sl_bytes inserted)
    {
        return splice(offset_of(first), length_between(first, last), inserted);
    }

    template <class Iterator>
    basic_string &splice_range(const_iterator first, const_iterator last, Iterator from, Iterator to,
                               std::true_type /* contiguous */)
    {
        return splice(first, last, detail::bytes_between(from, to));
    }

    template <class Iterator>
    basic_string &splice_range(const_iterator first, const_iterator last, Iterator from, Iterator to,
                               std::false_type)
    {
        return replace(first, last, basic_string(from, to));
    }
};

#undef SL_EDIT
#undef SL_LIST

#if __cplusplus < 201703L
template <class Design>
constexpr size_t basic_string<char, std::char_traits<char>, std::allocator<char>, Design>::npos;
#endif

} // namespace strlab

#endif
