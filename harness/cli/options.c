/* Parses a command's options with GLib, and converts those that several commands share into the same sections
 * of keys and values that an experiment file gives. */
#include "cli/options.h"

#include <stdio.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/commands.h"

static bool add_lists(sl_section *section, const char *key, char *const *lists, GError **error)
{
    for (; lists && *lists; lists++)
        if (!sl_section_add_list(section, key, *lists, "", error))
            return false;
    return true;
}

static bool add_parameters(sl_section *choices, char *const *assignments, GError **error)
{
    for (; assignments && *assignments; assignments++) {
        g_auto(GStrv) sides = g_strsplit(*assignments, "=", 2);
        if (!sides[0] || !sides[1])
            return sl_refuse(error, "-p takes KEY=LIST, such as length=8,33, not '%s'", *assignments);
        g_autofree char *key = g_ascii_strdown(g_strstrip(sides[0]), -1);
        if (sl_is_setting(key) && !g_str_equal(key, "input"))
            return sl_refuse(error, "'%s' is not a parameter; it has an option of its own", key);
        if (!sl_section_add_list(choices, key, sides[1], "", error))
            return false;
    }
    return true;
}

void sl_warn_of_ambiguous_numbers(const sl_section *section)
{
    for (guint i = 0; section && i < section->entries->len; i++) {
        const sl_entry *const entry = section->entries->pdata[i];
        if (!entry->ambiguous_number || sl_is_setting(entry->key))
            continue;
        g_auto(GStrv) parts = g_strsplit(entry->ambiguous_number, ",", 2);
        if (parts[1][0] != '0') /* 1,000 needs no warning, since the value 000 is an error later */
            sl_print_message(
                "warning: %s%s '%s' is read as two values, %s and %s; for one number, write %s%s",
                entry->origin, entry->key, entry->ambiguous_number, parts[0], parts[1], parts[0], parts[1]);
    }
}

static void expand_home(char **path)
{
    g_autofree char *typed = *path;
    *path = typed ? sl_expand_home(typed) : NULL;
}

/* Expands ~/ in every option's value, because the shell does not expand it in --input=~/words. */
static void expand_home_in_options(const GOptionEntry *option)
{
    for (; option && option->long_name; option++) {
        if (option->arg == G_OPTION_ARG_FILENAME)
            expand_home(option->arg_data);
        if (option->arg == G_OPTION_ARG_FILENAME_ARRAY)
            for (char **path = *(char ***)option->arg_data; path && *path; path++)
                expand_home(path);
    }
}

/* GLib's own help is not used, because it is not ASCII and would be garbled when no locale is set. */
static void print_options(const GOptionEntry *option)
{
    for (; option && option->long_name; option++) {
        g_autofree char *letter =
            option->short_name ? g_strdup_printf("-%c,", option->short_name) : g_strdup("");
        g_autofree char *form = g_strjoin(" ", option->long_name, option->arg_description, NULL);
        printf("  %3s --%-23s %s\n", letter, form, option->description);
    }
}

