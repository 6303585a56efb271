"""`strlab try` and [program NAME] sections."""
import os
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from program_case import BUILD, OLD_ABI, ProgramCase, needs_make
from support import SANITIZED, TESTS, command, eventually, needs_real_malloc, pick, snapshot


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


class Measuring(ProgramCase):
    def test_a_switch_is_proved_counted_and_measured(self):
        cells = self.attempt(line="-s sso-std,sso --rounds 6")
        standard, switched = pick(cells, "libstdcxx", "program", input="app"), pick(cells, "sso-std")
        self.assertEqual(standard["allocs_per_op"] - switched["allocs_per_op"], 1000)
        self.assertEqual(standard["peak_heap_bytes"] - switched["peak_heap_bytes"], 1000 * 48)
        self.assertEqual(switched["metrics"], {"files_compiled": 1})
        for field in "ns_per_op", "cpu_ns_per_op", "ratio_low", "rss_growth_bytes":
            self.assertGreater(switched[field], 0)
        self.assert_failed(pick(cells, "sso"), "skipped", "cannot stand in", "sso-std can")
        self.assertRegex(self.said, "Answer: For app, (keep std::string|switch to sso-std|it is undecided)")
        self.assertIn("a second copy of 'libstdcxx' took", self.said)

    def test_other_output_is_wrong_unless_it_is_ignored(self):
        cells = self.attempt("./keys size", status=1)
        self.assert_failed(pick(cells, OLD_ABI), "wrong", "line 2 has 'a string takes 8', not 'a string takes 32'")
        self.assertEqual(pick(cells, "libstdcxx")["status"], "ok")
        self.attempt("./keys size", line=f"-s {OLD_ABI} --ignore-output")

    def test_output_that_varies_anyway_is_not_blamed_on_a_string(self):
        for cell in self.attempt("./keys pid", status=1):
            self.assert_failed(cell, "wrong", "varies from run to run", "--ignore-output")

    def test_the_path_of_the_copy_is_no_difference(self):
        self.assertEqual({cell["status"] for cell in self.attempt("./keys && pwd")}, {"ok"})

    def test_the_exit_status_counts_even_if_output_does_not(self):
        cells = self.attempt("./keys status", line=f"-s {OLD_ABI} --ignore-output", status=1)
        self.assert_failed(pick(cells, OLD_ABI), "wrong", "status 0", "status 3")

    def test_a_status_that_all_builds_share_is_pointed_out(self):
        self.attempt("./keys; exit 2")
        self.assertIn("Every run exited with status 2", self.said)

    def test_a_crash_costs_its_own_cell(self):
        cells = self.attempt("./keys abort", status=1)
        self.assertEqual([cell["status"] for cell in cells], ["ok", "crashed"])

    @needs_real_malloc
    def test_an_allocator_is_preloaded(self):
        self.require_allocator("mimalloc")
        cells = self.attempt(line="-s libstdcxx -p allocator=system,mimalloc")
        system, other = (pick(cells, "libstdcxx", allocator=name) for name in ["system", "mimalloc"])
        self.assertEqual(system["requested_bytes_per_op"], other["requested_bytes_per_op"])
        self.assertNotEqual(system["bytes_per_op"], other["bytes_per_op"])


