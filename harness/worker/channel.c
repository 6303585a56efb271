/* Sends and receives the messages between a worker (a child process that runs a benchmark) and the main
 * strlab process, over a socket. */
#include "worker/worker.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include <strlab/workload.h>

void sl_receive_message(void *message, size_t size)
{
    if (TEMP_FAILURE_RETRY(recv(SL_CONTROL_FD, message, size, 0)) != (ssize_t)size)
        _exit(1);
}

void sl_send_reply(const sl_reply *reply)
{
    if (TEMP_FAILURE_RETRY(send(SL_CONTROL_FD, reply, sizeof *reply, MSG_NOSIGNAL)) < 0)
        _exit(1);
}

void sl_send_point(sl_reply_kind kind, const char *name, double x, double y)
{
    sl_reply reply = {.kind = kind, .point = {.x = x, .y = y}};
    snprintf(reply.point.name, sizeof reply.point.name, "%s", name);
    sl_send_reply(&reply);
}

void sl_reply_and_exit(sl_reply_kind kind, const char *format, ...)
{
    sl_reply reply = {.kind = kind};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reply.message, sizeof reply.message, format, arguments);
    va_end(arguments);
    sl_send_reply(&reply);
    _exit(1);
}

void sl_give_up(sl_status status)
{
    if (status == SL_NO_MEMORY)
        sl_reply_and_exit(SL_REPLY_NO_MEMORY, "an allocation failed");
    if (status == SL_TOO_LONG)
        sl_reply_and_exit(SL_REPLY_NO_MEMORY, "the strategy cannot hold a string of this length");
    sl_reply_and_exit(SL_REPLY_WRONG, "a valid call failed, or equal strings were taken for different ones");
}
