/* std::string from whichever library this file is compiled against, or a class with its interface:
 *
 *   libstdcxx       GNU's: 32 bytes, of which 15 hold a short string
 *   libstdcxx-cow   GNU's old ABI (-D_GLIBCXX_USE_CXX11_ABI=0): a pointer to a counted block
 *   libcxx          LLVM's: 24 bytes, of which 22 hold a short string
 *   fbstring        Folly's (-DSTD_STRING_FOLLY): 24 bytes, of which 23; a counted block from 255 bytes
 *
 * Reads go through const references, since in the old ABI mutable access unshares the block. */
#if defined(STD_STRING_FOLLY) && !defined(NDEBUG)
#define NDEBUG /* or every call checks the class's invariants */
#endif

#include <new>
#include <stdexcept>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include <strlab/strategy.h>

#include "loaded_file.h"

#ifdef STD_STRING_FOLLY
#include <folly/FBString.h>
using wrapped_string = folly::fbstring;

/* These two probes are all that fbstring takes from libfolly, which is not linked: as it loads it maps pages
 * that would count as the strings', and it brings twenty libraries into every worker. jemalloc is loaded only
 * to serve malloc. */
bool folly::detail::UsingJEMallocInitializer::operator()() const noexcept
{
    return nallocx != nullptr; /* a weak symbol */
}

bool folly::detail::UsingTCMallocInitializer::operator()() const noexcept
{
    return false;
}
#else
using wrapped_string = std::string;
#endif

struct sl_str {
    wrapped_string text;
};

namespace std_string
{
namespace
{

#if defined(STD_STRING_FOLLY)
constexpr const char *name = "fbstring";
constexpr const char *summary = "Folly's fbstring, which keeps short strings inline and shares long ones";
constexpr const char *layout = "up to 23 bytes of text, or else a pointer, the length and the capacity";
constexpr const char *library = "Folly";
constexpr bool shares = true;
#elif defined(_LIBCPP_VERSION)
constexpr const char *name = "libcxx";
constexpr const char *summary = "std::string of LLVM's libc++";
constexpr const char *layout = "up to 22 bytes of text, or else a pointer, the length and the capacity";
constexpr const char *library = "libc++ " SL_TEXT(_LIBCPP_VERSION);
constexpr bool shares = false;
#elif defined(__GLIBCXX__)
constexpr bool shares = !_GLIBCXX_USE_CXX11_ABI;
constexpr const char *name = shares ? "libstdcxx-cow" : "libstdcxx";
constexpr const char *summary =
    shares ? "std::string of GNU's libstdc++, old copy-on-write ABI" : "std::string of GNU's libstdc++";
constexpr const char *layout = shares ? "only a pointer, to text that follows the count and the length"
                                      : "a pointer, the length, and up to 15 bytes of text";
constexpr const char *library = "libstdc++ " SL_TEXT(_GLIBCXX_RELEASE) " (" SL_TEXT(__GLIBCXX__) ")";
#else
#error "this peer needs libstdc++ or libc++"
#endif

/* Clang needs the attribute to inline a slot. GCC inlines without it, and rejects it on some of these. */
#ifdef __clang__
#define STD_STRING_SLOT SL_INLINE
#else
#define STD_STRING_SLOT inline
#endif

/* A std::string call that throws has no effect, which is what the contract asks. */
template <typename Action> SL_INLINE sl_status attempt(Action action) noexcept
{
    try {
        action();
        return SL_OK;
    } catch (const std::length_error &) {
        return SL_TOO_LONG;
    } catch (...) {
        return SL_NO_MEMORY;
    }
}

STD_STRING_SLOT sl_status init(sl_str *s, sl_bytes from)
{
    return attempt([=] { new (s) sl_str{wrapped_string(from.data, from.len)}; });
}

STD_STRING_SLOT sl_status copy(sl_str *s, const sl_str *from)
{
    return attempt([=] { new (s) sl_str(*from); });
}

STD_STRING_SLOT void drop(sl_str *s)
{
    s->~sl_str();
}

STD_STRING_SLOT sl_bytes view(const sl_str *s)
{
    return sl_bytes_of(s->text.data(), s->text.size());
}

#ifdef STD_STRING_FOLLY
/* Its `replace` overwrites before it grows, so a failure would leave half an edit. This grows first. */
STD_STRING_SLOT void replace(wrapped_string &text, size_t at, size_t removed, sl_bytes inserted)
{
    if (inserted.len > removed) {
        text.insert(at + removed, inserted.data + removed, inserted.len - removed);
        inserted.len = removed;
    }
    text.replace(at, removed, inserted.data, inserted.len);
}
#else
STD_STRING_SLOT void replace(wrapped_string &text, size_t at, size_t removed, sl_bytes inserted)
{
    text.replace(at, removed, inserted.data, inserted.len);
}
#endif

STD_STRING_SLOT sl_status splice(sl_str *s, size_t at, size_t removed, sl_bytes inserted)
{
    return attempt([=] {
        /* A shared block is let go before it is read from, and another thread may then free it. */
        if (shares && SL_UNLIKELY(sl_points_into(inserted.data, view(s)))) {
            const std::string own(inserted.data, inserted.len);
            replace(s->text, at, removed, sl_bytes_of(own.data(), own.size()));
        } else if (inserted.len == 0) {
            s->text.erase(at, removed);
        } else {
            replace(s->text, at, removed, inserted);
        }
    });
}

STD_STRING_SLOT void move(sl_str *s, sl_str *from)
{
    new (s) sl_str{std::move(from->text)};
    drop(from);
}

STD_STRING_SLOT size_t length(const sl_str *s)
{
    return s->text.size();
}

STD_STRING_SLOT size_t capacity(const sl_str *s)
{
    return s->text.capacity();
}

/* Before C++20 a smaller request could shrink the string, and a prebuilt library may still do so. */
STD_STRING_SLOT sl_status reserve(sl_str *s, size_t wanted)
{
    if (wanted <= capacity(s))
        return SL_OK;
    return wanted > SL_MAX_LENGTH ? SL_TOO_LONG : attempt([=] { s->text.reserve(wanted); });
}

STD_STRING_SLOT sl_status append(sl_str *s, sl_bytes tail)
{
    return attempt([=] {
        if (tail.len == 1)
            s->text.push_back(tail.data[0]);
        else
            s->text.append(tail.data, tail.len);
    });
}

/* In the old ABI operator[] would mark the block unshareable, and every later copy would be deep. */
STD_STRING_SLOT sl_status set_byte(sl_str *s, size_t at, char byte)
{
#if defined(__GLIBCXX__) && !_GLIBCXX_USE_CXX11_ABI
    return attempt([=] { s->text.replace(at, 1, 1, byte); });
#else
    return attempt([=] { s->text[at] = byte; });
#endif
}

STD_STRING_SLOT sl_status slice(sl_str *s, const sl_str *from, size_t at, size_t len)
{
    return shares && len == length(from) ? copy(s, from) : init(s, sl_bytes_of(from->text.data() + at, len));
}

STD_STRING_SLOT sl_status concat(sl_str *s, const sl_str *const *parts, size_t count)
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += length(parts[i]);
        if (SL_UNLIKELY(total > SL_MAX_LENGTH))
            return SL_TOO_LONG;
    }
    new (s) sl_str;
    const sl_status status = attempt([=] {
        if (total > capacity(s))
            s->text.reserve(total);
        for (size_t i = 0; i < count; i++)
            s->text.append(parts[i]->text);
    });
    if (SL_UNLIKELY(status != SL_OK))
        drop(s);
    return status;
}

