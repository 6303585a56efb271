"""A program's builds are never stale, ordinary builds work, and work that was not switched gets no answer."""
import os
import shutil
import signal
import subprocess
import unittest

from program_case import BUILD, KEYS, OLD_ABI, ProgramCase, needs_make
from support import SANITIZED, pick

ALONE = "-s libstdcxx"
MESON = os.environ.get("STRLAB_TEST_MESON", "meson")

needs_gcc = unittest.skipIf(SANITIZED, "it chooses GCC, which may not know the sanitizer's flags")


def holding(count, length=100):
    """A program that holds that many strings."""
    return ("#include <cstdio>\n#include <string>\n#include <vector>\n"
            f"int main() {{ std::vector<std::string> held({count}); for (auto &one : held) one.assign({length}, 'x');"
            " std::puts(held.back().c_str()); }\n")


class BuildCase(ProgramCase):
    def assert_holds(self, cells, count):
        self.assertIn(pick(cells, "libstdcxx")["allocs_per_op"], range(count, count + 10))

    def assert_switched(self, build, run="./keys", line=f"-s {OLD_ABI}", size=8):
        cells = self.attempt(f"{run} size", build, line, status=1)
        self.assertEqual(cells[0]["status"], "ok", cells[0]["message"])
        self.assert_failed(cells[1], "wrong", f"a string takes {size}")


class NeverStale(BuildCase):
    def test_headers_outside_the_folder_and_variables_are_noticed(self):
        self.write("app/keys.cc", "#include <count.h>\n" + holding("COUNT + MORE"))
        build = f"$CXX -I{self.folder}/first -I{self.folder} -DMORE=$MORE -c keys.cc && $CXX keys.o -o keys"
        for header, count, more in [("count.h", 1000, 0), ("count.h", 2000, 0), ("count.h", 2000, 5000),
                                    ("first/count.h", 3000, 5000)]:
            self.write(header, f"#define COUNT {count}\n")
            self.assert_holds(self.attempt(build=build, line=ALONE, env={"MORE": str(more)}), count + more)

    def test_what_prepare_fetches_is_noticed(self):
        self.write("study.ini", f"[program app]\nsource = app\nprepare = cp {self.folder}/upstream.cc keys.cc\n"
                   f"build = {BUILD}\nrun = ./keys >out.log\nignore-file = *.log, other\n")
        for count in 1000, 2000:
            self.write("upstream.cc", holding(count))
            self.assert_holds(self.measure(f"study.ini {ALONE}"), count)

    @needs_make
    def test_make_generates_just_what_it_would_for_the_user(self):
        self.write("app/Makefile", "keys: keys.cc\n\t$(CXX) $< -o $@\nkeys.cc: keys.in\n\tcp $< $@\n")
        for source_time, count in [(1000, 5000), (3000, 1000)]:
            os.utime(self.write("app/keys.cc", holding(1000)), (1e9 + source_time,) * 2)
            os.utime(self.write("app/keys.in", holding(5000)), (1e9 + 2000,) * 2)
            self.assert_holds(self.attempt(build="make", line=ALONE), count)

    @unittest.skipUnless(shutil.which("ccache"), "it needs ccache")
    def test_ccache_serves_a_second_command_and_keeps_the_strings_apart(self):
        log = self.folder / "ccache.log"
        env = {"CCACHE_DIR": str(self.folder / "ccache"), "CCACHE_STATSLOG": str(log)}
        for hits in 0, 2:
            cells = self.attempt("./keys size", 'ccache "$CXX" -g -c keys.cc && "$CXX" keys.o -o keys',
                                 env=env, status=1)
            self.assert_failed(pick(cells, OLD_ABI), "wrong", "takes 8")
            self.assertEqual(log.read_text().count("preprocessed_cache_hit"), hits)

    def test_resuming_is_refused_if_the_code_or_the_output_changed(self):
        self.write("app/keys.cc", "#include <count.h>\n" + holding("COUNT"))
        header, data = self.write("count.h", "#define COUNT 10\n"), self.write("data", "old")
        words = [f"try --source app --no-plots --rounds 1 -o out {ALONE} --build",
                 f"$CXX -g -I{self.folder} keys.cc -o keys", "--run", f"./keys; echo $$ >pid; cp {data} copy"]
        self.strlab(*words)
        stored = (self.folder / "out/samples-1-of-1.jsonl").read_text()
        self.strlab(*words)
        data.write_text("new")
        self.refused(*words, naming=["the output of the program 'app' has changed"])
        data.write_text("old")
        for text, cause in [("#define COUNT 11\n", "gives other code now"), ("#error gone\n", "now fails")]:
            header.write_text(text)
            self.refused(*words, naming=["cannot be resumed", cause])
        self.assertEqual((self.folder / "out/samples-1-of-1.jsonl").read_text(), stored)


