"""What the compiler is shown, and when a module is built again."""
import os
import shutil
import subprocess
import unittest
from pathlib import Path
from unittest import mock

import support
from support import BUILT, PLAIN_SOURCE, SANITIZED, TESTS, Case, command, pick


class Toolchain(Case):
    def test_a_plugins_error_h_is_the_systems(self):
        self.write("mine.c", '#include <error.h>\n#include "error.h"\n'
                             "_Static_assert(sizeof error_message_count, \"only glibc's declares it\");\n"
                             + PLAIN_SOURCE.read_text())
        self.assertEqual(pick(self.measure("-s sso -w copy -p length=8 --plugin mine.c"), "plain")["status"], "ok")

    def use_a_copy_of_the_sources(self):
        shutil.copytree(TESTS.parent / "strategies", self.folder / "strategies")
        (self.folder / "workloads").symlink_to(TESTS.parent / "workloads")
        self.write("build/strlab-uninstalled", str(self.folder))
        (self.folder / "build/harness").symlink_to(BUILT.parent / "harness")
        program = shutil.copy(support.STRLAB, self.folder / "build")
        self.enterContext(mock.patch.object(support, "STRLAB", program))

    def test_a_built_in_module_follows_its_headers(self):
        self.use_a_copy_of_the_sources()
        settings = {"XDG_CACHE_HOME": str(self.folder / "cache"), "STRLAB_CHECK_ONLY": "making"}

        def objects_after_a_check():
            self.strlab("check --no-knobs sso", env=settings)
            return {path: path.stat().st_ino for path in self.folder.glob("cache/strlab/objects/*")}

        first = objects_after_a_check()
        self.assertTrue(first)
        self.assertEqual(objects_after_a_check(), first)

        # An edit that keeps both the size and the time of modification.
        header = Path(self.folder, "strategies/include/strlab/bytes.h")
        before, edit = header.stat(), "#error the header was read again\n"
        header.write_bytes(edit.encode().ljust(before.st_size))
        os.utime(header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertIn("the header was read again", self.strlab("check --no-knobs sso", status=2, env=settings).stderr)

    def test_a_new_header_that_hides_an_old_one_is_read(self):
        self.write("vendor/mine.h", "\n")
        self.write("mine.c", '#include "mine.h"\n' + PLAIN_SOURCE.read_text())
        line = "run -s sso -w copy -p length=8 -p dispatch=vtable --dry-run --plugin mine.c -I vendor"
        self.strlab(line)
        self.write("mine.h", "#error the nearer header was read\n")
        self.refused(line, naming=["the nearer header was read"])

    def compiler_that_then_runs(self, script):
        """Returns the arguments of a run whose compiler runs `script` after each compilation of mine.c alone."""
        if SANITIZED:
            self.skipTest("cc may not know the sanitizer's flags")
        self.write("mine.c", '#include "mine.h"\n' + PLAIN_SOURCE.read_text())
        self.write("mine.h", "\n")
        self.write("wrapper", '#!/bin/sh\ncc "$@" || exit\n'
                              f'case "$*" in *SL_COUNTING*) ;; *" -c "*mine.c) {script} ;; esac\n').chmod(0o755)
        self.write("mine.ini", "[plugin mine]\nsource = mine.c\ncc = ./wrapper\n")
        return "run mine.ini -s mine -w copy -p length=8 -p dispatch=vtable --dry-run"

    def test_two_runs_at_once_compile_a_source_once(self):
        line = self.compiler_that_then_runs("echo compiled >>log; sleep 0.3")
        runs = [subprocess.Popen(command(line), cwd=self.folder, stdout=subprocess.DEVNULL) for _ in range(2)]
        self.assertEqual([run.wait() for run in runs], [0, 0])
        self.assertEqual((self.folder / "log").read_text(), "compiled\n")

    def test_a_header_that_is_edited_during_a_compilation_is_read_again(self):
        line = self.compiler_that_then_runs("echo compiled >>log; test -e edited || echo >>mine.h; touch edited")
        for _ in range(3):
            self.strlab(line)
        self.assertEqual((self.folder / "log").read_text(), "compiled\n" * 2)

    def test_a_link_that_is_moved_during_a_compilation_is_followed_again(self):
        line = self.compiler_that_then_runs("ln -sf new.h mine.h")
        self.write("new.h", '_Static_assert(0, "the new target was read");\n')
        (self.folder / "mine.h").rename(self.folder / "old.h")
        (self.folder / "mine.h").symlink_to("old.h")
        self.strlab(line)
        self.refused(line, naming=["the new target was read"])

    def test_a_header_that_is_only_tested_for_is_noticed(self):
        line = self.compiler_that_then_runs(":")
        self.write("mine.h", '#if __has_include("extra.h")\n_Static_assert(0, "extra.h was seen");\n#endif\n')
        self.strlab(line)
        self.write("extra.h", "\n")
        self.refused(line, naming=["extra.h was seen"])

    def test_a_changed_compiler_compiles_again(self):
        line = self.compiler_that_then_runs("echo compiled >>log")
        self.strlab(line)
        wrapper = self.folder / "wrapper"
        wrapper.write_text(wrapper.read_text().replace('cc "$@"', 'cc -fno-inline "$@"'))
        self.strlab(line)
        self.assertEqual((self.folder / "log").read_text(), "compiled\n" * 2)

    def test_the_object_of_a_killed_compiler_is_not_kept(self):
        line = self.compiler_that_then_runs('test -e killed && exit; touch killed; '
                                            'until [ "$1" = -o ]; do shift; done; truncate -s 99 "$2"; kill -9 $$')
        self.assertIn("was killed", self.strlab(line, status=2).stderr)
        self.strlab(line)

    def test_a_killed_compiler_is_not_taken_for_a_missing_package(self):
        for name in filter(shutil.which, ["cc", "gcc", "clang"]):
            self.write(f"bin/{name}", '#!/bin/sh\ncase "$*" in *" -c "*) kill -9 $$ ;; esac\n'
                                      f'PATH=${{PATH#*:}} exec {name} "$@"\n').chmod(0o755)
        settings = {"XDG_CACHE_HOME": str(self.folder / "cache"), "PATH": f"{self.folder}/bin:{os.environ['PATH']}"}
        self.assertIn("was killed", self.strlab("check --no-knobs gstring", status=2, env=settings).stderr)


if __name__ == "__main__":
    unittest.main()
