#include "worker/tables.h"

#include <sys/mman.h>
#include <unistd.h>

#include "worker/channel.h"
#include "worker/placement.h"
#include <strlab/workload.h>

static size_t table_bytes;

static size_t whole_pages(size_t bytes)
{
    const size_t page = (size_t)getpagesize();
    return (bytes / page + 1) * page;
}

/* Populated at once, so that no timed pass pays for its page faults. */
static void *map(size_t bytes)
{
    void *const table =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (table == MAP_FAILED)
        sl_quit(SL_REPLY_NO_MEMORY, "the workload could not get a table of %zu bytes", bytes);
    return table;
}

void *sl_new_table(size_t count, size_t size)
{
    const size_t offset = sl_next_table_offset(), bytes = whole_pages(offset + count * size);
    table_bytes += bytes;
    return (char *)map(bytes) + offset;
}

sl_str *sl_new_handles(size_t count)
{
    void *const handles = map(whole_pages(count * SL_SLOTS->handle_size));
    if (SL_SLOTS->add_roots)
        SL_SLOTS->add_roots(handles, count * SL_SLOTS->handle_size);
    return handles;
}

size_t sl_table_bytes(void)
{
    return table_bytes;
}
