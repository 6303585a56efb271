"""Drawing stored results again: into a folder that has figures, one figure alone, and with the user's own settings."""
import math
import os
import re
import shutil
import subprocess
import time
import unittest
from xml.etree import ElementTree

from support import TESTS, Case, snapshot

RESULTS = TESTS / "fixtures" / "format-1" / "results"


@unittest.skipUnless(shutil.which("gnuplot"), "it needs gnuplot")
class Replot(Case):
    def draw(self, folder, line="", **options):
        self.strlab(f"plot -o {folder} -w copy {line}", RESULTS, **options)
        return self.files(folder)

    def files(self, folder):
        return {str(path.relative_to(self.folder / folder)): data
                for path, data in snapshot(self.folder / folder).items()}

    def test_a_narrower_drawing_gives_the_bytes_of_a_fresh_one(self):
        self.draw("again")
        self.assertEqual(self.draw("again", "-s eager"), self.draw("fresh", "-s eager"))

    def test_a_pdf_does_not_depend_on_the_time(self):
        first = self.draw("first", "--format pdf")
        time.sleep(1)
        self.assertEqual(self.draw("second", "--format pdf"), first)

    def test_another_format_stays_only_while_it_shows_the_same(self):
        self.draw("out")
        self.assertIn("plots/copy-time.svg", self.draw("out", "--format png --size 500x300"))
        self.assertNotIn("plots/copy-time.png", self.draw("out", "-s eager"))

    def test_a_failed_drawing_leaves_the_old_figures(self):
        before = self.draw("out")
        self.write("broken/gnuplot", "#!/bin/sh\necho out of ink >&2; exit 1\n").chmod(0o755)
        for path, cause in [("broken", "out of ink"), ("absent", "gnuplot-nox")]:
            done = self.strlab("plot -o out -w copy -s eager", RESULTS, status=1, env={"PATH": str(self.folder / path)})
            self.assertIn(cause, done.stderr)
            self.assertEqual(self.files("out"), before)
            self.assertEqual([name for name in os.listdir(self.folder / "out/plots") if name[0] == "."], [])

    def test_files_that_strlab_did_not_write_are_left_alone(self):
        for folder, name in [("site", "index.html"), ("paper", "plots/copy-time.svg")]:
            self.write(f"{folder}/{name}", "mine")
            self.refused(f"plot -o {folder}", RESULTS, naming=[name, "did not write"])


def texts(svg):
    return ["".join(text.itertext()).strip() for text in ElementTree.fromstring(svg).findall(".//{*}text")]


def height_of_text(svg, text):
    return float(re.search(rf'translate\([\d.]+,([\d.]+)\)[^>]*>\s*<text>(<tspan[^>]*>)?{text}<', svg)[1])


def eager_heights(svg):
    """The heights of eager's markers from left to right, without the one in the row of names at the top."""
    found = re.findall(r"translate\(([\d.]+),([\d.]+)\) scale[^>]*rgb\(213, +94, +0\)", svg)
    return [y for _, y in sorted((float(x), float(y)) for x, y in found) if y > 40]