char **sl_parse_options(char **arguments, sl_usage usage, sl_section *choices, GError **error)
{
    g_auto(GStrv) strategies = NULL, workloads = NULL, parameters = NULL, operands = NULL;
    g_autofree char *baseline = NULL;
    gboolean help = FALSE;
    const GOptionEntry selection[] = {
        SL_LIST_OPTION("strategies", 's', &strategies, "LIST", "comma-separated strategies"),
        SL_LIST_OPTION("workloads", 'w', &workloads, "LIST",
                       "comma-separated workloads; to run, also FILE.c"),
        SL_LIST_OPTION("param", 'p', &parameters, "KEY=LIST",
                       "values of a parameter, such as length=8,4k,0..64"),
        SL_OPTION("baseline", 0, &baseline, "NAME", "the strategy that ratios are against"),
        {0}};
    const GOptionEntry always[] = {{"help", 'h', 0, G_OPTION_ARG_NONE, &help, NULL, NULL},
                                   SL_LIST_OPTION(G_OPTION_REMAINING, 0, &operands, NULL, NULL),
                                   {0}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, always, NULL);
    if (choices)
        g_option_context_add_main_entries(context, selection, NULL);
    if (usage.options)
        g_option_context_add_main_entries(context, usage.options, NULL);

    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add(words, "strlab");
    for (; *arguments; arguments++)
        g_strv_builder_add(words, *arguments);
    g_auto(GStrv) line = g_strv_builder_end(words);
    if (!g_option_context_parse_strv(context, &line, error))
        return NULL;
    if (help) {
        printf("Usage: strlab %s\n%s\n\n", usage.synopsis, usage.summary);
        print_options(choices ? selection : NULL);
        print_options(usage.options);
        exit(0);
    }
    if (operands && g_strv_length(operands) > usage.most_operands) {
        sl_refuse(error, "unexpected argument '%s'; usage: strlab %s", operands[usage.most_operands],
                  usage.synopsis);
        return NULL;
    }
    sl_section_add(choices, "baseline", baseline, "");
    if (!add_lists(choices, "strategies", strategies, error) ||
        !add_lists(choices, "workloads", workloads, error) || !add_parameters(choices, parameters, error))
        return NULL;
    sl_warn_of_ambiguous_numbers(choices);
    expand_home_in_options(usage.options);
    return operands ? g_steal_pointer(&operands) : g_new0(char *, 1);
}

void sl_plugin_options_clear(sl_plugin_options *options)
{
    g_strfreev(options->definitions);
    g_strfreev(options->libraries);
    g_strfreev(options->includes);
    g_strfreev(options->objects);
}

void sl_compiler_options_clear(sl_compiler_options *options)
{
    g_free(options->program);
    g_strfreev(options->flags);
}

void sl_program_options_clear(sl_program_options *options)
{
    g_free(options->source);
    g_free(options->build);
    g_free(options->run);
    g_free(options->build_timeout);
}

sl_section *sl_new_program_section(const sl_program_options *options)
{
    sl_section *const program = sl_section_new(NULL, "");
    sl_section_add(program, "source", options->source, "");
    sl_section_add(program, "build", options->build, "");
    sl_section_add(program, "run", options->run, "");
    sl_section_add(program, "build-timeout", options->build_timeout, "");
    return program;
}

void sl_add_option_values(sl_section *section, const char *key, char *const *values)
{
    for (; values && *values; values++)
        sl_section_add(section, key, *values, "");
}

sl_section *sl_new_plugin_section(const char *name, const char *path, const sl_plugin_options *options)
{
    sl_section *const plugin = sl_section_new(name, "");
    g_autofree char *source = sl_expand_home(path);
    sl_section_add(plugin, "source", source, "");
    sl_add_option_values(plugin, "definitions", options->definitions);
    sl_add_option_values(plugin, "libraries", options->libraries);
    sl_add_option_values(plugin, "includes", options->includes);
    sl_add_option_values(plugin, "objects", options->objects);
    return plugin;
}

void sl_set_compiler_options(sl_section *section, const sl_compiler_options *options)
{
    sl_section_add(section, "cc", options->program, "");
    sl_add_option_values(section, "cflags", options->flags);
}

/* Conda and environment modules set CC and CFLAGS for other builds. Using them would change the measurements
 * without the user asking for that. */
void sl_warn_of_compiler_variables(const sl_compiler *compiler)
{
    const char *const program = g_getenv("CC"), *const flags = g_getenv("CFLAGS");
    const char *const used = sl_compiler_program_text(compiler, false);
    if (program && *program && !compiler->program && !g_str_equal(program, used))
        sl_print_message(
            "warning: CC=%s is not used; strategies are built with %s unless --cc names another compiler",
            program, sl_compiler_version(compiler));
    if (flags && *flags && !compiler->flags)
        sl_print_message("warning: CFLAGS=%s is not used; give flags for the strategies with --cflags",
                         flags);
}
