/* Builds the top of the HTML page: its title, what was measured, an alert if anything went wrong, and a link
 * to the section of each workload. A group is the measurements of a workload with one set of parameters. */
#include "analysis/partition.h"
#include "base/names.h"
#include "report/model/report.h"

enum { MAX_NAMES_IN_TITLE = 4 };

/* The name is percent-escaped, and then each percent sign becomes a colon, because a browser would decode the
 * escapes in a link and miss the section. */
const char *sl_leaders_anchor(const char *workload, sl_criterion criterion)
{
    g_autofree char *escaped = g_uri_escape_string(workload, NULL, FALSE);
    return sl_intern_printf("%s-%s", criterion == SL_BY_TIME ? "workload" : "memory",
                            g_strdelimit(escaped, "%", ':'));
}

/* Returns the names of the workloads and, if `with_programs`, of the users' programs. */
static GPtrArray *list_subjects(const sl_results *results, bool with_programs)
{
    GPtrArray *const names = g_ptr_array_new();
    for (guint i = 0; i < results->groups->len; i++) {
        const sl_group *const group = results->groups->pdata[i];
        if (with_programs || !sl_group_is_program(group))
            sl_names_add(names, sl_group_is_program(group) ? sl_group_input(group) : group->workload);
    }
    return names;
}

void sl_add_section_links(sl_node *parent, const sl_report *report)
{
    g_autoptr(GPtrArray) workloads = list_subjects(report->results, false);
    for (guint i = 0; i < workloads->len; i++) {
        sl_add_anchored_text(parent, SL_NODE_LINK, sl_leaders_anchor(workloads->pdata[i], SL_BY_TIME),
                             workloads->pdata[i]);
        sl_append_text(parent, "\n");
    }
}

/* A run that names no experiment file records "try", or else default.ini however much its options replace.
 * Such a run is titled by what it measured. */
void sl_add_run_name(sl_node *parent, const sl_report *report)
{
    const char *const name = report->results->manifest->experiment_name;
    g_autoptr(GPtrArray) subjects = list_subjects(report->results, true);
    if (name && *name && !g_str_equal(name, "default.ini") && !g_str_equal(name, "try"))
        sl_add_text(parent, SL_NODE_TEXT, "%s", name);
    else if (subjects->len > 0 && subjects->len <= MAX_NAMES_IN_TITLE)
        sl_add_text(parent, SL_NODE_TEXT, "%s", sl_list_names(subjects, MAX_NAMES_IN_TITLE));
    else
        sl_add_text(parent, SL_NODE_TEXT, "%u workloads", subjects->len);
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
    if (report->results->groups->len == 0) {
        sl_add_text(parent, SL_NODE_TEXT, "These results hold no measurements.");
        return;
    }
    sl_node *const text =
        sl_add_text(parent, SL_NODE_TEXT, "Measured on %s", describe_machines(report->results));
    sl_append_start_date(text, report->results);
    sl_append_text(text, ".");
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
        sl_append_text(alert, "%u failed measurement%s%s", failed, sl_plural(failed), warned > 0 ? ", " : "");
    if (warned > 0)
        sl_append_text(alert, "%u warning%s", warned, sl_plural(warned));
}
