"""The manual's recipe for a workload in one file, and what can go wrong with one."""
import shutil
import unittest

from recipes import Recipe, blocks
from support import SANITIZED, TESTS, lacks_cpus, pick

HEADING = "Your own workload"
TINY = """
#include <unistd.h>
#include <strlab/workload.h>
static uint64_t tiny_fault, tiny_passes;
static uint64_t tiny_prepare(const sl_job *job) { tiny_fault = job->values[0].low; return tiny_fault != 4; }
SL_PASS uint64_t tiny_pass(unsigned thread)
{
    sl_local s;
    if (tiny_fault == 1)
        abort();
    sl_must(sl_init(sl_str_in(&s), sl_bytes_of("0123456789", 10)));
    return sl_read_and_drop(sl_str_in(&s)) + thread +
           (tiny_fault == 2 ? tiny_passes++ : tiny_fault == 3 ? (uint64_t)getpid() : 0);
}
SL_WORKLOAD(.name = "tiny", .operation = "Make a string",
            .params = {SL_CHOICE_PARAM("fault", "none", "none,crash,drift,pid,idle")},
            .prepare = tiny_prepare, .pass = tiny_pass);
"""


class OwnWorkload(Recipe):
    def test_the_template_is_measured_drawn_and_named_in_an_experiment(self):
        self.follow(blocks(HEADING)[0].strip() + " -s eager,sso --rounds 1")
        cells = self.report("results/latest")["cells"]
        self.assertEqual([(cell["workload"], cell["status"]) for cell in cells], [("job", "ok")] * 6)
        self.assertEqual(pick(cells, "eager", length=4)["allocs_per_op"], 1)
        self.assertLess(pick(cells, "sso", length=4)["allocs_per_op"], 0.7)
        self.assertEqual(pick(cells, "sso", length=64)["allocs_per_op"], 1)
        if shutil.which("gnuplot"):
            self.assertTrue(list(self.folder.glob("results/latest/plots/job-time*.svg")))

        self.write("study/study.ini", blocks(HEADING, "ini")[0])
        (self.folder / "job.c").rename(self.folder / "study" / "job.c")
        self.write("names.txt", "Ann\nBea\n")
        cells = self.measure("study/study.ini -s sso --input names.txt")
        self.assertEqual([(cell["params"]["keep"], cell["operations_per_pass"]) for cell in cells],
                         [("10", 2), ("10000", 2)])

    def test_it_runs_on_a_plugin_and_a_peer_by_either_dispatch(self):
        self.write("tiny.c", TINY)
        self.strlab("new mine")
        peer = "libstdcxx" if shutil.which("c++") else "sso"
        cells = self.measure(f"-w tiny.c -s {peer} --plugin mine.c -p dispatch=inline,vtable")
        self.assertEqual([(cell["status"], cell["allocs_per_op"]) for cell in cells], [("ok", 0), ("ok", 1)] * 2)

    def test_a_faulty_workload_costs_only_its_own_groups(self):
        self.write("tiny.c", TINY)
        cells = self.measure("-w tiny.c -s sso -p fault=crash,drift,pid,idle,none", status=1)
        self.assertEqual([cell["status"] for cell in cells], ["crashed", "wrong", "wrong", "crashed", "ok"])
        for cell, cause in zip(cells, ["the workload failed", "not deterministic: two passes",
                                       "not deterministic: two processes", "no operations"]):
            self.assertIn(cause, cell["message"])

    def test_a_changed_workload_is_neither_resumed_nor_compared(self):
        self.write("tiny.c", TINY)
        self.measure_into("old", "-w tiny.c -s eager")
        if not SANITIZED:  # Clang then reads a list of functions to ignore, which counts as a header
            self.assertIsNone(self.manifest("old")["workloads"]["tiny"]["headers_sha256"], "it has no header")
        self.write("tiny.c", TINY.replace('"0123456789", 10', '"012", 3'))
        self.refused("run -w tiny.c -s eager --rounds 1 -o old", naming=["the workload 'tiny' has changed"])
        self.assertEqual(self.measure_into("new", "-w tiny.c -s eager")[0]["requested_bytes_per_op"], 3)
        self.refused("compare old new", naming=["sanitizer" if SANITIZED else "tiny"])

    def test_a_changed_header_is_a_changed_workload_wherever_it_lies(self):
        def measure_into(folder, source="tiny.c"):
            return self.measure_into(folder, options, "-w", source)[0]["requested_bytes_per_op"]

        options = "-s eager -p dispatch=vtable --cflags='-isystem vendor'"
        odd = "it's #1 $x/outer.h"
        for folder in (".", "moved"):
            self.write(f"{folder}/tiny.c", f'#include "{odd}"\n' + TINY.replace('", 10', '", LENGTH'))
            self.write(f"{folder}/{odd}", "#include <inner.h>\n")
        self.write("vendor/inner.h", "#define LENGTH 10\n")
        self.assertEqual((measure_into("old"), measure_into("same", "moved/tiny.c")), (10, 10))
        self.assertEqual(*(self.manifest(folder)["workloads"] for folder in ("old", "same")))

        self.write("vendor/inner.h", "#define LENGTH 3\n")
        self.refused(f"run -w tiny.c {options} --rounds 1 -o old",
                     naming=["a header of the workload 'tiny' has changed"])
        self.assertEqual(measure_into("new"), 3)
        self.refused("compare old new", naming=["sanitizer" if SANITIZED else "'tiny' has other code"])

    def test_its_peak_has_no_winner_where_it_has_several_threads(self):
        self.write("tiny.c", TINY.replace(".prepare =", ".threads = sl_two_threads, .prepare ="))
        if lacks_cpus(self.measure("-w tiny.c -s eager,sso -p dispatch=vtable")[0]):
            self.skipTest("it needs two CPUs")
        self.assertIn("varies between runs", self.strlab("report --map", self.last).stdout)

    def test_it_may_declare_that_its_counts_race(self):
        self.write("tiny.c", TINY.replace(".pass = tiny_pass", ".pass = tiny_pass, .counts_race = true"))
        self.measure("-w tiny.c -s eager,sso -p dispatch=vtable")
        self.assertIn("varies between runs", self.strlab("report --map", self.last).stdout)

    def test_a_bad_file_is_refused_with_its_cause(self):
        for old, new, cause in [('"tiny"', '"Copy"', "another workload has the name"),
                                ('"tiny"', '"../up"', "bad workload name"),
                                ('"fault"', '"rounds"', "'rounds' is taken"),
                                ('"fault", "none"', '"fault", "all"', "unknown fault value 'all'"),
                                (", .pass = tiny_pass", "", "needs .operation, .prepare and .pass"),
                                ("abort();", "abort()", "tiny.c:")]:
            with self.subTest(cause):
                self.write("tiny.c", TINY.replace(old, new))
                self.refused("run -w tiny.c", naming=["cannot use the workload 'tiny.c'", cause])
        self.refused("run -w absent.c", naming=["absent.c", "No such file"])
        self.refused("new --workload sort", naming=["built-in workload"])

    def test_a_workload_of_the_first_version_still_runs(self):
        self.write("words.txt", "a b a b a b\nc d e f g h\n")
        cells = self.measure("-s sso --input words.txt -w", TESTS / "fixtures" / "workload-1" / "phrases.c")
        self.assertEqual([(cell["operations_per_pass"], cell["metrics"]["distinct_phrases"]) for cell in cells],
                         [(6, 4), (4, 4)])


if __name__ == "__main__":
    unittest.main()
