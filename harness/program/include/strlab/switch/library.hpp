/* Includes the standard headers that must keep the library's own std::string, apart from <filesystem>. Macros
 * rename `string` and its relatives meanwhile, so that names.hpp can declare replacements for them. None of
 * the renamed names is part of a symbol that the library exports.
 *
 * This file includes no other header, since each header brings names that the user's program may use for
 * itself. The program includes other headers when it wants them, and those headers then see the
 * replacement. */
#define string sl_native_string
#define stringstream sl_native_stringstream
#define istringstream sl_native_istringstream
#define ostringstream sl_native_ostringstream
#define vformat sl_native_vformat

/* This turns `inline namespace string_literals` into a namespace that is not inline. */
#define string_literals \
    sl_no_literals      \
    {                   \
    }                   \
    namespace sl_native_literals
#define to_string sl_native_to_string
#include <string>
#undef string_literals

#undef to_string
#include <bitset> /* its member keeps its name */
#define to_string sl_native_to_string

/* libstdc++'s <locale> includes <libintl.h>, for two functions. <locale> gets the two under other names, and
 * <libintl.h> is left for the program to include. */
#if defined(__GLIBCXX__) && defined(__GLIBC__) && !defined(_LIBINTL_H)
extern "C" char *sl_textdomain(const char *domain) noexcept __asm__("textdomain");
extern "C" char *sl_bindtextdomain(const char *domain, const char *folder) noexcept __asm__("bindtextdomain");
#define _LIBINTL_H
#define textdomain sl_textdomain
#define bindtextdomain sl_bindtextdomain
#include <locale>
#undef bindtextdomain
#undef textdomain
#undef _LIBINTL_H
#endif

#include <codecvt>
#include <fstream>
#include <iomanip>
#include <locale>
#include <sstream>
#include <stdexcept>
#include <system_error>
#if __cplusplus > 201703L
#include <chrono>
#include <version>
#if __has_include(<format>)
#include <format>
#endif
#endif

#ifndef __GLIBCXX__
#include <complex>
#include <future>
#include <iostream>
#include <random>
#include <thread>
#if __cplusplus >= 201703L && __has_include(<memory_resource>)
#include <memory_resource>
#endif
#if __cplusplus > 201703L && __has_include(<syncstream>)
#include <syncstream>
#endif
#endif

#define regex sl_native_regex
#include <regex>
#undef regex

#undef to_string
#undef vformat
#undef ostringstream
#undef istringstream
#undef stringstream
#undef string
