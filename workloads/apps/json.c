/* Build document trees, print them as JSON, and drop them. A document is an array of 50 records, one for each
 * line of the text:
 *
 *     {"id":7,"name":FIRST FIELD,"source":{"length":31,"original_content":LINE},"tags":[OTHER FIELDS]}
 *
 * As in most JSON libraries, each member owns a copy of its key. The nodes lie outside malloc. */
#include <strlab/workload.h>

enum { SL_JSON_RECORDS_IN_A_DOCUMENT = 50, SL_JSON_NODES_BESIDE_FIELDS = 6, SL_JSON_DEEPEST = 3 };

typedef enum sl_json_kind { SL_JSON_NUMBER, SL_JSON_STRING, SL_JSON_ARRAY, SL_JSON_OBJECT } sl_json_kind;
typedef enum sl_json_key {
    SL_JSON_ID,
    SL_JSON_NAME,
    SL_JSON_SOURCE,
    SL_JSON_LENGTH,
    SL_JSON_CONTENT,
    SL_JSON_TAGS,
    SL_JSON_KEY_COUNT
} sl_json_key;

/* Nodes are stored in preorder. So are the keys and the string values, each in an array of their own. */
typedef struct sl_json_node {
    sl_json_kind kind;
    uint32_t value; /* a number, or how many children follow */
} sl_json_node;

typedef struct sl_json_tree {
    sl_json_node *nodes;
    sl_str *keys, *strings;
    size_t node_count, key_count, string_count;
} sl_json_tree;

static struct {
    const sl_text *text;
    sl_str *key_names;
    sl_json_tree empty_tree;
    uint64_t printed_bytes;
    sl_reading reading;
} sl_json;

static size_t sl_json_records_from(size_t first)
{
    const size_t left = sl_json.text->line_count - first, most = SL_JSON_RECORDS_IN_A_DOCUMENT;
    return left < most ? left : most;
}

static uint64_t sl_json_prepare(const sl_job *job)
{
    static const char *const names[SL_JSON_KEY_COUNT] = {
        "id", "name", "source", "length", "original_content", "tags"};
    sl_json.text = (const sl_text *)job->input;
    sl_json.key_names = sl_new_handles(SL_JSON_KEY_COUNT);
    for (size_t i = 0; i < SL_JSON_KEY_COUNT; i++)
        sl_must(sl_from_cstr(sl_at(sl_json.key_names, i), names[i]));

    size_t most_nodes = 0;
    for (size_t first = 0; first < sl_json.text->line_count; first += SL_JSON_RECORDS_IN_A_DOCUMENT) {
        size_t nodes = 1;
        for (size_t i = 0; i < sl_json_records_from(first); i++)
            nodes += (size_t)SL_JSON_NODES_BESIDE_FIELDS + sl_text_lines(sl_json.text)[first + i].field_count;
        most_nodes = nodes > most_nodes ? nodes : most_nodes;
    }
    sl_json.empty_tree.nodes = (sl_json_node *)sl_new_table(most_nodes, sizeof(sl_json_node));
    sl_json.empty_tree.keys = sl_new_handles((size_t)SL_JSON_RECORDS_IN_A_DOCUMENT * SL_JSON_KEY_COUNT);
    sl_json.empty_tree.strings = sl_new_handles(most_nodes);
    sl_json.reading = (sl_reading)job->values[0].low;
    return sl_json.text->line_count;
}

SL_INLINE void sl_json_add_node(sl_json_tree *tree, sl_json_kind kind, size_t value)
{
    const sl_json_node node = {kind, (uint32_t)value};
    tree->nodes[tree->node_count++] = node;
}

SL_INLINE void sl_json_add_key(sl_json_tree *tree, sl_json_key key)
{
    sl_must(sl_copy(sl_at(tree->keys, tree->key_count++), sl_at(sl_json.key_names, key)));
}

