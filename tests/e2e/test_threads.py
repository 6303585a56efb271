"""The threaded cases and workloads, which CI also runs under ThreadSanitizer."""
import os
import unittest

from support import TESTS, Case, lacks_cpus

# ThreadSanitizer holds back the signals with which libgc stops threads, so CI builds it without `go`.
STRATEGIES = ["go", "eager", "cow", "sso", "hybrid", "prefix", "interned", "rope"]
# A suppression matches a stack, and with a shorter history the stack of the earlier access may be lost.
os.environ["TSAN_OPTIONS"] = f"halt_on_error=1 history_size=7 suppressions='{TESTS}/e2e/glib.suppressions'"


class Threads(Case):
    def setUp(self):
        super().setUp()
        self.strategies = [name for name in STRATEGIES if name in self.built_strategies()]

    def test_the_threaded_workloads_agree_with_the_reference(self):
        cells = self.measure("-w share,unshare-race,handoff -p length=8,33,300 -p threads=2 -p dispatch=vtable -s",
                             ",".join(self.strategies))
        if lacks_cpus(cells[0]):
            self.skipTest("it needs two CPUs")
        self.assertEqual([cell["status"] for cell in cells], ["ok"] * 9 * len(self.strategies))

    def test_the_conformance_suites_threads_pass(self):
        done = self.strlab("check --no-knobs", *self.strategies, env={"STRLAB_CHECK_ONLY": "threads"})
        self.assertEqual(done.stdout.count("ok      threads"), 3 * len(self.strategies))


if __name__ == "__main__":
    unittest.main()
