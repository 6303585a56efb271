/* Builds the summary of a profile: whether strings matter in the program, the lines that cost the most time
 * and hold the most memory, a remedy for each, and the command that tests a remedy. */
#include "report/model/profile.h"

#include <math.h>
#include <string.h>

enum { COSTLIEST_LINES = 10, LARGEST_LINES = 5 };

/* A line with a smaller share than this would be shown as 0.0%, and is left out. */
#define SMALLEST_SHARE 0.0005

/* A line's text is cut to end within the table's width, unless that leaves too little; it then goes below. */
enum { FEWEST_CHARACTERS = 30, MOST_CHARACTERS = 100 };

/* If a FILE:LINE is wider than this, the table leaves out the folders. */
enum { WIDEST_PLACE = 32 };

static bool time_matters(const sl_profile *profile)
{
    return sl_string_share(profile) >= SL_SMALL_STRING_SHARE;
}

static bool memory_matters(const sl_profile *profile)
{
    return sl_string_heap_share(profile) >= SL_SMALL_STRING_HEAP_SHARE;
}

static GPtrArray *list_top_lines(const sl_profile *profile, sl_cost_kind kind, double total, guint most)
{
    GPtrArray *const lines = sl_profile_rank_lines(profile, kind);
    guint count = 0;
    while (count < MIN(lines->len, most) &&
           sl_line_cost(lines->pdata[count], SL_ANY_OPERATION, kind) >= SMALLEST_SHARE * total)
        count++;
    g_ptr_array_set_size(lines, (gint)count);
    return lines;
}

GPtrArray *sl_costliest_lines(const sl_profile *profile)
{
    return list_top_lines(profile, SL_COST_WORK, profile->total_work,
                          time_matters(profile) ? COSTLIEST_LINES : 0);
}

GPtrArray *sl_largest_lines(const sl_profile *profile)
{
    return list_top_lines(profile, SL_COST_PEAK_BYTES, profile->peak_heap_bytes,
                          memory_matters(profile) ? LARGEST_LINES : 0);
}

/* Names the line, among those that are listed, whose remedy can save the most time or memory. */
static void add_first_remedy(sl_node *parent, const sl_profile *profile, bool saves_memory)
{
    g_autoptr(GPtrArray) lines = (saves_memory ? sl_largest_lines : sl_costliest_lines)(profile);
    const sl_profile_line *chosen = NULL;
    sl_remedy best = {0};
    for (guint i = 0; i < lines->len; i++) {
        const sl_remedy remedy = (saves_memory ? sl_find_memory_remedy : sl_find_time_remedy)(
            profile, lines->pdata[i], SL_ANY_OPERATION);
        if (remedy.most_gain > best.most_gain) {
            best = remedy;
            chosen = lines->pdata[i];
        }
    }
    if (!chosen)
        return;
    sl_node *const text =
        sl_add_text(parent, SL_NODE_BULLET, "For %s, start with ", saves_memory ? "memory" : "speed");
    sl_add_text(text, SL_NODE_BOLD, "%s", sl_format_place(chosen->place));
    sl_append_text(text, ". %s", sl_describe_remedy(profile, best));
}

