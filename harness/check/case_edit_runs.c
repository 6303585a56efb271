/* A test case of `strlab check`: one edit repeated thousands of times with no read in between. The case
 * catches a lazy strategy (string implementation) that keeps the edits as a chain and then recurses through
 * it.
 *
 * A million edits would take minutes on a correct but quadratic strategy, so the stack is made small instead:
 * 16 bytes of recursion for each edit overflow it within DEEP edits. A run (one series of edits) goes on past
 * 65,536 edits only if the cost of an edit has not grown. */
#include <sys/auxv.h>
#include <sys/resource.h>
#include <time.h>

#include "check/cases.h"
#include "worker/interpose.h"

enum { STACK_KIB = SL_SANITIZED ? 512 : 256 }; /* a sanitizer's frames are larger */
enum { BRIEF = 2200, DEEP = 8 * BRIEF, PAST_16_BITS = 4 * DEEP, LONG_ENOUGH_TO_SHARE = 300 };

/* How a run's starting value relates to its final text. */
typedef enum first_value { PREFIX, SUFFIX, LONGER, SAME_TEXT, OTHER_BYTES } first_value;

/* A run turns the string `s` into `text` in `edits` steps, of which `done` have been made. */
typedef struct run_state {
    sl_str *s;
    sl_bytes text;
    size_t edits, done;
    first_value first;
} run_state;

static size_t edits_left(const run_state *p)
{
    return p->edits - p->done;
}

/* Returns the byte that the next edit adds: at the end if the run began with a prefix, else at the start. */
static sl_bytes next_byte(const run_state *p)
{
    return sl_bytes_of(p->text.data + (p->first == PREFIX ? p->text.len - edits_left(p) : edits_left(p) - 1),
                       1);
}

static void replace_string(const run_state *p, sl_local *next)
{
    sl_drop(p->s);
    sl_move(p->s, sl_str_in(next));
}

static void append_byte(const run_state *p)
{
    sl_verify_status("append", sl_append(p->s, next_byte(p)));
}

static void prepend_byte(const run_state *p)
{
    sl_verify_status("splice", sl_splice(p->s, 0, 0, next_byte(p)));
}

/* Fills a gap in the middle of the text, from its left and right sides in turn. */
static void insert_in_middle(const run_state *p)
{
    const size_t at = (p->done + 1) / 2, from = p->done % 2 ? p->edits - at : at;
    sl_verify_status("splice", sl_splice(p->s, at, 0, sl_bytes_of(p->text.data + from, 1)));
}

static void erase_first_byte(const run_state *p)
{
    sl_verify_status("splice", sl_splice(p->s, 0, 1, sl_bytes_of("", 0)));
}

static void overwrite_byte(const run_state *p)
{
    sl_verify_status("set_byte", sl_set_byte(p->s, p->done, p->text.data[p->done]));
}

static void replace_with_copy(const run_state *p)
{
    sl_local next;
    sl_verify_status("copy", sl_copy(sl_str_in(&next), p->s));
    replace_string(p, &next);
}

static void append_to_copy(const run_state *p)
{
    sl_local next;
    sl_verify_status("copy", sl_copy(sl_str_in(&next), p->s));
    sl_verify_status("append", sl_append(sl_str_in(&next), next_byte(p)));
    replace_string(p, &next);
}

static void slice_off_first_byte(const run_state *p)
{
    sl_local next;
    sl_verify_status("slice", sl_slice(sl_str_in(&next), p->s, 1, p->text.len + edits_left(p) - 1));
    replace_string(p, &next);
}

static void concat_byte(const run_state *p)
{
    sl_local byte, next;
    const sl_str *const parts[] = {sl_str_in(&byte), p->s, sl_str_in(&byte)};
    sl_verify_status("init", sl_init(sl_str_in(&byte), next_byte(p)));
    sl_verify_status("concat", sl_concat(sl_str_in(&next), parts + (p->first == PREFIX), 2));
    sl_drop(sl_str_in(&byte));
    replace_string(p, &next);
}

static void append_to_buffer(const run_state *p)
{
    static sl_buffer *b;
    if (p->done == 0) {
        b = sl_storage_new(SL_SLOTS->buffer_size, SL_MAX_HANDLE_ALIGN);
        sl_verify_status("buffer_from", sl_buffer_from(b, p->s));
        sl_drop(p->s);
    }
    sl_verify_status("buffer_append", sl_buffer_append(b, next_byte(p)));
    if (edits_left(p) == 1) {
        sl_verify_status("buffer_freeze", sl_buffer_freeze(p->s, b));
        sl_storage_free(b, SL_SLOTS->buffer_size);
    }
}