class OrdinaryBuilds(BuildCase):
    @needs_gcc
    def test_the_baseline_is_the_users_own_binary(self):
        subprocess.run("g++ -O1 keys.cc -o ../own", shell=True, cwd=self.source, check=True)
        cells = self.attempt(f"./keys && cmp keys {self.folder}/own", "$CXX -O1 keys.cc -o keys", f"{ALONE} --cc gcc")
        self.assertEqual(cells[0]["metrics"], {"files_compiled": 1})

    def test_the_switch_takes_no_names_from_the_program(self):
        self.write("app/keys.cc", KEYS + "enum kind { LIST_TYPE, MAP_TYPE, PROT_READ };\nint mlock;\n")
        self.write("app/bare.cc", "int errno, FILE, size_t, exit;\n")
        self.assert_switched("$CXX -fsyntax-only bare.cc && $CXX keys.cc -o keys")

    def test_response_files_are_read(self):
        self.write("app/my keys.cc", KEYS)
        self.write("app/outer", "-O0 @inner")
        self.write("app/inner", "-c 'my keys.cc'\n-o keys.o\n")
        cells = self.attempt(build="$CXX @outer && $CXX keys.o -o keys")
        self.assertEqual([cell["metrics"] for cell in cells], [{"files_compiled": 1, "files_unoptimised": 1}] * 2)

    @needs_gcc
    def test_a_precompiled_header_that_the_flags_rule_out(self):
        self.write("app/all.hpp", "#include <string>\n")
        self.assert_switched("$CXX all.hpp -o all.hpp.gch && $CXX -pthread -include all.hpp keys.cc -o keys",
                             line="-s sso-std --cc gcc", size=24)

    def test_checks_that_a_source_turns_on_stay_on(self):
        self.write("app/config.h", "#define _GLIBCXX_ASSERTIONS\n")
        self.write("app/keys.cc", '#include "config.h"\n#include <string>\n#include <csignal>\n#include <cstdlib>\n'
                   "int main(int argc, char **) { signal(SIGABRT, _Exit); std::string text; return !text[argc] * 7; }")
        self.write("app/other.cc", "#include <string>\n")
        cells = self.attempt("./keys 2>/dev/null", "$CXX -MMD -c keys.cc -okeys.o && $CXX keys.o -o keys", "-s sso-std")
        self.assertEqual([cell["metrics"]["exit_status"] for cell in cells], [signal.SIGABRT] * 2)
        cells = self.attempt("./keys 2>/dev/null", "$CXX keys.cc other.cc -o keys", "-s sso-std", status=1)
        self.assert_failed(pick(cells, "sso-std"), "crashed", "compile them one by one")

    def test_flags_need_only_suit_cpp(self):
        self.write("app/keys.cc", KEYS +
                   "static_assert(std::numeric_limits<int>::is_signed && __cplusplus < 201400, \"\");")
        self.assert_switched(BUILD, line=f"-s {OLD_ABI} --cflags '-include limits -std=c++11'")
        self.assertIn("-include limits", self.manifest(self.last)["build"]["flags"])

    def test_a_users_file_is_switched_whatever_its_name(self):
        names = ["conftest.cpp", "sanitycheckcpp.cc", "cmTC_1.cc", "testfile.cpp", "CMakeCXXCompilerId.cpp"]
        for name in names:
            self.write(f"app/{name}", "#ifdef STRLAB_SWITCH_NATIVE_HPP\nswitched\n#endif\n")
        count = "; ".join(f"$CXX -E {name}" for name in names)
        cells = self.attempt("./keys; cat count", f"({count}) | grep -cx switched >count; {BUILD}", status=1)
        self.assert_failed(pick(cells, OLD_ABI), "wrong", f"line 2 has '{len(names)}', not '0'")


