/* `strlab list` shows the strategies (string implementations), workloads (benchmarks), allocators and stock
 * experiments. The listing is collected as JSON, and is printed either as JSON or as a table. */
#include <stdio.h>

#include "base/json.h"
#include "base/names.h"
#include "base/params.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "plan/experiment.h"
#include "toolchain/allocators.h"
#include "toolchain/catalogue.h"
#include "toolchain/strategies.h"

/* Returns a comma-separated list as a JSON array, or JSON null if `list` is NULL. */
static json_t *comma_list_to_json(const char *list)
{
    g_autoptr(GPtrArray) names = list ? sl_names_split(list) : NULL;
    return names ? sl_names_to_json(names) : json_null();
}

/* Describes a strategy's knobs, which are its compile-time options. */
static json_t *knobs_to_json(const GArray *declared)
{
    json_t *const list = json_array();
    for (guint i = 0; i < declared->len; i++) {
        const sl_knob knob = g_array_index(declared, sl_knob, i);
        json_array_append_new(list, json_pack("{ss so ss}", "macro", knob.macro, "values",
                                              comma_list_to_json(knob.values), "summary", knob.summary));
    }
    return list;
}

static json_t *strategies_to_json(const sl_strategy_list *strategies)
{
    json_t *const list = json_array();
    sl_load_strategies(strategies->all, NULL); /* loads in parallel; the loop below finds each failure */
    for (guint i = 0; i < strategies->all->len; i++) {
        sl_known_strategy *const strategy = strategies->all->pdata[i];
        g_autoptr(GError) problem = NULL;
        const char *const message =
            sl_load_strategy(strategy, &problem) ? strategy->missing : problem->message;
        json_array_append_new(
            list,
            json_pack("{ss sb so so so so sb so}", "name", strategy->name, "available", !message, "message",
                      sl_json_text(message), "summary",
                      sl_json_text(message ? NULL : strategy->about.summary), "library",
                      sl_json_text(*strategy->about.library ? strategy->about.library : NULL), "handle_bytes",
                      message ? json_null() : json_integer((json_int_t)strategy->about.handle_size),
                      "thread_safe", !(strategy->about.flags & SL_NOT_THREAD_SAFE), "knobs",
                      knobs_to_json(strategy->declared_knobs)));
    }
    return list;
}

static json_t *params_to_json(const sl_param *params, size_t count)
{
    json_t *const list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{ss so so}", "name", params[i].name, "defaults",
                                              comma_list_to_json(params[i].defaults), "choices",
                                              comma_list_to_json(params[i].choices)));
    return list;
}

static json_t *workloads_to_json(const GPtrArray *workloads)
{
    static const char *const inputs[] = {
        [SL_INPUT_NONE] = NULL, [SL_INPUT_TEXT] = "text", [SL_INPUT_TRACE] = "trace"};
    json_t *const list = json_array();
    for (guint w = 0; w < workloads->len; w++) {
        const sl_workload *const workload = &((const sl_known_workload *)workloads->pdata[w])->table;
        json_t *const presets = json_object();
        for (size_t i = 0; i < SL_MAX_PRESETS && workload->presets[i].name; i++)
            json_object_set_new(presets, workload->presets[i].name,
                                json_string(workload->presets[i].settings));
        json_t *const params = params_to_json(workload->params, sl_own_param_count(workload));
        g_autoptr(json_t) shapes = params_to_json(&sl_text_param, workload->input == SL_INPUT_TEXT);
        json_array_extend(params, shapes);
        json_array_append_new(list, json_pack("{ss ss so ss? so}", "name", workload->name, "operation",
                                              workload->operation, "params", params, "input",
                                              inputs[workload->input], "presets", presets));
    }
    return list;
}

static json_t *allocators_to_json(void)
{
    json_t *const list = json_array();
    g_autoptr(GPtrArray) names = sl_names_split(sl_common_params[SL_ALLOCATOR_PARAM].choices);
    for (guint i = 0; i < names->len; i++)
        json_array_append_new(list, json_pack("{ss sb ss?}", "name", names->pdata[i], "available",
                                              sl_allocator_library(names->pdata[i]) != NULL, "package",
                                              sl_allocator_package(names->pdata[i])));
    return list;
}

/* Returns a string member of a JSON object, or "" if the member is null or missing. */
static const char *get_string(const json_t *object, const char *key)
{
    const char *const text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* Prints a JSON array of strings between `before` and `after`. An empty array prints nothing at all. */
static void print_joined(const char *before, const json_t *list, const char *between, const char *after)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        printf("%s%s%s", i ? between : before, json_string_value(json_array_get(list, i)),
               i + 1 == json_array_size(list) ? after : "");
}

