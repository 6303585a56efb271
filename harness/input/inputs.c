/* Loads the data that benchmarks process: texts, and traces (lists of string operations). Each input is
 * decoded once into shared memory for the child processes that run the benchmarks, and is described in JSON
 * for the results. */
#include "input/inputs.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "base/json.h"
#include "base/model.h"
#include "base/names.h"
#include "base/text.h"
#include "input/field.h"
#include "input/lengths.h"
#include "input/source.h"
#include "input/text.h"
#include "input/trace.h"

static void free_input(gpointer data)
{
    sl_input *const input = data;
    if (input->fd >= 0)
        close(input->fd);
    g_ptr_array_unref(input->warnings);
    json_decref(input->description);
    g_free(input);
}

sl_inputs *sl_inputs_new(void)
{
    sl_inputs *const inputs = g_new0(sl_inputs, 1);
    inputs->loaded = g_ptr_array_new_with_free_func(free_input);
    inputs->streams = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    return inputs;
}

void sl_inputs_free_saved_pipes(sl_inputs *inputs)
{
    g_hash_table_remove_all(inputs->streams);
}

void sl_inputs_free(sl_inputs *inputs)
{
    g_ptr_array_unref(inputs->loaded);
    g_hash_table_unref(inputs->streams);
    g_free(inputs);
}

const sl_input *sl_inputs_find(const sl_inputs *inputs, const char *name, sl_input_kind kind)
{
    for (guint i = 0; i < inputs->loaded->len; i++) {
        const sl_input *const input = inputs->loaded->pdata[i];
        if (input->kind == kind && g_strcmp0(input->name, name) == 0)
            return input;
    }
    return NULL;
}

/* Names an input "FILE" or "FILE:FIELD", adding " (2)" and so on if the name is taken. The folder is left
 * out, since results may be published. */
static const char *choose_input_name(const sl_inputs *inputs, const char *path, const char *field,
                                     sl_input_kind kind)
{
    const char *const source = !path                                  ? SL_GENERATED_INPUT
                               : g_str_equal(path, SL_STANDARD_INPUT) ? "stdin"
                                                                      : path;
    g_autofree char *file = g_path_get_basename(sl_corpus_name(source) ? sl_corpus_name(source) : source);
    g_autofree char *whole = g_strjoin(":", file, field, NULL);
    g_autofree char *base = g_utf8_make_valid(whole, -1);
    const char *name = g_intern_string(base);
    for (guint number = 2; sl_inputs_find(inputs, name, kind); number++)
        name = sl_intern_printf("%s (%u)", base, number);
    return name;
}

static bool report_shared_memory_error(GError **error)
{
    return sl_fail(error, "cannot put the input in shared memory: %s", g_strerror(errno));
}

/* Records the input's name, size and hash, then frees `*raw` to make room for the steps that follow. */
static void describe_input_and_free_raw(sl_input *input, GBytes **raw)
{
    g_autofree char *sha256 = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, *raw);
    input->description = json_pack("{ss ss sI ss}", "name", input->name, "kind",
                                   input->kind == SL_INPUT_TRACE ? "trace" : "text", "bytes",
                                   (json_int_t)g_bytes_get_size(*raw), "sha256", sha256);
    g_clear_pointer(raw, g_bytes_unref);
}

static bool put_trace_in_shared_memory(sl_input *input, GBytes **raw, const char *path, GError **error)
{
    g_autoptr(sl_length_counts) lengths = sl_length_counts_new();
    g_autoptr(GBytes) decoded = sl_trace_decode_with_lengths(*raw, path, sl_count_length, lengths, error);
    if (!decoded)
        return false;
    describe_input_and_free_raw(input, raw);
    sl_record_lengths(input->description, "strings", lengths);
    input->size = g_bytes_get_size(decoded);
    return sl_write_all(input->fd, g_bytes_get_data(decoded, NULL), input->size) ||
           report_shared_memory_error(error);
}

static void record_lengths_of_text(json_t *description, const sl_text *text)
{
    g_autoptr(sl_length_counts) words = sl_length_counts_new(), lines = sl_length_counts_new();
    for (size_t i = 0; i < text->word_count; i++)
        sl_count_length(sl_text_words(text)[i].len, words);
    for (size_t i = 0; i < text->line_count; i++)
        sl_count_length(sl_text_lines(text)[i].span.len, lines);
    sl_record_lengths(description, "words", words);
    sl_record_lengths(description, "lines", lines);
}

