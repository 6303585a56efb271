"""The example of docs/writing-a-strategy.md, a plugin that is `eager` but borrows literals."""
import re
import shutil
import unittest

from support import Case, manual, needs_real_malloc, pick

EXAMPLE = manual() / "examples" / "literal.c"
BESIDE_EAGER = "--plugin literal.c -s eager -p dispatch=vtable"


class Literals(Case):
    def setUp(self):
        super().setUp()
        shutil.copy(EXAMPLE, self.folder)

    def test_the_guide_quotes_the_example(self):
        section = (manual() / "writing-a-strategy.md").read_text().split("### Literals")[1]
        self.assertIn(re.search(r"```c\n(.*?)```", section, re.S)[1], EXAMPLE.read_text())

    def test_the_example_conforms(self):
        """The random sequences borrow strings, and then copy and change them."""
        done = self.strlab("check literal.c", env={"STRLAB_CHECK_ONLY": "random sequences"})
        self.assertRegex(done.stdout, "ok +random sequences")

    @needs_real_malloc
    def test_one_group_of_the_default_run_tells_it_from_eager(self):
        cells = self.measure(f"default {BESIDE_EAGER} -w copy")
        differing = [(eager["params"]["source"], round(eager["allocs_per_op"] * 65, 3), literal["allocs_per_op"])
                     for eager, literal in zip(cells[::2], cells[1::2])
                     if eager["allocs_per_op"] != literal["allocs_per_op"]]
        # Of the 65 lengths in 0..64, only the empty string needs no block.
        self.assertEqual(differing, [("borrowed", 64, 0)])
        summary = self.strlab("report --summary", self.last).stdout
        self.assertRegex(summary, r"(?s)\n copy\n.*\n copy source=borrowed\n")

    @needs_real_malloc
    def test_template_makes_four_literals_for_each_record(self):
        self.write("text", "first and last\n")
        cells = self.measure(f"{BESIDE_EAGER} -w template --input text -p source=bytes,cstr,borrowed")
        held = pick(cells, "eager", source="bytes")["allocs_per_op"]
        self.assertEqual([(cell["strategy"], cell["params"]["source"], cell["allocs_per_op"] - held) for cell in cells],
                         [("eager", "bytes", 0), ("literal", "bytes", 0), ("eager", "cstr", 4), ("literal", "cstr", 4),
                          ("eager", "borrowed", 4), ("literal", "borrowed", 0)])


if __name__ == "__main__":
    unittest.main()
