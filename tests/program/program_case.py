"""What the tests of `strlab try` share. Most compare libstdc++'s two ABIs, which compile soonest."""
import atexit
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from support import FAST_LINKER, TESTS, Case

KEYS = (TESTS / "program" / "keys.cc").read_text()
BUILD = f'"$CXX" -c keys.cc && "$CXX" {FAST_LINKER} keys.o -o keys'
OLD_ABI = "libstdcxx-cow"


def use_temporary_cache():
    """strlab copies programs into its cache, and some of these hold named pipes and loops of links, which should not
    stay in the build folder. So these tests get a temporary cache, which shares only the compiled objects."""
    objects = Path(os.environ["XDG_CACHE_HOME"], "strlab", "objects")
    objects.mkdir(parents=True, exist_ok=True)
    # strlab renames files into `objects`, so both must be on one file system.
    cache = tempfile.TemporaryDirectory(prefix="temporary-", dir=os.environ["XDG_CACHE_HOME"])
    atexit.register(cache.cleanup)
    Path(cache.name, "strlab").mkdir()
    Path(cache.name, "strlab", "objects").symlink_to(objects)
    os.environ["XDG_CACHE_HOME"] = cache.name


use_temporary_cache()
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
