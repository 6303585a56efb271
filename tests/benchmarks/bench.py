"""What the benchmarks share: the build folder's programs, and tables."""
import argparse
import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
Cell = dict[str, Any]


def output_of(*command: object, **options: Any) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    if done.returncode != 0:
        sys.exit(f"{command[0]} exited with status {done.returncode}:\n{done.stderr}")
    return str(done.stdout)


class Build:
    def __init__(self, folder: str) -> None:
        self.folder = Path(folder).resolve()
        self.strlab = self.folder / "harness" / "strlab"
        self.benchmarks = self.folder / "tests" / "benchmarks"

    def inlined(self, strategy: str) -> Path:
        return self.folder / "harness" / "modules" / f"{strategy}.inlined.so"

    def run(self, results: Path, *arguments: object, **options: Any) -> float:
        """Returns the seconds that it took."""
        start = time.monotonic()
        output_of(self.strlab, "run", "-o", results, *arguments, **options)
        return time.monotonic() - start

    def report(self, results: Path) -> dict[str, Any]:
        return dict(json.loads(output_of(self.strlab, "report", results, "--format", "json")))

    def cells(self, results: Path, strategy: str) -> list[Cell]:
        return [cell for cell in self.report(results)["cells"] if cell["strategy"] == strategy]


def new_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("build", type=Build, help="the build folder")
    return parser


def print_table(heading: list[str], rows: list[list[str]]) -> None:
    widths = [max(len(row[column]) for row in [heading, *rows]) for column in range(len(heading))]
    for row in [heading, ["-" * width for width in widths], *rows]:
        print("|", " | ".join(text.ljust(width) for text, width in zip(row, widths)), "|")
    print(flush=True)


def print_macros(prefix: str, figures: dict[str, str]) -> None:
    """Defines a LaTeX macro named "PREFIX NAME" for each figure."""
    for name, figure in figures.items():
        print(f"\\expandafter\\def\\csname {prefix} {name}\\endcsname{{{figure}}}".replace("%", r"\%"))
