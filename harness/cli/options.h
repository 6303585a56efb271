/* Parses the command line, and declares the options that several commands share. */
#ifndef SL_CLI_OPTIONS_H
#define SL_CLI_OPTIONS_H

#include "measure/run.h"
#include "plan/experiment.h"

/* One option of a command. Exactly one of `flag`, `text` and `section` says where its value is stored.
 * Strings are interned, and a leading ~/ is expanded, because the shell does not expand it in
 * --input=~/words. */
typedef struct sl_option {
    const char *name, *value_name, *help; /* such as "output", "DIR" and a description; a flag has no value */
    char letter;
    bool repeats; /* `section` gets every value that was given, and not only the last */
    gboolean *flag;
    const char **text;
    sl_section *section; /* keys and values, as in one section of an experiment file */
    const char *key;     /* in `section`; NULL to use the option's name */
    char **given;        /* used only during parsing */
} sl_option;

// clang-format off
#define SL_LIST_PACKAGES_OPTION(target) {"list-packages", NULL, "only name the Debian packages that this would use", .flag = (target)}
/* The macros below store their options' values in the section `to`. A plugin is a user's own string
 * implementation. */
#define SL_PLUGIN_OPTIONS(to) \
    {"define", "NAME[=VALUE]", "a definition for compiling plugins", 'D', .section = (to), .key = "definitions", .repeats = true}, \
    {"library", "NAME", "a pkg-config package or library that plugins need", 'l', .section = (to), .key = "libraries", .repeats = true}, \
    {"include", "DIR", "a folder of headers that plugins need", 'I', .section = (to), .key = "includes", .repeats = true}, \
    {"object", "FILE", "an object or archive to link into plugins", .section = (to), .key = "objects", .repeats = true}
#define SL_COMPILER_OPTIONS(to) \
    {"cc", "PROGRAM", "the GCC or Clang that builds everything (default: the one that built strlab)", .section = (to)}, \
    {"cflags", "FLAGS", "more compiler flags, such as '-O3 -march=native'", .section = (to), .repeats = true}
#define SL_PROGRAM_OPTIONS(to) \
    {"source", "DIR", "the program's folder, which is only read (default: the current one)", .section = (to)}, \
    {"build", "COMMAND", "builds a copy of it with $CXX, such as 'make -j4'", .section = (to)}, \
    {"run", "COMMAND", "runs it in that copy, such as './app input'", .section = (to)}, \
    {"build-timeout", "SECONDS", "the longest that a build may take (3600)", .section = (to)}
// clang-format on

typedef struct sl_usage {
    const char *synopsis; /* such as "report [DIR]" */
    const char *summary;
    unsigned most_operands;            /* the limit on arguments that are not options */
    sl_option *options, *more_options; /* each is NULL, or ends with {0} */
    bool hides_workloads;              /* --help omits -w, because the command refuses it */
} sl_usage;

/* Parses the options in `usage`. `arguments` starts with the command's name. Returns the remaining arguments,
 * or NULL on an error. If `choices` is not NULL, the options -s, -w, -p and --baseline are accepted too, and
 * are stored in `choices`. For --help the function prints the usage and exits. */
char **sl_parse_options(char **arguments, sl_usage usage, sl_section *choices, GError **error);

/* Warns of each list, such as 1,500, that was read as two values but may have been meant as one number. */
void sl_warn_of_ambiguous_numbers(const sl_section *section);

/* Returns a [plugin] section for the source file `path`. `options` holds the values of SL_PLUGIN_OPTIONS, and
 * `name` may be NULL. */
sl_section *sl_new_plugin_section(const char *name, const char *path, const sl_section *options);

/* Warns if the environment sets CC or CFLAGS, since strlab ignores both. */
void sl_warn_if_cc_or_cflags_set(const sl_compiler *compiler);

/* The options of `strlab run` and `strlab try` that are not part of the experiment. */
typedef struct sl_run_options {
    const char *output;    /* the results folder, or NULL for the default */
    const char *format;    /* of the report to print in place of the summary, or NULL */
    sl_shard shard;        /* the part of the experiment that this process measures */
    double slower_percent; /* the value of --fail-if-slower, or NAN if it is not given */
    gboolean dry_run, no_plots, list_packages;
} sl_run_options;

/* Parses the command line of `strlab run`, which reads an experiment file and overrides it with the options,
 * or of `strlab try`, which makes an experiment of a user's program. Returns NULL on an error. */
sl_experiment *sl_read_run_options(char **arguments, bool is_try, sl_run_options *chosen, GError **error);

#endif
