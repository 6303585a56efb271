/* Converts measurements to and from lines of JSON that start with a checksum. A line holds one round (one
 * repetition) of one group. A group is one benchmark with one set of parameters, and has a cell of results
 * for each strategy (string implementation). */
#include "store/record.h"

#include <math.h>

#include <zlib.h>

#define CHECKSUM_FORMAT "{\"crc\":\"%08lx\","
enum { CHECKSUM_SIZE = sizeof "{\"crc\":\"01234567\"," - 1 };

char *sl_encode_record(json_t *object)
{
    g_autofree char *text = json_dumps(object, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(object);
    const char *const members = text + 1;
    return g_strdup_printf(CHECKSUM_FORMAT "%s\n", crc32_z(0, (const Bytef *)members, strlen(members)),
                           members);
}

const sl_token *sl_decode_record(sl_tokens *tokens, const char *line, size_t len)
{
    while (len > 0 && g_ascii_isspace(line[len - 1]))
        len--;
    if (len <= CHECKSUM_SIZE)
        return NULL;
    g_autofree char *expected = g_strdup_printf(
        CHECKSUM_FORMAT, crc32_z(0, (const Bytef *)line + CHECKSUM_SIZE, len - CHECKSUM_SIZE));
    return memcmp(expected, line, CHECKSUM_SIZE) == 0 ? sl_tokenize_object(tokens, line, len) : NULL;
}

/* Each bucket that has calls becomes a pair: the longest time that it stands for, and the number of calls. */
static json_t *latency_to_json(const sl_latency *latency)
{
    if (!latency)
        return NULL;
    json_t *const buckets = json_array();
    for (size_t bucket = 0; bucket < SL_LATENCY_BUCKETS; bucket++)
        if (latency->calls[bucket])
            json_array_append_new(buckets,
                                  json_pack("[II]", (json_int_t)sl_latency_bucket_ns(latency, bucket),
                                            (json_int_t)latency->calls[bucket]));
    return buckets;
}

static sl_latency *read_latency(const sl_token *buckets)
{
    if (!buckets)
        return NULL;
    sl_latency *const latency = g_new0(sl_latency, 1);
    for (const sl_token *pair = sl_token_first_element(buckets); pair; pair = sl_token_next(buckets, pair)) {
        const sl_token *const first = sl_token_first_element(pair);
        const uint64_t ns = (uint64_t)sl_token_integer(first);
        latency->calls[sl_latency_bucket(ns)] += (uint64_t)sl_token_integer(sl_token_next(pair, first));
        latency->max_ns = MAX(latency->max_ns, ns);
    }
    return latency;
}

static json_t *cell_to_json(const sl_cell *cell, bool with_counts)
{
    json_t *const counts = with_counts ? json_object() : NULL, *const samples = json_array();
    for (size_t field = 0; with_counts && field < SL_FIELD_COUNT; field++)
        if (isfinite(cell->result[field]))
            json_object_set_new(counts, sl_fields[field].name, json_real(cell->result[field]));
    for (guint round = 0; round < cell->samples->len; round++) {
        json_t *const row = json_array();
        for (size_t column = 0; column < SL_SAMPLE_COLUMN_COUNT; column++)
            json_array_append_new(
                row, json_integer((json_int_t)g_array_index(cell->samples, sl_sample, round).column[column]));
        json_array_append_new(samples, row);
    }
    return json_pack("{ss ss ss* ss* ss* ss* so* sO* so* so}", "strategy", cell->strategy, "status",
                     sl_cell_status_names[cell->status], "message", cell->message, "memory_basis",
                     with_counts ? cell->memory_basis : NULL, "default_slots",
                     with_counts ? cell->default_slots : NULL, "build_sha256", cell->build_sha256, "counts",
                     counts, "metrics", cell->metrics, "latency", latency_to_json(cell->latency), "samples",
                     samples);
}

/* Returns the number of operations in one pass (one call of the benchmark's timed loop). Every cell that ran
 * has the same number, and fmax skips the NAN of a cell that failed. */
static json_int_t operations_per_pass(const sl_group *group)
{
    double operations = 0;
    for (guint i = 0; i < group->cells->len; i++)
        operations =
            fmax(operations, ((const sl_cell *)group->cells->pdata[i])->result[SL_OPERATIONS_PER_PASS]);
    return (json_int_t)operations;
}

json_t *sl_round_to_json(const sl_group *group, sl_visit visit, bool with_counts)
{
    json_t *const params = json_object(), *const cells = json_array();
    for (guint i = 0; i < group->params->len; i++) {
        const sl_setting *const setting = &g_array_index(group->params, sl_setting, i);
        json_object_set_new(params, setting->name, json_string(setting->value));
    }
    for (guint i = 0; i < group->cells->len; i++)
        json_array_append_new(cells, cell_to_json(group->cells->pdata[i], with_counts));
    // clang-format off
    return json_pack("{ss so si si si sf sI ss ss so* so* ss* ss* ss* so* so* so so*}",
        "workload", group->workload, "params", params, "attempt", (int)group->attempt,
        "round", (int)visit.round, "rounds", (int)group->planned_rounds, "time", visit.time,
        "operations_per_pass", operations_per_pass(group), "host", group->host, "baseline", group->baseline,
        "threads", group->threads ? json_integer(group->threads) : NULL,
        "counts_race", group->counts_race ? json_true() : NULL,
        "output_sha256", group->output_sha256,
        "timing", sl_group_is_program(group) ? sl_timing_names[group->timing] : NULL,
        "timing_reason", group->timing_reason,
        "varying_files", group->varying_files->len > 0 ? sl_names_to_json(group->varying_files) : NULL,
        "empty_calls", latency_to_json(group->empty_calls),
        "cells", cells,
        "control", group->control ? cell_to_json(group->control, with_counts) : NULL);
    // clang-format on
}

/* Copies the rows of `samples` into the cell. Returns false if a row has no passes or no time, or if a
 * successful cell has no rows or no operations. */
static bool read_samples(sl_cell *cell, const sl_token *samples)
{
    for (const sl_token *row = sl_token_first_element(samples); row; row = sl_token_next(samples, row)) {
        sl_sample sample;
        const sl_token *number = sl_token_first_element(row);
        for (size_t i = 0; i < SL_SAMPLE_COLUMN_COUNT; i++, number = sl_token_next(row, number))
            sample.column[i] = (guint64)sl_token_integer(number);
        if (sample.column[SL_SAMPLE_PASSES] == 0 || sample.column[SL_SAMPLE_NS] == 0)
            return false;
        g_array_append_val(cell->samples, sample);
    }
    return cell->status != SL_CELL_OK || (cell->samples->len > 0 && cell->result[SL_OPERATIONS_PER_PASS] > 0);
}

/* Parses `object`, which is one of the cells of the record `line`. Returns NULL if the cell is not valid. */
static sl_cell *read_cell(const sl_group *group, const sl_token *line, const sl_token *object)
{
    sl_cell *const cell = sl_cell_new(group, sl_token_member_text(object, "strategy"));
    const sl_token *const status = sl_token_member(object, "status");
    while (cell->status < SL_CELL_STATUS_COUNT &&
           !sl_token_equals(status, sl_cell_status_names[cell->status]))
        cell->status++;
    cell->message = sl_token_member_text(object, "message");
    cell->memory_basis = sl_token_member_text(object, "memory_basis");
    cell->default_slots = sl_token_member_text(object, "default_slots");
    cell->latency = read_latency(sl_token_member(object, "latency"));
    cell->build_sha256 = sl_token_member_text(object, "build_sha256");
    const sl_token *const metrics = sl_token_member(object, "metrics");
    cell->metrics = sl_token_to_json(metrics);
    const sl_token *const counts = sl_token_member(object, "counts");
    for (size_t field = 0; counts && field < SL_FIELD_COUNT; field++)
        cell->result[field] = sl_token_number(sl_token_member(counts, sl_fields[field].name), NAN);
    if (!counts && cell->status == SL_CELL_OK)
        cell->result[SL_OPERATIONS_PER_PASS] =
            sl_token_number(sl_token_member(line, "operations_per_pass"), 0);
    if (cell->strategy && cell->status < SL_CELL_STATUS_COUNT && (cell->metrics || !metrics) &&
        read_samples(cell, sl_token_member(object, "samples")))
        return cell;
    sl_cell_free(cell);
    return NULL;
}

sl_group *sl_group_from_record(const sl_token *record)
{
    g_autoptr(sl_group) group = sl_group_new(sl_token_member_text(record, "workload"));
    group->threads = (guint)sl_token_integer(sl_token_member(record, "threads"));
    group->counts_race = sl_token_is(sl_token_member(record, "counts_race"), JSON_TRUE);
    group->attempt = (guint)sl_token_integer(sl_token_member(record, "attempt"));
    group->planned_rounds = (guint)sl_token_integer(sl_token_member(record, "rounds"));
    const sl_visit visit = {(guint)sl_token_integer(sl_token_member(record, "round")),
                            sl_token_number(sl_token_member(record, "time"), 0)};
    if (group->planned_rounds)
        g_array_append_val(group->visits, visit);
    group->host = sl_token_member_text(record, "host");
    group->baseline = sl_token_member_text(record, "baseline");
    group->output_sha256 = sl_token_member_text(record, "output_sha256");
    const sl_token *const timing_name = sl_token_member(record, "timing");
    for (sl_timing timing = 0; timing < SL_TIMING_COUNT; timing++)
        if (sl_token_equals(timing_name, sl_timing_names[timing]))
            group->timing = timing;
    group->timing_reason = sl_token_member_text(record, "timing_reason");
    group->empty_calls = read_latency(sl_token_member(record, "empty_calls"));
    const sl_token *const varying = sl_token_member(record, "varying_files");
    for (const sl_token *file = sl_token_first_element(varying); sl_token_is(file, JSON_STRING);
         file = sl_token_next(varying, file))
        g_ptr_array_add(group->varying_files, (gpointer)sl_token_text(file));
    const sl_token *const params = sl_token_member(record, "params");
    for (const sl_token *key = sl_token_first_key(params); key; key = sl_token_next(params, key)) {
        const sl_setting setting = {.name = sl_token_text(key), .value = sl_token_text(key + 1)};
        if (!setting.value)
            return NULL;
        g_array_append_val(group->params, setting);
    }
    const sl_token *const cells = sl_token_member(record, "cells");
    const sl_token *const control = sl_token_member(record, "control");
    for (const sl_token *item = sl_token_first_element(cells); item; item = sl_token_next(cells, item)) {
        sl_cell *const cell = read_cell(group, record, item);
        if (!cell)
            return NULL;
        g_ptr_array_add(group->cells, cell);
    }
    group->control = control ? read_cell(group, record, control) : NULL;
    const bool is_valid = group->workload && group->host && group->baseline && group->cells->len &&
                          (group->control || !control);
    return is_valid ? g_steal_pointer(&group) : NULL;
}

bool sl_group_has_round(const sl_group *group, guint round)
{
    /* Rounds are nearly always stored in order, and then no search is needed. */
    if (round < group->visits->len && g_array_index(group->visits, sl_visit, round).round == round)
        return true;
    for (guint i = 0; i < group->visits->len; i++)
        if (g_array_index(group->visits, sl_visit, i).round == round)
            return true;
    return false;
}
