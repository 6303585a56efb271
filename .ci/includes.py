"""Checks that includes go only in the directions that docs/architecture.md draws, and form no circle.

Usage: includes.py ROOT
"""
import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

# What each folder of the harness may include, besides itself and the public headers.
SHARED = {"base", "os"}
MAY_INCLUDE: dict[str, set[str]] = {
    "base": set(),
    "os": {"base"},
    "input": SHARED,
    "toolchain": SHARED,
    "store": SHARED,
    "analysis": SHARED,
    "worker": SHARED,
    "check": SHARED | {"worker"},
    "plan": SHARED | {"input", "program", "toolchain"},
    "program": SHARED | {"input", "toolchain"},
    "profile": SHARED | {"program"},
    "report": SHARED | {"analysis"},
    "measure": SHARED | {"plan", "program", "store", "toolchain"},
    "cli": SHARED | {"analysis", "input", "measure", "plan", "profile", "program", "report", "store", "toolchain"},
}
# The same for the folders within report/. The files directly in report/ may include them all.
REPORT_MAY_INCLUDE: dict[str, set[str]] = {
    "model": set(),
    "text": {"model"},
    "export": {"model"},
    "figure": {"model"},
    "page": {"model", "figure"},
}
CHILD_SIDE = {"worker", "check"}
HARNESS_LIBRARY = re.compile(r"glib|gio/|jansson|zlib")
SEARCH_PATH = ["harness", "strategies/include", "workloads/include", "harness/program/include"]
SUFFIXES = {".c", ".cc", ".h", ".hpp"}


def includes_of(root: Path, source: Path) -> Iterator[tuple[str, Path | None]]:
    """Each name, with the project's file that it stands for, if any. Paths are relative to `root`."""
    for name in re.findall(r'(?m)^\s*#\s*include\s*[<"](.+?)[>"]', (root / source).read_text()):
        paths = ((root / folder / name).resolve() for folder in [source.parent, *map(Path, SEARCH_PATH)])
        yield name, next((path.relative_to(root) for path in paths if path.is_file()), None)


def is_allowed(source: Path, header: Path) -> bool:
    top, folder = source.parts[:2]
    if top != header.parts[0]:
        return header.parts[0] != "harness" and header.parts[1] == "include"
    if folder == header.parts[1] == "report" and source.parts[2] in REPORT_MAY_INCLUDE:
        return header.parts[2] in REPORT_MAY_INCLUDE[source.parts[2]] | {source.parts[2]}
    return top != "harness" or header.parts[1] in MAY_INCLUDE.get(folder, set()) | {folder}


def libraries_reached(root: Path, source: Path, seen: set[Path]) -> Iterator[str]:
    seen.add(source)
    for name, header in includes_of(root, source):
        if not header and HARNESS_LIBRARY.match(name):
            yield f"<{name}>, in {source}"
        elif header and header not in seen:
            yield from libraries_reached(root, header, seen)


def faults_of(root: Path, source: Path) -> Iterator[str]:
    for _, header in includes_of(root, source):
        if header and not is_allowed(source, header):
            yield f"{source} may not include {header}"
    if source.parts[0] == "harness" and source.parts[1] in CHILD_SIDE:
        for library in libraries_reached(root, source, set()):
            yield f"{source} runs in a child process, and may not reach {library}"


def circles(root: Path, sources: list[Path]) -> Iterator[str]:
    """Finds files that depend on each other. A .c file and the header of the same name count as one file."""
    uses: dict[Path, set[Path]] = {}
    for source in sources:
        used = {header.with_suffix("") for _, header in includes_of(root, source) if header}
        uses.setdefault(source.with_suffix(""), set()).update(used - {source.with_suffix("")})
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        yield "these include each other in a circle: " + ", ".join(map(str, error.args[1][1:]))


def main() -> None:
    root = Path(sys.argv[1]).resolve()
    sources = [path.relative_to(root) for top in ("harness", "strategies", "workloads")
               for path in sorted((root / top).rglob("*")) if path.suffix in SUFFIXES]
    faults = [fault for source in sources for fault in faults_of(root, source)]
    faults += circles(root, [source for source in sources if source.parts[0] == "harness"])
    print(*faults, f"{len(faults)} wrong includes in {len(sources)} files", sep="\n")
    sys.exit(bool(faults) or not sources)


if __name__ == "__main__":
    main()