typedef struct edit_kind {
    const char *name;
    size_t slot; /* the function of the strategy that the edit tests */
    first_value first;
    void (*edit)(const run_state *p);
} edit_kind;

static const edit_kind edit_kinds[] = {
    {"appends", SL_SLOT(splice), PREFIX, append_byte},
    {"insertions at the start", SL_SLOT(splice), SUFFIX, prepend_byte},
    {"insertions in the middle", SL_SLOT(splice), SUFFIX, insert_in_middle},
    {"removals from the start", SL_SLOT(splice), LONGER, erase_first_byte},
    {"calls of set_byte", SL_SLOT(splice), OTHER_BYTES, overwrite_byte},
    {"copies of copies", SL_SLOT(copy), SAME_TEXT, replace_with_copy},
    {"appends, each to a copy", SL_SLOT(copy), PREFIX, append_to_copy},
    {"slices of slices", SL_SLOT(slice), LONGER, slice_off_first_byte},
    {"concats at the end", SL_SLOT(concat), PREFIX, concat_byte},
    {"concats at the start", SL_SLOT(concat), SUFFIX, concat_byte},
    {"calls of buffer_append", SL_SLOT(buffer_append), PREFIX, append_to_buffer},
};

enum { EDIT_KINDS = sizeof edit_kinds / sizeof *edit_kinds };

static run_state start_run(sl_str *s, first_value first, const char *random_text, size_t edits)
{
    const size_t kept = first == OTHER_BYTES ? 0 : LONG_ENOUGH_TO_SHARE;
    const sl_bytes text = {random_text, first == LONGER || first == SAME_TEXT ? kept : kept + edits};
    const sl_bytes firsts[] = {[PREFIX] = {random_text, kept},
                               [SUFFIX] = {random_text + edits, kept},
                               [LONGER] = {random_text - edits, kept + edits},
                               [SAME_TEXT] = text,
                               [OTHER_BYTES] = {random_text - edits, edits}};
    sl_verify_status("init", sl_init(s, firsts[first]));
    return (run_state){s, text, edits, 0, first};
}

/* Makes the edits, verifies the result if `then_read`, and returns the CPU time per edit. */
static double run_edits(const edit_kind *kind, const char *random_text, size_t edits, bool then_read)
{
    sl_local storage, other;
    sl_set_failure_context("in a run of %zu %s, on a stack of %d KiB\nno call may recurse once for each edit",
                           edits, kind->name, STACK_KIB);
    run_state p = start_run(sl_str_in(&storage), kind->first, random_text, edits);
    const clock_t start = clock();
    for (; p.done < edits; p.done++) {
        kind->edit(&p);
        sl_note_progress();
    }
    const double cost = (double)(clock() - start) / (double)edits;
    if (then_read) {
        sl_read_all_ways((sl_tested_string){"the result", p.s, p.text},
                         sl_init_tested_string("its twin from init", &other, p.text), true);
        sl_drop(sl_str_in(&other));
    }
    sl_drop(p.s);
    return cost;
}

/* Limits the main thread's stack to STACK_KIB more than is in use. A new thread with a small stack would not
 * do, since a strategy need not allow threads. AT_EXECFN points to the top of the stack. */
static void limit_stack(void)
{
    const rlim_t limit = getauxval(AT_EXECFN) - (uintptr_t)__builtin_frame_address(0) + STACK_KIB * 1024;
    setrlimit(RLIMIT_STACK, &(struct rlimit){limit, limit});
}

void sl_case_edit_runs(void)
{
    const char *const random_text = sl_new_random_text(PAST_16_BITS + LONG_ENOUGH_TO_SHARE);
    limit_stack();
    bool is_linear[EDIT_KINDS] = {0};
    for (size_t i = 0; i < EDIT_KINDS; i++) {
        if (!sl_slot_is_filled(edit_kinds[i].slot))
            continue;
        run_edits(&edit_kinds[i], random_text, BRIEF, false); /* a warm-up */
        const double brief_cost = run_edits(&edit_kinds[i], random_text, BRIEF, true);
        is_linear[i] = run_edits(&edit_kinds[i], random_text, DEEP, true) < 2 * brief_cost;
        /* Run again without reading, since a read may flatten the chain that `drop` would recurse through. */
        if (is_linear[i])
            run_edits(&edit_kinds[i], random_text, DEEP, false);
    }
    sl_skip_case_on_too_long();
    for (size_t i = 0; i < EDIT_KINDS; i++)
        if (is_linear[i])
            run_edits(&edit_kinds[i], random_text, PAST_16_BITS, true);
}
