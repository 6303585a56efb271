"""`strlab record`, on a small program."""
import gzip
import shutil
import tempfile
import unittest
from pathlib import Path

from support import FAST_LINKER, Case, needs_real_malloc, snapshot

PROGRAM = r"""
#include <string>
#include <sys/wait.h>
#include <unistd.h>

static const std::string early(100, 'e');

#ifdef LIBRARY
__attribute__((visibility("default"))) std::string from_library()
{
    return early;
}
#else
std::string from_library();

int main(int, char **argv)
{
    std::string word = argv[1], held(50000, 'x');
    held.resize(40);
    held.shrink_to_fit();
    if (word == "fork" && fork() == 0)
        _exit(std::string(word).empty());
    wait(nullptr);
    if (word == "quit")
        _exit(0);
    new std::string(from_library());
    return word == "fail";
}
#endif
"""
# The build runs the program too, as it might a generator.
RUN_IN_BUILD = "./app built && test ! -e strlab.trace"
DIRECT_BUILD = ("$CXX -std=c++11 -DLIBRARY -shared -fPIC -fvisibility=hidden app.cc -o library.so && "
                f"$CXX -std=c++11 app.cc ./library.so -o app && {RUN_IN_BUILD}")
# The same build in separate steps, so that ccache compiles each object only once for all the tests.
BUILD = ("$CXX -std=c++11 -DLIBRARY -fPIC -fvisibility=hidden -c app.cc -o library.o && $CXX -std=c++11 -c app.cc && "
         f"$CXX {FAST_LINKER} -shared library.o -o library.so && $CXX {FAST_LINKER} app.o ./library.so -o app && "
         f"{RUN_IN_BUILD}")


@unittest.skipUnless(shutil.which("g++"), "it needs g++")
class Record(Case):
    def setUp(self):
        super().setUp()
        self.write("app.cc", PROGRAM)

    def record(self, run, line="-o app.trace", build=BUILD, **options):
        return self.strlab(f"record --source . {line} --build", build, "--run", run, **options)

    @needs_real_malloc
    def test_an_unedited_program_replays_with_its_allocations(self):
        before = snapshot(self.folder)
        self.assertIn("from 1 process.", self.record("./app secret", build=DIRECT_BUILD).stdout)
        after = snapshot(self.folder)
        self.assertNotIn(b"secret", after.pop(self.folder / "app.trace"))
        self.assertEqual(after, before)
        cell, = self.measure("-w replay -s libstdcxx -p dispatch=vtable --input app.trace")
        self.assertEqual(round(cell["allocs_per_op"] * cell["operations_per_pass"]), 5)

    def test_processes_follow_each_other(self):
        self.record("./app old", "-o app.trace.gz")
        self.record("./app first && ./app second", "--bytes -o app.trace.gz")
        self.assertRegex(gzip.decompress((self.folder / "app.trace.gz").read_bytes()).decode(),
                         r'(?s)\Astrlab-trace 2\n.*"first".*\nexit\n.*"second".*\nend\n\Z')

    def test_a_program_may_come_from_an_experiment(self):
        with tempfile.TemporaryDirectory() as outside:
            study = Path(outside, "study.ini")
            study.write_text("".join(f"[program {name}]\nsource = {self.folder}\nbuild = {BUILD}\nrun = ./app {name}\n"
                                     for name in ["one", "two"]))
            self.refused("record -o app.trace", study, naming=["-w NAME", "one and two"])
            self.strlab("record -w two --bytes -o app.trace", study)
        self.assertIn('"two"', (self.folder / "app.trace").read_text())

    def test_what_the_trace_lacks_is_said(self):
        self.assertRegex(self.record("./app fork").stderr, "warning: 1 .* forked children")
        self.assertIn("warning: the run exited with status 1", self.record("./app fail").stderr)

    def test_a_failure_names_its_cause_and_keeps_the_earlier_trace(self):
        earlier = "strlab-trace 1\ncreate 1 1\nend\n"
        trace = self.write("app.trace", earlier)
        for run, line, cause in [("./app quit", "", "cut off"), ("true", "", "started nothing"),
                                 ("./app slow; sleep 60", "--timeout 1", "--timeout allows longer")]:
            with self.subTest(run):
                self.assertIn(cause, self.record(run, f"-o app.trace {line}", status=1).stderr)
                self.assertEqual(trace.read_text(), earlier)

    def test_bad_usage_is_refused_before_any_build(self):
        self.refused("record --build make --run ./app", naming=["-o FILE"])
        self.refused("record --build make -o t", naming=["--run"])
        self.refused("record --build make --run ./app -o app.cc", naming=["not a trace"])
        self.refused("record --build make --run ./app -o missing/t", naming=["cannot write"])
        self.refused("record programs --run ./app -o t", naming=["either"])
        self.refused("record default -o t", naming=["no [program"])


if __name__ == "__main__":
    unittest.main()
