"""How precise is `strlab try`, and is it biased? This is a part of the benchmark `accuracy`.

Precision: `try --against` looks for 5% more work, and hyperfine then gets the same builds and as many runs.
Bias: `try` compares strings in a hash table of several sizes, and the same builds then run whole, in turns.
"""
import json
import math
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import asdict, dataclass
from pathlib import Path

from bench import HERE, Build, Cell, output_of, print_table

LOOKUPS = [1_250_000, 2_500_000, 6_000_000, 12_000_000, 24_000_000]  # about 0.05 to 1 s with 1,000 keys
TABLE_SIZES = [1_000, 5_000, 20_000, 200_000, 1_000_000]
LOOKUPS_FOR_BIAS = 2_000_000
SECONDS_IN_TURNS = 60
MARGIN = 1.02
BUILD = "$CXX -O2 planted_program.cc -o planted_program"
PRECISION_FILE, BIAS_FILE = "precision.json", "bias.json"


@dataclass(frozen=True)
class Ratio:
    """One build's time over another's, with its 95% interval."""
    value: float
    low: float
    high: float

    def reach(self) -> float:
        return max(self.value - self.low, self.high - self.value)

    def is_different(self) -> bool:
        return self.low > MARGIN or self.high < 1 / MARGIN

    def __str__(self) -> str:
        return f"{self.value:.3f} ({self.low:.3f} to {self.high:.3f})"


def ratio_of(cell: Cell) -> Ratio:
    return Ratio(cell["ratio"], cell["ratio_low"], cell["ratio_high"])


def write_source(folder: Path, percent: int) -> Path:
    folder.mkdir()
    shutil.copy(HERE / "planted_program.cc", folder)
    (folder / "planted_percent.h").write_text(f"#define PLANTED_PERCENT {percent}\n")
    return folder


def run_try(build: Build, results: Path, *arguments: object) -> Path:
    """Returns the folder that has the built programs."""
    said = output_of(build.strlab, "try", "--build", BUILD, "--no-plots", "-o", results, *arguments)
    return Path(re.findall(r"^Built: +(.*)/ has", said, re.MULTILINE)[0])


def ratio_of_means(times: list[float], baseline: list[float]) -> Ratio:
    """hyperfine compares means, and its scripts test them as Welch does. The interval follows that test."""
    value = statistics.mean(times) / statistics.mean(baseline)
    error = math.sqrt(sum(statistics.variance(runs) / statistics.mean(runs) ** 2 / len(runs)
                          for runs in (times, baseline)))
    return Ratio(value, value * (1 - 2 * error), value * (1 + 2 * error))


def measure_with_hyperfine(built: Path, arguments: str, runs: int, scratch: Path) -> dict[str, Ratio]:
    commands = [f"'{built / name}/planted_program' {arguments}" for name in ("before", "after", "before")]
    output_of("hyperfine", "--shell=none", "--warmup", 1, "--runs", runs, "--export-json", scratch / "times.json",
              *commands)
    before, after, again = (row["times"] for row in json.loads((scratch / "times.json").read_text())["results"])
    return {"planted": ratio_of_means(after, before), "identical": ratio_of_means(again, before)}


def measure_one_trial(build: Build, lookups: int) -> dict[str, object]:
    with tempfile.TemporaryDirectory() as name:
        scratch, arguments = Path(name), f"1000 {lookups}"
        start = time.monotonic()
        built = run_try(build, scratch / "results", "--source", write_source(scratch / "new", 5),
                        "--against", write_source(scratch / "old", 0), "--run", f"./planted_program {arguments}")
        seconds = time.monotonic() - start
        report = build.report(scratch / "results")
        before, after = report["cells"]
        tools = {"strlab": {"planted": ratio_of(after), "identical": ratio_of(report["controls"][0])}}
        runs = before["rounds"] * before["operations_per_round"]
        if shutil.which("hyperfine"):
            tools["hyperfine"] = measure_with_hyperfine(built, arguments, runs, scratch)
    return {"ms": before["ns_per_op"] / 1e6, "seconds": seconds, "timing": report["answers"][0]["timing"],
            "tools": {tool: {kind: asdict(ratio) for kind, ratio in found.items()} for tool, found in tools.items()}}


