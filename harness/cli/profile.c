/* The command `strlab profile`, which finds the lines of a user's program that pay for strings. */
#include "store/profile.h"
#include "base/error.h"
#include "base/file.h"
#include "base/names.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/one_program.h"
#include "config.h"
#include "profile/profiler.h"
#include "program/revision.h"
#include "report/print.h"

typedef struct profile_options {
    const char *output, *format, *by;
    gboolean no_plots;
    sl_profile_basis basis; /* if `by` is set */
} profile_options;

static bool parse_command_line(char **arguments, sl_one_program *chosen, profile_options *asked,
                               GError **error)
{
    sl_option options[] = {{"output", "DIR", "the results folder", 'o', .text = &asked->output},
                           {"by", "instructions|time",
                            "count instructions, or sample the time; a run of over 2 s is sampled by default",
                            .text = &asked->by},
                           {"format", "FORMAT", "table, markdown, csv or json", .text = &asked->format},
                           {"no-plots", NULL, "leave the page for 'strlab plot'", .flag = &asked->no_plots},
                           {0}};
    const sl_usage usage = {
        "profile [EXPERIMENT | --source DIR --build COMMAND --run COMMAND] [OPTION]...",
        "Find the lines of a C++ program that pay for strings, and say what to do about each.\n"
        "Both commands run in a shell with your rights, in a private copy of DIR.",
        .more_options = options};
    if (!sl_one_program_parse(chosen, arguments, usage, error))
        return false;
    asked->format = sl_intern_and_free(g_ascii_strdown(asked->format ? asked->format : "table", -1));
    g_autoptr(GPtrArray) bases = g_ptr_array_new();
    for (size_t i = 0; i < SL_PROFILE_BASES; i++)
        sl_names_add(bases, sl_profile_basis_names[i]);
    if (asked->by && !(asked->by = sl_match_choice(bases, asked->by, "value of --by", "", error)))
        return false;
    asked->basis = g_strcmp0(asked->by, sl_profile_basis_names[SL_SAMPLED_TIME]) == 0
                       ? SL_SAMPLED_TIME
                       : SL_COUNTED_INSTRUCTIONS;
    return sl_check_profile_format(asked->format, error);
}

static json_t *describe_profile(const sl_one_program *chosen, char **arguments)
{
    const sl_program *const program = &chosen->program;
    g_autofree char *command = sl_format_command_line("profile", arguments);
    json_t *const input =
        json_pack("{so ss ss so so}", "name", sl_json_text(program->name), "kind", "program", "sha256",
                  program->sha256, "build", sl_json_text(program->build), "run", sl_json_text(program->run));
    return json_pack("{si ss ss so so s{so} s{ss so} s[o]}", "format_version", SL_FOLDER_VERSION, "kind",
                     "profile", "version", SL_VERSION, "command", sl_json_text(command), "started",
                     sl_json_time_now(), "experiment", "name", sl_json_text(program->name), "build",
                     "compiler", sl_compiler_version(&chosen->compiler), "flags",
                     sl_json_text(chosen->compiler.flags), "inputs", input);
}

static void add_options_as_typed(GPtrArray *words, const sl_section *section)
{
    for (guint i = 0; i < section->entries->len; i++) {
        const sl_entry *const entry = section->entries->pdata[i];
        for (guint v = 0; v < entry->values->len && !g_str_equal(entry->key, "workloads"); v++)
            SL_ADD_WORDS(words, sl_intern_printf("--%s", entry->key), entry->values->pdata[v]);
    }
}

/* Records the command that would measure the same program, with the same compiler, on other strings. */
static void note_next_command(sl_profile *profile, const sl_one_program *chosen)
{
    g_autoptr(GPtrArray) words = sl_words_new();
    if (chosen->experiment_name) {
        SL_ADD_WORDS(words, "strlab", "run", chosen->experiment_name, "-w", chosen->program.name);
    } else {
        SL_ADD_WORDS(words, "strlab", "try");
        add_options_as_typed(words, chosen->section);
    }
    add_options_as_typed(words, chosen->experiment->overrides);
    profile->try_command = sl_words_text(words);
    profile->is_from_experiment = chosen->experiment_name != NULL;
    g_autofree char *here = sl_resolve_path(".");
    const char *copy = sl_intern_printf("%s.before", chosen->program.source);
    for (int number = 2; g_file_test(copy, G_FILE_TEST_EXISTS); number++)
        copy = sl_intern_printf("%s.before%d", chosen->program.source, number);
    profile->source = sl_intern_and_free(sl_relative_path(here, chosen->program.source));
    if (!sl_revision_is_committed(chosen->program.source))
        profile->source_copy = sl_intern_and_free(sl_relative_path(here, copy));
}

static void announce(const char *activity)
{
    sl_print_message("%s", activity);
}

/* Returns the folder in which the profile was saved, which the caller frees. */
static char *profile_and_save(sl_one_program *chosen, const profile_options *asked, char **arguments,
                              GError **error)
{
    const sl_profile_options options = {asked->by ? &asked->basis : NULL, chosen->seconds, announce};
    if (!sl_check_profiling_tools(&options, error) || !sl_program_prepare(&chosen->program, error))
        return NULL;
    g_autoptr(json_t) manifest = describe_profile(chosen, arguments);
    if (asked->output && !sl_check_profile_destination(asked->output, manifest, error))
        return NULL;
    sl_print_message("building %s with debug information", chosen->program.name);
    g_auto(sl_wrapper) wrapper = sl_compiler_wrapper_for_profile(&chosen->compiler);
    g_autoptr(sl_build) build = sl_one_program_build(chosen, &wrapper, "profile", error);
    g_autoptr(sl_profile) profile = build ? sl_profile_build(build, &options, error) : NULL;
    if (!profile || sl_check_interrupted(error))
        return NULL;
    note_next_command(profile, chosen);
    g_autoptr(GPtrArray) programs = g_ptr_array_new();
    g_ptr_array_add(programs, &chosen->program);
    g_autofree char *folder =
        asked->output ? g_strdup(asked->output) : sl_make_default_folder(programs, error);
    return folder && sl_write_profile(folder, manifest, profile, error) ? g_steal_pointer(&folder) : NULL;
}

sl_exit sl_command_profile(char **arguments, GError **error)
{
    g_auto(sl_one_program) chosen = {0};
    profile_options asked = {0};
    if (!parse_command_line(arguments, &chosen, &asked, error))
        return SL_EXIT_BAD_INPUT;
    if (chosen.lists_packages) {
        sl_one_program_print_packages(&chosen);
        puts("valgrind\nlibunwind8");
        return SL_EXIT_DONE;
    }
    if (!sl_one_program_read(&chosen, error))
        return SL_EXIT_BAD_INPUT;
    sl_warn_if_cc_or_cflags_set(&chosen.compiler);
    sl_catch_interrupts(true);
    g_autofree char *folder = profile_and_save(&chosen, &asked, arguments, error);
    sl_catch_interrupts(false);
    g_autoptr(sl_results) results = folder ? sl_read_and_analyse(folder, error) : NULL;
    if (!results || !sl_print_results(stdout, stderr, results, asked.format, (sl_view){0}, error))
        return SL_EXIT_FAILED;
    FILE *const notes = g_str_equal(asked.format, "table") ? stdout : stderr;
    fprintf(notes, "Results: %s\n", folder);
    if (!asked.no_plots)
        sl_plot_saved_results(notes, results);
    return SL_EXIT_DONE;
}
