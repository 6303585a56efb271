"""Is the Go model like Go? Runs both in turn, and prints the model's figures over real Go's."""
import os
import shutil
import sys
import tempfile
from pathlib import Path

from bench import HERE, Build, Cell, new_parser, output_of, print_table

SKIPPED = 77
COUNTS = ("allocs_per_op", "bytes_per_op")


def measure(build: Build, scratch: Path, results: Path) -> None:
    root = HERE.parent.parent
    includes = " ".join(f"'-I{root / folder}'" for folder in ("strategies/include", "workloads/include", "harness"))
    # Go's cache does not notice changes to C files outside the package, so it gets a new one.
    output_of("go", "build", "-o", scratch / "worker", "worker.go", "workloads.go", cwd=HERE / "go",
              env=os.environ | {"CGO_CFLAGS": f"-O2 {includes}", "GOCACHE": str(scratch / "cache")})
    output_of(build.benchmarks / "run-beside-go", scratch / "worker", output_of("go", "env", "GOVERSION").strip(),
              HERE / "go" / "real-go.ini", results)


def label(cell: Cell) -> str:
    shown = (f"{key}={cell['params'][key]}" for key in ("length", "escapes") if key in cell["params"])
    return " ".join([cell["workload"], *shown])


def counts(cell: Cell) -> str:
    """Rounded as `go test -benchmem` rounds them, but to the nearest."""
    return " / ".join(str(round(cell[key])) for key in COUNTS)


def print_ratios(real: dict[str, Cell], model: dict[str, Cell]) -> None:
    print_table(["Group", "Go, ns", "Model, ns", "Ratio", "Go's allocs / bytes", "Model's"], [
        [name, f"{real[name]['ns_per_op']:.1f}", f"{cell['ns_per_op']:.1f}", f"{cell['ratio']:.2f}",
         counts(real[name]), "the same" if counts(cell) == counts(real[name]) else counts(cell)]
        for name, cell in model.items()])

    held = {name: cell["retained_bytes"] / real[name]["retained_bytes"] for name, cell in model.items()
            if cell["workload"] == "footprint"}
    print_table(["Group", "Retained bytes over Go's"], [[name, f"{ratio:.3f}"] for name, ratio in held.items()])

    rows = []
    for workload in ("create", "to-bytes", "concat"):
        below, above = (f"{workload} length={length} escapes=false" for length in (32, 33))
        theirs, ours = (cells[above]["ns_per_op"] / cells[below]["ns_per_op"] for cells in (real, model))
        rows.append([workload, f"{theirs:.2f}", f"{ours:.2f}"])
    print_table(["33 bytes over 32", "Go", "Model"], rows)


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("--output", type=Path, help="keep the results in this folder")
    options = parser.parse_args()
    if not shutil.which("go"):
        print("Go is not installed (Debian: golang-go)")
        sys.exit(SKIPPED)
    with tempfile.TemporaryDirectory() as scratch:
        results = options.output or Path(scratch, "results")
        measure(options.build, Path(scratch), results)
        real, model = ({label(cell): cell for cell in options.build.cells(results, strategy)}
                       for strategy in ("real-go", "go"))
    for cell in (*real.values(), *model.values()):
        if cell["status"] != "ok":
            sys.exit(f"{cell['strategy']} on {label(cell)} is {cell['status']}: {cell['message']}")
    print_ratios(real, model)


if __name__ == "__main__":
    main()
