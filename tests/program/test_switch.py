"""Builds programs with and without the header that switches their strings.

Usage: test_switch.py CLASS SOURCES COMPILER...   For the class Gcc15, the compiler is $STRLAB_GCC15 or g++-15.
"""
import os
import shutil
import struct
import subprocess
import sys
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CLASS, ROOT, COMPILER = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
GCC_15 = shutil.which(os.environ.get("STRLAB_GCC15", "g++-15"))
SWITCH = ["-include", "strlab/switch.hpp", "-I", ROOT / "harness/program/include", "-I", ROOT / "strategies/include"]
SSO, HYBRID = [*SWITCH, "-DSL_SWITCH_TO=sso"], [*SWITCH, "-DSL_SWITCH_TO=hybrid"]
PLUGIN = [*SWITCH, "-DSL_SWITCH_TO=plugin", f'-DSL_PLUGIN_SOURCE="{ROOT}/tests/libraries/fewest_slots.c"']
RECORDING = [*SWITCH, "-DSL_SWITCH_TO=recording", "-DSL_SWITCH_RECORDING", "-DSL_SWITCH_COUNTING"]


def at_once(function, arguments):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(function, arguments))


class Programs(unittest.TestCase):
    compiler = COMPILER

    def compile(self, name, *flags):
        strict = ["-Wall", "-Wextra", "-pedantic", "-Werror"]
        subprocess.run([*self.compiler, *strict, ROOT / "tests/program" / name, *flags], check=True)

    def assert_compiles(self, name, builds):
        at_once(lambda flags: self.compile(name, "-fsyntax-only", *flags), builds)

    def build_and_run(self, name, *flags):
        """Returns the output, the error output, and the census."""
        with tempfile.TemporaryDirectory() as folder:
            program, census = Path(folder, "program"), Path(folder, "census")
            self.compile(name, *flags, "-o", program)
            census.write_bytes(bytes(24))
            done = subprocess.run([program], capture_output=True, text=True, check=True,
                                  env={**os.environ, "STRLAB_CENSUS": str(census)})
            return done.stdout, done.stderr, struct.unpack("3Q", census.read_bytes())

    def common_output(self, name, flags, switches):
        """What the program prints without the switch, which it must also print with each of these."""
        expected, *outputs = at_once(lambda switch: self.build_and_run(name, *flags, *switch)[0], [[], *switches])
        self.assertEqual(outputs, [expected] * len(switches))
        return expected


class Switch(Programs):
    def test_a_program_prints_the_same_on_a_plugin_and_the_census_shows_the_switch(self):
        def build_both_files(flags):
            with tempfile.NamedTemporaryFile(suffix=".o") as second:
                self.compile("unedited.cc", "-std=c++17", *flags, "-DSECOND_FILE", "-c", "-o", second.name)
                return self.build_and_run("unedited.cc", "-std=c++17", *flags, second.name)

        (expected, _, nothing), (output, size, (starts, made, converted)) = at_once(build_both_files, [[], [
            *SWITCH, "-DSL_SWITCH_TO=plugin", f'-DSL_PLUGIN_SOURCE="{ROOT}/strategies/sso.c"', "-DSL_STD_FORM=1",
            "-DSSO_INLINE=47", "-DSL_SWITCH_COUNTING"]])
        self.assertEqual(output, expected)
        self.assertEqual((nothing, int(size), starts), ((0, 0, 0), 48, 1))
        self.assertTrue(made > converted > 0)

    def test_a_program_may_be_built_as_an_older_standard(self):
        self.assert_compiles("unedited.cc", [["-std=c++11", *HYBRID]])
        self.assert_compiles("modern.cc", [["-std=c++14", *RECORDING], ["-std=c++17", *SSO]])

    def test_every_feature_that_the_library_announces_works(self):
        self.assertIn("[viewed]", self.common_output("modern.cc", ["-std=c++2b"], [SSO]))

    def test_the_switch_may_be_precompiled(self):
        with tempfile.TemporaryDirectory() as folder:
            header = Path(folder, "first.hpp")
            header.write_text("#include <strlab/switch.hpp>\n")
            flags = ["-include", header, *SSO[2:], "-DINCLUDES_THEM"]
            self.compile(header, *flags[2:], "-o", f"{header}.gch")
            self.build_and_run("own_names.cc", "-Winvalid-pch", *flags)

    def test_the_checks_of_debug_mode_stay(self):
        output = self.common_output("misuse.cc", ["-D_GLIBCXX_DEBUG", "-D_GLIBCXX_DEBUG_PEDANTIC"], [HYBRID])
        self.assertEqual(output.count("not stopped"), 2)

    def test_a_program_keeps_its_own_names(self):
        self.assert_compiles("own_names.cc", [["-std=c++20", "-fno-builtin", *switch]
                                              for switch in [HYBRID, RECORDING, [*SSO, "-DINCLUDES_THEM"]]])


@unittest.skipUnless(GCC_15, "no g++-15, and STRLAB_GCC15 names no compiler")
class Gcc15(Programs):
    compiler = [GCC_15]

    def test_every_feature_that_the_library_announces_works(self):
        output = self.common_output("modern.cc", ["-std=c++26", "-static-libstdc++"], [HYBRID, RECORDING])
        self.assertIn("<a\tb>", output)
        self.assertIn("[0.1]", output)

    def test_an_unoptimised_build_checks_bounds(self):
        self.assertEqual(self.common_output("misuse.cc", ["-static-libstdc++"], [PLUGIN]).count("not stopped"), 2)

    def test_a_program_keeps_its_own_names(self):
        self.assert_compiles("own_names.cc", [["-std=c++26", "-fno-builtin", *SSO]])


if __name__ == "__main__":
    unittest.main(argv=[sys.argv[0], CLASS])
