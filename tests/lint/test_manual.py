"""The manual's links lead somewhere. Usage: test_manual.py ROOT"""
import pathlib
import re
import sys
import unittest


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    return [link.partition("#")[::2] for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text(encoding="utf-8"))]


class Manual(unittest.TestCase):
    def test_every_link_leads_to_a_file_and_a_heading(self):
        for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]:
            for path, anchor in links(page):
                target = page.parent / path if path else page
                self.assertTrue(target.exists() and (not anchor or anchor in anchors(target)), (page, path, anchor))

    def test_the_readme_lists_every_page(self):
        listed = {ROOT / path for path, _ in links(ROOT / "README.md")}
        self.assertLessEqual(set(ROOT.glob("docs/*.md")), listed)


if __name__ == "__main__":
    ROOT = pathlib.Path(sys.argv[1])
    unittest.main(argv=sys.argv[:1])
