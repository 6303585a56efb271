/* A section for each workload. */
#include "analysis/partition.h"
#include "report/page/figures.h"
#include "report/page/parts.h"
#include "report/text/answer.h"
#include "report/text/details.h"

enum { MOST_PAIRED = 24 };

static char *anchor_for(const char *prefix, const char *name)
{
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    return g_strconcat(prefix, g_strdelimit(escaped, "%", ':'), NULL);
}

char *sl_page_anchor(const char *workload)
{
    return anchor_for("workload-", workload);
}

const char *sl_page_subject(const sl_group *group)
{
    return sl_group_is_program(group) && sl_group_input(group) ? sl_group_input(group) : group->workload;
}

char *sl_page_anchor_of(const sl_group *group)
{
    return anchor_for(sl_group_is_program(group) ? "program-" : "workload-", sl_page_subject(group));
}

GPtrArray *sl_page_subjects(const sl_results *results)
{
    return sl_partition(results->groups, sl_page_anchor_of);
}

static void write_folded_table(GString *html, const sl_results *results, const sl_table *table,
                               const char *class, const char *title, const char *key)
{
    if (table->rows->len == 0)
        return;
    sl_html(html, "<details><summary>%s</summary>\n<p class=\"aside\">%s</p>\n", title, key);
    sl_html_table(html, results, table, class);
    g_string_append(html, "</details>\n");
}

static void write_pairs(GString *html, const sl_results *results, const GPtrArray *groups, bool name_host)
{
    g_autoptr(GPtrArray) strategies = sl_strategies_of(groups);
    if (strategies->len > MOST_PAIRED) {
        sl_html(html,
                "<p class=\"aside\">For a table of pairs, choose up to %d strategies with <code>strlab plot "
                "-s</code>.</p>\n",
                MOST_PAIRED);
        return;
    }
    g_autoptr(sl_table) pairs = sl_tabulate_pairs(groups, name_host);
    write_folded_table(html, results, pairs, "pairs", "Every pair of strategies",
                       "The row's time over the column's, with a 95% interval that holds for all pairs at "
                       "once. " SL_RATIO_KEY
                       " Each is the median of that pair's own rounds, so unless one of them is the "
                       "baseline it may differ a little from the quotient of their times.");
}

static void write_workload(GString *html, const sl_page *page, const GPtrArray *groups)
{
    const sl_results *const results = page->results;
    const char *const workload = ((const sl_group *)groups->pdata[0])->workload;
    const json_t *const described =
        json_object_get(json_object_get(results->manifest, "workloads"), workload);
    const char *const operation = json_string_value(json_object_get(described, "operation"));
    g_autofree char *anchor = sl_page_anchor(workload), *settings = sl_describe_shared_settings(groups);
    g_autoptr(GPtrArray) hosts = sl_hosts_of(results->groups);
    sl_html(html, "<section class=\"workload\" id=\"%s\">\n", anchor);
    sl_html(html, "<header><h3>%s</h3> <p>%s</p> <code>%s</code></header>\n<div class=\"pair\">\n", workload,
            operation ? operation : "", settings);
    g_autoptr(sl_table) leaders = sl_tabulate_leaders(groups, hosts->len > 1, &sl_typeset_signs);
    sl_html_table(html, results, leaders, "leaders");
    sl_html_figures(html, page, (sl_shelf){.workload = workload, .is_main = true});
    g_string_append(html, "</div>\n");
    sl_html_folded_figures(html, page, (sl_shelf){.workload = workload});

    g_autoptr(sl_table) cells = sl_tabulate_details(groups, hosts->len > 1);
    write_folded_table(html, results, cells, "cells", "Every measurement",
                       "Time and counts are for one operation. Paired time is the baseline's median time "
                       "multiplied by the ratio to it. Peak heap is the most held at once, and "
                       "retained what is held at the end.");
    write_pairs(html, results, groups, hosts->len > 1);
    g_string_append(html, "</section>\n");
}

void sl_page_workloads(GString *html, const sl_page *page)
{
    g_autoptr(GPtrArray) workloads = sl_by_workload(page->results->groups);
    for (guint i = 0; i < workloads->len; i++)
        write_workload(html, page, workloads->pdata[i]);
}

void sl_page_workload_links(GString *html, const sl_page *page)
{
    g_autoptr(GPtrArray) subjects = sl_page_subjects(page->results);
    for (guint i = 0; i < subjects->len; i++) {
        const sl_group *const first = ((const GPtrArray *)subjects->pdata[i])->pdata[0];
        g_autofree char *anchor = sl_page_anchor_of(first);
        sl_html(html, "<a href=\"#%s\">%s</a>\n", anchor, sl_page_subject(first));
    }
}
