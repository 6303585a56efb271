/* strlab::recorded_string: a std::string that records what is done to it. See record.h.
 *
 * recorded_string is the class of <strlab/string.hpp>, with a real std::string as its storage. The class also
 * derives from std::string, for templates that deduce a std::basic_string. */
#include <strlab/record.h>

#ifndef STRLAB_RECORD_HPP
#define STRLAB_RECORD_HPP

#include <strlab/record_core.hpp>
#include <strlab/string/format.hpp>
#include <strlab/string/numbers.hpp>
#include <strlab/string/operators.hpp>
#include <strlab/string/streams.hpp>

namespace strlab
{

struct recording_design {
    using handle = detail::traced_text;

    static size_t capacity(const handle *s)
    {
        return s->value().capacity();
    }

    static const char *c_str(const handle *s)
    {
        return s->view().data;
    }

    static bool equal(const handle *a, const handle *b)
    {
        const size_t seen = a->length() == b->length() ? bytes_compared(a->value(), b->value()) : 0;
        const uint64_t first = a->use(0, seen);
        sl_record_equal(first, b->use(0, seen));
        return a->value() == b->value();
    }

    static int compare(const handle *a, const handle *b)
    {
        const size_t seen = bytes_compared(a->value(), b->value());
        const uint64_t first = a->use(0, seen);
        sl_record_compare(first, b->use(0, seen));
        return a->value().compare(b->value());
    }

private:
    static size_t bytes_compared(const detail::standard_string &a, const detail::standard_string &b)
    {
        const char *const start = a.c_str(), *const end = start + std::min(a.size(), b.size());
        return static_cast<size_t>(std::mismatch(start, end, b.c_str()).first - start) + 1;
    }
};

using recorded_string = string_over<recording_design>;

namespace detail
{

template <> class holder<recording_design> : public standard_string
{
public:
#ifndef STRLAB_SWITCH_HPP
    /* std::filesystem::path has no constructor for a class derived from std::string, so this converts to it.
     */
    template <class Path, char = Path::preferred_separator> operator Path() const
    {
        return Path(owned.view().data, owned.value().c_str() + owned.length());
    }
#endif

protected:
    struct making {
    };

    holder() noexcept : owned(*this)
    {
    }

    template <class... Arguments>
    holder(making, Arguments &&...arguments) : owned(*this, std::forward<Arguments>(arguments)...)
    {
    }

    holder(const holder &from) : standard_string(), owned(*this, from.owned) // NOLINT: `owned` copies
    {
    }

    holder(holder &&from) noexcept : owned(*this, std::move(from.owned))
    {
    }

    holder &operator=(const holder &from) // NOLINT: `owned` handles itself
    {
        owned = from.owned;
        return *this;
    }

    holder &operator=(holder &&from) noexcept
    {
        owned = std::move(from.owned);
        return *this;
    }

    traced_text owned;
    friend struct std::hash<recorded_string>;
};

} // namespace detail
} // namespace strlab

#include <strlab/record_members.hpp>

namespace std
{

/* The standard forbids these additions, but without them std::erase(s, c) would edit the base class's string,
 * and nothing would be recorded. */
using strlab::erase;
using strlab::erase_if;
using strlab::getline;

template <> struct hash<strlab::recorded_string> {
    using argument_type = strlab::recorded_string;
    using result_type = size_t;

    size_t operator()(const strlab::recorded_string &s) const noexcept
    {
        sl_record_hash(
            static_cast<const strlab::detail::holder<strlab::recording_design> &>(s).owned.use_all());
        return hash<strlab::detail::standard_string>()(s);
    }
};

} // namespace std

#endif
