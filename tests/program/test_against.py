"""`strlab try --against` compares a program with an earlier copy of its source."""
import shutil
import subprocess
import unittest

from program_case import BUILD, KEYS, ProgramCase, needs_make
from support import needs_real_malloc, pick, snapshot

C_BUILD = "cc -O1 blocks.c -o blocks"


def allocating(blocks, printed="done"):
    """A C program that holds that many blocks of 1,000 bytes."""
    return ("#include <stdio.h>\n#include <stdlib.h>\nvoid *volatile held;\n"
            f'int main(void) {{ for (int i = 0; i < {blocks}; i++) held = malloc(1000); puts("{printed}"); }}\n')


class AgainstCase(ProgramCase):
    def setUp(self):
        super().setUp()
        self.write("old/blocks.c", allocating(3000))
        self.write("app/blocks.c", allocating(1000))

    def compare(self, line="--against old", run="./blocks", build=C_BUILD, **options):
        return self.attempt(run, build, line, **options)

    def assert_saves(self, cells, allocations):
        self.assert_ok(cells)
        self.assertEqual(pick(cells, "before")["allocs_per_op"] - pick(cells, "after")["allocs_per_op"], allocations)


class Folders(AgainstCase):
    def test_a_c_program_is_compared_with_another_folder(self):
        files = snapshot(self.folder)
        cells = self.compare()
        self.assert_saves(cells, 2000)
        self.assertEqual([(cell["strategy"], cell["baseline"]) for cell in cells],
                         [("before", "before"), ("after", "before")])
        self.assertGreater(cells[0]["peak_heap_bytes"] - cells[1]["peak_heap_bytes"], 2000 * 1000)
        self.assertRegex(self.said, r"too few rounds to tell whether the edit is faster.* 66\.\d% fewer allocations")
        self.assertEqual({path: text for path, text in snapshot(self.folder).items() if self.last not in path.parts},
                         files)

    def test_the_built_programs_are_where_it_says(self):
        self.write("app/blocks.c", allocating(1000, "new"))
        self.compare("--against old --ignore-output")
        built = self.said.partition("Built: ")[2].partition(" has each build")[0]
        self.assertEqual([subprocess.check_output(f"{built}{name}/blocks") for name in ["before", "after"]],
                         [b"done\n", b"new\n"])

    def test_an_edit_that_changes_the_output_gets_no_answer(self):
        self.write("app/blocks.c", allocating(1000, "other"))
        self.assert_failed(pick(self.compare(status=1), "after"), "wrong", "with the new source", "'other', not 'done'")
        self.assertIn("there is no answer", self.said)

    def test_a_failed_build_prints_only_its_error_and_the_folder_can_be_used_again(self):
        self.write("app/blocks.c", "#error unfinished\n")
        words = ["try --source app --against old --rounds 1 -o out --run ./blocks --build", C_BUILD]
        done = self.strlab(*words, status=1)
        self.assertRegex(" ".join(done.stdout.split()), "new source, the build failed: blocks.c:1.*unfinished")
        for absent in "--retry", "verdict", "Figures", "Method":
            self.assertNotIn(absent, done.stdout + done.stderr)
        self.write("app/blocks.c", allocating(1000))
        self.strlab(*words, "--no-plots")
        self.assert_saves(self.report("out")["cells"], 2000)

    def test_an_edit_that_the_build_does_not_use_is_pointed_out(self):
        self.write("app/blocks.c", allocating(3000))
        self.compare()
        self.assertIn("nothing that this run uses differs from 'old'", self.said)
        self.assertNotIn("Next:", self.said)
        self.assertEqual(self.report(self.last)["answers"][0]["edit"], "unchanged")

    def test_a_path_that_leads_the_earlier_source_to_the_new_one_gets_no_answer(self):
        self.write("old/part.sh", "echo done\n")
        self.write("app/part.sh", "printf 'done\\n'\n")
        cells = self.compare(run='./blocks && . "$PARTS/part.sh"', env={"PARTS": str(self.source)}, status=1)
        self.assert_no_tie(cells, "part.sh' from your folder")
        self.write("old/Makefile", f"CFLAGS = -I{self.source}/include\n")
        self.refused("try --source app --against old --build make --run ./blocks", naming=["'Makefile' names"])

    def test_a_built_library_is_kept_under_the_name_that_loads_it(self):
        build = ("cc -shared -fPIC blocks.c -Wl,-soname,libblocks.so.1 -o libblocks.so.1.2 && "
                 "ln -s libblocks.so.1.2 libblocks.so.1 && cc libblocks.so.1 -o blocks")
        self.assert_saves(self.compare(run="LD_LIBRARY_PATH=. ./blocks", build=build), 2000)
        built = self.said.partition("Built: ")[2].partition(" has each build")[0] + "after"
        self.assertEqual(subprocess.check_output(f"{built}/blocks", env={"LD_LIBRARY_PATH": built}), b"done\n")

    def test_a_program_outside_the_copy_gets_no_answer(self):
        subprocess.run(C_BUILD, shell=True, cwd=self.folder / "old", check=True)
        (self.folder / "old/blocks").rename(self.folder / "installed")
        self.assert_no_tie(self.compare(run=f"{self.folder}/installed", status=1))

    def test_a_script_needs_no_compiler_and_has_no_known_heap(self):
        self.write("old/run.sh", "echo done\n")
        self.write("app/run.sh", "printf 'done\\n'\n")
        cells = self.compare(run="sh run.sh", build="true")
        self.assert_ok(cells)
        self.assertEqual([cell["allocs_per_op"] for cell in cells], [None, None])

    def test_a_changed_earlier_source_is_not_resumed(self):
        words = ["try --source app --against old --rounds 1 --no-plots -o out --run ./blocks --build", C_BUILD]
        self.strlab(*words)
        self.strlab(*words)
        self.write("old/blocks.c", allocating(5000))
        self.refused(*words, naming=["the program 'app' have changed"])

    @needs_real_malloc
    def test_compare_sends_the_user_here(self):
        for blocks in 1000, 2000:
            self.write("app/blocks.c", allocating(blocks))
            self.compare()
        self.refused("compare run1 run2", naming=["the program 'app' has other files", "try --against"])

    def test_an_experiment_file_names_the_folder_relative_to_itself(self):
        self.write("studies/edit.ini", f"[program app]\nsource = ../app\nagainst = ../old\nbuild = {C_BUILD}\n"
                   "run = ./blocks\n")
        self.assert_saves(self.measure("studies/edit.ini"), 2000)

    def test_markdown_is_all_that_standard_output_gets(self):
        self.compare("--against old --format markdown")
        self.assertRegex(self.done.stdout, r"(?m)^\|.* after .*\|$")
        self.assertIn("whether the edit is faster", self.said)
        self.assertNotIn("Results:", self.done.stdout)

    def test_the_gate_fails_for_a_slower_edit_only(self):
        for before, after, status in [("true", "sleep 0.1", 3), ("sleep 0.02", "true", 0)]:
            self.write("old/run.sh", before)
            self.write("app/run.sh", after)
            self.runs += 1
            self.strlab(f"try --source app --against old --rounds 6 --no-plots -o run{self.runs} --fail-if-slower 20 "
                        "--build true --run 'sh run.sh'", status=status)


