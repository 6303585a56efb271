"""Every run of a program starts alike, and all that it does is checked."""
import os
import unittest
from collections import Counter

from program_case import BUILD, OLD_ABI, ProgramCase, needs_make
from support import pick, snapshot

TWO_ROUNDS = f"-s {OLD_ABI} --rounds 2"


class FreshCopies(ProgramCase):
    def test_nothing_that_a_run_does_reaches_another(self):
        self.write("app/data/input", "first\n")
        self.write("app/doomed", "")
        (self.source / "link").symlink_to("data")
        build = f"{BUILD} && echo built >made && mkfifo pipe && mkdir -p ../out/sealed && chmod 500 ../out/sealed"
        show = "ls -lR --time-style=+ .. | grep -v -e keys -e total; cat data/input made; find data -newer keys"
        spoil = ("echo more >>journal; echo more >>made; touch -r data/input stamp; echo other >data/input; "
                 "touch -r stamp data/input; rm doomed link pipe; mkdir link; touch link/input; chmod 400 keys.cc; "
                 "chmod 700 ../out/sealed; touch ../out/sealed/file; chmod 500 ../out/sealed; rm keys")
        self.assert_ok(self.attempt(f"./keys; {show}; {spoil}", build, TWO_ROUNDS))

    def test_a_run_that_would_find_its_result_does_the_work_every_time(self):
        cells = self.attempt(f"test -e result || {{ ./keys >result; echo >>{self.folder}/worked; }}; "
                             f"echo >>{self.folder}/ran")
        self.assertEqual((self.folder / "worked").read_text(), (self.folder / "ran").read_text())
        self.assertGreater(pick(cells, "libstdcxx")["allocs_per_op"], 1000)

    def test_every_copy_is_run_equally_often(self):
        self.attempt(f"./keys; stat -c %i keys.cc >>{self.folder}/copies", line=TWO_ROUNDS)
        runs = Counter((self.folder / "copies").read_text().split())
        self.assertEqual(len(runs), 3)
        self.assertEqual(len(set(runs.values())), 1, runs)

    def test_the_copies_are_removed_afterwards(self):
        self.attempt(f"./keys; pwd >{self.folder}/place")
        self.assertFalse(os.path.exists((self.folder / "place").read_text().strip()))

    def test_state_outside_the_copy_gives_no_answer(self):
        cache, journal = self.folder / "cache", self.folder / "journal"
        for run in [f"./keys >/dev/null; test -e {cache} || ./keys >{cache}",
                    f"echo >>{journal}; ./keys; test $(wc -l <{journal}) -lt 8 || ./keys >/dev/null"]:
            with self.subTest(run):
                for cell in self.attempt(run, status=1):
                    self.assert_failed(cell, "wrong", "allocations drifted", "outside its folder")
                self.assertIn("there is no answer", self.said)

    def test_state_that_changed_between_commands_is_not_resumed(self):
        words = ["try --source app --no-plots --rounds 1 -o out -s libstdcxx --build", BUILD,
                 "--run", f"./keys; test -e {self.folder}/cache || ./keys >/dev/null"]
        self.strlab(*words)
        self.write("cache", "")
        self.refused(*words, naming=["cannot be resumed", "no longer makes the same allocations"])


class Output(ProgramCase):
    def test_a_file_that_differs_is_named(self):
        cells = self.attempt("mkdir out && ./keys size >out/a.txt", status=1)
        self.assert_failed(pick(cells, OLD_ABI), "wrong", "'out/a.txt'", "line 2 has 'a string takes 8'")

    def test_a_file_that_only_one_build_touches_is_named(self):
        for command, words in [("|| touch extra", "'extra' differs from the libstdcxx build's: it is a file, not"),
                               ("&& rm keys.cc", "it is untouched, not removed")]:
            with self.subTest(command):
                cells = self.attempt(f"./keys size | grep -q 32 {command}; true", status=1)
                self.assert_failed(pick(cells, OLD_ABI), "wrong", words)

    def test_files_can_be_left_out(self):
        run = "mkdir a b && ./keys size | tee a/x.log b/y >c.txt"
        self.assert_ok(self.attempt(run, line=f"-s {OLD_ABI} --ignore-file '*.log' --ignore-file b/ "
                                              "--ignore-file ./c.txt"))

    def test_files_that_vary_anyway_need_no_help_and_the_rest_still_count(self):
        counter = self.folder / "counter"
        run = (f"echo >>{counter}; echo $$ >pid; echo $$ >&2; mkdir -p logs/$$; touch logs/$$/log; pwd >place; "
               f"expr $(wc -l <{counter}) / 5 >slow-clock; ./keys")
        self.assert_ok(self.attempt(run))
        self.assertRegex(self.said, "not compared: .*pid")
        self.assert_failed(pick(self.attempt(f"{run} size >out", status=1), OLD_ABI), "wrong", "'out'")

    def test_standard_error_is_output_too(self):
        cells = self.attempt("./keys size >&2", status=1)
        self.assert_failed(pick(cells, OLD_ABI), "wrong", "standard error", "takes 8")

    def test_the_end_of_a_long_output_counts(self):
        cells = self.attempt("head -c 270000000 /dev/zero; ./keys size", status=1)
        self.assert_failed(pick(cells, OLD_ABI), "wrong", "takes 8")


