/* The table of the C++ library's functions that work on strings, for libstdc++ and libc++. A usage is one way
 * to do a string operation, such as appending a single character. */
#include "profile/usage.h"

/* These are parts of regular expressions over signatures; see profile/signature.h. */
#define STRING "std::string(_view)?"
#define METHOD(names) STRING "::(" names ")<"
#define MAKES METHOD("basic_string|operator=|assign") ".*"
/* A free function whose first parameter, or second after a character or a pointer to one, is a string. */
#define ON_STRING "<.*\\((\\w+( const\\*)?, )?std::string(_view|( const)?&)[^()]*\\)$"
#define ITERATOR "(__gnu_cxx::__normal_iterator<\\w+( const)?\\*, std::string ?>)"
#define STRING_KEY "<(std::__(hash_)?value_type<)?" STRING "( const)? ?[,>]"
#define TREE "std::(_Rb_tree|__tree|(multi)?(map|set))::"
#define HASH_TABLE "std::(_Hashtable\\w*|_Hash_code_base|_Map_base|_Insert\\w*|__hash_table|unordered_\\w+)::"
#define STRING_STREAM "std::basic_([io]?stringstream|stringbuf)::"

/* The first rule that matches counts. A string's private methods are here because a public one may end by
 * jumping to them, and so leave no frame. */
static const struct {
    const char *pattern;
    sl_function_usage usage;
} rules[] = {
    {"std::string_view::(substr|remove_prefix|remove_suffix)<", {.of_all_work = SL_USE_SLICE_OF_VIEW}},
    {"std::string_view::(basic_string_view|operator=)<", {.of_all_work = SL_USE_ACCESS}},
    {METHOD("substr"), {.of_all_work = SL_USE_SUBSTRING}},
    {MAKES "\\((std::string const&, unsigned long|" ITERATOR ")", {.of_all_work = SL_USE_SUBSTRING}},
    {MAKES "\\(std::string const&", {.of_all_work = SL_USE_COPY}},
    {METHOD("_M_assign|__assign_no_alias|__init_copy\\w*|copy"), {.of_all_work = SL_USE_COPY}},
    {METHOD("_M_construct") "\\w+\\*>",
     {.of_all_work = SL_USE_COPY}}, /* other constructors pass const pointers */
    {MAKES "\\(std::string&&", {.of_all_work = SL_USE_MOVE}},
    {METHOD("swap") "|std::swap" ON_STRING, {.of_all_work = SL_USE_MOVE}},
    {MAKES "\\(\\w+ const\\*(, std::allocator|\\))", {.of_all_work = SL_USE_CREATE_FROM_C_STRING}},
    {MAKES "|" METHOD("_M_construct\\w*|_M_create|_S_construct|_Rep::_S_create|__init\\w*"),
     {.of_all_work = SL_USE_CREATE}},
    {METHOD("~basic_string|(_Rep::)?_M_(dispose|destroy)"), {.of_all_work = SL_USE_DROP}},
    {METHOD("push_back") "|" METHOD("operator\\+=") ".*\\(\\w+\\)$",
     {.of_all_work = SL_USE_APPEND_CHARACTER}},
    {METHOD("append|operator\\+=|reserve|_M_append|__append\\w*|__grow_by\\w*"),
     {.of_all_work = SL_USE_APPEND}},
    {"std::operator\\+" ON_STRING, {.of_all_work = SL_USE_CONCAT}},
    {METHOD("r?find\\w*|contains"), {.of_all_work = SL_USE_SEARCH}},
    {"std::operator[=!]=<.*\\((std::string const&, \\w+ const\\*|\\w+ const\\*, std::string const&)\\)",
     {.of_all_work = SL_USE_COMPARE_WITH_C_STRING}},
    {METHOD("compare") ">\\(\\w+ const\\*\\)", {.of_all_work = SL_USE_COMPARE_WITH_C_STRING}},
    {METHOD("compare|starts_with|ends_with"), {.of_all_work = SL_USE_COMPARE}},
    {"std::operator([=!<>]=|<(?!<<)|>(?!>)|<=>)" ON_STRING, {.of_all_work = SL_USE_COMPARE}},
    {METHOD("insert|erase|replace|resize\\w*|clear|pop_back|shrink_to_fit|_M_(replace|erase|mutate)\\w*"),
     {.of_all_work = SL_USE_EDIT}},
    {STRING "::", {.of_all_work = SL_USE_ACCESS}},
    {"std::hash::operator\\(\\)" STRING_KEY, {.of_all_work = SL_USE_HASH}},

    {STRING_STREAM "~?basic_", {.of_all_work = SL_USE_STREAM_SETUP}},
    {STRING_STREAM "|std::(to_w?string|sto(i|u?ll?|f|l?d))<", {.of_all_work = SL_USE_STREAM}},
    {"std::operator<<<.*\\(std::basic_ostream.*, " STRING, {.of_all_work = SL_USE_STREAM_WRITE}},
    {"std::(operator>>|getline)<.*\\(std::basic_istream.*, " STRING, {.of_all_work = SL_USE_STREAM}},

    /* Algorithms over a string's characters. */
    {"std::(r?find\\w*|search\\w*|count\\w*|(all|any|none)_of)<" ITERATOR, {.of_all_work = SL_USE_SEARCH}},
    {"std::(equal|mismatch|lexicographical_compare)<" ITERATOR, {.of_all_work = SL_USE_COMPARE}},
    {"std::(transform|replace\\w*|remove\\w*|reverse|fill|unique)<" ITERATOR, {.of_all_work = SL_USE_EDIT}},

    /* A container's search for a string key is string work. Making its nodes and its values is not. */
    {TREE "(find|count|contains|equal_range|(_M_|__)?(lower|upper)_bound\\w*|_M_get_insert\\w*|__find_\\w+|__"
          "count_\\w+)" STRING_KEY,
     {.of_all_work = SL_USE_TREE_LOOKUP}},
    {HASH_TABLE "(find|count|contains|equal_range|_M_find\\w*|_M_hash_code)" STRING_KEY,
     {.of_all_work = SL_USE_HASH}},
    {TREE, {.of_comparisons = SL_USE_TREE_LOOKUP}},
    {HASH_TABLE, {.of_comparisons = SL_USE_HASH}},
    {"std::(find|count|__find_if)<", {.of_comparisons = SL_USE_LINEAR_LOOKUP}},
};

sl_function_usage sl_usage_of_function(const char *signature)
{
    static GRegex *compiled[G_N_ELEMENTS(rules)];
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (!compiled[i])
            compiled[i] = g_regex_new(rules[i].pattern, G_REGEX_RAW | G_REGEX_ANCHORED, 0, NULL);
        if (g_regex_match(compiled[i], signature, 0, NULL))
            return rules[i].usage;
    }
    return (sl_function_usage){0};
}

sl_usage_kind sl_apply_usage(sl_function_usage function, sl_usage_kind inner)
{
    if (function.of_all_work)
        return function.of_all_work;
    const bool is_plain_comparison = inner == SL_USE_COMPARE || inner == SL_USE_COMPARE_WITH_C_STRING;
    return is_plain_comparison && function.of_comparisons ? function.of_comparisons : inner;
}

sl_function_usage sl_combine_usages(sl_function_usage inner, sl_function_usage outer)
{
    return (sl_function_usage){sl_apply_usage(outer, inner.of_all_work),
                               inner.of_comparisons ? inner.of_comparisons : outer.of_comparisons};
}
