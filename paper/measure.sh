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
cp "$paper"/{micro,text}.ini .
ln -sfn "$paper" "$(dirname "$paper")/harness" .
ninja -C "$build" benchmark-programs tests/benchmarks/string_allocations.so >/dev/null

run() {
    echo "measuring $1" >&2
    "$strlab" run "${@:2}" --no-plots -o "results/$1" >/dev/null
}

tuned=(--input corpus:prose --input corpus:code --input corpus:paths --input corpus:hashes)
held=(--input corpus:domains --input corpus:russian)
rivals=(-s 'libstdcxx,gnu-layout,fbstring,sso,prefix,hybrid' --rounds 10)
run micro micro.ini
run generated text.ini
run text text.ini "${tuned[@]}" "${held[@]}"
run real-text real-text
run clang text.ini "${rivals[@]}" --cc clang "${tuned[@]}" "${held[@]}"
run mimalloc text.ini "${rivals[@]}" -p allocator=mimalloc "${held[@]}"
run sweep hybrid-sweep -w word-count,sort,column,tokenize,template,json,replay -p read=all -p prefix-length=16 \
    --rounds 10 "${tuned[@]}" --input sveltecomponent --input rustcode
run claims claims
run programs programs -s libstdcxx,libstdcxx-cow,libcxx,sso-std,hybrid-std
run unseen paper/unseen.ini
run handles programs -w ninja,jsoncpp,simplecpp -s libstdcxx,sso-std,hybrid-std \
    --knob sso-std:SSO_INLINE=31 --knob hybrid-std:HYBRID_HANDLE=24
python3 -B "$paper/../tests/benchmarks/predict.py" "$build" --results "$work/results/programs" --keep "$work" \
    --csv "$work/results/predictions.csv"
run replays -w replay -s libstdcxx,gnu-layout,libcxx,libstdcxx-cow,sso-std,hybrid-std --baseline libstdcxx \
    -p process=single --rounds 10 --input={ninja,yaml-cpp,jsoncpp,simplecpp,nlohmann-json}.trace
python3 -B "$paper/../tests/benchmarks/real_go.py" "$build" --output results/go
python3 -B "$paper/../tests/benchmarks/accuracy.py" "$build" --output results/accuracy --parts workload second-run

rm -rf "$paper/results"
mv results "$paper/results"
