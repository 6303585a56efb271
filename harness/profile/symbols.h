/* Finds the functions and source lines of an address in a program or library, with elfutils. */
#ifndef SL_PROFILE_SYMBOLS_H
#define SL_PROFILE_SYMBOLS_H

#include <stdbool.h>
#include <stdint.h>

#include <glib.h>

/* One function that an instruction is part of. An instruction has several if functions were inlined. All text
 * is interned. */
typedef struct sl_frame {
    const char *function; /* a mangled name, or else a name such as "std::vector<T>::size" */
    const char *file;     /* NULL without debug information; may be relative */
    unsigned line;
    bool is_generated;    /* a constructor, destructor or assignment that the compiler wrote */
    const void *inlining; /* identifies this inlined copy of the function, or is NULL if it was called */
    uint64_t entry;       /* the address at which an inlined copy starts */
} sl_frame;

typedef struct sl_symbols sl_symbols;

/* A file that cannot be read has no symbols. Only the file itself is read, and no separate debug file. */
sl_symbols *sl_symbols_open(const char *path);
void sl_symbols_close(sl_symbols *symbols);

bool sl_symbols_have_lines(const sl_symbols *symbols);

/* Returns an array of sl_frame, innermost first, for an address as the file gives it. */
GArray *sl_symbols_find_frames(const sl_symbols *symbols, uint64_t address);

#endif