class Processes(ProgramCase):
    def test_a_crash_anywhere_is_a_crash(self):
        for run in ["./keys abort | sort >/dev/null", "sh -c './keys abort; true' >/dev/null 2>&1",
                    "(sleep 0.1; ./keys abort >/dev/null) &"]:
            with self.subTest(run):
                cells = self.attempt(run, line=f"-s {OLD_ABI} --ignore-output", status=1)
                self.assertEqual(pick(cells, "libstdcxx")["status"], "ok")
                self.assert_failed(pick(cells, OLD_ABI), "crashed", "'keys' was killed by signal 6")

    def test_a_crash_in_one_timed_run_counts(self):
        counter = self.folder / "counter"
        run = f"echo >>{counter}; ./keys; test $(wc -l <{counter}) != 8 || sh -c 'kill -SEGV $$' | cat"
        messages = [cell["message"] or "" for cell in self.attempt(run, status=1)]
        self.assertTrue(any("signal 11" in message for message in messages), messages)

    def test_a_status_that_a_pipe_hides_counts(self):
        cells = self.attempt("./keys status | sort", status=1)
        self.assert_failed(pick(cells, OLD_ABI), "wrong", "exited with status 3")

    def test_signals_that_a_command_means_to_send_are_no_crash(self):
        self.assert_ok(self.attempt("yes | head -n 1; sleep 9 & kill -STOP $!; kill -CONT $!; kill $!; ./keys"))

    def test_a_child_that_outlives_the_command_is_timed_and_checked(self):
        cells = self.attempt("(sleep 0.2; ./keys size >late) &", status=1)
        self.assertGreater(pick(cells, "libstdcxx")["ns_per_op"], 0.2e9)
        self.assert_failed(pick(cells, OLD_ABI), "wrong", "'late'")


class Links(ProgramCase):
    @needs_make
    def test_linked_sources_are_built_in_the_copy(self):
        self.write("lib/keys.cc", (self.source / "keys.cc").read_text())
        self.write("app/Makefile", "keys: lib/keys.o\n\t$(CXX) $^ -o $@\n")
        (self.source / "lib").symlink_to("../lib")
        cells = self.attempt("./keys size", "make", status=1)
        self.assert_failed(pick(cells, OLD_ABI), "wrong", "takes 8")
        self.assertEqual(os.listdir(self.folder / "lib"), ["keys.cc"])

    def test_no_kind_of_link_leads_back_to_the_users_files(self):
        mine = self.write("mine/file", "mine\n").parent
        self.write("other/file", "other\n")
        self.write("later/file", "later\n")
        links = {"app/file": mine / "file", "app/folder": "../mine", "app/dangling": "../mine/new", "app/loop": "loop",
                 "mine/onward": "../other", "mine/back": self.source, "app/null": "/dev/null"}
        for name, target in links.items():
            (self.folder / name).symlink_to(target)
        before = snapshot(self.folder)
        writes = "echo x | tee -a file dangling null folder/made folder/onward/file folder/back/keys.new"
        build = f"{BUILD} && {writes} && ln -s {self.folder}/later built"
        self.assert_ok(self.attempt(f"./keys && {writes} built/file && test $(wc -l <folder/file) = 3", build))
        self.assertEqual({path: text for path, text in snapshot(self.folder).items() if self.last not in path.parts},
                         before)

    def test_a_hard_link_that_the_build_makes_is_not_written_through(self):
        mine = self.write("mine", "mine\n")
        self.assert_ok(self.attempt("./keys >>data", f"{BUILD} && ln {mine} data"))
        self.assertEqual(mine.read_text(), "mine\n")

    def test_what_a_command_names_beside_the_folder_is_copied(self):
        names = ["data/a.txt", "data/b.txt", "my input", "log"]
        for name in names:
            self.write(name, "one line\n")
        self.write("include/empty.h", "")
        self.write("unrelated", "")
        cells = self.attempt("./keys >>../log; exit $(cat ../data/*.txt - <'../my input' | wc -l)",
                             f"$CXX -I../include -include empty.h -fsyntax-only keys.cc && {BUILD} && "
                             "(cd . && test ! -e ../unrelated)")
        self.assertEqual([cell["metrics"]["exit_status"] for cell in cells], [3, 3])
        self.assertEqual((self.folder / "log").read_text(), "one line\n")


if __name__ == "__main__":
    unittest.main()
