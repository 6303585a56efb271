/* A build's calls of the compiler: what one asks for, and the record that the wrapper keeps of them all. */
#ifndef SL_PROGRAM_CALL_H
#define SL_PROGRAM_CALL_H

#include <stdbool.h>

#include <glib.h>

/* The last thing that a call does. */
typedef enum sl_last_step { SL_PREPROCESSES, SL_COMPILES, SL_LINKS } sl_last_step;

/* All text is interned. */
typedef struct sl_call {
    sl_last_step last_step;
    const char *level;         /* the last -O, or NULL */
    GPtrArray *sources;        /* "-" is standard input */
    GPtrArray *linked;         /* objects, libraries, and words such as -lm */
    GPtrArray *folders;        /* where -include looks */
    const char *first_include; /* the header that the first -include names, or NULL */
} sl_call;

/* It replaces each @FILE among the arguments with the words of that file. */
sl_call sl_call_read(GPtrArray *arguments);
void sl_call_clear(sl_call *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_call, sl_call_clear)

/* Whether CMake, Meson or a `configure` script is only trying the compiler out. Like the next function, it
 * must run in the folder where the call was made. */
bool sl_call_is_feature_test(const sl_call *call);

/* Whether the first -include names a header that is there only in precompiled form, as Meson's is. */
bool sl_call_needs_precompiled_header(const sl_call *call);

/* Adds the call to the record. False, with errno set, if it cannot. */
bool sl_call_note(const sl_call *call, const char *record);

typedef struct sl_calls {
    unsigned compiled;    /* source files */
    unsigned unoptimised; /* those of them that had -O0 */
    GHashTable *names;    /* of the sources and linked files, without their folders */
    /* The name of a linked object file that uses std::string without the switch, or NULL. It is noted
     * during the link, since the build may remove the file, or keep it outside the copy. */
    const char *unswitched_object;
} sl_calls;

/* A missing record is an empty one. */
sl_calls sl_calls_read(const char *record);

/* Whether any call had this source, object or library among its arguments. */
bool sl_calls_mention_file(const sl_calls *calls, const char *file_name);

#endif
