/* Support for replacing library functions such as malloc: exporting a replacement, finding which library a
 * function is in, and coexisting with sanitizers, which replace the same functions. */
#ifndef SL_WORKER_INTERPOSE_H
#define SL_WORKER_INTERPOSE_H

#include <dlfcn.h>
#include <stdbool.h>
#include <stddef.h>

/* SL_SANITIZED is 1 under a sanitizer that has its own allocator. */
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
#define SL_SANITIZED 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SL_SANITIZED 1
#endif
#endif

#ifndef SL_SANITIZED
#define SL_SANITIZED 0
#endif

/* SL_UNSANITIZED marks a function that may run before the sanitizer has started. */
#if __has_attribute(disable_sanitizer_instrumentation) /* Clang needs this for calls and atomics */
#define SL_UNSANITIZED \
    __attribute__((no_sanitize("address", "thread", "undefined"), disable_sanitizer_instrumentation))
#else
#define SL_UNSANITIZED __attribute__((no_sanitize("address", "thread", "undefined")))
#endif

/* Exports a definition, so that it replaces the library function of the same name in the whole process. */
#define SL_HOOK __attribute__((visibility("default")))

/* Returns the base address of the executable or library that contains `address`, or NULL if none does. */
static inline const void *sl_object_containing(const void *address)
{
    Dl_info object;
    return address && dladdr(address, &object) ? object.dli_fbase : NULL;
}

/* Returns whether glibc serves malloc, rather than a preloaded allocator. */
static inline bool sl_malloc_is_from_glibc(void)
{
    const void *const glibc = sl_object_containing(dlsym(RTLD_NEXT, "gnu_get_libc_version"));
    return glibc && glibc == sl_object_containing(dlsym(RTLD_NEXT, "malloc"));
}

#endif
