/* strlab::plugin_string: the interface of std::string over a plugin that fills `c_str` and `expose`.
 *
 *     c++ -DSL_PLUGIN_SOURCE='"/path/to/mine.c"' ...
 *
 * The plugin's source is compiled into each file that includes this header, so that its slots inline.
 * strategy.h states what that asks of it. */
#ifndef STRLAB_PLUGIN_STRING_HPP
#define STRLAB_PLUGIN_STRING_HPP

#include <strlab/string/design.hpp>
#include <strlab/string/format.hpp>
#include <strlab/string/numbers.hpp>
#include <strlab/string/operators.hpp>
#include <strlab/string/streams.hpp>

/* A program needs the table but not its entry points, which two files could not both define. */
#undef SL_STRATEGY
#define SL_STRATEGY(...) static constexpr sl_strategy sl_this_strategy = {__VA_ARGS__}
#undef SL_KNOBS
#define SL_KNOBS(...) static_assert(true, "")

/* Before C++20, designated initialisers are an extension. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Wc++20-extensions"
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#include SL_PLUGIN_SOURCE
#pragma GCC diagnostic pop

/* Under its sanitizers GCC does not count a function's address as a constant that differs from null. */
#define SL_LACKS(slot) (__builtin_constant_p(!sl_this_strategy.slot) && !sl_this_strategy.slot)
static_assert(!SL_LACKS(c_str) && !SL_LACKS(expose) && !SL_LACKS(capacity) && !SL_LACKS(reserve),
              "to stand in for std::string, a plugin fills c_str, expose, capacity and reserve");
static_assert(SL_LACKS(start) && SL_LACKS(thread_attach) && SL_LACKS(add_roots),
              "a program does not call a plugin's start, thread_attach or add_roots");
#undef SL_LACKS

namespace strlab
{

#define SL_REQUIRED_SLOT(slot)                                                           \
    template <class... Arguments>                                                        \
    static auto slot(Arguments... arguments)->decltype(sl_strategy().slot(arguments...)) \
    {                                                                                    \
        return sl_this_strategy.slot(checked(arguments)...);                             \
    }

#define SL_OPTIONAL_SLOT(slot)                                                                          \
    template <class... Arguments>                                                                       \
    static auto slot(Arguments... arguments)->decltype(sl_strategy().slot(arguments...))                \
    {                                                                                                   \
        constexpr auto filled = sl_this_strategy.slot;                                                  \
        return is_filled(filled) ? filled(checked(arguments)...) : design_defaults::slot(arguments...); \
    }

struct plugin_design : design_defaults<plugin_design, sl_str> {
    SL_REQUIRED_SLOT(init)
    SL_REQUIRED_SLOT(copy)
    SL_REQUIRED_SLOT(drop)
    SL_REQUIRED_SLOT(view)
    SL_REQUIRED_SLOT(splice)
    SL_REQUIRED_SLOT(capacity)
    SL_REQUIRED_SLOT(c_str)
    SL_REQUIRED_SLOT(expose)
    SL_OPTIONAL_SLOT(move)
    SL_OPTIONAL_SLOT(length)
    SL_OPTIONAL_SLOT(append)
    SL_OPTIONAL_SLOT(slice)
    SL_OPTIONAL_SLOT(equal)
    SL_OPTIONAL_SLOT(compare)
    SL_OPTIONAL_SLOT(truncate)
    SL_OPTIONAL_SLOT(assign)

    /* The slot may give just what it is asked for. The capacity at least doubles, as std::string
     * does, so that reserving before each append is amortised. */
    static sl_status reserve(handle *s, size_t wanted)
    {
        const size_t room = capacity(s);
        const bool doubles = wanted > room && wanted < 2 * room && room <= SL_MAX_LENGTH / 2;
        const sl_status status = sl_this_strategy.reserve(s, doubles ? 2 * room : wanted);
        return doubles && status == SL_TOO_LONG ? sl_this_strategy.reserve(s, wanted) : status;
    }

private:
    template <class Slot> static bool is_filled(Slot slot)
    {
        return slot != nullptr;
    }

    template <class Argument> static Argument checked(Argument argument)
    {
        return argument;
    }

    /* An empty std::string_view may be null, which a plugin's bytes never are. */
    static sl_bytes checked(sl_bytes bytes)
    {
        return sl_bytes_of(bytes.data ? bytes.data : "", bytes.len);
    }
};

#undef SL_REQUIRED_SLOT
#undef SL_OPTIONAL_SLOT

using plugin_string = string_over<plugin_design>;

} // namespace strlab

#endif
