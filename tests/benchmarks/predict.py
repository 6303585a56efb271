"""Does a replay predict the program? Sets each stock program's trace beside its rebuilt runs.

The figures are printed whichever way they fall. Only a run that goes wrong is a failure.
"""
import csv
import os
import shlex
import sys
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import get_type_hints

from bench import HERE, Build, Cell, new_parser, output_of, print_macros, print_table

EXPERIMENTS = HERE.parent.parent / "harness" / "experiments"
NEW_ABI, OLD_ABI = "libstdcxx", "libstdcxx-cow"
STRATEGIES = (NEW_ABI, OLD_ABI, "libcxx", "sso-std", "hybrid-std")
GAP = 0.05


@dataclass(frozen=True)
class Prediction:
    """One program on one strategy. Changes and savings are against libstdcxx."""
    program: str
    strategy: str
    steps: int
    allocations: int
    replayed_allocations: int
    heap_change_bytes: int
    replayed_heap_change_bytes: int
    ms: float
    ratio: float
    ratio_low: float
    ratio_high: float
    replayed_ratio: float
    replayed_ratio_low: float
    replayed_ratio_high: float
    saved_ms: float
    replayed_saved_ms: float

    def has_gap(self) -> bool:
        return abs(self.ratio - 1) > GAP and not self.ratio_low <= 1 <= self.ratio_high

    def has_right_winner(self) -> bool:
        """A replay that cannot tell has not found it."""
        return self.replayed_ratio_high < 1 if self.ratio < 1 else self.replayed_ratio_low > 1


def by_strategy(cells: list[Cell]) -> dict[str, Cell]:
    for cell in cells:
        if cell["status"] != "ok" or cell["ratio_low"] is None:
            sys.exit(f"{cell['strategy']} on {cell['params']['input']} has no interval: {cell['message']}")
    return {cell["strategy"]: cell for cell in cells}


def count_string_allocations(build: Build, program: str) -> int:
    """Runs the cached libstdcxx build again, with string_allocations.c preloaded."""
    with tempfile.TemporaryDirectory() as name:
        counts, experiment = Path(name, "counts"), Path(name, "counted.ini")
        preload = shlex.quote(str(build.benchmarks / "string_allocations.so"))
        text = (EXPERIMENTS / "programs.ini").read_text().replace("\nsource = ", f"\nsource = {EXPERIMENTS}/")
        experiment.write_text(text.replace("\nrun = ", f"\nrun = export LD_PRELOAD={preload}; "))
        build.run(Path(name, "results"), experiment, "-w", program, "-s", NEW_ABI, "--rounds", 1, "--no-plots",
                  env=os.environ | {"STRING_ALLOCATIONS": str(counts)})
        return max(map(int, counts.read_text().split()))


def replay(build: Build, program: str, strategies: list[str], folder: Path) -> dict[str, Cell]:
    """No stock program starts a thread, so neither does the worker."""
    trace, results = folder / f"{program}.trace", folder / f"{program}-replay"
    if not trace.exists():
        output_of(build.strlab, "record", "programs", "-w", program, "-o", trace)
    build.run(results, "-w", "replay", "--input", trace, "-s", ",".join(strategies), "--baseline", NEW_ABI,
              "-p", "process=single", "--no-plots")
    return by_strategy(build.report(results)["cells"])


def predict(build: Build, program: str, real: dict[str, Cell], folder: Path) -> list[Prediction]:
    replayed = replay(build, program, list(real), folder)
    steps = round(replayed[NEW_ABI]["operations_per_pass"])
    # What is not a string allocates alike in every build.
    others = real[NEW_ABI]["allocs_per_op"] - count_string_allocations(build, program)
    ms, replayed_ms = real[NEW_ABI]["ns_per_op"] / 1e6, replayed[NEW_ABI]["ns_per_op"] * steps / 1e6

    def heap_change(cells: dict[str, Cell], strategy: str) -> int:
        return int(cells[strategy]["peak_heap_bytes"] - cells[NEW_ABI]["peak_heap_bytes"])

    return [Prediction(program, name, steps, round(cell["allocs_per_op"] - others),
                       round(replayed[name]["allocs_per_op"] * steps),
                       heap_change(real, name), heap_change(replayed, name),
                       ms * cell["ratio"], cell["ratio"], cell["ratio_low"], cell["ratio_high"],
                       replayed[name]["ratio"], replayed[name]["ratio_low"], replayed[name]["ratio_high"],
                       ms * (1 - cell["ratio"]), replayed_ms * (1 - replayed[name]["ratio"]))
            for name, cell in real.items()]


def error(predicted: int, measured: int) -> float:
    return (predicted - measured) / abs(measured) if measured else float("inf") if predicted else 0


def allocation_error(row: Prediction) -> float:
    return error(row.replayed_allocations, row.allocations)


