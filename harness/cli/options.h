/* Parses the command line, and declares the options that several commands share. */
#ifndef SL_CLI_OPTIONS_H
#define SL_CLI_OPTIONS_H

#include "base/names.h"
#include "measure/run.h"
#include "plan/plan.h"

/* Values are declared as file names, because GLib passes those on without converting their encoding. */
// clang-format off
#define SL_OPTION(name, letter, target, value, help) {name, letter, 0, G_OPTION_ARG_FILENAME, target, help, value}
#define SL_LIST_OPTION(name, letter, target, value, help) {name, letter, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, value}
#define SL_FLAG(name, target, help) {name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL}
#define SL_LIST_PACKAGES_FLAG(target) SL_FLAG("list-packages", target, "only name the Debian packages that this would use")
#define SL_PLUGIN_OPTIONS(options) \
    SL_LIST_OPTION("define", 'D', &(options).definitions, "NAME[=VALUE]", "a definition for compiling plugins"), \
    SL_LIST_OPTION("library", 'l', &(options).libraries, "NAME", "a pkg-config package or library that plugins need"), \
    SL_LIST_OPTION("include", 'I', &(options).includes, "DIR", "a folder of headers that plugins need"), \
    SL_LIST_OPTION("object", 0, &(options).objects, "FILE", "an object or archive to link into plugins")
#define SL_COMPILER_OPTIONS(options) \
    SL_OPTION("cc", 0, &(options).program, "PROGRAM", "the GCC or Clang that builds everything (strlab's own)"), \
    SL_LIST_OPTION("cflags", 0, &(options).flags, "FLAGS", "flags to follow ours, such as '-O3 -march=native'")
#define SL_PROGRAM_OPTIONS(options) \
    SL_OPTION("source", 0, &(options).source, "DIR", "the program's folder, which is only read (the current one)"), \
    SL_OPTION("build", 0, &(options).build, "COMMAND", "builds a copy of it with $CXX, such as 'make -j4'"), \
    SL_OPTION("run", 0, &(options).run, "COMMAND", "runs it in that copy, such as './app input'"), \
    SL_OPTION("build-timeout", 0, &(options).build_timeout, "SECONDS", "the longest that a build may take (3600)")
// clang-format on

typedef struct sl_usage {
    const char *synopsis; /* such as "report [DIR]" */
    const char *summary;
    unsigned most_operands;
    const GOptionEntry *options;
} sl_usage;

/* Parses the options in `usage`, and returns the other arguments, or NULL. If `choices` is not NULL, it also
 * accepts -s, -w, -p and --baseline, and stores them there. For --help it prints the usage and exits. */
char **sl_parse_options(char **arguments, sl_usage usage, sl_section *choices, GError **error);

/* Warns of each list, such as 1,500, that was read as two values but may have been meant as one number. */
void sl_warn_of_ambiguous_numbers(const sl_section *section);

/* Appends the values of a repeatable option to a key. `values` is NULL or is terminated by NULL. */
void sl_add_option_values(sl_section *section, const char *key, char *const *values);

/* These three hold the values of SL_PLUGIN_OPTIONS, SL_COMPILER_OPTIONS and SL_PROGRAM_OPTIONS. A member is
 * NULL if its option was not given. */
typedef struct sl_plugin_options {
    char **definitions, **libraries, **includes, **objects;
} sl_plugin_options;

typedef struct sl_compiler_options {
    char *program, **flags;
} sl_compiler_options;

typedef struct sl_program_options {
    char *source, *build, *run, *build_timeout;
} sl_program_options;

void sl_plugin_options_clear(sl_plugin_options *options);
void sl_compiler_options_clear(sl_compiler_options *options);
void sl_program_options_clear(sl_program_options *options);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_plugin_options, sl_plugin_options_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_compiler_options, sl_compiler_options_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_program_options, sl_program_options_clear)

/* These return the [plugin] or [program] section that is equivalent to the options. `name` may be NULL. */
sl_section *sl_new_plugin_section(const char *name, const char *path, const sl_plugin_options *options);
sl_section *sl_new_program_section(const sl_program_options *options);

/* Stores --cc and --cflags in the section, under the keys `cc` and `cflags`. */
void sl_set_compiler_options(sl_section *section, const sl_compiler_options *options);

/* Warns if the environment sets CC or CFLAGS, since strlab ignores both. */
void sl_warn_of_compiler_variables(const sl_compiler *compiler);

/* The options of `strlab run` and `strlab try`. Both produce an experiment: `run` reads a file and overrides
 * it with the options, and `try` makes an experiment that has one program. */
typedef struct sl_run_options {
    sl_experiment *experiment;
    char *output; /* the results folder, or NULL for the default */
    sl_shard shard;
    double slower_percent; /* the value of --fail-if-slower, or NAN if it is not given */
    gboolean dry_run, no_plots, list_packages;
} sl_run_options;

bool sl_read_run_options(char **arguments, bool is_try, sl_run_options *chosen, GError **error);
void sl_run_options_clear(sl_run_options *chosen);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sl_run_options, sl_run_options_clear)

#endif
