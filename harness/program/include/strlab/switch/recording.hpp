/* Starts the trace (the log of string operations) in a user's program that `strlab record` builds with
 * -DSL_SWITCH_TO=recording -DSL_SWITCH_RECORDING -DSL_SWITCH_COUNTING.
 *
 * Each process writes a trace of its own in the folder that STRLAB_TRACE_FOLDER names, under a name that
 * sorts by its start. Without the variable nothing is recorded, so the tools that a build runs leave no
 * trace. */
#include <ctime>

#include <strlab/record.hpp>

namespace strlab
{
namespace detail
{

inline int start_recording()
{
    const char *const folder = getenv("STRLAB_TRACE_FOLDER");
    if (!folder)
        return sl_record_close();
    const int programs_errno = errno;
    timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, "%s/%020lld.%09ld-XXXXXX", folder, static_cast<long long>(now.tv_sec),
             now.tv_nsec);
    if (FILE *const claimed = fdopen(mkstemp(path), "w"))
        fclose(claimed);
    const int error = sl_record_open(path, sl_recorder_content_wanted());
    if (error == EBUSY) /* a shared library of this process came first */
        remove(path);
    errno = programs_errno;
    return error;
}

inline void start_recording_once()
{
    static const int error = start_recording();
    (void)error;
}

/* Every source file gets its own copy of this function. It runs before the constructors of static strings. */
__attribute__((constructor(101))) static void start_recording_first()
{
    start_recording_once();
}

} // namespace detail
} // namespace strlab
