/* Writes the LaTeX syntax of the `latex` format: the macros that a paper calls, escaped text, and tables. */
#include "report/export/latex.h"

#include <string.h>

#include "base/text.h"

/* A tabular cannot break across pages, so a long table is split into several. */
enum { LINES_PER_TABULAR = 40 };

/* Every line ends in %, so that \input typesets nothing, not even a space. All the fields of one group (a
 * workload with its parameters) and strategy (string implementation) are kept in a single macro. One macro
 * saves room in TeX's table of names, and a later report that redefines them leaves no old field behind. */
const char sl_latex_macros[] =
    "% Written by strlab report. Use \\strlabfigure{CASE}{STRATEGY}{FIELD}, \\strlabtable{WORKLOAD},\n"
    "% \\strlabtables and \\strlabsummary{BASELINE}.\n"
    "\\xdef\\strlabPrefix{\\ifdefined\\strlabprefix\\detokenize\\expandafter{\\strlabprefix}\\fi}%\n"
    "\\ifdefined\\strlabtables\\else\\gdef\\strlabtables{}\\fi%\n"
    "\\protected\\gdef\\strlabUnknown#1{\\PackageError{strlab}{No \\detokenize{#1}}%\n"
    "  {The reports that were read lack it, or its value is not known.}}%\n"
    "\\gdef\\strlabIfDefined#1{\\csname cs_if_exist:cTF\\endcsname{strlab #1}}%\n"
    "\\gdef\\strlabSetFigures#1#2{%\n"
    "  \\expandafter\\gdef\\csname strlab figures \\strlabPrefix\\detokenize{#1|#2}\\endcsname}%\n"
    "\\gdef\\strlabSetTables#1#2{%\n"
    "  \\strlabIfDefined{#1 \\strlabPrefix\\detokenize{#2}}{}{%\n"
    "    \\xdef\\strlabtables{\\unexpanded\\expandafter{\\strlabtables}%\n"
    "      \\noexpand\\csname strlab #1 \\strlabPrefix\\detokenize{#2}\\noexpand\\endcsname}}%\n"
    "  \\expandafter\\gdef\\csname strlab #1 \\strlabPrefix\\detokenize{#2}\\endcsname}%\n"
    "\\gdef\\strlabPick#1#2{\\csname str_case:nnF\\endcsname{#2}{#1}}%\n"
    "\\gdef\\strlabfigure#1#2#3{\\strlabIfDefined{figures \\detokenize{#1|#2}}%\n"
    "  {\\csname exp_args:Nv\\endcsname\\strlabPick{strlab figures \\detokenize{#1|#2}}{#3}}%\n"
    "  {\\strlabPick{}{}}{\\strlabUnknown{figure {#1}{#2}{#3}}}}%\n"
    "\\gdef\\strlabShow#1#2{\\strlabIfDefined{#1 \\detokenize{#2}}%\n"
    "  {\\csname strlab #1 \\detokenize{#2}\\endcsname}{\\strlabUnknown{#1 {#2}}}}%\n"
    "\\protected\\gdef\\strlabtable{\\strlabShow{table}}%\n"
    "\\protected\\gdef\\strlabsummary{\\strlabShow{summary}}%\n"
    /* \strlabRule{top} is \toprule if the document has loaded booktabs, and otherwise \hline. The test is for
     * \cmidrule, because some classes have a \toprule of their own but not the other rules. */
    "\\gdef\\strlabRule#1{\\csname\\ifdefined\\cmidrule#1rule\\else hline\\fi\\endcsname}%\n"
    "\\gdef\\strlabDefaultStyle{\\fontsize{6}{7.5}\\selectfont\\setlength\\tabcolsep{2pt}}%\n"
    "\\providecommand\\strlabtablestyle{\\strlabDefaultStyle}%\n";

/* The LaTeX commands that typeset special characters. The other ASCII characters have NULL. */
static const char *const commands[128] = {
    ['\\'] = "\\textbackslash{}", ['^'] = "\\textasciicircum{}", ['~'] = "\\textasciitilde{}",
    ['<'] = "\\textless{}",       ['>'] = "\\textgreater{}",     ['|'] = "\\textbar{}",
    ['"'] = "\\texttt{\\char34}"};

/* LaTeX's default fonts have ASCII and the letters of Latin-1, except eth and thorn. */
static bool default_fonts_have(gunichar character)
{
    return character < 0x80 || (character >= 0xC0 && character <= 0xFF && (character | 0x20) != 0xF0 &&
                                (character | 0x20) != 0xFE);
}

/* Returns whether LaTeX would misread the character: as part of a ligature such as --, as an option of a
 * preceding \\, or (for a thousands separator in a formula) as punctuation that needs a space. */
static bool latex_would_misread(const char *at)
{
    return strchr("[*`", *at) || (strchr("-',", *at) && at[1] == *at) ||
           (*at == ',' && g_ascii_isdigit(at[1]));
}