void sl_add_profile_answer(sl_node *parent, const sl_report *report)
{
    const sl_profile *const profile = report->results->profile;
    sl_node *const answer = sl_add_text(parent, SL_NODE_PARAGRAPH, "In %s, strings take ", profile->name);
    sl_add_text(answer, SL_NODE_BOLD, "%s of the %s", sl_format_share(sl_string_share(profile)),
                profile->basis == SL_SAMPLED_TIME ? "CPU time" : "instructions");
    if (profile->basis == SL_SAMPLED_TIME)
        sl_append_text(answer, " (in %s samples)", sl_whole(profile->total_work).text);
    if (isnan(profile->peak_heap_bytes)) {
        sl_append_text(answer,
                       ". Their memory was not measured, since the program has its own allocator, or links "
                       "the C++ library statically.");
    } else {
        sl_append_text(answer, " and ");
        sl_add_text(answer, SL_NODE_BOLD, "%s of the %s peak heap",
                    sl_format_share(sl_string_heap_share(profile)),
                    sl_format_bytes(profile->peak_heap_bytes));
        sl_append_text(answer, ".");
    }
    if (!time_matters(profile) && !memory_matters(profile))
        sl_append_text(answer, " That is small: no change to its strings can gain much, so look elsewhere.");
    const double work = sl_line_cost(&profile->outside, SL_ANY_OPERATION, SL_COST_WORK) / profile->total_work;
    const double bytes =
        sl_line_cost(&profile->outside, SL_ANY_OPERATION, SL_COST_PEAK_BYTES) / profile->peak_heap_bytes;
    if (time_matters(profile) && work >= 0.01)
        sl_append_text(answer,
                       " No line of yours was found for %s of the run, which may be a library's thread, or "
                       "globals being destroyed.",
                       sl_format_share(work));
    if (memory_matters(profile) && bytes >= 0.01)
        sl_append_text(answer, " No line of yours was found for %s of the peak heap.",
                       sl_format_share(bytes));
    sl_node *const remedies = sl_add_node(parent, SL_NODE_BULLETS, NULL);
    add_first_remedy(remedies, profile, false);
    add_first_remedy(remedies, profile, true);
}

void sl_add_profile_warnings(sl_node *parent, const sl_report *report)
{
    const sl_profile *const profile = report->results->profile;
    if (profile->failure)
        sl_add_warning(parent, "Check that the run did its work, since it %s", profile->failure);
    if (profile->unoptimised_files)
        sl_add_warning(parent,
                       "The build compiled %u file%s without optimisation (-O0), which says little about a "
                       "release. Build one, or add --cflags -O2.",
                       profile->unoptimised_files, sl_plural(profile->unoptimised_files));
    if (profile->files_given_o2)
        sl_add_labelled_text(parent, SL_NODE_WARNING, "Note",
                             "The build would have left %u file%s unoptimised, so strlab added -O2.",
                             profile->files_given_o2, sl_plural(profile->files_given_o2));
    if (profile->stripped)
        sl_add_warning(parent,
                       "'%s' is stripped, or was not compiled with $CXX. Its lines cannot be named, and the "
                       "string code that was inlined there is not counted.",
                       profile->stripped);
}

/* One of the two tables, while it is being built. */
typedef struct line_table {
    sl_table *table;
    const GPtrArray *lines;
    bool *remedies_used; /* for each sl_remedy_kind */
    bool shows_folders;
} line_table;

static const char *without_folders(const char *path)
{
    return strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
}

/* Folders stay if they are short, or if two files would otherwise have the same name. */
static bool needs_folders(const GPtrArray *lines)
{
    bool is_wide = false;
    for (guint i = 0; i < lines->len; i++) {
        const sl_source_line place = ((const sl_profile_line *)lines->pdata[i])->place;
        is_wide |= sl_text_width(sl_format_place(place)) > WIDEST_PLACE;
        for (guint j = 0; j < i; j++) {
            const char *const other = ((const sl_profile_line *)lines->pdata[j])->place.file;
            if (other != place.file && g_str_equal(without_folders(other), without_folders(place.file)))
                return true;
        }
    }
    return !is_wide;
}

static line_table start_table(const char *title, const GPtrArray *lines, bool remedies_used[SL_REMEDY_KINDS])
{
    sl_table *const table = sl_table_new(SL_TABLE_OF_SOURCE_LINES, title, "");
    table->note_heading = "source";
    sl_table_add_label_column(table, "share", true);
    sl_table_add_label_column(table, "line", false);
    return (line_table){table, lines, remedies_used, needs_folders(lines)};
}

static void start_row(const line_table *rows, const sl_profile_line *line, double share)
{
    const char *const place = sl_format_place(line->place);
    sl_table_add_row(rows->table, "", NULL);
    sl_table_add_number(rows->table, sl_format_share(share), 100 * share, "percent");
    sl_table_add_value(rows->table, rows->shows_folders ? place : without_folders(place));
}

