/* Writes the LaTeX for a table that has a column for each strategy (string implementation). Only TeX knows
 * the document's fonts and the width of its lines. So the table is written once, with the places where its
 * labels may be broken, and macros fit it to the line when it is typeset. They use no package. */
#include "report/export/latex.h"
#include "report/model/wording.h"

/* The macros try these steps in order, and keep the first at which the table fits the line. Each step adds to
 * the one before. If none fits, the strategies are divided among several tabulars, one below another. */
typedef enum fitting_step {
    STEP_NATURAL,
    STEP_WRAPPED, /* long headings and labels take several lines, and the columns are closer */
    STEP_SMALL,   /* the type is smaller, unless the author chose a size, and the headings are narrower */
    STEP_NARROW,  /* the labels of the rows are narrower */
} fitting_step;

const char sl_latex_pivot_macros[] =
    /* \strlabIf{TEST}{TEXT} gives TEXT after the conditional has ended, so TEXT may hold & or \\. */
    "\\gdef\\strlabIf#1{\\csname @\\ifnum#1firstofone\\else gobble\\fi\\endcsname}%\n"
    /* \strlabValue{N}{TEXT} is an entry of the Nth strategy. Only those from First to Last are shown. */
    "\\gdef\\strlabValue#1#2{\\strlabIf{\\numexpr(#1-\\strlabFirst)*(\\strlabLast-#1)\\relax>-1}{&#2}}%\n"
    /* \strlabBreak{STEP} ends a line of a label, from that step on. */
    "\\gdef\\strlabBreak#1{\\strlabIf{\\numexpr\\strlabStep+1\\relax>#1}{\\\\}}%\n"
    "\\gdef\\strlabLines#1#2#3{\\begin{tabular}[#1]{@{}#2@{}}#3\\end{tabular}}%\n"
    "\\gdef\\strlabParagraph#1#2{\\parbox[#1]{\\strlabWidth}{\\raggedright\\strut#2\\strut}}%\n"
    "\\gdef\\strlabSubheading#1{\\noalign{\\kern2pt\\hbox{\\strlabParagraph{t}{\\itshape#1}}}}%\n"
    "\\gdef\\strlabNote#1{\\noindent\\strlabParagraph{t}{#1}\\par}%\n"
    /* Without booktabs, this leaves about the same room around a rule. */
    "\\gdef\\strlabPlainRule#1{\\noalign{\\kern1pt}\\hline\\noalign{\\kern2pt}}%\n"
    /* \strlabTabular{TITLE}{LABEL COLUMNS}{ROWS} typesets one tabular, stretched to \strlabWidth. */
    "\\gdef\\strlabTabular#1#2#3{\\medskip\\noindent\\vbox{\\hbox{\\strlabParagraph{b}{\\bfseries#1}}%\n"
    "  \\kern2pt\\hbox{\\begin{tabular*}{\\strlabWidth}[b]%\n"
    "    {@{\\extracolsep{\\fill}}#2*{\\strlabCount}{r}@{}}#3\\end{tabular*}}\\kern2pt}\\par}%\n"
    /* Sets the spacing and the size of type for \strlabStep, which is a fitting_step. */
    "\\gdef\\strlabApplyStep{\\tabcolsep=\\ifcase\\strlabStep\\space5pt\\or3pt\\else2pt\\fi\\relax%\n"
    "  \\def\\strlabDefaultStyle{\\ifnum\\strlabStep<2 \\footnotesize\\else\\scriptsize\\fi}%\n"
    "  \\strlabtablestyle}%\n"
    /* Sets \strlabWidth to the natural width of the widest tabular, and runs its argument if that is too
     * wide. */
    "\\gdef\\strlabIfTooWide{\\edef\\strlabCount{\\the\\numexpr\\strlabLast-\\strlabFirst+1}%\n"
    "  \\setbox0\\vbox{\\strlabApplyStep\\def\\strlabSubheading##1{}%\n"
    "    \\def\\strlabTabular##1##2##3{%\n"
    "      \\hbox{\\begin{tabular}{@{}##2*{\\strlabCount}{r}@{}}##3\\end{tabular}}}%\n"
    "    \\strlabBody}%\n"
    "  \\edef\\strlabWidth{\\the\\wd0}\\strlabIf{\\wd0>\\linewidth}}%\n"
    /* Tries each step from #1 on, and runs #2 if even the last is too wide. */
    "\\gdef\\strlabShrink#1#2{\\edef\\strlabStep{\\the\\numexpr#1}\\strlabIfTooWide{%\n"
    "  \\ifnum\\strlabStep<3 \\def\\strlabNext{\\strlabShrink{\\strlabStep+1}{#2}}%\n"
    "  \\else\\def\\strlabNext{#2}\\fi\\strlabNext}}%\n"
    /* Sets \strlabLast, so that the strategies that are left make #1 or more equal parts that fit. TeX
     * rounds a quotient to the nearest whole number, so the formula is adjusted to round up. */
    "\\gdef\\strlabDivide#1{%\n"
    "  \\edef\\strlabLast{\\the\\numexpr\\strlabFirst-1+(2*(\\strlabTotal-\\strlabFirst)+#1+1)/(2*(#1))}%\n"
    "  \\strlabIfTooWide{\\strlabIf{\\strlabLast>\\strlabFirst}{\\strlabDivide{#1+1}}}}%\n"
    /* Typesets the strategies from \strlabFirst on. A narrow table is widened to leave room for its notes. */
    "\\gdef\\strlabDraw{\\strlabDivide{1}%\n"
    "  \\ifdim\\strlabWidth<\\strlabLeast\\relax\\let\\strlabWidth\\strlabLeast\\fi%\n"
    "  \\ifdim\\strlabWidth>\\linewidth\\edef\\strlabWidth{\\the\\linewidth}\\fi%\n"
    "  \\strlabBody\\strlabIf{\\strlabLast<\\strlabTotal}{%\n"
    "    \\edef\\strlabFirst{\\the\\numexpr\\strlabLast+1}\\strlabDraw}}%\n"
    /* \strlabPivot{STRATEGIES}{TABULARS}{NOTES}. A table that must be divided takes the first step at which
     * three strategies fit, and the whole width of the line. */
    "\\gdef\\strlabPivot#1#2#3{\\par\\begingroup\\parskip0pt\\def\\strlabBody{#2}\\def\\strlabTotal{#1}%\n"
    "  \\def\\strlabFirst{1}\\def\\strlabLast{#1}\\def\\strlabLeast{200pt}%\n"
    "  \\ifdefined\\cmidrule\\else\\let\\strlabRule\\strlabPlainRule\\fi%\n"
    "  \\strlabShrink{0}{\\edef\\strlabLeast{\\the\\linewidth}%\n"
    "    \\ifnum#1>3 \\def\\strlabLast{3}\\fi\\strlabShrink{1}{}}%\n"
    "  \\strlabApplyStep\\strlabDraw\\nopagebreak#3\\endgroup\\medskip}%\n";

