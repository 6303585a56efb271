/* Parses one step of a trace (a text file of string operations), such as `slice 2 1 0 5`, into an sl_step.
 * The parser checks that the strings named exist, and that ranges are within their current lengths. */
#include "input/trace_parser.h"

#include <inttypes.h>

#include <strlab/workload/table.h>

enum { OPERAND_LIMIT = 1 << 29, FIRST_OF_VERSION_2 = SL_STEP_TAKE, NAMED_KINDS = SL_STEP_DROP_TAKEN };

/* A string that exists at this point of the trace. `number` is its name in the text, and `slot` is its index
 * in the array of strings when the trace is replayed. */
typedef struct live_string {
    uint64_t number;
    uint32_t slot;
    uint32_t len;
} live_string;

/* The state of parsing one step. The target is the step's first argument, the string that it acts on. Some
 * steps take a second string, the source. */
typedef struct step_parser {
    sl_trace_builder *builder;
    sl_trace_line *line;
    GError **error;
    sl_step step;
    live_string target, source;
} step_parser;

static void release_slot(sl_trace_builder *builder, live_string string)
{
    g_hash_table_remove(builder->slots, GSIZE_TO_POINTER(string.number));
    g_array_append_val(builder->free_slots, string.slot);
}

static bool parse_live_string(step_parser *p, live_string *string)
{
    gpointer slot = NULL;
    if (!sl_trace_read_number(p->line, "a string number", &string->number, p->error))
        return false;
    if (!g_hash_table_lookup_extended(p->builder->slots, GSIZE_TO_POINTER(string->number), NULL, &slot))
        return sl_refuse(p->error, "string %" PRIu64 " was dropped, moved away or never made",
                         string->number);
    string->slot = GPOINTER_TO_UINT(slot);
    string->len = g_array_index(p->builder->lengths, uint32_t, string->slot);
    return true;
}

static bool parse_new_string(step_parser *p)
{
    if (!sl_trace_read_number(p->line, "a string number", &p->target.number, p->error))
        return false;
    if (g_hash_table_contains(p->builder->slots, GSIZE_TO_POINTER(p->target.number)))
        return sl_refuse(p->error, "string %" PRIu64 " already exists; drop it first", p->target.number);
    return true;
}

static bool parse_source(step_parser *p)
{
    if (!parse_live_string(p, &p->source))
        return false;
    p->step.source = (int32_t)p->source.slot;
    return true;
}

static bool check_and_store_length(step_parser *p, uint64_t len, uint32_t *to)
{
    if (len > SL_STRING_LIMIT)
        return sl_refuse(p->error, "%" PRIu64 " bytes are more than the %" PRIu64 " that a string may hold",
                         len, SL_STRING_LIMIT);
    *to = (uint32_t)len;
    return true;
}

static bool parse_length(step_parser *p, const char *what, uint32_t *to)
{
    uint64_t len = 0;
    return sl_trace_read_number(p->line, what, &len, p->error) && check_and_store_length(p, len, to);
}

static bool check_range(step_parser *p, live_string within, uint64_t start, uint64_t count)
{
    if (start > within.len || count > within.len - start)
        return sl_refuse(p->error,
                         "offset %" PRIu64 " with length %" PRIu64 " is out of bounds: string %" PRIu64
                         " has length %" PRIu32,
                         start, count, within.number, within.len);
    return true;
}

static bool parse_range(step_parser *p, live_string within, uint32_t *at, uint32_t *len)
{
    uint64_t start = 0, count = 0;
    if (!sl_trace_read_number(p->line, "an offset", &start, p->error) ||
        !sl_trace_read_number(p->line, "a length", &count, p->error) || !check_range(p, within, start, count))
        return false;
    *at = (uint32_t)start;
    *len = (uint32_t)count;
    return true;
}

static bool parse_quoted_text(step_parser *p)
{
    GString *const quoted = p->builder->quoted;
    const size_t start = quoted->len;
    if (!sl_trace_read_quoted(p->line, quoted, p->error))
        return false;
    if (quoted->len > INT32_MAX)
        return sl_refuse(p->error, "a trace may hold at most 2 GiB of quoted text; record lengths instead");
    p->step.source = (int32_t)start;
    return check_and_store_length(p, quoted->len - start, &p->step.len);
}

/* Parses a text, which is quoted or is given only as a length. Texts given as lengths are overlapping ranges
 * of one buffer of random bytes, and a negative `step.source` counts back from the buffer's end. Each range
 * ends a byte earlier than the last, so that the texts differ. */
