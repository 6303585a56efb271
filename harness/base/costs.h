/* The numbers that `strlab profile` keeps: first for each call stack of a user's program, and then for each
 * way in which a line of its source uses strings. */
#ifndef SL_BASE_COSTS_H
#define SL_BASE_COSTS_H

/* A string is "short" if it has from 16 to 23 bytes: std::string allocates for it, and `sso-std` does not. */
enum { SL_SHORTEST_ON_HEAP = 16, SL_LONGEST_INLINE = 23 };

typedef enum sl_cost_kind {
    SL_COST_WORK,            /* instructions or samples, with those of the malloc and memcpy beneath */
    SL_COST_CALLS,           /* counted exactly */
    SL_COST_ESTIMATED_CALLS, /* where the operation was inlined, or a function did it for several lines */
    SL_COST_ALLOCATIONS,
    SL_COST_SHORT_ALLOCATIONS,
    SL_COST_REQUESTED_BYTES,
    /* The rest describe the strings that were live at the heap's peak. */
    SL_COST_PEAK_STRINGS,
    SL_COST_PEAK_BYTES,      /* what the allocator uses for their blocks */
    SL_COST_PEAK_TEXT_BYTES, /* the sum of their lengths */
    SL_COST_SHORT_BYTES,
    SL_COST_DUPLICATE_BYTES, /* of the blocks whose text is also in an older live block */
    SL_COST_SPARE_BYTES,     /* their unused capacity */
    SL_COST_KINDS,
} sl_cost_kind;

#endif
