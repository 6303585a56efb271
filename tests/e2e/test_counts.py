"""Exact counts, each worked out from a strategy's layout and its allocator's rules."""
import unittest

from support import Case, counts_of, lacks_cpus, module, needs_real_malloc, pick


def glibc_block(size):
    """Eight bytes of header, rounded up to 16, and never under 32."""
    return max(32, (size + 8 + 15) // 16 * 16)


def figures(cell, names):
    return [cell[name + "_per_op"] for name in names.split()]


class Counts(Case):
    def measure(self, line, *words, dispatch="vtable", **options):
        """Counts do not depend on the dispatch, and this one compiles no module for each pair."""
        return super().measure(f"-p dispatch={dispatch} {line}", *words, **options)

    @needs_real_malloc
    def test_bytes_are_the_allocators_footprint(self):
        cells = self.measure("-s eager,cow,go -w create -p length=24,25 -p escapes=true")
        for strategy, length, expected in [("eager", 24, [1, 32, 24, 24]), ("eager", 25, [1, 48, 25, 25]),
                                           ("cow", 25, [1, 64, 49, 25]), ("go", 25, [1, 32, 25, 25])]:
            cell = pick(cells, strategy, length=length)
            self.assertEqual(figures(cell, "allocs bytes requested_bytes copied_bytes"), expected, cell)
            self.assertEqual(cell["memory_basis"], "modelled" if strategy == "go" else "measured")

    def test_sso_allocates_only_past_its_inline_capacity(self):
        cells = self.measure("-s sso -w create -p length=22,23,24,0..63 -p escapes=true")
        self.assertEqual([cell["allocs_per_op"] for cell in cells], [0, 0, 1, 40 / 64])

    def test_a_shared_copy_costs_two_atomics_and_a_sole_owner_none(self):
        cells = self.measure("-s cow,cow-local,eager -w copy,create -p length=100 -p escapes=true")
        names = "allocs copied_bytes atomics"
        self.assertEqual(figures(pick(cells, "cow", "copy"), names), [0, 0, 2])
        self.assertEqual(figures(pick(cells, "cow", "create"), names), [1, 100, 0])
        self.assertEqual(figures(pick(cells, "cow-local", "copy"), names), [0, 0, 0])
        self.assertEqual(figures(pick(cells, "eager", "copy"), names), [1, 100, 0])

    def test_cow_copies_only_the_modified_share(self):
        cells = self.measure("-s cow -w copy-modify -p length=1000 -p modified=0,7,100")
        self.assertEqual([figures(cell, "allocs copied_bytes") for cell in cells],
                         [[0, 0], [0.07, 70], [1, 1000]])

    @needs_real_malloc
    def test_footprint_is_handles_and_blocks(self):
        cells = self.measure("-s eager,cow,sso,sso63 -w footprint -p length=8,100 -p count=500")
        for strategy, handle, header, inline in [("eager", 24, 0, 0), ("cow", 8, 24, 0), ("sso", 24, 0, 23),
                                                 ("sso63", 64, 0, 63)]:
            for length in (8, 100):
                cell = pick(cells, strategy, length=length)
                held = 500 * (handle + (glibc_block(header + length) if length > inline else 0))
                self.assertEqual([cell["handle_bytes"], cell["retained_bytes"], cell["peak_heap_bytes"]],
                                 [handle, held, held], cell)

    def test_a_go_slice_is_free_but_pins_its_parent(self):
        cells = self.measure("-s go,sso -w slice,retain -p length=10000 -p keep=16 -p count=100")
        self.assertEqual(figures(pick(cells, "go", "slice"), "allocs copied_bytes"), [0, 0])
        self.assertEqual(figures(pick(cells, "sso", "slice"), "allocs copied_bytes"), [1, 5000])
        self.assertEqual(pick(cells, "go", "retain")["retained_bytes"], 100 * (16 + 10240))
        self.assertEqual(pick(cells, "sso", "retain")["retained_bytes"], 100 * 24)

    def test_go_joins_n_parts_with_one_block_and_a_chain_with_one_a_link(self):
        cells = self.measure("-s go -w concat -p length=400 -p parts=4 -p empty=0,3 -p form=nway,chain")
        self.assertEqual([figures(cell, "allocs copied_bytes") for cell in cells],
                         [[1, 400], [3, 200 + 300 + 400], [0, 0], [0, 0]])

    def test_go_appending_is_quadratic_and_building_is_not(self):
        cells = self.measure("-s go -w append,build -p length=1000 -p piece=100")
        self.assertGreaterEqual(pick(cells, "go", "append")["copied_bytes_per_op"], sum(range(200, 1001, 100)))
        self.assertEqual(pick(cells, "go", "build")["bytes_per_op"], 112 + 224 + 448 + 768 + 1152)

    def test_go_growth_rules_differ_where_the_claim_says(self):
        cells = self.measure("-s go,go117,go-tutorial -w build -p length=1500 -p piece=1")
        for strategy, after_512 in [("go", [896, 1408, 2048]), ("go117", [1024, 1280, 1792]),
                                    ("go-tutorial", [1023, 2047])]:
            series = pick(cells, strategy)["metrics"]["capacity by length"]
            self.assertEqual(sorted({y for _, y in series if y > 512}), after_512, strategy)

    def test_borrowing_is_free_only_where_a_strategy_can_borrow(self):
        cells = self.measure("-s go,eager -w create -p length=1000 -p source=borrowed -p escapes=true")
        self.assertEqual([figures(cell, "allocs copied_bytes") for cell in cells], [[0, 0], [1, 1000]])

    def test_counts_of_share_are_for_one_threads_operation(self):
        cells = self.measure("-s cow,eager -w share -p length=100 -p threads=1,2")
        for cell in (cell for cell in cells if not lacks_cpus(cell)):
            self.assertEqual(figures(cell, "allocs atomics"), [0, 2] if cell["strategy"] == "cow" else [1, 0])

    def test_an_unshare_race_reports_how_often_both_copied(self):
        cells = self.measure("-s cow,eager,go -w unshare-race -p length=100")
        if lacks_cpus(cells[0]):
            self.skipTest("it needs two CPUs")
        cow, eager, go = (cell["metrics"]["both_copied_rate"] for cell in cells)
        self.assertEqual((eager, go), (0, 1))
        self.assertTrue(0 <= cow <= 1)
        self.assertTrue(2 <= cells[0]["allocs_per_op"] <= 3)

    def test_work_that_a_plugin_does_not_count_is_null(self):
        cell = pick(self.measure("-s sso -w copy -p length=25 --plugin", module("plain")), "plain")
        self.assertEqual(figures(cell, "allocs requested_bytes copied_bytes atomics"), [1, 26, None, None])

    def test_a_cell_lists_the_default_slots_that_its_pass_used(self):
        cells = self.measure("-s eager -w concat,copy -p length=400 -p parts=16 -p form=nway -p escapes=true "
                             "-p source=bytes --plugin", module("plain"))
        self.assertEqual(pick(cells, "plain", "concat")["default_slots"], "append,concat,reserve")
        self.assertEqual(pick(cells, "eager", "concat")["default_slots"], "")
        self.assertEqual(pick(cells, "plain", "copy")["default_slots"], "")

    def assert_peers_are_counted(self, allocator):
        self.require_allocator(allocator)
        peers = ["eager", "libstdcxx", "libcxx", "libstdcxx-cow", "sds", "gstring"]
        chosen = ",".join(name for name in self.built_strategies() if name in peers)
        cells = self.measure(f"-s {chosen} -w create -p length=128 -p escapes=true -p allocator={allocator}")
        for cell in cells:
            self.assertIn(cell["allocs_per_op"], [1, 2] if cell["strategy"] == "gstring" else [1], cell)
            self.assertGreaterEqual(cell["bytes_per_op"], cell["requested_bytes_per_op"], cell)
            self.assertGreaterEqual(cell["requested_bytes_per_op"], 128, cell)
        # Only glibc puts a header before each block, so this also shows which allocator served.
        self.assertEqual(pick(cells, "eager")["bytes_per_op"], 144 if allocator == "system" else 128)

    @needs_real_malloc
    def test_peers_are_counted_under_glibc(self):
        self.assert_peers_are_counted("system")

    @needs_real_malloc
    def test_peers_are_counted_under_mimalloc(self):
        self.assert_peers_are_counted("mimalloc")

    @needs_real_malloc
    def test_peers_are_counted_under_jemalloc(self):
        self.assert_peers_are_counted("jemalloc")

    def test_neither_order_nor_process_changes_a_count(self):
        line = "-w copy-modify,footprint -p length=0..64 -p modified=25 -s"
        forward = self.measure(line, "go,eager,cow,sso")
        self.assertEqual(counts_of(self.measure(line, "sso,cow,eager,go")), counts_of(forward))
        single = self.measure(line, "go,eager,cow,sso", "-p", "process=single")
        self.assertEqual(list(counts_of(single).values()), list(counts_of(forward).values()))

    def test_the_optimiser_leaves_the_work_in(self):
        short, long = self.measure("-s eager -w copy -p length=8,1m", dispatch="inline", rounds=3)
        self.assertGreater(long["ns_per_op"], 10 * short["ns_per_op"])

    def test_collections_fall_inside_gos_timed_rounds(self):
        [cell] = self.measure("-s go -w create -p length=1000 -p escapes=true", dispatch="inline", rounds=2)
        self.assertGreaterEqual(cell["collections"], 2)


if __name__ == "__main__":
    unittest.main()