static void print_params(const json_t *params, int indent)
{
    for (size_t i = 0; i < json_array_size(params); i++) {
        const json_t *const param = json_array_get(params, i);
        printf("%*s%s", indent, "", get_string(param, "name"));
        print_joined("=", json_object_get(param, "defaults"), ",", "");
        print_joined("  (", json_object_get(param, "choices"), "|", ")");
        putchar('\n');
    }
}

static void print_workload(const json_t *workload)
{
    printf("  %-15s%s\n", get_string(workload, "name"), get_string(workload, "operation"));
    print_params(json_object_get(workload, "params"), 19);
    if (*get_string(workload, "input"))
        printf("%19s--input FILE  (%s)\n", "", get_string(workload, "input"));
    const char *name = NULL;
    json_t *settings = NULL;
    json_object_foreach(json_object_get(workload, "presets"), name, settings)
        printf("%19spreset=%s  (%s)\n", "", name, json_string_value(settings));
}

/* Prints each strategy's compile-time options. If several strategies have identical options, as those from
 * one source do, only the first is printed. */
static void print_knobs(const json_t *strategies)
{
    size_t i = 0, k = 0;
    const json_t *strategy = NULL, *knob = NULL;
    puts("\nKnobs, for --knob STRATEGY:MACRO=LIST");
    json_array_foreach(strategies, i, strategy) {
        const json_t *const knobs = json_object_get(strategy, "knobs");
        bool is_new = true;
        for (size_t earlier = 0; earlier < i; earlier++)
            is_new &= !json_equal(knobs, json_object_get(json_array_get(strategies, earlier), "knobs"));
        if (!is_new)
            continue;
        json_array_foreach(knobs, k, knob) {
            printf("  %s:%s", get_string(strategy, "name"), get_string(knob, "macro"));
            print_joined("=", json_object_get(knob, "values"), ",", "");
            printf("  (%s)\n", get_string(knob, "summary"));
        }
    }
}

static void print_listing(const json_t *listing)
{
    size_t i = 0;
    const json_t *item = NULL;
    puts("Strategies");
    json_array_foreach(json_object_get(listing, "strategies"), i, item)
        printf("  %-15s%s%s\n", get_string(item, "name"), get_string(item, "summary"),
               get_string(item, "message"));
    print_knobs(json_object_get(listing, "strategies"));
    puts("\nWorkloads, with their parameters' defaults");
    json_array_foreach(json_object_get(listing, "workloads"), i, item)
        print_workload(item);
    printf("  %-15s%s\n", SL_PROGRAM_WORKLOAD, "one whole run of your program: see 'strlab try --help'");
    puts("\nParameters of every workload");
    print_params(json_object_get(listing, "common_params"), 2);
    json_array_foreach(json_object_get(listing, "allocators"), i, item)
        if (json_is_false(json_object_get(item, "available")))
            printf("  The allocator %s is missing: install %s\n", get_string(item, "name"),
                   get_string(item, "package"));
    print_joined("\nStock experiments\n  ", json_object_get(listing, "experiments"), ", ", "\n");
}

sl_exit sl_command_list(char **arguments, GError **error)
{
    const char *format = "table";
    sl_option options[] = {{"format", "FORMAT", "table or json", .text = &format}, {0}};
    const sl_usage usage = {"list [--format json]", "Show what there is to measure.", 0, .options = options};
    g_auto(GStrv) operands = sl_parse_options(arguments, usage, NULL, error);
    g_autoptr(GPtrArray) formats = sl_names_split("table,json");
    const char *const chosen = operands ? sl_match_choice(formats, format, "format", "", error) : NULL;
    g_autoptr(GPtrArray) workloads = chosen ? sl_catalogue_new(&(sl_compiler){0}, error) : NULL;
    if (!workloads)
        return SL_EXIT_BAD_INPUT;

    g_autoptr(sl_strategy_list) strategies = sl_strategy_list_new();
    g_autoptr(GPtrArray) experiments = sl_stock_experiment_names();
    g_autoptr(json_t) listing =
        json_pack("{so so so so so}", "strategies", strategies_to_json(strategies), "workloads",
                  workloads_to_json(workloads), "common_params",
                  params_to_json(sl_common_params, SL_COMMON_PARAM_COUNT), "allocators", allocators_to_json(),
                  "experiments", sl_names_to_json(experiments));
    if (g_str_equal(chosen, "json")) {
        json_dumpf(listing, stdout, JSON_INDENT(2));
        putchar('\n');
    } else {
        print_listing(listing);
    }
    return SL_EXIT_DONE;
}
