"""What the tests of `strlab try` share. Most compare libstdc++'s two ABIs, which compile soonest."""
import atexit
import os
import shutil
import unittest

from support import FAST_LINKER, TESTS, Case, temporary_cache

KEYS = (TESTS / "program" / "keys.cc").read_text()
BUILD = f'"$CXX" -c keys.cc && "$CXX" {FAST_LINKER} keys.o -o keys'
OLD_ABI = "libstdcxx-cow"

# strlab copies programs into its cache. Some of these copies hold named pipes and loops of links, which should not
# stay in the build folder.
CACHE = temporary_cache()
atexit.register(CACHE.cleanup)
os.environ["XDG_CACHE_HOME"] = CACHE.name

needs_make = unittest.skipUnless(shutil.which("make"), "it needs make")


class ProgramCase(Case):
    def setUp(self):
        super().setUp()
        self.source = self.write("app/keys.cc", KEYS).parent

    def attempt(self, run="./keys", build=BUILD, line=f"-s {OLD_ABI}", **options):
        """Tries the program into a new folder, and returns the cells."""
        self.runs += 1
        self.last = f"run{self.runs}"
        self.done = self.strlab(f"try --source app --no-plots --rounds 1 -o {self.last} {line}",
                                "--build", build, "--run", run, **options)
        self.said = " ".join(self.done.stdout.split())
        return self.report(self.last)["cells"]

    def assert_failed(self, cell, status, *words):
        self.assertEqual(cell["status"], status, cell["message"])
        for text in words:
            self.assertIn(text, cell["message"])

    def assert_no_tie(self, cells, *words):
        for cell in cells:
            self.assert_failed(cell, "crashed", *words)
        self.assertIn("there is no answer", self.said)

    def assert_ok(self, cells):
        self.assertEqual([(cell["status"], cell["message"]) for cell in cells], [("ok", None)] * len(cells))