class Building(ProgramCase):
    def test_a_failed_build_quotes_its_first_error(self):
        self.write("app/keys.cc", "#include <cstddef>\n#if !_GLIBCXX_USE_CXX11_ABI\n#error first\n#error second\n"
                   "#endif\nint main() {}\n")
        cells = self.attempt(status=1)
        self.assert_failed(pick(cells, OLD_ABI), "crashed", "the build failed: keys.cc:3", "first;")
        self.assert_failed(pick(cells, "libstdcxx"), "skipped", "no other build is left")
        self.assertNotIn("verdict", self.said)
        self.assertNotIn("--retry", self.done.stderr)

    def test_a_build_that_ignores_cxx_is_no_tie(self):
        self.assert_no_tie(self.attempt(build="c++ keys.cc -o keys", status=1), "compiled nothing with $CXX")

    def test_a_build_that_ignores_cxx_for_one_file_is_no_tie(self):
        self.write("app/empty.cc", "")
        cells = self.attempt(build='c++ -c keys.cc && "$CXX" empty.cc keys.o -o keys', status=1)
        self.assert_no_tie(cells, "'keys.o' uses std::string")

    def test_running_another_binary_is_no_tie(self):
        self.assert_no_tie(self.attempt("true", status=1), "started nothing that $CXX had compiled")

    @needs_make
    def test_old_objects_are_rebuilt_and_the_folder_is_left_alone(self):
        self.write("app/Makefile", "keys: keys.o\n\t$(CXX) $^ -o $@ && touch here/built\n")
        (self.source / "here").symlink_to(self.source)
        subprocess.run(["make", "--silent"], cwd=self.source, check=True)
        (self.source / "built").unlink()
        before = {path: path.lstat().st_mtime_ns for path in [self.source, *self.source.iterdir()]}
        done = subprocess.run(command(f"try --build make --run './keys size' -s {OLD_ABI} --rounds 1 --no-plots"),
                              cwd=self.source, env={**os.environ, "XDG_DATA_HOME": str(self.folder / "data")},
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assert_failed(pick(self.report("data/strlab/results/latest")["cells"], OLD_ABI), "wrong", "takes 8")
        self.assertEqual({path: path.lstat().st_mtime_ns for path in [self.source, *self.source.iterdir()]}, before)

    def test_bad_options_are_refused(self):
        self.refused("try --source app --build make", naming=["--run"])
        self.refused("try --source absent --build make --run ./keys", naming=["'absent' is not a folder"])
        self.refused("try --source app --run ./keys --build", f"make -C {self.source}", naming=["relative paths"])
        self.refused("try --source app --build make --run ./keys --build-timeout 0", naming=["bad build-timeout"])
        self.refused("try --source app --build make --run ./keys -p length=8", naming=["take: allocator"])


class Stopping(ProgramCase):
    def stray(self):
        """A command that leaves a process in a session of its own, which notes its number."""
        return f"setsid sh -c 'echo $$ >>{self.folder}/strays; exec sleep 600' &"

    def assert_no_stray_lives(self):
        strays = (self.folder / "strays").read_text().split()
        self.assertTrue(strays)
        eventually(lambda: not any(map(is_alive, strays)))

    def test_a_time_limit_ends_all_of_a_run(self):
        cells = self.attempt(f"{self.stray()} ./keys hang; kill $!", line=f"-s {OLD_ABI} --timeout 2", status=1)
        self.assertEqual(pick(cells, "libstdcxx")["status"], "ok")
        self.assert_failed(pick(cells, OLD_ABI), "timeout", "--timeout")
        self.assert_no_stray_lives()

    def test_a_child_that_goes_on_is_named_and_ended(self):
        for cell in self.attempt(f"{self.stray()} ./keys", status=1):
            self.assert_failed(cell, "timeout", "left 'sleep' running")
        self.assert_no_stray_lives()

    def test_a_time_limit_ends_all_of_a_build(self):
        for cell in self.attempt(build=f"{self.stray()} wait", line=f"-s {OLD_ABI} --build-timeout 1", status=1):
            self.assert_failed(cell, "timeout", "--build-timeout")
        self.assert_no_stray_lives()

    def test_ctrl_c_and_a_kill_end_all_of_a_build(self):
        for number, status in [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)]:
            strays = self.write("strays", "")
            line = command(f"try --source app -s {OLD_ABI} -o out --run ./keys --build", f"{self.stray()} wait")
            with subprocess.Popen(line, cwd=self.folder, stderr=subprocess.DEVNULL) as process:
                eventually(strays.read_text)
                process.send_signal(number)
                self.assertEqual(process.wait(), status)
            self.assert_no_stray_lives()


