"""`strlab profile` finds the costs that were planted in small programs, and says why when it cannot."""
import csv
import io
import json
import os
import shlex
import shutil
import subprocess
import unittest

from program_case import needs_make
from support import BUILT, FAST_LINKER, TESTS, Case, snapshot

PLANTED = (TESTS / "program" / "planted_costs.cc").read_text()
BUILD = f"$CXX -O2 -std=c++17 -pthread {FAST_LINKER} app.cc -o app"
needs_valgrind = unittest.skipUnless(shutil.which("valgrind"), "it needs valgrind")
needs_gnuplot = unittest.skipUnless(shutil.which("gnuplot"), "it needs gnuplot")

# copy(n) copies a long string n times, on the line that is marked "copy".
PRELUDE = r"""
#include <cstdlib>
#include <pthread.h>
#include <string>
#include <sys/wait.h>
#include <unistd.h>
const std::string text(100, 'a');
[[gnu::noinline]] void copy(long times) {
    while (times--) {
        std::string other = text; // copy
        asm volatile("" : : "r"(&other) : "memory");
    }
}
"""
COPIES = PRELUDE + "int main() { copy(20000); }"
# The copies are made before and after a fork, in its child, in a thread, and before and after an exec.
EVERYWHERE = PRELUDE + r"""
int main(int argc, char **argv) {
    const long times = atol(argv[1]);
    copy(times);
    if (argc > 2)
        return 0;
    if (fork() == 0) { copy(2 * times); _exit(0); }
    wait(nullptr);
    pthread_t thread;
    pthread_create(&thread, nullptr, [](void *n) { copy(4 * *(long *)n); return n; }, (void *)&times);
    pthread_join(thread, nullptr);
    if (system("true") == 0)
        copy(8 * times);
    execl(argv[0], argv[0], argv[1], "again", nullptr);
}
"""


@needs_valgrind
class ProfileCase(Case):
    def profile(self, source, line="--no-plots", build=BUILD, run="./app", status=0, **options):
        """Profiles `source` as app/app.cc into a new folder. Returns the JSON report, or else the error."""
        self.source = source
        self.write("app/app.cc", source)
        self.runs += 1
        self.last = f"run{self.runs}"
        self.done = self.strlab(f"profile --source app -o {self.last} {line}", "--build", build, "--run", run,
                                status=status, **options)
        self.said = " ".join(self.done.stdout.split())
        if status:
            self.assertFalse((self.folder / self.last).exists())
        return self.done.stderr if status else self.report(self.last)

    def lines_marked(self, mark):
        return [number for number, text in enumerate(self.source.split("\n"), 1) if text.endswith(f"// {mark}")]

    def site(self, report, mark, operation):
        [line] = self.lines_marked(mark)
        [site] = [site for site in report["sites"] if (site["line"], site["operation"]) == (line, operation)]
        return site

    def assert_finds_planted_costs(self, report):
        for mark, operation, calls, allocations in [
                ("copy", "copy", 5000, 5000), ("generated", "copy", 8000, 8000), ("slice", "slice", 4000, 4000),
                ("search", "search", 4000, 0), ("append", "append", 80000, 4), ("stream", "stream", 500, 0),
                ("concat", "concat", 8000, 8000), ("generated", "drop", 8000, 0)]:
            site = self.site(report, mark, operation)
            self.assertAlmostEqual(site["estimated_calls"], calls, delta=2, msg=mark)
            self.assertIn(site["calls"], [None, calls], mark)
            self.assertEqual(site["allocations"], allocations, mark)
        for mark, operation in [("create", "create"), ("edit", "edit"), ("compare", "compare"), ("tree", "compare"),
                                ("linear", "compare"), ("hash", "hash"), ("write", "stream"), ("access", "access")]:
            self.assertGreater(self.site(report, mark, operation)["share"], 0, mark)
        self.assertEqual([site for site in report["sites"] if site["line"] in self.lines_marked("not strings")], [])
        self.assertEqual({site["file"] for site in report["sites"]}, {"app.cc"})

        # These strings all start with a NUL, and the shortened ones have old bytes after their end.
        repeated = self.site(report, "duplicates", "copy")
        self.assertEqual((repeated["peak_bytes"], repeated["duplicate_bytes"], repeated["mean_length"]),
                         (4000 * 224, 3960 * 224, 200))
        self.assertLessEqual(self.site(report, "distinct", "copy")["duplicate_bytes"], 144)
        self.assertEqual(self.site(report, "shortened", "create")["mean_length"], 30)


