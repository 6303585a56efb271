/* Says what differs in how two runs were built and set up, which is the likely cause of any change between
 * them. Each run recorded this as facts about its build, strategies (string implementations), inputs and
 * machines. */
#include "base/names.h"
#include "report/model/report.h"

enum { MAX_NAMES = 8 };

static const char *format_value(const json_t *value)
{
    return json_is_null(value) ? "none" : sl_intern_and_free(json_dumps(value, JSON_ENCODE_ANY));
}

/* Returns the words of `text` that `other` lacks. */
static const char *list_extra_words(const char *text, const char *other)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1), others = g_strsplit(other, " ", -1);
    g_autoptr(GString) extra = g_string_new(NULL);
    for (char **word = words; *word; word++)
        if (!g_strv_contains((const char *const *)others, *word))
            g_string_append_printf(extra, "%s%s", extra->len ? " " : "", *word);
    return g_intern_string(extra->str);
}

/* Returns interned words such as "now have -O3" for flags, or "was 1, and is now 2". */
static const char *describe_change(const sl_difference *difference)
{
    const char *const before = json_string_value(difference->value[SL_OLD]);
    const char *const after = json_string_value(difference->value[SL_NEW]);
    const bool are_flags = before && after && g_str_has_suffix(difference->member, "flags");
    const char *const added = are_flags ? list_extra_words(after, before) : "";
    const char *const removed = are_flags ? list_extra_words(before, after) : "";
    if (*added || *removed)
        return sl_intern_printf("%s%s%s%s%s", *added ? "now have " : "", added,
                                *added && *removed ? ", and " : "", *removed ? "no longer have " : "",
                                removed);
    if (sl_difference_is_of_hash(difference))
        return g_intern_string("changed");
    return sl_intern_printf("was %s, and is now %s", format_value(difference->value[SL_OLD]),
                            format_value(difference->value[SL_NEW]));
}

/* The value of a hash means nothing to a reader, so it is called the compiled code or the contents. */
static const char *name_fact(const sl_difference *difference)
{
    if (!sl_difference_is_of_hash(difference))
        return sl_intern_and_free(g_strdelimit(g_strdup(difference->member), "_", ' '));
    return g_intern_string(g_str_equal(difference->part, "inputs") ? "contents" : "compiled code");
}

static const char *name_owner(const sl_difference *difference)
{
    if (difference->name)
        return difference->name;
    if (g_str_equal(difference->part, "build"))
        return "the harness";
    return g_str_equal(difference->part, "strlab") ? "strlab" : sl_intern_printf("the %s", difference->part);
}

/* One sentence names all that changed in the same way, as in "The flags of go and sso now have -O3." */
void sl_add_setup_differences(sl_node *parent, const sl_report *report)
{
    const GArray *const differences = report->comparison->differences;
    sl_node *const text = sl_add_labelled_text(
        parent, SL_NODE_PARAGRAPH, "What differs", "%s",
        differences->len ? "" : "Nothing in the builds, strategies, inputs or machines.");
    g_autoptr(GPtrArray) sentences = g_ptr_array_new();
    for (guint i = 0; i < differences->len; i++) {
        const char *const fact = name_fact(&g_array_index(differences, sl_difference, i));
        const char *const change = describe_change(&g_array_index(differences, sl_difference, i));
        g_autoptr(GPtrArray) owners = g_ptr_array_new();
        for (guint j = 0; j < differences->len; j++) {
            const sl_difference *const other = &g_array_index(differences, sl_difference, j);
            if (name_fact(other) == fact && describe_change(other) == change)
                sl_names_add(owners, name_owner(other));
        }
        sl_names_add(sentences,
                     sl_intern_printf("The %s of %s %s.", fact, sl_list_names(owners, MAX_NAMES), change));
    }
    for (guint i = 0; i < sentences->len; i++)
        sl_append_text(text, "%s%s", i ? " " : "", (const char *)sentences->pdata[i]);
}