/* Under GCC, libc++ 14 compares a byte at a time where under Clang it calls memcmp. That is 16 times slower
 * on long strings and says nothing of the representation, so this pairing gets memcmp too. */
#if defined(_LIBCPP_VERSION) && !defined(__clang__)
struct traits : std::char_traits<char> {
    static int compare(const char *a, const char *b, size_t len)
    {
        return len ? memcmp(a, b, len) : 0;
    }
};

STD_STRING_SLOT std::basic_string_view<char, traits> comparable(const sl_str *s)
{
    return {s->text.data(), s->text.size()};
}
#else
STD_STRING_SLOT const wrapped_string &comparable(const sl_str *s)
{
    return s->text;
}
#endif

STD_STRING_SLOT bool equal(const sl_str *a, const sl_str *b)
{
    return comparable(a) == comparable(b);
}

STD_STRING_SLOT int compare(const sl_str *a, const sl_str *b)
{
    return comparable(a).compare(comparable(b));
}

STD_STRING_SLOT sl_status from_cstr(sl_str *s, const char *text)
{
    return attempt([=] { new (s) sl_str{wrapped_string(text)}; });
}

STD_STRING_SLOT sl_status to_cstr(sl_cstr *out, const sl_str *from)
{
    *out = {from->text.c_str(), nullptr};
    return SL_OK;
}

/* Folly shares a block again while references into it are held, which `expose` must not. */
#ifdef STD_STRING_FOLLY
constexpr std::nullptr_t c_str{}, expose{}, truncate{}, assign{}, move_assign{};
#else
STD_STRING_SLOT const char *c_str(const sl_str *s)
{
    return s->text.c_str();
}

STD_STRING_SLOT sl_status expose(sl_str *s)
{
    return attempt([=] { (void)s->text.begin(); });
}

STD_STRING_SLOT sl_status truncate(sl_str *s, size_t len)
{
    return attempt([=] { len == 0 ? s->text.clear() : s->text.resize(len); });
}

STD_STRING_SLOT sl_status assign(sl_str *s, const sl_str *from)
{
    return attempt([=] { s->text = from->text; });
}

/* The old ABI swaps, and so leaves `from` with the former value. */
STD_STRING_SLOT void move_assign(sl_str *s, sl_str *from)
{
    s->text = std::move(from->text);
    from->text.clear();
}
#endif

#undef STD_STRING_SLOT

void describe_library(char *text, size_t size)
{
    describe_loaded_file(text, size, library, reinterpret_cast<uintptr_t>(&std::generic_category));
}

} // namespace
} // namespace std_string

SL_STRATEGY(.name = std_string::name, .summary = std_string::summary, .init = std_string::init,
            .copy = std_string::copy, .drop = std_string::drop, .view = std_string::view,
            .splice = std_string::splice, .move = std_string::move, .length = std_string::length,
            .capacity = std_string::capacity, .reserve = std_string::reserve, .append = std_string::append,
            .set_byte = std_string::set_byte, .slice = std_string::slice, .concat = std_string::concat,
            .equal = std_string::equal, .compare = std_string::compare, .from_cstr = std_string::from_cstr,
            .to_cstr = std_string::to_cstr, .describe_library = std_string::describe_library,
            .c_str = std_string::c_str, .expose = std_string::expose, .truncate = std_string::truncate,
            .assign = std_string::assign, .move_assign = std_string::move_assign,
            .layout = std_string::layout);
