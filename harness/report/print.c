/* Chooses how a report is printed. For people, report/model/ builds the contents and report/text/ or
 * report/page/ draws them. For other programs, report/export/ writes the data. */
#include "report/print.h"

#include <errno.h>

#include "base/error.h"
#include "base/names.h"
#include "os/layout.h"
#include "report/export/export.h"
#include "report/model/profile.h"
#include "report/page/plot.h"
#include "report/text/text.h"

typedef struct results_format {
    const char *name;
    const sl_text_format *text;  /* for a format that people read, which accepts every option; or NULL */
    sl_exporter *export;         /* for any other format */
    bool exports_summary;        /* the export accepts --summary */
    bool exports_tables;         /* the export accepts --columns and --pivot */
    bool exports_caveats;        /* the export itself holds the noise and the warnings */
    sl_exporter *export_profile; /* NULL if a profile cannot be exported in the format */
} results_format;

static const results_format formats[] = {
    {"table", .text = &sl_terminal_format},
    {"markdown", .text = &sl_markdown_format},
    {"csv", .export = sl_export_csv, .exports_summary = true, .export_profile = sl_export_profile_csv},
    {"json", .export = sl_export_json, .exports_summary = true, .exports_caveats = true,
     .export_profile = sl_export_profile_json},
    {"latex", .export = sl_export_latex, .exports_summary = true, .exports_tables = true},
    {"gbench", .export = sl_export_gbench},
    {"gobench", .export = sl_export_gobench},
};

/* Prints an outline: a list, ending with NULL, of the functions that each build one part of a report. */
static void print_outline(FILE *out, const sl_text_format *format, sl_report_part *const *outline,
                          sl_report report)
{
    const bool needs_map = outline == sl_answer_outline || outline == sl_map_outline;
    g_autoptr(GPtrArray) map = needs_map ? sl_compute_map(report.results->groups) : NULL;
    report.map = map;
    report.is_brief |= outline == sl_answer_outline;
    for (sl_report_part *const *add_part = outline; *add_part; add_part++) {
        g_autoptr(sl_node) part = sl_node_new();
        (*add_part)(part, &report);
        sl_print_node(out, part, format);
    }
}

void sl_print_part(FILE *out, sl_report_part *part, sl_report report)
{
    print_outline(out, &sl_terminal_format, (sl_report_part *const[]){part, NULL}, report);
}

void sl_print_run_summary(FILE *out, const sl_results *results)
{
    print_outline(out, &sl_terminal_format, sl_answer_outline, (sl_report){.results = results});
}

/* Returns the format with that name. An unknown name is an error, as is a `view` that the format lacks. */
static const results_format *find_format(const char *name, sl_view view, GError **error)
{
    const results_format *format = NULL;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        if (g_str_equal(formats[i].name, name))
            format = &formats[i];
        if (!view.summary || formats[i].text || formats[i].exports_summary)
            sl_names_add(names, formats[i].name);
    }
    g_autofree char *choices = sl_names_join(names);
    if (!format)
        sl_refuse(error, "unknown format '%s'; choose from %s", name, choices);
    else if ((view.map || view.answer) &&
             (view.summary || view.columns || view.pivot || view.map == view.answer))
        sl_refuse(
            error,
            "--answer and --map cannot be combined with each other, or with --summary, --columns or --pivot");
    else if ((view.map || view.answer) && !format->text)
        sl_refuse(error, "the %s cannot be written as '%s'; choose from table, markdown",
                  view.map ? "map" : "answer", name);
    else if (view.pivot && format->export && !format->exports_tables)
        sl_refuse(error,
                  "--pivot is for table, markdown and latex; '%s' is read by other programs, which expect a "
                  "record for each strategy",
                  name);
    else if (view.summary && format->export && !format->exports_summary)
        sl_refuse(error, "a summary cannot be written as '%s'; choose from %s", name, choices);
    else if (view.columns && format->export && !format->exports_tables)
        sl_refuse(error, "--columns is for table, markdown and latex; '%s' always holds every field", name);
    else
        return format;
    return NULL;
}

bool sl_check_results_format(const char *name, GError **error)
{
    return find_format(name, (sl_view){0}, error) != NULL;
}

static const results_format *find_profile_format(const char *name, sl_view view, GError **error)
{
    if (view.summary || view.columns || view.map || view.pivot) {
        sl_refuse(error, "--summary, --columns, --map and --pivot do not apply to a profile");
        return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        if (g_str_equal(formats[i].name, name) && (formats[i].text || formats[i].export_profile))
            return &formats[i];
    sl_refuse(error, "a profile cannot be written as '%s'; choose from table, markdown, csv, json", name);
    return NULL;
}

bool sl_check_profile_format(const char *name, GError **error)
{
    return find_profile_format(name, (sl_view){0}, error) != NULL;
}

static sl_report_part *const *choose_outline(const sl_results *results, sl_view view)
{
    if (results->profile)
        return sl_profile_outline;
    if (view.map)
        return sl_map_outline;
    const bool has_view = view.summary || view.columns || view.pivot;
    return view.answer || (!has_view && sl_has_only_programs(results)) ? sl_answer_outline : sl_full_outline;
}

static void print_caveats(FILE *out, const sl_results *results)
{
    sl_print_part(out, results->profile ? sl_add_profile_warnings : sl_add_caveats,
                  (sl_report){.results = results});
}

bool sl_print_results(FILE *out, FILE *caveats_out, const sl_results *results, const char *format_name,
                      sl_view view, GError **error)
{
    const results_format *const format =
        (results->profile ? find_profile_format : find_format)(format_name, view, error);
    g_autoptr(GPtrArray) columns =
        format && view.columns ? sl_resolve_column_names(results, view, error) : NULL;
    if (!format || (view.columns && !columns))
        return false;
    view.columns = columns;
    if (format->text)
        print_outline(out, format->text, choose_outline(results, view),
                      (sl_report){.results = results, .view = view});
    else
        (results->profile ? format->export_profile : format->export)(out, results, view);
    if (fflush(out) != 0 || ferror(out))
        return sl_fail(error, "cannot write the report: %s", g_strerror(errno));
    if (caveats_out && format->export && !format->exports_caveats)
        print_caveats(caveats_out, results);
    return true;
}

static bool print_comparison_page(FILE *out, const sl_comparison *comparison, GError **error)
{
    g_autofree char *templates = sl_source_path("plots");
    g_autoptr(GString) page = sl_compose_comparison_page(comparison, templates, error);
    if (page)
        fputs(page->str, out);
    return page != NULL;
}

bool sl_print_comparison(FILE *out, FILE *findings_out, const sl_comparison *comparison, const char *format,
                         GError **error)
{
    const sl_report report = {.results = comparison->run[SL_NEW], .comparison = comparison};
    if (g_str_equal(format, "html"))
        return print_comparison_page(out, comparison, error);
    if (g_str_equal(format, "table")) {
        print_outline(out, &sl_terminal_format, sl_comparison_outline,
                      (sl_report){.results = report.results, .comparison = comparison, .is_brief = true});
    } else if (g_str_equal(format, "markdown")) {
        print_outline(out, &sl_markdown_format, sl_comparison_outline, report);
    } else if (g_str_equal(format, "json")) {
        sl_export_comparison_json(out, comparison);
    } else {
        sl_export_comparison_csv(out, comparison);
        sl_print_part(findings_out, sl_add_findings, report);
    }
    return true;
}