@unittest.skipUnless(shutil.which("gnuplot"), "it needs gnuplot")
class OwnSettings(Case):
    """In these results, `copy` has the lengths 8, 1024 and 0..64, and eager takes 14.01, 21.55 and 17.05 ns."""

    def figure(self, line, *words):
        done = self.strlab(f"plot -o out --figure {line}", *words, RESULTS)
        return (self.folder / done.stdout.strip()).read_text(encoding="utf-8")

    def run_script(self, name):
        subprocess.run(["gnuplot", "-d", f"{name}.gp"], cwd=self.folder / "out/plots", check=True, capture_output=True)
        return (self.folder / f"out/plots/{name}.svg").read_text(encoding="utf-8")

    def assert_y_axis(self, svg, low, high, scale):
        """The tics `low` and `high` are as far apart as eager's first two markers imply on that scale."""
        first, second = eager_heights(svg)[:2]
        self.assertAlmostEqual((first - second) / (height_of_text(svg, low) - height_of_text(svg, high)),
                               (scale(21.549) - scale(14.012)) / (scale(high) - scale(low)), delta=0.002)

    def test_one_command_gives_a_pdf_and_prints_its_path(self):
        self.write("paper/index.html", "mine")
        done = self.strlab("plot -s eager,cow,sso --figure copy-time --format pdf --title Copying --x-range 8..64 "
                           "--y-range 1..100 -o paper", RESULTS)
        self.assertEqual(done.stdout, "paper/plots/copy-time.pdf\n")
        self.assertEqual(sorted(os.listdir(self.folder / "paper/plots")),
                         ["copy-time.dat", "copy-time.gp", "copy-time.pdf"])
        self.assertEqual((self.folder / "paper/index.html").read_text(), "mine")

    def test_one_figure_leaves_the_page_and_the_other_images_alone(self):
        self.strlab("plot -o out -w copy", RESULTS)
        before = snapshot(self.folder / "out")
        self.strlab("plot -o out --figure copy-time -s eager --format png", RESULTS)
        after = snapshot(self.folder / "out")
        self.assertEqual({path.name for path in before if before[path] != after.get(path)},
                         {"copy-time.gp", "copy-time.dat"})

    def test_ranges_are_in_the_units_of_the_axis(self):
        svg = self.figure("copy-time --y-range 1..100 --x-range ..1k")
        self.assert_y_axis(svg, 1, 100, math.log)
        self.assertEqual(len(eager_heights(svg)), 2)
        self.assertNotIn("0..64", texts(svg))
        self.assertLessEqual({"1024", "0..64"}, set(texts(self.figure("copy-time --x-range 1k.."))))

    def test_a_y_range_is_for_the_panels_that_show_the_first_quantity(self):
        svg = self.figure("copy-peak --y-range 100..1e6")
        self.assertIn("1M", texts(svg))
        self.assertEqual(len(eager_heights(svg)), 6)

    def test_a_title_stays_text(self):
        title = """It's "a_b" `touch ran` @x é 100% # {y}; \\"""
        self.write("style.gp", "set title 'From the style'")
        for style in [[], ["--style", "style.gp"]]:
            self.assertIn(title, texts(self.figure("copy-time --title", title, *style)))
        self.assertEqual(list(self.folder.rglob("ran")), [])

    def test_ordinary_gnuplot_works_in_a_saved_script(self):
        self.figure("copy-time --y-range 1..100")
        script = self.folder / "out/plots/copy-time.gp"
        settings = ("set yrange [0:40] # it's linear\nunset logscale y; set ylabel 'ns; #1'\n"
                    "if (panel == 1) {\n  set title \\\n    'Mine'\n}\nset key bottom right")
        script.write_text(script.read_text().replace("\nEND_OF_SETTINGS", f"\n{settings}\nEND_OF_SETTINGS"))
        svg = self.run_script("copy-time")
        self.assert_y_axis(svg, 0, 40, float)
        self.assertLessEqual({"ns; #1", "Mine"}, set(texts(svg)))
        self.assertEqual([texts(svg).count(text) for text in ["eager", "copy: time against length"]], [1, 0])

    def test_a_range_at_the_top_of_a_saved_script_works_too(self):
        self.figure("copy-time")
        script = self.folder / "out/plots/copy-time.gp"
        script.write_text("set yrange [0.1:500]\n" + script.read_text())
        self.assert_y_axis(self.run_script("copy-time"), 1, 100, math.log)

    def test_a_style_from_windows_reaches_every_figure_and_stays_in_its_script(self):
        style = self.write("my style.gp", "\ufeffreset\r\nset\u00a0termoption font 'Georgia,9'\r\n"
                                          "set linetype linetype_of('eager') \\\r\n  linecolor rgb '#010203'\r\n")
        self.strlab("plot -o out --style", style, RESULTS)
        style.unlink()
        images = {path.stem: path.read_text(encoding="utf-8") for path in self.folder.glob("out/plots/*.svg")}
        self.assertGreater(len(images), 20)
        for name, svg in [*images.items(), ("copy-time", self.run_script("copy-time"))]:
            self.assertIn('font-family="Georgia"', svg, name)
            self.assertEqual(bool(re.search(r"rgb\( *1, +2, +3\)", svg)), "eager" in texts(svg), name)

    def test_a_bad_style_is_named_and_changes_nothing(self):
        self.figure("copy-time")
        before = snapshot(self.folder / "out")
        for text, cause in [("set colour red", "set colour red"), ("set terminal png", "set termoption font"),
                            ("if (1) {", "never closed"), ("set title 'é'".encode("utf-16"), "UTF-8")]:
            self.write("bad.gp", text)
            done = self.strlab("plot -o out -w copy --style bad.gp", RESULTS, status=2)
            self.assertRegex(done.stderr, f"(?s)bad.gp.*{cause}")
            self.assertEqual(snapshot(self.folder / "out"), before)

    def test_what_cannot_be_drawn_is_refused_with_the_cause(self):
        for line, cause in [("--figure copy-tmie", "choose from: copy-relative, copy-time"),
                            ("--title Mine", "--figure"),
                            ("--style absent.gp", "absent.gp"),
                            ("--figure copy-time --x-range 9..1000", "holds no data; the values run from 8 to 1024"),
                            ("--figure copy-time --y-range 100..", "y range holds no data"),
                            ("--figure copy-time --y-range 0..100", "log scale"),
                            ("--figure copy-time --y-range 100..1", "reversed"),
                            ("--figure word-count-time --y-range 1..2", "on the x axis")]:
            self.assertIn(cause, self.strlab(f"plot -o out {line}", RESULTS, status=2).stderr)
        self.assertEqual(snapshot(self.folder / "out"), {})


if __name__ == "__main__":
    unittest.main()