class Planted(ProfileCase):
    @needs_gnuplot
    def test_each_planted_cost_is_found_on_its_line_with_its_remedy(self):
        report = self.profile(PLANTED, "")
        self.assert_finds_planted_costs(report)
        self.assertEqual(report["share_of"], "instructions")
        self.assertAlmostEqual(sum(site["share"] for site in report["sites"]), report["string_share"], delta=1e-4)
        self.assertEqual(self.site(report, "copy", "copy")["function"], "copy_for_callers")
        for mark, operation, words in [
                ("slice", "slice", "string_view"), ("copy", "copy", "Share"), ("create", "create", "sso-std"),
                ("append", "append", "in bulk"), ("tree", "compare", "hash"), ("linear", "compare", "hash"),
                ("compare", "compare", "lengths"), ("concat", "concat", "+="), ("stream", "stream", "locale"),
                ("write", "stream", "write once"), ("from pointer", "create", "char pointer"),
                ("duplicates", "copy", "Intern"), ("short", "copy", "sso-std"), ("shortened", "create", "shrink")]:
            self.assertRegex(self.site(report, mark, operation)["remedy"] or "", r"at most [\d.]+%", mark)
            self.assertIn(words, self.site(report, mark, operation)["remedy"])
        for mark, operation in [("search", "search"), ("edit", "edit"), ("hash", "hash")]:
            self.assertIsNone(self.site(report, mark, operation)["remedy"])

        [stored] = [line for line in json.loads((self.folder / "run1/string-profile.json").read_text())["lines"]
                    if [line["line"]] == self.lines_marked("copy")]
        frequent, rare = stored["callers"]
        self.assertEqual([frequent["line"], rare["line"]],
                         self.lines_marked("frequent caller") + self.lines_marked("rare caller"))
        self.assertAlmostEqual(frequent["work"] / rare["work"], 4, delta=0.3)

        screen = self.done.stdout.splitlines()
        self.assertLess(len(screen), 50)
        self.assertEqual(len([line for line in screen if "%  app.cc:" in line]), 14)
        self.assertRegex(self.said, r"For speed, start with app\.cc:\d+\. .*For memory, start with app\.cc:\d+\. ")
        self.assertIn(f"app.cc:{self.lines_marked('duplicates')[0]} 200 99% intern", self.said)
        self.assertTrue(self.done.stdout.startswith(self.strlab("report run1").stdout))
        self.assertIn("<svg", (self.folder / "run1/plots/operations.svg").read_text())


class Stored(Case):
    STORED = TESTS / "fixtures" / "profile-1" / "results"

    def test_what_does_not_apply_to_a_profile_is_refused(self):
        shutil.copytree(self.STORED, self.folder / "old")
        self.refused("report old --format latex", naming=["profile", "csv, json"])
        self.refused("report old --summary", naming=["profile"])
        self.refused("report old -s sso", naming=["profile"])
        self.refused("compare old old", naming=["profile", "--against"])
        self.refused("run -w copy -s sso -o old", naming=["holds a profile"])

    def test_a_damaged_or_newer_profile_is_refused(self):
        path = shutil.copytree(self.STORED, self.folder / "old") / "string-profile.json"
        text = path.read_text()
        for changed, words in [(text[:500], "damaged"), (text.replace('"file"', '"files"'), "damaged"),
                               (text.replace('"format_version": 1', '"format_version": 2'), "newer")]:
            path.write_text(changed)
            self.refused("report old", naming=["string-profile.json", words])


