/* Assembles the parsed steps of a trace (a list of string operations) into the sl_trace that the `replay`
 * benchmark runs. Each live string gets a slot, a small index that is reused once the string is dropped. */
#include "input/trace_parser.h"

#include <inttypes.h>

#include <strlab/workload/random.h>
#include <strlab/workload/table.h>

enum { FILLER_SEED = 1 };

G_STATIC_ASSERT(SL_COUNT_LIMIT < 1 << 27 && SL_COUNT_LIMIT + SL_STRING_LIMIT < INT32_MAX);

/* Hashes all 64 bits of a string's number. g_direct_hash would ignore the upper half. */
static guint hash_number(gconstpointer number)
{
    return (guint)((GPOINTER_TO_SIZE(number) * 0x9e3779b97f4a7c15) >> 32);
}

sl_trace_builder sl_trace_builder_empty(void (*visit_length)(uint64_t, void *), void *visitor_data)
{
    return (sl_trace_builder){.block = g_string_set_size(g_string_new(NULL), sizeof(sl_trace)),
                              .operands = g_array_new(false, false, sizeof(uint32_t)),
                              .quoted = g_string_new(NULL),
                              .slots = g_hash_table_new(hash_number, NULL),
                              .lengths = g_array_new(false, true, sizeof(uint32_t)),
                              .free_slots = g_array_new(false, false, sizeof(uint32_t)),
                              .visit_length = visit_length,
                              .visitor_data = visitor_data};
}

void sl_trace_builder_clear(sl_trace_builder *builder)
{
    if (builder->block)
        g_string_free(builder->block, true);
    g_array_unref(builder->operands);
    g_string_free(builder->quoted, true);
    g_hash_table_unref(builder->slots);
    g_array_unref(builder->lengths);
    g_array_unref(builder->free_slots);
}

uint32_t sl_trace_builder_claim_slot(sl_trace_builder *builder, uint64_t number)
{
    GArray *const unused = builder->free_slots;
    uint32_t slot = builder->lengths->len;
    if (unused->len > 0) {
        slot = g_array_index(unused, uint32_t, unused->len - 1);
        g_array_set_size(unused, unused->len - 1);
    } else {
        g_array_set_size(builder->lengths, slot + 1);
        builder->header.slot_count = MAX(builder->header.slot_count, slot + 1);
    }
    g_hash_table_insert(builder->slots, GSIZE_TO_POINTER(number), GUINT_TO_POINTER(slot));
    return slot;
}

bool sl_trace_builder_add_step(sl_trace_builder *builder, sl_step step, uint32_t target_slot, GError **error)
{
    step.target = target_slot & 0x7ffffff;
    g_string_append_len(builder->block, (const char *)&step, sizeof step);
    return builder->header.step_count++ < SL_COUNT_LIMIT ||
           sl_refuse(error, "a trace may hold at most %" PRIu64 " steps", SL_COUNT_LIMIT);
}

/* Appends the slots of the live strings in ascending order, so that the result does not depend on the numbers
 * that the trace gave its strings. */
static void append_slots_in_use(const sl_trace_builder *builder, GArray *slots)
{
    g_autofree bool *is_free = g_new0(bool, builder->lengths->len);
    for (guint i = 0; i < builder->free_slots->len; i++)
        is_free[g_array_index(builder->free_slots, uint32_t, i)] = true;
    for (uint32_t slot = 0; slot < builder->lengths->len; slot++)
        if (!is_free[slot])
            g_array_append_val(slots, slot);
}

bool sl_trace_builder_drop_all(sl_trace_builder *builder, GError **error)
{
    g_autoptr(GArray) slots = g_array_new(false, false, sizeof(uint32_t));
    append_slots_in_use(builder, slots);
    for (guint i = 0; i < slots->len; i++)
        if (!sl_trace_builder_add_step(builder, (sl_step){.kind = SL_STEP_DROP},
                                       g_array_index(slots, uint32_t, i), error))
            return false;
    g_hash_table_remove_all(builder->slots);
    g_array_set_size(builder->lengths, 0);
    g_array_set_size(builder->free_slots, 0);
    return true;
}

/* Appends the random bytes that stand in for texts given only as a length. They are the 64 printable
 * characters from '0' on. */
static void append_filler(GString *block, size_t size)
{
    sl_random random = {FILLER_SEED};
    g_string_set_size(block, block->len + size);
    char *const end = block->str + block->len;
    for (size_t left = size; left > 0; left -= MIN(left, sizeof(uint64_t))) {
        const uint64_t word = (sl_random_next(&random) & 0x3f3f3f3f3f3f3f3f) + 0x3030303030303030;
        memcpy(end - left, &word, MIN(left, sizeof word));
    }
}

GBytes *sl_trace_builder_finish(sl_trace_builder *builder)
{
    sl_trace *const header = &builder->header;
    append_slots_in_use(builder, builder->operands);
    header->operand_count = builder->operands->len;
    header->survivor_count = g_hash_table_size(builder->slots);
    GString *const block = g_steal_pointer(&builder->block);
    memcpy(block->str, header, sizeof *header);
    g_string_append_len(block, builder->operands->data, (gssize)(header->operand_count * sizeof(uint32_t)));
    append_filler(block, header->filler_size);
    g_string_append_len(block, builder->quoted->str, (gssize)builder->quoted->len);
    return g_string_free_to_bytes(block);
}
