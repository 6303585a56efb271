#!/usr/bin/env python3
"""Profiles eight real programs, and times each against a copy with its patch from edits/.

Writes OUTPUT_FOLDER/profiles.csv, and a results folder OUTPUT_FOLDER/edits/NAME for each patch. Whole profiles quote
the programs' source, so they stay in BUILD_FOLDER/paper-edits. An interrupted run goes on from where it stopped.
"""
import argparse
import configparser
import csv
import json
import shutil
import subprocess
from pathlib import Path
from typing import Iterator, NamedTuple

PAPER = Path(__file__).resolve().parent
EXPERIMENT = PAPER.parent / "harness/experiments/programs.ini"
ROUNDS = 20
# These programs have time limits, so they may do other work under Valgrind even if their output is the same.
PROFILED_BY_TIME = ("hunspell",)


class Program(NamedTuple):
    name: str
    source: Path
    prepare: str
    commands: list[str]


def read_programs() -> Iterator[Program]:
    experiment = configparser.ConfigParser(interpolation=None)
    experiment.read_string(EXPERIMENT.read_text())
    for title, keys in experiment.items():
        if title.startswith("program "):
            yield Program(title.split()[1], EXPERIMENT.parent / keys["source"], keys["prepare"],
                          ["--build", keys["build"], "--run", keys["run"]])


def copy_and_run(source: Path, copy: Path, command: list[str]) -> None:
    """Copies a folder and runs a command in the copy, which gets its name only if the command succeeds."""
    if copy.exists():
        return
    unfinished = copy.with_name("unfinished")
    shutil.rmtree(unfinished, ignore_errors=True)
    shutil.copytree(source, unfinished, symlinks=True)
    subprocess.run(command, cwd=unfinished, check=True)
    unfinished.rename(copy)


def run_strlab(strlab: Path, work: Path, *arguments: str) -> bytes:
    """Runs in the work folder, so that the paths are relative and the results hold none of the machine's."""
    return subprocess.run([strlab, *arguments, "--no-plots"], cwd=work, check=True, stdout=subprocess.PIPE).stdout


def profile(program: Program, strlab: Path, work: Path, table: Path) -> None:
    if not table.exists():
        table.write_text("program,share_of,string_percent,string_heap_percent\n")
    if any(row["program"] == program.name for row in csv.DictReader(table.read_text().splitlines())):
        return
    before = f"before/{program.name}"
    copy_and_run(program.source, work / before, ["sh", "-c", program.prepare])
    by = "time" if program.name in PROFILED_BY_TIME else "instructions"
    found = json.loads(run_strlab(strlab, work, "profile", "--source", before, *program.commands, "--by", by,
                                  "--format", "json", "-o", f"profiles/{program.name}"))
    with table.open("a") as rows:
        print(program.name, found["share_of"], f"{100 * found['string_share']:.3f}",
              f"{100 * found['string_heap_share']:.3f}", sep=",", file=rows)


def time_edit(program: Program, strlab: Path, work: Path, results: Path) -> None:
    patch = PAPER / "edits" / f"{program.name}.patch"
    if results.exists() or not patch.exists():
        return
    before, after, measuring = (f"{folder}/{program.name}" for folder in ("before", "after", "edits"))
    copy_and_run(program.source, work / before, ["sh", "-c", program.prepare])
    shutil.rmtree(work / after, ignore_errors=True)  # the patch may have changed
    copy_and_run(work / before, work / after, ["patch", "--force", "--silent", "-p1", "--input", str(patch)])
    run_strlab(strlab, work, "try", "--source", after, "--against", before, *program.commands,
               "--rounds", str(ROUNDS), "-o", measuring)
    shutil.move(work / measuring, results)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", metavar="BUILD_FOLDER", type=Path)
    parser.add_argument("output", metavar="OUTPUT_FOLDER", type=Path)
    arguments = parser.parse_args()
    build, output = arguments.build.resolve(), arguments.output.resolve()
    strlab, work = build / "harness/strlab", build / "paper-edits"
    for folder in (work, output / "edits"):
        folder.mkdir(parents=True, exist_ok=True)
    for program in read_programs():
        profile(program, strlab, work, output / "profiles.csv")
        time_edit(program, strlab, work, output / "edits" / program.name)


if __name__ == "__main__":
    main()
