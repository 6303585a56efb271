/* Starts a worker (a child process that loads a string implementation and a benchmark), exchanges the
 * messages of base/protocol.h with the worker, and explains any failure of the worker. */
#ifndef SL_OS_WORKER_CLIENT_H
#define SL_OS_WORKER_CLIENT_H

#include "base/protocol.h"
#include "os/subprocess.h"

typedef enum sl_worker_status {
    SL_WORKER_ALIVE,
    SL_WORKER_WRONG,
    SL_WORKER_CRASHED,
    SL_WORKER_TIMED_OUT,
    SL_WORKER_NO_MEMORY,
    SL_WORKER_REFUSED,
    SL_WORKER_INTERRUPTED,
} sl_worker_status;

typedef struct sl_worker {
    GPid pid;
    int socket, output;
    sl_wait_limit wait_limit; /* for each reply */
    sl_worker_status status;
    const char *message; /* interned; says why the worker failed */
} sl_worker;

/* Starts a worker, and sends it `setup`. `input` is the file descriptor of the workload's data, or -1. The
 * result is never NULL: a worker that cannot start is marked as crashed. */
sl_worker *sl_worker_start(const char *program, const sl_setup *setup, int input, sl_wait_limit wait_limit);

/* Starts a worker that answers `setup->question`, such as which workloads a library holds, and exits. */
sl_worker *sl_worker_start_for_question(const sl_setup *setup);

/* Kills the worker, and any process that it started. */
void sl_worker_free(sl_worker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_worker, sl_worker_free)

void sl_worker_send(sl_worker *worker, sl_request request);

/* Waits for the worker's next reply. Once the worker has failed, this always returns false. */
bool sl_worker_receive(sl_worker *worker, sl_reply *reply);

/* Returns the message of a reply as interned, valid UTF-8. */
const char *sl_reply_text(const sl_reply *reply);

/* Waits for a reply of one kind. Any other kind of reply counts as a failure of the worker. */
bool sl_worker_expect(sl_worker *worker, sl_reply_kind kind, sl_reply *reply);

#endif