class Programs(ProfileCase):
    @unittest.skipUnless(shutil.which("clang++") and os.path.exists("/usr/include/c++/v1"), "it needs Clang and libc++")
    def test_clang_and_its_library_give_the_same_counts(self):
        for line in ["--cc clang", "--cc clang --cflags -stdlib=libc++"]:
            self.assert_finds_planted_costs(self.profile(PLANTED, f"--no-plots {line}"))

    def test_link_time_optimisation_gives_the_same_counts(self):
        self.assert_finds_planted_costs(self.profile(PLANTED, build=BUILD + " -flto"))

    def test_threads_children_and_exec_are_each_counted_once(self):
        report = self.profile(EVERYWHERE, run="./app 1000 | cat")
        site = self.site(report, "copy", "copy")
        self.assertEqual(site["allocations"], 16000)
        self.assertAlmostEqual(site["estimated_calls"], 16000, delta=8)
        self.assertEqual(self.profile(EVERYWHERE, run="./app 1000 | cat")["sites"][0]["line"], site["line"])

    def test_other_kinds_of_string_have_their_true_lengths(self):
        source = PRELUDE + r"""
            #include <memory_resource>
            #include <stdexcept>
            #include <vector>
            std::string last;
            [[gnu::noinline]] void assign_last() {
                last = text; // tail call
            }
            int main() {
                std::vector<std::wstring> wide;
                std::pmr::vector<std::pmr::string> pooled;
                std::vector<std::runtime_error> errors;
                wide.reserve(1000), pooled.reserve(1000), errors.reserve(1000), assign_last();
                for (int i = 0; i < 1000; i++) {
                    wide.emplace_back(5, L'a' + i); // wide
                    pooled.emplace_back(200, 'x'); // pmr
                    errors.emplace_back(text); // old layout
                }
                std::string large(1 << 20, 'x'); // last
                asm volatile("" : : "r"(&large) : "memory");
                _exit(0);
            }"""
        report = self.profile(source)
        for mark, length in [("wide", 20), ("pmr", 200), ("old layout", 100), ("last", 1 << 20)]:
            site = self.site(report, mark, "create")
            self.assertEqual(site["mean_length"], length, mark)
            self.assertNotIn("sso-std", site["remedy"] or "")
        self.assertEqual(self.site(report, "tail call", "copy")["allocations"], 1)

    def test_a_library_that_is_unloaded_keeps_its_lines(self):
        self.write("app/first.cc", PRELUDE + 'extern "C" void work() { copy(3000); }')
        self.write("app/second.cc", PRELUDE + 'extern "C" void work() { copy(500); }')
        source = """#include <dlfcn.h>
            #include <initializer_list>
            int main() { for (const char *name : {"./first.so", "./second.so"}) {
                void *library = dlopen(name, RTLD_NOW);
                ((void (*)())dlsym(library, "work"))();
                dlclose(library); } }"""
        build = f"for l in first second; do $CXX -O2 -fPIC -shared $l.cc -o $l.so; done; {BUILD}"
        copies = [site for site in self.profile(source, build=build)["sites"] if site["operation"] == "copy"]
        self.assertEqual([(site["file"], site["allocations"]) for site in copies],
                         [("first.cc", 3000), ("second.cc", 500)])

    def test_a_program_that_does_other_work_under_valgrind_is_sampled(self):
        source = PRELUDE + """#include <cstdio>
            #include <cstring>
            #include <ctime>
            int main() {
                if (getenv("LD_PRELOAD") && strstr(getenv("LD_PRELOAD"), "vgpreload"))
                    return puts("gave up") < 0;
                while (clock() < CLOCKS_PER_SEC / 20)
                    copy(1000); }"""
        self.assertEqual(self.profile(source)["share_of"], "time")
        self.assertIn("different under Valgrind", self.done.stderr)

    def test_sampling_sees_threads_and_children(self):
        source = PRELUDE + r"""
            #define WORK for (int i = 0; i < 1000000; i++) { std::string s = text; asm("" : : "r"(&s) : "memory"); }
            int main() {
                if (fork() == 0) {
                    WORK // child
                    _exit(0);
                }
                wait(nullptr);
                pthread_t thread;
                pthread_create(&thread, nullptr, [](void *n) {
                    WORK // thread
                    return n; }, nullptr);
                pthread_join(thread, nullptr);
                execl("/bin/true", "true", nullptr);
            }"""
        report = self.profile(source, "--no-plots --by time")
        self.assertEqual(report["share_of"], "time")
        self.assertIn("of the CPU time", self.said)
        for mark in ["child", "thread"]:
            site = self.site(report, mark, "copy")
            self.assertGreater(site["share"], 0)
            self.assertEqual((site["calls"], site["allocations"]), (None, 1000000))

    @needs_make
    def test_a_prebuilt_library_charges_its_caller_and_a_built_one_has_lines(self):
        self.write("outside/twice.cc", "#include <string>\nstd::string twice(const std::string &s) { return s + s; }")
        outside = shlex.quote(str(self.folder / "outside"))
        subprocess.run(f"cd {outside} && c++ -O2 -s -shared -fPIC twice.cc -o libtwice.so", shell=True, check=True)
        self.write("app/lib dir/tail.cc", "#include <string>\nint tail(const std::string &s, int from) {\n"
                   "std::string part = s.substr(from);\nasm(\"\" : : \"r\"(&part) : \"memory\"); return 0; }")
        source = PRELUDE + """std::string twice(const std::string &); int tail(const std::string &, int);
            int main() { for (int i = 0; i < 3000; i++) {
                twice(text); // prebuilt
                tail(text, 3); } }"""
        build = ("cd 'lib dir' && $CXX -O2 -shared -fPIC tail.cc -o ../libtail.so.1 && cd .. && "
                 f"ln -s libtail.so.1 libtail.so && {BUILD} -L. -ltail -L{outside} -ltwice -Wl,-rpath,{outside}")
        report = self.profile(source, build=build, run="LD_LIBRARY_PATH=. ./app")
        self.assertGreater(sum(site["allocations"] for site in report["sites"]
                               if [site["line"]] == self.lines_marked("prebuilt")), 2999)
        [tail] = [site for site in report["sites"] if site["operation"] == "slice"]
        self.assertEqual((tail["file"], tail["line"], tail["allocations"]), ("lib dir/tail.cc", 3, 3000))

    def test_a_small_share_is_said_and_nothing_more(self):
        report = self.profile(PRELUDE + "int main() { copy(10); for (volatile int i = 0; i < 3000000; i++); }")
        self.assertLess(report["string_share"], 0.001)
        self.assertIn("That is small", self.said)
        self.assertNotIn("app.cc", self.said)

    @needs_gnuplot
    def test_source_text_stays_text(self):
        hostile = "=1+1 <script>alert(1)</script> \x1b[2J | `x` %s \udcff"
        source = COPIES.replace("std::string other = text; // copy", f"-1; /* {hostile} */ std::string other = text;")
        self.profile(source.replace("\n", "\r\n").encode(errors="surrogateescape"), "")
        self.assertNotIn("\x1b", self.done.stdout)
        page = (self.folder / "run1/index.html").read_text()
        self.assertIn("&lt;script&gt;alert(1)", page)
        self.assertNotIn("<script>alert", page)
        self.assertIn(r"\<script\>", self.strlab("report run1 --format markdown").stdout)
        rows = csv.DictReader(io.StringIO(self.strlab("report run1 --format csv").stdout))
        self.assertTrue(next(row for row in rows if row["operation"] == "copy")["text"].startswith("'-1; /* =1+1"))

    def test_the_suggested_commands_prove_an_edit(self):
        self.profile(COPIES, build="$CXX app.cc -o app")
        self.assertIn("strlab added -O2", self.said)
        keep, prove, _ = [line.strip() for line in self.done.stdout.splitlines() if line.startswith(" " * 10)]
        subprocess.run(keep, shell=True, cwd=self.folder, check=True)
        self.write("app/app.cc", COPIES.replace("std::string other", "const std::string &other"))
        self.assertIn("--cflags -O2", prove)
        self.strlab(prove.removeprefix("strlab ") + " --rounds 1 --no-plots -o proof")
        before, after = self.report("proof")["cells"]
        self.assertEqual(before["allocs_per_op"] - after["allocs_per_op"], 20000)
        self.profile(COPIES)
        self.assertIn("cp -a app app.before2 ", self.said)

    def test_a_folder_is_reused_only_for_the_same_program(self):
        self.write("app/app.cc", COPIES)
        self.write("study.ini", f"[program one]\nsource = app\nbuild = {BUILD}\nrun = ./app\n")
        for _ in range(2):
            done = self.strlab("profile study.ini -w one --no-plots --format json -o app/kept")
        self.assertEqual(json.loads(done.stdout), self.report("app/kept"))
        self.assertIn("strlab run study.ini -w one", self.strlab("report app/kept").stdout)
        self.write("app/app.cc", COPIES + "\n")
        self.refused("profile study.ini -o app/kept", naming=["other files"])
        self.write("mine/index.html", "mine")
        self.refused("profile study.ini -o mine", naming=["would replace"])
        self.refused("profile study.ini -o mine/index.html/below", naming=["Not a directory"])


