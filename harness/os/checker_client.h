/* Starts strlab-checker, the program that tests a string implementation, and relays its report. */
#ifndef SL_OS_CHECKER_CLIENT_H
#define SL_OS_CHECKER_CLIENT_H

#include <stdbool.h>
#include <stdio.h>

#include <glib.h>

typedef struct sl_checker {
    GPid pid;
    int report; /* a pipe, in which the report waits until it is read */
} sl_checker;

typedef struct sl_checker_exit {
    bool reported; /* the checker wrote some of its report */
    int signal;    /* the signal that killed it, or 0 */
    int status;    /* its exit status, if no signal killed it */
} sl_checker_exit;

/* Starts a checker, discarding whatever the plugin prints. The checker is stopped if this process dies. */
bool sl_checker_start(sl_checker *checker, const char *const *command, GError **error);

/* Copies the report to `out` as it comes, and waits for the checker to end. */
sl_checker_exit sl_checker_finish(const sl_checker *checker, FILE *out);

#endif
