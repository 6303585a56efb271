/* Adds a bar chart of the share of a profiled program's run that each string operation takes. */
#include "report/figure/kinds.h"
#include "report/model/profile.h"

static int compare_work(gconstpointer first, gconstpointer second, gpointer work)
{
    const double a = ((const double *)work)[*(const sl_string_operation *)first];
    const double b = ((const double *)work)[*(const sl_string_operation *)second];
    return sl_compare_numbers(b, a);
}

void sl_add_operation_shares(sl_figure_list *list, const sl_figure_kind *kind,
                             G_GNUC_UNUSED const sl_sweep *sweep)
{
    const sl_profile *const profile = list->results->profile;
    if (!profile)
        return;
    double work[SL_STRING_OPERATIONS];
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(sl_string_operation));
    for (sl_string_operation operation = 0; operation < SL_STRING_OPERATIONS; operation++) {
        work[operation] = sl_profile_cost(profile, operation, SL_COST_WORK);
        g_array_append_val(order, operation);
    }
    g_array_sort_with_data(order, compare_work, work);

    const char *const basis = sl_profile_basis_names[profile->basis];
    g_autofree char *title = g_strdup_printf("%s: %s", profile->name, kind->title);
    g_autofree char *subtitle =
        g_strdup_printf("Together, %s of the %s", sl_format_share(sl_string_share(profile)), basis);
    sl_figure *const figure = sl_add_figure(list, kind, kind->name, "", title, subtitle);
    figure->is_main = true;
    sl_script_set_text(figure->variables, "basis", basis);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    sl_figure_set_columns(figure, "rank percent");
    for (guint i = 0; i < order->len; i++) {
        const sl_string_operation operation = g_array_index(order, sl_string_operation, i);
        g_ptr_array_add(names, (gpointer)sl_string_operation_names[operation]);
        sl_figure_add_row(figure, (const double[]){i + 1, 100 * work[operation] / profile->total_work}, 2);
        sl_figure_comment_row(figure, sl_string_operation_names[operation]);
    }
    sl_figure_set_text_array(figure, "operation", names);
}
