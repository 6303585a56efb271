"""Every workload agrees with the reference model when it is inlined into each strategy."""
import unittest

from support import VARIANTS
from test_workloads import EVERY_PATH, RUN_ALONE, EdgeCases, ThreadedEdgeCases, WorkloadCase

OPTIMISED = EVERY_PATH | {"eager", "sso"}


class InlinedCase(WorkloadCase):
    dispatch = ["-p", "dispatch=inline"]

    def test_the_main_strategies(self):
        self.assert_every_workload_runs([name for name in self.built_strategies() if name in OPTIMISED], "inline")

    def test_the_other_strategies(self):
        """At -Og, since optimising them all would take minutes."""
        names = [name for name in self.built_strategies() if name not in VARIANTS | OPTIMISED]
        self.assert_every_workload_runs(names, "inline", "--cflags=-Og")


class Inlined(InlinedCase, EdgeCases):
    pass


class Threaded(InlinedCase, ThreadedEdgeCases):
    def choose_workloads(self):
        return RUN_ALONE


if __name__ == "__main__":
    unittest.main()
