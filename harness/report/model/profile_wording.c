/* Words the numbers and the remedies of a profile (what strings cost on each line of a program). */
#include "report/model/profile.h"

static const struct {
    const char *name, *advice;
} remedies[SL_REMEDY_KINDS] = {
    [SL_REMEDY_VIEW] =
        {"view",
         "Take the substring as a std::string_view, which copies nothing, if the original outlives it"},
    [SL_REMEDY_NO_COPY] =
        {"no copy",
         "Share the long string instead of copying it, through a reference, std::move or a shared_ptr"},
    [SL_REMEDY_INLINE] =
        {"inline",
         "Switch to sso-std, which holds these strings of 16 to 23 bytes inline, with no allocation"},
    [SL_REMEDY_INTERN] =
        {"intern",
         "Intern the duplicates: keep each text once, in a std::unordered_set, and store pointers to it"},
    [SL_REMEDY_SHRINK] = {"shrink",
                          "Much of the capacity is unused, so reserve the exact size or call shrink_to_fit"},
    [SL_REMEDY_NO_STRING] =
        {"no string",
         "A string is made from a char pointer each time, so pass a std::string_view, or make it once"},
    [SL_REMEDY_APPEND_IN_BULK] =
        {"bulk",
         "Append in bulk, not a single character at a time: find where the text ends, and call append once"},
    [SL_REMEDY_APPEND_IN_PLACE] =
        {"append",
         "Each + makes or grows a temporary string, so reserve one string and append the pieces with +="},
    [SL_REMEDY_HASH_KEYS] = {"hash", "Each lookup compares many keys, so hash them in a std::unordered_map, "
                                     "if their order is not needed"},
    [SL_REMEDY_COMPARE_LENGTHS] = {"lengths", "Compare with a std::string_view, such as \"if\"sv, which "
                                              "tests the lengths first and calls no strlen"},
    [SL_REMEDY_BUFFER_WRITES] =
        {"buffer",
         "Each << has a fixed cost, so if the strings are short, collect them with += and write once"},
    [SL_REMEDY_NO_STREAM] =
        {"no stream",
         "Each new stringstream sets up a locale, so use += and std::to_chars, or reuse one stream"},
};

const char *sl_remedy_name(sl_remedy_kind kind)
{
    return remedies[kind].name;
}

const char *sl_remedy_advice(sl_remedy_kind kind)
{
    return remedies[kind].advice;
}

const char *sl_describe_remedy(const sl_profile *profile, sl_remedy remedy)
{
    if (remedy.kind == SL_NO_REMEDY)
        return NULL;
    return sl_intern_printf("%s; that saves at most %s of the %s.", sl_remedy_advice(remedy.kind),
                            sl_format_share(remedy.most_gain),
                            remedy.saves_memory ? "peak heap" : sl_profile_basis_names[profile->basis]);
}

const char *sl_format_share(double share)
{
    if (share > 0 && share < 0.0005)
        return "<0.1%";
    return sl_intern_printf("%.*f%%", share > 0 && share < 0.0995, 100 * share);
}

const char *sl_format_bytes(double bytes)
{
    static const char *const units[] = {"B", "kB", "MB", "GB"};
    size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < G_N_ELEMENTS(units); unit++)
        bytes /= 1000;
    return sl_intern_printf("%s %s", (unit ? sl_rounded(bytes) : sl_whole(bytes)).text, units[unit]);
}

const char *sl_format_place(sl_source_line place)
{
    return sl_intern_printf("%s:%u", place.file, place.number);
}

const char *sl_format_calls(const sl_profile_line *line, sl_string_operation operation)
{
    const double estimated = sl_line_cost(line, operation, SL_COST_ESTIMATED_CALLS);
    const double calls = sl_line_cost(line, operation, SL_COST_CALLS) + estimated;
    if (calls == 0)
        return "-";
    return sl_intern_printf("%s%s", estimated > 0 ? "~" : "",
                            (estimated > 0 && calls >= 1000 ? sl_rounded(calls) : sl_whole(calls)).text);
}

sl_string_operation sl_main_operation(const sl_profile_line *line, sl_cost_kind kind)
{
    sl_string_operation most = 0;
    for (sl_string_operation operation = 0; operation < SL_STRING_OPERATIONS; operation++)
        if (sl_line_cost(line, operation, kind) > sl_line_cost(line, most, kind))
            most = operation;
    return most;
}
