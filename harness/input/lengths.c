/* Counts how many strings of an input (a data file) have each length, and sums that up as a histogram and a
 * median. */
#include "input/lengths.h"

#include <stdbool.h>

/* The histogram has a bin for each length up to this, and then one for each doubling. */
enum { LONGEST_EXACT_BIN = 64 };

struct sl_length_counts {
    uint64_t total;
    uint64_t of_short[LONGEST_EXACT_BIN + 1];
    GHashTable *of_long; /* maps each greater length that occurs to its count */
};

sl_length_counts *sl_length_counts_new(void)
{
    sl_length_counts *const counts = g_new0(sl_length_counts, 1);
    counts->of_long = g_hash_table_new(NULL, NULL);
    return counts;
}

void sl_length_counts_free(sl_length_counts *counts)
{
    g_hash_table_unref(counts->of_long);
    g_free(counts);
}

static uint64_t count_of(const sl_length_counts *counts, uint64_t length)
{
    return length <= LONGEST_EXACT_BIN
               ? counts->of_short[length]
               : GPOINTER_TO_SIZE(g_hash_table_lookup(counts->of_long, GSIZE_TO_POINTER(length)));
}

void sl_count_length(uint64_t length, void *data)
{
    sl_length_counts *const counts = data;
    counts->total++;
    if (length <= LONGEST_EXACT_BIN)
        counts->of_short[length]++;
    else
        g_hash_table_insert(counts->of_long, GSIZE_TO_POINTER(length),
                            GSIZE_TO_POINTER(count_of(counts, length) + 1));
}

static int compare_lengths(gconstpointer a, gconstpointer b)
{
    return (GPOINTER_TO_SIZE(a) > GPOINTER_TO_SIZE(b)) - (GPOINTER_TO_SIZE(a) < GPOINTER_TO_SIZE(b));
}

/* Returns the lengths that occur, shortest first. */
static GList *list_lengths(const sl_length_counts *counts)
{
    GList *lengths = g_hash_table_get_keys(counts->of_long);
    for (size_t length = 0; length <= LONGEST_EXACT_BIN; length++)
        if (counts->of_short[length])
            lengths = g_list_prepend(lengths, GSIZE_TO_POINTER(length));
    return g_list_sort(lengths, compare_lengths);
}

/* Each bin is a row [shortest, longest, count]. The lengths must be added shortest first. */
static void add_to_bins(json_t *bins, json_int_t length, json_int_t count)
{
    const json_t *const last = json_array_get(bins, json_array_size(bins) - 1);
    if (last && length <= json_integer_value(json_array_get(last, 1))) {
        json_integer_set(json_array_get(last, 2), json_integer_value(json_array_get(last, 2)) + count);
        return;
    }
    const bool is_exact = length <= LONGEST_EXACT_BIN;
    const json_int_t longest = is_exact ? length : (json_int_t)1 << g_bit_storage((gulong)length - 1);
    json_array_append_new(bins, json_pack("[III]", is_exact ? length : longest / 2 + 1, longest, count));
}

void sl_record_lengths(json_t *description, const char *counted, const sl_length_counts *counts)
{
    json_t *const bins = json_array();
    json_int_t median = 0, length = 0;
    uint64_t shorter = 0;
    g_autoptr(GList) lengths = list_lengths(counts);
    for (const GList *at = lengths; at; at = at->next) {
        length = (json_int_t)GPOINTER_TO_SIZE(at->data);
        const uint64_t count = count_of(counts, (uint64_t)length);
        add_to_bins(bins, length, (json_int_t)count);
        /* Of an even number of strings, the median is the shorter of the middle two. */
        median = 2 * shorter < counts->total ? length : median;
        shorter += count;
    }
    g_autoptr(json_t) members = json_pack("{s{so} s{s{sI sI}}}", "lengths", counted, bins, "exact_lengths",
                                          counted, "median", median, "longest", length);
    json_object_update_recursive(description, members);
}
