#!/usr/bin/env bash
# Runs the self-judging kernels of sub-groups with random methods, machines, sizes and shapes of group.
#
#     sub_groups.sh COUNT [SEED]
source "$(dirname "$0")/../harness/checks.sh"
HERE=$HERE/../pipeline/opencl/language
source "$HERE/verdicts.sh"

RANDOM=${2:-1}
pick() { choice=${*:RANDOM % $# + 1:1}; }
for ((trial = 0; trial < $1; trial++)); do
    pick collectives ballots barriers ballots barriers progress && kernel=$choice
    pick auto auto auto plain loops unroll replicate wfv && options=(--method "$choice")
    pick urisc-simd vliw4-simd urisc vliw4 && machine=$choice
    size=1
    if [[ $machine == *-simd ]]; then
        pick 2 4 4 8 16 32 && size=$choice
        options+=(--set "lanes=$size")
    fi
    required=
    if ((size == 1 || RANDOM % 4 == 0)); then
        pick 1 2 4 8 16 64 && size=$choice required=-DREQUIRED=$choice
    fi
    pick 2 2 2 0 && options+=(--opt "$choice")
    pick '32 16' '70 70' '21 8' '6x10 3x5' '16x4 8x2' '4x2x3 2x2x3' && read -r range group <<<"$choice"
    echo "$kernel, $range in groups of $group, sub-groups of $size, on $machine ${options[*]}"
    write_launch sub_groups.cl "$kernel" "$range" "$group" "-cl-std=CL3.0 -DSIZE=$size $required"
    expect_right --machine "$machine" "${options[@]}"
done
