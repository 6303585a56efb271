/* The inputs that benchmarks process: texts, and traces (lists of string operations). Each is read and
 * decoded once, into shared memory that the child processes map. */
#ifndef SL_INPUT_INPUTS_H
#define SL_INPUT_INPUTS_H

#include <glib.h>
#include <jansson.h>

#include <strlab/workload/table.h>

typedef struct sl_setting sl_setting;

#define SL_INPUT_LIMIT ((size_t)1 << 30)

typedef struct sl_input {
    const char *path;  /* NULL if the input was generated */
    const char *field; /* the column or member that was extracted, or NULL for the whole file */
    const char *name;  /* the value of the `input` parameter */
    sl_input_kind kind;
    int fd; /* the shared memory, which holds an sl_text or an sl_trace of `size` bytes */
    size_t size;
    GPtrArray *warnings; /* interned warnings that the file may not have been read as the user meant */
    json_t *description; /* the input's entry in the results' manifest.json */
} sl_input;

typedef struct sl_inputs {
    uint64_t seed;
    GPtrArray *loaded;
    GHashTable *streams; /* the contents of pipes, by path, since each can be read only once */
} sl_inputs;

sl_inputs *sl_inputs_new(void);
void sl_inputs_free(sl_inputs *inputs);

/* Returns the input for `path`, loading it on first use. `path` may name a built-in text ("corpus:prose"), or
 * be NULL to generate one. If `kind` is SL_INPUT_NONE, the contents decide between text and trace. */
const sl_input *sl_inputs_load(sl_inputs *inputs, const char *path, sl_input_kind kind, GError **error);

/* Like sl_inputs_load, but loads one field of a CSV, TSV or JSON Lines file, with each value as a line.
 * `field` is ignored if it is NULL or the file is a trace. */
const sl_input *sl_inputs_load_field(sl_inputs *inputs, const char *path, const char *field,
                                     sl_input_kind kind, GError **error);

/* Frees the saved contents of pipes. Call it once all the inputs are loaded. */
void sl_inputs_free_saved_pipes(sl_inputs *inputs);

/* Generates the text that a value of the parameter `text` names, such as "paths". It does nothing for
 * "words", which sl_inputs_load generates. */
bool sl_inputs_generate_text(sl_inputs *inputs, const sl_setting *shape, GError **error);

const sl_input *sl_inputs_find(const sl_inputs *inputs, const char *name, sl_input_kind kind);

#endif
