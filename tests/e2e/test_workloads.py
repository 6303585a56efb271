"""Every workload agrees with the reference model, on every strategy."""
import collections
import random
import unittest

from support import Case, counts_of, lacks_cpus, pick

# These take every path of the workloads. `check` covers the other strategies' own code.
EVERY_PATH = {"go", "cow", "hybrid", "rope", "libstdcxx"}
# The class Threaded runs these, while no other test is running. `copy` has one thread, and is here because a run of
# only three workloads would compile a module for each, instead of using the cached module that holds them all.
RUN_ALONE = ["share", "unshare-race", "handoff", "copy"]
EVERY_WORKLOAD = """
[experiment]
length = 0..70
count = 40
[workload create]
escapes = false
[workload to-bytes]
[workload to-cstr]
[workload copy]
[workload copy-modify]
modified = 30
[workload concat]
parts = 4
empty = 1
form = chain
escapes = false
[workload append]
piece = 1..9
[workload build]
piece = 7
[workload slice]
[workload compare]
differ = last
[workload footprint]
distinct = 50
[workload retain]
keep = 0..30
[workload share]
threads = 2
[workload unshare-race]
[workload handoff]
[workload word-count]
input = text
[workload sort]
input = text
[workload column]
input = text
op = group
[workload tokenize]
input = text
[workload kv-cache]
key-length = 0..30
value-length = 0..70
[workload churn]
input = text
replacements = 500
[workload template]
input = text
[workload json]
input = text
[workload replay]
"""


def awkward_lines():
    """Words of any bytes but white space, on both sides of each inline limit, with repeats."""
    rng = random.Random(1)
    letters = b"ab,;|\0\xff\xc3\xa9"
    words = [bytes(rng.choices(letters, k=rng.choice([1, 3, 12, 13, 16, 23, 24, 70]))) for _ in range(60)]
    lines = [b" ".join(rng.choices(words, k=rng.randint(1, 4))) for _ in range(70)]
    return lines + lines[:9]


class WorkloadCase(Case):
    # Inlining all the workloads into a strategy takes seconds. test_inlined.py does that anyway, so it runs the
    # classes EdgeCases and ThreadedEdgeCases again with dispatch=inline.
    dispatch = ["-p", "dispatch=vtable"]

    def setUp(self):
        super().setUp()
        self.write("text", b"\n".join(awkward_lines()) + b"\n")

    def assert_all_timed(self, cells):
        for cell in cells:
            if not lacks_cpus(cell) and "thread-safe" not in (cell["message"] or ""):
                self.assertEqual(cell["status"], "ok", cell)
                self.assertGreater(cell["ns_per_op"], 0, cell)

    def choose_workloads(self):
        """Returns the workloads that this class tests. A class that runs alone returns RUN_ALONE instead."""
        return [workload["name"] for workload in self.listed()["workloads"] if workload["name"] not in RUN_ALONE]

    def assert_every_workload_runs(self, strategies, dispatch, options=""):
        workloads = self.choose_workloads()
        self.write("all.ini", EVERY_WORKLOAD)
        cells = self.measure(f"all.ini -s {','.join(strategies)} -w {','.join(workloads)} -p dispatch={dispatch} "
                             f"{options}")
        self.assert_all_timed(cells)
        self.assertCountEqual([(cell["strategy"], cell["workload"], cell["params"]["dispatch"]) for cell in cells],
                              [(strategy, workload, dispatch) for strategy in strategies for workload in workloads])

    def assert_every_workload_runs_through_the_table(self):
        """The untimed pass of an inlined cell takes each strategy through the table too."""
        self.assert_every_workload_runs([name for name in self.built_strategies() if name in EVERY_PATH], "vtable")


class EdgeCases(WorkloadCase):
    def test_empty_strings_are_ordinary(self):
        self.assert_all_timed(self.measure(
            "-w to-bytes,to-cstr,copy-modify,concat,append,build,slice,compare,footprint,retain,kv-cache "
            "-p length=0 -p keep=0 -p key-length=0 -p value-length=0 -p count=1 "
            "-p escapes=true -p modified=100 -p differ=last -p piece=1", *self.dispatch))

    def test_the_other_choices_run(self):
        self.assert_all_timed(self.measure(
            "-s go,sso,rope -w create,copy,template,compare,column --input text -p length=0..40 -p escapes=true "
            "-p source=cstr,borrowed -p test=order -p differ=none,first -p op=load,equal,prefix", *self.dispatch))

    def test_the_way_a_text_was_saved_changes_no_count(self):
        line = "-s eager -w word-count,sort,tokenize --input"
        self.write("windows/text", b"\xef\xbb\xbf" + b"\r\n\r\n".join(awkward_lines()))
        self.assertEqual(counts_of(self.measure(line, "windows/text", *self.dispatch)),
                         counts_of(self.measure(line, "text", *self.dispatch)))

    def test_a_text_of_one_byte_is_enough(self):
        self.assert_all_timed(self.measure("-s sso -w word-count,sort,column,tokenize,template,json --input",
                                           self.write("tiny", ","), *self.dispatch))


class ThreadedEdgeCases(WorkloadCase):
    def test_empty_strings_are_ordinary(self):
        self.assert_all_timed(self.measure(
            "-w create,copy,share,handoff -p length=0 -p escapes=true -p threads=1", *self.dispatch))


class Threaded(ThreadedEdgeCases):
    def choose_workloads(self):
        return RUN_ALONE

    def test_every_workload_runs_through_the_table(self):
        self.assert_every_workload_runs_through_the_table()


class Workloads(EdgeCases):
    def test_every_workload_runs_through_the_table(self):
        self.assert_every_workload_runs_through_the_table()

    def test_generated_input_serves_when_none_is_given(self):
        cells = self.measure("-s sso -w word-count,replay")
        self.assert_all_timed(cells)
        self.assertEqual([cell["params"]["input"] for cell in cells], ["generated"] * 2)
        self.assertGreater(pick(cells, "sso", "replay")["metrics"]["interpreter_ns_per_op"], 0)

    def test_word_count_finds_the_words_that_python_does(self):
        words = collections.Counter((self.folder / "text").read_bytes().split())
        cells = self.measure("-s eager,sso -w word-count --input text")
        total = sum(words.values())
        for cell in cells:
            self.assertEqual(cell["operations_per_pass"], total)
            self.assertEqual(cell["metrics"]["distinct_words"], len(words))
        self.assertAlmostEqual(pick(cells, "eager")["requested_bytes_per_op"],
                               sum(len(word) * n for word, n in words.items()) / total, places=3)
        self.assertAlmostEqual(pick(cells, "sso")["allocs_per_op"],
                               sum(n for word, n in words.items() if len(word) > 23) / total, places=4)


if __name__ == "__main__":
    unittest.main()