class Unswitched(BuildCase):
    def setUp(self):
        super().setUp()
        self.write("app/work.cc", holding(500000, 20))

    def test_work_in_a_program_that_was_not_switched_gets_no_answer(self):
        for more, program in [("c++ work.cc -o work", "./work"), ("c++ -s -static work.cc -o work", "./work"),
                              (f"$CXX work.cc -o {self.folder}/work", f"{self.folder}/work")]:
            with self.subTest(more):
                cells = self.attempt(f"./keys && {program}", f"{BUILD} && {more}", status=1)
                self.assert_no_tie(cells, "not switched", "work'")

    def test_an_object_that_is_gone_from_a_stripped_program_gets_no_answer(self):
        cells = self.attempt(build="c++ -Dmain=work -c work.cc && $CXX -s keys.cc work.o -o keys && rm work.o",
                             status=1)
        self.assert_no_tie(cells, "'work.o' uses std::string")

    def test_a_source_that_was_compiled_in_the_link_gets_no_answer(self):
        self.write("app/empty.cc", "")
        cells = self.attempt("./work", "$CXX -c empty.cc && c++ work.cc empty.o -o work", status=1)
        self.assert_no_tie(cells, "'work.cc' was not compiled by $CXX")

    def test_a_helper_that_does_little_is_no_obstacle(self):
        self.assert_ok(self.attempt("./keys && ./work", "c++ keys.cc -o keys && $CXX work.cc -o work"))


class Heap(BuildCase):
    def peaks(self, source, build="$CXX keys.cc -o keys", run="./keys"):
        self.write("app/keys.cc", source)
        cells = self.attempt(run, build)
        self.assert_ok(cells)
        return [cell["peak_heap_bytes"] for cell in cells]

    def test_every_way_to_allocate_is_counted_in_threads_and_children(self):
        source = """#include <cstdlib>
#include <initializer_list>
#include <malloc.h>
#include <thread>
#include <sys/wait.h>
#include <unistd.h>
void *volatile kept;
int main()
{
    for (int i = 0; i < 99; i++)
        for (void *block : {valloc(1 << 16), pvalloc(1 << 16), reallocarray(nullptr, 1 << 8, 1 << 8)})
            free(kept = block);
    std::thread([] { kept = malloc(3000000); }).join();
    if (fork() == 0)
        _exit(!(kept = new char[2000000]));
    wait(nullptr);
}
"""
        for peak in self.peaks(source, "$CXX -pthread keys.cc -o keys"):
            self.assertIn(peak, range(5000000, 5200000))

    def test_a_heap_that_cannot_be_seen_is_unknown_for_every_build(self):
        own_new = ("#include <string>\n#if !_GLIBCXX_USE_CXX11_ABI || ALWAYS\n"
                   "static char arena[1 << 22], *top = arena;\n"
                   "void *operator new(size_t size) { size = (size + 15) & ~15ul; return (top += size) - size; }\n"
                   "void operator delete(void *) noexcept {}\n"
                   "void operator delete(void *, size_t) noexcept {}\n#endif\n")
        self.write("app/new.cc", own_new)
        for build, run in [("$CXX keys.cc new.cc -o keys", "./keys"),
                           ("$CXX -DALWAYS=1 keys.cc new.cc -static-libstdc++ -s -o keys", "./keys"),
                           ("$CXX -shared -fPIC new.cc -o new.so && $CXX keys.cc ./new.so -o keys", "./keys"),
                           ("$CXX keys.cc -o keys && $CXX -static keys.cc -o static", "./keys && ./static")]:
            with self.subTest(build):
                self.assertEqual(self.peaks(holding(1000), build, run), [None, None])


