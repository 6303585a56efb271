"""The untimed runs of a program decide how it is timed."""
import subprocess
import unittest

from program_case import ProgramCase

# It computes for 0.1 s of CPU time, whatever the machine's speed, and notes when it began and ended.
WORK = r"""
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
static void *compute(void *nothing)
{
    for (volatile unsigned i = 0; ++i % 100000 || clock() < CLOCKS_PER_SEC / 10;)
        continue;
    return nothing;
}
int main(int argc, char **argv)
{
    pthread_t thread;
    if (argc > 1 && strcmp(argv[1], "thread") == 0)
        return pthread_create(&thread, NULL, compute, NULL) || pthread_join(thread, NULL);
    return argc > 1 ? 0 : compute(NULL) != NULL;
}
"""
HAS_NAMESPACES = subprocess.run("unshare --mount true || unshare --user --map-root-user --mount true", shell=True,
                                capture_output=True).returncode == 0


class Choice(ProgramCase):
    def setUp(self):
        super().setUp()
        self.write("old/work.c", WORK)
        self.write("app/work.c", WORK)

    def timing_of(self, run):
        self.cells = self.attempt(run, "cc -pthread work.c -o work", "--against old")
        self.assert_ok(self.cells)
        return self.report(self.last)["answers"][0]["timing"]

    def timing_without_waits(self, run):
        """A virtual machine can be paused, which looks like a wait, so this tries a few times."""
        return next((timing for timing in (self.timing_of(run) for _ in range(5)) if timing != "wall"), "wall")

    @unittest.skipUnless(HAS_NAMESPACES, "it needs mount namespaces")
    def test_builds_that_only_compute_share_one_cpu_and_each_has_its_own_files(self):
        run = "test ! -e place && pwd >place && ./work && read -r line <place && echo $line"
        self.assertEqual(self.timing_without_waits(run), "cpu-in-slices")
        self.assertIn("with the builds sharing one CPU", self.said)
        for cell in self.cells:
            self.assertEqual(cell["ns_per_op"], cell["cpu_ns_per_op"])

    def test_a_program_with_threads_keeps_wall_time_and_all_the_cpus(self):
        self.assertEqual(self.timing_of(f"./work thread; nproc >>{self.folder}/cpus"), "wall")
        self.assertIn("because the program starts threads", self.said)
        self.assertEqual(set((self.folder / "cpus").read_text().split()), {subprocess.getoutput("nproc")})

    def test_a_program_that_waits_keeps_wall_time(self):
        self.assertEqual(self.timing_of("./work nothing; sleep 0.2"), "wall")
        self.assertIn("because the program waits", self.said)
        self.assertGreater(self.cells[0]["ns_per_op"], 0.2e9)

    def test_processes_that_work_side_by_side_keep_wall_time(self):
        self.assertEqual(self.timing_of("./work & ./work; wait"), "wall")

    def test_builds_that_write_to_one_outside_file_never_overlap(self):
        log = self.folder / "log"
        self.assertEqual(self.timing_without_waits(f"echo began >>{log}; ./work; echo ended >>{log}"), "cpu-in-turns")
        self.assertRegex(self.said, "every run changes or locks '.*/log'")
        self.assertNotIn("began\nbegan", log.read_text())

    def test_a_process_group_that_cannot_be_paused_gets_no_slices(self):
        self.assertEqual(self.timing_without_waits("timeout 60 ./work; true"), "cpu-in-turns")

    @unittest.skipIf(subprocess.getoutput("nproc") == "1", "it needs two CPUs")
    def test_a_program_that_notices_the_pinning_is_not_blamed(self):
        for run in "./work nothing; nproc", "./work nothing; nproc >cpus":
            self.assertEqual(self.timing_of(run), "wall")
            self.assertNotIn("not compared", self.said)


if __name__ == "__main__":
    unittest.main()
