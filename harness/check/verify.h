/* Compares the answers of the strategy (string implementation) under test with the expected bytes (verify.c),
 * and allocates memory for the tests (storage.c). Any difference ends the test case as a failure. */
#ifndef SL_CHECK_VERIFY_H
#define SL_CHECK_VERIFY_H

#include "check/child.h"
#include <strlab/workload/buffer_calls.h>

/* A string, its name in the report, and the bytes that it should hold. */
typedef struct sl_tested_string {
    const char *name;
    const sl_str *string;
    sl_bytes expected;
} sl_tested_string;

/* Fails the case unless `status` is SL_OK. `call` names the function in the report. */
void sl_verify_status(const char *call, sl_status status);

/* Makes a string of `text` in `storage` by calling init, and fails the case if init fails. */
sl_tested_string sl_init_tested_string(const char *name, sl_local *storage, sl_bytes text);

/* After this call, the status SL_TOO_LONG skips the case rather than failing it. */
void sl_skip_case_on_too_long(void);

/* Fails the case if the bytes differ. The report says that `name` is wrong when read by `how`. */
void sl_verify_bytes(const char *name, const char *how, sl_bytes expected, sl_bytes actual);

/* Checks the length, the capacity and the chunks (the contiguous pieces of the string). Reading these does
 * not flatten a rope. */
void sl_verify_chunks(sl_tested_string subject);
size_t sl_verify_chunk(sl_tested_string subject, size_t at); /* returns the chunk's length */
sl_bytes sl_verify_view(sl_tested_string subject);
void sl_verify_hash(sl_tested_string subject);
void sl_verify_cstr(sl_tested_string subject, sl_cstr cstr); /* also frees `cstr` */
sl_bytes sl_verify_buffer(const char *name, const sl_buffer *buffer, sl_bytes expected);

void sl_verify_equal(sl_tested_string a, sl_tested_string b);
void sl_verify_compare(sl_tested_string a, sl_tested_string b);
void sl_verify_equal_and_compare(sl_tested_string a, sl_tested_string b); /* checks both equal and compare */

/* Makes a string of each value, and compares them both ways round, before and after hashing them. */
void sl_verify_pair(sl_bytes left, sl_bytes right);

/* Allocates a block for the checker's own use. The leak counts ignore it, and it is never made to fail. */
void *sl_uncounted_malloc(size_t size);

/* Allocates room for handles (the strategy's string structs). The room is filled with junk, and is registered
 * with the strategy's garbage collector if it has one. */
void *sl_storage_new(size_t size, size_t align);
void sl_storage_free(void *storage, size_t size);

/* Overwrites memory, as a caller that reuses it might. */
void sl_fill_with_junk(void *storage, size_t size);

/* Returns `longest` random bytes with no NUL, so that a wrong offset or a missing terminator always shows. At
 * least `longest` bytes before them, and 64 after, may be read too. The bytes are never freed. */
const char *sl_new_random_text(size_t longest);

#endif