static void add_remedy(const line_table *rows, sl_remedy remedy)
{
    rows->remedies_used[remedy.kind] = true;
    sl_table_add_value(rows->table, remedy.kind ? sl_remedy_name(remedy.kind) : "-");
    sl_table_add_number(rows->table, remedy.kind ? sl_format_share(remedy.most_gain) : "-",
                        remedy.kind ? 100 * remedy.most_gain : NAN, "percent");
}

/* Returns a line's text without runs of spaces. A closing brace, where locals are destroyed, says little
 * alone. */
static char *shorten_text(const sl_profile_line *line)
{
    g_autoptr(GRegex) spaces = g_regex_new(" +", 0, 0, NULL);
    g_autofree char *text =
        g_strstrip(g_regex_replace_literal(spaces, sl_line_text(line), -1, 0, " ", 0, NULL));
    g_autofree char *function = sl_printable(line->place.function);
    return text[strspn(text, "{}; ")] ? g_steal_pointer(&text)
                                      : g_strdup_printf("%s%s(in %s)", text, *text ? " " : "", function);
}

/* Adds the text of each line to its row, and then the table to the report. The page always has the text
 * below. */
static void finish_table(sl_node *parent, const sl_report *report, const line_table *rows)
{
    const bool is_on_page = report->figures != NULL;
    const int beside = SL_WIDEST_TABLE - SL_COLUMN_GAP - sl_table_width(rows->table);
    const int room = !is_on_page && beside >= FEWEST_CHARACTERS ? beside : MOST_CHARACTERS;
    for (guint i = 0; i < rows->lines->len; i++) {
        g_autofree char *text = shorten_text(rows->lines->pdata[i]);
        if (sl_text_width(text) > room)
            memcpy(g_utf8_offset_to_pointer(text, room - 3), "...", sizeof "...");
        g_array_index(rows->table->rows, sl_table_row, i).note = g_intern_string(text);
    }
    sl_add_table(parent, rows->table);
}

static void add_time_table(sl_node *parent, const sl_report *report, bool remedies_used[SL_REMEDY_KINDS])
{
    const sl_profile *const profile = report->results->profile;
    g_autoptr(GPtrArray) lines = sl_costliest_lines(profile);
    if (lines->len == 0)
        return;
    const bool has_calls = profile->basis == SL_COUNTED_INSTRUCTIONS;
    const line_table rows = start_table(
        has_calls ? "The costliest lines, by share of all instructions (~ marks an estimated count)"
                  : "The costliest lines, by share of all CPU time",
        lines, remedies_used);
    sl_table *const table = rows.table;
    sl_table_add_label_column(table, "operation", false);
    sl_table_add_columns(table, has_calls ? "count" : "allocations", "remedy", "gain up to", NULL);
    for (guint i = 0; i < lines->len; i++) {
        const sl_profile_line *const line = lines->pdata[i];
        const sl_string_operation operation = sl_main_operation(line, SL_COST_WORK);
        const double allocations = sl_line_cost(line, operation, SL_COST_ALLOCATIONS);
        const double share = sl_line_cost(line, SL_ANY_OPERATION, SL_COST_WORK) / profile->total_work;
        const sl_remedy remedy = sl_find_time_remedy(profile, line, SL_ANY_OPERATION);
        start_row(&rows, line, share);
        sl_table_add_value(table, sl_string_operation_names[operation]);
        sl_table_add_value(table, has_calls
                                      ? sl_format_calls(line, operation)
                                      : sl_whole(isnan(profile->peak_heap_bytes) ? NAN : allocations).text);
        add_remedy(&rows, remedy);
        if (remedy.most_gain > share + SMALLEST_SHARE)
            sl_table_add_to_key(
                table,
                "A gain can exceed the share, since a string that is never made is never freed either.");
    }
    finish_table(parent, report, &rows);
}

