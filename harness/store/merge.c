/* Joins the rounds of a group (all the strategies on one workload with one set of parameters). A samples file
 * stores each round as a separate line, called a visit. */
#include "store/record.h"

bool sl_group_has_round(const sl_group *group, guint round)
{
    /* Rounds are nearly always stored in order, and then no search is needed. */
    if (round < group->visits->len && g_array_index(group->visits, sl_visit, round).round == round)
        return true;
    for (guint i = 0; i < group->visits->len; i++)
        if (g_array_index(group->visits, sl_visit, i).round == round)
            return true;
    return false;
}

/* A metric that is a number becomes the running mean over the rounds. A metric that is a series of points is
 * measured only once, so the first value is kept. */
static void merge_metrics(sl_cell *cell, json_t *metrics)
{
    const char *name = NULL;
    json_t *value = NULL;
    if (metrics && !cell->metrics)
        cell->metrics = json_object();
    json_object_foreach(metrics, name, value) {
        const json_t *const kept = json_object_get(cell->metrics, name);
        const double mean = json_number_value(kept);
        if (!kept)
            json_object_set(cell->metrics, name, value);
        else if (json_is_number(kept))
            json_object_set_new(cell->metrics, name,
                                json_real(mean + (json_number_value(value) - mean) / cell->samples->len));
    }
}

/* Adds one strategy's later round to its earlier ones. If any round failed, the whole cell counts
 * as failed. */
static void merge_cell(sl_cell *cell, const sl_cell *later)
{
    if (cell->status != SL_CELL_OK)
        return;
    if (later->status != SL_CELL_OK) {
        sl_cell_fail(cell, later->status, later->message);
        return;
    }
    if (!cell->memory_basis && later->memory_basis) {
        cell->memory_basis = later->memory_basis;
        memcpy(cell->result, later->result, sizeof cell->result);
    }
    g_array_append_vals(cell->samples, later->samples->data, later->samples->len);
    merge_metrics(cell, later->metrics);
}

bool sl_merge_visit(sl_group *group, const sl_group *later)
{
    if (later->visits->len == 0 || sl_group_has_round(group, g_array_index(later->visits, sl_visit, 0).round))
        return true;
    if (later->cells->len != group->cells->len)
        return false;
    for (guint i = 0; i < group->cells->len; i++) {
        sl_cell *const cell = group->cells->pdata[i];
        if (cell->strategy != ((const sl_cell *)later->cells->pdata[i])->strategy)
            return false;
        merge_cell(cell, later->cells->pdata[i]);
    }
    if (group->control && later->control)
        merge_cell(group->control, later->control);
    else
        g_clear_pointer(&group->control, sl_cell_free);
    g_ptr_array_extend(group->varying_files, later->varying_files, NULL, NULL);
    group->output_sha256 = later->output_sha256;
    g_array_append_vals(group->visits, later->visits->data, 1);
    return true;
}
