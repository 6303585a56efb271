"""What a run leaves behind, and what `report` and `plot` make of it."""
import csv
import html
import io
import json
import re
import shlex
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from support import Case, module, pick

SMALL = "--rounds 1 -s eager,sso -w copy -p length=8,4k"
FORMATS = ("table", "markdown", "csv", "json", "latex", "gbench", "gobench")
needs_gnuplot = unittest.skipUnless(shutil.which("gnuplot"), "gnuplot is not installed")


class Output(Case):
    def test_one_round_gives_strict_json_without_intervals(self):
        self.strlab(f"run {SMALL} --no-plots -o out")
        report = self.report("out")
        self.assertEqual((report["format_version"], len(report["cells"]), len(report["controls"])), (1, 4, 2))
        cell = pick(report["cells"], "sso", length=4096)
        self.assertGreater(cell["ratio"], 0)
        self.assertEqual((cell["ratio_low"], cell["ratio_high"], cell["verdict"]), (None, None, "unclear"))

    def test_the_baseline_is_eager_if_chosen_and_else_the_first(self):
        for strategies, baseline in [("sso,eager", "eager"), ("sso,cow", "sso")]:
            self.assertEqual(pick(self.measure(f"-s {strategies} -w copy -p length=8"), baseline)["ratio"], 1)
            self.assertEqual(self.report(self.last)["controls"][0]["strategy"], baseline)

    def test_each_run_gets_a_folder_and_latest_follows(self):
        for length in (8, 9):
            self.strlab(f"run --rounds 1 --no-plots -s sso -w copy -p length={length}")
            self.assertIn(f"length={length}", self.strlab("report --format gobench").stdout)
        self.assertEqual(len(list((self.folder / "results").iterdir())), 3)

    def test_a_report_selects_without_changing_figures(self):
        self.strlab(f"run {SMALL} --no-plots -o out")
        self.assertEqual(self.report("out", "-s sso -w copy -p length=4k")["cells"],
                         [pick(self.report("out")["cells"], "sso", length=4096)])
        for choice, naming in [("-s cow", ["'cow'", "eager"]), ("-w slice", ["'slice'", "copy"]),
                               ("-p length=9", ["'9'", "4096"]), ("-p size=8", ["'size'", "length"]),
                               ("--baseline go", ["'go'"]), ("--format xml", ["'xml'", "csv"])]:
            self.refused(f"report out {choice}", naming=naming)

    def test_a_run_ends_with_the_answer_that_report_prints_again(self):
        done = self.strlab(f"run {SMALL} --no-plots -o out")
        self.assertIn("none of 2 strategies can be called faster or slower; use --rounds 6 or more", done.stderr)
        again = self.strlab("report out --answer").stdout
        self.assertRegex(again, r"\AThis run cannot tell which strategy is fastest.\nFor the least memory:\n- Use sso ")
        self.assertEqual(done.stdout, f"{again}Results: out\nNumbers: strlab report out\n")
        self.assertRegex(self.strlab("report out --map").stdout, r"8 bytes .* too few rounds to tell +sso +57% less\n")
        self.assertNotIn("4,096", self.strlab("report out --map -p length=8").stdout)
        self.refused("report out --map --answer", naming=["--answer"])
        self.refused("report out --map --format csv", naming=["'csv'", "markdown"])
        self.refused("report out --map --summary", naming=["--summary"])

    @needs_gnuplot
    def test_the_pages_command_repeats_the_run(self):
        self.write("it's $x.txt", "some words\n")
        self.strlab("run --rounds 1 -s sso -w sort -o out --input", "it's $x.txt")
        [command] = re.findall("<pre>strlab (.*)</pre>", (self.folder / "out" / "index.html").read_text())
        self.strlab("", *shlex.split(html.unescape(command)), "--no-plots")
        self.assertEqual(self.manifest("results/latest")["fingerprint"], self.manifest("out")["fingerprint"])

    def test_the_manifest_says_how_the_results_were_made(self):
        self.strlab(f"run {SMALL} --no-plots --seed 7 -o out")
        manifest = json.loads((self.folder / "out" / "manifest.json").read_text())
        self.assertEqual(manifest["experiment"]["seed"], 7)
        self.assertIn("-O2", manifest["build"]["flags"])
        self.assertEqual(len({strategy["sha256"] for strategy in manifest["strategies"].values()}), 2)

    def test_without_gnuplot_the_results_are_saved(self):
        for tool in ("cc", "gcc", "clang", "as", "ld", "ccache"):
            if shutil.which(tool):
                (self.folder / tool).symlink_to(shutil.which(tool))
        done = self.strlab(f"run {SMALL} -o out", env={"PATH": str(self.folder)})
        self.assertIn("gnuplot", done.stderr)
        self.assertIn("strlab plot out", done.stderr)
        self.assertEqual(len(self.report("out")["cells"]), 4)

    @needs_gnuplot
    def test_a_run_plots_and_a_moved_folder_plots_again(self):
        self.strlab(f"run {SMALL} -o out")
        self.assertTrue((self.folder / "out" / "index.html").exists())
        (self.folder / "out").rename(self.folder / "moved")
        self.strlab("plot moved --format png --size 640x400 -o again")
        pictures = [path.read_bytes() for path in self.folder.glob("again/plots/*.png")]
        self.assertIn((640).to_bytes(4, "big") + (400).to_bytes(4, "big"), [png[16:24] for png in pictures])
        self.refused("plot moved --size 640", naming=["WxH"])
        self.refused("plot moved --x width", naming=["'width'", "length"])

    def test_output_is_the_same_in_a_locale_with_decimal_commas(self):
        locales = self.folder / "locales"
        locales.mkdir()
        made = shutil.which("localedef") and subprocess.run(
            ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales / "de_DE"], capture_output=True)
        if not made or made.returncode != 0:
            self.skipTest("the sources of locales are not installed")
        german = {"LOCPATH": str(locales), "LC_ALL": "de_DE", "LANGUAGE": "de"}
        self.strlab(f"run {SMALL} --no-plots --timeout 600.5 -o out", env=german)
        for name in FORMATS:
            self.assertEqual(self.strlab("report out --format", name, env=german).stdout,
                             self.strlab("report out --format", name, env={"LC_ALL": "C"}).stdout)

    @needs_gnuplot
    def test_awkward_names_stay_text(self):
        name, text, out = "<b>'\"`touch hit`_%s/é", "|'`touch hit` é,%d.txt", "<a 'b' `touch hit` é"
        shutil.copy(module("plain"), self.folder / "-é a.so")
        self.write(text, "some words\n")
        done = self.strlab("run --rounds 1 -s sso -w sort", f"--plugin={name}=-é a.so", "--input", text,
                           "-o", out, env={"LC_ALL": "C"})
        self.assertIn("Page:", done.stdout)
        self.assertEqual(pick(self.report(out)["cells"], name, input=text)["status"], "ok")
        self.assertEqual(len(self.report(out, "-s sso")["cells"]), 1)
        rows = csv.DictReader(io.StringIO(self.strlab("report --format csv", out).stdout))
        self.assertIn(name, [row["strategy"] for row in rows])
        self.assertNotIn("<b>'", (self.folder / out / "index.html").read_text())
        figures = (self.folder / out / "plots").glob("*.svg")
        self.assertIn(name, "".join("".join(ElementTree.parse(svg).getroot().itertext()) for svg in figures))
        self.assertEqual(list(self.folder.rglob("hit")), [])


if __name__ == "__main__":
    unittest.main()
