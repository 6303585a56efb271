/* Prints a report of made-up results, for the tests that hand it to other programs.
 * usage: print_sample sample|awkward|namesakes|empty|GROUP_COUNT FORMAT|brief [cells|summary [COLUMNS]] */
#include <locale.h>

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
    const sl_view view = {argc > 3 && g_str_equal(argv[3], "summary"), columns, false};
    if (g_str_equal(argv[2], "brief"))
        sl_print_run_summary(stdout, results);
    else if (!sl_print_results(stdout, NULL, results, argv[2], view, &error))
        fprintf(stderr, "%s\n", error->message);
    return error != NULL;
}
