"""Where the blocks that a timed pass copies between lie. It looks at addresses, and at no time."""
import collections
import os
import subprocess
import sys
import unittest

from support import TESTS, Case, lacks_cpus, needs_real_malloc

ROUNDS = 8

# `eager`, noting how far the target lies past the source in eight long copies that come well after `prepare`.
SPY = """
#include <fcntl.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#ifndef SL_COUNTING
static void *spy_on_move(void *to, const void *from, size_t len)
{
    static unsigned copies, distances[8];
    if (len >= 1024 && ++copies > 32 && copies <= 40)
        distances[copies % 8] = (unsigned)((uintptr_t)to - (uintptr_t)from) % 4096;
    if (len >= 1024 && copies == 40) {
        char line[64] = "";
        for (size_t i = 0; i < 8; i++)
            sprintf(line + strlen(line), i < 7 ? "%u " : "%u\\n", distances[i]);
        const int log = open("distances", O_WRONLY | O_CREAT | O_APPEND, 0600);
        if (write(log, line, strlen(line)) < 0 || close(log) != 0)
            _exit(1);
    }
    return memmove(to, from, len);
}
#define __builtin_memmove spy_on_move
#endif
"""

# It makes its string with none of the helpers that leave gaps.
BY_HAND = """
#include <strlab/workload.h>
static sl_str *by_hand_source;
static uint64_t by_hand_prepare(const sl_job *job)
{
    by_hand_source = sl_new_handles(1);
    sl_must(sl_init(by_hand_source, *sl_new_distinct_bytes(job->values[0], 1, job->seed)));
    return 1;
}
SL_PASS uint64_t by_hand_pass(unsigned thread)
{
    sl_local copy;
    sl_must(sl_copy(sl_str_in(&copy), by_hand_source));
    return sl_read_and_drop(sl_str_in(&copy)) + thread;
}
SL_WORKLOAD(.name = "by-hand", .operation = "Copy", .params = {SL_LENGTH_PARAM("length", "4k")},
            .prepare = by_hand_prepare, .pass = by_hand_pass);
"""

# It reports how many arenas jemalloc chose, and on how many CPUs the first thread may run.
ARENAS = """
#include <dlfcn.h>
#include <sched.h>
#include <strlab/workload.h>
static uint64_t arenas_prepare(const sl_job *job) { return 1; }
SL_PASS uint64_t arenas_pass(unsigned thread) { return 1; }
static void arenas_report(void)
{
    int (*control)(const char *, void *, size_t *, void *, size_t) = dlsym(RTLD_DEFAULT, "mallctl");
    unsigned arenas = 0;
    control("opt.narenas", &arenas, &(size_t){sizeof arenas}, NULL, 0);
    sl_report_metric("arenas", arenas);
    cpu_set_t cpus;
    sched_getaffinity(0, sizeof cpus, &cpus);
    sl_report_metric("cpus", CPU_COUNT(&cpus));
}
SL_WORKLOAD(.name = "arenas", .operation = "Nothing", .threads = sl_two_threads,
            .prepare = arenas_prepare, .pass = arenas_pass, .report = arenas_report);
"""
PRINT_ARENAS = """
from ctypes import *
arenas = c_uint()
CDLL(None).mallctl(b"opt.narenas", byref(arenas), byref(c_size_t(sizeof(arenas))), None, c_size_t(0))
print(arenas.value)
"""


@needs_real_malloc
class Arenas(Case):
    def test_pinned_threads_get_as_many_jemalloc_arenas_as_an_ordinary_program(self):
        self.require_allocator("jemalloc")
        [cell] = self.measure("-s eager -p allocator=jemalloc -w", self.write("arenas.c", ARENAS))
        if lacks_cpus(cell):
            self.skipTest("it needs two CPUs")
        usual = subprocess.check_output([sys.executable, "-c", PRINT_ARENAS],
                                        env={**os.environ, "LD_PRELOAD": "libjemalloc.so.2", "MALLOC_CONF": ""})
        self.assertEqual(cell["metrics"], {"arenas": int(usual), "cpus": 1})


@needs_real_malloc
class Placement(Case):
    def distances(self, line):
        """Those of the strategy and of its control, in each round."""
        self.write("spy.c", SPY + (TESTS.parent / "strategies" / "eager.c").read_text())
        log = self.write("distances", "")
        self.measure(f"--plugin spy=spy.c -s spy -p dispatch=vtable {line}", rounds=ROUNDS)
        _pilot, *workers = [list(map(int, row.split())) for row in log.read_text().splitlines()]
        self.assertEqual(len(workers), 2 * ROUNDS)
        return list(zip(workers[::2], workers[1::2]))

    def assert_varied(self, line):
        rounds = self.distances(line)
        for own, control in rounds:
            self.assertEqual(own, control, "every cell of a round gets the same gaps")
        self.assertGreaterEqual(len({own[0] for own, _ in rounds}), ROUNDS / 2)
        just_past = [0 < distance < 64 for own, _ in rounds for distance in own]
        self.assertLessEqual(sum(just_past), len(just_past) / 8)

    def test_no_workload_copies_over_the_same_distance_in_every_round(self):
        for line in ["copy -p length=2k", "copy -p length=4k", "copy -p length=64k", "copy-modify -p modified=100 "
                     "-p length=8k", "to-bytes -p length=16k", "slice -p length=8k", "concat -p length=8k"]:
            with self.subTest(line):
                self.assert_varied(f"-w {line}")

    def test_the_sources_lie_at_other_distances_from_one_another_in_each_round(self):
        for line in ["copy -p length=4k", "concat -p parts=1 -p length=4k"]:
            with self.subTest(line):
                apart = collections.Counter((own[0] - own[1]) % 4096 for own, _ in self.distances(f"-w {line}"))
                self.assertLessEqual(max(apart.values()), 2)

    def test_a_users_workload_needs_no_helper(self):
        self.write("by_hand.c", BY_HAND)
        self.assert_varied("-w by_hand.c")

    def test_raw_bytes_move_when_the_allocator_starts_every_block_on_a_page(self):
        self.require_allocator("mimalloc")
        self.assert_varied("-w create -p escapes=true -p length=4k -p allocator=mimalloc")


if __name__ == "__main__":
    unittest.main()