class BuildSystems(BuildCase):
    """Each feature test fails if it is switched, and the program would not build without its answer."""
    UNSWITCHED = "#ifdef STRLAB_SWITCH_HPP\n#error switched\n#endif\nint main() { return 0; }\n"

    def setUp(self):
        super().setUp()
        self.write("app/probe.cc", self.UNSWITCHED)

    def assert_one_file_is_switched(self, build, run):
        line = "-s sso-std --ignore-output"
        cells = self.attempt(run, build, line)
        self.assertEqual([cell["metrics"]["files_compiled"] for cell in cells], [1, 1])
        self.assertEqual(cells[0]["allocs_per_op"] - cells[1]["allocs_per_op"], 1000)

    def test_meson_with_a_precompiled_header(self):
        self.write("app/pch/all.hpp", "#include <string>\n")
        self.write("app/meson.build", "project('keys', 'cpp')\n"
                   "assert(meson.get_compiler('cpp').links(files('probe.cc')[0]))\n"
                   "executable('keys', 'keys.cc', cpp_pch: 'pch/all.hpp')\n")
        self.assert_one_file_is_switched(f"{MESON} setup ../out && ninja -C ../out", "../out/keys")

    def test_meson_checking_that_the_compiler_has_a_standard(self):
        self.write("app/meson.build",
                   "project('keys', 'cpp', default_options: ['buildtype=release', 'cpp_std=c++11'])\n"
                   "executable('keys', 'keys.cc')\n")
        self.assert_one_file_is_switched(f"{MESON} setup build && ninja -C build", "build/keys")
        self.assertNotIn("without optimisation", self.said)

    @unittest.skipUnless(shutil.which("cmake") and shutil.which("make"), "it needs CMake and make")
    def test_cmake(self):
        self.write("app/CMakeLists.txt", "cmake_minimum_required(VERSION 3.16)\nproject(keys CXX)\n"
                   "try_compile(WORKS ${CMAKE_BINARY_DIR} ${CMAKE_SOURCE_DIR}/probe.cc)\n"
                   "if(WORKS)\nadd_executable(keys keys.cc)\nendif()\n")
        self.assert_one_file_is_switched("cmake -B build && cmake --build build", "build/keys")

    @unittest.skipUnless(shutil.which("autoreconf") and shutil.which("automake"), "it needs Automake")
    def test_automake(self):
        self.write("app/configure.ac", "AC_INIT([keys], [1])\nAM_INIT_AUTOMAKE([foreign])\n"
                   "AC_PROG_CXX\nAC_LANG([C++])\n"
                   f"AC_LINK_IFELSE([AC_LANG_SOURCE([[{self.UNSWITCHED}]])], [], [AC_MSG_ERROR([switched])])\n"
                   "AC_CONFIG_FILES([Makefile])\nAC_OUTPUT\n")
        self.write("app/Makefile.am", "bin_PROGRAMS = keys\nkeys_SOURCES = conftest.cpp\n")
        subprocess.run(["autoreconf", "--install"], cwd=self.source, check=True, capture_output=True)
        self.assert_one_file_is_switched("./configure && cp keys.cc conftest.cpp && make", "./keys")


class PrecompiledSwitch(BuildCase):
    """From the second file with the same options on, the compiler gets a precompiled <strlab/switch.hpp>."""

    def assert_precompiled(self, compiler, env):
        """-H lists the headers that a compiler reads."""
        self.write("app/second.cc", "static_assert(sizeof(std::string) == SIZE);\n")
        self.write("app/third.cc", "#ifndef THIRD\n#error the options of another file were used\n#endif\n")
        self.write("app/size.h", "#include <string>\n#ifdef STRLAB_SWITCH_HPP\n#define SIZE 24\n#else\n"
                   "#define SIZE 32\n#endif\n")
        cxx = "$CXX -std=c++17 -H -MD -include size.h -c"
        build = (f"{cxx} keys.cc && {cxx} second.cc 2>{self.folder}/headers && {cxx} -DTHIRD third.cc && "
                 f"cp second.d {self.folder} && $CXX keys.o second.o third.o -o keys")
        cells = self.attempt(build=build, line=f"-s sso-std --cc {compiler}", env=env)
        self.assertEqual(cells[0]["allocs_per_op"] - cells[1]["allocs_per_op"], 1000)
        self.assertNotIn("bits/basic_string.h", (self.folder / "headers").read_text())
        self.assertNotIn(".gch", (self.folder / "second.d").read_text())

    def test_gcc(self):
        self.assert_precompiled("gcc", {"CCACHE_DISABLE": "1"})

    @unittest.skipUnless(shutil.which("clang") and shutil.which("ccache"), "it needs Clang and ccache")
    def test_clang_behind_ccache(self):
        self.assert_precompiled("clang", {"CCACHE_DIR": str(self.folder / "ccache")})


if __name__ == "__main__":
    unittest.main()