def measure_precision(build: Build, folder: Path, trials: int) -> None:
    found = [measure_one_trial(build, LOOKUPS[trial % len(LOOKUPS)]) for trial in range(trials)]
    (folder / PRECISION_FILE).write_text(json.dumps(found))


def cpu_seconds_of(*command: object) -> float:
    cpu = min(os.sched_getaffinity(0))
    with subprocess.Popen(["taskset", "-c", str(cpu), *map(str, command)], stdout=subprocess.DEVNULL) as process:
        usage = os.wait4(process.pid, 0)[2]
    return float(usage.ru_utime + usage.ru_stime)


def ratio_in_turns(program: Path, baseline: Path, *arguments: object) -> Ratio:
    """Runs the two whole in the order ABBA, again and again. The interval is the sign test's, for the median."""
    ratios: list[float] = []
    end = time.monotonic() + SECONDS_IN_TURNS
    while time.monotonic() < end or len(ratios) < 10:
        a, b, b_again, a_again = (cpu_seconds_of(path, *arguments) for path in (program, baseline, baseline, program))
        ratios += [a / b, a_again / b_again]
    ratios.sort()
    outside = int(len(ratios) / 2 - 0.98 * math.sqrt(len(ratios)))
    return Ratio(statistics.median(ratios), ratios[outside - 1], ratios[-outside])


def measure_bias(build: Build, folder: Path) -> None:
    rows = []
    for keys in TABLE_SIZES:
        with tempfile.TemporaryDirectory() as name:
            scratch = Path(name)
            built = run_try(build, scratch / "results", "--source", write_source(scratch / "table", 0),
                            "--run", f"./planted_program {keys} {LOOKUPS_FOR_BIAS}")
            report = build.report(scratch / "results")
            in_turns = ratio_in_turns(built / "sso-std/planted_program", built / "libstdcxx/planted_program",
                                      keys, LOOKUPS_FOR_BIAS)
        baseline, switched = report["cells"][:2]
        rows.append([f"{keys:,}", f"{baseline['peak_heap_bytes'] / 2 ** 20:.1f}", report["answers"][0]["timing"],
                     str(ratio_of(switched)), str(in_turns)])
    (folder / BIAS_FILE).write_text(json.dumps(rows))


def summarise_tool(trials: list[Cell], tool: str) -> list[str]:
    planted, identical = ([Ratio(**trial["tools"][tool][kind]) for trial in trials]
                          for kind in ("planted", "identical"))
    reaches, readings = [ratio.reach() for ratio in planted], [ratio.value - 1 for ratio in planted]
    return [f"{statistics.median(reaches):.1%}", f"{max(reaches):.1%}",
            f"{sum(ratio.low > MARGIN for ratio in planted)} of {len(trials)}",
            f"{min(readings):.1%} to {max(readings):.1%}",
            f"{sum(ratio.is_different() for ratio in identical)} of {len(trials)}"]


def print_findings(folder: Path, conditions: list[str]) -> None:
    columns = {"": ["Interval's reach, median", "Interval's reach, worst", "5% more work found", "Its readings",
                    "Identical builds called different"]}
    for condition in conditions:
        trials = json.loads((folder / condition / PRECISION_FILE).read_text())
        for tool in trials[0]["tools"]:
            columns[f"{tool}, {condition}"] = summarise_tool(trials, tool)
        print(f"{condition}: runs of {min(trial['ms'] for trial in trials):.0f} to "
              f"{max(trial['ms'] for trial in trials):.0f} ms; a command took up to "
              f"{max(trial['seconds'] for trial in trials):.0f} s; timing:",
              ", ".join(sorted({trial["timing"] for trial in trials})))
    print_table(list(columns), [list(row) for row in zip(*columns.values())])
    print_table(["Keys", "Heap MiB", "Timing", "sso-std by try", "By whole runs in turns"],
                json.loads((folder / BIAS_FILE).read_text()))
