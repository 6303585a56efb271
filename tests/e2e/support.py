"""Runs strlab as a user would, in an empty folder for each test."""
import json
import os
import shlex
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

STRLAB = os.path.abspath(os.environ["STRLAB"])
BUILT = Path(os.environ["STRLAB_TESTS_BUILT"]).resolve()
TESTS = Path(__file__).resolve().parent.parent
SANITIZED = os.environ.get("STRLAB_SANITIZED") == "1"
PLAIN_SOURCE = TESTS / "check" / "plain.c"
COUNTS = ["status", "allocs_per_op", "bytes_per_op", "requested_bytes_per_op", "copied_bytes_per_op",
          "atomics_per_op", "handle_bytes", "peak_heap_bytes", "retained_bytes"]
CORE = {"go", "eager", "cow", "sso"}
# These differ from another strategy only by a constant.
VARIANTS = {"go117", "go-tutorial", "sso15", "sso31", "sso63", "eager150"}
# The flag for tests that link one C++ program many times. gold does that in a third of the default linker's time.
FAST_LINKER = "-fuse-ld=gold" if shutil.which("ld.gold") else ""

needs_real_malloc = unittest.skipIf(SANITIZED, "a sanitizer replaces the allocator")


def module(name):
    """plain.c, or faulty.c with the named fault, as a built plugin."""
    return BUILT / "check" / f"{name}.so"


def manual():
    """The folder of the manual and its examples, in the installed copy or the checkout that is being tested."""
    installed = Path(STRLAB).parent.parent / "share" / "doc" / "strlab"
    return installed if installed.exists() else TESTS.parent / "docs"


def temporary_cache():
    """Returns a TemporaryDirectory for XDG_CACHE_HOME. It is empty but for a link to the usual cache's objects, so
    that strlab need not compile its built-in strategies and workloads again."""
    usual = Path(os.environ["XDG_CACHE_HOME"])
    (usual / "strlab/objects").mkdir(parents=True, exist_ok=True)
    # strlab renames files into `objects`, so both caches must be on one file system.
    cache = tempfile.TemporaryDirectory(prefix="temporary-", dir=usual)
    Path(cache.name, "strlab").mkdir()
    Path(cache.name, "strlab/objects").symlink_to(usual / "strlab/objects")
    return cache


def command(line, *words):
    return [STRLAB, *shlex.split(line), *map(str, words)]


def strict_json(text):
    def refuse(constant):
        raise ValueError(f"{constant} is not JSON")
    return json.loads(text, parse_constant=refuse)


def pick(cells, strategy, workload=None, **params):
    """The one cell that matches."""
    found = [cell for cell in cells
             if cell["strategy"] == strategy and workload in (None, cell["workload"])
             and all(cell["params"].get(key) == str(value) for key, value in params.items())]
    assert len(found) == 1, f"{len(found)} cells match {strategy} {workload} {params}"
    return found[0]


def counts_of(cells):
    return {(cell["strategy"], cell["workload"], *cell["params"].values()): [cell[key] for key in COUNTS]
            for cell in cells}


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def eventually(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)


def lacks_cpus(cell):
    return cell["status"] == "skipped" and "CPUs" in cell["message"]


class Case(unittest.TestCase):
    maxDiff = None
    listing = None  # kept, since listing asks the compiler about every strategy

    def setUp(self):
        temporary = tempfile.TemporaryDirectory(prefix="strlab-test-")
        self.addCleanup(temporary.cleanup)
        self.folder = Path(temporary.name)
        self.runs = 0

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return path

    def strlab(self, line, *words, status=0, env=None, **options):
        done = subprocess.run(command(line, *words), cwd=self.folder, env={**os.environ, **(env or {})},
                              capture_output=True, encoding="utf-8", errors="replace", **options)
        self.assertEqual(done.returncode, status, f"{shlex.join(done.args)}\n{done.stdout}\n{done.stderr}")
        return done

    def report(self, folder, line=""):
        return strict_json(self.strlab(f"report --format json {line}", folder).stdout)

    def manifest(self, folder):
        return strict_json((self.folder / folder / "manifest.json").read_text())

    def measure_into(self, folder, line, *words, rounds=1, **options):
        self.strlab(f"run --no-plots --rounds {rounds} -o {folder} {line}", *words, **options)
        return self.report(folder)["cells"]

    def measure(self, line, *words, **options):
        """Runs into a new folder, and returns its cells."""
        self.runs += 1
        self.last = f"run{self.runs}"
        return self.measure_into(self.last, line, *words, **options)

    def refused(self, line, *words, naming, **options):
        """Exit 2 with each of `naming` in the message, and not a file changed."""
        before = snapshot(self.folder)
        done = self.strlab(line, *words, status=2, **options)
        for text in naming:
            self.assertIn(text, done.stderr)
        self.assertEqual(done.stdout, "")
        self.assertEqual(snapshot(self.folder), before)

    def listed(self):
        Case.listing = Case.listing or strict_json(self.strlab("list --format json").stdout)
        return Case.listing

    def built_strategies(self):
        return [entry["name"] for entry in self.listed()["strategies"] if entry["available"]]

    def require_allocator(self, name):
        if not any(entry["name"] == name and entry["available"] for entry in self.listed()["allocators"]):
            self.skipTest(f"{name} is not installed")