/* A tabular cannot break across pages, so a table with more lines than this is split into several. */
enum { LINES_PER_TABULAR = 34 };

/* How a label is broken into lines: to `wide` characters at STEP_WRAPPED, and to `narrow` at a later step. */
typedef struct label_wrapping {
    int wide, narrow;
    fitting_step narrow_step;
    char anchor; /* 't' or 'b': whether the top or the bottom line is level with the rest of the row */
} label_wrapping;

static const label_wrapping heading_wrapping = {10, 6, STEP_SMALL, 'b'},
                            row_wrapping = {22, 10, STEP_NARROW, 't'};

static char column_alignment(const sl_table *table, guint column)
{
    return sl_table_aligns_left(table, column) ? 'l' : 'r';
}

static void print_label(FILE *out, const char *text, char alignment, label_wrapping wrapping)
{
    if (sl_text_width(text) <= wrapping.narrow) {
        sl_latex_write_text(out, text);
        return;
    }
    fprintf(out, "\\strlabLines{%c}{%c}{", wrapping.anchor, alignment);
    g_autoptr(GPtrArray) lines = sl_wrap_label(text, wrapping.wide);
    for (guint i = 0; i < lines->len; i++) {
        g_autoptr(GPtrArray) pieces = sl_wrap_label(lines->pdata[i], wrapping.narrow);
        for (guint j = 0; j < pieces->len; j++) {
            if (i > 0 || j > 0)
                fprintf(out, "\\strlabBreak{%d}", (int)(j > 0 ? wrapping.narrow_step : STEP_WRAPPED));
            sl_latex_write_text(out, pieces->pdata[j]);
        }
    }
    fputc('}', out);
}

/* Prints the argument of a macro that typesets a paragraph. A long word, such as a path, may be broken. */
static void print_paragraph(FILE *out, const char *text)
{
    g_autoptr(GPtrArray) words = sl_wrap_label(text, 1);
    fputc('{', out);
    for (guint i = 0; i < words->len; i++) {
        sl_latex_write_text(out, words->pdata[i]);
        if (i + 1 < words->len && !g_str_has_suffix(words->pdata[i], " "))
            fputs("\\penalty500{}", out);
    }
    fputs("}%\n", out);
}

