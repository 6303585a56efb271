/* What both forms of the hybrid string have: a handle that ends in a tag, and a rule for growth. */
#ifndef STRLAB_HYBRID_HANDLE_H
#define STRLAB_HYBRID_HANDLE_H

#include <strlab/form.h>

#ifndef SL_HYBRID_HANDLE
#define SL_HYBRID_HANDLE 16
#endif
static_assert(SL_HYBRID_HANDLE >= 16 && SL_HYBRID_HANDLE <= 128 && SL_HYBRID_HANDLE % 8 == 0,
              "SL_HYBRID_HANDLE must be a multiple of 8, from 16 to 128");

#define SL_HYBRID_WORDS (SL_HYBRID_HANDLE / 8)
#define SL_HYBRID_LAST (SL_HYBRID_WORDS - 1)
#define SL_HYBRID_INLINE (SL_HYBRID_HANDLE - 1)

typedef struct sl_hybrid {
    union {
        char bytes[SL_HYBRID_HANDLE];
        uint64_t words[SL_HYBRID_WORDS];
    };
} sl_hybrid;

SL_API size_t sl_hybrid_tag(const sl_hybrid *s)
{
    return (unsigned char)s->bytes[SL_HYBRID_INLINE];
}

SL_API bool sl_hybrid_is_inline(const sl_hybrid *s)
{
    return sl_hybrid_tag(s) <= SL_HYBRID_INLINE;
}

SL_API bool sl_hybrid_both_inline(const sl_hybrid *a, const sl_hybrid *b)
{
    return sl_hybrid_is_inline(a) && sl_hybrid_is_inline(b);
}

/* Makes an inline string of zeros, and returns where the caller must write its bytes. */
SL_API char *sl_hybrid_make_inline(sl_hybrid *s, size_t tag)
{
    __builtin_memset(s->words, 0, sizeof s->words - 8);
    s->words[SL_HYBRID_LAST] = (uint64_t)tag << 56;
    return s->bytes;
}

/* For an inline string of under 16 bytes. */
SL_API uint64_t sl_hybrid_hash_words(const sl_hybrid *s, size_t len)
{
    const sl_words words = {s->words[0], s->words[1] << 8 >> 8};
    return sl_hash_step(len, words);
}

/* Small blocks double, since there the calls cost more than the bytes. Large ones grow by half. */
SL_API size_t sl_hybrid_grown_capacity(size_t capacity, size_t needed, size_t overhead)
{
    const size_t grown = capacity + (capacity < 4096 ? capacity : capacity / 2);
    return sl_grown_capacity(0, grown > needed ? grown : needed, overhead);
}

#endif
