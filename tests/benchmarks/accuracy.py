"""How often is strlab right? It measures planted costs in a workload, quiet and beside busy neighbours. Then it
compares two default runs, and measures planted costs in a whole program.

Google Benchmark times the same loops, and hyperfine the same programs, if they are installed.
"""
import contextlib
import json
import math
import multiprocessing
import os
import statistics
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import program_accuracy
import second_run
from bench import HERE, Build, new_parser, output_of, print_table

PLANTS = ["ten_percent", "five_percent", "stall"]
CONDITIONS = ["quiet", "busy"]
PARTS = ["workload", "second-run", "program"]
STALL_NS_PER_OP = 2_000_000 / 50_000
MARGIN = 1.02
GOOGLE_FILE = "google-benchmark.json"
# Its most accurate mode, and about the time that strlab gives a cell.
GOOGLE_FLAGS = ["--benchmark_enable_random_interleaving=true", "--benchmark_repetitions=10",
                "--benchmark_min_time=0.007", "--benchmark_format=json"]


@dataclass(frozen=True)
class Finding:
    ratio: float
    verdict: str
    baseline_ns: float


Findings = dict[str, list[Finding]]  # by plant; "nothing" is identical code


def churn(cpu: int) -> None:
    os.sched_setaffinity(0, {cpu})
    memory = bytearray(32 << 20)
    while True:
        memory = bytearray(memory)


@contextlib.contextmanager
def neighbours(condition: str) -> Iterator[None]:
    """If busy, a process on every CPU, strlab's own included, that copies more than the caches hold."""
    cpus = os.sched_getaffinity(0) if condition == "busy" else set()
    processes = [multiprocessing.Process(target=churn, args=(cpu,), daemon=True) for cpu in cpus]
    for process in processes:
        process.start()
    try:
        yield
    finally:
        for process in processes:
            process.kill()


def measure_with_strlab(build: Build, folder: Path, lengths: list[int]) -> None:
    for plant in PLANTS:
        with tempfile.TemporaryDirectory() as scratch:
            Path(scratch, "planted.c").symlink_to(HERE / "planted.c")
            Path(scratch, "results").symlink_to(folder)
            Path(scratch, "accuracy.ini").write_text(
                f"[workload copy]\nstrategies = nothing-planted, {plant}\nbaseline = nothing-planted\n"
                f"length = {','.join(map(str, lengths))}\n"
                "[plugin nothing-planted]\nsource = planted.c\ndefinitions = PLANTED=PLANTED_NOTHING\n"
                f"[plugin {plant}]\nsource = planted.c\ndefinitions = PLANTED=PLANTED_{plant.upper()}\n")
            build.run(Path("results", plant), "accuracy.ini", "--no-plots", cwd=scratch)


def strlab_findings(build: Build, folder: Path) -> Findings:
    findings: Findings = {"nothing": []}
    for plant in PLANTS:
        report = build.report(folder / plant)
        baselines = [cell["ns_per_op"] for cell in report["cells"] if cell["strategy"] != plant]
        planted = [cell for cell in report["cells"] if cell["strategy"] == plant]
        for name, cells in ((plant, planted), ("nothing", report["controls"])):
            findings.setdefault(name, []).extend(
                Finding(cell["ratio"], cell["verdict"], ns) for cell, ns in zip(cells, baselines, strict=True))
    return findings


def measure_with_google(build: Build, folder: Path, lengths: list[int]) -> None:
    """Keeps the CPU time of each repetition, which a neighbour disturbs less than the wall time."""
    times: dict[str, list[list[float]]] = {}
    with tempfile.TemporaryDirectory() as scratch:
        twin = Path(scratch, "baseline.so")
        twin.write_bytes((build.benchmarks / "nothing.so").read_bytes())
        modules = [twin, *(build.benchmarks / f"{name}.so" for name in ["nothing", *PLANTS])]
        for length in lengths:
            rows = json.loads(output_of(build.benchmarks / "google-loop", *GOOGLE_FLAGS, length, *modules))
            for module in modules:
                times.setdefault(module.stem, []).append(
                    [round(row["cpu_time"], 2) for row in rows["benchmarks"] if row["name"] == str(module)])
    (folder / GOOGLE_FILE).write_text(json.dumps(times, separators=(",", ":")))