static void print_value(FILE *out, const sl_table_item *item)
{
    if (item->footnote) {
        g_autofree char *word = g_strchomp(g_strndup(item->text, (gsize)(item->footnote - item->text)));
        sl_latex_write_text(out, word);
        fprintf(out, "\\textsuperscript{%s}", item->footnote);
    } else if (g_str_equal(item->text, "-")) {
        fputs("--", out);
    } else {
        sl_latex_write_text(out, item->text);
    }
    if (item->padding)
        fprintf(out, "\\hphantom{%s}", item->padding);
}

/* Prints the headings, or else a row whose first `repeated` labels are left blank. */
static void print_line(FILE *out, const sl_table *table, const GArray *items, guint repeated)
{
    const bool is_heading = items == table->headings;
    for (guint i = 0; i < table->text_columns; i++) {
        fputs(i > 0 ? "&" : "", out);
        print_label(out, i < repeated ? "" : sl_item_text(items, i), column_alignment(table, i),
                    is_heading ? heading_wrapping : row_wrapping);
    }
    for (guint i = table->text_columns; i < items->len; i++) {
        fprintf(out, "%%\n  \\strlabValue{%u}{", i - table->text_columns + 1);
        if (is_heading)
            print_label(out, sl_item_text(items, i), 'r', heading_wrapping);
        else
            print_value(out, &g_array_index(items, sl_table_item, i));
        fputc('}', out);
    }
    fputs("\\\\%\n", out);
}

/* Counts the labels at the start of a row that are the same as in the row above it. */
static guint count_repeated_labels(const sl_table *table, guint row)
{
    if (row == 0 || sl_table_starts_block(table, row))
        return 0;
    const GArray *const own = sl_table_row_at(table, row)->items;
    const GArray *const above = sl_table_row_at(table, row - 1)->items;
    guint count = 0;
    while (count + 1 < table->text_columns && sl_item_text(own, count) == sl_item_text(above, count))
        count++;
    return count;
}

/* Returns how many lines a row and its subheading take at STEP_WRAPPED. */
static guint count_lines(const sl_table *table, guint row)
{
    guint most = 1;
    for (guint i = count_repeated_labels(table, row); i < table->text_columns; i++) {
        g_autoptr(GPtrArray) lines =
            sl_wrap_label(sl_item_text(sl_table_row_at(table, row)->items, i), row_wrapping.wide);
        most = MAX(most, lines->len);
    }
    return most + sl_table_starts_block(table, row);
}

/* Prints the rows from `first` up to but not including `end`, with the title and the headings. */
static void print_tabular(FILE *out, const sl_table *table, guint first, guint end)
{
    fputs("\\strlabTabular", out);
    print_paragraph(out, table->title);
    fputc('{', out);
    for (guint i = 0; i < table->text_columns; i++)
        fputc(column_alignment(table, i), out);
    fputs("}{\\strlabRule{top}%\n", out);
    print_line(out, table, table->headings, 0);
    for (guint i = first; i < end; i++) {
        const sl_table_row *const row = sl_table_row_at(table, i);
        const bool is_at_top = i == first || sl_table_starts_block(table, i);
        if (is_at_top || row->is_total)
            fputs("\\strlabRule{mid}%\n", out);
        if (is_at_top && *row->block) {
            fputs("\\strlabSubheading", out);
            print_paragraph(out, row->block);
        }
        print_line(out, table, row->items, is_at_top ? 0 : count_repeated_labels(table, i));
    }
    fputs("\\strlabRule{bottom}}%\n", out);
}

/* Prints the rows as one tabular, or as several of about equal length. Where there is room, a tabular runs on
 * until the first label changes, so that related rows stay together. */
static void print_tabulars(FILE *out, const sl_table *table)
{
    guint total = 0;
    for (guint row = 0; row < table->rows->len; row++)
        total += count_lines(table, row);
    const guint tabulars = (total + LINES_PER_TABULAR - 1) / LINES_PER_TABULAR;
    guint first = 0;
    for (guint row = 0, lines = 0; row < table->rows->len; row++) {
        const bool has_its_share = lines * tabulars >= total && count_repeated_labels(table, row) == 0;
        if (row > first && (has_its_share || lines + count_lines(table, row) > LINES_PER_TABULAR)) {
            print_tabular(out, table, first, row);
            first = row;
            lines = 0;
        }
        lines += count_lines(table, row);
    }
    print_tabular(out, table, first, table->rows->len);
}

void sl_latex_write_pivoted_table(FILE *out, const sl_table *table)
{
    fprintf(out, "\\strlabPivot{%u}{%%\n", table->headings->len - table->text_columns);
    print_tabulars(out, table);
    fputs("}{%\n", out);
    g_autoptr(GPtrArray) notes = sl_table_list_notes(table);
    for (guint i = 0; i < notes->len; i++) {
        fputs("\\strlabNote", out);
        print_paragraph(out, notes->pdata[i]);
    }
    fputs("}%\n", out);
}
