"""The recipe of docs/recipes.md for knobs."""
import csv
import random
import shutil
import unittest
import uuid

from support import Case, needs_real_malloc, pick, snapshot

ONE_GROUP = "-w copy -p length=40"
ONE_CASE = {"STRLAB_CHECK_ONLY": "its own"}
DEFAULTS = "".join(f"#ifndef {macro}\n#define {macro} 1\n#endif\n" for macro in "AB")


class Knobs(Case):
    def plugin(self, last_lines):
        self.strlab("new mine")
        self.write("mine.c", f"{(self.folder / 'mine.c').read_text()}\n{last_lines}\n")

    @needs_real_malloc
    def test_a_sweep_finds_the_handle_that_holds_a_uuid(self):
        bits = random.Random(1)
        self.write("ids.txt", "".join(f"{uuid.UUID(int=bits.getrandbits(128))}\n" for _ in range(2000)))
        line = ("run -s eager -w column -p op=load --input ids.txt --knob sso:SSO_INLINE=31,39,47 "
                "--rounds 2 --no-plots -o out")
        for said in self.strlab(line).stdout, self.strlab("report out").stdout:
            self.assertRegex(" ".join(said.split()), r"column, use SSO_INLINE=39\. .* were timed again.*"
                                                     r"Memory: SSO_INLINE=39 needs ")
        cells = self.report("out")["cells"]
        best, usual = pick(cells, "sso:SSO_INLINE=39"), pick(cells, "sso:SSO_INLINE=31")
        self.assertAlmostEqual(best["peak_heap_bytes"] / usual["peak_heap_bytes"], 0.5, delta=0.01)
        self.assertEqual((best["knobs"], best["rounds"], pick(cells, "eager")["knobs"]), ({"SSO_INLINE": "39"}, 2, {}))
        self.assertEqual([(one["family"], one["knobs"]) for one in self.manifest("out")["strategies"].values()][:2],
                         [(None, {}), ("sso", {"SSO_INLINE": "31"})])
        rows = csv.DictReader(self.strlab("report out --format csv").stdout.splitlines())
        self.assertEqual([row["knobs.SSO_INLINE"] for row in rows], ["", "31", "39", "47"])
        [cell] = self.report("out", "-s sso:SSO_INLINE=39 --baseline sso:SSO_INLINE=31")["cells"]
        self.assertEqual(cell["baseline"], "sso:SSO_INLINE=31")

        before = snapshot(self.folder)
        self.strlab(line)
        self.assertEqual(snapshot(self.folder), before)
        [recheck] = self.folder.glob("out/recheck-*")
        self.assertEqual(len(self.report(recheck)["cells"]), 3)
        shutil.rmtree(recheck)
        self.assertIn("not measured again", " ".join(self.strlab("report out").stdout.split()))

        if shutil.which("gnuplot"):
            self.strlab("plot out --x SSO_INLINE")
            for kind in "time", "memory":
                self.assertIn("SSO_INLINE", (self.folder / f"out/plots/SSO_INLINE-column-{kind}.svg").read_text())
            knobs = (self.folder / "out/index.html").read_text().split('id="knobs"')[1].split('id="workloads"')[0]
            self.assertRegex(knobs, rf"sso:SSO_INLINE=39<td>.*<td>{best['peak_heap_bytes']:,}<td>1.00\n")
            self.assertIn('download="SSO_INLINE-column-relative.svg"', knobs)
            data = (self.folder / "out/plots/SSO_INLINE-column-time.dat").read_text()
            rows = [row.split() for row in data.split("\n")]
            self.assertEqual([row[1] for row in rows if row and row[0] != "#"], ["31", "39", "47"] * 2)

    def test_two_knobs_of_a_plugin_give_their_product(self):
        self.plugin(DEFAULTS + "SL_EXPORT const int sum = 10 * A + B;")
        self.write("study.ini", "[experiment]\nstrategies = mine\nknob = mine:A=1, 2\nknob = mine:B=3..7/4\n"
                                "[plugin mine]\nsource = mine.c\ndefinitions = A=5\n")

        def planned(options):
            lines = self.strlab(f"run study.ini {ONE_GROUP} --dry-run {options}").stdout.splitlines()
            return [line.split()[0] for line in lines[:-1]]
        self.assertEqual(planned(""), ["mine", "mine:A=1:B=3", "mine:A=1:B=7", "mine:A=2:B=3", "mine:A=2:B=7"])
        self.assertEqual(planned("-s mine:A=2:B=3"), ["mine:A=2:B=3", "mine"])

    def test_a_macro_that_changes_nothing_is_refused(self):
        self.plugin("#define FIXED 1\n#ifdef FLAG\nSL_EXPORT const int flag = FIXED;\n#endif")
        self.refused("run --knob sso:SSO_INLNE=15,23", naming=["never uses", "SSO_INLNE", "SSO_INLINE"])
        self.refused("run --plugin mine.c --knob mine:FIXED=2", naming=["FIXED", "#ifndef"])
        self.refused("run --plugin mine.c --knob mine:FLAG=0,1", naming=["FLAG", "same code"])

    def test_bad_knobs_are_refused(self):
        for knob, cause in [("SSO_INLINE=15", "STRATEGY:MACRO=LIST"), ("soo:SSO_INLINE=15", "unknown strategy"),
                            ("sso:SSO_INLINE=", "no value"), ("sso:SSO_INLINE=14", "15..127"),
                            ("sso:SSO_INLINE=31..15", "rising"), ("sso:SL_GROWTH_PERCENT=1,000", "octal"),
                            ("sso:SSO_INLINE=1..1000000000000", "limit of 128"),
                            ("sso:SSO_INLINE=15 --knob sso:SSO_INLINE=23", "twice"),
                            ("sso:SSO_INLINE=15..99 --knob sso:SL_GROWTH_PERCENT=150,200", "170 variants")]:
            self.refused(f"run --knob {knob}", naming=[cause])

    def test_declared_knobs_are_listed(self):
        [sso] = [one for one in self.listed()["strategies"] if one["name"] == "sso"]
        self.assertEqual((sso["knobs"][0]["macro"], sso["knobs"][0]["values"]), ("SSO_INLINE", ["15..127"]))
        self.assertIn("sso:SSO_INLINE=15..127", self.strlab("list").stdout)

    def test_check_finds_a_fault_at_the_end_of_a_declared_range(self):
        self.strlab("new mine")
        source = (self.folder / "mine.c").read_text()
        self.write("mine.c", f"#include <stdlib.h>\n{DEFAULTS}#define malloc(size) (A == 9 ? NULL : malloc(size))\n"
                             f'{source}\nSL_KNOBS({{"A", "1..9", "Breaks at nine"}});\n')
        said = self.strlab("check mine.c", status=1, env=ONE_CASE).stdout
        self.assertRegex(said, r"mine.c:A=9\n +FAILED(.|\n)*conform: 0 of 1")
        self.assertNotIn("FAILED", said[:said.index("mine.c:A=9")])


if __name__ == "__main__":
    unittest.main()