static bool put_text_in_shared_memory(sl_input *input, GBytes **raw, const char *path, sl_left_out left_out,
                                      GError **error)
{
    sl_text header;
    const sl_text_form form = input->field ? SL_TEXT_VALUES : SL_TEXT_LINES;
    if (!sl_text_count_parts(*raw, form, path, &header, &left_out, error))
        return false;
    input->size = sl_text_size(&header);
    /* Text may have a few stray NULs. Random or compressed data has one in every 256 bytes. */
    if (!input->field && sl_is_binary(sl_gbytes_contents(*raw), 2 + g_bytes_get_size(*raw) / 512))
        sl_names_add(input->warnings,
                     "has many NUL bytes or is not UTF-8, and is taken as bytes; it may be UTF-16, an "
                     "archive or other binary data; save it as UTF-8 to measure its words");
    if (!input->field && sl_has_extension(path, "csv|tsv|jsonl|ndjson"))
        sl_names_add(input->warnings,
                     "is read by whole lines; to measure one column or member, add --field NAME");
    sl_text *const text = ftruncate(input->fd, (off_t)input->size) == 0
                              ? mmap(NULL, input->size, PROT_READ | PROT_WRITE, MAP_SHARED, input->fd, 0)
                              : MAP_FAILED;
    if (text == MAP_FAILED)
        return report_shared_memory_error(error);
    *text = header;
    sl_text_fill(text, *raw, form);
    describe_input_and_free_raw(input, raw);
    json_object_set_new(input->description, "blank_lines", json_integer((json_int_t)left_out.blank_lines));
    if (input->field) {
        json_object_set_new(input->description, "empty_values",
                            json_integer((json_int_t)left_out.empty_values));
        json_object_set_new(input->description, "bytes", json_integer((json_int_t)text->byte_count));
        json_object_set_new(input->description, "field", sl_json_text(input->field));
    }
    sl_text_rank_and_count_distinct(text);
    record_lengths_of_text(input->description, text);
    munmap(text, input->size);
    return true;
}

static bool decode_to_shared_memory(sl_input *input, GBytes **raw, GError **error)
{
    sl_left_out left_out = {0};
    if (input->field) {
        g_autoptr(GBytes) records = *raw;
        *raw = sl_read_field(records, input->path, input->field, input->warnings, &left_out, error);
        if (!*raw)
            return false;
    }
    input->fd = memfd_create("strlab-input", MFD_CLOEXEC);
    if (input->fd < 0)
        return report_shared_memory_error(error);
    const char *const path = input->path ? input->path : input->name;
    return input->kind == SL_INPUT_TRACE ? put_trace_in_shared_memory(input, raw, path, error)
                                         : put_text_in_shared_memory(input, raw, path, left_out, error);
}

static const sl_input *add_input(sl_inputs *inputs, sl_input described, GBytes **raw, GError **error)
{
    sl_input *const input = g_memdup2(&described, sizeof described);
    input->fd = -1;
    input->warnings = g_ptr_array_new();
    if (!decode_to_shared_memory(input, raw, error)) {
        free_input(input);
        return NULL;
    }
    g_ptr_array_add(inputs->loaded, input);
    return input;
}

static GBytes *read_file_or_saved_pipe(const sl_inputs *inputs, const char *path, GError **error)
{
    GBytes *const kept = g_hash_table_lookup(inputs->streams, path);
    const bool standard = g_str_equal(path, SL_STANDARD_INPUT);
    if (kept)
        return g_bytes_ref(kept);
    if (standard && isatty(STDIN_FILENO)) {
        sl_refuse(error, "the input '-' is standard input, which is a terminal here; pipe the data in");
        return NULL;
    }
    GBytes *const raw = sl_read_unpacked(path, SL_INPUT_LIMIT, error);
    if (raw && (standard || !g_file_test(path, G_FILE_TEST_IS_REGULAR)))
        g_hash_table_insert(inputs->streams, g_strdup(path), g_bytes_ref(raw));
    return raw;
}

static GBytes *read_or_generate(const sl_inputs *inputs, const char *path, sl_input_kind kind, GError **error)
{
    if (!path)
        return kind == SL_INPUT_TRACE ? sl_trace_generate(inputs->seed)
                                      : sl_text_generate(SL_TEXT_WORDS, inputs->seed);
    return sl_corpus_name(path) ? sl_corpus_read(sl_corpus_name(path), error)
                                : read_file_or_saved_pipe(inputs, path, error);
}

const sl_input *sl_inputs_load_field(sl_inputs *inputs, const char *path, const char *field,
                                     sl_input_kind kind, GError **error)
{
    for (guint i = 0; i < inputs->loaded->len; i++) {
        const sl_input *const input = inputs->loaded->pdata[i];
        if (g_strcmp0(input->path, path) == 0 && (kind == SL_INPUT_NONE || input->kind == kind) &&
            (input->kind == SL_INPUT_TRACE || g_strcmp0(input->field, field) == 0))
            return input;
    }
    g_autoptr(GBytes) raw = read_or_generate(inputs, path, kind, error);
    if (!raw)
        return NULL;
    if (kind == SL_INPUT_NONE)
        kind = sl_is_trace(raw) ? SL_INPUT_TRACE : SL_INPUT_TEXT;
    if (kind == SL_INPUT_TRACE)
        field = NULL;
    const sl_input input = {.path = g_intern_string(path),
                            .field = g_intern_string(field),
                            .name = choose_input_name(inputs, path, field, kind),
                            .kind = kind};
    return add_input(inputs, input, &raw, error);
}

const sl_input *sl_inputs_load(sl_inputs *inputs, const char *path, sl_input_kind kind, GError **error)
{
    return sl_inputs_load_field(inputs, path, NULL, kind, error);
}

bool sl_inputs_generate_text(sl_inputs *inputs, const sl_setting *shape, GError **error)
{
    const sl_input input = {.name = sl_generated_input_name(shape->value), .kind = SL_INPUT_TEXT};
    if (shape->parsed.low == SL_TEXT_WORDS || sl_inputs_find(inputs, input.name, input.kind))
        return true;
    g_autoptr(GBytes) raw = sl_text_generate((sl_text_shape)shape->parsed.low, inputs->seed);
    return add_input(inputs, input, &raw, error) != NULL;
}
