"""An installed copy works from any folder once its sources are gone. This installs the last commit's tarball."""
import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import support
from support import PLAIN_SOURCE, TESTS, Case

QUICK_BUILD = ["-Dtests=disabled", "-Doptimization=0", "-Dstrategies=go,eager,cow,sso,libstdcxx"]
# The test that follows each recipe of the manual.
RECIPES = [
    "test_recipes_workload.OwnWorkload.test_the_template_is_measured_drawn_and_named_in_an_experiment",
    "test_recipes_knobs.Knobs.test_a_sweep_finds_the_handle_that_holds_a_uuid",
    "test_recipes_build.Building.test_another_compiler_and_flags_build_everything",
    "test_recipes_build.Building.test_one_source_is_built_two_ways",
    "test_recipes_build.Building.test_a_rust_type_conforms_and_is_measured",
    "test_recipes_compare.CompareTwoRuns.test_a_worse_growth_rule_shows_in_the_counts",
    "test_recipes_data.MeasureYourOwnData.test_a_column_from_the_command_line_and_from_an_experiment_file",
    "test_recipes_data.MeasureYourOwnData.test_two_members_from_standard_input",
]


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command}\n{done.stdout}\n{done.stderr}"
    return done.stdout


def without_optimiser(compiler, folder):
    """Optimising the modules would take most of the time, and no timing is read here."""
    wrapper = folder / compiler
    wrapper.write_text(f'#!/bin/sh\nexec {compiler} "$@" -O0\n')
    wrapper.chmod(0o755)
    return str(wrapper)


def install(prefix, environment):
    with tempfile.TemporaryDirectory() as work:
        call("git", "clone", "--quiet", TESTS.parent.as_uri(), "clone", cwd=work)
        call("meson", "setup", "clone/build", "clone", *QUICK_BUILD, cwd=work)
        call("meson", "dist", "-C", "clone/build", "--no-tests", "--formats=gztar", cwd=work)
        [tarball] = Path(work).glob("clone/build/meson-dist/*.tar.gz")
        shutil.unpack_archive(tarball, work)
        call("meson", "setup", "built", tarball.name.removesuffix(".tar.gz"), f"--prefix={prefix}", *QUICK_BUILD,
             cwd=work, env=os.environ | environment)
        call("meson", "install", "-C", "built", cwd=work)


@unittest.skipUnless((TESTS.parent / ".git").exists(), "it needs a git checkout")
class Install(Case):
    @classmethod
    def setUpClass(cls):
        temporary = tempfile.TemporaryDirectory(prefix="strlab-test-")
        cls.addClassCleanup(temporary.cleanup)
        home = Path(temporary.name)
        cls.prefix = home / "a prefix"
        install(cls.prefix, {"CC": without_optimiser("cc", home), "CXX": without_optimiser("c++", home)})
        support.STRLAB = str(cls.prefix / "bin" / "strlab")
        os.environ["XDG_CACHE_HOME"] = str(home / "cache")

    def test_the_three_commands_work(self):
        self.strlab("new mine")
        self.strlab("check mine.c", env={"STRLAB_CHECK_ONLY": "strings"})
        self.strlab("run --plugin mine.c -s libstdcxx,sso -w create -p length=8,33 --rounds 1")
        cells = self.report("results/latest")["cells"]
        self.assertEqual({(cell["strategy"], cell["status"]) for cell in cells},
                         {("libstdcxx", "ok"), ("sso", "ok"), ("mine", "ok")})
        self.assertTrue(list(self.folder.glob("results/latest/plots/create-time*.svg")))
        table = self.strlab("report -p length=8 --format latex --columns ns_per_op,ratio,peak_heap_bytes").stdout
        self.assertIn(r"\begin{tabular}{lrrr}", table)

    def test_the_built_in_strategies_need_no_compiler(self):
        # With no PATH even a compiler that is named in full cannot run its assembler.
        bare = {"PATH": str(self.folder), "XDG_CACHE_HOME": str(self.folder / "cache")}
        cells = self.measure("-w copy,replay -p length=8 -p dispatch=inline,vtable", env=bare)
        self.assertEqual([cell["status"] for cell in cells], ["ok"] * 16)
        self.strlab("check libstdcxx", env={**bare, "STRLAB_CHECK_ONLY": "making"})
        self.assertFalse((self.folder / "cache").exists())

    def test_a_plugin_builds_against_the_installed_header(self):
        [package] = self.prefix.rglob("strlab.pc")
        include = call("pkg-config", "--variable=includedir", "strlab",
                       env=os.environ | {"PKG_CONFIG_PATH": str(package.parent)})
        call("cc", "-shared", "-fPIC", "-I", include.strip().replace("\\ ", " "), PLAIN_SOURCE, "-o", "plain.so",
             cwd=self.folder)
        cells = self.measure("-w copy -p length=8 --plugin plain.so")
        self.assertEqual([cell["status"] for cell in cells], ["ok"] * 5)

    def test_a_program_is_tried_and_can_then_use_the_libraries(self):
        source = self.write("app/keys.cc", (TESTS / "program/keys.cc").read_text())
        self.strlab("try --source app --run ./keys -s libstdcxx --rounds 1 -o out --build", '"$CXX" keys.cc -o keys')
        self.assertGreater(self.report("out")["cells"][0]["allocs_per_op"], 1000)
        [package] = self.prefix.rglob("strlab.pc")
        flags = call("pkg-config", "--cflags", "strlab", env=os.environ | {"PKG_CONFIG_PATH": str(package.parent)})
        call("c++", *shlex.split(flags), "-include", "strlab/switch.hpp", "-DSL_SWITCH_TO=hybrid", source,
             cwd=self.folder)
        self.assertIn("a string takes 16", call(self.folder / "a.out", "size"))

    def test_the_flags_that_an_answer_prints_make_the_switch(self):
        answer = self.strlab("report", TESTS / "fixtures/program-edit/results").stdout
        [flags] = [line for line in answer.splitlines() if "-DSL_SWITCH_TO=sso" in line]
        call("sh", "-c", f'c++ {flags} "$0"', TESTS / "program/keys.cc", cwd=self.folder)
        self.assertIn("a string takes 24", call(self.folder / "a.out", "size"))

    def test_every_recipe_can_be_followed(self):
        recipes = unittest.defaultTestLoader.loadTestsFromNames(RECIPES)
        result = unittest.TestResult()
        recipes.run(result)
        self.assertEqual([trace for _, trace in result.errors + result.failures], [])
        self.assertEqual(result.testsRun, len(RECIPES))

    def test_the_manual_experiments_and_job_script_are_there(self):
        self.strlab("run hybrid-sweep -s sso --dry-run")
        self.assertIn("fail\\-if\\-slower", (self.prefix / "share/man/man1/strlab.1").read_text())
        self.assertTrue(os.access(self.prefix / "share/strlab/harness/slurm/submit", os.X_OK))


if __name__ == "__main__":
    unittest.main()
