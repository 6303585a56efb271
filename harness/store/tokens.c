/* Splits a line of JSON into tokens. Only plain strings and numbers are checked here. The rare ones, such as
 * a string with escapes or a number with an exponent, are handed to Jansson. */
#include "store/tokens.h"

/* Jansson has the same limit on depth. A number of up to 18 characters cannot overflow. */
enum { MOST_DEPTH = 2048, LONGEST_PLAIN_NUMBER = 18, FIRST_CAPACITY = 256 };

/* The functions below whose names start with `scan` take the place of a value in the text. They add its
 * tokens and return its end, or NULL if it is not valid. The text ends in '}', which stops every loop over
 * white space or digits, so only the scans of strings and of closing brackets need to look at `end`. */
typedef struct scanner {
    sl_tokens *tokens;
    const char *end;
} scanner;

static const char *scan_value(const scanner *state, const char *at, unsigned depth);

void sl_tokens_clear(sl_tokens *tokens)
{
    g_free(tokens->all);
}

static inline void add_token(sl_tokens *tokens, json_type type, const char *text, size_t len)
{
    if (tokens->len == tokens->capacity) {
        tokens->capacity = MAX(FIRST_CAPACITY, 2 * tokens->capacity);
        tokens->all = g_renew(sl_token, tokens->all, tokens->capacity);
    }
    tokens->all[tokens->len++] = (sl_token){type, 1, text, len};
}

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

static const char *skip_spaces(const char *at)
{
    while (is_space(*at))
        at++;
    return at;
}

static const char *skip_digits(const char *at)
{
    while (*at >= '0' && *at <= '9')
        at++;
    return at;
}

/* Scans a value that is neither an array nor an object. */
static const char *scan_with_jansson(const scanner *state, const char *at)
{
    json_error_t outcome;
    g_autoptr(json_t) value =
        json_loadb(at, (size_t)(state->end - at), JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK, &outcome);
    if (!value)
        return NULL;
    if (json_is_string(value))
        add_token(state->tokens, JSON_STRING, g_intern_string(json_string_value(value)),
                  json_string_length(value));
    else
        add_token(state->tokens, json_typeof(value), at, (size_t)outcome.position);
    return at + outcome.position;
}

static const char *scan_string(const scanner *state, const char *quote)
{
    for (const char *at = quote + 1; at < state->end && *at >= ' ' && *at <= '~' && *at != '\\'; at++)
        if (*at == '"') {
            add_token(state->tokens, JSON_STRING, quote + 1, (size_t)(at - quote - 1));
            return at + 1;
        }
    return scan_with_jansson(state, quote);
}

/* A plain number is short, and has no sign and no exponent. */
static const char *scan_number(const scanner *state, const char *start)
{
    const char *const point = *start == '0' ? start + 1 : skip_digits(start);
    const char *const end = *point == '.' ? skip_digits(point + 1) : point;
    if (end == point + 1 || *end == 'e' || *end == 'E' || end - start > LONGEST_PLAIN_NUMBER)
        return scan_with_jansson(state, start);
    add_token(state->tokens, end == point ? JSON_INTEGER : JSON_REAL, start, (size_t)(end - start));
    return end;
}

/* Scans a key and its colon, and returns the place of the key's value. */
static const char *scan_key(const scanner *state, const char *at)
{
    at = *at == '"' ? scan_string(state, at) : NULL;
    at = at ? skip_spaces(at) : NULL;
    return at && *at == ':' ? skip_spaces(at + 1) : NULL;
}

/* Scans the elements of an array or the members of an object, and returns the place just after the last. */
static const char *scan_items(const scanner *state, const char *at, bool has_keys, unsigned depth)
{
    for (;; at = skip_spaces(at + 1)) {
        at = has_keys ? scan_key(state, at) : at;
        at = at ? scan_value(state, at, depth) : NULL;
        if (!at || at == state->end)
            return NULL;
        at = skip_spaces(at);
        if (*at != ',')
            return at;
    }
}

static const char *scan_array_or_object(const scanner *state, const char *start, unsigned depth)
{
    const bool is_object = *start == '{';
    const char closing = is_object ? '}' : ']';
    const guint first = state->tokens->len;
    add_token(state->tokens, is_object ? JSON_OBJECT : JSON_ARRAY, start, 0);
    const char *at = skip_spaces(start + 1);
    if (*at != closing)
        at = depth < MOST_DEPTH ? scan_items(state, at, is_object, depth + 1) : NULL;
    if (!at || *at != closing)
        return NULL;
    state->tokens->all[first].count = state->tokens->len - first;
    state->tokens->all[first].len = (size_t)(at + 1 - start);
    return at + 1;
}

static const char *scan_value(const scanner *state, const char *at, unsigned depth)
{
    if (*at >= '0' && *at <= '9')
        return scan_number(state, at);
    if (*at == '"')
        return scan_string(state, at);
    return *at == '{' || *at == '[' ? scan_array_or_object(state, at, depth) : scan_with_jansson(state, at);
}

const sl_token *sl_tokenize_object(sl_tokens *tokens, const char *text, size_t len)
{
    while (len > 0 && is_space(text[len - 1]))
        len--;
    /* Jansson gives a position in the text as an int. */
    if (len == 0 || len > G_MAXINT || text[len - 1] != '}')
        return NULL;
    tokens->len = 0;
    const scanner state = {tokens, text + len};
    const char *const start = skip_spaces(text);
    return *start == '{' && scan_array_or_object(&state, start, 1) == state.end ? tokens->all : NULL;
}

const sl_token *sl_token_member(const sl_token *object, const char *name)
{
    const size_t len = strlen(name);
    const sl_token *value = NULL;
    for (const sl_token *key = sl_token_first_key(object); key; key = sl_token_next(object, key + 1))
        if (key->len == len && memcmp(key->text, name, len) == 0)
            value = key + 1;
    return value;
}

json_int_t sl_token_integer(const sl_token *token)
{
    if (!sl_token_is(token, JSON_INTEGER))
        return 0;
    if (token->text[0] == '-')
        return g_ascii_strtoll(token->text, NULL, 10);
    json_int_t value = 0;
    for (size_t i = 0; i < token->len; i++)
        value = 10 * value + (token->text[i] - '0');
    return value;
}

double sl_token_number(const sl_token *token, double otherwise)
{
    if (sl_token_is(token, JSON_INTEGER))
        return (double)sl_token_integer(token);
    return sl_token_is(token, JSON_REAL) ? g_ascii_strtod(token->text, NULL) : otherwise;
}

const char *sl_token_text(const sl_token *token)
{
    if (!sl_token_is(token, JSON_STRING))
        return NULL;
    char on_stack[64]; /* enough for most names, which then need no allocation */
    g_autofree char *on_heap = token->len < sizeof on_stack ? NULL : g_malloc(token->len + 1);
    char *const text = on_heap ? on_heap : on_stack;
    memcpy(text, token->text, token->len);
    text[token->len] = '\0';
    return g_intern_string(text);
}

const char *sl_token_member_text(const sl_token *object, const char *name)
{
    return sl_token_text(sl_token_member(object, name));
}

json_t *sl_token_to_json(const sl_token *token)
{
    if (sl_token_is(token, JSON_STRING))
        return json_stringn(token->text, token->len);
    return token ? json_loadb(token->text, token->len, JSON_DECODE_ANY, NULL) : NULL;
}
