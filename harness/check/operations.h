/* Two tables for the checker: the ways to make a string with a given value (makers.c), and the ways to read a
 * string (readers.c). The entries work at any length and on any thread. */
#ifndef SL_CHECK_OPERATIONS_H
#define SL_CHECK_OPERATIONS_H

#include "check/verify.h"

typedef struct sl_maker {
    const char *name; /* completes the phrase "made by ..." in a report */
    size_t slot;      /* SL_SLOT of the function that it tests */
    size_t shortest;  /* the shortest string that it can make */
    /* Makes `s` equal to `text`, which is from sl_new_random_text. `text` and `scratch` outlive `s`. */
    void (*make)(sl_str *s, sl_bytes text, sl_scratch *scratch);
} sl_maker;

/* The table ends with an entry that has no name. Its first entry is a plain `init`. */
extern const sl_maker sl_makers[];

/* A strategy (string implementation) is a table of function pointers, called slots. SL_SLOT gives a slot's
 * offset in that table, which identifies the slot. */
#define SL_SLOT(name) offsetof(sl_strategy, name)

/* Returns whether the strategy provides the function. A function that it leaves out needs no test, since the
 * default is built from the other functions. */
bool sl_slot_is_filled(size_t slot);

/* Returns whether the strategy provides the function that `maker` tests, and `len` is long enough for it. */
bool sl_maker_applies(const sl_maker *maker, size_t len);

typedef struct sl_reader {
    const char *name;
    size_t slot;                                                   /* SL_SLOT of the function that it tests */
    bool copies;                                                   /* it makes a new string or buffer */
    void (*read)(sl_tested_string subject, sl_tested_string twin); /* `twin` has the same value */
} sl_reader;

/* The table ends with an entry that has no name. */
extern const sl_reader sl_readers[];

/* Runs each reader whose function the strategy provides. `with_copies` includes those that copy. */
void sl_read_all_ways(sl_tested_string subject, sl_tested_string twin, bool with_copies);

#endif
