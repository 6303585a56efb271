#include "report/text/document.h"

#include "analysis/by_input.h"
#include "analysis/partition.h"
#include "report/text/advice.h"
#include "report/text/answer.h"
#include "report/text/knobs.h"
#include "report/text/lengths.h"
#include "report/text/map.h"
#include "report/text/replays.h"
#include "report/text/warnings.h"
#include "report/text/wording.h"

typedef struct layout {
    void (*table)(FILE *out, const sl_table *table);
    void (*paragraph)(FILE *out, const char *label, const char *text);
} layout;

static void print_markdown_paragraph(FILE *out, const char *label, const char *text)
{
    fputs(label, out);
    sl_print_markdown_text(out, text);
    fputs("\n\n", out);
}

static const layout terminal = {sl_table_print, sl_print_paragraph};
static const layout markdown = {sl_table_print_markdown, print_markdown_paragraph};

static char *describe_standings(const GArray *standings)
{
    GString *const text = g_string_new(standings->len ? NULL : "no strategy has a time in every group");
    for (guint i = 0; i < standings->len; i++) {
        const sl_standing *const standing = &g_array_index(standings, sl_standing, i);
        g_string_append_printf(text, "%s%s %s%s", i ? ", " : "", standing->strategy,
                               sl_rounded(standing->over_leader.median).text,
                               i && standing->may_be_fastest ? "?" : "");
    }
    return g_string_free(text, FALSE);
}

static void print_input_rankings(FILE *out, const sl_results *results, const layout *style)
{
    g_autoptr(GPtrArray) rankings = sl_rank_by_input(results->groups);
    if (rankings->len == 0)
        return;
    g_autofree char *heading = g_strdup_printf(
        "Ranking for each input, over the %u groups that all of them have. Each figure is the "
        "geometric mean of time over the fastest's; ? marks one that is not shown to be slower.",
        ((const sl_input_ranking *)rankings->pdata[0])->groups);
    style->paragraph(out, "", heading);
    for (guint i = 0; i < rankings->len; i++) {
        const sl_input_ranking *const ranking = rankings->pdata[i];
        g_autofree char *standings = describe_standings(ranking->standings);
        g_autofree char *text = g_strconcat(ranking->input, ": ", standings, NULL);
        style->paragraph(out, "- ", text);
    }
}

static void print_map(FILE *out, const sl_results *results, const layout *style, guint most_rows)
{
    g_autoptr(GPtrArray) tables = sl_tabulate_map(results->groups, most_rows);
    for (guint i = 0; i < tables->len; i++)
        style->table(out, tables->pdata[i]);
    style->paragraph(out, "Key: ", sl_map_key);
    g_autoptr(GPtrArray) notes = sl_reading_notes(results->groups);
    for (guint i = 0; i < notes->len; i++)
        style->paragraph(out, "Note: ", notes->pdata[i]);
}

static void print_tables(FILE *out, const sl_results *results, const layout *style, sl_view view)
{
    if (view.map && results->groups->len > 0) {
        print_map(out, results, style, G_MAXUINT);
        return;
    }
    g_autoptr(GPtrArray) hosts = sl_hosts_of(results->groups);
    g_autoptr(GPtrArray) subjects = view.summary ? sl_summaries(results) : sl_scenarios(results->groups);
    for (guint i = 0; i < subjects->len; i++) {
        g_autoptr(sl_table) table = view.summary
                                        ? sl_tabulate_summary(subjects->pdata[i], view.columns)
                                        : sl_tabulate_cells(subjects->pdata[i], hosts->len > 1, view.columns);
        style->table(out, table);
    }
    g_autofree char *legend = sl_tables_legend(results->groups, view);
    if (subjects->len == 0)
        style->paragraph(out, "", "There are no results.");
    else if (*legend)
        style->paragraph(out, "Key: ", legend);
    if (view.summary)
        print_input_rankings(out, results, style);
}

static void print_caveats(FILE *out, const sl_results *results, const layout *style)
{
    g_autofree char *noise = sl_describe_noise(results);
    style->paragraph(out, "Noise: ", noise);
    g_autoptr(GPtrArray) warnings = sl_warnings(results);
    for (guint i = 0; i < warnings->len; i++)
        style->paragraph(out, "Warning: ", warnings->pdata[i]);
}

void sl_print_tables(FILE *out, const sl_results *results, sl_view view)
{
    print_tables(out, results, &terminal, view);
}

void sl_print_map(FILE *out, const sl_results *results, guint most_rows)
{
    print_map(out, results, &terminal, most_rows);
}

void sl_print_input_rankings(FILE *out, const sl_results *results)
{
    print_input_rankings(out, results, &terminal);
}

void sl_print_caveats(FILE *out, const sl_results *results)
{
    print_caveats(out, results, &terminal);
}

void sl_write_table(FILE *out, const sl_results *results, sl_view view)
{
    print_tables(out, results, &terminal, view);
    sl_print_left_out(out, results, terminal.paragraph);
    sl_print_replays(out, results, terminal.paragraph, G_MAXUINT);
    sl_print_tunings(out, results, terminal.paragraph, G_MAXUINT);
    sl_print_advice(out, results, terminal.paragraph);
    print_caveats(out, results, &terminal);
}

void sl_write_markdown(FILE *out, const sl_results *results, sl_view view)
{
    print_tables(out, results, &markdown, view);
    sl_print_left_out(out, results, markdown.paragraph);
    sl_print_replays(out, results, markdown.paragraph, G_MAXUINT);
    sl_print_tunings(out, results, markdown.paragraph, G_MAXUINT);
    sl_print_advice(out, results, markdown.paragraph);
    print_caveats(out, results, &markdown);
}