@unittest.skipUnless(shutil.which("git"), "it needs git")
class Revisions(AgainstCase):
    def git(self, *arguments):
        subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=test@example.org", *arguments],
                       cwd=self.folder, check=True, capture_output=True)

    def setUp(self):
        super().setUp()
        self.git("init")
        self.write("app/blocks.c", allocating(3000))
        self.write("app/gone.h", "")
        self.git("add", "app")
        self.git("commit", "--message", "first")
        self.write("app/blocks.c", allocating(1000))

    def test_head_tests_uncommitted_edits_and_leaves_the_repository_alone(self):
        self.write("app/untracked input", "data")
        self.write("app/added.h", "")
        self.git("add", "app/added.h")
        (self.source / "gone.h").unlink()
        repository = snapshot(self.folder / ".git")
        build = f"{C_BUILD} && ls *.h >>{self.folder}/headers"
        self.assert_saves(self.compare("--against HEAD", "./blocks && cat 'untracked input'", build), 2000)
        self.assertEqual((self.folder / "headers").read_text().split(), ["gone.h", "added.h"])
        self.assertEqual(snapshot(self.folder / ".git"), repository)

    @needs_make
    def test_files_that_git_ignores_reach_the_runs_but_not_the_builds(self):
        self.write("app/Makefile", "blocks: blocks.c count.h\n\tcc -include count.h $< -o $@\n"
                   "count.h:\n\techo '#define COUNT 3000' >$@\n")
        self.write("app/blocks.c", allocating("COUNT"))
        self.write(".gitignore", "count.h\nblocks\ndata/\nlink\n")
        self.git("add", ".gitignore", "app")
        self.git("commit", "--message", "second")
        self.write("app/Makefile", (self.source / "Makefile").read_text().replace("3000", "1000"))
        self.write("app/data/input", "first")
        (self.source / "link").symlink_to("data")
        subprocess.run(["make", "--silent"], cwd=self.source, check=True)
        words = ["try --source app --against HEAD --rounds 1 --no-plots -o out --build make --run",
                 "./blocks && grep -q . link/input"]
        self.strlab(*words)
        self.assert_saves(self.report("out")["cells"], 2000)
        self.assertNotIn("exit_status", self.report("out")["cells"][0]["metrics"] or {})
        self.write("app/data/input", "second")
        self.refused(*words, naming=["the program 'app' have changed"])

    def test_an_older_commit_is_built_as_it_was(self):
        self.git("commit", "--all", "--message", "second")
        self.write("app/blocks.c", allocating(500))
        self.assert_saves(self.compare("--against HEAD~1"), 2500)

    def test_a_name_that_is_unknown_or_ambiguous_is_refused(self):
        self.git("branch", "old")
        for name, cause in [("absent", "has no such revision"), ("old", "both a folder and a revision")]:
            self.refused(f"try --source app --against {name} --run ./blocks --build true", naming=[cause])