class Experiments(ProgramCase):
    def write_study(self, run="./keys"):
        self.write("study.ini", f"""
[experiment]
strategies = libstdcxx, {OLD_ABI}

[program first]
source = app   ; a comment
build = {BUILD}
run = {run}

[program second]
  source = app
  prepare = echo 'a, b ; c' >made ;
      echo "x=y" >>made
  build = {BUILD}
  run = ./keys pid ; grep -qx 'a, b ; c' made && grep -qx x=y made
  ignore-output = true
  strategies = libstdcxx
""")

    def test_sections_keep_their_commands_whole_and_can_be_chosen(self):
        self.write_study()
        cells = self.measure("study.ini")
        self.assertEqual([(cell["params"]["input"], cell["status"], cell["metrics"]) for cell in cells],
                         [(name, "ok", {"files_compiled": 1}) for name in ["first", "first", "second"]])
        self.assertEqual([path.name for path in self.source.iterdir()], ["keys.cc"])
        self.assertEqual({cell["params"]["input"] for cell in self.measure("study.ini -w second")}, {"second"})

    def test_a_run_resumes_and_a_changed_program_is_refused(self):
        self.write_study()
        self.measure_into("out", "study.ini -w first", rounds=3)
        samples = self.folder / "out/samples-1-of-1.jsonl"
        kept = samples.read_text().splitlines(keepends=True)[:2]
        samples.write_text("".join(kept))
        cells = self.measure_into("out", "study.ini -w first", rounds=3)
        self.assertEqual([cell["rounds"] for cell in cells], [3, 3])
        self.assertTrue(samples.read_text().startswith("".join(kept)))
        self.write_study("./keys again")
        self.refused("run study.ini -w first --rounds 3 -o out", naming=["the program 'first' have changed"])

    def test_every_report_reads_a_program(self):
        self.write_study()
        for folder in "old", "new":
            self.measure_into(folder, "study.ini -w first")
        before = snapshot(self.folder)
        for line in ["--summary", "--map", *(f"--format {name}" for name in
                                             ["table", "markdown", "csv", "latex", "gbench", "gobench"])]:
            self.assertIn("first", self.strlab(f"report old {line}").stdout)
        if not SANITIZED:
            self.assertIn(OLD_ABI, self.strlab("compare old new --format csv").stdout)
        self.assertEqual(snapshot(self.folder), before)
        if shutil.which("gnuplot"):
            self.strlab("plot old")
            self.assertIn("For first, keep std::string", (self.folder / "old/index.html").read_text())

    def test_the_stock_experiment_is_planned_without_fetching(self):
        self.assertIn("24 measurements in 8 cases", self.strlab("run programs --dry-run").stdout)
        self.assertLess({"cmake", "ccache"}, set(self.strlab("run programs --list-packages").stdout.split()))


class RealBuilds(ProgramCase):
    @unittest.skipUnless(shutil.which("cmake") and shutil.which("make"), "it needs CMake and make")
    def test_one_command_answers_for_a_cmake_project_that_was_built_before(self):
        self.write("app/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(keys CXX)\n"
                   "add_executable(keys keys.cc)\n")
        build = "cmake -B build && cmake --build build"
        subprocess.run(build, shell=True, cwd=self.source, check=True, stdout=subprocess.DEVNULL)
        before = snapshot(self.source)
        cells = self.attempt("build/keys", build, line="--rounds 8")
        self.assertEqual([cell["strategy"] for cell in cells],
                         ["libstdcxx", "sso-std", "hybrid-std"])
        self.assertEqual([cell["metrics"]["files_compiled"] for cell in cells], [1, 1, 1])
        self.assertRegex(self.said, "Answer: For app, (keep|switch|it is undecided)")
        self.assertEqual(snapshot(self.source), before)

    def test_another_standard_library_is_measured_when_it_is_named(self):
        if "libcxx" not in self.built_strategies():
            self.skipTest("libc++ is not installed")
        cells = self.attempt("./keys size", line="-s libcxx", status=1)
        self.assert_failed(pick(cells, "libcxx"), "wrong", "a string takes 24")

    def test_a_debug_build_by_meson_is_pointed_out(self):
        self.write("app/meson.build", "project('keys', 'cpp')\nexecutable('keys', 'keys.cc')\n")
        self.attempt("build/keys", "meson setup build && ninja -C build")
        self.assertIn("compiled 1 file without optimisation", self.said)

    def test_knobs_and_plugins_reach_the_program(self):
        cells = self.attempt(line="-s go --knob sso-std:SSO_INLINE=15 -D SL_STD_FORM=1 -D SSO_INLINE=31 "
                                  f"--plugin mine={TESTS.parent / 'strategies/sso.c'}")
        standard = pick(cells, "libstdcxx")["allocs_per_op"]
        self.assertEqual(pick(cells, "sso-std:SSO_INLINE=15")["allocs_per_op"], standard)
        self.assertEqual(pick(cells, "mine")["allocs_per_op"], standard - 1000)
        self.assertEqual(pick(cells, "go")["status"], "skipped")

    def test_whatever_shares_bytes_is_known_to(self):
        self.attempt(build="false", status=1,
                     line=f"-s sso-std,hybrid-std,eager-std,cow-std,{OLD_ABI} -D SL_STD_FORM=1 "
                          f"--plugin mine={TESTS.parent / 'strategies/cow.c'}")
        strategies = self.manifest(self.last)["strategies"]
        self.assertEqual({name for name, about in strategies.items() if about["switch_shares_bytes"]},
                         {"cow-std", OLD_ABI, "mine"})


if __name__ == "__main__":
    unittest.main()
