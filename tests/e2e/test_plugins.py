"""From one file of a user's own to a comparison."""
import os
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from support import BUILT, PLAIN_SOURCE, SANITIZED, Case, command, eventually, module, pick, temporary_cache

ONE_GROUP = "-s sso -w copy -p length=40"
PADDED_SOURCE = PLAIN_SOURCE.read_text().replace("malloc(from.len + 1)", "malloc(from.len + PADDING)")


class Plugins(Case):
    def test_new_check_and_run(self):
        self.strlab("new mine")
        self.assertIn("conform: 1 of 1", self.strlab("check mine.c").stdout)
        cells = self.measure(f"{ONE_GROUP} --plugin mine.c -p dispatch=inline,vtable")
        self.assertEqual([(cell["strategy"], cell["status"]) for cell in cells],
                         [("sso", "ok"), ("mine", "ok")] * 2)

    def test_new_never_overwrites_a_file(self):
        self.write("mine.c", "precious")
        self.refused("new mine", naming=["mine.c", "exists"])

    def test_new_refuses_names_that_would_not_work(self):
        self.refused("new", naming=["NAME"])
        self.refused("new eager", naming=["built-in"])
        self.refused("new ../up", naming=["../up"])

    def test_a_built_plugin_takes_its_group_through_the_table(self):
        cells = self.measure(f"{ONE_GROUP} --plugin", module("plain"))
        self.assertEqual([(cell["params"]["dispatch"], cell["status"]) for cell in cells], [("vtable", "ok")] * 2)

    def test_a_built_plugin_is_skipped_when_inlining_is_asked_for(self):
        sso, plain = self.measure(f"{ONE_GROUP} -p dispatch=inline --plugin", module("plain"))
        self.assertEqual((sso["status"], plain["status"]), ("ok", "skipped"))
        self.assertIn("dispatch=vtable", plain["message"])

    def test_two_versions_run_side_by_side(self):
        self.write("study/padded.c", PADDED_SOURCE)
        self.write("study/two.ini", "[plugin old]\nsource = padded.c\ndefinitions = PADDING=1\n"
                                    "[plugin new]\nsource = padded.c\ndefinitions = PADDING=9\nlibraries = m\n")
        cells = self.measure(f"study/two.ini {ONE_GROUP} -p dispatch=vtable")
        self.assertEqual({cell["strategy"]: cell["requested_bytes_per_op"] for cell in cells},
                         {"sso": 40, "old": 41, "new": 49})

    def test_the_cache_is_keyed_by_code_with_its_headers(self):
        cache = {"XDG_CACHE_HOME": self.enterContext(temporary_cache())}
        line = f"{ONE_GROUP} -p dispatch=vtable --plugin padded.c"

        def build(comment, padding):
            self.write("padded.c", f'{comment}#include "padding.h"\n{PADDED_SOURCE}')
            self.write("padding.h", f"#define PADDING {padding}\n")
            requested = pick(self.measure(line, env=cache), "plain")["requested_bytes_per_op"]
            return requested, {path: path.stat().st_ino for path in Path(cache["XDG_CACHE_HOME"]).glob("strlab/*")}

        first = build("", 1)
        self.assertEqual(first[0], 41)
        # UBSan puts line numbers into the code, so there the comment must not move any line.
        self.assertEqual(build("/* Only a comment. */ " if SANITIZED else "/* Only\n * a comment. */\n", 1), first)
        self.strlab(f"run --no-plots --rounds 1 -o run1 {line}", env=cache)
        self.assertEqual(build("", 2)[0], 42)
        self.strlab(f"run --no-plots --rounds 1 -o run1 {line}", env=cache, status=2)
        self.refused("compare run1 run3 --baseline plain",
                     naming=["sanitizer" if SANITIZED else "the baseline 'plain' differs"])

    def build_library(self, kind, padding):
        self.write("padding.c", f"int padding(void) {{ return {padding}; }}\n")
        steps = {"static": "cc -fPIC -c padding.c && ar rc libpadding.a padding.o",
                 "shared": "cc -fPIC -shared padding.c -o libpadding.so"}
        subprocess.run(steps[kind], shell=True, cwd=self.folder, check=True)

    def test_a_rebuilt_library_is_a_change(self):
        self.write("padded.c", f"int padding(void);\n#define PADDING padding()\n{PADDED_SOURCE}")
        line = f"{ONE_GROUP} -p dispatch=vtable --plugin padded.c -l padding"
        env = {"LIBRARY_PATH": str(self.folder), "LD_LIBRARY_PATH": str(self.folder)}
        for kind in ("static", "shared"):
            for padding in (1, 9):
                self.build_library(kind, padding)
                cells = self.measure_into(f"{kind}{padding}", line, env=env)
                self.assertEqual(pick(cells, "plain")["requested_bytes_per_op"], 40 + padding)
            self.refused(f"run --rounds 1 -o {kind}1 {line}", env=env, naming=["plugin 'plain'", "changed"])

    def test_two_values_for_one_macro_are_refused(self):
        self.write("padded.c", PADDED_SOURCE)
        self.refused("run --plugin a=padded.c -D PADDING=1 --plugin b=padded.c -D PADDING=2",
                     naming=["PADDING=1", "PADDING=2", "[plugin NAME]"])
        self.refused("check padded.c -D PADDING -D PADDING=2", naming=["conflict"])

    def test_the_compiler_ends_when_strlab_does(self):
        os.mkfifo(self.folder / "never.h")
        self.write("stuck.c", '#include "never.h"\n')
        for signal_number in (signal.SIGTERM, signal.SIGKILL):
            with subprocess.Popen(command("run --plugin stuck.c"), cwd=self.folder) as run:
                header = os.open(self.folder / "never.h", os.O_WRONLY)  # returns once the compiler reads it
                run.send_signal(signal_number)
            with self.assertRaises(BrokenPipeError):
                eventually(lambda: not os.write(header, b" "))
            os.close(header)

    def test_a_compile_error_shows_the_compilers_message(self):
        self.write("broken.c", "#include <strlab/strategy.h>\nint x = undeclared_name;\n")
        self.refused("run --plugin broken.c", naming=["broken.c:2", "undeclared_name"])
        self.refused("check broken.c", naming=["broken.c:2", "undeclared_name"])

    def test_what_is_no_plugin_is_refused_with_the_cause(self):
        self.write("text.so", "not a library, but long enough to be read as the start of one" * 2)
        self.write("empty.c", "int nothing_here;\n")
        self.write("notes.txt", "text")
        for path, cause in [("absent.c", "No such file"), ("text.so", "ELF"), ("empty.c", "SL_STRATEGY"),
                            ("notes.txt", ".so"), (module("newer_abi"), "ABI version 2"),
                            (module("missing_slot"), "'splice'"), (BUILT, "folder")]:
            with self.subTest(path):
                self.refused("run --plugin", path, naming=[str(path), cause])

    def test_a_duplicate_name_is_refused(self):
        shutil.copy(module("plain"), self.folder)
        self.refused("run --plugin plain.so --plugin plain.so", naming=["'plain'", "duplicate"])
        self.refused("run --plugin eager=plain.so", naming=["'eager'", "duplicate"])


if __name__ == "__main__":
    unittest.main()