void sl_latex_write_text(FILE *out, const char *text)
{
    g_autofree char *printable = sl_printable(text);
    for (const char *at = printable; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        if (character < G_N_ELEMENTS(commands) && commands[character])
            fputs(commands[character], out);
        else if (!default_fonts_have(character))
            fprintf(out, "(U+%04X)", character);
        else if (strchr("#$%&_{}", *at))
            fprintf(out, "\\%c", *at);
        else if (latex_would_misread(at))
            fprintf(out, *at == ',' ? "{%c}" : "{%c{}}", *at);
        else
            fwrite(at, 1, (size_t)(g_utf8_next_char(at) - at), out);
    }
}

/* Prints a name by which a paper looks up a value, in braces. The name is compared with what the author types
 * and is not typeset, so only the characters that TeX cannot read in an argument get a backslash. */
static void print_lookup_name(FILE *out, const char *key)
{
    g_autofree char *printable = sl_printable(key);
    fputc('{', out);
    for (const char *at = printable; *at; at++) {
        if (strchr("\\{}%#^", *at))
            fputc('\\', out);
        fputc(*at, out);
    }
    fputc('}', out);
}

void sl_latex_begin_fields(FILE *out, const char *group, const char *strategy)
{
    fputs("\\strlabSetFigures", out);
    print_lookup_name(out, group);
    print_lookup_name(out, strategy);
    fputs("{%\n", out);
}

void sl_latex_write_field(FILE *out, const char *field, const char *text)
{
    if (!text)
        return;
    print_lookup_name(out, field);
    fputc('{', out);
    sl_latex_write_text(out, text);
    fputs("}%\n", out);
}

void sl_latex_end_fields(FILE *out)
{
    fputs("}%\n", out);
}

void sl_latex_begin_tables(FILE *out, const char *kind, const char *name)
{
    fprintf(out, "\\strlabSetTables{%s}", kind);
    print_lookup_name(out, name);
    fputs("{%\n", out);
}

/* Prints a line that spans columns. \rlap gives it no width, so long text cannot stretch the table. */
static void print_across_columns(FILE *out, guint columns, const char *font, const char *text)
{
    fprintf(out, "\\multicolumn{%u}{l}{\\rlap{\\parbox[t]{0.8\\linewidth}{\\raggedright%s ", columns, font);
    sl_latex_write_text(out, text);
    fputs("\\strut}}}\\\\%\n", out);
}

/* Wraps a heading such as "allocs/op" onto two lines, so that twelve columns fit on a page. */
static void print_heading(FILE *out, const char *heading)
{
    const size_t split = strcspn(heading, "/ ");
    g_autofree char *top = g_strndup(heading, split);
    fputs("\\begin{tabular}[t]{@{}r@{}}", out);
    sl_latex_write_text(out, top);
    fputs(heading[split] ? "\\\\" : "", out);
    sl_latex_write_text(out, heading + split);
    fputs("\\end{tabular}%\n", out);
}

static void begin_tabular(FILE *out, const sl_table *table)
{
    fputs("\\par\\medskip\\noindent{\\strlabtablestyle\\begin{tabular}{", out);
    for (guint i = 0; i < table->headings->len; i++)
        fputc(i < table->text_columns ? 'l' : 'r', out);
    fputs("}%\n", out);
    print_across_columns(out, table->headings->len, "\\bfseries", table->title);
    fputs("\\strlabRule{top}", out);
    for (guint i = 0; i < table->headings->len; i++) {
        fputs(i > 0 ? " & " : "", out);
        print_heading(out, sl_item_text(table->headings, i));
    }
    fputs("\\\\\\strlabRule{mid}%\n", out);
}

/* Prints a row and its note, and returns the number of lines that they take. */
static guint print_row(FILE *out, const sl_table *table, const sl_table_row *row)
{
    const bool note_below = row->note && row->items->len > 1;
    for (guint i = 0; i < row->items->len; i++) {
        fputs(i > 0 ? " & " : "", out);
        sl_latex_write_text(out, sl_item_text(row->items, i));
    }
    if (note_below || !row->note)
        fputs("\\\\%\n", out);
    if (row->note) {
        fputs(" & ", out);
        print_across_columns(out, table->headings->len - 1, "", row->note);
    }
    return note_below ? 2 : 1;
}

void sl_latex_write_table(FILE *out, const sl_table *table)
{
    static const char end_tabular[] = "\\strlabRule{bottom}\\end{tabular}}\\par%\n";
    if (table->kind == SL_TABLE_PIVOTED) {
        sl_latex_write_pivoted_table(out, table);
        return;
    }
    guint lines = 0;
    begin_tabular(out, table);
    for (guint i = 0; i < table->rows->len; i++) {
        const sl_table_row *const row = sl_table_row_at(table, i);
        if (sl_table_starts_block(table, i)) {
            if (lines++ >= LINES_PER_TABULAR) {
                fputs(end_tabular, out);
                begin_tabular(out, table);
                lines = 1;
            }
            print_across_columns(out, table->headings->len, "\\itshape", row->block);
        }
        lines += print_row(out, table, row);
    }
    fputs(end_tabular, out);
}

void sl_latex_end_tables(FILE *out, const char *explanation)
{
    if (*explanation) {
        fputs("\\smallskip\\noindent{\\strlabtablestyle ", out);
        sl_latex_write_text(out, explanation);
        fputs("\\par}%\n", out);
    }
    fputs("}%\n", out);
}
