/* The interface between strlab and a string representation. These comments are the contract.
 *
 * A plugin completes `struct sl_str`, writes five functions and ends with SL_STRATEGY(...).
 *
 *  - Strings are byte values. NULs are ordinary bytes, and no terminator is promised.
 *  - A change to one string never shows in another.
 *  - Callers pass valid ranges. Inserted bytes may point into the string being changed.
 *  - A call that fails leaves its arguments as they were.
 *  - Threads may read and copy one string at once, and may change or drop their own copies.
 *  - A view lasts until its string is moved, changed or dropped.
 *  - Borrowed and scratch-backed strings, with any made from them, must not outlive the bytes
 *    under them. Neither side changes borrowed bytes.
 *  - Callers hold raw storage of the handle's size and alignment. A slot that makes a string gets
 *    such storage first; it is raw again after `drop`, or after a move from it.
 *  - No C++ exception crosses a slot. */
#ifndef STRLAB_STRATEGY_H
#define STRLAB_STRATEGY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <strlab/bytes.h>
#include <strlab/refcount.h>

/* Raised only by a change that an older host could not ignore. New slots just lengthen the table. */
#define SL_ABI_VERSION 1

/* No string is longer, so adding two lengths, or doubling one, cannot overflow. */
#define SL_MAX_LENGTH (SIZE_MAX >> 9)

enum { SL_MAX_HANDLE_SIZE = 256, SL_MAX_HANDLE_ALIGN = 64, SL_SCRATCH_SIZE = 32 };

typedef struct sl_str sl_str;
typedef struct sl_buffer sl_buffer;

typedef enum sl_status { SL_OK = 0, SL_NO_MEMORY, SL_TOO_LONG, SL_OUT_OF_RANGE } sl_status;

/* Space in the caller's frame for a result that does not escape it. */
typedef struct sl_scratch {
    char bytes[SL_SCRATCH_SIZE];
} sl_scratch;

/* `text` ends in a NUL and lasts as a view does. The caller passes `owned`, if any, to free(). */
typedef struct sl_cstr {
    const char *text;
    char *owned;
} sl_cstr;

/* Takes a chunk, which is not empty and lasts as a view does. Returns false to end the walk. */
typedef bool (*sl_chunk_visitor)(void *context, sl_bytes chunk);

/* Totals for memory that does not come from malloc. The host zeroes them before asking. */
typedef struct sl_heap_figures {
    uint64_t collections;
    uint64_t allocations;
    uint64_t allocated_bytes;
    uint64_t requested_bytes;
    uint64_t held_bytes; /* now, uncollected garbage included */
} sl_heap_figures;

enum sl_flag {
    SL_COUNTS_WORK = 1,         /* all copies and atomics use the helpers, so their counts are true */
    SL_NOT_THREAD_SAFE = 2,     /* cells with several threads are skipped */
    SL_ABORTS_ON_NO_MEMORY = 4, /* `strlab check` does not fail its allocations */
    SL_MODELLED_MEMORY = 8,     /* the `heap` slot describes a model rather than this process */
};

#if defined(__cplusplus) && __cplusplus >= 201402L
#define SL_OPTIONAL = {} /* or -Wextra rejects an omitted slot */
#else
#define SL_OPTIONAL
#endif

#ifdef __cplusplus
#define SL_EXPORT extern "C" __attribute__((visibility("default")))
#define SL_LANGUAGE_PREFIX "C++ "
#define SL_LANGUAGE_VERSION __cplusplus
#else
#define SL_EXPORT __attribute__((visibility("default")))
#define SL_LANGUAGE_PREFIX "C "
#define SL_LANGUAGE_VERSION __STDC_VERSION__
#endif

