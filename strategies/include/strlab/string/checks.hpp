/* The string class checks a precondition in the builds in which libstdc++'s string does. A program would
 * otherwise seem faster for having lost its checks. */
#ifndef STRLAB_STRING_CHECKS_HPP
#define STRLAB_STRING_CHECKS_HPP

#include <string> /* which defines _GLIBCXX_ASSERTIONS in debug mode, and from GCC 15 on at -O0 */

#if defined(__GLIBCXX__) && defined(_GLIBCXX_ASSERTIONS)
#define SL_CHECK __glibcxx_assert
#else
#define SL_CHECK(condition) ((void)0)
#endif

/* These need _GLIBCXX_DEBUG, and the last also _GLIBCXX_DEBUG_PEDANTIC. */
#ifdef __GLIBCXX__
#define SL_CHECK_IN_DEBUG _GLIBCXX_DEBUG_ASSERT
#define SL_CHECK_RANGE __glibcxx_requires_valid_range
#define SL_CHECK_IF_PEDANTIC _GLIBCXX_DEBUG_PEDASSERT
#else
#define SL_CHECK_IN_DEBUG(condition)
#define SL_CHECK_RANGE(first, last)
#define SL_CHECK_IF_PEDANTIC(condition)
#endif

#endif
