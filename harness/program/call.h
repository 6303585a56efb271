/* Understands the command lines with which a user's build calls the compiler, and keeps a record of those
 * calls. The wrapper (the script that the build gets as $CXX) writes the record, and strlab reads the record
 * after the build. */
#ifndef SL_PROGRAM_CALL_H
#define SL_PROGRAM_CALL_H

#include <stdbool.h>

#include <glib.h>

/* How far a call goes: -E stops after preprocessing, and -c after compiling. */
typedef enum sl_last_step { SL_PREPROCESSES, SL_COMPILES, SL_LINKS } sl_last_step;

/* All text is interned. */
typedef struct sl_call {
    sl_last_step last_step;
    const char *level;         /* the last -O, or NULL */
    bool is_given_o2;          /* there was no -O, and the wrapper added -O2 */
    GPtrArray *sources;        /* "-" is standard input */
    GPtrArray *linked;         /* objects, libraries, and words such as -lm */
    GPtrArray *folders;        /* the folders in which -include searches */
    const char *first_include; /* the header that the first -include names, or NULL */
} sl_call;

/* Parses a command line. Each @FILE in `arguments` is replaced there by the words of that file. */
sl_call sl_call_parse(GPtrArray *arguments);
void sl_call_clear(sl_call *call);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_call, sl_call_clear)

/* Appends those of the call's `arguments` that say how to compile: all but the files that it compiles or
 * links, and the options that name what it writes. */
void sl_call_add_options(GPtrArray *options, const GPtrArray *arguments, const sl_call *call);

/* Returns whether the call is a feature test by CMake, Meson or a `configure` script. This function and
 * sl_call_needs_precompiled_header must run in the folder where the call was made. */
bool sl_call_is_feature_test(const sl_call *call);

/* Returns whether the first -include names a header that is there only in precompiled form, as Meson's is. */
bool sl_call_needs_precompiled_header(const sl_call *call);

/* Appends the call's file names to the file `record`. Returns false, with errno set, on failure. */
bool sl_call_record(const sl_call *call, const char *record);

/* A summary of all the calls that one build made. */
typedef struct sl_calls {
    unsigned compiled;    /* how many source files were compiled */
    unsigned unoptimised; /* how many of those had -O0 */
    unsigned given_o2;    /* how many had no -O, and got -O2 from the wrapper */
    GHashTable *names;    /* the base names of all the sources and linked files */
    /* The name of a linked object file that still uses the standard std::string, or NULL. The wrapper checks
     * this during the link, since the build may remove the file, or keep it outside the copy. */
    const char *unswitched_object;
} sl_calls;

/* Reads the file `record`. If it is missing, the build made no calls. */
sl_calls sl_calls_read(const char *record);

/* Returns whether any call had this source, object or library among its arguments. */
bool sl_calls_mention_file(const sl_calls *calls, const char *file_name);

#endif
