"""Loads the page in headless Chromium. Usage: test_page.py DRAW_SHOWCASE PLOTS_FOLDER STRLAB RESULTS_FOLDER"""
import html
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
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")

# A headless window cannot be as narrow as a phone, so the page is shown in frames. The phone's frame is dark.
PROBE = """<!DOCTYPE html><meta charset="utf-8">
<iframe src="index.html" width="%d" height="800" style="color-scheme: dark"></iframe>
<iframe src="index.html" width="%d" height="800" style="color-scheme: light"></iframe>
<pre id="found"></pre>
<script>
const saved = link => decodeURIComponent(link.href.slice(link.href.indexOf(",") + 1));
function inspect(frame) {
  const page = frame.contentDocument, images = [...page.images], all = query => [...page.querySelectorAll(query)];
  const spills = element => element.scrollWidth > element.clientWidth + 1;
  const mapTop = page.getElementById("map").getBoundingClientRect().top;
  all("main details").forEach(fold => fold.open = true);
  frame.contentWindow.scrollTo(0, 5000);
  return {
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    clipped: all(".tile, main td, main th").filter(spills).map(element => element.textContent),
    scrolling: all(".scroll:has(table)").filter(spills).length,
    figures: all("figure").length,
    decoded: images.filter(image => image.complete && image.naturalWidth > 0).length,
    embedded: images.every(image => image.currentSrc.startsWith("data:")),
    smallestScale: Math.min(9, ...images.map(image => image.clientWidth / image.naturalWidth)),
    saved: Object.fromEntries(all("a[download]").map(link => [link.download, saved(link)])),
    active: all("script, link, #injected").length,
    brokenLinks: all("a:not([download])").filter(link => !page.getElementById(link.hash.slice(1))).length,
    swatches: all(".strategies i").map(swatch => getComputedStyle(swatch).backgroundImage),
    paper: getComputedStyle(page.body).backgroundColor,
    menuTop: page.querySelector("nav").getBoundingClientRect().top,
    mapTop,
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


class AnyPage:
    def test_nothing_overflows(self):
        self.assertEqual([(view["overflow"], view["clipped"]) for view in self.views], [(0, []), (0, [])])
        self.assertEqual(self.views[0]["scrolling"], 0)

    def test_it_opens_with_the_map_and_keeps_the_menu_in_reach(self):
        self.assertLess(self.views[1]["mapTop"], 200)
        self.assertEqual([(view["menuTop"], view["brokenLinks"]) for view in self.views], [(0, 0), (0, 0)])

    def test_it_follows_the_readers_theme(self):
        self.assertEqual([view["paper"] for view in self.views], ["rgb(20, 20, 20)", "rgb(255, 255, 255)"])


class StoredRun(AnyPage, unittest.TestCase):
    """The page of a stored run that tried several values of a compile-time option."""
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            subprocess.run([sys.argv[3], "plot", sys.argv[4], "-o", name], check=True, capture_output=True)
            cls.views = inspect_page(pathlib.Path(name))

    def test_the_sweep_has_its_section(self):
        self.assertIn("Every variant", self.views[0]["text"])


class Comparison(AnyPage, unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
            done = subprocess.run([sys.argv[3], "compare", sys.argv[4], sys.argv[4], "--format", "html"], check=True,
                                  capture_output=True)
            pathlib.Path(name, "index.html").write_bytes(done.stdout)
            cls.views = inspect_page(pathlib.Path(name))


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
        self.assertEqual({name: saved[name] for name in self.data}, self.data)
        self.assertEqual(sum(ElementTree.fromstring(text).tag.endswith("svg")
                             for name, text in saved.items() if name.endswith(".svg")), self.drawn)

    def test_each_strategy_has_its_own_swatch(self):
        self.assertEqual(len(set(self.desktop["swatches"])), int(self.arguments[0]))

    def test_failures_and_the_model_are_named(self):
        self.assertIn("1 failed cell", self.desktop["text"])
        self.assertEqual(self.desktop["text"].count("go is a model"), 1)

    def test_names_stay_text(self):
        self.assertEqual(self.desktop["active"], 1)
        self.assertIn('`touch ran`"; @x_1 %s%n <b id="injected">&#x0;', self.desktop["text"])


class TenStrategies(Showcase, unittest.TestCase):
    arguments = ["10"]


class TwoHosts(Showcase, unittest.TestCase):
    arguments = ["4", "far"]

    def test_the_hosts_have_their_own_rows(self):
        self.assertIn("escapes=false on far", self.desktop["text"])
        self.assertIn("ran on 2 hosts", self.desktop["text"])


class NoGnuplot(Showcase, unittest.TestCase):
    arguments = ["2"]
    environment = {**os.environ, "PATH": os.path.dirname(os.path.abspath(__file__))}


if __name__ == "__main__":
    if not CHROMIUM:
        print("Chromium is not installed")
        sys.exit(SKIP)
    unittest.main(argv=sys.argv[:1])
