"""Live and resident memory, at the peak and over time."""
import unittest

from support import BUILT, Case, needs_real_malloc, pick

LIVE, RESIDENT = "live bytes by operations", "resident bytes by operations"
MIB = 1 << 20
# Makes 8,192 strings of 1,500 bytes, drops every other one, and then drops the rest.
HOLES = """
#include <strlab/workload.h>

enum { HOLES_COUNT = 8192 };

static sl_str *holes_strings;

static uint64_t holes_prepare(const sl_job *job)
{
    (void)job;
    holes_strings = sl_new_handles(HOLES_COUNT);
    sl_new_table(32, 1 << 20);
    return HOLES_COUNT;
}

SL_PASS uint64_t holes_pass(unsigned thread)
{
    static const char bytes[1500] = "";
    (void)thread;
    for (size_t i = 0; i < HOLES_COUNT; i++)
        sl_must(sl_init(sl_at(holes_strings, i), sl_bytes_of(bytes, sizeof bytes)));
    sl_report_memory("stage", 1);
    for (size_t stage = 2; stage <= 3; stage++) {
        for (size_t i = stage % 2; i < HOLES_COUNT; i += 2)
            sl_drop(sl_at(holes_strings, i));
        sl_report_memory("stage", (double)stage);
        sl_report_point("own by stage", (double)stage, 5);
    }
    return 0;
}

SL_WORKLOAD(.name = "holes", .operation = "Leave a hole", .prepare = holes_prepare, .pass = holes_pass);
"""


class Memory(Case):
    def measure(self, line, *words, **options):
        return super().measure(f"-p dispatch=vtable {line}", *words, **options)

    @needs_real_malloc
    def test_holes_stay_resident_until_the_allocator_can_give_them_back(self):
        [cell] = self.measure("-s eager -w", self.write("holes.c", HOLES))
        all_strings = 8192 * (24 + 1520)
        self.assertEqual(cell["metrics"]["live bytes by stage"], [[1, all_strings], [2, all_strings / 2], [3, 0]])
        self.assertEqual(cell["metrics"]["own by stage"], [[2, 5], [3, 5]])
        full, with_holes, empty = (y for _, y in cell["metrics"]["resident bytes by stage"])
        self.assertAlmostEqual(full, all_strings, delta=MIB / 4)
        self.assertAlmostEqual(with_holes, all_strings - 4096 * 24, delta=MIB / 4)
        self.assertLess(empty, MIB / 2)

    def test_two_names_for_x_are_refused(self):
        two_names = HOLES.replace('"stage", 1', '"start", 1')
        [cell] = self.measure("-s eager -w", self.write("holes.c", two_names), status=1)
        self.assertIn("'start' and 'stage'", cell["message"])

    def test_churn_drifts_from_the_inputs_shortest_lines_to_its_longest(self):
        self.write("lines", "".join("x" * (32 if i % 2 else 208) + "\n" for i in range(100)))
        [cell] = self.measure("-s go -w churn -p count=100 -p replacements=30000 --input lines")
        live = dict(cell["metrics"][LIVE])
        self.assertEqual(list(live), [x for x, _ in cell["metrics"][RESIDENT]])
        self.assertEqual([live[0], live[100]], [0, 100 * (16 + 32)])
        self.assertTrue(90 * (16 + 208) < live[30100] <= 100 * (16 + 208), live[30100])
        self.assertEqual(max(live), cell["operations_per_pass"])
        self.assertEqual([live[max(live)], cell["retained_bytes"]], [10 * (16 + 208)] * 2)

    @needs_real_malloc
    def test_churn_runs_on_each_allocator(self):
        self.require_allocator("mimalloc")
        self.require_allocator("jemalloc")
        cells = self.measure("-s eager -w churn -p count=20000 -p replacements=40000 "
                             "-p allocator=system,mimalloc,jemalloc")
        for cell in cells:
            (_, live), (_, resident) = (cell["metrics"][name][-1] for name in (LIVE, RESIDENT))
            self.assertGreater(resident, 2 * live, cell["params"])
        self.assertIn("resident at end", self.strlab("report", self.last).stdout)

    @needs_real_malloc
    def test_go_is_compared_on_live_bytes_where_its_minimum_heap_decides_the_peak(self):
        cells = self.measure("-s go,eager -w create,append -p length=1000 -p piece=500 -p escapes=true")
        self.assertGreater(pick(cells, "go", "create")["peak_heap_bytes"], 3 * MIB)
        for strategy, workload, live in [("go", "create", 16 + 1024), ("eager", "create", 24 + 1008),
                                         ("go", "append", 16 + 512 + 1024)]:
            cell = pick(cells, strategy, workload)
            self.assertEqual([cell["peak_live_bytes"], cell["compared_peak_bytes"]], [live, live], cell)
        [score] = [score for score in self.report(self.last, "--summary -s go")["summary"] if score["row"] == "create"]
        self.assertAlmostEqual(score["peak"], (16 + 1024) / (24 + 1008))
        self.assertIn("live B", self.strlab("report", self.last).stdout)
        self.assertRegex(self.strlab("report --map", self.last).stdout, r"create.*\n.* a tie +\(without go's garbage")

    @needs_real_malloc
    def test_go_is_compared_on_its_peak_where_the_live_bytes_decide_it(self):
        below, above = self.measure("-s go -w footprint -p length=1000 -p count=1900,2500")
        self.assertEqual([below["peak_live_bytes"], above["peak_live_bytes"]], [1900 * 1040, 2500 * 1040])
        self.assertEqual(below["compared_peak_bytes"], below["peak_live_bytes"])
        self.assertEqual(above["compared_peak_bytes"], above["peak_heap_bytes"])
        self.assertGreater(above["peak_heap_bytes"], above["peak_live_bytes"])

    def test_a_block_from_malloc_is_live_beside_a_collected_heap(self):
        [cell] = self.measure("-s go -w to-cstr -p length=100")
        self.assertGreater(cell["peak_live_bytes"], cell["retained_bytes"] + 100)
        self.assertEqual(cell["peak_live_bytes"], cell["peak_heap_bytes"])

    def test_a_table_that_outlives_a_pass_is_not_live_before_the_first(self):
        [cell] = self.measure("-s interned -w churn -p count=20000 -p replacements=100")
        self.assertLess(cell["metrics"][LIVE][0][1], cell["retained_bytes"] / 10)

    @needs_real_malloc
    def test_a_pools_free_space_is_not_called_live(self):
        cells = self.measure("-s eager -w churn -p count=100 -p replacements=100 --plugin",
                             BUILT / "e2e" / "one_mapping.so")
        pool = pick(cells, "plain")
        self.assertEqual([list(pool["metrics"]), pool["peak_live_bytes"]], [[RESIDENT], None])
        self.assertEqual(pool["compared_peak_bytes"], pool["peak_heap_bytes"])


if __name__ == "__main__":
    unittest.main()
