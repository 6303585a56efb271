/* The allocators that a measured process can preload in place of the system's malloc. */
#ifndef SL_TOOLCHAIN_ALLOCATORS_H
#define SL_TOOLCHAIN_ALLOCATORS_H

/* Returns the library to put in LD_PRELOAD for this allocator. Returns "" for the system allocator, and NULL
 * if the allocator is not installed. */
const char *sl_allocator_library(const char *name);

/* Returns the Debian package that has this allocator, or NULL for the system allocator. */
const char *sl_allocator_package(const char *name);

/* Returns a newly allocated message that says what to install, or NULL if the allocator can be used. */
char *sl_why_allocator_is_missing(const char *name);

#endif
