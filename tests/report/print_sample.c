/* Prints a report of made-up results, for the tests that hand it to other programs.
 * usage: print_sample sample|awkward|namesakes|wide|empty|GROUP_COUNT FORMAT|brief
 *                     [cells|summary|pivot|pivot-summary [COLUMNS]] */
#include <locale.h>
#include <string.h>

#include "base/names.h"
#include "report/print.h"
#include "report/sample_results.h"

/* Adds names and messages that are full of characters which one format or another must escape. */
static void add_awkward(sl_results *results)
{
    sl_group *const group =
        sl_sample_group(results, "sort", "input==a_b%c#d{e\\f^^g~h$i&j<k>|\"l`m`,/é中.txt dispatch=vtable");
    sl_sample_cell(group, "eager", 10, 100);
    sl_sample_cell(group, "[my_str]-2", 20, 1234567)->metrics = json_pack("{sf}", "both_copied %", 12.5);
    sl_sample_failure(group, "@wrong", SL_CELL_WRONG, "-1 \"x\",\n\\end{document} \033[31m \xff");
    /* The same group as in the sample, but here `go` has no figures. */
    sl_group *const again = sl_sample_group(results, "copy", "length=8");
    sl_sample_rounds(sl_sample_cell(again, "eager", 7, 0), 7, 1, 0);
    sl_sample_failure(again, "go", SL_CELL_TIMEOUT, NULL);
    g_ptr_array_add(results->missing, sl_group_new("slice"));
}

/* Adds a parameter and two metrics that have the same names as result fields, and a baseline that has no
 * time. */
static void add_namesakes(sl_results *results)
{
    sl_group *const group = sl_sample_group(results, "mine", "ratio=4");
    sl_sample_failure(group, "eager", SL_CELL_TIMEOUT, NULL);
    sl_cell *const cell = sl_sample_cell(group, "sso", 7, 0);
    sl_sample_rounds(cell, 7, 1, 0);
    cell->metrics = json_pack("{sf sf}", "ratio", 5.0, "rounds", 6.0);
}

/* Adds ten strategies, of which two are variants with a knob, and inputs with long names. The times run from
 * under a nanosecond to over a microsecond. */
static void add_wide(sl_results *results)
{
    static const char *const strategies[] = {"eager",
                                             "go",
                                             "libstdcxx",
                                             "libstdcxx-cow",
                                             "gnu-layout",
                                             "fbstring",
                                             "hybrid-std",
                                             "my_experimental_rope_with_small_leaves",
                                             "hybrid:SL_HYBRID_EAGER_BELOW=64",
                                             "hybrid:SL_HYBRID_EAGER_BELOW=256"};
    static const char *const settings[] = {
        "op=load input=customer_addresses_exported_from_production_2026-01-31.csv",
        "op=equal input=customer_addresses_exported_from_production_2026-01-31.csv",
        "op=load input=9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08"};
    static const double times[] = {0.5, 20, 1000};
    static json_t *knobs[G_N_ELEMENTS(strategies)]; /* a cell does not own its knobs */
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++) {
        sl_group *const group = sl_sample_group(results, "column", settings[i]);
        for (size_t j = 0; j < G_N_ELEMENTS(strategies); j++) {
            sl_cell *const cell = sl_sample_cell(group, strategies[j], times[i] * (double)(1 + j), 4e6);
            const char *const equals = strchr(strategies[j], '=');
            if (equals && !knobs[j])
                knobs[j] = json_pack("{ss}", "SL_HYBRID_EAGER_BELOW", equals + 1);
            cell->family = equals ? g_intern_string("hybrid") : NULL;
            cell->knobs = knobs[j];
        }
    }
}

static void add_many(sl_results *results, guint64 groups)
{
    static const char *const strategies[] = {"go", "eager", "cow", "sso"};
    for (guint64 i = 0; i < groups; i++) {
        g_autofree char *workload = g_strdup_printf("workload-%u", (guint)(i % 21));
        g_autofree char *settings = g_strdup_printf("length=%u", (guint)i);
        sl_group *const group = sl_sample_group(results, workload, settings);
        for (size_t j = 0; j < G_N_ELEMENTS(strategies); j++)
            sl_sample_cell(group, strategies[j], 10 + (double)((i + 5 * j) % 13), 100 + 8 * (double)j);
    }
}

static sl_results *make_results(const char *name)
{
    if (g_str_equal(name, "sample"))
        return sl_sample_results();
    sl_results *const results = sl_sample_empty();
    if (g_str_equal(name, "awkward"))
        add_awkward(results);
    else if (g_str_equal(name, "namesakes"))
        add_namesakes(results);
    else if (g_str_equal(name, "wide"))
        add_wide(results);
    else
        add_many(results, g_ascii_strtoull(name, NULL, 10));
    sl_sample_finish(results);
    return results;
}

int main(int argc, char **argv)
{
    if (argc < 3)
        return 2;
    setlocale(LC_ALL, "");
    g_autoptr(sl_results) results = make_results(argv[1]);
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) columns = argc > 4 ? sl_names_split(argv[4]) : NULL;
    const char *const layout = argc > 3 ? argv[3] : "cells";
    const sl_view view = {g_str_has_suffix(layout, "summary"), columns,
                          .pivot = g_str_has_prefix(layout, "pivot")};
    if (g_str_equal(argv[2], "brief"))
        sl_print_run_summary(stdout, results);
    else if (!sl_print_results(stdout, NULL, results, argv[2], view, &error))
        fprintf(stderr, "%s\n", error->message);
    return error != NULL;
}
