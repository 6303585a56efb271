"""`run --latency`. A pause can only be measured as longer than it is, so no check here depends on a quiet machine."""
import json
import unittest

from support import BUILT, Case, lacks_cpus, pick

PERCENTILES = ["call_p50_ns", "call_p99_ns", "call_p999_ns", "call_max_ns"]
PAUSE_NS = 1_000_000
# Each pass makes 7 strings, and `restore` drops them. It would crash on a string that reads as empty.
HOLDING = """
#include <strlab/workload.h>

static sl_str *holding_strings;

static uint64_t holding_prepare(const sl_job *job)
{
    (void)job;
    holding_strings = sl_new_handles(7);
    return 7;
}

SL_PASS uint64_t holding_pass(unsigned thread)
{
    (void)thread;
    for (size_t i = 0; i < 7; i++)
        sl_must(sl_init(sl_at(holding_strings, i), sl_bytes_of("held", 4)));
    if (sl_view(holding_strings).len == 0)
        abort();
    return 0;
}

static void holding_restore(void)
{
    for (size_t i = 0; i < 7; i++)
        sl_drop(sl_at(holding_strings, i));
}

SL_WORKLOAD(.name = "holding", .operation = "Hold a string", .prepare = holding_prepare, .pass = holding_pass,
            .restore = holding_restore);
"""


class Latency(Case):
    def stored_rounds(self):
        lines = (self.folder / self.last / "samples-1-of-1.jsonl").read_text().splitlines()
        return [line for line in map(json.loads, lines) if "cells" in line]

    def test_a_call_that_is_slow_once_in_200_shows_in_p999_and_not_in_p99(self):
        cells = self.measure("--latency -s eager -w copy -p length=8 -p source=bytes -p dispatch=vtable --plugin",
                             BUILT / "e2e" / "pausing.so", rounds=2)
        slow, eager = pick(cells, "plain"), pick(cells, "eager")
        self.assertLess(slow["call_p99_ns"], PAUSE_NS)
        self.assertGreaterEqual(slow["call_p999_ns"], PAUSE_NS)
        self.assertLess(eager["call_p999_ns"], PAUSE_NS)
        for cell in cells:
            for prefix in ("", "empty_"):
                times = [cell[prefix + name] for name in PERCENTILES]
                self.assertEqual(times, sorted(times), cell)

        buckets = [pair for line in self.stored_rounds() for cell in line["cells"] if cell["strategy"] == "plain"
                   for pair in cell["latency"]]
        self.assertEqual(slow["call_max_ns"], max(ns for ns, _ in buckets))
        self.assertEqual(slow["calls_timed"], sum(calls for _, calls in buckets))
        self.assertRegex(self.strlab("report", self.last).stdout, r"p99\.9[^$]*\n +plain .* ms[^$]*\n +nothing ")

    def test_a_users_workload_is_timed_without_its_restore(self):
        [cell] = self.measure("--latency -s eager -p dispatch=vtable -w", self.write("holding.c", HOLDING))
        self.assertEqual(cell["calls_timed"] % 8, 0, "seven of init and one of view in each pass")
        self.assertIsNotNone(cell["empty_call_p50_ns"])

    def test_the_calls_of_every_thread_count(self):
        [cell] = self.measure("--latency -s cow -w share -p length=100 -p threads=2 -p dispatch=vtable")
        if lacks_cpus(cell):
            self.skipTest("it needs two CPUs")
        self.assertGreater(cell["calls_timed"], 0)
        self.assertEqual(cell["calls_timed"] % (2 * 3 * cell["operations_per_pass"]), 0, "copy, view and drop")

    def test_without_the_option_there_are_no_times_and_the_folder_does_not_gain_them(self):
        line = "-s eager -w slice -p length=8 -p dispatch=vtable"
        [cell] = self.measure(line)
        self.assertEqual([cell[name] for name in PERCENTILES], [None] * 4)
        self.assertNotIn("p99", self.strlab("report", self.last).stdout)
        self.refused(f"run --latency --rounds 1 -o {self.last} {line}", naming=["'latency'"])

    def test_whole_programs_have_no_calls_to_time(self):
        self.write("app/main.cc", "int main() {}\n")
        self.write("app.ini", "[experiment]\nlatency = true\n[program app]\nsource = app\nbuild = true\nrun = true\n")
        self.refused("run app.ini", naming=["app.ini:2:", "only whole programs"])


if __name__ == "__main__":
    unittest.main()
