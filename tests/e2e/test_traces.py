"""Replays the steps of trace format 2, on strategies that implement them and on those that use the defaults."""
import random
import shutil
import unittest

from support import TESTS, Case, needs_real_malloc, pick

EVERY_PATH = ["rope", "hybrid", "hybrid-std", "cow-std"] + (["libstdcxx-cow"] if shutil.which("g++") else [])


def trace_of(steps):
    return "\n".join(["strlab-trace 2", *steps, "end", ""])


def shared_and_written_steps():
    """Yields random steps on four strings, both shorter and longer than the lengths at which copies share."""
    rng = random.Random(1)
    lengths = [0, 20, 200, 2000]
    yield from (f"create {number} {length}" for number, length in enumerate(lengths))
    for _ in range(2000):
        a, b = rng.sample(range(4), 2)
        at, more = rng.randint(0, lengths[a]), rng.choice([1, 10, 300])
        step, lengths[a], lengths[b] = rng.choice([
            (f"assign {a} {b}", lengths[b], lengths[b]),
            (f"drop {a}\nslice {a} {b} 0 {lengths[b]}", lengths[b], lengths[b]),
            (f"take {a} {b}", lengths[b], 0),
            (f"take {a} {b}\ndrop {b}\ncopy {b} {a}", lengths[b], lengths[b]),
            (f"append {a} {more}", lengths[a] + more, lengths[b]),
            (f"truncate {a} {at}", at, lengths[b]),
            (f"shrink {a}", lengths[a], lengths[b]),
            (f"expose {a}", lengths[a], lengths[b]),
            (f"write {a} {at} {min(more, lengths[a] - at)}", lengths[a], lengths[b]),
            (f"compare {a} {b}\nequal {a} {b}\nhash {a}", lengths[a], lengths[b]),
        ])
        yield step


class Traces(Case):
    def replay(self, trace, strategies):
        return self.measure(f"-w replay -p dispatch=vtable -s {','.join(strategies)} --input", trace)

    def test_every_strategy_agrees_with_the_reference(self):
        cells = self.replay(self.write("t", trace_of(shared_and_written_steps())), EVERY_PATH)
        self.assertEqual({cell["strategy"]: cell["status"] for cell in cells}, dict.fromkeys(EVERY_PATH, "ok"))

    @needs_real_malloc
    def test_an_exposed_string_is_not_shared(self):
        steps = ["create 1 500", "copy 2 1", "expose 1", "copy 3 1", "copy 4 2"]
        expected = {"hybrid": 1, "cow-std": 3, "hybrid-std": 4}
        cells = self.replay(self.write("t", trace_of(steps)), list(expected))
        self.assertEqual({name: round(pick(cells, name)["allocs_per_op"] * len(steps)) for name in expected}, expected)

    def test_the_stored_trace_of_version_2_replays(self):
        cell, = self.replay(TESTS / "fixtures" / "format-2" / "steps.trace", ["hybrid"])
        self.assertEqual((cell["status"], cell["operations_per_pass"]), ("ok", 28))
        self.assertIn("Whole trace: replay", self.strlab("report", self.last).stdout)


if __name__ == "__main__":
    unittest.main()
