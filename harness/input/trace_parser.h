/* The inner parts of the decoder of traces, which are text files of string operations: reading the words of a
 * line (trace_line.c), parsing a step (trace_steps.c) and assembling the result (trace_builder.c). Errors
 * give only the cause, and the caller adds the file and line. */
#ifndef SL_INPUT_TRACE_PARSER_H
#define SL_INPUT_TRACE_PARSER_H

#include <strlab/workload/trace.h>

#include "base/error.h"

/* The unread part of a line, without its newline. */
typedef struct sl_trace_line {
    const char *at, *end;
} sl_trace_line;

/* Skips blanks, and returns whether anything but a comment follows. */
bool sl_trace_line_has_more(sl_trace_line *line);

/* Reads the next word. The word is empty at the end of the line. */
sl_bytes sl_trace_read_word(sl_trace_line *line);

/* Reads a decimal number, or a hexadecimal one after "0x". `what` names the number in an error. */
bool sl_trace_read_number(sl_trace_line *line, const char *what, uint64_t *number, GError **error);

/* Reads the quoted text that comes next, and appends its unescaped bytes to `out`. */
bool sl_trace_read_quoted(sl_trace_line *line, GString *out, GError **error);

/* Refuses a line that has words left. */
bool sl_trace_expect_line_end(sl_trace_line *line, GError **error);

/* Sets the error "expected WHAT, found WORD", with the word shortened and made printable. */
bool sl_trace_refuse_word(const char *what, sl_bytes word, GError **error);

/* Appends `bytes` as a quoted text of printable ASCII. */
void sl_trace_append_quoted(GString *out, sl_bytes bytes);

/* A trace while it is being decoded. The text names each string by a number of any size. The decoded trace
 * names it by a slot, which is a small index that is reused once the string is dropped. */
typedef struct sl_trace_builder {
    sl_trace header;
    uint64_t version;         /* of the trace format */
    GString *block;           /* room for the header, then the steps so far */
    GArray *operands;         /* the arguments of concat and splice, which do not fit in an sl_step */
    GString *quoted;          /* the bytes of all the quoted texts */
    uint64_t generated_texts; /* how many texts were given only as a length */
    GHashTable *slots;        /* maps the number of each live string to its slot */
    GArray *lengths;          /* the current length of the string in each slot */
    GArray *free_slots;
    void (*visit_length)(uint64_t length, void *data); /* is given each new length; may be NULL */
    void *visitor_data;
} sl_trace_builder;

sl_trace_builder sl_trace_builder_empty(void (*visit_length)(uint64_t, void *), void *visitor_data);
void sl_trace_builder_clear(sl_trace_builder *builder);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_trace_builder, sl_trace_builder_clear)

/* Gives a slot to the new string that the text calls `number`, and returns the slot. */
uint32_t sl_trace_builder_claim_slot(sl_trace_builder *builder, uint64_t number);

bool sl_trace_builder_add_step(sl_trace_builder *builder, sl_step step, uint32_t target_slot, GError **error);

/* Adds a drop step for every live string. */
bool sl_trace_builder_drop_all(sl_trace_builder *builder, GError **error);

/* Returns the decoded sl_trace. Call this function only once. */
GBytes *sl_trace_builder_finish(sl_trace_builder *builder);

/* Parses the step `name`, whose arguments are the rest of `line`, and adds it to the builder. After a failure
 * the builder may only be cleared. */
bool sl_trace_parse_step(sl_trace_builder *builder, sl_bytes name, sl_trace_line *line, GError **error);

#endif