SL_INLINE void sl_json_add_string(sl_json_tree *tree, sl_span span)
{
    sl_json_add_node(tree, SL_JSON_STRING, 0);
    sl_must(
        sl_init(sl_at(tree->strings, tree->string_count++), sl_span_of(sl_text_data(sl_json.text), span)));
}

SL_INLINE void sl_json_add_record(sl_json_tree *tree, size_t index)
{
    const sl_line line = sl_text_lines(sl_json.text)[index];
    const sl_span *const fields = sl_text_fields(sl_json.text) + line.first_field;
    sl_json_add_node(tree, SL_JSON_OBJECT, 4);
    sl_json_add_key(tree, SL_JSON_ID);
    sl_json_add_node(tree, SL_JSON_NUMBER, index);
    sl_json_add_key(tree, SL_JSON_NAME);
    sl_json_add_string(tree, fields[0]);

    sl_json_add_key(tree, SL_JSON_SOURCE);
    sl_json_add_node(tree, SL_JSON_OBJECT, 2);
    sl_json_add_key(tree, SL_JSON_LENGTH);
    sl_json_add_node(tree, SL_JSON_NUMBER, line.span.len);
    sl_json_add_key(tree, SL_JSON_CONTENT);
    sl_json_add_string(tree, line.span);

    sl_json_add_key(tree, SL_JSON_TAGS);
    sl_json_add_node(tree, SL_JSON_ARRAY, line.field_count - 1);
    for (size_t i = 1; i < line.field_count; i++)
        sl_json_add_string(tree, fields[i]);
}

SL_INLINE void sl_json_print_byte(sl_buffer *out, char byte)
{
    sl_must(sl_buffer_append(out, sl_bytes_of(&byte, 1)));
}

SL_INLINE void sl_json_print_number(sl_buffer *out, uint32_t number)
{
    char digits[sizeof "4294967295"];
    size_t start = sizeof digits;
    do
        digits[--start] = (char)('0' + number % 10);
    while (number /= 10);
    sl_must(sl_buffer_append(out, sl_bytes_of(digits + start, sizeof digits - start)));
}

/* Whether any of eight bytes is below `limit`, which is at most 128. */
SL_INLINE bool sl_json_has_byte_below(uint64_t word, unsigned char limit)
{
    return (word - UINT64_MAX / 255 * limit) & ~word & UINT64_MAX / 255 * 0x80;
}

SL_INLINE bool sl_json_needs_escape(uint64_t word)
{
    const uint64_t ones = UINT64_MAX / 255;
    return sl_json_has_byte_below(word, ' ') || sl_json_has_byte_below(word ^ ones * '"', 1) ||
           sl_json_has_byte_below(word ^ ones * '\\', 1);
}

/* Letters fill the word's other bytes. */
SL_INLINE bool sl_json_needs_escape_in(sl_bytes under_eight)
{
    return sl_json_needs_escape(sl_load_words(under_eight).low | UINT64_MAX / 255 * 'a'
                                                                     << 8 * under_eight.len);
}

/* A word at a time, so that a cost which every strategy shares stays small. */
static inline bool sl_json_is_plain(void *unused, sl_bytes chunk)
{
    (void)unused;
    if (chunk.len < 8)
        return !sl_json_needs_escape_in(chunk);
    for (size_t at = 0; at + 8 < chunk.len; at += 8)
        if (sl_json_needs_escape(sl_load64(chunk.data + at)))
            return false;
    return !sl_json_needs_escape(sl_load64(chunk.data + chunk.len - 8));
}

