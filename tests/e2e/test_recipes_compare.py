"""The manual's recipe for comparing two runs."""
import unittest

from recipes import Recipe, blocks
from support import needs_real_malloc, pick, strict_json


@needs_real_malloc
class CompareTwoRuns(Recipe):
    def test_a_worse_growth_rule_shows_in_the_counts(self):
        measure, gate = blocks("Compare two runs")
        shown = " ".join(self.follow(measure).stdout.split())
        self.assertIn("The compiled code of mine changed.", shown)
        self.assertRegex(shown, r"allocations from \d+ to \d+")
        cells = strict_json(self.strlab("compare before after --format json").stdout)["cells"]
        mine, eager = pick(cells, "mine"), pick(cells, "eager")
        self.assertGreater(mine["new_allocs_per_op"], 10 * mine["old_allocs_per_op"])
        self.assertEqual((mine["baseline"], eager["counts_changed"]), ("eager", 0))
        self.follow(gate, statuses=(0, 1, 3))  # which of them depends on the timings
        self.assertIn("## append, against eager", (self.folder / "comparison.md").read_text())


if __name__ == "__main__":
    unittest.main()
