"""Does a second run agree with the first? Compares the ratios of two default runs of one build."""
import math
import statistics
from pathlib import Path

from bench import Build, Cell, print_macros, print_table

RUNS = ["first", "second"]


def measure(build: Build, folder: Path) -> None:
    for name in RUNS:
        build.run(Path(name), "--no-plots", cwd=folder)


def ratios(build: Build, results: Path) -> dict[str, Cell]:
    return {f"{cell['strategy']} {cell['workload']} {cell['params']}": cell for cell in build.report(results)["cells"]
            if cell["strategy"] != cell["baseline"] and cell["ratio_low"] is not None}


def print_agreement(build: Build, folder: Path, latex: bool) -> None:
    first, second = (ratios(build, folder / name) for name in RUNS)
    pairs = [(first[key], second[key]) for key in first.keys() & second.keys()]
    apart = statistics.mean(a["ratio_high"] < b["ratio_low"] or b["ratio_high"] < a["ratio_low"] for a, b in pairs)
    gaps = sorted(max(a["ratio"] / b["ratio"], b["ratio"] / a["ratio"]) - 1 for a, b in pairs)
    gap = gaps[math.ceil(0.95 * len(gaps)) - 1]
    width = statistics.median(cell["ratio_high"] / cell["ratio_low"] - 1 for pair in pairs for cell in pair)
    covered = statistics.mean(one["ratio_low"] <= other["ratio"] <= one["ratio_high"]
                              for pair in pairs for one, other in (pair, pair[::-1]))
    if latex:
        print_macros("agreement", {"ratios": str(len(pairs)), "apart": f"{apart:.1%}", "gap": f"{gap:.0%}",
                                   "width": f"{width:.0%}"})
        return
    print_table([f"Two default runs, {len(pairs)} ratios", "Measured"], [
        ["Intervals that do not overlap", f"{apart:.1%}"],
        ["95th-percentile disagreement", f"{gap:.1%}"],
        ["Median width of an interval", f"{width:.1%}"],
        ["Intervals that hold the other run's ratio", f"{covered:.1%}"]])
