"""What does the harness cost, and does it read what a plain loop reads?"""
import json
import os
import platform
import re
import statistics
import tempfile
from pathlib import Path

from bench import Build, new_parser, output_of, print_table

TURNS = 7
# Calls through the GOT name their function, and so are direct in effect.
INDIRECT_CALL = re.compile(r"\bcall\s+\*(?!.*%rip)" if platform.machine() == "x86_64" else r"\bblr\b")


def indirect_calls_in_passes(module: Path) -> int:
    functions = output_of("objdump", "--disassemble", "--no-show-raw-insn", module).split("\n\n")
    passes = [text for text in functions if re.match(r"\w+ <\w*sl_\w+_passj?[.>]", text)]
    assert passes, f"{module} has no symbols"
    return sum(len(INDIRECT_CALL.findall(text)) for text in passes)


def plain_loop(build: Build, strategy: str, workload: str, length: int) -> float:
    return float(output_of(build.benchmarks / "plain-loop", build.inlined(strategy), workload, length))


def over_plain_loop(build: Build, results: Path, strategy: str, length: int) -> float:
    build.run(results, "-s", strategy, "-w", "create", "-p", f"length={length}", "-p", "escapes=true",
              "-p", "process=single", "--rounds", 3, "--no-plots")
    return float(build.cells(results, strategy)[0]["ns_per_op"]) / plain_loop(build, strategy, "create", length)


def compare_with_plain_loops(build: Build, scratch: Path, strategies: list[str]) -> None:
    """The two take turns on one CPU, since a shared machine's speed changes within seconds."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    rows = []
    for strategy in strategies:
        for length in (8, 33, 1000):
            ratios = [over_plain_loop(build, scratch / f"{strategy}-{length}-{turn}", strategy, length)
                      for turn in range(TURNS)]
            ratio = statistics.median(ratios)
            rows.append([strategy, str(length), f"{ratio:.2f} ({min(ratios):.2f} to {max(ratios):.2f})"])
    print_table(["create", "Length", "strlab over a plain loop (range)"], rows)


def seconds_to_compile(build: Build, scratch: Path) -> float:
    output_of(build.strlab, "new", "mine", cwd=scratch)
    return build.run(scratch / "plugin", "--plugin", "mine.c", "-s", "sso", "-w", "copy", "-p", "length=8",
                     "--rounds", 1, "--no-plots", cwd=scratch, env=os.environ | {"XDG_CACHE_HOME": str(scratch)})


def seconds_for_a_new_workload(build: Build, scratch: Path) -> float:
    output_of(build.strlab, "new", "--workload", "job", cwd=scratch)
    return build.run(scratch / "workload", "-w", "job.c", cwd=scratch,
                     env=os.environ | {"XDG_CACHE_HOME": str(scratch / "empty-cache")})


def print_costs(build: Build, scratch: Path, strategies: list[str]) -> None:
    calls = sum(indirect_calls_in_passes(build.inlined(strategy)) for strategy in strategies)
    through_table = indirect_calls_in_passes(build.folder / "harness" / "modules" / "workloads.so")
    floor = plain_loop(build, "nothing", "copy", 8)
    cheap = build.run(scratch / "cheap", "-s", "eager,cow,sso", "-w", "copy", "--no-plots")
    cheap /= sum(len(build.report(scratch / "cheap")[kind]) for kind in ("cells", "controls"))
    default = build.run(scratch / "default")
    report = build.report(scratch / "default")
    step = next(cell for cell in report["cells"] if cell["workload"] == "replay")["metrics"]
    compiling, new_workload = seconds_to_compile(build, scratch), seconds_for_a_new_workload(build, scratch)
    print_table(["Cost", "Measured"], [
        ["Indirect calls in the inlined passes", f"{calls} ({through_table} with dispatch=vtable)"],
        ["copy with a strategy that does nothing", f"{floor:.2f} ns"],
        ["A step of replay with that strategy", f"{step['interpreter_ns_per_op']:.2f} ns"],
        ["A cheap cell", f"{cheap:.3f} s"],
        [f"The default run of {len(report['controls'])} groups, with plots", f"{default:.0f} s"],
        ["A C plugin's first run", f"{compiling:.1f} s"],
        ["A new workload's first run, with an empty cache", f"{new_workload:.1f} s"]])


def main() -> None:
    build = new_parser(__doc__).parse_args().build
    output_of("ninja", "-C", build.folder, "harness/modules")
    listed = json.loads(output_of(build.strlab, "list", "--format", "json"))["strategies"]
    strategies = [entry["name"] for entry in listed if entry["available"]]
    with tempfile.TemporaryDirectory() as scratch:
        print_costs(build, Path(scratch), strategies)
        compare_with_plain_loops(build, Path(scratch), strategies)


if __name__ == "__main__":
    main()
