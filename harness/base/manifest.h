/* The manifest: the description of a run that a results folder keeps in manifest.json. The manifest says how
 * the run was built, and lists its strategies (string implementations), workloads (benchmarks) and inputs
 * (data files or users' programs). store/ parses the file into these types, and docs/formats.md describes the
 * file.
 *
 * Every string here is interned by g_intern_string, so it is never freed. A string is NULL, and a number is
 * 0, if the file does not record it. */
#ifndef SL_BASE_MANIFEST_H
#define SL_BASE_MANIFEST_H

#include <stdbool.h>

#include "base/json.h"

/* One member of a JSON object, as text. Code that lists or compares all that was recorded about something
 * walks an array of facts, and so needs no change when a member is added to the file. */
typedef struct sl_fact {
    const char *name;
    const char *text; /* the value for display, such as gcc 12 or 4096; NULL if the value is JSON's null */
    const char *json; /* the value in JSON's notation, such as "gcc 12" with its quotes */
} sl_fact;

/* How the benchmark's processes, strategies and workloads were compiled. */
typedef struct sl_manifest_build {
    const char *compiler, *flags;
    const char *sanitizer;      /* "none", or a name such as "address" */
    const char *modules_sha256; /* one hash of all the compiled strategies and workloads */
    GArray *facts;              /* of sl_fact */
} sl_manifest_build;

typedef struct sl_manifest_strategy {
    const char *name, *summary;
    const char *layout; /* what its handle holds, such as "a pointer and the length" */
    const char *library, *language, *compiler, *flags;
    bool records_compiler; /* the file has the member `compiler`, even if its value is null for "unknown" */
    const char *sha256;    /* of the compiled strategy */
    int style;             /* the number of its colour and marker in figures; -1 for a plugin */
    /* A variant is a strategy compiled with other values of its knobs (compile-time options). */
    const char *family;     /* for a variant, the name of the original strategy */
    json_t *knobs;          /* an object that maps each knob's macro to its value, or NULL */
    json_t *knob_summaries; /* an object that maps the same macros to what they mean, or NULL */
    /* How this strategy is made to replace std::string in a user's program. */
    const char *switch_kind; /* "string", "abi" or "library" */
    const char *switch_flags, *switch_link_flags;
    bool switch_shares_bytes;  /* copies of a string share their bytes, as with copy-on-write */
    bool records_shares_bytes; /* the file has the member `switch_shares_bytes` */
    GArray *facts;             /* of sl_fact */
} sl_manifest_strategy;

typedef struct sl_manifest_param {
    const char *name;
    const char *unit; /* such as "bytes"; may be empty */
    bool is_numeric;  /* the values are lengths or numbers, and not a choice among words */
    bool is_length;   /* a value may be a range, which means a mix of lengths */
} sl_manifest_param;

typedef struct sl_manifest_workload {
    const char *name;
    const char *operation;      /* a phrase that says what one timed operation does */
    const char *activity;       /* completes "Use sso for ...", as "counting words" does */
    json_t *meanings;           /* an object with the words for its parameters (see sl_meaning), or NULL */
    GArray *params;             /* of sl_manifest_param */
    const char *sha256;         /* of the source of a user's workload; NULL for a built-in workload */
    const char *headers_sha256; /* of the user's own headers that the source includes */
    bool records_headers;       /* the file has the member `headers_sha256`, where null means "no headers" */
    GArray *facts;              /* of sl_fact */
} sl_manifest_workload;

/* `count` strings are from `shortest` to `longest` bytes long, inclusive. */
typedef struct sl_histogram_bin {
    double shortest, longest, count;
} sl_histogram_bin;

/* The lengths of an input's strings. Each length up to 64 has its own bin, and then the bins double. */
typedef struct sl_histogram {
    const char *counted;    /* "words" or "lines" of a text, or "strings" of a recorded program */
    GArray *bins;           /* of sl_histogram_bin, shortest first */
    double median, longest; /* exact lengths, or NAN in a folder that has only the bins */
} sl_histogram;

typedef struct sl_manifest_input {
    const char *name; /* such as "words.txt" or "generated/paths" */
    const char *kind; /* "text", "program", or "trace": a recording of a program's string operations */
    const char *sha256;
    double bytes;
    const char *field;                /* the CSV or JSON field from which a text's values were taken */
    double blank_lines, empty_values; /* how many were left out of a text */
    GArray *histograms;               /* of sl_histogram */
    const char *build, *run;          /* the shell commands that build and run a program */
    bool ignores_output;              /* the builds' outputs were not compared */
    const char *against;              /* the folder or revision that a program was compared with, as typed */
    GArray *facts;                    /* of sl_fact */
} sl_manifest_input;

typedef struct sl_manifest {
    const char *command;         /* as the user typed it */
    const char *version;         /* of strlab */
    const char *started;         /* in UTC, such as "2026-01-31T09:00:00Z" */
    const char *fingerprint;     /* a hash that each line of samples repeats, to show that it belongs here */
    const char *experiment_name; /* may be empty */
    const char *seed;            /* in decimal */
    GArray *experiment_facts;    /* of sl_fact */
    sl_manifest_build build;
    /* Each array below is in the order in which the user chose its elements. */
    GPtrArray *strategies; /* of sl_manifest_strategy */
    GPtrArray *workloads;  /* of sl_manifest_workload */
    GPtrArray *inputs;     /* of sl_manifest_input */
} sl_manifest;

/* Returns a manifest that records nothing. */
sl_manifest *sl_manifest_new(void);
void sl_manifest_free(sl_manifest *manifest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_manifest, sl_manifest_free)

/* Each appends a blank entry with that name, and returns it for the caller to fill in. If the manifest
 * already has a strategy or a workload of that name, the existing entry is returned instead. */
sl_manifest_strategy *sl_manifest_add_strategy(sl_manifest *manifest, const char *name);
sl_manifest_workload *sl_manifest_add_workload(sl_manifest *manifest, const char *name);
sl_manifest_input *sl_manifest_add_input(sl_manifest *manifest, const char *name);

/* Appends an empty histogram to the input, and returns it for the caller to fill in. */
sl_histogram *sl_input_add_histogram(sl_manifest_input *input, const char *counted);

/* Each returns the entry with that name. The result is never NULL: an unknown name gives a blank entry, whose
 * strings and arrays are all NULL. */
const sl_manifest_strategy *sl_manifest_find_strategy(const sl_manifest *manifest, const char *name);
const sl_manifest_workload *sl_manifest_find_workload(const sl_manifest *manifest, const char *name);
const sl_manifest_input *sl_manifest_find_input(const sl_manifest *manifest, const char *name);
const sl_manifest_param *sl_manifest_find_param(const sl_manifest *manifest, const char *workload,
                                                const char *name);

/* Returns the input's histogram of "words", "lines" or "strings", or NULL if there is none. */
const sl_histogram *sl_input_find_histogram(const sl_manifest_input *input, const char *counted);

/* Counts the strings in the bins that end at or below `limit` bytes. A limit of INFINITY counts them all. */
double sl_histogram_count_within(const sl_histogram *histogram, double limit);

/* Returns the bin that holds a quantile: the median for a `fraction` of 0.5, and the longest string for 1.
 * The histogram must have at least one bin. */
sl_histogram_bin sl_histogram_quantile(const sl_histogram *histogram, double fraction);

/* Appends an sl_fact to `facts` for each member of a JSON object, in order. */
void sl_facts_add_members(GArray *facts, json_t *object);

#endif
