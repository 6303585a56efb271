"""`compare`, on folders that are written here with seeded noise, so that the right answer is known."""
import csv
import io
import itertools
import json
import math
import random
import re
import subprocess
import unittest
import zlib

from support import TESTS, Case, command, pick, strict_json

STRATEGIES = ["eager", "go", "cow", "sso"]


def sealed(record):
    members = json.dumps(record)[1:]
    return f'{{"crc":"{zlib.crc32(members.encode()):08x}",{members}\n'


def swap_sides(record):
    """What a cell or a difference should be when the runs are given in the other order."""
    other = {"old": "new", "new": "old"}
    swapped = {re.sub("^(old|new)", lambda side: other[side[0]], key): value for key, value in record.items()}
    for key, source in [("change", "change"), ("change_low", "change_high"), ("change_high", "change_low")]:
        if key in record:
            swapped[key] = record[source] and 1 / record[source]
    if record.get("verdict") in ("faster", "slower"):
        swapped["verdict"] = "faster" if record["verdict"] == "slower" else "slower"
    return swapped


def users_workload(**members):
    return lambda manifest: manifest["workloads"]["copy"].update(sha256="source", **members)


class Compare(Case):
    def forge(self, folder, lengths=(8, 33), strategies=STRATEGIES, baseline="eager", rounds=14, speed=1, params=None,
              cpu="Model A", edit_manifest=None, edit_cell=None, slower=None, finished=None,
              spread=60, workload="copy", recorded=None):
        """`slower` maps (strategy, length) to a factor. `recorded` has more members for each visit."""
        chance = random.Random(folder)
        params = {"dispatch": "inline", **(params or {})}
        manifest = {
            "format_version": 2, "version": "1.0.0",
            "build": {"compiler": "gcc 12", "sanitizer": "none", "modules_sha256": folder},
            "experiment": {"name": folder, "seed": 1, "blocks": [{
                "workload": workload, "strategies": strategies, "baseline": baseline,
                "params": {"length": list(map(str, lengths)), **{key: [value] for key, value in params.items()}}}]},
            "strategies": {name: {"sha256": name} for name in strategies}, "workloads": {workload: {}},
            "inputs": [{"name": "words.txt", "kind": "text", "sha256": "words"}]}
        if edit_manifest:
            edit_manifest(manifest)
        lines = [{"host": "host", "machine": {"cpu": cpu}}]
        for length, visit in itertools.product(lengths[:finished], range(rounds)):
            state = speed * chance.uniform(1, 2)
            cells = []
            for name in strategies:
                noise = chance.lognormvariate(0, 0.04) * (3 if chance.random() < 0.01 else 1)
                ns = 1e6 * len(name) * (slower or {}).get((name, length), 1) * state * noise
                cells.append({"strategy": name, "status": "ok", "samples": [[1, int(ns)]],
                              "counts": {"operations_per_pass": 1000, "allocs_per_op": 1, "peak_heap_bytes": 64}})
                if edit_cell:
                    edit_cell(cells[-1], length)
            lines.append({"workload": workload, "params": {"length": str(length), **params}, "host": "host",
                          "round": visit, "rounds": rounds, "time": spread * visit / rounds, "baseline": baseline,
                          "cells": cells, **(recorded or {})})
        self.write(f"{folder}/manifest.json", json.dumps(manifest))
        self.write(f"{folder}/samples-1-of-1.jsonl", "".join(map(sealed, lines)))

    def compared(self, line="old new", *words, **options):
        return strict_json(self.strlab(f"compare --format json {line}", *words, **options).stdout)

    def told(self, line="old new", **options):
        return " ".join(self.strlab(f"compare {line}", **options).stdout.split())

    def test_among_600_cells_only_the_one_that_doubled_is_slower(self):
        self.forge("old", range(150))
        self.forge("same", range(150), speed=3)
        self.forge("new", range(150), speed=0.5, slower={("cow", 77): 2})
        same = self.compared("old same --fail-if-slower 0")
        self.assertEqual((len(same["cells"]), same["differences"]), (600, []))
        self.assertLessEqual({cell["verdict"] for cell in same["cells"]}, {None, "same", "unclear"})
        done = self.strlab("compare old new --fail-if-slower 10 --format json", status=3)
        self.assertRegex(done.stderr, r"\Astrlab: cow on copy length=77 is at least [\d.]+% slower .*\n\Z")
        cell = pick(strict_json(done.stdout)["cells"], "cow", length=77)
        self.assertAlmostEqual(cell["change"], 2, delta=0.15)
        self.assertAlmostEqual(cell["old_ratio"], 3 / 5, delta=0.05)
        self.assertTrue(cell["change_low"] < 2 < cell["change_high"])
        self.assertIn("none of its 450 measurements, and faster in 1,", self.told("new old --fail-if-slower 0"))
        self.assertRegex(self.told(), r"at 77 bytes, cow now takes (9\d|1[01]\d)\.\d% more time, relative to eager")
        self.strlab("compare old new --fail-if-slower 150")
        self.strlab("compare old new --fail-if-slower 10 -s sso")

    def test_the_page_counts_and_marks_what_changed(self):
        self.forge("old")
        self.forge("<new>", slower={("cow", 8): 2, ("go", 8): 0.5, ("go", 33): 0.5})
        page = self.strlab("compare old <new> --format html --fail-if-slower 10", status=3).stdout
        tiles = re.findall('class="tile [^>]*><b>[^<]*</b><span>([^<,]*)', page)
        self.assertEqual(tiles, ["the baseline", "faster in 2 of 2", "slower in 1 of 2", "no clear change"])
        self.assertEqual(re.findall("<mark>(.*?)</mark>", page), ["faster", "slower", "faster"])
        self.assertIn("<b>&lt;new&gt;</b>", page)

    def test_a_brief_run_allows_for_the_drift_that_it_missed(self):
        self.forge("old")
        self.forge("new", slower={("cow", 8): 1.3})
        self.strlab("compare old new --fail-if-slower 10", status=3)
        self.forge("new", slower={("cow", 8): 1.3}, spread=1)
        self.assertIn("The intervals of 6 measurements are widened", self.told("old new --fail-if-slower 0"))

    def test_a_large_heap_allows_for_the_tenants_that_share_the_cache(self):
        def enlarge(cell, length):
            cell["counts"]["peak_heap_bytes"] = 2 << 20 if length == 33 else 64

        self.forge("old", edit_cell=enlarge)
        self.forge("new", edit_cell=enlarge, slower={("cow", 8): 1.25, ("cow", 33): 1.25, ("sso", 33): 2})
        slower = [(cell["strategy"], cell["params"]["length"]) for cell in self.compared()["cells"]
                  if cell["verdict"] == "slower"]
        self.assertCountEqual(slower, [("cow", "8"), ("sso", "33")])

    def test_the_least_change_of_a_count_shows(self):
        self.forge("old")
        self.forge("new", edit_cell=lambda cell, length: (cell["strategy"], length) == ("eager", 8)
                   and cell["counts"].update(allocs_per_op=1.0001, atomics_per_op=5))
        self.assertIn("at 8 bytes, eager changed its allocations from 1 to 1.0001.", self.told())
        self.assertEqual([cell["counts_changed"] for cell in self.compared()["cells"]], [1] + [0] * 7)

    def test_differences_and_cells_without_a_partner_are_named(self):
        def rebuild(manifest):
            manifest["build"]["compiler"] = "clang 14"
            manifest["strategies"]["sso"].update(sha256="other", definitions=["N=39"], compiler="newly recorded")
        self.forge("old", (8, 16))
        self.forge("new", (8, 33, 99), ["sso", "eager"], cpu="Model B", edit_manifest=rebuild, finished=2)
        found = self.compared()
        self.assertEqual([(each["part"], each["name"], each["member"]) for each in found["differences"]],
                         [("build", None, "compiler"), ("strategies", "sso", "sha256"),
                          ("strategies", "sso", "definitions"), ("machine", None, "cpu")])
        self.assertEqual([len(found[key]) for key in ("cells", "only_old", "only_new")], [2, 6, 2])
        told = self.told()
        for text in ('The compiler of the harness was "gcc 12", and is now "clang 14"',
                     "The compiled code of sso changed.", "The processors differ", "'new' is unfinished",
                     "Only in the new run: 2 measurements: sso on copy length=33 and"):
            self.assertIn(text, told)
        done = self.strlab("compare old new --format CSV")
        rows = list(csv.DictReader(io.StringIO(done.stdout)))
        self.assertEqual([(row["length"], row["old_status"], row["new_status"]) for row in (rows[0], rows[-1])],
                         [("8", "ok", "ok"), ("33", "", "ok")])
        self.assertEqual(len(rows), 10)
        self.assertIn("The processors differ", done.stderr)

    def test_a_baseline_is_found_or_chosen(self):
        self.forge("old", baseline="sso")
        self.forge("new", strategies=["mine", "sso", "go"], baseline="mine")
        self.assertEqual({cell["baseline"] for cell in self.compared()["cells"]}, {"sso"})
        cell, = self.compared("old new --baseline GO -s sso -w copy -p length=8")["cells"]
        self.assertAlmostEqual(cell["new_ratio"], 3 / 2, delta=0.15)
        self.refused("compare old new --baseline eager", naming=["new: unknown baseline 'eager'"])

    def test_what_would_mean_nothing_is_refused_with_a_remedy(self):
        words = {"input": "words.txt"}
        self.forge("old", params=words)
        for options, naming in [
            ({"lengths": (9,)}, ["share no measurement", "length=8", "length=9"]),
            ({"finished": 0}, ["'new' has no measurement"]),
            ({"strategies": ["mine", "sso"], "baseline": "mine"}, ["share no baseline", "(sso)"]),
            ({"edit_manifest": lambda m: m["inputs"][0].update(sha256="")}, ["'words.txt' has other contents"]),
            ({"edit_manifest": lambda m: m["build"].update(sanitizer="address")}, ["'new'", "sanitizer"]),
            ({"edit_manifest": lambda m: m["strategies"]["eager"].update(sha256="")},
             ["baseline 'eager' differs", "(go, cow, sso)", "--counts-only", "--trust-baseline"]),
        ]:
            self.forge("new", params=words, **options)
            self.refused("compare old new", naming=naming)
        self.assertIn("The code of the baseline, eager, differs", self.told("old new --trust-baseline"))
        self.assertIn("not clearly slower or faster in any of its 6 measurements", self.told("old new --baseline go"))
        self.assertRegex(self.told("old new --counts-only"), "^Times were not compared. The exact .* changed in none.")

    def test_bad_usage_is_refused(self):
        self.forge("old")
        self.refused("compare old", naming=["two results folders"])
        self.refused("compare old nowhere", naming=["'nowhere' holds no results"])
        self.refused("compare old old --format latex", naming=["table, markdown, csv, json"])
        self.refused("compare old old --fail-if-slower much", naming=["percentage"])
        self.refused("compare old old --fail-if-slower 5 --counts-only", naming=["--counts-only"])

    def test_the_gate_never_passes_for_want_of_a_comparison(self):
        self.forge("old")
        self.refused("compare old old/ --fail-if-slower 5", naming=["same samples"])
        crash = {"status": "crashed", "message": "signal 11", "samples": [], "counts": {}}
        for options, text in [
            ({"strategies": ["eager"]}, "compared nothing"),
            ({"rounds": 1}, "more --rounds"),
            ({"edit_cell": lambda cell, _: cell["strategy"] == "eager" and cell.update(crash, status="skipped")},
             "compared nothing"),
            ({"edit_cell": lambda cell, _: cell["strategy"] == "go" and cell.update(crash), "slower": {("cow", 8): 3}},
             "2 measurements failed"),
        ]:
            self.forge("new", **options)
            self.assertIn(text, self.strlab("compare old new --fail-if-slower 5", status=1).stderr)
        self.assertIn("Now failing: 2 measurements: go on copy length=8 (crashed: signal 11)", self.told())
        self.assertIn("was ok; now crashed: signal 11", self.told("old new --format markdown"))

    def test_a_setting_that_old_results_lack_has_its_usual_value(self):
        self.forge("old")
        self.forge("new", params={"process": "threaded"})
        self.forge("other", params={"process": "single"})
        self.assertEqual(len(self.compared()["cells"]), 8)
        self.refused("compare old other", naming=["share no measurement"])

    def test_a_released_folder_is_read(self):
        fixture = TESTS / "fixtures" / "format-1" / "results"
        found = self.compared("", fixture, fixture)
        self.assertIn("one run, twice", found["warnings"][0])
        self.assertEqual(len(found["cells"]), len(self.report(fixture)["cells"]))
        self.assertEqual({cell["change"] for cell in found["cells"]}, {None, 1})

    def counts_changed(self, cpu_over_wall=1, **options):
        """How many of the allocations and the peak are said to have changed, when both have."""
        def use_cpu(cell, _):
            cell["samples"][0].append(int(cpu_over_wall * cell["samples"][0][1]))

        def recount(cell, length):
            use_cpu(cell, length)
            cell["counts"].update(allocs_per_op=2, peak_heap_bytes=80)

        self.forge("old", edit_cell=use_cpu, **options)
        self.forge("new", edit_cell=recount, **options)
        [changed] = {cell["counts_changed"] for cell in self.compared()["cells"]}
        return changed

    def test_counts_that_depend_on_a_race_are_not_compared(self):
        self.assertEqual(self.counts_changed(recorded={"threads": 1}, workload="handoff"), 2)
        self.assertEqual(self.counts_changed(recorded={"threads": 2}), 1)
        self.assertEqual(self.counts_changed(recorded={"threads": 2, "counts_race": True}), 0)

    def test_races_are_found_in_results_that_record_no_thread_count(self):
        for options, changed in [({}, 2), ({"workload": "handoff"}, 1), ({"workload": "unshare-race"}, 0),
                                 ({"workload": "share", "params": {"threads": "1"}}, 2),
                                 ({"workload": "share", "params": {"threads": "2"}}, 1),
                                 ({"edit_manifest": users_workload()}, 2),
                                 ({"edit_manifest": users_workload(), "cpu_over_wall": 1.9}, 1)]:
            self.assertEqual(self.counts_changed(**options), changed, options)

    def test_headers_that_an_earlier_release_did_not_hash_are_neither_changed_nor_the_same(self):
        self.forge("earlier", edit_manifest=users_workload())
        self.forge("earlier-too", edit_manifest=users_workload())
        self.forge("without", edit_manifest=users_workload(headers_sha256=None))
        self.forge("with", edit_manifest=users_workload(headers_sha256="headers"))
        found = self.compared("earlier without")
        self.assertEqual((found["differences"], found["warnings"]), ([], []))
        self.assertIn("Neither run recorded the headers of copy", self.told("earlier earlier-too"))
        for line in ("earlier with", "with earlier"):
            self.refused(f"compare {line}", naming=["'copy' includes headers", "did not record them"])
        self.refused("compare without with", naming=["'copy' has other code"])

    def test_of_two_baselines_the_one_that_did_not_change_is_taken(self):
        self.forge("old", baseline="sso")
        self.forge("new", edit_manifest=lambda manifest: manifest["strategies"]["eager"].update(sha256="other"))
        self.assertEqual({cell["baseline"] for cell in self.compared()["cells"]}, {"sso"})

    def forge_at_random(self, folder, chance):
        strategies = chance.sample(STRATEGIES, chance.choice([3, 4, 4]))
        lengths = chance.sample([8, 16, 33], chance.choice([2, 3]))
        cells = list(itertools.product(strategies, lengths))
        statuses = {cell: chance.choices(["ok", "crashed", "skipped"], [8, 1, 1])[0] for cell in cells}
        counts = {cell: {"peak_heap_bytes": chance.choice([64, 64, 80, 2 << 20]),
                         "allocs_per_op": chance.choice([1, 2])} for cell in cells}
        rebuilt = chance.choice(strategies) if chance.random() < 0.3 else None

        def edit_cell(cell, length):
            cell["counts"].update(counts[cell["strategy"], length])
            if statuses[cell["strategy"], length] != "ok":
                cell.update(status=statuses[cell["strategy"], length], message="why", samples=[], counts={})

        self.forge(folder, lengths, strategies, chance.choice(strategies), rounds=chance.choice([3, 7, 14, 14, 40]),
                   spread=chance.choice([1, 60, 60, 60]), cpu=chance.choice("AAAB"), edit_cell=edit_cell,
                   slower={cell: chance.choice([1, 1, 1.2, 3]) for cell in cells},
                   recorded=chance.choice([{}, {"threads": 1}, {"threads": 2}, {"threads": 2, "counts_race": True}]),
                   edit_manifest=lambda manifest: manifest["strategies"].get(rebuilt, {}).update(sha256=folder))

    def assert_mirrored(self, there, back):
        def identity(record):
            return [str(record.get(key)) for key in ("strategy", "params", "part", "name", "member")]

        for one, other in zip(sorted(map(swap_sides, there), key=identity), sorted(back, key=identity), strict=True):
            close = {key: other[key] for key, value in one.items()
                     if isinstance(value, float) and other[key] and math.isclose(value, other[key], rel_tol=1e-5)}
            self.assertEqual({**one, **close}, other)

    def test_swapping_any_two_runs_mirrors_the_comparison(self):
        def outcome(line, form):
            done = subprocess.run(command(f"compare {line} --format {form}"), cwd=self.folder, capture_output=True,
                                  text=True)
            return done.returncode, done.stdout

        def numbers(line, topics):
            """The first number of each of these findings, and every percentage."""
            text = outcome(line, "markdown")[1]
            return [re.findall(rf"{topic} (\d+|none)", text) for topic in topics] + [
                re.findall(r"under \d+%|changed in \w+", text)]

        chance = random.Random(1)
        for run in range(12):
            self.forge_at_random(f"run{run}", chance)
        verdicts = set()
        for a, b in itertools.combinations([f"run{run}" for run in range(12)], 2):
            with self.subTest(a=a, b=b):
                (status, there), (status_back, back) = outcome(f"{a} {b}", "json"), outcome(f"{b} {a}", "json")
                self.assertEqual(status, status_back)
                if status != 0:
                    continue
                there, back = strict_json(there), strict_json(back)
                for key, key_back in [("cells", "cells"), ("only_old", "only_new"), ("only_new", "only_old"),
                                      ("differences", "differences")]:
                    self.assert_mirrored(there[key], back[key_back])
                self.assertEqual(
                    numbers(f"{a} {b}", ["is slower in", "and faster in", "Now failing:", "longer failing:"]),
                    numbers(f"{b} {a}", ["and faster in", "is slower in", "longer failing:", "Now failing:"]))
                verdicts |= {cell["verdict"] for cell in there["cells"]}
        self.assertLessEqual({"faster", "slower", "unclear"}, verdicts)


if __name__ == "__main__":
    unittest.main()
