/* Works out the parts of a table's layout that are the same in every format: where long labels may be broken
 * into lines, and how much room lines up the decimal points. An item is one heading or value, and a block is
 * consecutive rows under one subheading. */
#include <string.h>

#include "report/model/table.h"
#include "report/model/wording.h"

/* A word up to this long is never cut in the middle. */
enum { LONGEST_WHOLE_WORD = 12 };

/* A point separates words in a file's name, but not in a range such as 0..64 or a number such as 1.5. */
static bool is_separator(const char *at)
{
    return *at && (strchr(" -_:=/,+", *at) || (*at == '.' && g_ascii_isalpha(at[1])));
}

/* Returns the end of the first word of `text`. A word includes the punctuation, marks and spaces after it. */
static const char *find_end_of_word(const char *text)
{
    const char *end = g_utf8_next_char(text);
    for (int length = 1; *end && !is_separator(end) && length < LONGEST_WHOLE_WORD; length++)
        end = g_utf8_next_char(end);
    end += is_separator(end);
    return end + strspn(end, " " SL_MODELLED_MARK);
}

GPtrArray *sl_wrap_label(const char *text, int width)
{
    GPtrArray *const lines = g_ptr_array_new_with_free_func(g_free);
    const char *start = text;
    for (const char *word = text, *end; *word; word = end) {
        end = find_end_of_word(word);
        if (word > start && g_utf8_strlen(start, end - start) > width) {
            g_ptr_array_add(lines, g_strndup(start, (gsize)(word - start)));
            start = word;
        }
    }
    g_ptr_array_add(lines, g_strdup(start));
    return lines;
}

/* Returns what follows the whole part of a number, as ".25*" for "1,234.25*". Returns NULL for a word. */
static const char *find_fraction(const char *text)
{
    const char *const digits = text + (*text == '-');
    return g_ascii_isdigit(*digits) ? digits + strspn(digits, "0123456789,") : NULL;
}

static sl_table_item *item_at(sl_table *table, guint row, guint column)
{
    return &g_array_index(sl_table_row_at(table, row)->items, sl_table_item, column);
}

/* Pads the numbers of one column, in the rows from `first` up to but not including `end`. */
static void pad_numbers(sl_table *table, guint column, guint first, guint end)
{
    static const char marks[] = SL_MODELLED_MARK SL_INCOMPLETE_MARK;
    size_t longest = 0;
    g_autoptr(GString) marks_used = g_string_new(NULL);
    for (guint row = first; row < end; row++) {
        const char *const fraction = find_fraction(item_at(table, row, column)->text);
        longest = MAX(longest, fraction ? strcspn(fraction, marks) : 0);
        for (const char *mark = marks; fraction && *mark; mark++)
            if (strchr(fraction, *mark) && !strchr(marks_used->str, *mark))
                g_string_append_c(marks_used, *mark);
    }
    for (guint row = first; row < end; row++) {
        sl_table_item *const item = item_at(table, row, column);
        const char *const fraction = find_fraction(item->text);
        if (!fraction)
            continue;
        g_autoptr(GString) padding = g_string_new(NULL);
        for (size_t place = strcspn(fraction, marks); place < longest; place++)
            g_string_append_c(padding, place == 0 ? '.' : '0');
        for (const char *mark = marks_used->str; *mark; mark++)
            if (!strchr(fraction, *mark))
                g_string_append_c(padding, *mark);
        item->padding = padding->len ? g_intern_string(padding->str) : NULL;
    }
}

void sl_table_align_decimal_points(sl_table *table)
{
    for (guint first = 0, end = 1; end <= table->rows->len; end++) {
        if (end < table->rows->len && !sl_table_starts_block(table, end))
            continue;
        for (guint column = table->text_columns; column < table->headings->len; column++)
            pad_numbers(table, column, first, end);
        first = end;
    }
}
