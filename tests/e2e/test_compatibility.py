"""What each release wrote or built still works. The files in fixtures/ never change."""
import json
import re
import shutil
import unittest

from support import BUILT, TESTS, Case, needs_real_malloc, pick

RELEASES = [TESTS / "fixtures" / name for name in ("format-1", "format-2")]
PROGRAMS = [TESTS / "fixtures" / name for name in ("program-2", "program-edit")]
PROFILES = [TESTS / "fixtures" / name for name in ("profile-1", "profile-time")]
RELEASE_1_0, REVISION = TESTS / "fixtures" / "release-1.0", TESTS / "fixtures" / "program-revision"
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
        for release in [*RELEASES, RELEASE_1_0, *PROGRAMS, REVISION, *PROFILES]:
            self.assert_holds(self.report(release / "results"), stored_report(release), release.name)

    def stored_answer(self, release):
        return " ".join(self.strlab("report --answer", release / "results").stdout.split())

    def test_stored_histograms_and_series_keep_their_values(self):
        cell = pick(self.report(RELEASE_1_0 / "results")["cells"], "go", "churn")
        fields = ["call_p50_ns", "call_p99_ns", "call_p999_ns", "call_max_ns", "calls_timed", "empty_call_max_ns"]
        self.assertEqual([cell[field] for field in fields], [30, 40, 447, 1574148, 1145760, 3234414])
        self.assertEqual({name: (len(points), points[-1]) for name, points in cell["metrics"].items()},
                         {"live bytes by operations": (61, [60, 96]),
                          "resident bytes by operations": (61, [60, 184352])})

    def test_the_answer_quotes_the_stored_manifest(self):
        answer = self.stored_answer(RELEASE_1_0)
        for words in ("hoard: hoarding strings", "varies between runs",
                      "SSO_INLINE, a compile-time option of sso: Bytes of text that fit inside the string object",
                      "The median is 25 bytes long and the longest 43"):
            self.assertIn(words, answer)

    @unittest.skipUnless(shutil.which("gnuplot"), "it needs gnuplot")
    def test_the_page_quotes_the_stored_layouts_and_meanings(self):
        self.strlab("plot -w churn -o page", RELEASE_1_0 / "results")
        page = (self.folder / "page" / "index.html").read_text()
        for words in ("16-byte string object holds a pointer and the length", "up to 20 strings are alive"):
            self.assertIn(words, page)

    def test_a_stored_comparison_with_a_revision_gives_its_answer(self):
        answer = self.stored_answer(REVISION)
        for words in ("Compared with 'HEAD', a run takes 10.4% less time", "not compared: stamp.txt",
                      "the builds sharing one CPU"):
            self.assertIn(words, answer)

    def test_each_name_in_a_profiles_costs_keeps_its_operation(self):
        names = {"create": "create create-from-c-string move", "copy": "copy", "slice": "substring slice-of-view",
                 "concat": "concat", "append": "append append-character", "edit": "edit", "search": "search",
                 "compare": "compare compare-with-c-string tree-lookup linear-lookup", "hash": "hash",
                 "stream": "stream stream-write stream-setup", "access": "access", "drop": "drop"}
        expected = [(name, operation) for operation in names for name in names[operation].split()]
        path = shutil.copytree(PROFILES[-1] / "results", self.folder / "copy") / "string-profile.json"
        profile = json.loads(path.read_text())
        profile["lines"] = [profile["lines"][0] | {"file": name, "costs": {name: {"work": 1}}} for name, _ in expected]
        path.write_text(json.dumps(profile))
        self.assertCountEqual([(site["file"], site["operation"]) for site in self.report("copy")["sites"]], expected)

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

    @needs_real_malloc
    def test_the_tables_of_release_1_0_are_read_to_their_ends(self):
        [cell] = self.measure("-s pool --plugin", BUILT / "abi" / "pool.so",
                              "-w", TESTS / "fixtures" / "workload-1" / "hoard.c")
        # Each of the four strings has a handle of 16 bytes, and a block of 64 in a heap of 64 KiB.
        self.assertEqual(cell["metrics"]["live bytes by strings"], [[1, 80], [2, 160], [3, 240], [4, 320]])
        self.assertEqual([cell["peak_heap_bytes"], cell["peak_live_bytes"], cell["compared_peak_bytes"]],
                         [65536 + 4 * 16, 320, 320])
        manifest = self.manifest(self.last)
        self.assertEqual(manifest["strategies"]["pool"]["layout"], "a block and the length")
        self.assertEqual(manifest["workloads"]["hoard"]["activity"], "hoarding strings")
        self.assertEqual(manifest["workloads"]["hoard"]["meanings"],
                         {"count": "{} strings are kept", "drop=oldest": "the oldest is dropped first"})
        self.assertIn('"counts_race":true', (self.folder / self.last / "samples-1-of-1.jsonl").read_text())

    def test_the_stored_experiment_of_release_1_0_plans_the_same_cells(self):
        planned = self.strlab("run --dry-run", RELEASE_1_0 / "study.ini").stdout
        for cell in stored_report(RELEASE_1_0)["cells"]:
            self.assertRegex(planned, f"(?m)^{re.escape(cell['strategy'])} +{cell['workload']} count=")


if __name__ == "__main__":
    unittest.main()
