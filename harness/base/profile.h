/* A profile: what the strings of a user's program cost, on each line of its source. profile/ makes one,
 * store/ saves and reads it, and report/ shows it. All text is interned. */
#ifndef SL_BASE_PROFILE_H
#define SL_BASE_PROFILE_H

#include <stdbool.h>

#include <glib.h>

#include "base/costs.h"

/* A results folder keeps its profile in this file. */
#define SL_PROFILE_FILE "string-profile.json"

/* The operations that reports name. */
typedef enum sl_string_operation {
    SL_CREATING,
    SL_COPYING,
    SL_SLICING,
    SL_CONCATENATING,
    SL_APPENDING,
    SL_EDITING,
    SL_SEARCHING,
    SL_COMPARING,
    SL_HASHING,
    SL_STREAMING,
    SL_ACCESSING,
    SL_DROPPING,
    SL_STRING_OPERATIONS,
    SL_ANY_OPERATION = SL_STRING_OPERATIONS,
} sl_string_operation;

extern const char *const sl_string_operation_names[SL_STRING_OPERATIONS];

/* A usage is one way to do an operation. Usages are told apart because they have different remedies. */
typedef enum sl_usage_kind {
    SL_NOT_ON_STRINGS,
    SL_USE_CREATE,
    SL_USE_CREATE_FROM_C_STRING,
    SL_USE_MOVE,
    SL_USE_COPY,
    SL_USE_SUBSTRING,
    SL_USE_SLICE_OF_VIEW,
    SL_USE_CONCAT,
    SL_USE_APPEND,
    SL_USE_APPEND_CHARACTER,
    SL_USE_EDIT,
    SL_USE_SEARCH,
    SL_USE_COMPARE,
    SL_USE_COMPARE_WITH_C_STRING,
    SL_USE_TREE_LOOKUP,   /* in std::map or std::set */
    SL_USE_LINEAR_LOOKUP, /* by std::find or std::count, in a sequence of strings */
    SL_USE_HASH,
    SL_USE_STREAM,
    SL_USE_STREAM_WRITE, /* operator<< on a string */
    SL_USE_STREAM_SETUP, /* constructing and destroying a std::stringstream */
    SL_USE_ACCESS,
    SL_USE_DROP,
    SL_USAGE_KINDS,
} sl_usage_kind;

typedef struct sl_usage_description {
    const char *name; /* in a results folder */
    sl_string_operation operation;
} sl_usage_description;

extern const sl_usage_description sl_usage_kinds[SL_USAGE_KINDS];

typedef struct sl_source_line {
    const char *file; /* relative to the program's folder */
    unsigned number;
    const char *function;
} sl_source_line;

/* A line of the user's that calls the function of a costly line, and the work that it causes there. */
typedef struct sl_caller {
    sl_source_line place;
    const char *text; /* may be empty */
    double work;
} sl_caller;

typedef struct sl_profile_line {
    sl_source_line place;
    GPtrArray *excerpt; /* the text of this line and of those around it; empty if the file is unreadable */
    unsigned excerpt_start; /* the number of the excerpt's first line */
    GArray *callers;        /* of sl_caller */
    double cost[SL_USAGE_KINDS][SL_COST_KINDS];
} sl_profile_line;

/* What a share of the run is a share of. */
typedef enum sl_profile_basis { SL_COUNTED_INSTRUCTIONS, SL_SAMPLED_TIME, SL_PROFILE_BASES } sl_profile_basis;
extern const char *const sl_profile_basis_names[SL_PROFILE_BASES];

typedef struct sl_profile {
    const char *name;
    sl_profile_basis basis;
    double total_work;       /* the instructions or samples of the processes that ran the build's code */
    double peak_heap_bytes;  /* of the largest process; NAN if the heap could not be followed */
    GPtrArray *lines;        /* of sl_profile_line */
    sl_profile_line outside; /* has only costs: those of string work with no line of the user's above it */

    /* Reasons to doubt the profile. */
    const char *failure;        /* such as "exited with status 1: no such file", or NULL */
    unsigned unoptimised_files; /* were compiled with -O0 */
    unsigned files_given_o2;    /* had no -O option */
    const char *stripped;       /* the name of a binary of the build that has no debug information, or NULL */

    /* For the commands that the report suggests. */
    const char *try_command; /* measures the program on other strings */
    bool is_from_experiment; /* that command reads an experiment file, and so takes no --against */
    const char *source;      /* the program's folder, relative to where the profile was made */
    const char *source_copy; /* likewise, where to keep the unedited source; NULL if git keeps it */
} sl_profile;

sl_profile *sl_profile_new(void);
void sl_profile_free(sl_profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(sl_profile, sl_profile_free)

/* Appends a line that has no costs yet. */
sl_profile_line *sl_profile_add_line(sl_profile *profile, sl_source_line place);

/* These add up one cost of an operation, or of SL_ANY_OPERATION, on a line or in the whole program. */
double sl_line_cost(const sl_profile_line *line, sl_string_operation operation, sl_cost_kind kind);
double sl_profile_cost(const sl_profile *profile, sl_string_operation operation, sl_cost_kind kind);

/* Returns the lines that have any cost of this kind, costliest first. The profile still owns them. */
GPtrArray *sl_profile_rank_lines(const sl_profile *profile, sl_cost_kind kind);

/* Orders lines by file and then by number, as strcmp orders text. */
int sl_compare_source_lines(const sl_source_line *a, const sl_source_line *b);

/* Returns the text of the line itself, or "" if that is not known. */
const char *sl_line_text(const sl_profile_line *line);

#endif
