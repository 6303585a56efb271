"""Runs clang-tidy once on each source of a build folder. Usage: tidy.py BUILD_FOLDER [--when-idle]"""
import contextlib
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The analyser explores a third as many states of each function as it would by default, which halves its time.
BUDGET = [f"--extra-arg={word}" for word in ["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=75000"]]


def tidy(database: str, source: Path) -> bool:
    """Prints the findings in one source, and returns whether there were none."""
    done = subprocess.run(["clang-tidy", "--quiet", *BUDGET, "-p", database, source],
                          capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout, done.stderr, sep="")
    return done.returncode == 0


def read_commands(build: Path) -> dict[Path, dict[str, str]]:
    """Returns the first compile command of each source, without the precompiled header. That header may not have been
    built yet, and it would hide a missing #include."""
    commands: dict[Path, dict[str, str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["directory"], entry["file"]).resolve()
        if source.suffix != ".h" and source.name != "alone.c":  # alone.c has no code of its own
            commands.setdefault(source, entry | {"command": re.sub(r" -include-pch \S+", "", entry["command"])})
    return commands


def use_only_idle_time() -> None:
    """Linux usually shares the CPUs equally among sessions, whatever the nice values of their processes, and Meson
    gives each test a session. So this process starts a session of its own, and lowers that session's priority too."""
    os.nice(19)
    with contextlib.suppress(OSError):
        os.setsid()
        Path("/proc/self/autogroup").write_text("19")


def main() -> None:
    if "--when-idle" in sys.argv[2:]:
        use_only_idle_time()
    commands = read_commands(Path(sys.argv[1]))
    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(commands.values())))
        outcomes = list(pool.map(lambda source: tidy(database, source), commands))
    print(f"{sum(outcomes)} of {len(outcomes)} sources are clean")
    sys.exit(not outcomes or not all(outcomes))


if __name__ == "__main__":
    main()