class Failures(ProfileCase):
    def test_a_missing_tool_is_named(self):
        self.write("app/app.cc", COPIES)
        before = snapshot(self.folder)
        done = self.strlab("profile --source app --build true --run true", status=2, env={"PATH": str(BUILT)})
        self.assertIn("install the package valgrind", done.stderr)
        self.assertEqual(snapshot(self.folder), before)

    def test_each_failure_names_its_cause(self):
        crashes = PRELUDE + "int main() { copy(1); abort(); }"
        for source, build, run, words in [
                (COPIES, BUILD + " -s", "./app", "the build stripped it"),
                (COPIES, "c++ app.cc -o app", "./app", "compiled nothing with $CXX"),
                (COPIES, BUILD, "true", "started nothing"),
                (COPIES, BUILD + " -fdebug-prefix-map=$PWD=/elsewhere", "./app", "prefix-map"),
                (crashes, BUILD, "./app | cat", "'app' was killed by signal 6")]:
            self.assertIn(words, self.profile(source, build=build, run=run, status=1))

    @unittest.skipUnless(os.uname().machine == "x86_64", "it has x86 code")
    def test_an_instruction_that_valgrind_lacks_is_named(self):
        source = PRELUDE + """int main() { copy(1);
            if (getenv("LD_PRELOAD") && std::string(getenv("LD_PRELOAD")).find("vgpreload") != std::string::npos)
                asm(".byte 0x62, 0xf1, 0x7d, 0x48, 0xef, 0xc0"); }"""  # AVX-512, which the processor may lack too
        self.assertIn("an instruction that Valgrind lacks", self.profile(source, run="./app | cat", status=1))

    def test_doubtful_profiles_say_so(self):
        report = self.profile(PRELUDE + "int main() { copy(2000); return 3; }", build=BUILD + " -O0 -static")
        self.assertEqual(self.site(report, "copy", "copy")["calls"], 2000)
        self.assertIsNone(self.site(report, "copy", "copy")["peak_bytes"])
        for words in ["exited with status 3", "without optimisation", "memory was not measured"]:
            self.assertIn(words, self.said)
        self.assertEqual(len(report["warnings"]), 2)


if __name__ == "__main__":
    unittest.main()
