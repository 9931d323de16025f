#!/usr/bin/env bash
# Times the tutorial's program from source to checked result, with empty caches, on Slotwise and on
# PoCL in turn. It prints medians, and is a measurement rather than a test.
source "$(dirname "$0")/../../harness/checks.sh"

ROUNDS=5
cp "$SLOTWISE_SOURCE"/examples/opencl/smooth.* .
cc -O2 smooth.c -lOpenCL -o smooth

# measure NAME COMMAND...
measure() {
    local TIMEFORMAT='%R %U %S'
    rm -rf cache
    { time SLOTWISE_CACHE_DIR=$PWD/cache POCL_CACHE_DIR=$PWD/cache "${@:2}" >output.txt; } 2>>"$1.times"
    expect_match output.txt '^4096 of 4096 values agree'
}

median() { awk "{ print $2 }" "$1.times" | sort -g | sed -n "$((ROUNDS / 2 + 1))p"; }

for ((round = 0; round < ROUNDS; round++)); do
    measure Slotwise env OCL_ICD_VENDORS="$SLOTWISE_BUILD/lib/libslotwise-opencl.so" ./smooth
    measure 'slotwise exec' slotwise exec -q -- ./smooth
    measure PoCL env OCL_ICD_VENDORS=pocl.icd ./smooth
done
for name in Slotwise 'slotwise exec' PoCL; do
    echo "$name: $(median "$name" '$1') s elapsed, $(median "$name" '$2 + $3') s of CPU"
done
