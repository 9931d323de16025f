#!/usr/bin/env bash
# Tables the processor time to compile a kernel for urisc-simd under plain, wfv and auto: the
# benchmarks, then kernels with ever more divergent branches. It is a measurement rather than a test.
source "$(dirname "$0")/../../harness/checks.sh"

# row NAME SOURCE
row() {
    local TIMEFORMAT='%3U %3S' method
    for method in plain wfv auto; do
        { time slotwise cc -c --machine urisc-simd --wg 4 --method $method "$2" -o $method.o; } 2>&1
    done | awk -v name="$1" '
        { seconds[NR] = $1 + $2 }
        END { printf "%-14s %7.2f %6.2f %6.2f", name, seconds[1], seconds[2] / seconds[1],
                     seconds[3] / seconds[1] }'
    llvm-size -A wfv.o | awk '/^\.text/ { bytes += $2 } END { printf " %10d\n", bytes }'
}

printf '%-14s %7s %6s %6s %10s\n' kernel 'plain s' 'wfv x' 'auto x' 'wfv bytes'
for source in "$SLOTWISE_SOURCE"/bench/benchmarks/*/*.cl; do
    row "$(basename "$source" .cl)" "$source"
done
for shape in row chain switch exits; do
    for count in 200 2000; do
        bash "$HERE/many_branches.sh" $shape $count >branches.cl
        row "$shape $count" branches.cl
    done
done
