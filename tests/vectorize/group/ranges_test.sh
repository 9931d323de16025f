#!/usr/bin/env bash
# Merged groups, clipped ranges and split edges give the results of the unoptimized scalar run, for
# bounds inside, at and beyond the ends of the range, and with a global offset.
source "$(dirname "$0")/../../harness/checks.sh"

{
    printf '[params]\noffset = 0\n[args]\nin = int[512] random(1, 1000)\nout = int[512]\n'
    printf '[repeat i]\ncount = 15\n[repeat j]\ncount = 4\n'
    for kernel in $(sed -n 's/^KERNEL(\(.*\))/\1/p' "$HERE/ranges.cl"); do
        printf '[launch %s]\nsource = %s\nglobal = 42 x 4\noffset = offset x offset / 3\n' \
            "$kernel" "$HERE/ranges.cl"
        printf '[args %s]\nn = int i * i * i / 50 + i - 2\nr = int j * j - 1\n' "$kernel"
    done
    printf '[end]\n[end]\n'
} >ranges.ini

passes() {
    slotwise run ranges.ini -q --stats figures.json "$@"
    expect_match figures.json '"check": "pass"'
}

passes --machine urisc --wg 1 --param offset=3
passes --machine urisc-simd --wg 6x2 --explain explained.txt
passes --machine urisc-simd --wg 42 --param offset=5 --disable merge-groups
passes --machine urisc --wg 42x2 --disable unroll-items
passes --machine urisc-simd --wg 7 --param offset=6 --set lanes=8
passes --machine vliw4-simd --wg 2x4 --param offset=1 --sched list

expect_match explained.txt 'with the groups merged'
expect_match explained.txt 'the guard became the bounds of the loop'
expect_match explained.txt 'edge tests run only at the edges'
