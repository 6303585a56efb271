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

tuned=prose,code,paths,hashes,domains,russian
held=companies,unicode

# summaries PREFIX RESULTS [OPTION]...: against libstdcxx, against its layout on our routines, and against hybrid.
summaries() {
    numbers "$@" --summary
    numbers "$@" --summary --baseline gnu-layout -s gnu-layout,sso,hybrid
    numbers "$@" --summary --baseline hybrid -s hybrid,hybrid-pool
}

{
    numbers all text --summary
    numbers all text --summary --baseline gnu-layout -s gnu-layout,sso,prefix,hybrid
    numbers held text --summary --baseline gnu-layout -s gnu-layout,gnu-layout:POOL=1 -p "input=$held"
    summaries tuned text -p "input=$tuned"
    summaries held text -p "input=$held"
    summaries long long -p "input=$held"
    for corpus in ${tuned//,/ } ${held//,/ }; do
        numbers "$corpus" text --summary -p "input=$corpus"
    done
    for corpus in prose domains; do
        numbers "$corpus" text --summary -p "input=$corpus" --baseline gnu-layout -s gnu-layout,sso,hybrid
    done
    numbers cells text -w column -p input=paths -s libstdcxx,gnu-layout,hybrid
    numbers long-cells long -w column,template -p input=paths
    numbers micros micro -w copy
    for results in micro generated again clang mimalloc replays programs unseen go; do
        numbers "$results" "$results" --summary
    done
    for results in fetch tails churn handoff claims go; do
        numbers "$results" "$results"
    done
    numbers runs programs
    numbers runs unseen
    for program in "$paper"/results/edits/*; do
        numbers edited "edits/${program##*/}" --summary
    done
    numbers sweep sweep --summary -w word-count,sort,column,tokenize,template,json
    numbers edits sweep --summary -w replay
    numbers local claims -w copy -s cow,cow-local --baseline cow-local
    numbers xeon-text ../replication/xeon-text --summary
    numbers xeon-claims ../replication/xeon-claims -w copy
    numbers epyc-claims ../replication/epyc-claims -w copy,copy-modify
    python3 -B "$paper/derived_numbers.py" "$strlab"
} >numbers.tex
{
    python3 -B "$paper/../tests/benchmarks/accuracy.py" "$build" --saved "$paper/results/accuracy" --latex \
        --parts workload second-run
    python3 -B "$paper/../tests/benchmarks/predict.py" "$build" --saved "$paper/results/predictions.csv" --latex
} >accuracy.tex

figure winners claims copy-modify-winners-modified 480x380 -w copy-modify
figure tail tails append-tail 480x340 -w append
figure resident churn churn-resident 480x340 -s go,eager,cow,sso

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