static void add_memory_table(sl_node *parent, const sl_report *report, bool remedies_used[SL_REMEDY_KINDS])
{
    const sl_profile *const profile = report->results->profile;
    g_autoptr(GPtrArray) lines = sl_largest_lines(profile);
    if (lines->len == 0)
        return;
    const line_table rows = start_table(
        "The lines that hold the most string memory, by share of the peak heap", lines, remedies_used);
    sl_table *const table = rows.table;
    sl_table_add_columns(table, "mean length", "duplicates", "remedy", "gain up to", NULL);
    for (guint i = 0; i < lines->len; i++) {
        const sl_profile_line *const line = lines->pdata[i];
        const double bytes = sl_line_cost(line, SL_ANY_OPERATION, SL_COST_PEAK_BYTES);
        start_row(&rows, line, bytes / profile->peak_heap_bytes);
        sl_table_add_value(table, sl_whole(sl_line_cost(line, SL_ANY_OPERATION, SL_COST_PEAK_TEXT_BYTES) /
                                           sl_line_cost(line, SL_ANY_OPERATION, SL_COST_PEAK_STRINGS))
                                      .text);
        sl_table_add_value(
            table, sl_format_share(sl_line_cost(line, SL_ANY_OPERATION, SL_COST_DUPLICATE_BYTES) / bytes));
        add_remedy(&rows, sl_find_memory_remedy(profile, line, SL_ANY_OPERATION));
    }
    finish_table(parent, report, &rows);
}

void sl_add_profile_tables(sl_node *parent, const sl_report *report)
{
    bool remedies_used[SL_REMEDY_KINDS] = {0};
    add_time_table(parent, report, remedies_used);
    add_memory_table(parent, report, remedies_used);
    sl_node *const remedies = sl_add_node(parent, SL_NODE_ENTRIES, NULL);
    for (sl_remedy_kind kind = SL_NO_REMEDY + 1; kind < SL_REMEDY_KINDS; kind++)
        if (remedies_used[kind])
            sl_add_labelled_text(remedies, SL_NODE_ENTRY, sl_remedy_name(kind), "%s.",
                                 sl_remedy_advice(kind));
    if (remedies->children->len > 0)
        sl_add_node(parent, SL_NODE_BLANK_LINE, NULL);
}

/* With --against, `strlab try` leaves the build's optimisation alone, so it is told of any that was added. */
static void add_command_for_edit(sl_node *steps, const sl_profile *profile)
{
    const char *const level = profile->files_given_o2 ? " --cflags -O2" : "";
    if (profile->is_from_experiment) {
        sl_add_labelled_text(
            steps, SL_NODE_ENTRY, "Next",
            "Edit a line, add `against = REVISION` or `against = FOLDER` for the unedited source to "
            "the program's section, and time the edit:");
        sl_add_text(steps, SL_NODE_ENTRY_COMMAND, "%s%s", profile->try_command, level);
    } else if (!profile->source_copy) {
        sl_add_labelled_text(steps, SL_NODE_ENTRY, "Next",
                             "Edit a line, and time the edit against the last commit:");
        sl_add_text(steps, SL_NODE_ENTRY_COMMAND, "%s%s --against HEAD", profile->try_command, level);
    } else {
        g_autofree char *source = sl_quote_shell_word(profile->source),
                        *copy = sl_quote_shell_word(profile->source_copy);
        sl_add_labelled_text(steps, SL_NODE_ENTRY, "Next",
                             "Keep a copy of the source, edit a line, and time the edit:");
        sl_add_text(steps, SL_NODE_ENTRY_COMMAND, "cp -a %s %s", source, copy);
        sl_add_text(steps, SL_NODE_ENTRY_COMMAND, "%s%s --against %s", profile->try_command, level, copy);
    }
}

void sl_add_profile_next_steps(sl_node *parent, const sl_report *report)
{
    const sl_profile *const profile = report->results->profile;
    if (!time_matters(profile) && !memory_matters(profile))
        return;
    sl_node *const steps = sl_add_node(parent, SL_NODE_ENTRIES, NULL);
    add_command_for_edit(steps, profile);
    sl_add_labelled_text(steps, SL_NODE_ENTRY, "Or",
                         "See whether a switch to another string class helps, with no edit:");
    sl_add_text(steps, SL_NODE_ENTRY_COMMAND, "%s", profile->try_command);
}
