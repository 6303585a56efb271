/* Replaces std::string in a user's unedited C++ program with one of strlab's strings. Give every compilation
 *
 *     -include strlab/switch.hpp -DSL_SWITCH_TO=eager|cow|sso|hybrid
 * or  -include strlab/switch.hpp -DSL_SWITCH_TO=plugin -DSL_PLUGIN_SOURCE='"/path/mine.c"'
 *
 * This header includes the standard library first, with its `string` renamed, so that it still matches the
 * compiled library. It then declares a new `std::string`, called the switched string, which converts to and
 * from the library's. Only `basic_string` and its three streams are left as macros. switch/census.hpp shows
 * how much of a build got the replacement. */
#if defined(__cplusplus) && !defined(STRLAB_SWITCH_HPP)
#define STRLAB_SWITCH_HPP

/* The program's own warning flags do not apply here, nor in what this includes. */
#pragma GCC system_header

#if __cplusplus < 201103L
#error "strlab can switch the strings only of a program that is built as C++11 or later"
#endif

#include <strlab/switch/library.hpp>

#include <strlab/switch/census.hpp>

/* This makes strlab's C headers omit <string.h>, <assert.h> and the like. A plugin may rely on those, so it
 * keeps them. */
#ifndef SL_PLUGIN_SOURCE
#define SL_SPARE_INCLUDES
#endif

/* The library's basic_string cannot be renamed, since its name is in the library's symbols. So a macro
 * renames the replacement, and the program's uses of it.
 */
#include <strlab/string/native.hpp>
#define basic_string sl_basic_string

#ifdef SL_PLUGIN_SOURCE
#include <strlab/plugin_string.hpp>
#elif defined(SL_SWITCH_RECORDING)
#include <strlab/switch/recording.hpp>
#else
#include <strlab/string.hpp>
#endif

#define SL_PASTE(a, b) a##b
#define SL_DESIGN_OF(name) SL_PASTE(name, _design)

namespace strlab
{
using switched_design = SL_DESIGN_OF(SL_SWITCH_TO);
using switched_string = string_over<switched_design>;
} // namespace strlab

#undef SL_DESIGN_OF
#undef SL_PASTE

#if __cplusplus >= 201703L
#pragma push_macro("basic_string")
#undef basic_string
#include <strlab/switch/filesystem.hpp>
#pragma pop_macro("basic_string")
#endif
#include <strlab/switch/overloads.hpp>
#include <strlab/switch/stand_ins.hpp>

#include <strlab/switch/names.hpp>

#include <strlab/switch/chrono.hpp>
#include <strlab/switch/format.hpp>
#include <strlab/switch/random.hpp>

/* The switched string cannot be used in a constant expression, and `import std` would declare the library's.
 */
#if defined(__cpp_lib_constexpr_string) && __cpp_lib_constexpr_string >= 201907L
#undef __cpp_lib_constexpr_string
#endif
#undef __cpp_lib_constexpr_bitset
#undef __cpp_lib_modules

#endif