def heap_error(row: Prediction) -> float:
    return error(row.replayed_heap_change_bytes, row.heap_change_bytes)


def print_figures(rows: list[Prediction]) -> None:
    changed = [row for row in rows if row.strategy != NEW_ABI]
    print_table(["Program", "Strategy", "Strings' allocations", "Replayed", "Error"],
                [[row.program, row.strategy, f"{row.allocations:,}", f"{row.replayed_allocations:,}",
                  f"{allocation_error(row):+.1%}"] for row in rows])
    print_table(["Program", "Strategy", "Change in peak heap, B", "Replayed", "Error"],
                [[row.program, row.strategy, f"{row.heap_change_bytes:+,}", f"{row.replayed_heap_change_bytes:+,}",
                  f"{heap_error(row):+.1%}"] for row in changed])
    print_table(["Program", "Strategy", "Time ratio (95%)", "Saved ms", "Replayed", "Replayed ratio (95%)", "Winner"],
                [[row.program, row.strategy, f"{row.ratio:.2f} ({row.ratio_low:.2f} to {row.ratio_high:.2f})",
                  f"{row.saved_ms:+.1f}", f"{row.replayed_saved_ms:+.1f}",
                  f"{row.replayed_ratio:.2f} ({row.replayed_ratio_low:.2f} to {row.replayed_ratio_high:.2f})",
                  "no gap" if not row.has_gap() else "right" if row.has_right_winner() else "WRONG"]
                 for row in changed])


def print_tallies(rows: list[Prediction], latex: bool) -> None:
    tallies = {
        **{abi: (f"Allocations within 2%, {abi}",
                 [abs(allocation_error(row)) <= 0.02 for row in rows if row.strategy == abi])
           for abi in (NEW_ABI, OLD_ABI)},
        "heap": ("The heap's change between the ABIs within 10%",
                 [abs(heap_error(row)) <= 0.10 for row in rows if row.strategy == OLD_ABI]),
        "winner": (f"The right winner where the gap is over {GAP:.0%}",
                   [row.has_right_winner() for row in rows if row.has_gap()])}
    if latex:
        print_macros("predicted", {name: f"{sum(met)} of {len(met)}" for name, (_, met) in tallies.items()})
        return
    print_table(["Replay against the program", "Measured"],
                [[subject, f"{sum(outcomes)} of {len(outcomes)}"] for subject, outcomes in tallies.values()])


def read_csv(path: Path) -> list[Prediction]:
    with path.open(newline="") as file:
        return [Prediction(**{name: kind(row[name]) for name, kind in get_type_hints(Prediction).items()})
                for row in csv.DictReader(file)]


def write_csv(rows: list[Prediction], path: Path) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(asdict(rows[0])), lineterminator="\n")
        writer.writeheader()
        writer.writerows({key: f"{value:.5g}" if isinstance(value, float) else value
                          for key, value in asdict(row).items()} for row in rows)


def typed_path(text: str) -> Path:
    """Meson runs a benchmark in the build folder, and leaves PWD as it was."""
    return Path(os.environ.get("PWD", "."), text)


def measure(build: Build, programs: list[str], folder: Path, results: Path | None) -> list[Prediction]:
    folder.mkdir(parents=True, exist_ok=True)
    if not results:
        results = folder / "programs"
        build.run(results, "programs", "-w", ",".join(programs), "-s", ",".join(STRATEGIES),
                  "--no-plots")
    cells, rows = build.report(results)["cells"], []
    for program in programs:
        real = by_strategy([cell for cell in cells
                            if cell["params"].get("input") == program and cell["strategy"] in STRATEGIES])
        if not {NEW_ABI, OLD_ABI} <= real.keys() or real[NEW_ABI]["baseline"] != NEW_ABI:
            sys.exit(f"{results} does not have {program} on {OLD_ABI}, against {NEW_ABI}")
        rows += predict(build, program, real, folder)
    return rows


def main() -> None:
    names = ["ninja", "yaml-cpp", "jsoncpp", "simplecpp", "nlohmann-json"]
    parser = new_parser(__doc__)
    parser.add_argument("--program", action="append", choices=names, help="only this one; it may be repeated")
    parser.add_argument("--results", type=typed_path, help="a folder of `strlab run programs`, to spare that run")
    parser.add_argument("--keep", type=typed_path, help="a folder for the traces and results, where a run resumes")
    parser.add_argument("--csv", type=typed_path, help="write the figures there too")
    parser.add_argument("--saved", type=typed_path, help="measure nothing, and read the figures that --csv wrote")
    parser.add_argument("--latex", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        rows = (read_csv(options.saved) if options.saved else
                measure(options.build, options.program or names, options.keep or Path(temporary), options.results))
    if not options.latex:
        print_figures(rows)
    print_tallies(rows, options.latex)
    if options.csv:
        write_csv(rows, options.csv)


if __name__ == "__main__":
    main()
