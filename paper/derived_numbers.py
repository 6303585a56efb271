#!/usr/bin/env python3
"""Prints, as LaTeX macros, the few numbers of the paper that `strlab report --format latex` does not give."""
import argparse
import csv
import json
import statistics
import subprocess
from pathlib import Path
from typing import Any

RESULTS = Path(__file__).resolve().parent / "results"
MIB = 1 << 20


def define(name: str, text: str) -> None:
    print(rf"\expandafter\def\csname derived {name}\endcsname{{{text}}}")


def read_cells(strlab: Path, folder: str) -> list[dict[str, Any]]:
    done = subprocess.run([strlab, "report", RESULTS / folder, "--format", "json"], check=True, capture_output=True)
    return list(json.loads(done.stdout)["cells"])


def define_shares() -> None:
    for row in csv.DictReader((RESULTS / "profiles.csv").read_text().splitlines()):
        define(f"share {row['program']}", f"{float(row['string_percent']):.0f}")


def define_memory_over_time(strlab: Path) -> None:
    for cell in read_cells(strlab, "churn"):
        for kind in ("live", "resident"):
            sizes = [size / MIB for _, size in cell["metrics"][f"{kind} bytes by operations"]]
            define(f"most {kind} {cell['strategy']}", f"{max(sizes):.1f}")
            define(f"last {kind} {cell['strategy']}", f"{sizes[-1]:.1f}")


def define_times_across_allocators(strlab: Path) -> None:
    """A process has one allocator, so these ratios are of median times in one run, and not of paired rounds."""
    cells = read_cells(strlab, "mimalloc")

    def mean_time(strategy: str, allocator: str) -> float:
        chosen = [cell for cell in cells if (cell["strategy"], cell["params"]["allocator"]) == (strategy, allocator)]
        return statistics.geometric_mean(
            statistics.geometric_mean(cell["ns_per_op"] for cell in chosen if cell["workload"] == workload)
            for workload in {cell["workload"] for cell in chosen})

    for strategy in ("libstdcxx", "hybrid"):
        define(f"mimalloc over glibc {strategy}",
               f"{mean_time(strategy, 'mimalloc') / mean_time(strategy, 'system'):.2f}")
        define(f"pool over mimalloc {strategy}",
               f"{mean_time('hybrid-pool', 'system') / mean_time(strategy, 'mimalloc'):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strlab", type=Path)
    strlab = parser.parse_args().strlab
    define_shares()
    define_memory_over_time(strlab)
    define_times_across_allocators(strlab)


if __name__ == "__main__":
    main()
