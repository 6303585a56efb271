"""Mistakes are refused before any measuring, by name, with the valid choices."""
import bz2
import gzip
import lzma
import os
import resource
import subprocess
import unittest

from support import TESTS, Case, needs_real_malloc, strict_json


class Usage(Case):
    def assert_refusals(self, *cases):
        for line, *naming in cases:
            with self.subTest(line):
                self.refused(line, naming=naming)
                self.assertFalse((self.folder / "results").exists())

    def test_help_and_version(self):
        self.assertRegex(self.strlab("--version").stdout, r"^strlab \d+\.\d+\.\d+\n$")
        for name in ("list", "run", "report", "compare", "plot", "new", "check", "import"):
            self.assertIn(name, self.strlab("--help").stdout)
            self.assertIn(f"Usage: strlab {name}", self.strlab(name, "--help").stdout)

    def test_the_help_of_try_omits_the_option_that_it_refuses(self):
        self.assertIn("--workloads", self.strlab("run --help").stdout)
        self.assertNotIn("--workloads", self.strlab("try --help").stdout)
        self.refused("try -w copy --build true --run true", naming=["-w belongs to 'strlab run'"])

    def test_unknown_names(self):
        self.assert_refusals(
            ("", "Usage"), ("walk", "'walk'", "report"), ("run --fast", "--fast"), ("run a b", "'b'"),
            ("run absent.ini", "absent.ini", "claims"), ("run -s eager,cwo", "'cwo'", "cow"),
            ("run -s nothing", "'nothing'"), ("run -w cpy", "'cpy'", "copy-modify"),
            ("run -w copy -p lenght=8", "'lenght'", "length"), ("run -w copy -p parts=2", "'parts'"),
            ("run -p escapes=maybe", "'maybe'", "false, true"), ("run -p allocator=tc", "'tc'", "jemalloc"),
            ("run -w kv-cache -p preset=big", "'big'", "cluster2"), ("run --baseline rope", "'rope'", "eager"),
            ("list --format xml", "'xml'", "json"), ("report", "results/latest"))

    def test_bad_values(self):
        self.assert_refusals(
            ("run -p length", "KEY=LIST"), ("run -p length=", "length"), ("run -s ,", "strategies"),
            ("run -p length=-1", "'-1'"), ("run -p length=1.5k", "'1.5k'"), ("run -p length=9..3", "'9..3'"),
            ("run -p length=1,000", "commas"), ("run -p modified=101", "'101'", "100"),
            ("run --rounds 0", "rounds"), ("run --seed x", "seed"), ("run --timeout 0", "timeout"),
            ("run --timeout nan", "timeout"), ("run --shard 0/2", "0/2"), ("run --shard 3/2", "3/2"),
            ("run --fail-if-slower=-1", "percentage"), ("run -w concat -p empty=3", "'empty'"),
            ("run -w append -p piece=0", "piece"), ("run -D X", "--plugin"))

    def test_limits(self):
        thousand = ",".join(map(str, range(1, 1001)))
        self.assert_refusals(
            ("run -p length=1073741825", "1 GiB"), ("run -p length=0..2g", "1 GiB"),
            ("run -p length=99999999999999999999999", "1 GiB"), ("run -w share -p threads=257", "256"),
            ("run --memory-limit 1k", "memory-limit"), ("run --rounds 10001", "10000"),
            (f"run -w footprint -p length={thousand} -p count={thousand}", "1,000,000"))

    def test_bad_input_files(self):
        self.write("empty", "")
        self.write("blank", "\ufeff \r\n\n")
        self.write("words", "some words\n")
        self.assert_refusals(
            ("run -w sort --input absent", "absent", "No such file"), ("run -w sort --input .", "folder"),
            ("run -w sort --input empty", "empty"), ("run -w sort --input blank", "no words"),
            ("run -w replay --input empty", "empty"), ("run -w replay --input words", "words:1"),
            ("run -w copy --input words", "input"))

    def test_compressed_input_is_unpacked_or_refused(self):
        text, trace = b"some words\n" * 9, b"#" * 5000 + b"\nstrlab-trace 1\ncreate 1 5\nend\n"
        for name, contents in {"text": text, "trace": trace}.items():
            self.write(name, contents)
            self.write(f"{name}.gz", gzip.compress(contents))
        self.measure("-s eager -w sort,replay --input text --input text.gz --input trace --input trace.gz")
        inputs = strict_json((self.folder / self.last / "manifest.json").read_text())["inputs"]
        described = {one.pop("name"): one for one in inputs}
        self.assertEqual((described["text"]["bytes"], described["trace"]["kind"]), (len(text), "trace"))
        self.assertEqual((described["text.gz"], described["trace.gz"]), (described["text"], described["trace"]))
        for packed, cause in [(gzip.compress(text)[:-1], "cut off"), (bz2.compress(text), "bzip2"),
                              (lzma.compress(text), "xz"), (gzip.compress(gzip.compress(text)), "gzip twice")]:
            self.write("packed", packed)
            self.refused("run -w sort --input packed", naming=["'packed'", cause])

    def test_doubtful_input_is_warned_of(self):
        self.write("wide", "some words\n".encode("utf-16-le"))
        self.write("stray", "some\0words\n")
        self.write("study.ini", "[workload copy]\nlength = 1,500\n")
        for line, warning in [("-w sort --input wide", "'wide' has many NUL bytes"),
                              ("-w copy -p length=1,500", "length '1,500' is read as two values, 1 and 500"),
                              ("study.ini", "study.ini:2: length '1,500' is read as two values")]:
            self.assertIn(warning, self.strlab(f"run --dry-run {line}").stderr)
        quiet = self.strlab("run --dry-run -w copy,sort -p length=8,100 --input stray").stderr
        self.assertNotRegex(quiet, "NUL|two values")

    @needs_real_malloc
    def test_running_out_of_memory_is_a_plain_failure(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (48 << 20, 48 << 20))
        self.write("large.gz", gzip.compress(b"a" * (1 << 20)) * 64)
        self.write("wide.json", "[" + "{}," * 500_000 + "{}]")
        for line in ("run -w sort --input large.gz", "import wide.json"):
            self.assertRegex(self.strlab(line, status=1, preexec_fn=limit).stderr, r"\A(strlab: .*\n)?strlab: out of")

    def test_names_may_be_in_any_case(self):
        self.write("study.ini", "[Workload Concat]\nForm = CHAIN\nLength = 1 KiB\nBaseline = SSO\n")
        self.strlab("RUN study.ini -s Eager,SSO,sso -w CONCAT,concat -p Parts=3 --rounds 1 --no-plots -o r")
        cells = self.report("r", "-s SSO,EAGER -w Concat -p FORM=Chain -p length=1KB --baseline Sso")["cells"]
        self.assertEqual([(cell["strategy"], cell["workload"], cell["params"]["form"]) for cell in cells],
                         [("eager", "concat", "chain"), ("sso", "concat", "chain")])
        self.assertEqual(self.strlab("report r --format CSV").stdout, self.strlab("report r --format csv").stdout)
        self.assertEqual(self.dry_run("DEFAULT -w KV-Cache -p Preset=Cluster2"),
                         self.dry_run("default -w kv-cache -p preset=cluster2"))

    def test_a_tilde_is_the_home_folder(self):
        self.write("home/words", "some words\n")
        done = self.strlab("run --dry-run -w sort --input=~/words", env={"HOME": str(self.folder / "home")})
        self.assertIn("input=words", done.stdout)

    def test_lab_refuses_old_packages_before_it_installs_any(self):
        for name, script in {"meson": "echo 0.61.2", "pkg-config": "exit 1", "sudo": 'exec "$@"',
                             "apt-get": "echo apt-get ran >&2",
                             "apt-cache": '[ "$2" != libgc-dev ] || echo "  Candidate: 1:8.0.6-1.1build1"'}.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
        done = subprocess.run([TESTS.parent / "lab", "list"], capture_output=True, text=True, env={
            "PATH": f"{self.folder}/bin:{os.environ['PATH']}", "STRLAB_BUILD": str(self.folder / "build")})
        self.assertEqual(done.returncode, 2)
        self.assertIn("meson 1.0 or later, not 0.61.2", done.stderr)
        self.assertIn("libgc-dev 8.2 or later, not 8.0.6", done.stderr)
        self.assertNotIn("apt-get ran", done.stderr)

    def test_an_input_goes_to_the_workloads_of_its_kind(self):
        self.write("words", "some words\n")
        self.assertEqual(self.dry_run("-s go -w sort,replay --input words"),
                         ["go sort input=words", "go replay input=generated"])

    def test_mistakes_in_an_experiment_file_have_file_and_line(self):
        for text, cause in [("strategies = eager, cwo", "'cwo'"), ("workloads = cpy", "'cpy'"),
                            ("rounds = many", "'many'"), ("length = 8, x", "'x'"), ("colour = red", "'colour'"),
                            ("baseline = rope", "'rope'"), ("input = absent", "absent"),
                            ("timeout = 1,5", "timeout"), ("[workload cpy]", "'cpy'"), ("[plugin p]", "source")]:
            with self.subTest(text):
                self.write("bad.ini", f"[experiment]\n# fine so far\n{text}\n")
                self.refused("run bad.ini", naming=["bad.ini:3: ", cause])

    def dry_run(self, line):
        *cells, total = self.strlab(f"run --dry-run {line}").stdout.splitlines()
        self.assertRegex(total, rf"^{len(cells)} measurements? .* estimated time")
        self.assertFalse((self.folder / "results").exists())
        return [" ".join(cell.split()) for cell in cells]

    def test_options_override_the_file_and_sections_override_its_top(self):
        self.write("study.ini", "[experiment]\nstrategies = go\nworkloads = slice\nlength = 1\n"
                                "[workload copy]\nlength = 4k\nstrategies = cow\n")
        self.assertEqual(self.dry_run("study.ini"), ["go slice length=1", "cow copy length=4096"])
        self.assertEqual(self.dry_run("study.ini -s sso -w copy -p length=0..1k"), ["sso copy length=0..1024"])

    def test_a_parameter_goes_to_the_workloads_that_take_it(self):
        self.assertEqual(self.dry_run("-s go -w copy,copy-modify -p length=8 -p modified=5"),
                         ["go copy length=8", "go copy-modify length=8 modified=5"])

    def test_steps_give_a_group_each_and_a_plain_range_gives_one(self):
        self.write("study.ini", "[workload copy-modify]\nlength = 8 .. 50 / 32, 8..50\nmodified = 5\nthreads = 1..2\n")
        self.assertEqual(self.dry_run("study.ini -s go"),
                         [f"go copy-modify length={length} modified=5{threads}"
                          for length in (8, 40, "8..50") for threads in ("", " threads=2")])
        self.write("study.ini", "[workload copy]\nlength = 0..1g/1\n")
        self.assert_refusals(("run study.ini", "study.ini:2: ", "'0..1g/1'", "limit of 10000"),
                             ("run -p modified=0..200/50", "'150'", "100"))

    def test_the_default_run_has_one_group_of_literals_unless_workloads_are_chosen(self):
        def literals(line):
            return [cell for cell in self.dry_run(f"-s go {line}") if "borrowed" in cell]

        for line in ("", "default", "default -w create,copy"):
            self.assertEqual(literals(line), ["go copy length=0..64 source=borrowed"])
        for line in ("-p source=cstr", "-w copy"):
            self.assertEqual(literals(line), [])

    def test_churn_is_short_in_the_default_run_and_long_when_asked_for(self):
        self.assertIn("go churn count=20000 replacements=200000 input=generated", self.dry_run("-s go"))
        self.assertEqual(self.dry_run("-s go -w churn"), ["go churn count=50000 replacements=2000000 input=generated"])

    def test_all_stands_for_every_workload(self):
        planned = dict.fromkeys(cell.split()[1] for cell in self.dry_run("-s go -w All"))
        self.assertEqual(list(planned), [workload["name"] for workload in self.listed()["workloads"]])

    def test_only_create_and_share_show_the_default_source_and_threads(self):
        self.assertEqual(self.dry_run("-s go -w create,copy,template,share,copy-modify -p length=8 -p escapes=true "
                                      "-p modified=5 -p source=bytes -p threads=1"),
                         ["go create length=8 escapes=true source=bytes", "go copy length=8",
                          "go template input=generated", "go share length=8 threads=1",
                          "go copy-modify length=8 modified=5"])

    def test_the_default_strategies(self):
        self.assertEqual([cell.split()[0] for cell in self.dry_run("-w copy -p length=8")],
                         ["go", "eager", "cow", "sso"])

    def test_every_stock_experiment_can_be_planned(self):
        names = self.listed()["experiments"]
        self.assertLessEqual({"default", "full", "claims"}, set(names))
        for name in set(names) - {"real-text"}:  # test_texts.py runs it, on corpora of its own
            self.assertTrue(self.dry_run(name), name)


if __name__ == "__main__":
    unittest.main()
