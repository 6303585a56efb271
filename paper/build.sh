#!/usr/bin/env bash
# Rebuilds the figures, the numbers and the PDF from results/. Usage: build.sh STRLAB [--measure TRACE_FOLDER]
# With STRLAB_PAPER_OUT the PDF is left in that folder, and the committed one stays as it is.
set -euo pipefail

paper=$(dirname "$(realpath "$0")")
strlab=$(realpath "$1")
build=$(dirname "$(dirname "$strlab")")
out=$(realpath -m "${STRLAB_PAPER_OUT:-$build/paper}")
if [[ $# == 3 && $2 == --measure ]]; then
    "$paper/measure.sh" "$build" "$3"
elif (($# != 1)); then
    echo "Usage: ./lab paper [--measure TRACE_FOLDER]" >&2
    exit 2
fi
mkdir -p "$out"
cd "$out"

# Shows what a command said only if it failed.
quietly() {
    "$@" 2>errors.log || {
        cat errors.log >&2
        return 1
    }
}

# numbers PREFIX RESULTS [OPTION]...
numbers() {
    printf '\\def\\strlabprefix{%s:}%%\n' "$1"
    quietly "$strlab" report "$paper/results/$2" --format latex "${@:3}"
}

# figure NAME RESULTS FIGURE SIZE [OPTION]...
figure() {
    quietly "$strlab" plot "$paper/results/$2" --figure "$3" --format pdf --size "$4" -o "figures/$1" "${@:5}" >/dev/null
    cp "figures/$1/plots/$3.pdf" "$1.pdf"
}

tuned=prose,code,paths,hashes
held=domains,russian

# text PREFIX CORPORA: against libstdcxx, and against its layout on our kernels.
text() {
    numbers "$1" text --summary -p "input=$2"
    numbers "$1" text --summary -p "input=$2" --baseline gnu-layout
}

{
    text all "$tuned,$held"
    text tuned "$tuned"
    text held "$held"
    for corpus in ${tuned//,/ } ${held//,/ }; do
        text "$corpus" "$corpus"
    done
    numbers cells text -s libstdcxx,hybrid
    numbers micros micro -w copy
    numbers again real-text --summary -p "input=$held" -p op=load,equal,prefix,group --baseline libstdcxx
    numbers fetch real-text -w column -p op=fetch
    numbers clang-held clang --summary -p "input=$held"
    numbers clang-tuned clang --summary -p "input=$tuned"
    for results in micro generated mimalloc replays programs unseen handles go; do
        numbers "$results" "$results" --summary
    done
    numbers runs programs
    numbers runs unseen
    numbers sweep sweep --summary -w word-count,sort,column,tokenize,template,json
    numbers edits sweep --summary -w replay
    numbers claims claims
    numbers local claims -w copy -s cow,cow-local --baseline cow-local
    numbers xeon accuracy/first -w copy
    numbers go go
    numbers other-held ../replication/text --summary -p "input=$held"
    numbers other-programs ../replication/programs --summary
    numbers other-unseen ../replication/unseen --summary
    numbers other-claims ../replication/claims -w copy,copy-modify
    numbers epyc-unseen ../epyc/unseen --summary
} >numbers.tex
{
    python3 -B "$paper/../tests/benchmarks/accuracy.py" "$build" --saved "$paper/results/accuracy" --latex \
        --parts workload second-run
    python3 -B "$paper/../tests/benchmarks/predict.py" "$build" --saved "$paper/results/predictions.csv" --latex
} >accuracy.tex

figure winners claims copy-modify-winners-modified 480x380 -w copy-modify

for _ in first second; do
    TEXINPUTS=$paper: SOURCE_DATE_EPOCH=0 pdflatex -halt-on-error -interaction=batchmode strlab.tex >/dev/null || {
        grep -A4 '^!' strlab.log >&2
        exit 1
    }
done
if grep 'undefined' strlab.log >&2; then
    exit 1
fi
[[ -n ${STRLAB_PAPER_OUT:-} ]] || cp strlab.pdf "$paper"
echo "Paper: ${STRLAB_PAPER_OUT:-$paper}/strlab.pdf"