static inline bool sl_json_print_escaped(void *out, sl_bytes chunk)
{
    size_t start = 0;
    for (size_t at = 0; at < chunk.len; at++) {
        const unsigned char byte = (unsigned char)chunk.data[at];
        if (byte >= ' ' && byte != '"' && byte != '\\')
            continue;
        const char pair[] = {'\\', (char)byte};
        const char code[] = {'\\', 'u', '0', '0', (char)('0' + byte / 16), "0123456789abcdef"[byte % 16]};
        sl_must(sl_buffer_append((sl_buffer *)out, sl_bytes_of(chunk.data + start, at - start)));
        sl_must(sl_buffer_append((sl_buffer *)out, byte < ' ' ? sl_bytes_of(code, sizeof code)
                                                              : sl_bytes_of(pair, sizeof pair)));
        start = at + 1;
    }
    sl_must(sl_buffer_append((sl_buffer *)out, sl_bytes_of(chunk.data + start, chunk.len - start)));
    return true;
}

/* A function of its own, as in a real printer. */
SL_PASS void sl_json_print_string(sl_buffer *out, const sl_str *s)
{
    sl_json_print_byte(out, '"');
    if (sl_each_chunk(s, sl_json_is_plain, NULL))
        sl_must(sl_buffer_append_string(out, s));
    else
        sl_each_chunk(s, sl_json_print_escaped, out);
    sl_json_print_byte(out, '"');
}

SL_INLINE void sl_json_print(sl_buffer *out, const sl_json_tree *tree)
{
    sl_json_node open[SL_JSON_DEEPEST]; /* each with the children that it has left */
    size_t depth = 0, keys = 0, strings = 0;
    for (size_t i = 0; i < tree->node_count; i++) {
        const sl_json_node node = tree->nodes[i];
        if (depth > 0)
            open[depth - 1].value--;
        if (depth > 0 && open[depth - 1].kind == SL_JSON_OBJECT) {
            sl_json_print_string(out, sl_at(tree->keys, keys++));
            sl_json_print_byte(out, ':');
        }
        if (node.kind == SL_JSON_NUMBER) {
            sl_json_print_number(out, node.value);
        } else if (node.kind == SL_JSON_STRING) {
            sl_json_print_string(out, sl_at(tree->strings, strings++));
        } else {
            sl_json_print_byte(out, node.kind == SL_JSON_OBJECT ? '{' : '[');
            open[depth++] = node;
            if (node.value > 0)
                continue;
        }
        for (; depth > 0 && open[depth - 1].value == 0; depth--)
            sl_json_print_byte(out, open[depth - 1].kind == SL_JSON_OBJECT ? '}' : ']');
        if (depth > 0)
            sl_json_print_byte(out, ',');
    }
}

SL_PASS uint64_t sl_json_pass(unsigned thread)
{
    (void)thread;
    uint64_t sum = 0;
    sl_json.printed_bytes = 0;
    for (size_t first = 0; first < sl_json.text->line_count; first += SL_JSON_RECORDS_IN_A_DOCUMENT) {
        const size_t records = sl_json_records_from(first);
        sl_json_tree tree = sl_json.empty_tree;
        sl_json_add_node(&tree, SL_JSON_ARRAY, records);
        for (size_t i = 0; i < records; i++)
            sl_json_add_record(&tree, first + i);

        sl_local out, printed;
        sl_must(sl_buffer_init(sl_buffer_in(&out)));
        sl_json_print(sl_buffer_in(&out), &tree);
        sl_must(sl_buffer_freeze(sl_str_in(&printed), sl_buffer_in(&out)));
        sl_json.printed_bytes += sl_length(sl_str_in(&printed));
        sum += sl_consume_and_drop(sl_str_in(&printed), sl_json.reading);
        sl_drop_all(tree.keys, tree.key_count);
        sl_drop_all(tree.strings, tree.string_count);
    }
    return sum;
}

static void sl_json_report(void)
{
    sl_report_metric("printed_bytes", (double)sl_json.printed_bytes);
}

SL_WORKLOAD(.name = "json", .operation = "Build one record of a document tree, and print it",
            .params = {SL_READ_PARAM}, .input = SL_INPUT_TEXT, .prepare = sl_json_prepare,
            .pass = sl_json_pass, .report = sl_json_report, .activity = "building JSON");