static bool parse_text(step_parser *p)
{
    if (sl_trace_line_has_more(p->line) && *p->line->at == '"')
        return parse_quoted_text(p);
    if (!parse_length(p, "a length or a quoted text", &p->step.len))
        return false;
    const uint64_t depth = p->builder->generated_texts++ + p->step.len;
    p->builder->header.filler_size = MAX(p->builder->header.filler_size, depth);
    p->step.source = -(int32_t)depth;
    return true;
}

/* Parses a text, and adds its length to the target's length. */
static bool parse_added_text(step_parser *p)
{
    return parse_text(p) && check_and_store_length(p, (uint64_t)p->target.len + p->step.len, &p->target.len);
}

static bool add_operand(step_parser *p, uint32_t operand)
{
    if (p->builder->operands->len >= OPERAND_LIMIT)
        return sl_refuse(p->error, "a trace may hold at most %d parts of concats", OPERAND_LIMIT);
    g_array_append_val(p->builder->operands, operand);
    return true;
}

static bool parse_copy(step_parser *p)
{
    return parse_source(p) && check_and_store_length(p, p->source.len, &p->target.len);
}

/* Parses `assign A B`. Assigning a string to itself changes nothing, so it is replayed as a read. */
static bool parse_assign(step_parser *p)
{
    p->step.len = p->target.len;
    if (!parse_copy(p))
        return false;
    if (p->source.slot == p->target.slot)
        p->step.kind = SL_STEP_READ;
    return true;
}

static bool parse_move(step_parser *p)
{
    if (!parse_copy(p))
        return false;
    /* The target claims its slot before the source releases its own, so that the two slots differ. */
    p->target.slot = sl_trace_builder_claim_slot(p->builder, p->target.number);
    release_slot(p->builder, p->source);
    return true;
}

/* `take A B` is move assignment: A gets the value of B, and B becomes empty. */
static bool parse_take(step_parser *p)
{
    if (!parse_copy(p))
        return false;
    if (p->source.slot == p->target.slot)
        return sl_refuse(p->error, "string %" PRIu64 " cannot take its own value", p->source.number);
    g_array_index(p->builder->lengths, uint32_t, p->source.slot) = 0;
    return true;
}

/* If the previous step was a `take` from the dropped string, both steps are marked so that they replay as one
 * move. There is always a previous step, since the string exists. */
static bool parse_drop(step_parser *p)
{
    GString *const block = p->builder->block;
    sl_step *const previous = (sl_step *)(void *)(block->str + block->len) - 1;
    if (previous->kind == SL_STEP_TAKE && (uint32_t)previous->source == p->target.slot) {
        previous->at = 1;
        p->step.kind = SL_STEP_DROP_TAKEN;
    }
    release_slot(p->builder, p->target);
    return true;
}

static bool parse_slice(step_parser *p)
{
    if (!parse_source(p) || !parse_range(p, p->source, &p->step.at, &p->step.len))
        return false;
    if (p->builder->version > 1 && p->step.len == p->source.len)
        p->step.kind = SL_STEP_WHOLE_SLICE;
    p->target.len = p->step.len;
    return true;
}

static bool parse_concat(step_parser *p)
{
    p->step.at = p->builder->operands->len;
    do {
        live_string part = {0};
        if (!parse_live_string(p, &part) || !add_operand(p, part.slot) ||
            !check_and_store_length(p, (uint64_t)p->target.len + part.len, &p->target.len))
            return false;
        p->step.len++;
    } while (sl_trace_line_has_more(p->line));
    p->builder->header.most_parts = MAX(p->builder->header.most_parts, p->step.len);
    return true;
}

static bool parse_splice(step_parser *p)
{
    uint32_t at = 0, removed = 0;
    if (!parse_range(p, p->target, &at, &removed))
        return false;
    p->target.len -= removed;
    p->step.at = p->builder->operands->len;
    return add_operand(p, at) && add_operand(p, removed) && parse_added_text(p);
}

static bool parse_reserve(step_parser *p)
{
    return parse_length(p, "a capacity", &p->step.len);
}

static bool parse_truncate(step_parser *p)
{
    if (!parse_length(p, "a length", &p->step.at) || !check_range(p, p->target, 0, p->step.at))
        return false;
    p->step.len = p->target.len - p->step.at;
    p->target.len = p->step.at;
    return true;
}

static bool parse_write(step_parser *p)
{
    return parse_length(p, "an offset", &p->step.at) && parse_text(p) &&
           check_range(p, p->target, p->step.at, p->step.len);
}

