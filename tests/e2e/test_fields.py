"""Tests --field and `--input -` on CSV, TSV and JSON Lines, in the many ways that people save them."""
import csv
import gzip
import hashlib
import io
import json
import random
import re
import unittest

from support import Case

CITIES = ["Oslo", "Washington, D.C.", 'The "Big"\nApple', "São Paulo; SP", " a\tb "]
RUN = "-s eager -w template"


def digest(values):
    """Returns the hash that the manifest should record for a field with these values."""
    return hashlib.sha256(b"".join(len(v.encode()).to_bytes(4, "little") + v.encode() for v in values)).hexdigest()


def table(rows, delimiter=",", lineterminator="\n", quoting=csv.QUOTE_ALL):
    text = io.StringIO()
    for row in rows:
        csv.writer(text, delimiter=delimiter, quoting=quoting).writerow(row)
        text.seek(text.tell() - len("\r\n"))
        text.truncate()
        text.write(lineterminator)
    return text.getvalue()


class Fields(Case):
    def read(self, files, field="city"):
        """Runs strlab on the files. Returns the hash of each file's values, by file name, and the standard error."""
        self.runs += 1
        inputs = [f"--input={self.write(name, contents).name}" for name, contents in files.items()]
        done = self.strlab(f"run --no-plots --rounds 1 -o run{self.runs} {RUN} --field", field, *inputs)
        manifest = json.loads((self.folder / f"run{self.runs}" / "manifest.json").read_text())
        return {each["name"].split(":")[0]: each["sha256"] for each in manifest["inputs"]}, done.stderr

    def refuses(self, contents, field, *naming, name="data"):
        self.write(name, contents)
        self.refused(f"run {RUN} --input {name} --field", field, naming=naming)

    def gives(self, cases, field="city"):
        """`cases` maps a file's name to its contents and its values. Returns the warnings."""
        hashes, stderr = self.read({name: contents for name, (contents, _) in cases.items()}, field)
        self.assertEqual(hashes, {name: digest(values) for name, (_, values) in cases.items()})
        return stderr

    def test_spaces_are_kept_unless_the_headings_are_padded_too(self):
        stderr = self.gives({
            "spaces.csv": ("id,city\n1,        indented code line    \n", ["        indented code line    "]),
            "first.csv": ("city ,id\r\n\t a ,1\r\nb,2", ["\t a ", "b"]),
            "spaces.tsv": ('id\tcity\n1\t a \n2\t  "b"\n3\tc ', [" a ", '  "b"', "c "]),
            "beside-quotes.csv": ('id,city\n1, "a, b" \n2, c', ["a, b", " c"]),
            "typed.csv": ('id, city\n1, Oslo\n2, " Lima, Peru"\n', ["Oslo", " Lima, Peru"]),
            "aligned": ("id | city  | n\n1  | Oslo  | 2\n", ["Oslo"])})
        self.assertIn("'typed.csv' has a space after each separator", stderr)
        stderr = self.gives({"a.csv": ("1,  a \n2, b\n", ["  a ", " b"])}, "2")
        self.assertIn("a space at the start of every value", stderr)

    def test_a_quote_in_a_bare_value_is_text(self):
        stderr = self.gives({
            "inch.csv": ('id,city\n1,24" monitor\n', ['24" monitor']),
            "two.csv": ('id,city\n1,24"\n2,b\n3,27"', ['24"', "b", '27"']),
            "mixed.csv": ('id;city\n"1;2";5" by 7"\n3";"a;""b"""\n', ['5" by 7"', 'a;"b"']),
            "leading.csv": ('id,city\n1,"Big" Apple\n2,"a, b"\n', ['"Big" Apple', "a, b"])})
        self.assertIn("'inch.csv' has a quote on line 2", stderr)

    def test_tsv_is_read_with_or_without_quoting(self):
        def plain(*values):
            return "id\tcity\n" + "".join(f"{i}\t{value}\n" for i, value in enumerate(values)), values

        def saved(*values, quoting=csv.QUOTE_MINIMAL):
            return table([["id", "city"], *enumerate(values)], "\t", "\r\n", quoting), list(map(str, values))
        stderr = self.gives({
            "quotes.tsv": plain('"Hello', "middle", 'world"', "end"), "unclosed.tsv": plain('"Hello', "end"),
            "enclosed.tsv": plain('"Hello"', "end"), "stray.tsv": plain('"a, b"', '5" east'),
            "late.tsv": plain(*"a" * 200, '"Hello', 'world"'), "alone.tsv": ('city\n"a, b\nc\n', ['"a, b', "c"]),
            "doubled.tsv": saved('say "hi"', "end"), "lines.tsv": saved("a\nb", "c\td"),
            "text-cells.tsv": saved("Oslo", 12, quoting=csv.QUOTE_NONNUMERIC),
            "empty-alone.tsv": ('city\n"a, b"\n""\n', ["a, b"]),
            "commas.tsv": ('id\tcity\n1\t"a, b"\n2\tc\n', ["a, b", "c"]),
            "every-value.tsv": ('id\tcity\n1\t"a"\n2\t"b"\n', ["a", "b"])})
        self.assertIn("'quotes.tsv' has quotes from line 2", stderr)
        self.assertIn("'commas.tsv' has a value in quotes on line 2", stderr)

    def test_titles_of_any_shape_are_passed_over(self):
        titles = ["Customer list", "City", "City;;", ";;city", "city;;", "Report;2024-01-01;", "Report;2024;Q1",
                  "a;b;c;d;city", "Cities, towns, and so on", '"Best" and "worst"', '"Unclosed', '"Two\nlines";;',
                  "City;Paris\nYear;2024\n", "City;of;birth", "# exported\n# by hand\n;;"]
        body = "id;city;floor\n1;Paris;3\n2;Rome;4\n"
        files = {f"{i}{name}": f"{title}\n{body}".replace(";", separator) for i, title in enumerate(titles)
                 for name, separator in ((".csv", ";"), (".tsv", "\t"))}
        files |= {f"alone{i}.csv": f"{title}\ncity\nParis\nRome\n"
                  for i, title in enumerate(["Customer list", "City", "Report, 2024", "One\n\nTwo"])}
        files |= {"two-cells.csv": "Report,2024-01-01,\n" + body.replace(";", ","),
                  "years.csv": "City,,\ncity,2023,2024\nParis,1,2\nRome,3,4\n"}
        stderr = self.gives({name: (contents, ["Paris", "Rome"]) for name, contents in files.items()})
        self.assertEqual(stderr.count("what stands above is taken as a title"), len(files))

    def test_a_value_that_equals_the_name_is_not_the_heading(self):
        stderr = self.gives({"a.csv": ("id,city\n1,city\n2,Rome\n", ["city", "Rome"]),
                             "index.csv": (",city\n0,city\n1,Rome\n", ["city", "Rome"]),
                             "alone.csv": ("city\nParis\ncity\nRome\n", ["Paris", "city", "Rome"]),
                             "other.csv": ("kind,city\ncity,Paris\ntown,Bath\n", ["Paris", "Bath"])})
        self.assertIn("'other.csv' has 'city' on lines 1 and 2", stderr)

    def test_json_members_that_were_not_chosen_may_be_faulty(self):
        others = ['"n":' + "9" * 40, '"n":"a\\u0000b"', '"n":1,"n":2', '"n":{"name":"name","a":1,"a":"\\""}']
        self.gives({f"{i}.jsonl": ('{%s,"at":{"name":"Oslo"}}' % other, ["Oslo"]) for i, other in enumerate(others)},
                   "at.name")
        self.refuses('{"n":1,"n":2,"at":{"name":"a","n\\u0061me":"b"}}', "at.name", "data:1: a duplicate key")
        self.refuses('{"at":{"name":"a"},"at":{}}', "at.name", "data:1: a duplicate key")
        for other, cause in (("NaN", "NaN"), ("1e999", "overflow"), ('"\\ud800"', "invalid Unicode")):
            self.refuses('{"city":"a"}\n{"city":"b","n":%s}' % other, "city", "data:2:", cause)

    def test_blank_lines_and_empty_values_are_counted_with_the_results(self):
        self.write("a.csv", "id,city\r\n1,Oslo\r\n\r\n2, \r\n,\r\n")
        self.write("b.jsonl", '{"city":"Oslo"}\n\n{"city":""}\n{}\n')
        self.write("c.txt", "one\r\n\r\n \r\ntwo\n\n")
        self.write("whole.txt", "one\r\ntwo\r\n")
        self.write("study.ini", "[workload sort]\ninput = a.csv\ninput = b.jsonl\nfield = city\n"
                                "[workload word-count]\ninput = c.txt\ninput = whole.txt\n")
        shown = [self.strlab(line).stdout for line in ("run study.ini -s eager --rounds 1 --no-plots -o out",
                                                       "report out", "report out --format markdown")]
        for text in shown:
            self.assertEqual(re.findall("Left out: (.*)", text), ["2 blank lines and 1 empty value of a.csv:city.",
                                                                  "1 blank line and 2 empty values of b.jsonl:city.",
                                                                  "3 blank lines of c.txt."])
        self.strlab("plot out", env={"PATH": ""}, status=1)  # without gnuplot, it writes the page and draws nothing
        self.assertEqual(re.findall("Left out: (.*?)<", (self.folder / "out" / "index.html").read_text()),
                         ["2 blank lines and 1 empty value.", "1 blank line and 2 empty values.", "3 blank lines."])

    def test_the_way_a_file_was_saved_changes_nothing(self):
        rows = [["id", "city", "note"], *([str(i), city, "1,5"] for i, city in enumerate(CITIES))]
        clean = table(rows)
        lines = "".join(json.dumps({"id": 2 ** 70, "city": city}) + "\n" for city in CITIES)
        files = {
            "clean.csv": clean, "gzipped.csv.gz": gzip.compress(clean.encode()), "no-last-newline": clean[:-1],
            "windows.csv": "\ufeff" + clean.replace("\n", "\r\n"), "old-mac.csv": clean.replace("\n", "\r"),
            "semicolons.csv": table(rows, ";"), "tabs.tsv": table(rows, "\t"), "bars": table(rows, "|"),
            "declared.csv": "sep=:\n" + table(rows, ":"), "spaced.csv": clean.replace('","', '" , "'),
            "empty-rows.csv": "\n" + table(rows, lineterminator="\n\n,,\n  \n"),
            "title.csv": "Cities,,\nExported today\n\n" + clean, "shouting.csv": clean.replace("city", " CITY "),
            "trailing.csv": table([rows[0], *(row + [""] for row in rows[1:])]),
            "joined.csv": table(rows[:3]) + table(rows[:1] + rows[3:]), "alone.csv": table(row[1:2] for row in rows),
            "joined-windows.csv": "\ufeff" + table(rows[:3]) + "\ufeff" + table(rows[:1] + rows[3:]),
            "clean.jsonl": lines, "windows-json": "\ufeff\r\n" + lines.replace("\n", "\r\n\r\n"),
        }
        self.assertEqual(self.read(files)[0], dict.fromkeys(files, digest(CITIES)))

    def test_what_python_writes_is_read_back(self):
        chance = random.Random(1)
        files, expected = {}, {}
        for name in map(str, range(24)):
            cells = ["<" + "".join(chance.choices('ab ,;|\t"\né', k=chance.randrange(6))) + ">" for _ in range(60)]
            rows = [["id", "city", "note"], *zip(cells[::3], cells[1::3], cells[2::3])]
            files[name] = table(rows, chance.choice(",;\t|"), "\r\n", csv.QUOTE_MINIMAL)
            expected[name] = digest(cells[1::3])
        self.assertEqual(self.read(files)[0], expected)

    def test_a_number_takes_every_row_and_says_so(self):
        files = {"a.csv": "1,Oslo\n2,Lima\n", "b.tsv": "1,5\tOslo\n2,5\tLima\n", "c.jsonl": '[1,"Oslo"]\n[2,"Lima"]'}
        hashes, stderr = self.read(files, "2")
        self.assertEqual(hashes, dict.fromkeys(files, digest(["Oslo", "Lima"])))
        self.assertIn("'a.csv' has 'Oslo' on line 1, which is taken as a value", stderr)
        self.assertEqual(self.read({"years.csv": "id,2024\n1,Oslo\n"}, "2024")[0], {"years.csv": digest(["Oslo"])})

    def test_what_is_left_out_or_taken_literally_is_said(self):
        hashes, stderr = self.read({"a.csv": "id,city\n1,Oslo\n2,\n", "b.jsonl": '{}\n{"city":null}\n{"city":"Oslo"}',
                                    "c.tsv": 'id\tcity\n1\t"Oslo"\n2\t5" east\n'})
        self.assertEqual(list(hashes.values()), [digest(["Oslo"]), digest(["Oslo"]), digest(['"Oslo"', '5" east'])])
        for text in ("in 1 of 2 records, first on line 3", "in 2 of 3 records", "'c.tsv' has a quote on line 2"):
            self.assertIn(text, stderr)

    def test_an_unknown_field_lists_those_that_exist(self):
        self.refuses("id;town\n1;city\n", "city", "no field 'city'", "line 1 has: 'id', 'town'")
        self.refuses("town\nOslo\n", "city", "line 1 has: 'town'")
        self.refuses("id;town\n1;city\n2;Oslo\n", "city", "line 2 has that name", "line 1 has: 'id', 'town'")
        self.refuses("City;;\nid;town;floor\n1;Oslo;2\n", "city", "looks like a title", "line 2 has: 'id', 'town'")
        self.refuses("id,town\n", "3", "no field '3'", "'id', 'town'")
        self.refuses('{"id":1}\n{"at":{"town":"Oslo"}}\n', "city", "'id', 'at.town'")

    def test_what_is_ambiguous_names_the_line_and_the_fix(self):
        self.refuses('id,city\n1,"a\nb"\n2,Washington, D.C.\n', "city", "data:4: the row has 3 fields", "put quotes")
        self.refuses("id,city,note\r\n1,Oslo,\r\n2,Washington, D.C.,\r\n", "city", "data:3: the row has 4 fields")
        self.refuses("id,city\n1,Oslo\nTotal: 1\n", "city", "data:3: the row has 1 field,")
        self.refuses('id,city\n1,"Oslo\n2,Lima\n', "city", "data:2: a quote", "double those")
        self.refuses('id,city\n1,"24" monitor"\n', "city", "data:2: a quote", "double those")
        self.refuses('city\n"a\nb"\n', "city", "a.tsv:2: the quotes", "name the file .csv", name="a.tsv")
        self.refuses("city,Paris\n\nid,city\n1,Rome\n", "city", "data:1: either this line or line 3", "delete any")
        self.refuses("City\nParis\ncity\nRome\n", "city", "data:1: either this line or line 3")
        self.refuses("id,city,\ncity,Paris,1\n2,Rome,3\n", "city", "data:1: either this line or line 2")
        self.refuses("city,id,city\na,b,c\n", "city", "data:1: fields 1 and 3", "rename")
        self.refuses("1,5;2,5\n3,5;4,5\n", "1", "data:1: either ',' or ';'", "sep=;")
        self.refuses("Cities\n1;Oslo\n", "1", "data:2: the row has 2 fields")
        self.refuses("id\tcity\n".encode("utf-16"), "city", "save it as UTF-8")
        self.refuses("id,city\n1,\n", "city", "no record has a value")
        self.refuses('{"city":"Oslo"}\n\n{"city":5}\n', "city", "data:3: the field 'city' is not a string")
        self.refuses('{\n"city":"Oslo"\n}\n', "city", "data:1:", "jq -c")
        self.refuses('[{"city":"Oslo"}]', "city", "data:1:", "jq -c '.[]'")
        self.refuses('{"city":"Oslo","city":"Lima"}', "city", "data:1:", "duplicate")

    def test_a_field_that_nothing_would_use_is_refused(self):
        self.refused(f"run {RUN} --field city", naming=["'city' needs an input"])
        self.write("study.ini", "[workload sort]\nfield = city\n")
        self.refused("run study.ini", naming=["study.ini:2: the field 'city' needs an input"])

    def test_without_a_field_a_table_is_read_by_lines_with_a_hint(self):
        self.write("people.CSV", "id,city\n1,Oslo\n")
        done = self.strlab(f"run --no-plots --rounds 1 {RUN} --input people.CSV")
        self.assertIn("add --field NAME", done.stderr)
        self.assertIn("Input: people.CSV has 2 lines", done.stdout)

    def test_standard_input_serves_several_sections(self):
        self.write("deep/study.ini", "[experiment]\nstrategies = eager\ninput = -\n[workload sort]\n"
                                     "field = city, state\nfield = id\n[workload word-count]\n")
        cells = self.measure("deep/study.ini", input='id,"city, state"\n1,Oslo\n')
        self.assertEqual([cell["params"]["input"] for cell in cells], ["stdin:city, state", "stdin:id", "stdin"])
        self.refused(f"run {RUN} --input -", input="", naming=["'-' is empty"])


if __name__ == "__main__":
    unittest.main()
