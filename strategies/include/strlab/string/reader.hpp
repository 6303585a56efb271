/* The members of the string class that only read it: sizes, searches and comparisons. */
#ifndef STRLAB_STRING_READER_HPP
#define STRLAB_STRING_READER_HPP

#include <utility>

#include <strlab/string/owner.hpp>
#include <strlab/string/search.hpp>

namespace strlab
{
namespace detail
{

#define SL_SEARCH(name, search, start)                                      \
    size_t name(const self &wanted, size_t from = (start)) const noexcept   \
    {                                                                       \
        return search(owned.view(), wanted.owned.view(), from);             \
    }                                                                       \
    template <class Text, if_text<Text, self> = 0>                          \
    size_t name(const Text &wanted, size_t from = (start)) const            \
    {                                                                       \
        return search(owned.view(), bytes_of_text(wanted), from);           \
    }                                                                       \
    size_t name(const char *wanted, size_t from, size_t len) const noexcept \
    {                                                                       \
        return search(owned.view(), bytes_of(wanted, len), from);           \
    }                                                                       \
    size_t name(const char *wanted, size_t from = (start)) const noexcept   \
    {                                                                       \
        return search(owned.view(), bytes_of(wanted), from);                \
    }                                                                       \
    size_t name(char wanted, size_t from = (start)) const noexcept          \
    {                                                                       \
        return search(owned.view(), sl_bytes_of(&wanted, 1), from);         \
    }

#define SL_TEST_FOR(name)                             \
    bool name(any_text wanted) const noexcept         \
    {                                                 \
        return name##_bytes(bytes_of_text(wanted));   \
    }                                                 \
    bool name(const char *wanted) const noexcept      \
    {                                                 \
        return name##_bytes(bytes_of(wanted));        \
    }                                                 \
    bool name(char wanted) const noexcept             \
    {                                                 \
        return name##_bytes(sl_bytes_of(&wanted, 1)); \
    }

/* What a string is made of. The recorder has its own form of this class. */
template <class Design> class holder
{
protected:
    struct making {
    };

    holder() = default;

    template <class... Arguments>
    holder(making, Arguments &&...arguments) : owned(std::forward<Arguments>(arguments)...)
    {
    }

    owner<Design> owned;
};

template <class Design> class reader : public holder<Design>
{
    using self = string_over<Design>;

public:
    size_t size() const noexcept
    {
        return owned.length();
    }

    size_t length() const noexcept
    {
        return size();
    }

    bool empty() const noexcept
    {
        return size() == 0;
    }

    size_t capacity() const noexcept
    {
        return Design::capacity(owned.get());
    }

    size_t max_size() const noexcept
    {
        return SL_MAX_LENGTH;
    }

    const char *c_str() const noexcept
    {
        return Design::c_str(owned.get());
    }

    std::allocator<char> get_allocator() const noexcept
    {
        return {};
    }

    size_t copy(char *to, size_t len, size_t at = 0) const
    {
        const sl_bytes copied = part(at, len);
        SL_CHECK_IF_PEDANTIC(to != nullptr || copied.len == 0);
        sl_copy_bytes(to, copied.data, copied.len);
        return copied.len;
    }

    operator standard_string() const
    {
        SL_NOTE_STRING_CONVERTED();
        return standard_string(c_str(), size());
    }

#if __cplusplus >= 201703L
    operator std::string_view() const noexcept
    {
        return {c_str(), size()};
    }
#endif

    SL_SEARCH(find, detail::find, 0)
    SL_SEARCH(rfind, detail::rfind, nowhere)
    SL_SEARCH(find_first_of, first<true>, 0)
    SL_SEARCH(find_first_not_of, first<false>, 0)
    SL_SEARCH(find_last_of, last<true>, nowhere)
    SL_SEARCH(find_last_not_of, last<false>, nowhere)

    SL_TEST_FOR(starts_with)
    SL_TEST_FOR(ends_with)
    SL_TEST_FOR(contains)

    int compare(const self &other) const noexcept
    {
        return Design::compare(owned.get(), other.owned.get());
    }

    template <class Text, if_text<Text, self> = 0> int compare(const Text &other) const
    {
        return sl_compare_bytes(owned.view(), bytes_of_text(other));
    }

    int compare(const char *other) const noexcept
    {
        return sl_compare_bytes(owned.view(), bytes_of(other));
    }

    int compare(size_t at, size_t len, const self &other, size_t other_at = 0,
                size_t other_len = nowhere) const
    {
        return sl_compare_bytes(part(at, len), other.part(other_at, other_len));
    }

    template <class Text, if_text<Text, self> = 0>
    int compare(size_t at, size_t len, const Text &other, size_t other_at, size_t other_len = nowhere) const
    {
        return sl_compare_bytes(part(at, len), part_of(bytes_of_text(other), other_at, other_len));
    }

    template <class Text, if_text<Text, self> = 0> int compare(size_t at, size_t len, const Text &other) const
    {
        return sl_compare_bytes(part(at, len), bytes_of_text(other));
    }

    int compare(size_t at, size_t len, const char *other) const
    {
        return sl_compare_bytes(part(at, len), bytes_of(other));
    }

    int compare(size_t at, size_t len, const char *other, size_t other_len) const
    {
        return sl_compare_bytes(part(at, len), bytes_of(other, other_len));
    }

protected:
    using holder<Design>::holder;
    using holder<Design>::owned;

    sl_bytes part(size_t at, size_t len) const
    {
        return part_of(owned.view(), at, len);
    }

private:
    bool starts_with_bytes(sl_bytes wanted) const noexcept
    {
        return wanted.len <= size() && has_at(owned.view(), 0, wanted);
    }

    bool ends_with_bytes(sl_bytes wanted) const noexcept
    {
        return wanted.len <= size() && has_at(owned.view(), size() - wanted.len, wanted);
    }

    bool contains_bytes(sl_bytes wanted) const noexcept
    {
        return detail::find(owned.view(), wanted, 0) != nowhere;
    }
};

#undef SL_SEARCH
#undef SL_TEST_FOR

} // namespace detail
} // namespace strlab

#endif
