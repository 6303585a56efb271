/* Writes a profile as JSON or CSV, with a record for each site: one string operation on one line of the
 * user's source. */
#include "report/model/profile.h"

#include <math.h>

#include "report/export/export.h"
#include "report/export/records.h"

static json_t *count_to_json(double count, bool is_known)
{
    return is_known ? json_integer(llround(count)) : json_null();
}

static json_t *site_record(const sl_profile *profile, const sl_profile_line *line,
                           sl_string_operation operation)
{
    double cost[SL_COST_KINDS];
    for (sl_cost_kind kind = 0; kind < SL_COST_KINDS; kind++)
        cost[kind] = sl_line_cost(line, operation, kind);
    const double calls = cost[SL_COST_CALLS] + cost[SL_COST_ESTIMATED_CALLS];
    const bool has_heap = !isnan(profile->peak_heap_bytes);
    const sl_remedy for_time = sl_find_time_remedy(profile, line, operation);
    const sl_remedy for_memory = sl_find_memory_remedy(profile, line, operation);
    g_autofree char *text = g_strstrip(g_strdup(sl_line_text(line)));
    return json_pack("{so sI so ss so so so so so so so so so}", "file", sl_json_text(line->place.file),
                     "line", (json_int_t)line->place.number, "function", sl_json_text(line->place.function),
                     "operation", sl_string_operation_names[operation], "share",
                     sl_number_to_json(cost[SL_COST_WORK] / profile->total_work), "calls",
                     count_to_json(calls, calls > 0 && cost[SL_COST_ESTIMATED_CALLS] == 0), "estimated_calls",
                     count_to_json(calls, calls > 0), "allocations",
                     count_to_json(cost[SL_COST_ALLOCATIONS], has_heap), "peak_bytes",
                     count_to_json(cost[SL_COST_PEAK_BYTES], has_heap), "duplicate_bytes",
                     count_to_json(cost[SL_COST_DUPLICATE_BYTES], has_heap), "mean_length",
                     sl_number_to_json(cost[SL_COST_PEAK_TEXT_BYTES] / cost[SL_COST_PEAK_STRINGS]), "remedy",
                     sl_json_text(sl_describe_remedy(
                         profile, for_memory.most_gain > for_time.most_gain ? for_memory : for_time)),
                     "text", sl_json_text(text));
}

typedef struct site {
    const sl_profile_line *line;
    sl_string_operation operation;
    double work;
} site;

static int compare_sites(gconstpointer first, gconstpointer second)
{
    const site *const a = first, *const b = second;
    return a->work > b->work   ? -1
           : a->work < b->work ? 1
                               : sl_compare_source_lines(&a->line->place, &b->line->place);
}

/* Returns every site that has any work or memory, costliest first. */
static GArray *list_sites(const sl_profile *profile)
{
    GArray *const sites = g_array_new(FALSE, FALSE, sizeof(site));
    for (guint i = 0; i < profile->lines->len; i++)
        for (sl_string_operation operation = 0; operation < SL_STRING_OPERATIONS; operation++) {
            const sl_profile_line *const line = profile->lines->pdata[i];
            const site one = {line, operation, sl_line_cost(line, operation, SL_COST_WORK)};
            if (one.work + sl_line_cost(line, operation, SL_COST_ALLOCATIONS) > 0)
                g_array_append_val(sites, one);
        }
    g_array_sort(sites, compare_sites);
    return sites;
}

void sl_export_profile_json(FILE *out, const sl_results *results, sl_view view G_GNUC_UNUSED)
{
    const sl_profile *const profile = results->profile;
    g_autoptr(json_t) totals =
        json_pack("{so ss so so so so}", "program", sl_json_text(profile->name), "share_of",
                  sl_profile_basis_names[profile->basis],
                  profile->basis == SL_SAMPLED_TIME ? "samples" : "instructions",
                  count_to_json(profile->total_work, isfinite(profile->total_work)), "string_share",
                  sl_number_to_json(sl_string_share(profile)), "peak_heap_bytes",
                  sl_field_to_json(SL_PEAK_HEAP_BYTES, profile->peak_heap_bytes), "string_heap_share",
                  sl_number_to_json(sl_string_heap_share(profile)));
    fprintf(out, "{\"format_version\": %d", SL_REPORT_VERSION);
    const char *name;
    json_t *value;
    json_object_foreach(totals, name, value) {
        fprintf(out, ",\n \"%s\": ", name);
        sl_print_json(out, json_incref(value));
    }
    fputs(",\n \"sites\": [", out);
    g_autoptr(GArray) sites = list_sites(profile);
    for (guint i = 0; i < sites->len; i++) {
        const site *const one = &g_array_index(sites, site, i);
        sl_print_json_element(out, site_record(profile, one->line, one->operation), i);
    }
    fputs("],\n \"warnings\": [", out);
    sl_print_json_warnings(out, sl_add_profile_warnings, (sl_report){.results = results});
    fputs("]}\n", out);
}

void sl_export_profile_csv(FILE *out, const sl_results *results, sl_view view G_GNUC_UNUSED)
{
    g_autoptr(sl_profile) blank = sl_profile_new(); /* for the headings, even if there is no site */
    sl_print_csv_line(out, site_record(blank, sl_profile_add_line(blank, (sl_source_line){0}), SL_CREATING),
                      NULL, true);
    g_autoptr(GArray) sites = list_sites(results->profile);
    for (guint i = 0; i < sites->len; i++) {
        const site *const one = &g_array_index(sites, site, i);
        sl_print_csv_line(out, site_record(results->profile, one->line, one->operation), NULL, false);
    }
}
