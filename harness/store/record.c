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

json_t *sl_decode_record(const char *line, size_t len)
{
    while (len > 0 && g_ascii_isspace(line[len - 1]))
        len--;
    if (len <= CHECKSUM_SIZE)
        return NULL;
    g_autofree char *expected = g_strdup_printf(
        CHECKSUM_FORMAT, crc32_z(0, (const Bytef *)line + CHECKSUM_SIZE, len - CHECKSUM_SIZE));
    return memcmp(expected, line, CHECKSUM_SIZE) == 0 ? json_loadb(line, len, 0, NULL) : NULL;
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

static sl_latency *latency_from_json(const json_t *buckets)
{
    if (!buckets)
        return NULL;
    sl_latency *const latency = g_new0(sl_latency, 1);
    for (size_t i = 0; i < json_array_size(buckets); i++) {
        const json_t *const pair = json_array_get(buckets, i);
        const uint64_t ns = (uint64_t)json_integer_value(json_array_get(pair, 0));
        latency->calls[sl_latency_bucket(ns)] += (uint64_t)json_integer_value(json_array_get(pair, 1));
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
static bool read_samples(sl_cell *cell, const json_t *samples)
{
    g_array_set_size(cell->samples, (guint)json_array_size(samples));
    for (guint round = 0; round < cell->samples->len; round++) {
        guint64 *const column = g_array_index(cell->samples, sl_sample, round).column;
        for (size_t i = 0; i < SL_SAMPLE_COLUMN_COUNT; i++)
            column[i] = (guint64)json_integer_value(json_array_get(json_array_get(samples, round), i));
        if (column[SL_SAMPLE_PASSES] == 0 || column[SL_SAMPLE_NS] == 0)
            return false;
    }
    return cell->status != SL_CELL_OK || (cell->samples->len > 0 && cell->result[SL_OPERATIONS_PER_PASS] > 0);
}

/* Parses `object`, which is one of the cells of the record `line`. Returns NULL if the cell is not valid. */
static sl_cell *cell_from_json(const sl_group *group, const json_t *line, const json_t *object)
{
    sl_cell *const cell = sl_cell_new(group, sl_json_member_text(object, "strategy"));
    while (cell->status < SL_CELL_STATUS_COUNT &&
           g_strcmp0(sl_cell_status_names[cell->status], sl_json_member_text(object, "status")) != 0)
        cell->status++;
    cell->message = sl_json_member_text(object, "message");
    cell->memory_basis = sl_json_member_text(object, "memory_basis");
    cell->default_slots = sl_json_member_text(object, "default_slots");
    cell->latency = latency_from_json(json_object_get(object, "latency"));
    cell->build_sha256 = sl_json_member_text(object, "build_sha256");
    cell->metrics = json_incref(json_object_get(object, "metrics"));
    const json_t *const counts = json_object_get(object, "counts");
    for (size_t field = 0; counts && field < SL_FIELD_COUNT; field++)
        cell->result[field] = sl_json_number(json_object_get(counts, sl_fields[field].name));
    if (!counts && cell->status == SL_CELL_OK)
        cell->result[SL_OPERATIONS_PER_PASS] =
            json_number_value(json_object_get(line, "operations_per_pass"));
    if (cell->strategy && cell->status < SL_CELL_STATUS_COUNT &&
        read_samples(cell, json_object_get(object, "samples")))
        return cell;
    sl_cell_free(cell);
    return NULL;
}

sl_group *sl_group_from_json(json_t *object)
{
    g_autoptr(sl_group) group = sl_group_new(sl_json_member_text(object, "workload"));
    group->threads = (guint)json_integer_value(json_object_get(object, "threads"));
    group->counts_race = json_is_true(json_object_get(object, "counts_race"));
    group->attempt = (guint)json_integer_value(json_object_get(object, "attempt"));
    group->planned_rounds = (guint)json_integer_value(json_object_get(object, "rounds"));
    const sl_visit visit = {(guint)json_integer_value(json_object_get(object, "round")),
                            json_number_value(json_object_get(object, "time"))};
    if (group->planned_rounds)
        g_array_append_val(group->visits, visit);
    group->host = sl_json_member_text(object, "host");
    group->baseline = sl_json_member_text(object, "baseline");
    group->output_sha256 = sl_json_member_text(object, "output_sha256");
    for (sl_timing timing = 0; timing < SL_TIMING_COUNT; timing++)
        if (g_strcmp0(sl_timing_names[timing], sl_json_member_text(object, "timing")) == 0)
            group->timing = timing;
    group->timing_reason = sl_json_member_text(object, "timing_reason");
    group->empty_calls = latency_from_json(json_object_get(object, "empty_calls"));
    const json_t *const varying = json_object_get(object, "varying_files");
    for (size_t i = 0; json_is_string(json_array_get(varying, i)); i++)
        g_ptr_array_add(group->varying_files,
                        (gpointer)g_intern_string(json_string_value(json_array_get(varying, i))));
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json_object_get(object, "params"), name, value) {
        if (!json_is_string(value))
            return NULL;
        sl_group_add_param(group, name, json_string_value(value));
    }
    const json_t *const cells = json_object_get(object, "cells");
    json_t *const control = json_object_get(object, "control");
    for (size_t i = 0; i < json_array_size(cells); i++) {
        sl_cell *const cell = cell_from_json(group, object, json_array_get(cells, i));
        if (!cell)
            return NULL;
        g_ptr_array_add(group->cells, cell);
    }
    group->control = control ? cell_from_json(group, object, control) : NULL;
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
