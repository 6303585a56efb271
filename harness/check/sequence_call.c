/* Makes one call of a test sequence on the strategy (string implementation) under test, and keeps the
 * checker's deliberate allocation failures away from the functions that cannot report them. */
#include "check/sequence_run.h"

#include "worker/heap_hooks.h"

static sl_status concatenate(const sl_op_call *call, const sl_call_arguments *arguments)
{
    const sl_str *parts[SL_MAX_PARTS] = {0};
    for (size_t i = 0; i < call->part_count; i++)
        parts[i] = arguments->handles[call->parts[i]];
    sl_str *const target = arguments->handles[call->target];
    return call->op == SL_OP_CONCAT ? sl_concat(target, parts, call->part_count)
                                    : sl_concat_local(target, parts, call->part_count, arguments->scratch);
}

static sl_status expose_and_write(sl_str *s, const sl_op_call *call)
{
    const sl_status status = SL_SLOTS->expose(s);
    if (status == SL_OK)
        ((char *)SL_SLOTS->c_str(s))[call->at] = call->byte;
    return status;
}

sl_status sl_call_strategy(const sl_op_call *call, sl_call_arguments *arguments)
{
    void *const target = arguments->handles[call->target], *const source = arguments->handles[call->source];
    switch (call->op) {
    case SL_OP_INIT:
        return sl_init(target, arguments->bytes);
    case SL_OP_INIT_LOCAL:
        return sl_init_local(target, arguments->bytes, arguments->scratch);
    case SL_OP_FROM_CSTR:
        return sl_from_cstr(target, arguments->bytes.data);
    case SL_OP_BORROW:
        return sl_borrow(target, arguments->bytes);
    case SL_OP_COPY:
        return sl_copy(target, source);
    case SL_OP_SLICE:
        return sl_slice(target, source, call->from, call->len);
    case SL_OP_CONCAT:
    case SL_OP_CONCAT_LOCAL:
        return concatenate(call, arguments);
    case SL_OP_SPLICE:
        return sl_splice(target, call->at, call->removed, arguments->bytes);
    case SL_OP_APPEND:
        return sl_append(target, arguments->bytes);
    case SL_OP_APPEND_STRING: /* the default appends chunk by chunk, and could fail part-way */
        return SL_SLOTS->append_string ? sl_append_string(target, source)
                                       : sl_append(target, sl_view(source));
    case SL_OP_SET_BYTE:
        return sl_set_byte(target, call->at, call->byte);
    case SL_OP_RESERVE:
        return sl_reserve(target, call->len);
    case SL_OP_TO_CSTR:
        return sl_to_cstr(&arguments->cstr, target);
    case SL_OP_BUFFER_INIT:
        return sl_buffer_init(target);
    case SL_OP_BUFFER_FROM:
        return sl_buffer_from(target, source);
    case SL_OP_BUFFER_FROM_LOCAL:
        return sl_buffer_from_local(target, source, arguments->scratch);
    case SL_OP_BUFFER_APPEND:
        return sl_buffer_append(target, arguments->bytes);
    case SL_OP_BUFFER_SET_BYTE:
        return sl_buffer_set_byte(target, call->at, call->byte);
    case SL_OP_BUFFER_TO_STRING:
        return sl_buffer_to_string(target, source);
    case SL_OP_BUFFER_FREEZE:
        return sl_buffer_freeze(target, source);
    case SL_OP_EXPOSE:
        return expose_and_write(target, call);
    case SL_OP_TRUNCATE:
        return SL_SLOTS->truncate(target, call->at);
    case SL_OP_ASSIGN:
        return SL_SLOTS->assign(target, source);
    case SL_OP_MOVE:
        sl_move(target, source);
        break;
    case SL_OP_DROP:
        sl_drop(target);
        break;
    case SL_OP_BUFFER_DROP:
        sl_buffer_drop(target);
        break;
    case SL_OP_COLLECT:
        if (SL_SLOTS->collect)
            SL_SLOTS->collect();
        break;
    case SL_OP_COMPARE:
    case SL_OPS:
        break;
    }
    return SL_OK;
}

static sl_strategy original;

/* Runs `statement` with the counting of allocations off. Only counted allocations are ever made to fail. */
#define UNCOUNTED(statement)                                    \
    do {                                                        \
        const bool was_counting = sl_hooks_set_counting(false); \
        statement;                                              \
        sl_hooks_set_counting(was_counting);                    \
    } while (0)

static sl_bytes uncounted_view(const sl_str *s)
{
    sl_bytes view;
    UNCOUNTED(view = original.view(s));
    return view;
}

static sl_bytes uncounted_chunk(const sl_str *s, size_t at)
{
    sl_bytes chunk;
    UNCOUNTED(chunk = original.chunk(s, at));
    return chunk;
}

static bool uncounted_each_chunk(const sl_str *s, sl_chunk_visitor visit, void *context)
{
    bool finished;
    UNCOUNTED(finished = original.each_chunk(s, visit, context));
    return finished;
}

static size_t uncounted_length(const sl_str *s)
{
    size_t len;
    UNCOUNTED(len = original.length(s));
    return len;
}

static void uncounted_move(sl_str *s, sl_str *from)
{
    UNCOUNTED(original.move(s, from));
}

static void uncounted_drop(sl_str *s)
{
    UNCOUNTED(original.drop(s));
}

void sl_shield_calls_from_failed_allocations(void)
{
    sl_strategy *const table = &sl_loaded_strategy;
    if (table->view == uncounted_view)
        return;
    original = *table;
    table->view = uncounted_view;
    table->drop = uncounted_drop;
    table->chunk = table->chunk ? uncounted_chunk : NULL;
    table->each_chunk = table->each_chunk ? uncounted_each_chunk : NULL;
    table->length = table->length ? uncounted_length : NULL;
    table->move = table->move ? uncounted_move : NULL;
}
