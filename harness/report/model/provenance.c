/* Builds the page's account of where results came from: the command that repeats the run, how strlab and each
 * strategy (string implementation) were compiled, and which machines ran them. */
#include "base/text.h"
#include "report/model/report.h"

static bool is_changed(const char *const *changes, const char *option)
{
    for (; changes && *changes; changes += 2)
        if (g_str_equal(*changes, g_str_equal(option, "--workloads") ? "-w" : option))
            return true;
    return false;
}

/* The dropped options would stop the command from repeating the whole run afresh. */
char *sl_command_to_repeat_run(const char *recorded, const char *const *changes)
{
    static const char *const dropped_options[] = {"-o", "--output", "--shard", NULL};
    static const char *const dropped_flags[] = {"--retry", "--no-plots", NULL};
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(recorded, NULL, &words, NULL))
        return g_strdup(recorded);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **word = words; *word; word++) {
        g_auto(GStrv) name_and_value = g_strsplit(*word, "=", 2);
        if (name_and_value[0] &&
            (g_strv_contains(dropped_options, name_and_value[0]) || is_changed(changes, name_and_value[0]))) {
            if (!name_and_value[1] && word[1])
                word++; /* The option's value is the next word. */
        } else if (!g_strv_contains(dropped_flags, *word)) {
            g_ptr_array_add(kept, *word);
        }
    }
    for (; changes && *changes; changes++)
        g_ptr_array_add(kept, (gpointer)*changes);
    return sl_quote_shell_words(kept);
}

static void add_command_to_repeat(sl_node *parent, const char *recorded)
{
    sl_node *const text = sl_add_text(parent, SL_NODE_PARAGRAPH,
                                      "Run this from the same folder, and with the same standard input if it "
                                      "reads that. In strlab's source folder, write ");
    sl_add_text(text, SL_NODE_CODE, "./lab");
    sl_append_text(text, " for ");
    sl_add_text(text, SL_NODE_CODE, "strlab");
    sl_append_text(text, ".");
    g_autofree char *command = sl_command_to_repeat_run(recorded, NULL);
    sl_add_text(parent, SL_NODE_COMMAND, "%s", command);
}

/* Adds a name and its value to a card (a titled list), unless `value` is NULL. Underscores become spaces. */
static void add_fact(sl_node *card, const char *name, const char *value)
{
    g_autofree char *label = g_strdelimit(g_strdup(name), "_", ' ');
    if (value)
        sl_add_labelled_text(card, SL_NODE_ENTRY, label, "%s", value);
}

static void add_facts(sl_node *card, const GArray *facts)
{
    for (guint i = 0; i < facts->len; i++)
        add_fact(card, g_array_index(facts, sl_fact, i).name, g_array_index(facts, sl_fact, i).text);
}

/* Adds a strategy's library, language and hash, and any compiler or flags that differ from those of
   `build`. */
static void add_strategy_build(sl_node *card, const sl_manifest_strategy *strategy,
                               const sl_manifest_build *build)
{
    const char *const details[] = {
        strategy->library, strategy->compiler == build->compiler ? NULL : strategy->compiler,
        strategy->flags == build->flags ? NULL : strategy->flags, strategy->language};
    sl_node *const entry = sl_add_node(card, SL_NODE_ENTRY, strategy->name);
    for (size_t i = 0; i < G_N_ELEMENTS(details); i++)
        if (details[i])
            sl_append_text(entry, "%s; ", details[i]);
    sl_append_text(entry, "code ");
    sl_add_text(entry, SL_NODE_CODE, "%.12s", strategy->sha256 ? strategy->sha256 : "not recorded");
}

/* A user's program is compiled with its own flags, so only those that strlab added to them are shown. */
static void add_program_builds(sl_node *cards, const sl_manifest *manifest)
{
    sl_node *const card = sl_add_node(cards, SL_NODE_CARD, "Flags that each build adds to the program's own");
    for (guint i = 0; i < manifest->strategies->len; i++) {
        const sl_manifest_strategy *const strategy = manifest->strategies->pdata[i];
        add_fact(card, strategy->name,
                 strategy->switch_flags && *strategy->switch_flags ? strategy->switch_flags : "none");
    }
}

static void add_workload_builds(sl_node *cards, sl_node *run, const sl_manifest *manifest)
{
    add_fact(run, "seed", manifest->seed);
    add_facts(run, manifest->build.facts);
    sl_node *const builds = manifest->strategies->len
                                ? sl_add_node(cards, SL_NODE_CARD, "Each strategy's library and build")
                                : NULL;
    for (guint i = 0; i < manifest->strategies->len; i++)
        add_strategy_build(builds, manifest->strategies->pdata[i], &manifest->build);
}

void sl_add_provenance(sl_node *parent, const sl_report *report)
{
    const sl_manifest *const manifest = report->results->manifest;
    if (manifest->command)
        add_command_to_repeat(parent, manifest->command);
    sl_node *const cards = sl_add_node(parent, SL_NODE_CARDS, NULL);
    sl_node *const run = sl_add_node(cards, SL_NODE_CARD, "The run");
    add_fact(run, "started", manifest->started);
    add_fact(run, "strlab", manifest->version);
    if (sl_has_only_programs(report->results)) {
        add_fact(run, "compiler", manifest->build.compiler);
        add_program_builds(cards, manifest);
    } else {
        add_workload_builds(cards, run, manifest);
    }
    const char *host;
    json_t *machine;
    json_object_foreach(report->results->machines, host, machine) {
        g_autoptr(GArray) facts = g_array_new(FALSE, FALSE, sizeof(sl_fact));
        sl_facts_add_members(facts, machine);
        add_facts(sl_add_node(cards, SL_NODE_CARD, sl_intern_printf("Machine %s", host)), facts);
    }
}

void sl_add_old_provenance(sl_node *parent, const sl_report *report)
{
    sl_add_provenance(parent, &(sl_report){.results = report->comparison->run[SL_OLD]});
}
