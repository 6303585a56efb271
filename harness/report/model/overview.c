/* Builds the top of the HTML page: what was measured, an alert if anything went wrong, the list of strategies
 * (string implementations), and a link to the section of each subject. A subject is a workload or a whole
 * program, and a group is the measurements of a subject with one set of parameters. */
#include "analysis/partition.h"
#include "report/model/report.h"

/* Returns the name by which links find a section. `name` is percent-escaped, and then each percent sign
 * becomes a colon, because a browser would decode the escapes in a link and miss the section. */
static const char *make_anchor(const char *prefix, const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    return sl_intern_printf("%s%s", prefix, g_strdelimit(escaped, "%", ':'));
}

const char *sl_workload_anchor(const char *workload)
{
    return make_anchor("workload-", workload);
}

const char *sl_subject_name(const sl_group *group)
{
    return sl_group_is_program(group) && sl_group_input(group) ? sl_group_input(group) : group->workload;
}

const char *sl_subject_anchor(const sl_group *group)
{
    return sl_group_is_program(group) ? make_anchor("program-", sl_subject_name(group))
                                      : sl_workload_anchor(group->workload);
}

static char *subject_key(const sl_group *group)
{
    return g_strdup(sl_subject_anchor(group));
}

GPtrArray *sl_groups_by_subject(const sl_results *results)
{
    return sl_partition(results->groups, subject_key);
}

void sl_add_section_links(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) subjects = sl_groups_by_subject(report->results);
    for (guint i = 0; i < subjects->len; i++) {
        const sl_group *const first = ((const GPtrArray *)subjects->pdata[i])->pdata[0];
        sl_add_anchored_text(parent, SL_NODE_LINK, sl_subject_anchor(first), sl_subject_name(first));
        sl_append_text(parent, "\n");
    }
}

void sl_add_run_name(sl_node *parent, const sl_report *report)
{
    const char *const name = report->results->manifest->experiment_name;
    sl_add_text(parent, SL_NODE_TEXT, "%s", name && *name ? name : "results");
}

static const char *describe_machines(const sl_results *results)
{
    g_autoptr(GPtrArray) hosts = sl_hosts_of(results->groups);
    if (hosts->len != 1)
        return sl_intern_printf("%u machines", hosts->len);
    const char *const cpu = sl_machine_property(results, hosts->pdata[0], "cpu");
    return cpu ? cpu : hosts->pdata[0];
}

void sl_append_start_date(sl_node *sentence, const sl_results *results)
{
    if (results->manifest->started)
        sl_append_text(sentence, ", %.10s", results->manifest->started);
}

void sl_add_introduction(sl_node *parent, const sl_report *report)
{
    const sl_results *const results = report->results;
    g_autoptr(GPtrArray) strategies = sl_strategies_of(results->groups);
    g_autoptr(GPtrArray) subjects = sl_groups_by_subject(results);
    if (strategies->len == 0) {
        sl_add_text(parent, SL_NODE_TEXT, "These results hold no cells.");
        return;
    }
    sl_node *const what = sl_add_text(parent, SL_NODE_LINE, "The time and heap memory of ");
    sl_add_text(what, SL_NODE_BOLD, "%u string representation%s", strategies->len,
                sl_plural(strategies->len));
    sl_append_text(what, " on ");
    sl_add_text(what, SL_NODE_BOLD, "%u %s%s", subjects->len,
                sl_has_only_programs(results) ? "whole program" : "workload", sl_plural(subjects->len));
    sl_append_text(what, ", at %s setting%s in all.", sl_whole(results->groups->len).text,
                   sl_plural(results->groups->len));

    sl_node *const where = sl_add_text(parent, SL_NODE_TEXT, "Measured on %s", describe_machines(results));
    sl_append_start_date(where, results);
    sl_append_text(where, ".");
    const sl_noise noise = sl_estimate_noise(results);
    if (noise.controls > 0) {
        sl_append_text(where, " The ");
        sl_add_anchored_text(where, SL_NODE_LINK, "caveats", "noise");
        sl_append_text(where, " was %s%%.", sl_rounded(100 * noise.error).text);
    }
}

void sl_add_link_to_problems(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) cells = sl_cells_of(report->results->groups);
    g_autoptr(sl_node) warnings = sl_node_new();
    sl_add_warnings(warnings, report);
    const guint warned = warnings->children->len;
    guint failed = 0;
    for (guint i = 0; i < cells->len; i++)
        failed += sl_cell_has_failed(cells->pdata[i]);
    if (failed == 0 && warned == 0)
        return;
    sl_node *const alert = sl_add_anchored_text(parent, SL_NODE_ALERT, "caveats",
                                                sl_estimate_noise(report->results).too_high ? "Noisy: " : "");
    if (failed > 0)
        sl_append_text(alert, "%u failed cell%s%s", failed, sl_plural(failed), warned > 0 ? ", " : "");
    if (warned > 0)
        sl_append_text(alert, "%u warning%s", warned, sl_plural(warned));
}

void sl_add_strategy_list(sl_node *parent, const sl_report *report)
{
    const sl_results *const results = report->results;
    g_autoptr(GPtrArray) strategies = sl_strategies_of(results->groups);
    sl_node *const list = sl_add_node(parent, SL_NODE_STRATEGIES, NULL);
    for (guint i = 0; i < strategies->len; i++) {
        const char *const name = strategies->pdata[i];
        const char *const summary = sl_manifest_find_strategy(results->manifest, name)->summary;
        sl_node *const bullet = sl_add_node(list, SL_NODE_BULLET, NULL);
        sl_add_node(bullet, SL_NODE_SWATCH, name);
        sl_add_text(bullet, SL_NODE_BOLD, "%s%s", name,
                    sl_strategy_memory_is_modelled(results->groups, name) ? SL_MODELLED_MARK : "");
        sl_append_text(bullet, " %s", summary ? summary : "");
    }
    sl_add_measurement_notes(parent, report);
}