/* The table only ever grows at the end. C++ plugins must name its members in this order. */
typedef struct sl_strategy {
    /* Filled in by SL_STRATEGY. */
    uint32_t abi_version;
    uint32_t table_size;
    size_t handle_size;
    size_t handle_align;
    const char *language;
    const sl_work_counts *work;

    const char *name SL_OPTIONAL;
    const char *summary SL_OPTIONAL;

    /* Required. `splice` replaces `removed` bytes from offset `at` with `inserted`. */
    sl_status (*init)(sl_str *s, sl_bytes from) SL_OPTIONAL;
    sl_status (*copy)(sl_str *s, const sl_str *from) SL_OPTIONAL;
    void (*drop)(sl_str *s) SL_OPTIONAL;
    sl_bytes (*view)(const sl_str *s) SL_OPTIONAL;
    sl_status (*splice)(sl_str *s, size_t at, size_t removed, sl_bytes inserted) SL_OPTIONAL;

    /* All the rest are optional, with defaults built from the five. `move` defaults to memcpy. */
    void (*move)(sl_str *s, sl_str *from) SL_OPTIONAL;
    size_t (*length)(const sl_str *s) SL_OPTIONAL;
    size_t (*capacity)(const sl_str *s) SL_OPTIONAL;
    /* Makes room for `capacity` bytes in all. Any size may be asked for, SIZE_MAX included. */
    sl_status (*reserve)(sl_str *s, size_t capacity) SL_OPTIONAL;

    sl_status (*append)(sl_str *s, sl_bytes tail) SL_OPTIONAL;
    sl_status (*set_byte)(sl_str *s, size_t at, char byte) SL_OPTIONAL;
    sl_status (*slice)(sl_str *s, const sl_str *from, size_t at, size_t len) SL_OPTIONAL;
    /* `count` may be 0, and one string may be several of the parts. */
    sl_status (*concat)(sl_str *s, const sl_str *const *parts, size_t count) SL_OPTIONAL;

    /* These agree with sl_equal_bytes, the sign of sl_compare_bytes, and sl_hash_bytes. */
    bool (*equal)(const sl_str *a, const sl_str *b) SL_OPTIONAL;
    int (*compare)(const sl_str *a, const sl_str *b) SL_OPTIONAL;
    uint64_t (*hash)(const sl_str *s) SL_OPTIONAL;

    /* One or more contiguous bytes from offset `at`, which is below the length. A strategy that fills
     * this also fills `length`, and is then read without `view`, which is free to flatten. */
    sl_bytes (*chunk)(const sl_str *s, size_t at) SL_OPTIONAL;

    sl_status (*from_cstr)(sl_str *s, const char *text) SL_OPTIONAL;
    sl_status (*borrow)(sl_str *s, sl_bytes from) SL_OPTIONAL;
    sl_status (*to_cstr)(sl_cstr *out, const sl_str *from) SL_OPTIONAL;

    sl_status (*init_local)(sl_str *s, sl_bytes from, sl_scratch *scratch) SL_OPTIONAL;
    sl_status (*concat_local)(sl_str *s, const sl_str *const *parts, size_t count,
                              sl_scratch *scratch) SL_OPTIONAL;

    /* A mutable buffer type, which by default is the string type. A plugin that completes
     * `struct sl_buffer` gives its size here and fills every slot of this block but the last. */
    size_t buffer_size SL_OPTIONAL;
    sl_status (*buffer_init)(sl_buffer *b) SL_OPTIONAL;
    sl_status (*buffer_from)(sl_buffer *b, const sl_str *from) SL_OPTIONAL;
    sl_status (*buffer_append)(sl_buffer *b, sl_bytes tail) SL_OPTIONAL;
    sl_status (*buffer_set_byte)(sl_buffer *b, size_t at, char byte) SL_OPTIONAL;
    sl_bytes (*buffer_view)(const sl_buffer *b) SL_OPTIONAL;
    size_t (*buffer_capacity)(const sl_buffer *b) SL_OPTIONAL;
    sl_status (*buffer_to_string)(sl_str *s, const sl_buffer *from) SL_OPTIONAL;
    sl_status (*buffer_freeze)(sl_str *s, sl_buffer *from) SL_OPTIONAL; /* `from` becomes raw storage */
    void (*buffer_drop)(sl_buffer *b) SL_OPTIONAL;
    sl_status (*buffer_from_local)(sl_buffer *b, const sl_str *from, sl_scratch *scratch) SL_OPTIONAL;

    /* `start` runs once, first, on the main thread; `threads` will use strings, itself included.
     * Every other thread attaches before its first call. `stop` runs when no string is left. */
    sl_status (*start)(unsigned threads) SL_OPTIONAL;
    void (*stop)(void) SL_OPTIONAL;
    sl_status (*thread_attach)(void) SL_OPTIONAL;
    void (*thread_detach)(void) SL_OPTIONAL;
    /* Announce and withdraw memory, other than a stack, that holds handles. */
    void (*add_roots)(void *start, size_t size) SL_OPTIONAL;
    void (*remove_roots)(void *start, size_t size) SL_OPTIONAL;
    void (*collect)(void) SL_OPTIONAL;
    void (*heap)(sl_heap_figures *figures) SL_OPTIONAL;

    uint64_t flags SL_OPTIONAL;      /* of enum sl_flag */
    const char *library SL_OPTIONAL; /* name and version of a wrapped library */
    /* Takes the place of `library`, to give the version that is loaded rather than that of the headers.
     * It may be called before `start`. */
    void (*describe_library)(char *text, size_t size) SL_OPTIONAL;

    /* For a string that can share another's pieces. `tail` may be `s`. */
    sl_status (*append_string)(sl_str *s, const sl_str *tail) SL_OPTIONAL;
    /* Visits the chunks in order, and returns false if `visit` did. It spares a tree the descent from its
     * root that each call of `chunk` makes. */
    bool (*each_chunk)(const sl_str *s, sl_chunk_visitor visit, void *context) SL_OPTIONAL;

    /* A strategy that can stand in for std::string fills `c_str`, `expose`, `capacity` and `reserve`.
     * It also promises that:
     *  - `init` of no bytes allocates nothing;
     *  - after `reserve`, appends up to that capacity allocate nothing, until the string is copied;
     *  - its source is valid C++ and works with a copy of its static data in each file of a program, if it is
     *    to be used through <strlab/plugin_string.hpp>.
     *
     * `c_str` returns the data of `view`, which a NUL follows. It takes constant time and writes nothing. */
    const char *(*c_str)(const sl_str *s)SL_OPTIONAL;
    /* Lets the caller write the bytes at `c_str`, until the string is next moved, changed or dropped. Those
     * writes show in this string, to every slot, and in no other, even one that is copied from it later.
     * It may move the bytes, as a change does, but not if the string is exposed already. */
    sl_status (*expose)(sl_str *s) SL_OPTIONAL;
    /* Optional shortcuts for `splice`. `len` is at most the length, and `from` may be `s`. */
    sl_status (*truncate)(sl_str *s, size_t len) SL_OPTIONAL;
    sl_status (*assign)(sl_str *s, const sl_str *from) SL_OPTIONAL;
    /* For a type whose move assignment is not `drop`, `move` and `init` of no bytes. `s` gets the value of
     * `from`, which is another string and is left empty. */
    void (*move_assign)(sl_str *s, sl_str *from) SL_OPTIONAL;

    /* For a strategy with `heap`: how many of its `held_bytes` are in blocks that a string or buffer still
     * refers to. Only the untimed pass asks, after every call, so it must not need a collection. */
    uint64_t (*live_bytes)(void) SL_OPTIONAL;
    /* The size below which the collector never runs by itself. Where the peak heap is no more than this, the
     * strategy is compared with others on its live bytes. */
    uint64_t minimum_heap SL_OPTIONAL;

    /* What the handle holds, such as "a pointer and the length". Reports quote it where the counts of
     * allocations and copies do not explain a gap. */
    const char *layout SL_OPTIONAL;
} sl_strategy;

