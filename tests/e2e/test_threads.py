"""The threaded cases and workloads, which CI also runs under ThreadSanitizer."""
import os
import unittest

from recipes import Recipe, blocks
from support import SANITIZED, TESTS, lacks_cpus, pick

# ThreadSanitizer holds back the signals with which libgc stops threads, so CI builds it without `go`.
STRATEGIES = ["go", "eager", "cow", "sso", "hybrid", "prefix", "interned", "rope"]
# A suppression matches a stack, and with a shorter history the stack of the earlier access may be lost.
os.environ["TSAN_OPTIONS"] = f"halt_on_error=1 history_size=7 suppressions='{TESTS}/e2e/glib.suppressions'"


class Threads(Recipe):
    def setUp(self):
        super().setUp()
        self.strategies = [name for name in STRATEGIES if name in self.built_strategies()]

    def test_the_threaded_workloads_agree_with_the_reference(self):
        cells = self.measure("-w share,copy-modify,unshare-race,handoff -p length=8,33,300 -p threads=2 -p modified=25 "
                             "-p dispatch=vtable -s", ",".join(self.strategies))
        if lacks_cpus(cells[0]):
            self.skipTest("it needs two CPUs")
        self.assertEqual([cell["status"] for cell in cells], ["ok"] * 12 * len(self.strategies))

    def test_the_recipe_for_copy_on_write_counts_one_threads_operation_at_each_step(self):
        [command] = blocks("Find where copy-on-write starts to pay")
        self.follow(f"{command.strip()} -p dispatch=vtable --rounds 1 --no-plots -o out")
        cells = self.report("out", "-p length=1k..4k/1k -p threads=2..2")["cells"]
        self.assertEqual([cell["params"]["length"] for cell in cells[::2]], ["1024", "2048", "3072", "4096"])
        if lacks_cpus(cells[0]):
            self.skipTest("it needs two CPUs")
        eager, cow = pick(cells, "eager", length=2048), pick(cells, "cow", length=2048)
        self.assertEqual((eager["copied_bytes_per_op"], cow["copied_bytes_per_op"]), (2048, 512))
        if not SANITIZED:
            self.assertEqual((eager["allocs_per_op"], cow["allocs_per_op"]), (1, 0.25))

    def test_the_conformance_suites_threads_pass(self):
        done = self.strlab("check --no-knobs", *self.strategies, env={"STRLAB_CHECK_ONLY": "threads"})
        self.assertEqual(done.stdout.count("ok      threads"), 3 * len(self.strategies))


if __name__ == "__main__":
    unittest.main()
