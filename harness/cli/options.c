/* Parses a command's options with GLib. Most values are stored in sections: the same keys and lists of values
 * that an experiment file gives. */
#include "cli/options.h"

#include <stdio.h>

#include "base/error.h"
#include "base/file.h"
#include "cli/commands.h"

/* Adds the value of -p, such as length=8,33, to `choices`. */
static bool add_parameter(sl_section *choices, const char *assignment, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(assignment, "=", 2);
    if (!sides[0] || !sides[1])
        return sl_refuse(error, "-p takes KEY=LIST, such as length=8,33, not '%s'", assignment);
    g_autofree char *key = g_ascii_strdown(g_strstrip(sides[0]), -1);
    if (sl_is_experiment_key(key) && !g_str_equal(key, "input"))
        return sl_refuse(error, "'%s' is not a parameter; it has an option of its own", key);
    return sl_section_add_list(choices, key, sides[1], "", error);
}

/* Splits the values of -s, -w and -p, which `lists` holds as they were typed, and adds them to `choices`. */
static bool add_split_lists(sl_section *choices, const sl_section *lists, GError **error)
{
    for (guint i = 0; i < lists->entries->len; i++) {
        const sl_entry *const entry = lists->entries->pdata[i];
        for (guint v = 0; v < entry->values->len; v++) {
            const char *const list = entry->values->pdata[v];
            if (g_str_equal(entry->key, "param") ? !add_parameter(choices, list, error)
                                                 : !sl_section_add_list(choices, entry->key, list, "", error))
                return false;
        }
    }
    return true;
}

void sl_warn_of_ambiguous_numbers(const sl_section *section)
{
    for (guint i = 0; section && i < section->entries->len; i++) {
        const sl_entry *const entry = section->entries->pdata[i];
        if (!entry->ambiguous_number || sl_is_experiment_key(entry->key))
            continue;
        g_auto(GStrv) parts = g_strsplit(entry->ambiguous_number, ",", 2);
        if (parts[1][0] != '0') /* 1,000 needs no warning, since the value 000 is an error later */
            sl_print_message(
                "warning: %s%s '%s' is read as two values, %s and %s; for one number, write %s%s",
                entry->origin, entry->key, entry->ambiguous_number, parts[0], parts[1], parts[0], parts[1]);
    }
}

/* Values are declared to GLib as file names, because it passes those on without converting their encoding. */
static void declare_options(GOptionContext *context, sl_option *option)
{
    for (; option && option->name; option++) {
        const GOptionEntry entries[2] = {
            {.long_name = option->name,
             .short_name = option->letter,
             .arg = option->flag ? G_OPTION_ARG_NONE : G_OPTION_ARG_FILENAME_ARRAY,
             .arg_data = option->flag ? (gpointer)option->flag : &option->given}};
        g_option_context_add_main_entries(context, entries, NULL);
    }
}

/* Moves the values that GLib parsed to each option's `text` or `section`. */
static void store_values(sl_option *option, bool expands_home)
{
    for (; option && option->name; option++) {
        for (char **given = option->given; given && *given; given++) {
            g_autofree char *value = expands_home ? sl_expand_home(*given) : g_strdup(*given);
            if (option->text)
                *option->text = g_intern_string(value);
            else if (option->repeats || !given[1])
                sl_section_add(option->section, option->key ? option->key : option->name, value, "");
        }
        g_clear_pointer(&option->given, g_strfreev);
    }
}

/* Prints the line of help of each option that has one. GLib's own help is not ASCII, and is garbled without a
 * locale. */
static void print_options(const sl_option *option)
{
    for (; option && option->name; option++) {
        if (!option->help)
            continue;
        const char letter[] = {'-', option->letter, ',', '\0'};
        g_autofree char *form = g_strjoin(" ", option->name, option->value_name, NULL);
        printf("  %3s --%-23s %s\n", option->letter ? letter : "", form, option->help);
    }
}

char **sl_parse_options(char **arguments, sl_usage usage, sl_section *choices, GError **error)
{
    g_autoptr(sl_section) lists = sl_section_new(NULL, "");
    sl_option selection[] = {
        {"strategies", "LIST", "comma-separated strategies", 's', .section = lists, .repeats = true},
        {"workloads", "LIST", usage.hides_workloads ? NULL : "comma-separated workloads; to run, also FILE.c",
         'w', .section = lists, .repeats = true},
        {"param", "KEY=LIST", "values of a parameter, such as length=8,4k,0..64", 'p', .section = lists,
         .repeats = true},
        {"baseline", "NAME", "the strategy that ratios are against", .section = choices},
        {0}};
    g_auto(GStrv) operands = NULL;
    gboolean help = FALSE;
    const GOptionEntry always[] = {
        {"help", 'h', 0, G_OPTION_ARG_NONE, &help, NULL, NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &operands, NULL, NULL},
        {0}};
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, always, NULL);
    declare_options(context, choices ? selection : NULL);
    declare_options(context, usage.options);
    declare_options(context, usage.more_options);

    /* The first argument is the command's name, which GLib skips as it would a program's name. */
    g_auto(GStrv) line = g_strdupv(arguments);
    if (!g_option_context_parse_strv(context, &line, error))
        return NULL;
    store_values(selection, false); /* first, so that the files of -p input= come before those of --input */
    bool ok = !operands || g_strv_length(operands) <= usage.most_operands ||
              sl_refuse(error, "unexpected argument '%s'; usage: strlab %s", operands[usage.most_operands],
                        usage.synopsis);
    ok = ok && add_split_lists(choices, lists, error);
    store_values(usage.options, true);
    store_values(usage.more_options, true);
    if (help) {
        printf("Usage: strlab %s\n%s\n\n", usage.synopsis, usage.summary);
        print_options(choices ? selection : NULL);
        print_options(usage.options);
        print_options(usage.more_options);
        exit(0);
    }
    if (!ok)
        return NULL;
    sl_warn_of_ambiguous_numbers(choices);
    return operands ? g_steal_pointer(&operands) : g_new0(char *, 1);
}

sl_section *sl_new_plugin_section(const char *name, const char *path, const sl_section *options)
{
    sl_section *const plugin = sl_section_new(name, "");
    g_autofree char *source = sl_expand_home(path);
    sl_section_add(plugin, "source", source, "");
    for (guint i = 0; i < options->entries->len; i++) {
        const sl_entry *const entry = options->entries->pdata[i];
        for (guint v = 0; v < entry->values->len; v++)
            sl_section_add(plugin, entry->key, entry->values->pdata[v], "");
    }
    return plugin;
}

/* strlab ignores CC and CFLAGS, since Conda and environment modules set them for other builds, and using them
 * would change the measurements without the user asking for that. */
void sl_warn_if_cc_or_cflags_set(const sl_compiler *compiler)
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