#define SL_TEXT_OF(tokens) #tokens
#define SL_TEXT(macro) SL_TEXT_OF(macro)

#ifdef __clang__
#define SL_THIS_COMPILER \
    "clang " SL_TEXT(__clang_major__) "." SL_TEXT(__clang_minor__) "." SL_TEXT(__clang_patchlevel__)
#else
#define SL_THIS_COMPILER "gcc " SL_TEXT(__GNUC__) "." SL_TEXT(__GNUC_MINOR__) "." SL_TEXT(__GNUC_PATCHLEVEL__)
#endif

SL_EXPORT const sl_strategy *sl_strategy_entry(void);
SL_EXPORT const char *sl_strategy_compiler(void);

#define SL_STRATEGY(...)                                                                              \
    static const sl_strategy sl_this_strategy = {.abi_version = SL_ABI_VERSION,                       \
                                                 .table_size = sizeof(sl_strategy),                   \
                                                 .handle_size = sizeof(sl_str),                       \
                                                 .handle_align = __alignof__(sl_str),                 \
                                                 .language =                                          \
                                                     SL_LANGUAGE_PREFIX SL_TEXT(SL_LANGUAGE_VERSION), \
                                                 .work = SL_WORK_COUNTS,                              \
                                                 __VA_ARGS__};                                        \
    SL_EXPORT const sl_strategy *sl_strategy_entry(void)                                              \
    {                                                                                                 \
        return &sl_this_strategy;                                                                     \
    }                                                                                                 \
    SL_EXPORT const char *sl_strategy_compiler(void)                                                  \
    {                                                                                                 \
        return SL_THIS_COMPILER;                                                                      \
    }                                                                                                 \
    struct sl_strategy

/* A macro that `strlab run --knob` may set. `values` lists the valid ones, with commas between: words or
 * numbers, ranges such as 15..127, and ranges with a step such as 16..128/8. */
typedef struct sl_knob {
    const char *macro, *values, *summary;
} sl_knob;

SL_EXPORT const sl_knob *sl_strategy_knobs(void);

/* Optional, and used once: SL_KNOBS({"INLINE", "8..64", "Bytes kept in the handle"}, ...); */
#define SL_KNOBS(...)                                                     \
    SL_EXPORT const sl_knob *sl_strategy_knobs(void)                      \
    {                                                                     \
        static const sl_knob knobs[] = {__VA_ARGS__, {NULL, NULL, NULL}}; \
        return knobs;                                                     \
    }                                                                     \
    struct sl_knob

#endif
