/* Four designs with the interface of std::string:
 *
 *     strlab::eager_string   24 bytes; every copy is a new block          eager.h
 *     strlab::cow_string      8 bytes; copies share a block               cow.h
 *     strlab::sso_string     24 bytes, of which 23 hold a short string    sso.h
 *     strlab::hybrid_string  16 bytes, of which 15 hold a short string    hybrid_std.h
 *
 * They are the strategies NAME-std. The manual's page on the libraries lists how they depart from the
 * standard. */
#ifndef STRLAB_STRING_HPP
#define STRLAB_STRING_HPP

#include <strlab/cow.h>
#include <strlab/eager.h>
#include <strlab/hybrid.h>
#include <strlab/sso.h>
#include <strlab/string/design.hpp>
#include <strlab/string/format.hpp>
#include <strlab/string/numbers.hpp>
#include <strlab/string/operators.hpp>
#include <strlab/string/streams.hpp>

static_assert(SL_STD_FORM, "the string class needs the std form");

namespace strlab
{

#define SL_FORWARD(name, function)                                                                           \
    template <class... Arguments> static auto name(Arguments... arguments)->decltype(function(arguments...)) \
    {                                                                                                        \
        return function(arguments...);                                                                       \
    }

#define SL_SLOT(design, slot) SL_FORWARD(slot, sl_##design##_##slot)

#define SL_COMMON_SLOTS(design) \
    SL_SLOT(design, init)       \
    SL_SLOT(design, copy)       \
    SL_SLOT(design, drop)       \
    SL_SLOT(design, view)       \
    SL_SLOT(design, splice)     \
    SL_SLOT(design, capacity)   \
    SL_SLOT(design, reserve)    \
    SL_SLOT(design, append)     \
    SL_SLOT(design, c_str)      \
    SL_SLOT(design, expose)     \
    SL_SLOT(design, truncate)   \
    SL_SLOT(design, assign)

struct eager_design : design_defaults<eager_design, sl_eager> {
    SL_COMMON_SLOTS(eager)
    SL_FORWARD(lengthen, sl_eager_set_length)
};

struct cow_design : design_defaults<cow_design, sl_cow> {
    SL_COMMON_SLOTS(cow)
};

struct sso_design : design_defaults<sso_design, sl_sso> {
    SL_COMMON_SLOTS(sso)
    SL_FORWARD(lengthen, sl_sso_set_length)
    SL_SLOT(sso, push_back)
    SL_SLOT(sso, slice)
    SL_SLOT(sso, equal)
    SL_SLOT(sso, compare)
};

struct hybrid_design : design_defaults<hybrid_design, sl_hybrid> {
    SL_COMMON_SLOTS(hybrid)
    SL_FORWARD(lengthen, sl_hybrid_set_length)
    SL_SLOT(hybrid, push_back)
    SL_SLOT(hybrid, slice)
    SL_SLOT(hybrid, equal)
    SL_SLOT(hybrid, compare)
};

#undef SL_COMMON_SLOTS
#undef SL_SLOT
#undef SL_FORWARD

namespace detail
{
template <> struct may_copy_to_expose<eager_design> : std::false_type {
};
template <> struct may_copy_to_expose<sso_design> : std::false_type {
};
template <> struct may_copy_to_expose<hybrid_design> : std::false_type {
};
} // namespace detail

using eager_string = string_over<eager_design>;
using cow_string = string_over<cow_design>;
using sso_string = string_over<sso_design>;
using hybrid_string = string_over<hybrid_design>;

inline namespace literals
{

inline eager_string operator""_eager(const char *text, size_t len)
{
    return {text, len};
}

inline cow_string operator""_cow(const char *text, size_t len)
{
    return {text, len};
}

inline sso_string operator""_sso(const char *text, size_t len)
{
    return {text, len};
}

inline hybrid_string operator""_hybrid(const char *text, size_t len)
{
    return {text, len};
}

} // namespace literals
} // namespace strlab

#endif
