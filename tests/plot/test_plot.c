/* Tests of sl_plot on made-up results: which figures are drawn, what their files hold, and how
 * failures end. */
#include <math.h>
#include <string.h>

#include <glib/gstdio.h>

#include "base/error.h"
#include "plot/showcase.h"
#include "report/figure/figure.h"
#include "report/page/plot.h"
#include "report/sample_results.h"
#include "support/suite.h"

/* A fresh output folder, and what plotting into it gave. */
typedef struct plotted {
    char *output, *plots;
    guint drawn;
    GError *error;
} plotted;

static void remove_folder(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_unlink(path);
    }
    g_rmdir(folder);
}

static void plotted_clear(plotted *run)
{
    remove_folder(run->plots);
    remove_folder(run->output);
    g_free(run->plots);
    g_free(run->output);
    g_clear_error(&run->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(plotted, plotted_clear)

static plotted plot(const sl_results *results, sl_plot_options options)
{
    plotted run = {.output = g_dir_make_tmp("strlab `plot' %s <é>-XXXXXX", NULL)};
    run.plots = g_build_filename(run.output, "plots", NULL);
    options.scripts = g_getenv("STRLAB_TEST_PLOTS");
    options.output = run.output;
    options.format = options.format ? options.format : "svg";
    CU_ASSERT_EQUAL(sl_plot(results, &options, &run.drawn, &run.error), run.error == NULL);
    return run;
}

/* Returns the contents of a file in the output's plots/ folder, or an empty string if there is no
 * such file. */
static GString *contents(const plotted *run, const char *name)
{
    g_autofree char *path = g_build_filename(run->plots, name, NULL);
    g_autofree char *text = NULL;
    gsize size = 0;
    g_file_get_contents(path, &text, &size, NULL);
    return g_string_new_len(text, (gssize)size);
}

static bool holds(const plotted *run, const char *name, const char *text)
{
    g_autoptr(GString) file = contents(run, name);
    return file->len > 0 && memmem(file->str, file->len, text, strlen(text));
}

static bool exists(const plotted *run, const char *name)
{
    return holds(run, name, "");
}

static guint count_files(const plotted *run, const char *pattern)
{
    guint count = 0;
    g_autoptr(GDir) entries = g_dir_open(run->plots, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        count += g_pattern_match_simple(pattern, name) != FALSE;
    return count;
}

static sl_group *add_pair(sl_results *results, const char *workload, const char *settings, double eager,
                          double sso)
{
    sl_group *const group = sl_sample_group(results, workload, settings);
    sl_sample_cell(group, "eager", eager, 100);
    sl_sample_cell(group, "sso", sso, 50);
    return group;
}

static sl_results *two_lengths(void)
{
    sl_results *const results = sl_sample_empty();
    add_pair(results, "copy", "length=1000", 40, 50);
    add_pair(results, "copy", "length=0..64", 20, 10);
    add_pair(results, "copy", "length=8", 12, 2);
    sl_sample_finish(results);
    return results;
}

static void the_shape_of_the_data_chooses_the_figures(void)
{
    g_autoptr(sl_results) results = sl_showcase(4);
    g_auto(plotted) run = plot(results, (sl_plot_options){0});
    CU_ASSERT_PTR_NULL(run.error);
    static const char *const expected[] = {"create-time-escapes=false.svg",
                                           "create-memory-escapes=true.svg",
                                           "create-relative-escapes=true.svg",
                                           "create-peak-escapes=true.svg",
                                           "create-bars-escapes=true.svg",
                                           "word-count-peak.svg",
                                           "create-cliff-escapes=false.svg",
                                           "copy-modify-winners-modified.svg",
                                           "build-capacity-by-length.svg",
                                           "retain-heap-bytes-by-parents.svg",
                                           "share-time-length=8.svg",
                                           "append-tail.svg",
                                           "churn-resident.svg",
                                           "word-count-time.svg",
                                           "slice-pareto.svg"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        CU_ASSERT(holds(&run, expected[i], "</svg>"));
    CU_ASSERT_EQUAL(count_files(&run, "copy-modify-cliff*"), 0);
    CU_ASSERT_EQUAL(count_files(&run, "build-capacity*.svg"), 1);
    CU_ASSERT_EQUAL(count_files(&run, "lengths-words-*.svg"), 1);
    CU_ASSERT_EQUAL(count_files(&run, "*.svg"), run.drawn);
    CU_ASSERT_EQUAL(count_files(&run, "*.gp"), run.drawn);
    CU_ASSERT_EQUAL(count_files(&run, "*.dat"), run.drawn);
    CU_ASSERT(holds(&run, "share-time-length=8.svg", "time against threads"));
    CU_ASSERT(holds(&run, "create-time-escapes=true.svg", "length (bytes), evenly spaced"));
    CU_ASSERT(holds(&run, "slice-time.svg", "length (bytes), log scale"));
    CU_ASSERT(holds(&run, "create-memory-escapes=true.svg", "go*"));
    CU_ASSERT(holds(&run, "create-time-escapes=false.svg", "Gaps: sso (crashed)"));
    CU_ASSERT(holds(&run, "create-time-escapes=false.dat", "\n3 16 NaN NaN NaN NaN"));
    CU_ASSERT_EQUAL(count_files(&run, "*-tail*.svg"), 1);
    CU_ASSERT(holds(&run, "append-tail.dat", "\n5 1\n10 0.1") && holds(&run, "append-tail.svg", "p99.9"));
    CU_ASSERT_EQUAL(count_files(&run, "churn-*-by-*"), 0);
    CU_ASSERT(holds(&run, "churn-resident.dat", "\n2 1000 1800 26100\n"));
    CU_ASSERT(holds(&run, "churn-resident.svg", "jemalloc"));
    CU_ASSERT(holds(&run, "create-peak-escapes=true.svg", "live bytes"));
    CU_ASSERT(holds(&run, "build-capacity-by-length.svg", "length=50000"));
    CU_ASSERT(holds(&run, "build-capacity-by-length.dat", "\n8 8\n9 16\n"));
}

static void lengths_are_sorted_and_a_range_comes_last(void)
{
    g_autoptr(sl_results) results = two_lengths();
    g_auto(plotted) run = plot(results, (sl_plot_options){0});
    CU_ASSERT(holds(&run, "copy-time.gp", "x_label[3] = ['8', '1000', '0..64']"));
    CU_ASSERT(holds(&run, "copy-time.gp", "x_value[3] = [8, 1000, NaN]"));
    const sl_cell *const cell = sl_group_cell(results->groups->pdata[0], "sso");
    const double shown = cell->result[SL_PAIRED_NS_PER_OP], scale = shown / cell->result[SL_NS_PER_OP];
    g_autofree char *row = g_strdup_printf("\n2 1000 %.10g %.10g %.10g ", shown,
                                           cell->result[SL_NS_LOW] * scale, cell->result[SL_NS_HIGH] * scale);
    CU_ASSERT(holds(&run, "copy-time.dat", row));
}

static void data_names_its_strategies_and_holds_ratios_and_shares(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_pair(results, "copy", "length=8 count=10", 12, 3);
    add_pair(results, "copy", "length=0..64 count=10", 20, 10);
    sl_sample_finish(results);
    g_auto(plotted) run = plot(results, (sl_plot_options){0});
    g_autofree char *ratio =
        g_strdup_printf("# strategy[2] = 'sso'\n1 8 %.10g ",
                        sl_group_cell(results->groups->pdata[0], "sso")->result[SL_RATIO]);
    CU_ASSERT(holds(&run, "copy-relative.dat", ratio));
    CU_ASSERT(holds(&run, "copy-peak.dat", "'sso'\n1 8 50 NaN 50 0.5\n\n2 NaN 50 NaN 50 0.5 # 0..64\n"));
    CU_ASSERT(holds(&run, "copy-per-string.dat", "'sso'\n1 8 2.5 0.5\n"));
    CU_ASSERT(holds(&run, "copy-pareto.dat", " 50 1 # sso\n"));
    CU_ASSERT(holds(&run, "copy-pareto.svg", "2 cases; length 8, 0..64"));
}

static void a_script_redraws_its_figure_by_itself(void)
{
    g_autoptr(sl_results) results = two_lengths();
    g_auto(plotted) run = plot(results, (sl_plot_options){0});
    g_autoptr(GString) before = contents(&run, "copy-memory.svg");
    g_autofree char *image = g_build_filename(run.plots, "copy-memory.svg", NULL);
    CU_ASSERT_EQUAL(g_unlink(image), 0);
    const char *command[] = {"gnuplot", "-d", "copy-memory.gp", NULL};
    CU_ASSERT(g_spawn_sync(run.plots, (char **)command, NULL,
                           G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL, NULL,
                           NULL));
    g_autoptr(GString) after = contents(&run, "copy-memory.svg");
    /* In a batch, gnuplot carries the last colour of one figure into an empty group of the next. */
    g_autoptr(GRegex) empty_group = g_regex_new("<g [^>]*>\\s*</g>\\s*", 0, 0, NULL);
    g_autofree char *drawn = g_regex_replace_literal(empty_group, before->str, -1, 0, "", 0, NULL);
    g_autofree char *redrawn = g_regex_replace_literal(empty_group, after->str, -1, 0, "", 0, NULL);
    CU_ASSERT(strstr(drawn, "</svg>") && g_str_equal(drawn, redrawn));
}

static void the_size_is_exact_in_every_format(void)
{
    g_autoptr(sl_results) results = two_lengths();
    g_auto(plotted) svg = plot(results, (sl_plot_options){.width = 480, .height = 300});
    CU_ASSERT(holds(&svg, "copy-time.svg", "viewBox=\"0 0 480 300\""));

    g_auto(plotted) png = plot(results, (sl_plot_options){.format = "png", .width = 700, .height = 260});
    g_autoptr(GString) image = contents(&png, "copy-time.png");
    CU_ASSERT(image->len > 24 && memcmp(image->str + 12, "IHDR\0\0\x02\xbc\0\0\x01\x04", 12) == 0);

    g_auto(plotted) pdf = plot(results, (sl_plot_options){.format = "pdf", .width = 480, .height = 300});
    CU_ASSERT(holds(&pdf, "copy-time.pdf", "%PDF"));
    /* Newer versions of cairo compress the page's dictionary. */
    CU_ASSERT(holds(&pdf, "copy-time.pdf", "0 0 360 225") || holds(&pdf, "copy-time.pdf", "/ObjStm"));
    CU_ASSERT(holds(&pdf, "../index.html", "src=\"data:image/svg+xml;charset=utf-8,<svg"));
    CU_ASSERT_EQUAL(count_files(&pdf, "*.svg"), 0);
}

static void x_chooses_the_axis_or_is_refused(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    add_pair(results, "create", "length=8 escapes=true", 10, 2);
    add_pair(results, "create", "length=8 escapes=false", 10, 2);
    add_pair(results, "create", "length=9 escapes=true", 10, 2);
    sl_sample_finish(results);
    g_auto(plotted) run = plot(results, (sl_plot_options){.x = "escapes"});
    CU_ASSERT(holds(&run, "create-time-length=8.svg", "time against escapes"));
    CU_ASSERT(exists(&run, "create-time-length=9-escapes=true.svg"));

    g_auto(plotted) refused = plot(results, (sl_plot_options){.x = "lenght"});
    CU_ASSERT_FATAL(g_error_matches(refused.error, SL_ERROR, SL_ERROR_INPUT));
    CU_ASSERT(strstr(refused.error->message, "'lenght'") &&
              strstr(refused.error->message, "length, escapes"));
    CU_ASSERT_FALSE(g_file_test(refused.plots, G_FILE_TEST_EXISTS));
}

static void two_hosts_never_share_a_curve(void)
{
    g_autoptr(sl_results) results = two_lengths();
    add_pair(results, "copy", "length=16", 5, 6)->host = g_intern_string("far");
    add_pair(results, "copy", "length=24", 5, 6)->host = g_intern_string("far");
    sl_sample_finish(results);
    g_auto(plotted) run = plot(results, (sl_plot_options){0});
    CU_ASSERT(holds(&run, "copy-time-host=far.gp", "['16', '24']"));
    CU_ASSERT(holds(&run, "copy-time-host=far.svg", "host=far"));
    CU_ASSERT(holds(&run, "copy-time-host=host.gp", "['8', '1000', '0..64']"));
}

static void the_map_tells_a_win_from_a_tie(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    const sl_manifest_param params[] = {{.name = "length", .is_numeric = true},
                                        {.name = "n", .is_numeric = true}};
    g_array_append_vals(sl_manifest_add_workload(results->manifest, "edit")->params, params, 2);
    add_pair(results, "edit", "length=8 n=0", 30, 10);
    add_pair(results, "edit", "length=8 n=5", 10, 10.1);
    add_pair(results, "edit", "length=99 n=0", 10, 20);
    sl_sample_failure(sl_sample_group(results, "edit", "length=99 n=5"), "sso", SL_CELL_TIMEOUT, "slow");
    sl_sample_finish(results);
    g_auto(plotted) run = plot(results, (sl_plot_options){0});
    static const char *const rows[] = {"\n1 1 2 0 1 ", "\n1 2 1 0 2 ", "\n1 2 2 1 2 ", "\n2 1 1 0 1 ",
                                       "\n2 2 0 "};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        CU_ASSERT(holds(&run, "edit-winners-n.dat", rows[i]));
    CU_ASSERT(holds(&run, "edit-winners-n.svg", "3.0×"));
}

/* Applies `change` to every cell of the showcase, and expects every figure to be drawn all the same. */
static void assert_all_drawn_after(void (*change)(sl_cell *cell))
{
    g_autoptr(sl_results) results = sl_showcase(1);
    for (guint g = 0; g < results->groups->len; g++)
        change(((sl_group *)results->groups->pdata[g])->cells->pdata[0]);
    g_auto(plotted) run = plot(results, (sl_plot_options){0});
    CU_ASSERT_STRING_EQUAL(run.error ? run.error->message : "", "");
    CU_ASSERT(run.drawn > 20 && run.drawn == count_files(&run, "*.gp"));
}

static void crash(sl_cell *cell)
{
    cell->status = SL_CELL_CRASHED;
}

static void zero_all_and_drop_intervals(sl_cell *cell)
{
    for (sl_field field = SL_ALLOCS_PER_OP; field <= SL_RETAINED_BYTES; field++)
        cell->result[field] = 0;
    cell->result[SL_NS_LOW] = cell->result[SL_NS_HIGH] = NAN;
    const char *metric;
    json_t *series;
    json_object_foreach(cell->metrics, metric, series) {
        json_array_clear(series);
        json_array_append_new(series, json_pack("[ii]", 0, 0));
    }
}

static void failed_zero_and_empty_results_are_drawn(void)
{
    assert_all_drawn_after(crash);
    assert_all_drawn_after(zero_all_and_drop_intervals);
    g_autoptr(sl_results) results = sl_sample_empty();
    g_auto(plotted) run = plot(results, (sl_plot_options){0});
    CU_ASSERT(!run.error && run.drawn == 0 && holds(&run, "../index.html", "no measurements"));
}

static void names_stay_text(void)
{
    g_autoptr(sl_results) results = sl_sample_empty();
    static const char *const inputs[] = {SL_AWKWARD_TEXT, "a/b", "a_b", "A_B", "\xff|x"};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(inputs); i++) {
        sl_group *const group = add_pair(results, "copy", i % 2 ? "length=8" : "length=9", 3, 4);
        sl_group_add_param(group, "input", inputs[i / 2]);
        sl_sample_cell(group, "`touch ran`@a_%s", 1, 1);
        sl_sample_cell(group, "it's @home 'n @sea", 2, 1);
        sl_sample_failure(group, "<i>", SL_CELL_WRONG, SL_AWKWARD_TEXT);
    }
    sl_sample_finish(results);
    g_auto(plotted) run = plot(results, (sl_plot_options){.width = 1600});
    CU_ASSERT_PTR_NULL(run.error);
    CU_ASSERT_EQUAL(count_files(&run, "ran"), 0);
    CU_ASSERT_EQUAL(count_files(&run, "copy-time-*.svg"), G_N_ELEMENTS(inputs));
    CU_ASSERT(exists(&run, "copy-time-input=A_B-2.svg"));
    CU_ASSERT(holds(&run, "copy-time-input=a_b.svg", ">`touch ran`@a_%s<"));
    CU_ASSERT(holds(&run, "copy-time-input=a_b.svg", ">it's @home 'n @sea<"));
    CU_ASSERT(holds(&run, "../index.html", "&lt;b id=&quot;injected&quot;&gt;&amp;#x0;"));
    CU_ASSERT(holds(&run, "../index.html", "é\n{{name}}"));
    CU_ASSERT_FALSE(holds(&run, "../index.html", "<i>"));

    g_auto(plotted) as_tics = plot(results, (sl_plot_options){.x = "input"});
    CU_ASSERT(holds(&as_tics, "copy-time-length=8.svg", ">''a`touc…"));
}

static void without_gnuplot_the_scripts_and_page_are_still_written(void)
{
    g_autoptr(sl_results) results = two_lengths();
    g_autofree char *path = g_strdup(g_getenv("PATH"));
    g_setenv("PATH", g_getenv("STRLAB_TEST_PLOTS"), TRUE);
    g_auto(plotted) run = plot(results, (sl_plot_options){0});
    g_setenv("PATH", path, TRUE);
    CU_ASSERT_FATAL(g_error_matches(run.error, SL_ERROR, SL_ERROR_FAILED));
    CU_ASSERT_PTR_NOT_NULL(strstr(run.error->message, "gnuplot-nox"));
    CU_ASSERT(run.drawn == 0 && exists(&run, "copy-time.gp") && exists(&run, "copy-time.dat"));
    CU_ASSERT(holds(&run, "../index.html", "Fastest") && !holds(&run, "../index.html", "<img"));
}

static void ten_strategies_differ_in_both_colour_and_marker(void)
{
    g_autoptr(sl_results) results = sl_showcase(SL_SHOWCASE_STRATEGIES);
    /* This style's colour is that of style 1. */
    sl_manifest_add_strategy(results->manifest, "rope")->style = 12;
    const GPtrArray *const cells = ((sl_group *)results->groups->pdata[0])->cells;
    for (guint a = 0; a < cells->len; a++) {
        const sl_style one = sl_strategy_style(results, ((sl_cell *)cells->pdata[a])->strategy);
        for (guint b = 0; b < a; b++) {
            const sl_style other = sl_strategy_style(results, ((sl_cell *)cells->pdata[b])->strategy);
            CU_ASSERT(one.marker != other.marker && !g_str_equal(one.colour, other.colour));
        }
    }
    const sl_style among_ten = sl_strategy_style(results, "sso");
    g_ptr_array_remove_index(results->manifest->strategies, 0);
    CU_ASSERT_STRING_EQUAL(sl_strategy_style(results, "sso").colour, among_ten.colour);
}

/* Fails for a new script that does not call apply_settings. */
static void every_kind_of_figure_obeys_a_style(void)
{
    g_autoptr(sl_results) results = sl_showcase(1);
    const sl_figure_settings settings = {
        .style = "set label 'styled' at screen 0.5, 0.5\nset xrange [10:*]\nset logscale y"};
    g_auto(plotted) run = plot(results, (sl_plot_options){.settings = settings});
    CU_ASSERT_STRING_EQUAL(run.error ? run.error->message : "", "");
    g_autoptr(GPtrArray) figures = sl_plan_figures(results, NULL);
    for (guint i = 0; i < figures->len; i++) {
        g_autofree char *image = g_strconcat(((const sl_figure *)figures->pdata[i])->name, ".svg", NULL);
        CU_ASSERT(holds(&run, image, ">styled<"));
    }
}

SL_TEST_MAIN("plot", SL_TEST(the_shape_of_the_data_chooses_the_figures),
             SL_TEST(lengths_are_sorted_and_a_range_comes_last),
             SL_TEST(data_names_its_strategies_and_holds_ratios_and_shares),
             SL_TEST(a_script_redraws_its_figure_by_itself), SL_TEST(the_size_is_exact_in_every_format),
             SL_TEST(x_chooses_the_axis_or_is_refused), SL_TEST(two_hosts_never_share_a_curve),
             SL_TEST(the_map_tells_a_win_from_a_tie), SL_TEST(failed_zero_and_empty_results_are_drawn),
             SL_TEST(names_stay_text), SL_TEST(without_gnuplot_the_scripts_and_page_are_still_written),
             SL_TEST(ten_strategies_differ_in_both_colour_and_marker),
             SL_TEST(every_kind_of_figure_obeys_a_style))