def exceeds_margin(slow: list[float], fast: list[float]) -> bool:
    """Mann and Whitney's test at 5%, as in Google Benchmark's compare.py, but against strlab's margin."""
    pairs = len(slow) * len(fast)
    wins = sum(a > b * MARGIN for a in slow for b in fast)
    return wins - pairs / 2 - 0.5 > 1.96 * math.sqrt(pairs * (len(slow) + len(fast) + 1) / 12)


def u_test(baseline: list[float], other: list[float]) -> Finding:
    slower, faster = exceeds_margin(other, baseline), exceeds_margin(baseline, other)
    verdict = "slower" if slower else "faster" if faster else "unclear"
    return Finding(statistics.median(other) / statistics.median(baseline), verdict, statistics.median(baseline))


def google_findings(folder: Path) -> Findings:
    times = json.loads((folder / GOOGLE_FILE).read_text())
    return {name: list(map(u_test, times["baseline"], times[name])) for name in ["nothing", *PLANTS]}


def percent(outcomes: list[bool]) -> str:
    return f"{100 * statistics.mean(outcomes):.1f}%"


def column(findings: Findings) -> list[str]:
    errors = sorted(abs(finding.ratio - 1) for finding in findings["nothing"])
    stalls = [(finding.ratio - 1) * finding.baseline_ns / STALL_NS_PER_OP for finding in findings["stall"]]
    figures = [percent([finding.verdict in ("faster", "slower") for finding in findings["nothing"]]),
               f"{100 * errors[math.ceil(0.95 * len(errors)) - 1]:.1f}%"]
    for plant in ("ten_percent", "five_percent"):
        figures += [percent([finding.verdict == "slower" for finding in findings[plant]]),
                    f"{100 * (statistics.median(finding.ratio for finding in findings[plant]) - 1):.1f}%"]
    return [*figures, percent([abs(stall - 1) <= 0.25 for stall in stalls]), str(len(stalls))]


def print_findings(build: Build, folder: Path, latex: bool) -> None:
    columns = {
        "": ["Identical code called different", "Its 95th-percentile error", "10% more work found",
             "Its median reading", "5% more work found", "Its median reading", "Rare stall read within 25%",
             "Groups for each plant"]}
    for condition in CONDITIONS:
        columns[f"strlab, {condition}"] = column(strlab_findings(build, folder / condition))
    for condition in CONDITIONS:
        if (folder / condition / GOOGLE_FILE).exists():
            columns[f"Google, {condition}"] = column(google_findings(folder / condition))
    rows = [list(row) for row in zip(*columns.values())]
    if not latex:
        print_table(list(columns), rows)
        return
    print(r"\newcommand\accuracytable{%")
    print(f"\\begin{{tabular}}{{l*{{{len(columns) - 1}}}{{r}}}}\\toprule", " & ".join(columns), r"\\\midrule")
    for row in rows:
        print(" & ".join(row).replace("%", r"\%"), r"\\")
    print(r"\bottomrule\end{tabular}}")


def measure(build: Build, folder: Path, groups: int) -> None:
    lengths = [24 + 10 * index for index in range(groups)]
    for condition in CONDITIONS:
        (folder / condition).mkdir(parents=True, exist_ok=True)
        with neighbours(condition):
            measure_with_strlab(build, folder / condition, lengths)
            if (build.benchmarks / "google-loop").exists():
                measure_with_google(build, folder / condition, lengths)


def measure_programs(build: Build, folder: Path, trials: int) -> None:
    for condition in CONDITIONS:
        (folder / condition).mkdir(parents=True, exist_ok=True)
        with neighbours(condition):
            program_accuracy.measure_precision(build, folder / condition, trials)
    program_accuracy.measure_bias(build, folder)


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--groups", type=int, default=100)
    parser.add_argument("--output", type=Path, help="keep the results in this folder")
    parser.add_argument("--saved", type=Path, help="measure nothing, and read this folder")
    parser.add_argument("--trials", type=int, default=10, help="of a whole program, for each condition")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--latex", action="store_true")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.saved or options.output or Path(scratch)).resolve()
        if "workload" in options.parts:
            if not options.saved:
                measure(options.build, folder, options.groups)
            print_findings(options.build, folder, options.latex)
        if "second-run" in options.parts:
            if not options.saved:
                second_run.measure(options.build, folder)
            second_run.print_agreement(options.build, folder, options.latex)
        if "program" in options.parts:
            if not options.saved:
                measure_programs(options.build, folder, options.trials)
            program_accuracy.print_findings(folder, CONDITIONS)


if __name__ == "__main__":
    main()
