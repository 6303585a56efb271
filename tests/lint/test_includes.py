"""CI's check of includes finds each kind of wrong one."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

CHECK = Path(__file__).resolve().parents[2] / ".ci" / "includes.py"
SOUND_TREE = {
    "harness/base/names.h": "#include <glib.h>",
    "harness/base/protocol.h": "#include <strlab/strategy.h>",
    "harness/os/machine.h": '#include "base/names.h"',
    "harness/plan/plan.h": '#include "os/machine.h"',
    "harness/report/page/html.h": "",
    "harness/worker/main.c": '#include "base/protocol.h"',
    "strategies/include/strlab/strategy.h": "#include <stddef.h>",
    "strategies/sso.c": "#include <strlab/strategy.h>",
}


def check(files):
    with tempfile.TemporaryDirectory() as root:
        for name, text in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(text)
        return subprocess.run([sys.executable, CHECK, root], capture_output=True, text=True)


class Includes(unittest.TestCase):
    def test_a_sound_tree_passes_and_an_empty_one_does_not(self):
        self.assertEqual((check(SOUND_TREE).returncode, check({}).returncode), (0, 1))

    def test_each_wrong_include_is_named(self):
        for source, header, named in [
            ("harness/store/log.c", '"plan/plan.h"', "harness/plan/plan.h"),
            ("harness/report/text/table.c", '"../../plan/plan.h"', "harness/plan/plan.h"),
            ("harness/report/model/advice.c", '"report/page/html.h"', "harness/report/page/html.h"),
            ("harness/base/file.c", '"os/machine.h"', "harness/os/machine.h"),
            ("harness/cli/list.c", '"../../strategies/sso.c"', "strategies/sso.c"),
            ("harness/check/main.c", '"os/machine.h"', "<glib.h>, in harness/base/names.h"),
            ("strategies/rope.c", '"base/protocol.h"', "harness/base/protocol.h"),
            ("workloads/micro/copy.c", "<base/protocol.h>", "harness/base/protocol.h"),
        ]:
            with self.subTest(source):
                done = check({**SOUND_TREE, source: f"#include {header}"})
                self.assertEqual(done.returncode, 1)
                self.assertRegex(done.stdout, f"{source} .*{named}\n1 wrong")

    def test_a_circle_through_a_header_is_named(self):
        done = check({**SOUND_TREE, "harness/plan/plan.c": '#include "plan/needs.h"', "harness/plan/needs.h": "",
                      "harness/plan/needs.c": '#include "plan/plan.h"'})
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, "circle: .*harness/plan/needs")


if __name__ == "__main__":
    unittest.main()
