"""What each release wrote or built still works. The files in fixtures/ never change."""
import json
import shutil
import unittest

from support import BUILT, TESTS, Case, needs_real_malloc, pick

RELEASES = [TESTS / "fixtures" / name for name in ("format-1", "format-2")]
PROGRAMS = [TESTS / "fixtures" / name for name in ("program-2", "program-edit")]
# Parameters that came later, with the values that give the earlier behaviour.
IMPLIED = {"read": "ends", "text": "words", "prefix-length": "3", "working-set": "0"}
IMPLIED_FOR = {"copy": {"source": "bytes"}, "template": {"source": "bytes"}, "copy-modify": {"threads": "1"}}


def stored_report(release):
    return json.loads((release / "report.json").read_text())


class Compatibility(Case):
    def assert_holds(self, now, then, where):
        """Later versions may add fields, but neither drop nor change one."""
        if isinstance(then, dict):
            for key in then.keys() - {"description", "warnings", "remedy"}:
                self.assert_holds(now[key], then[key], f"{where}.{key}")
        elif isinstance(then, list):
            self.assertEqual(len(now), len(then), where)
            for index, pair in enumerate(zip(now, then)):
                self.assert_holds(*pair, f"{where}[{index}]")
        else:
            self.assertEqual(now, then, where)

    def test_stored_results_give_the_same_report(self):
        for release in [*RELEASES, *PROGRAMS, TESTS / "fixtures" / "profile-1"]:
            self.assert_holds(self.report(release / "results"), stored_report(release), release.name)

    @needs_real_malloc
    def test_a_stored_copy_has_the_source_that_a_new_one_has_by_default(self):
        stored = RELEASES[-1] / "results"
        cells = self.report(stored, "-w copy")["cells"]
        self.assertNotIn("source", cells[0]["params"])
        self.assertEqual(self.report(stored, "-w copy -p source=bytes")["cells"], cells)
        self.refused("report -w copy -p source=borrowed", stored, naming=["'borrowed'", "bytes"])
        self.measure("-w copy -p source=bytes,borrowed", RELEASES[-1] / "study.ini")
        compared = json.loads(self.strlab("compare -w copy --counts-only --format json", stored, self.last).stdout)
        self.assertEqual(len(compared["cells"]), len(cells))

    @unittest.skipUnless(shutil.which("gnuplot"), "it needs gnuplot")
    def test_stored_results_can_be_plotted(self):
        for release in RELEASES:
            self.strlab(f"plot -o {release.name}", release / "results")
            [figure] = (self.folder / release.name / "plots").glob("copy-time*.svg")
            self.assertIn("<svg", figure.read_text())

    def test_the_stored_experiments_and_their_inputs_give_the_same_cells(self):
        def work(cells):
            return [(cell["strategy"], cell["workload"], cell["status"],
                     cell["params"].items() - IMPLIED.items() - IMPLIED_FOR.get(cell["workload"], {}).items(),
                     cell["operations_per_pass"] if "input" in cell["params"] else None) for cell in cells]

        # A run of over two workloads would compile all the workloads for each strategy, so these are run in parts.
        all_parts = [["copy,build", "retain,word-count", "replay"], ["copy,sort", "tokenize,phrases"]]
        for release, parts in zip(RELEASES, all_parts, strict=True):
            now = [cell for part in parts for cell in self.measure(f"-w {part}", release / "study.ini")]
            self.assertEqual(work(now), work(stored_report(release)["cells"]))

    @unittest.skipUnless(shutil.which("g++"), "it needs g++")
    def test_the_stored_program_section_plans_the_same_cells(self):
        for program in PROGRAMS:
            planned = self.strlab("run --dry-run", program / "study.ini").stdout
            for cell in stored_report(program)["cells"]:
                self.assertRegex(planned, f"(?m)^{cell['strategy']} +program input={cell['params']['input']}$")

    def test_a_plugin_built_against_the_first_header_conforms_and_runs(self):
        plugin = BUILT / "abi" / "frozen.so"
        self.strlab("check", plugin)
        cells = self.measure("-s sso -w copy,word-count -p length=40 --plugin", plugin)
        self.assertEqual(pick(cells, "plain", "copy")["requested_bytes_per_op"], 41)
        self.assertEqual(pick(cells, "plain", "word-count")["status"], "ok")


if __name__ == "__main__":
    unittest.main()
