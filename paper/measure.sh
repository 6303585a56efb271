#!/usr/bin/env bash
# Measures everything in the paper afresh, and replaces results/ once all of it is done.
# Usage: measure.sh BUILD_FOLDER TRACE_FOLDER. An interrupted run goes on from where it stopped.
set -euo pipefail

paper=$(dirname "$(realpath "$0")")
build=$(realpath "$1")
strlab=$build/harness/strlab
work=$build/paper-measuring
mkdir -p "$work"
pkg-config --exists libfolly || {
    echo "The paper measures fbstring, which needs Folly on PKG_CONFIG_PATH: see docs/strategies.md" >&2
    exit 2
}

for trace in sveltecomponent rustcode; do
    "$strlab" import "$2/$trace.json.gz" >"$work/$trace"
done
# Everything is named from here, so that the manifests hold no path of the machine.
cd "$work"
cp "$paper"/{micro,tails,text}.ini .
ln -sfn "$paper" "$(dirname "$paper")/harness" .
ninja -C "$build" benchmark-programs tests/benchmarks/string_allocations.so >/dev/null

# lengthen NAME PATTERN FILE: twenty copies of a corpus, shuffled together, so that no branch predictor can learn them.
lengthen() {
    [[ -e $1 ]] || for _ in {1..20}; do grep -oP "$2" "$3"; done | shuf >"$1"
}
lengthen paths '^\w+ +\K.+' /var/lib/dpkg/info/cmake-data.md5sums
lengthen companies '^[0-9a-f]{4}  \K.+' /usr/share/misc/pci.ids
lengthen unicode '^[0-9A-F].+' /usr/share/unicode/Scripts.txt

run() {
    echo "measuring $1" >&2
    "$strlab" run "${@:2}" --no-plots -o "results/$1" >/dev/null
}

tuned=(--input=corpus:{prose,code,paths,hashes,domains,russian})
held=(--input=corpus:{companies,unicode})
rivals=(-s 'libstdcxx,gnu-layout,sso,hybrid,hybrid-pool' --rounds 10)
pools=(--knob 'gnu-layout:POOL=1' --knob 'sso:POOL=1')
designs=(-s 'go,eager,cow,sso,hybrid,hybrid-pool' --baseline eager)
run micro micro.ini
run generated text.ini
run text text.ini "${pools[@]}" "${tuned[@]}" "${held[@]}"
run again text.ini "${rivals[@]}" "${held[@]}"
run clang text.ini "${rivals[@]}" --cc clang "${held[@]}"
run mimalloc text.ini "${rivals[@]}" -p allocator=system,mimalloc "${held[@]}"
run long text.ini "${rivals[@]}" --input={paths,companies,unicode}
run fetch -w column -p op=fetch -p working-set=32m -p read=all -s gnu-layout,cow,sso,hybrid --baseline gnu-layout \
    --input corpus:domains --input corpus:paths
run sweep hybrid-sweep -w word-count,sort,column,tokenize,template,json,replay -p read=all -p prefix-length=16 \
    --rounds 10 --input=corpus:{prose,code,paths,hashes} --input sveltecomponent --input rustcode
run claims claims
run tails tails.ini
run churn -w churn "${designs[@]}" --input corpus:prose
run handoff -w handoff -p length=33,100 -s libstdcxx,hybrid,hybrid-pool --baseline libstdcxx
strings=(-s 'libstdcxx,libstdcxx-cow,libcxx,sso-std,hybrid-std' --knob 'sso-std:POOL=1')
run programs programs "${strings[@]}"
run unseen paper/unseen.ini "${strings[@]}"
python3 -B "$paper/measure_edits.py" "$build" results
python3 -B "$paper/../tests/benchmarks/predict.py" "$build" --results "$work/results/programs" --keep "$work" \
    --csv "$work/results/predictions.csv"
run replays -w replay -s libstdcxx,gnu-layout,libcxx,libstdcxx-cow,sso-std,hybrid-std --baseline libstdcxx \
    -p process=single --rounds 10 --input={ninja,yaml-cpp,jsoncpp,simplecpp,nlohmann-json}.trace
python3 -B "$paper/../tests/benchmarks/real_go.py" "$build" --output results/go
python3 -B "$paper/../tests/benchmarks/accuracy.py" "$build" --output results/accuracy --parts workload second-run

rm -rf "$paper/results"
mv results "$paper/results"
