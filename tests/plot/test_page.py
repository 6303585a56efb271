"""Loads the page in headless Chromium. Usage: test_page.py DRAW_SHOWCASE PLOTS_FOLDER STRLAB RESULTS_FOLDER"""
import csv
import html
import io
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from xml.etree import ElementTree

SKIP = 77
PHONE, DESKTOP = 360, 1280
FIXTURES = pathlib.Path(__file__).parents[1] / "fixtures"
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

# A headless window cannot be as narrow as a phone, so the page is shown in frames. The phone's frame is dark.
PROBE = """<!DOCTYPE html><meta charset="utf-8">
<iframe src="index.html" width="%d" height="800" style="color-scheme: dark"></iframe>
<iframe src="index.html" width="%d" height="800" style="color-scheme: light"></iframe>
<pre id="found"></pre>
<script>
const saved = link => decodeURIComponent(link.href.slice(link.href.indexOf(",") + 1));
const NUMBER = /(?<![\\w+])\\d[\\d,.]*\\d/g;
function findSplitNumbers(page) {
  const found = [], walker = page.createTreeWalker(page.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (let node; node = walker.nextNode();)
    for (const number of node.parentElement.closest("pre, code, .block") ? [] : node.data.matchAll(NUMBER)) {
      const range = page.createRange();
      range.setStart(node, number.index);
      range.setEnd(node, number.index + number[0].length);
      if (range.getClientRects().length > 1) found.push(node.data);
    }
  return found;
}
// Scrolls to the end of each long table or map, and tells whether its headings can be seen there.
function checkHeadings(frame) {
  const long = [...frame.contentDocument.querySelectorAll("table, .map")].filter(table => table.offsetHeight > 900);
  return long.map(table => {
    const last = [...table.querySelectorAll("tr, .row")].at(-1), heading = table.querySelector("thead th, h2");
    last.scrollIntoView({block: "end"});
    const box = heading.getBoundingClientRect(), label = table.querySelector("td:not(.note)");
    return box.height ? box.top >= 0 && box.bottom < 800 : getComputedStyle(label, "::before").content.length > 4;
  });
}
function inspect(frame) {
  const page = frame.contentDocument, images = [...page.images], all = query => [...page.querySelectorAll(query)];
  const spills = element => element.scrollWidth > element.clientWidth + 1;
  const answerTop = page.getElementById("answer").getBoundingClientRect().top;
  all("main details").forEach(fold => fold.open = true);
  const headingsInView = checkHeadings(frame);
  frame.contentWindow.scrollTo(0, 5000);
  return {
    headingsInView,
    splitNumbers: findSplitNumbers(page),
    cutFigures: images.filter(image => image.getBoundingClientRect().right > page.documentElement.clientWidth).length,
    unsaved: all("table, .map").filter(table => !table.closest(".table, .map").querySelector("a[download]")).length,
    memoryLinks: all("#smallest .tile")
      .map(tile => page.getElementById(tile.hash.slice(1)).querySelector("h4").innerText),
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    clipped: all(".tile, main td, main th").filter(spills).map(element => element.textContent),
    scrolling: all(".scroll").filter(spills).length,
    figures: all("figure").length,
    decoded: images.filter(image => image.complete && image.naturalWidth > 0).length,
    embedded: images.every(image => image.currentSrc.startsWith("data:")),
    smallestScale: Math.min(9, ...images.map(image => image.clientWidth / image.naturalWidth)),
    saved: Object.fromEntries(all("a[download]").map(link => [link.download, saved(link)])),
    active: all("script, link, #injected").length,
    brokenLinks: all("a:not([download])").filter(link => !page.getElementById(link.hash.slice(1))).length,
    swatches: all(".strategies i").map(swatch => getComputedStyle(swatch).backgroundImage),
    paper: getComputedStyle(page.body).backgroundColor,
    menuTop: page.querySelector("nav")?.getBoundingClientRect().top ?? 0,
    answerTop,
    text: page.body.textContent,
  };
}
onload = () => found.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(inspect));
</script>
""" % (PHONE, DESKTOP)


def inspect_page(folder):
    probe = folder / "probe.html"
    probe.write_text(PROBE, encoding="utf-8")
    command = [CHROMIUM, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
               "--disable-background-networking", "--disable-component-update",
               "--allow-file-access-from-files", f"--user-data-dir={folder / 'profile'}", "--dump-dom"]
    if os.geteuid() == 0:
        command.append("--no-sandbox")
    done = subprocess.run(command + [probe.as_uri()], capture_output=True, encoding="utf-8", timeout=200)
    found = re.search(r'<pre id="found">(.+?)</pre>', done.stdout, re.DOTALL)
    if not found:
        raise RuntimeError(f"Chromium did not load the page:\n{done.stderr}")
    return json.loads(html.unescape(found.group(1)))


def plot_and_inspect(results):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        subprocess.run([sys.argv[3], "plot", results, "-o", name], check=True, capture_output=True)
        return inspect_page(pathlib.Path(name))