class Languages(AgainstCase):
    def test_strings_are_added_on_the_new_source(self):
        self.write("old/keys.cc", KEYS.replace("size_t total = 0;", "size_t total = 0; delete new std::string(99, 0);"))
        cells = self.compare("--against old -s sso-std", "./keys", BUILD.replace(" -c ", " -O1 -fno-builtin -c "))
        self.assertEqual([cell["strategy"] for cell in cells], ["before", "after", "sso-std"])
        self.assertEqual(cells[1]["allocs_per_op"] - cells[2]["allocs_per_op"], 1000)
        self.assertIn("String: With the edit made,", self.said)

    @unittest.skipUnless(shutil.which("cargo"), "it needs Rust")
    def test_two_string_types_of_rust(self):
        for folder, kind in [("old", "String"), ("app", "std::rc::Rc<str>")]:
            self.write(f"{folder}/Cargo.toml", '[package]\nname = "copies"\nversion = "1.0.0"\n')
            self.write(f"{folder}/src/main.rs",
                       f'fn main() {{ let key: {kind} = "a key of twenty bytes".into();\n'
                       "let copies = std::hint::black_box(vec![key; 1001]);\n"
                       'println!("{}", copies.iter().map(|copy| copy.len()).sum::<usize>()); }\n')
        build = "cargo build --release --offline"
        subprocess.run(build, shell=True, cwd=self.folder / "old", check=True, capture_output=True)
        self.assert_saves(self.compare(run="target/release/copies", build=build), 1000)
        self.write("app/src/main.rs", "fn main() { absent(); }\n")
        cells = self.compare(run="target/release/copies", build=build, status=1)
        self.assert_failed(pick(cells, "after"), "crashed", "cannot find function `absent`")


if __name__ == "__main__":
    unittest.main()
