/* The members of the string class that hand out its bytes. Those that are not const expose them. In a design
 * that shares its blocks that may take a copy, and so may throw. */
#ifndef STRLAB_STRING_ELEMENTS_HPP
#define STRLAB_STRING_ELEMENTS_HPP

#include <iterator>

#include <strlab/string/reader.hpp>

namespace strlab
{
namespace detail
{

/* Whether a design's `expose` can fail. */
template <class Design> struct may_copy_to_expose : std::true_type {
};

// NOLINTBEGIN(bugprone-exception-escape): `expose` throws only where never_throws is false
template <class Design> class elements : public reader<Design>
{
    static constexpr bool never_throws = !may_copy_to_expose<Design>::value;

public:
    using iterator = standard_string::iterator;
    using const_iterator = standard_string::const_iterator;
    using reverse_iterator = std::reverse_iterator<iterator>;
    using const_reverse_iterator = std::reverse_iterator<const_iterator>;

    const char *data() const noexcept
    {
        return this->c_str();
    }

    char *data() noexcept(never_throws)
    {
        return this->owned.expose();
    }

    const char &operator[](size_t at) const noexcept
    {
        SL_CHECK(at <= this->size());
        return data()[at];
    }

    char &operator[](size_t at) noexcept(never_throws)
    {
        SL_CHECK(at <= this->size());
        return data()[at];
    }

    const char &at(size_t at) const
    {
        require_in_range(at < this->size());
        return data()[at];
    }

    char &at(size_t at)
    {
        require_in_range(at < this->size());
        return data()[at];
    }

    const char &front() const noexcept
    {
        SL_CHECK(!this->empty());
        return data()[0];
    }

    char &front() noexcept(never_throws)
    {
        SL_CHECK(!this->empty());
        return data()[0];
    }

    const char &back() const noexcept
    {
        SL_CHECK(!this->empty());
        return data()[this->size() - 1];
    }

    char &back() noexcept(never_throws)
    {
        SL_CHECK(!this->empty());
        return data()[this->size() - 1];
    }

    iterator begin() noexcept(never_throws)
    {
        return iterator_at<iterator>(data());
    }

    const_iterator begin() const noexcept
    {
        return iterator_at<const_iterator>(data());
    }

    const_iterator cbegin() const noexcept
    {
        return begin();
    }

    iterator end() noexcept(never_throws)
    {
        return iterator_at<iterator>(data() + this->size());
    }

    const_iterator end() const noexcept
    {
        return iterator_at<const_iterator>(data() + this->size());
    }

    const_iterator cend() const noexcept
    {
        return end();
    }

    reverse_iterator rbegin() noexcept(never_throws)
    {
        return reverse_iterator(end());
    }

    const_reverse_iterator rbegin() const noexcept
    {
        return const_reverse_iterator(end());
    }

    const_reverse_iterator crbegin() const noexcept
    {
        return rbegin();
    }

    reverse_iterator rend() noexcept(never_throws)
    {
        return reverse_iterator(begin());
    }

    const_reverse_iterator rend() const noexcept
    {
        return const_reverse_iterator(begin());
    }

    const_reverse_iterator crend() const noexcept
    {
        return rend();
    }

protected:
    using reader<Design>::reader;
};
// NOLINTEND(bugprone-exception-escape)

} // namespace detail
} // namespace strlab

#endif
