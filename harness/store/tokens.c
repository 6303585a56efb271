/* jsmn finds where each value of a line starts and ends, but converts none. The C library converts the
 * numbers, and Jansson decodes the escapes in strings. */
#include "store/tokens.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>

void sl_tokens_clear(sl_tokens *tokens)
{
    g_free(tokens->spans);
    g_free(tokens->all);
}

/* jsmn checks only the first character of a number, `true`, `false` or `null`. */
static bool convert_primitive(sl_token *token)
{
    char *end = NULL;
    errno = 0;
    token->type = JSON_INTEGER;
    token->integer = strtoll(token->text, &end, 10);
    if (end == token->text + token->len)
        return errno == 0;
    if (g_ascii_isalpha(*token->text)) {
        token->type = *token->text == 't' ? JSON_TRUE : *token->text == 'f' ? JSON_FALSE : JSON_NULL;
        g_autoptr(json_t) word = sl_token_to_json(token);
        return word != NULL;
    }
    token->type = JSON_REAL;
    token->real = g_ascii_strtod(token->text, &end);
    return end == token->text + token->len && isfinite(token->real);
}

static bool convert_string(sl_token *token)
{
    token->type = JSON_STRING;
    if (!memchr(token->text, '\\', token->len))
        return true;
    g_autoptr(json_t) decoded = json_loadb(token->text - 1, token->len + 2, JSON_DECODE_ANY, NULL);
    token->text = g_intern_string(json_string_value(decoded));
    token->len = json_string_length(decoded);
    return decoded != NULL;
}

static bool convert(sl_token *token, const jsmntok_t *span, bool is_key)
{
    if (span->type == JSMN_OBJECT || span->type == JSMN_ARRAY) {
        token->type = span->type == JSMN_OBJECT ? JSON_OBJECT : JSON_ARRAY;
        return true;
    }
    /* Even in strict mode, jsmn accepts a key with no value or with several, and a colon after a value. */
    return span->size == (is_key ? 1 : 0) &&
           (span->type == JSMN_STRING ? convert_string(token) : convert_primitive(token));
}

const sl_token *sl_tokenize_object(sl_tokens *tokens, const char *text, size_t len)
{
    if (len > G_MAXINT || !g_utf8_validate_len(text, len, NULL))
        return NULL;
    jsmn_parser parser;
    jsmn_init(&parser);
    int count;
    while (!tokens->spans ||
           (count = jsmn_parse(&parser, text, len, tokens->spans, tokens->capacity)) == JSMN_ERROR_NOMEM) {
        tokens->capacity = 2 * tokens->capacity + 1;
        tokens->spans = g_renew(jsmntok_t, tokens->spans, tokens->capacity);
        tokens->all = g_renew(sl_token, tokens->all, tokens->capacity);
    }
    const jsmntok_t *const spans = tokens->spans;
    sl_token *const all = tokens->all;
    for (int i = 0; i < count; i++) {
        const jsmntok_t *const span = &spans[i];
        all[i] = (sl_token){.count = 1, .text = text + span->start, .len = (size_t)(span->end - span->start)};
        if (!convert(&all[i], span, span->parent >= 0 && spans[span->parent].type == JSMN_OBJECT))
            return NULL;
    }
    for (int i = count - 1; i > 0; i--) {
        if (spans[i].parent < 0)
            return NULL;
        all[spans[i].parent].count += all[i].count;
    }
    return count > 0 && all->type == JSON_OBJECT ? all : NULL;
}

const sl_token *sl_token_member(const sl_token *object, const char *name)
{
    const size_t len = strlen(name);
    for (const sl_token *key = sl_token_first_key(object); key; key = sl_token_next(object, key))
        if (key->len == len && memcmp(key->text, name, len) == 0)
            return key + 1;
    return NULL;
}

const char *sl_token_text(const sl_token *token)
{
    g_autofree char *text = sl_token_is(token, JSON_STRING) ? g_strndup(token->text, token->len) : NULL;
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
