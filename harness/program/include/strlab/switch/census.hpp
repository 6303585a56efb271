/* Counts that show whether std::string was really replaced in a user's program. The counts stay zero if the
 * build ignored <strlab/switch.hpp>, or reused old objects.
 *
 * If STRLAB_CENSUS names a file of 24 zero bytes, a run adds to the three 64-bit counts in it. The file is
 * mapped, so the counts cover every thread and process, however each one ends. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include <strlab/switch/mark.hpp>

namespace strlab
{
namespace census
{

/* This is mmap, with Linux's constants. <sys/mman.h> would take names such as MAP_TYPE from the program. */
void *map_file(void *, size_t size, int protection, int flags, int file, long offset) __asm__("mmap");
enum { read_and_write = 3, shared = 1 };

enum count {
    starts,    /* of executables and libraries with the replacement; timed builds count these too */
    made,      /* strings constructed; only with -DSL_SWITCH_COUNTING */
    converted, /* copies to or from the library's own string; likewise */
    kinds
};

inline unsigned long long *map_counts()
{
    const char *const path = getenv("STRLAB_CENSUS");
    const int programs_errno = errno;
    void *const failed = reinterpret_cast<void *>(-1), *counts = failed;
    if (FILE *const file = path ? fopen(path, "r+") : nullptr) {
        const long size = kinds * sizeof(unsigned long long);
        if (fseek(file, 0, SEEK_END) == 0 && ftell(file) == size)
            counts = map_file(nullptr, size, read_and_write, shared, fileno(file), 0);
        fclose(file);
    }
    errno = programs_errno;
    return counts == failed ? nullptr : static_cast<unsigned long long *>(counts);
}

inline bool add(count kind)
{
    static unsigned long long *const counts = map_counts();
    if (counts)
        __atomic_fetch_add(&counts[kind], 1, __ATOMIC_RELAXED);
    return true;
}

inline void note_start_once()
{
    static const bool noted = add(starts);
    (void)noted;
}

/* Every source file of the program gets its own copy of this function. */
__attribute__((constructor)) static void note_start()
{
    note_start_once();
}

} // namespace census
} // namespace strlab

#ifdef SL_SWITCH_COUNTING
#define SL_NOTE_STRING_MADE() ((void)strlab::census::add(strlab::census::made))
#define SL_NOTE_STRING_CONVERTED() ((void)strlab::census::add(strlab::census::converted))
#endif
