"""The manual's recipe for measuring your own data."""
import gzip
import json
import unittest

from recipes import Recipe, blocks

HEADING = "Measure your own data"


class MeasureYourOwnData(Recipe):
    def inputs(self, folder="results/latest"):
        return json.loads((self.folder / folder / "manifest.json").read_text())["inputs"]

    def follow_briefly(self, command):
        return self.follow(command.strip() + " -s eager,sso --rounds 1").stdout

    def test_a_column_from_the_command_line_and_from_an_experiment_file(self):
        self.write("people.csv", 'id,city\n1,Oslo\n2,"Washington, District\nof Columbia"\n3,New York\n4,Lima\n')
        self.assertIn("people.csv:city has 4 values. The median is 4 bytes long and the longest 32; 75% fit in 15",
                      self.follow_briefly(blocks(HEADING)[0]))
        self.assertEqual({(cell["status"], cell["operations_per_pass"] % 4)
                          for cell in self.report("results/latest")["cells"]}, {("ok", 0)})
        self.write("study.ini", blocks(HEADING, "ini")[0])
        self.measure("study.ini -s sso")
        self.assertEqual(self.inputs(self.last), self.inputs())

    def test_two_members_from_standard_input(self):
        for day in (1, 2):
            record = {"url": f"https://example.com/{day}/" + "x" * 70, "user": {"name": "Ann Lee"}}
            self.write(f"events-{day}.jsonl.gz", gzip.compress(json.dumps(record).encode() + b"\n"))
        shown = self.follow_briefly(blocks(HEADING)[1])
        self.assertIn("Input: stdin:url has 2 values. The median is 92 bytes long", shown)
        self.assertIn("Input: stdin:user.name has 2 values. The median is 7 bytes long", shown)
        url, name = self.inputs()
        self.assertNotEqual(url["sha256"], name["sha256"])
        self.assertEqual((name["field"], name["bytes"], name["lengths"]["lines"]), ("user.name", 14, [[7, 7, 2]]))


if __name__ == "__main__":
    unittest.main()
