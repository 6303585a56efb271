"""The job array on a real one-node cluster, which with-slurm starts."""
import os
import shutil
import subprocess
import unittest

from support import BUILT, TESTS, Case, counts_of, eventually

SUBMIT = TESTS.parent / "harness" / "slurm" / "submit"
FOLDER = "100% of it's $results"
# The gated plugin stops at the one long length, which is the second shard's second group.
STUDY = """[experiment]
strategies = go, eager, cow, sso
rounds = 2
[workload copy]
length = 8, 15, 16, 23, 2000, 24, 32, 33, 0..64
[plugin gated]
source = gated.so
"""


def queue():
    return subprocess.check_output(["squeue", "--noheader"], text=True)


class Slurm(Case):
    def submit(self, *arguments, **environment):
        return subprocess.run([SUBMIT, "3", FOLDER, *arguments], cwd=self.folder, capture_output=True, text=True,
                              env=os.environ | environment)

    def test_a_killed_and_resubmitted_shard_gives_a_plain_runs_cells(self):
        self.write("study.ini", STUDY)
        shutil.copy(BUILT / "e2e" / "gated.so", self.folder)
        gate = self.write("gate", "")
        first = self.submit("study.ini", "--timeout", "600", STRLAB_TEST_GATE=str(gate))
        self.assertEqual(first.returncode, 0, first.stderr)
        eventually(gate.read_text)
        subprocess.check_call(["scancel", first.stdout.split()[2].rstrip(";") + "_2"])
        eventually(lambda: not queue())
        self.assertEqual([group["params"]["length"] for group in self.report(FOLDER)["missing"]], ["2000", "33"])
        page = self.folder / FOLDER / "index.html"
        self.assertIn("cases are missing", page.read_text())

        self.assertEqual(self.submit("study.ini").returncode, 0)
        eventually(lambda: not queue())
        self.assertNotIn("cases are missing", page.read_text())
        self.assertEqual(list(counts_of(self.report(FOLDER)["cells"]).items()),
                         list(counts_of(self.measure("study.ini", rounds=2)).items()))

    def test_a_mistake_is_refused_before_anything_is_queued(self):
        done = self.submit("-s", "cwo")
        self.assertEqual((done.returncode, queue()), (2, ""))
        self.assertIn("'cwo'", done.stderr)


if __name__ == "__main__":
    unittest.main()
