/* Replaces C++'s new and delete, and strdup, with versions that call the counting malloc and free. mimalloc,
 * jemalloc and the sanitizers have their own versions, whose blocks would not be counted. The mangled names
 * are those of the Itanium C++ ABI. */
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

#include "worker/heap_hooks.h"
#include "worker/interpose.h"

static void *throw_if_null(void *block)
{
    if (block)
        return block;
    void (*throw_bad_alloc)(void) = NULL;
    *(void **)&throw_bad_alloc = dlsym(RTLD_DEFAULT, "_ZSt17__throw_bad_allocv");
    if (throw_bad_alloc)
        throw_bad_alloc();
    abort();
}

static void *plain_new(size_t size)
{
    return throw_if_null(sl_hooks_allocate_for_new(size));
}

static void *aligned_new(size_t size, size_t alignment)
{
    /* std::pmr asks in this way even for a string's bytes. */
    return throw_if_null(alignment <= sizeof(void *) ? sl_hooks_allocate_for_new(size)
                                                     : memalign(alignment, size));
}

static void *nothrow_new(size_t size)
{
    return sl_hooks_allocate_for_new(size);
}

static void *aligned_nothrow_new(size_t size, size_t alignment)
{
    return memalign(alignment, size);
}

/* Every form of delete passes the block first, and further arguments can be ignored. */
static void any_delete(void *block)
{
    free(block);
}

/* Exports `function` under the mangled names of an operator and of its array form, such as new and new[]. */
#define OPERATORS(single, array, function)                                  \
    SL_HOOK __typeof__(function)(single) __attribute__((alias(#function))); \
    SL_HOOK __typeof__(function)(array) __attribute__((alias(#function)))

OPERATORS(_Znwm, _Znam, plain_new);
OPERATORS(_ZnwmSt11align_val_t, _ZnamSt11align_val_t, aligned_new);
OPERATORS(_ZnwmRKSt9nothrow_t, _ZnamRKSt9nothrow_t, nothrow_new);
OPERATORS(_ZnwmSt11align_val_tRKSt9nothrow_t, _ZnamSt11align_val_tRKSt9nothrow_t, aligned_nothrow_new);
OPERATORS(_ZdlPv, _ZdaPv, any_delete);
OPERATORS(_ZdlPvm, _ZdaPvm, any_delete);
OPERATORS(_ZdlPvSt11align_val_t, _ZdaPvSt11align_val_t, any_delete);
OPERATORS(_ZdlPvmSt11align_val_t, _ZdaPvmSt11align_val_t, any_delete);
OPERATORS(_ZdlPvRKSt9nothrow_t, _ZdaPvRKSt9nothrow_t, any_delete);

SL_HOOK char *strndup(const char *string, size_t n)
{
    const size_t len = strnlen(string, n);
    char *const copy = malloc(len + 1);
    if (copy) {
        memcpy(copy, string, len);
        copy[len] = '\0';
    }
    return copy;
}

SL_HOOK char *strdup(const char *s)
{
    return strndup(s, strlen(s));
}