static const struct step_syntax {
    char name[9];
    bool makes_target;
    bool writes_bytes; /* the step gives its target new bytes, rather than reading, moving or dropping it */
    bool (*parse_arguments)(step_parser *p); /* those after the target, or NULL if there are none */
} syntax[NAMED_KINDS] = {
    [SL_STEP_CREATE] = {"create", true, true, parse_added_text},
    [SL_STEP_COPY] = {"copy", true, true, parse_copy},
    [SL_STEP_MOVE] = {"move", true, false, parse_move},
    [SL_STEP_DROP] = {"drop", false, false, parse_drop},
    [SL_STEP_SLICE] = {"slice", true, true, parse_slice},
    [SL_STEP_CONCAT] = {"concat", true, true, parse_concat},
    [SL_STEP_ASSIGN] = {"assign", false, true, parse_assign},
    [SL_STEP_APPEND] = {"append", false, true, parse_added_text},
    [SL_STEP_SPLICE] = {"splice", false, true, parse_splice},
    [SL_STEP_RESERVE] = {"reserve", false, false, parse_reserve},
    [SL_STEP_READ] = {"read", false, false, NULL},
    [SL_STEP_COMPARE] = {"compare", false, false, parse_source},
    [SL_STEP_EQUAL] = {"equal", false, false, parse_source},
    [SL_STEP_HASH] = {"hash", false, false, NULL},
    [SL_STEP_TAKE] = {"take", false, false, parse_take},
    [SL_STEP_TRUNCATE] = {"truncate", false, true, parse_truncate},
    [SL_STEP_SHRINK] = {"shrink", false, false, NULL},
    [SL_STEP_EXPOSE] = {"expose", false, false, NULL},
    [SL_STEP_WRITE] = {"write", false, true, parse_write},
};

/* Returns the kind of the step called `name`, or NAMED_KINDS if there is none. */
static unsigned find_step_kind(sl_bytes name)
{
    if (name.len >= sizeof syntax->name || name.data[name.len - 1] == '\0')
        return NAMED_KINDS;
    const uint64_t padded = sl_load_words(name).low;
    unsigned kind = 0;
    while (kind < NAMED_KINDS && sl_load64(syntax[kind].name) != padded)
        kind++;
    return kind;
}

static bool refuse_unknown_step(sl_bytes name, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned kind = 0; kind < NAMED_KINDS; kind++)
        g_string_append_printf(names, "%s, ", syntax[kind].name);
    g_string_append(names, "exit, or end");
    sl_trace_refuse_word(names->str, name, error);
    g_prefix_error(error, "unknown step: ");
    return false;
}

static bool require_version_2(const sl_trace_builder *builder, const char *name, GError **error)
{
    return builder->version >= 2 ||
           sl_refuse(error, "%s: this step needs the first line \"strlab-trace 2\"", name);
}

bool sl_trace_parse_step(sl_trace_builder *builder, sl_bytes name, sl_trace_line *line, GError **error)
{
    if (sl_equal_bytes(name, sl_bytes_of("exit", strlen("exit"))))
        return sl_trace_expect_line_end(line, error) && require_version_2(builder, "exit", error) &&
               sl_trace_builder_drop_all(builder, error);
    const unsigned kind = find_step_kind(name);
    if (kind == NAMED_KINDS)
        return refuse_unknown_step(name, error);
    const struct step_syntax *const form = &syntax[kind];
    if (kind >= FIRST_OF_VERSION_2 && !require_version_2(builder, form->name, error))
        return false;
    step_parser p = {.builder = builder, .line = line, .error = error, .step.kind = kind & 0x1f};
    const bool has_target = form->makes_target ? parse_new_string(&p) : parse_live_string(&p, &p.target);
    if (!has_target || (form->parse_arguments && !form->parse_arguments(&p)) ||
        !sl_trace_expect_line_end(line, error)) {
        g_prefix_error(error, "%s: ", form->name);
        return false;
    }
    if (form->makes_target && kind != SL_STEP_MOVE)
        p.target.slot = sl_trace_builder_claim_slot(builder, p.target.number);
    g_array_index(builder->lengths, uint32_t, p.target.slot) = p.target.len;
    if (builder->visit_length && form->writes_bytes && p.step.kind != SL_STEP_READ)
        builder->visit_length(p.target.len, builder->visitor_data);
    return sl_trace_builder_add_step(builder, p.step, p.target.slot, error);
}
