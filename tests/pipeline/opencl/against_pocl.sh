#!/usr/bin/env bash
# Runs built-in benchmarks here and on PoCL, and compares every buffer by the benchmark's own rule.
#
#     against_pocl.sh [BENCH...]
source "$(dirname "$0")/../../harness/checks.sh"

(($# > 0)) || set -- cldemo power4 arithm vecadd_double dot_product life twister transpose fft \
    scalarwave dijkstra susan
for bench in "$@"; do
    slotwise run "$bench" -q --reference opencl:pocl --stats stats.json
    expect_equal "$(jq -r '"\(.check) \(.reference)"' stats.json)" \
        "pass OpenCL platform 'Portable Computing Language'" "the check of $bench"
    echo "$bench agrees with PoCL"
done
