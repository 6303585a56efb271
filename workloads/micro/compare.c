/* Compare two strings that were built separately, so that sharing a block cannot answer for them. */
#include <strlab/workload.h>

enum { SL_COMPARE_LENGTH, SL_COMPARE_DIFFER, SL_COMPARE_TEST };
enum { SL_COMPARE_NOWHERE, SL_COMPARE_FIRST, SL_COMPARE_LAST };

static struct {
    sl_sources left, right;
    bool orders;
} sl_comparison;

static uint64_t sl_compare_prepare(const sl_job *job)
{
    const sl_sources left = sl_new_sources(job->values[SL_COMPARE_LENGTH], job->seed);
    const uint64_t differ = job->values[SL_COMPARE_DIFFER].low;
    char *const twin = (char *)sl_new_table(job->values[SL_COMPARE_LENGTH].high, 1);
    const sl_sources right = {left.samples, sl_new_handles(left.samples.count)};
    for (size_t i = 0; i < left.samples.count; i++) {
        const sl_bytes bytes = left.samples.bytes[i];
        memcpy(twin, bytes.data, bytes.len);
        if (bytes.len && differ != SL_COMPARE_NOWHERE)
            twin[differ == SL_COMPARE_FIRST ? 0 : bytes.len - 1] = '\0';
        sl_init_source(sl_at(right.strings, i), sl_bytes_of(twin, bytes.len));
    }
    sl_comparison.left = left;
    sl_comparison.right = right;
    sl_comparison.orders = job->values[SL_COMPARE_TEST].low;
    return left.samples.operations;
}

SL_INLINE uint64_t sl_compare_each(bool orders)
{
    const sl_sources left = sl_comparison.left, right = {left.samples, sl_comparison.right.strings};
    uint64_t sum = 0;
    for (size_t i = 0; i < left.samples.operations; i++) {
        const sl_str *const a = sl_source(&left, i), *const b = sl_source(&right, i);
        sl_observe(a);
        if (orders) {
            const int order = sl_compare(a, b);
            sum += (order > 0) + 2U * (order == 0);
        } else {
            sum += sl_equal(a, b);
        }
    }
    sl_audit_sources(&left);
    sl_audit_sources(&right);
    return sum;
}

SL_PASS uint64_t sl_compare_pass(unsigned thread)
{
    (void)thread;
    return sl_comparison.orders ? sl_compare_each(true) : sl_compare_each(false);
}

SL_WORKLOAD(.name = "compare", .operation = "Compare two separately built strings",
            .params = {SL_LENGTH_PARAM("length", SL_USUAL_LENGTHS),
                       SL_CHOICE_PARAM("differ", "none,first", "none,first,last"),
                       SL_CHOICE_PARAM("test", "equal", "equal,order")},
            .prepare = sl_compare_prepare, .pass = sl_compare_pass, .activity = "comparing",
            .meanings = {{"differ=none", "the strings are equal"},
                         {"differ=first", "the first bytes differ"},
                         {"differ=last", "the last bytes differ"},
                         {"test=equal", "testing for equality"},
                         {"test=order", "testing the order"}});
