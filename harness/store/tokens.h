/* Reads a line of JSON as one array of tokens that point into the line.
 *
 * Jansson allocates every value and every key, which would take most of the time of a large report. Tokens
 * need no allocation once their array has grown. They are stored in the order of the text, and a key's value
 * counts as being inside the key:
 *
 *     text     {"a": [1, 2], "b": true}
 *     tokens   object  "a"  array  1  2  "b"  true
 *     count    7       4    3      1  1  2    1
 *
 * Like Jansson's, the functions that read a token accept NULL or a token of another type. */
#ifndef SL_STORE_TOKENS_H
#define SL_STORE_TOKENS_H

#include <stdbool.h>
#include <string.h>

#include "base/json.h"

typedef struct sl_token {
    json_type type;
    guint count;      /* this token and all those inside it */
    const char *text; /* not terminated; for a string, its contents with any escapes decoded */
    size_t len;
    union {
        json_int_t integer;
        double real;
    };
} sl_token;

/* Storage for tokens, which can be reused for many lines. It starts as {0}. */
typedef struct sl_tokens {
    sl_token *all;
    void *spans; /* jsmn's own tokens, whose type only tokens.c knows */
    guint capacity;
} sl_tokens;

void sl_tokens_clear(sl_tokens *tokens);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_tokens, sl_tokens_clear)

/* Returns the first token of `text`, or NULL unless `text` is one JSON object. jsmn overlooks some slips,
 * such as a spare comma. The tokens are valid until `text` changes or `tokens` is used again. */
const sl_token *sl_tokenize_object(sl_tokens *tokens, const char *text, size_t len);

static inline bool sl_token_is(const sl_token *token, json_type type)
{
    return token && token->type == type;
}

/* Returns the first element of an array, or NULL if there is none. */
static inline const sl_token *sl_token_first_element(const sl_token *array)
{
    return sl_token_is(array, JSON_ARRAY) && array->count > 1 ? array + 1 : NULL;
}

/* Returns the first key of an object, or NULL if there is none. A key's value is the token `key + 1`. */
static inline const sl_token *sl_token_first_key(const sl_token *object)
{
    return sl_token_is(object, JSON_OBJECT) && object->count > 1 ? object + 1 : NULL;
}

/* Returns the element that follows the element `item` in an array, or the key that follows the key `item`
 * in an object. Returns NULL if `item` is the last or is NULL. */
static inline const sl_token *sl_token_next(const sl_token *parent, const sl_token *item)
{
    return item && item + item->count < parent + parent->count ? item + item->count : NULL;
}

/* Returns whether the token is a string with this text. */
static inline bool sl_token_equals(const sl_token *token, const char *text)
{
    return sl_token_is(token, JSON_STRING) && token->len == strlen(text) &&
           memcmp(token->text, text, strlen(text)) == 0;
}

/* Returns the value of an object's member, or NULL. If the name occurs twice, the first one counts. */
const sl_token *sl_token_member(const sl_token *object, const char *name);

/* Returns an integer's value, or 0 for any other token. */
static inline json_int_t sl_token_integer(const sl_token *token)
{
    return sl_token_is(token, JSON_INTEGER) ? token->integer : 0;
}

/* Returns the value of an integer or a real, or `otherwise` for any other token. */
static inline double sl_token_number(const sl_token *token, double otherwise)
{
    if (sl_token_is(token, JSON_INTEGER))
        return (double)token->integer;
    return sl_token_is(token, JSON_REAL) ? token->real : otherwise;
}

/* Returns a string as an interned string, or NULL for any other token. */
const char *sl_token_text(const sl_token *token);

/* Returns an object's member as an interned string, or NULL if the member is absent or is not a string. */
const char *sl_token_member_text(const sl_token *object, const char *name);

/* Returns a new Jansson value with the token's contents, or NULL if the token is NULL or Jansson refuses it.
 */
json_t *sl_token_to_json(const sl_token *token);

#endif