class AnyPage:
    def test_nothing_overflows(self):
        self.assertEqual([(view["overflow"], view["clipped"]) for view in self.views], [(0, []), (0, [])])
        self.assertEqual(self.views[0]["scrolling"], 0)

    def test_no_number_is_split_and_no_figure_is_cut_off(self):
        self.assertEqual([(view["splitNumbers"], view["cutFigures"]) for view in self.views], [([], 0), ([], 0)])

    def test_long_tables_and_maps_keep_their_headings_in_view(self):
        self.assertNotIn(False, self.views[0]["headingsInView"] + self.views[1]["headingsInView"])

    def test_every_table_can_be_saved_as_csv(self):
        tables = [list(csv.reader(io.StringIO(text))) for name, text in self.views[1]["saved"].items()
                  if name.endswith(".csv")]
        self.assertEqual(self.views[1]["unsaved"], 0)
        self.assertTrue(tables and all(len(rows) > 1 and len(set(map(len, rows))) == 1 for rows in tables))

    def test_it_opens_with_the_answer_and_keeps_the_menu_in_reach(self):
        self.assertLess(max(view["answerTop"] for view in self.views), 200)
        self.assertEqual([(view["menuTop"], view["brokenLinks"]) for view in self.views], [(0, 0), (0, 0)])

    def test_it_follows_the_readers_theme(self):
        self.assertEqual([view["paper"] for view in self.views], ["rgb(20, 20, 20)", "rgb(255, 255, 255)"])


class StoredRun(AnyPage, unittest.TestCase):
    """The page of a stored run that tried several values of a compile-time option."""
    @classmethod
    def setUpClass(cls):
        cls.views = plot_and_inspect(sys.argv[4])

    def test_the_sweep_has_its_section(self):
        self.assertIn("Every build", self.views[0]["text"])

    def test_a_box_of_the_memory_map_leads_to_memory(self):
        self.assertEqual({title.split(" for ")[0] for title in self.views[0]["memoryLinks"]}, {"The smallest"})


class Program(AnyPage, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.views = plot_and_inspect(FIXTURES / "program-2" / "results")

    def test_strlabs_own_flags_are_not_shown_as_the_programs(self):
        self.assertNotIn("-falign-loops", self.views[0]["text"])
        self.assertNotIn("default.ini", self.views[0]["text"])


class Profile(AnyPage, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.views = plot_and_inspect(FIXTURES / "profile-1" / "results")


class Comparison(AnyPage, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            done = subprocess.run([sys.argv[3], "compare", sys.argv[4], sys.argv[4], "--format", "html"], check=True,
                                  capture_output=True)
            pathlib.Path(name, "index.html").write_bytes(done.stdout)
            cls.views = inspect_page(pathlib.Path(name))

    def test_it_has_a_figure(self):
        self.assertEqual(self.views[0]["decoded"], 1)
        self.assertIn("change_low", self.views[0]["saved"]["changes.csv"])


class Showcase(AnyPage):
    """The page of made-up results with a crash in them. It is loaded without plots/, to show that it stands alone."""
    environment = None

    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            folder = pathlib.Path(name)
            subprocess.run([sys.argv[1], sys.argv[2], folder, "svg", *cls.arguments], env=cls.environment,
                           check=not cls.environment)
            cls.drawn = len(list(folder.glob("plots/*.svg")))
            cls.data = {path.name: path.read_text(encoding="utf-8") for path in folder.glob("plots/*.dat")}
            shutil.rmtree(folder / "plots")
            cls.phone, cls.desktop = cls.views = inspect_page(folder)

    def test_every_figure_is_embedded_and_decodes(self):
        self.assertGreater(len(self.data), 20)
        self.assertEqual(self.drawn, 0 if self.environment else len(self.data))
        for view in self.views:
            self.assertEqual((view["figures"], view["decoded"]), (len(self.data), self.drawn))
            self.assertTrue(view["embedded"])
            self.assertGreater(view["smallestScale"], 0.78)

    def test_every_figure_and_its_numbers_can_be_saved(self):
        saved = self.desktop["saved"]
        for name, data in self.data.items():
            drawn = [line.split("#")[0].split() for line in data.splitlines() if line and line[0] != "#"]
            rows = list(csv.DictReader(io.StringIO(saved[name.removesuffix(".dat") + ".csv"])))
            last_column = data.splitlines()[0].split()[-1]
            self.assertEqual([f"{float(row[last_column] or 'nan'):.6g}" for row in rows],
                             [f"{float(row[-1]):.6g}" for row in drawn], name)
        self.assertEqual(sum(ElementTree.fromstring(text).tag.endswith("svg")
                             for name, text in saved.items() if name.endswith(".svg")), self.drawn)

    def test_some_tables_are_long_enough_to_test_their_headings(self):
        self.assertTrue(all(view["headingsInView"] for view in self.views))

    def test_each_strategy_has_its_own_swatch(self):
        self.assertEqual(len(set(self.desktop["swatches"])), int(self.arguments[0]))

    def test_failures_and_the_model_are_named(self):
        self.assertIn("1 failed measurement", self.desktop["text"])
        self.assertEqual(self.desktop["text"].count("This is a model"), 1)

    def test_names_stay_text(self):
        self.assertEqual(self.desktop["active"], 1)
        self.assertIn('`touch ran`"; @x_1 %s%n <b id="injected">&#x0;', self.desktop["text"])


class TenStrategies(Showcase, unittest.TestCase):
    arguments = ["10"]


class TwoHosts(Showcase, unittest.TestCase):
    arguments = ["4", "far"]

    def test_the_hosts_have_their_own_rows(self):
        self.assertIn("stays in its function, on far", self.desktop["text"])
        self.assertIn("ran on 2 hosts", self.desktop["text"])


class NoGnuplot(Showcase, unittest.TestCase):
    arguments = ["2"]
    environment = {**os.environ, "PATH": os.path.dirname(os.path.abspath(__file__))}


if __name__ == "__main__":
    if not CHROMIUM:
        print("Chromium is not installed")
        sys.exit(SKIP)
    unittest.main(argv=sys.argv[:1])
