"""Do the libstdcxx cells read what the same job reads in plain, idiomatic C++?"""
import statistics
from typing import NamedTuple

from bench import Build, new_parser, output_of, print_table

PROCESSES = 7
NWAY, REUSE = 0, 2


class Comparison(NamedTuple):
    cell: str
    code: str
    arguments: list[object]  # of native-loops


def concat(length: int, parts: int, form: int, idiom: str, code: str) -> Comparison:
    cell = f"concat length={length} parts={parts} form={'reuse' if form == REUSE else 'nway'}"
    return Comparison(cell, code, [idiom, "concat", length, parts, 0, form, 1])


COMPARISONS = [
    *(Comparison(f"copy length={length}", "std::string copy = source", ["copy", "copy", length])
      for length in (8, 33, 1000)),
    *(concat(length, 2, REUSE, "add-two", "a + b") for length in (8, 33, 1000)),
    *(concat(length, 8, REUSE, "add-eight", "a + b + ... + h") for length in (33, 1000)),
    concat(33, 8, REUSE, "extend-eight", "A copy, then += seven times"),
    *(concat(length, 2, NWAY, "reserve", "reserve, then += twice") for length in (8, 33, 1000)),
    concat(33, 2, NWAY, "add-two", "a + b"),
    Comparison("sort", "std::sort", ["sort", "sort"]),
    Comparison("sort", "std::stable_sort", ["stable-sort", "sort"]),
    Comparison("word-count", "++unordered_map[word]", ["map", "word-count"]),
    Comparison("word-count", "A flat table, std::hash", ["flat", "word-count"]),
    Comparison("word-count", "A flat table, strlab's hash", ["flat-strlab-hash", "word-count"]),
]


def time_both(build: Build, comparison: Comparison) -> tuple[float, float]:
    cell, native = output_of(build.benchmarks / "native-loops", build.inlined("libstdcxx"),
                             *comparison.arguments).split()
    return float(cell), float(native)


def main() -> None:
    build = new_parser(__doc__).parse_args().build
    # Each process has another address layout, and each sweep another state of the machine.
    sweeps = [[time_both(build, comparison) for comparison in COMPARISONS] for _ in range(PROCESSES)]
    rows = []
    for comparison, times in zip(COMPARISONS, zip(*sweeps)):
        ratios = sorted(cell / native for cell, native in times)
        ratio = statistics.median(ratios)
        rows.append([comparison.cell, comparison.code, *(f"{statistics.median(ns):.1f}" for ns in zip(*times)),
                     f"{ratio:.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"])
    print_table(["libstdcxx cell", "Plain C++", "Cell, ns", "C++, ns", "Ratio (range)"], rows)


if __name__ == "__main__":
    main()
