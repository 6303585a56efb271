"""`strlab check`, which runs seeded random sequences against the reference model among its cases."""
import os
import signal
import subprocess
import unittest
from pathlib import Path

from support import CORE, TESTS, Case, command, eventually, module

STRATEGIES = TESTS.parent / "strategies"


class Conformance(Case):
    def test_the_core_strategies_conform(self):
        self.assertIn("Strategies that conform: 4 of 4", self.strlab("check --no-knobs", *sorted(CORE)).stdout)

    def test_one_faulty_plugin_fails_the_command(self):
        done = self.strlab("check --no-knobs eager", module("sharing"), status=1, env={"STRLAB_CHECK_ONLY": "copies"})
        self.assertIn("FAILED", done.stdout)
        self.assertIn("Strategies that conform: 1 of 2", done.stdout)

    def test_the_slots_that_fall_back_to_defaults_are_listed(self):
        def defaults(name):
            report = self.strlab("check --no-knobs", name, env={"STRLAB_CHECK_ONLY": "size overflow"}).stdout
            return report.split("fall back to defaults: ")[1].splitlines()[0].split(", ")
        self.assertLessEqual({"append", "concat", "hash", "borrow"}, set(defaults(module("plain"))))
        self.assertFalse({"append", "concat", "chunk"} & set(defaults("eager")))

    def test_bad_names_are_refused_before_any_check(self):
        self.refused("check eager eagre", naming=["eagre", "sso"])
        self.refused("check absent.c", naming=["absent.c", "No such file"])
        self.refused("check --seed x eager", naming=["seed"])

    def test_bad_settings_do_not_compile(self):
        for source, settings in {
            "hybrid/hybrid.c": ["HYBRID_HANDLE=20", "HYBRID_HANDLE=8", "HYBRID_EAGER_BELOW=129", "HYBRID_PREFIX=5",
                                "HYBRID_PLAIN_COUNT=2", "HYBRID_TWO_ENDED=2"],
            "eager.c": ["SL_GROWTH_PERCENT=50", "SL_GROWTH_PERCENT=100000"],
            "sso.c": ["SSO_INLINE=14", "SSO_INLINE=128"],
            "cow.c": ["COW_LOCAL=2"],
            "go/go.c": ["GO_GROWTH=117"],
        }.items():
            for setting in settings:
                with self.subTest(setting):
                    self.refused(f"check -D {setting}", STRATEGIES / source,
                                 naming=[setting.split("=")[0] + " must be"])


class ForkedChildren(Case):
    def start(self, plugin, seconds):
        self.daemons = self.write("daemons", "")
        settings = {"DAEMONS": str(self.daemons), "STRLAB_CHECK_ONLY": "making", "STRLAB_CHECK_SECONDS": seconds}
        check = subprocess.Popen(command("check", module(plugin)), env={**os.environ, **settings},
                                 stdout=subprocess.DEVNULL, start_new_session=True,
                                 preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        self.addCleanup(check.kill)
        eventually(self.daemons.read_text)
        return check

    def survivors(self):
        return [pid for pid in self.daemons.read_text().split() if Path("/proc", pid).exists()]

    def test_none_outlives_a_pass_or_a_hang(self):
        for plugin, seconds, status in ("fork", "60", 0), ("fork_and_hang", "0.5", 1):
            self.assertEqual(self.start(plugin, seconds).wait(), status)
            self.assertEqual(self.survivors(), [])

    def test_none_outlives_ctrl_c_or_sigterm(self):
        for send, number in (os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM):
            check = self.start("fork_and_hang", "60")
            send(check.pid, number)
            self.assertEqual(check.wait(), -number)
            self.assertEqual(self.survivors(), [])


if __name__ == "__main__":
    unittest.main()
