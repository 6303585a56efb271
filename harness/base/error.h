/* The harness's GError domain. Functions return errors to their callers, and only cli/ prints them. */
#ifndef SL_BASE_ERROR_H
#define SL_BASE_ERROR_H

#include <stdbool.h>

#include <glib.h>

#define SL_ERROR g_quark_from_static_string("strlab")

typedef enum sl_error_code {
    SL_ERROR_INPUT,       /* bad usage or input: exit status 2 */
    SL_ERROR_MISSING,     /* a header, library or compiler is not installed: exit status 2 */
    SL_ERROR_FAILED,      /* the work could not be done: exit status 1 */
    SL_ERROR_INTERRUPTED, /* SIGINT or SIGTERM arrived: exit status 130 */
} sl_error_code;

/* sl_refuse reports bad input from the user, and sl_fail reports work that could not be done. Both set the
 * error and evaluate to false, so that a function can `return sl_refuse(error, ...)`. */
#define sl_refuse(error, ...) (g_set_error(error, SL_ERROR, SL_ERROR_INPUT, __VA_ARGS__), sl_false())
#define sl_fail(error, ...) (g_set_error(error, SL_ERROR, SL_ERROR_FAILED, __VA_ARGS__), sl_false())

/* A plain `false` in those macros would make compilers warn wherever the value is not used. */
static inline bool sl_false(void)
{
    return false;
}

#endif
