/* Owns one handle, and turns a design's statuses into exceptions. A call that throws changes nothing.
 * What programs do most is small and inline; the rest is out of line, to keep their code small. */
#ifndef STRLAB_STRING_OWNER_HPP
#define STRLAB_STRING_OWNER_HPP

#include <strlab/string/standard.hpp>

/* Hooks for an untimed build that counts strings. */
#ifndef SL_NOTE_STRING_MADE
#define SL_NOTE_STRING_MADE() ((void)0)
#define SL_NOTE_STRING_CONVERTED() ((void)0)
#endif

namespace strlab
{
namespace detail
{

template <class Design> class owner
{
public:
    using handle = typename Design::handle;

    owner() noexcept
    {
        SL_NOTE_STRING_MADE();
        make_empty();
    }

    explicit owner(sl_bytes from)
    {
        SL_NOTE_STRING_MADE();
        /* A short literal that fits in the handle becomes two or three stores. */
        if (__builtin_constant_p(from.len) && from.len < 16)
            require(Design::init(&held, from));
        else
            make(from);
    }

    __attribute__((noinline)) owner(sl_bytes first, sl_bytes second)
    {
        SL_NOTE_STRING_MADE();
        if (first.len > joined_on_stack || second.len > joined_on_stack - first.len) {
            make_in_two_steps(first, second);
            return;
        }
        char joined[joined_on_stack];
        sl_copy_bytes(joined, first.data, first.len);
        sl_copy_bytes(joined + first.len, second.data, second.len);
        make(sl_bytes_of(joined, first.len + second.len));
    }

    __attribute__((noinline)) owner(const owner &from, size_t at, size_t len)
    {
        SL_NOTE_STRING_MADE();
        require(Design::slice(&held, &from.held, at, part_of(from.view(), at, len).len));
    }

    __attribute__((noinline)) owner(const owner &from)
    {
        SL_NOTE_STRING_MADE();
        require(Design::copy(&held, &from.held));
    }

    owner(owner &&from) noexcept
    {
        SL_NOTE_STRING_MADE();
        take(from);
    }

    __attribute__((noinline)) owner &operator=(const owner &from) // NOLINT: `assign` handles itself
    {
        require(Design::assign(&held, &from.held));
        return *this;
    }

    owner &operator=(owner &&from) noexcept
    {
        if (SL_LIKELY(this != &from)) {
            Design::drop(&held);
            take(from);
        }
        return *this;
    }

    ~owner()
    {
        Design::drop(&held);
    }

    void swap(owner &other) noexcept
    {
        if (this == &other)
            return;
        handle spare;
        Design::move(&spare, &held);
        Design::move(&held, &other.held);
        Design::move(&other.held, &spare);
    }

    const handle *get() const noexcept
    {
        return &held;
    }

    sl_bytes view() const noexcept
    {
        return Design::view(&held);
    }

    size_t length() const noexcept
    {
        return Design::length(&held);
    }

    char *expose()
    {
        require(Design::expose(&held));
        return const_cast<char *>(Design::c_str(&held));
    }

    __attribute__((noinline)) void reserve(size_t capacity)
    {
        require(Design::reserve(&held, capacity));
    }

    /* A design may round its capacities, so only a copy shows whether there is room to give up. */
    __attribute__((noinline)) void shrink()
    {
        if (Design::capacity(&held) == length())
            return;
        owner copy(view());
        if (Design::capacity(&copy.held) < Design::capacity(&held))
            swap(copy);
    }

    /* Gives the string `len` bytes, of which the new ones have any value, and exposes them. */
    __attribute__((noinline)) char *resize_for_overwrite(size_t len)
    {
        if (len > length()) {
            reserve(len);
            Design::lengthen(&held, len);
        } else {
            truncate(len);
        }
        return expose();
    }

    void push_back(char byte)
    {
        require(Design::push_back(&held, byte));
    }

    __attribute__((noinline)) void append(sl_bytes tail)
    {
        require_room(length(), tail.len);
        require(Design::append(&held, tail));
    }

    __attribute__((noinline)) void truncate(size_t len)
    {
        require(Design::truncate(&held, len));
    }

    void clear() noexcept
    {
        if (length() > 0)
            clear_bytes();
    }

    /* `at` and `removed` are checked and clamped as std::string's are. */
    __attribute__((noinline)) void splice(size_t at, size_t removed, sl_bytes inserted)
    {
        removed = part_of(view(), at, removed).len;
        require_room(length() - removed, inserted.len);
        require(Design::splice(&held, at, removed, inserted));
    }

    __attribute__((noinline)) void fill(size_t at, size_t removed, size_t count, char byte)
    {
        removed = part_of(view(), at, removed).len;
        require_room(length() - removed, count);
        char run[1024];
        __builtin_memset(run, byte, count < sizeof run ? count : sizeof run);
        if (count <= sizeof run)
            return splice(at, removed, sl_bytes_of(run, count));
        if (at + removed < length()) {
            owner filling;
            filling.fill(0, 0, count, byte);
            return splice(at, removed, filling.view());
        }
        /* Only the first two steps can fail. The second takes a shared block for this string alone. */
        reserve(at + count);
        if (at + count <= length())
            splice(at, 1, sl_bytes_of(run, 1));
        truncate(at);
        for (size_t step; count > 0; count -= step) {
            step = count < sizeof run ? count : sizeof run;
            append(sl_bytes_of(run, step));
        }
    }

private:
    static constexpr size_t joined_on_stack = 256;

    static void require_room(size_t len, size_t more)
    {
        require(more > SL_MAX_LENGTH - len ? SL_TOO_LONG : SL_OK);
    }

    void make_empty() noexcept
    {
        (void)Design::init(&held, sl_bytes_of("", 0));
    }

    __attribute__((noinline)) void make(sl_bytes from)
    {
        require_room(0, from.len);
        require(Design::init(&held, from));
    }

    void make_in_two_steps(sl_bytes first, sl_bytes second)
    {
        require_room(first.len, second.len);
        make_empty();
        require(Design::reserve(&held, first.len + second.len));
        append(first);
        append(second);
    }

    void take(owner &from) noexcept
    {
        Design::move(&held, &from.held);
        from.make_empty();
    }

    __attribute__((noinline)) void clear_bytes() noexcept
    {
        if (Design::truncate(&held, size_t(0)) != SL_OK)
            *this = owner();
    }

    handle held;
};

} // namespace detail
} // namespace strlab

#endif
