/* This header is for a build that uses another standard library's string, or libstdc++'s old string. The
 * header adds the marker of mark.hpp, and checks that the library is the one asked for: SL_EXPECT_LIBCXX is 1
 * for LLVM's libc++, and 0 for libstdc++. */
#if defined(__cplusplus) && !defined(STRLAB_SWITCH_NATIVE_HPP)
#define STRLAB_SWITCH_NATIVE_HPP

#pragma GCC system_header

/* Only libc++ has this header. */
#if SL_EXPECT_LIBCXX != __has_include(<__config>)
#error "the build chooses a standard library of its own, so strlab cannot choose this one"
#endif

#include <strlab/switch/mark.hpp>

#endif
