"""Tests generated text, the built-in corpora, and stored results that lack the parameters `text` and `read`."""
import json
import shutil
import unittest

from support import TESTS, Case, pick

SHAPES = ["words", "paths", "urls", "ids", "code"]
CORPORA = ["prose", "code", "paths", "domains", "hashes", "russian", "companies", "unicode"]
OLD_RESULTS = TESTS / "fixtures" / "format-1" / "results"


class Texts(Case):
    def inputs(self):
        return json.loads((self.folder / self.last / "manifest.json").read_text())["inputs"]

    def test_each_shape_is_its_own_input(self):
        cells = self.measure(f"-s sso -w sort -p text={','.join(SHAPES)}")
        self.assertEqual([(cell["params"]["input"], cell["params"]["text"]) for cell in cells],
                         [("generated", shape) for shape in SHAPES])
        self.assertEqual(len({cell["retained_bytes"] for cell in cells}), len(SHAPES))
        self.assertEqual(self.inputs()[0]["sha256"],
                         "855ec3bd7d53ec372902872778f96f6180e044003184e1fe1996ddf581f00e05")

    def test_a_shape_cannot_go_with_a_file(self):
        self.refused("run -w sort -p text=paths --input", self.write("mine", "a b"), naming=["text", "input"])
        self.refused("run -w copy -p text=paths", naming=["'text'"])

    def test_names_leave_out_the_new_parameters_at_their_defaults(self):
        self.measure("-s sso -w column -p op=equal -p read=ends,all -p text=words,ids")
        rows = json.loads(self.strlab(f"report --format gbench {self.last}").stdout)["benchmarks"]
        self.assertEqual({row["run_name"] for row in rows},
                         {f"column/op=equal{read}/input=generated{text}/strategy=sso"
                          for read in ("", "/read=all") for text in ("", "/text=ids")})
        listing = self.strlab("run -s sso -w column -p op=equal --dry-run").stdout
        self.assertIn(" column op=equal input=generated\n", listing)

    def test_old_results_were_read_by_their_ends(self):
        old = shutil.copytree(OLD_RESULTS, self.folder / "old")
        self.assertEqual(self.report(old, "-p read=ends -p text=words")["cells"], self.report(old)["cells"])
        self.refused("report -p read=all", old, naming=["all", "ends"])

    def test_a_workload_without_the_parameter_does_not_match_read_all(self):
        self.measure("-s sso -w copy,compare -p length=8 -p differ=none -p read=all")
        self.assertEqual([cell["workload"] for cell in self.report(self.last, "-p read=all")["cells"]], ["copy"])

    def mock_packages(self):
        fortunes = "".join(f"saying {n}\n%\n" for n in range(30))
        for path, text in {
            "usr/share/games/fortunes/cookie": fortunes,
            "usr/share/games/fortunes/ru/education": "один\n%\n", "usr/share/games/fortunes/ru/knowledge": "два\n%\n",
            "usr/include/stb/stb_image.h": "int a;\n\nint b;\n}\n",
            "usr/share/publicsuffix/public_suffix_list.dat": "// a comment\nac\n\ncom.ac\n",
            "usr/share/misc/pci.ids": "# a comment\n0001  A maker\n\t0002  Its device\nC 00  A class\n",
            "usr/share/unicode/Scripts.txt": "# a comment\n\n0020 ; Common\nFF21..FF3A ; Latin\n",
            "var/lib/dpkg/info/cmake-data.md5sums": "".join(f"{n:032x}  usr/a b/{n}\n" for n in range(7)),
        }.items():
            self.write(f"root/{path}", text)
        return {"STRLAB_CORPUS_ROOT": str(self.folder / "root")}

    def test_real_text_ends_with_an_answer_for_each_corpus(self):
        done = self.strlab("run real-text -s gnu-layout,sso -w sort,tokenize --rounds 1 --no-plots -o out",
                           env=self.mock_packages())
        for corpus in CORPORA:
            self.assertRegex(done.stdout, rf"(?m)^On the input {corpus}, averaged over 2 cases.*\n- For speed, use ")
        cells = self.report("out")["cells"]
        sorts = [pick(cells, "sso", "sort", input=corpus, read="all") for corpus in CORPORA]
        self.assertEqual([cell["operations_per_pass"] for cell in sorts], [30, 3, 7, 2, 7, 2, 1, 2])

    def test_a_missing_corpus_names_its_package(self):
        environment = self.mock_packages()
        (self.folder / "root/usr/include/stb/stb_image.h").unlink()
        self.refused("run real-text", naming=["'code'", "libstb-dev", "stb_image.h"], env=environment)
        self.refused("run -w sort --input corpus:poems", naming=["poems", "prose"])


if __name__ == "__main__":
    unittest.main()
