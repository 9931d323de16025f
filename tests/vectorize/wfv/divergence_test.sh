#!/usr/bin/env bash
# Divergent kernels give the results worked out below, widened and under every other method.
source "$(dirname "$0")/../../harness/checks.sh"

# Each runs 12 work-items, with in[i] = i and n = 3.
EXPECTED=(
    "only_active_lanes_vote 0 0 0 0 0 2 0 0 0 3 0 0"
    "nobody_stores          0 1 1 0 1 1 0 1 1 0 1 1"
    "bad_divisors           0 -100 0 -50 0 -100 0 -50 0 -100 0 -50"
    "guarded_reads          0 4 4 4 1 0 3 2 3 2 3 2"
    "leaves_two_loops       0 1 2 10 11 12 20 21 22 33 33 33"
    "switch_of_constants    -1 3 9 -1 -1 -1 3 -1 -1 -1 -1 27"
    "padding_lanes          6 15 24 33 0 0 0 0 0 0 0 0"
    "jumps_into_loop        42 26 26 42 34 26 42 34 22 42 26 22"
)

printf '[args]\nin = int[12] iota\nn = int 3\n' >cases.ini
dumps=()
for line in "${EXPECTED[@]}"; do
    kernel=${line%% *}
    printf '[args]\n%s = int[12]\n[launch %s]\nsource = %s\nglobal = 12\n[args %s]\nout = %s\n' \
        "$kernel" "$kernel" "$HERE/divergence.cl" "$kernel" "$kernel" >>cases.ini
    dumps+=(--dump "$kernel=$kernel.bin")
done

run_cases() {
    slotwise run cases.ini -q --reference none --max-cycles 1000000 "${dumps[@]}" "$@"
    for line in "${EXPECTED[@]}"; do
        read -r kernel values <<<"$line"
        expect_equal "$(od -An -v -td4 "$kernel.bin" | xargs)" "$(xargs <<<"$values")" "$kernel with $*"
    done
}

for size in 3 4 6; do
    run_cases --machine urisc-simd --method wfv --wg $size
done
run_cases --machine urisc-simd --method wfv --wg 12 --set lanes=8
run_cases --machine vliw4-simd --method wfv --wg 12 --sched list
for method in plain loops unroll replicate; do
    run_cases --machine urisc-simd --method $method --wg 6
done
for machine in "${REFERENCE_MACHINES[@]}"; do
    run_cases --machine "$machine" --wg 6
done
# Any of the vectorizer's optimizations can be done without.
switches=()
for pass in $(slotwise passes | awk '/^wfv/ && $2 == "yes" { print $1 }'); do
    switches+=(--disable "$pass")
done
run_cases --machine urisc-simd --method wfv --wg 6 "${switches[@]}"

slotwise explain cases.ini --detail --machine urisc-simd --method wfv --wg 4 >explained.txt
expect_equal "$(grep -c 'work-items run 4 at a time' explained.txt)" ${#EXPECTED[@]} "widened kernels"
expect_match explained.txt 'loop masked: its exit differs by lane'
expect_match explained.txt 'masked load widened: its addresses are consecutive'
