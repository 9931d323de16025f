#!/usr/bin/env bash
# Masked code is skipped where a uniform part of its test fails, and nowhere else.
source "$(dirname "$0")/../../harness/checks.sh"

{
    printf '[args]\nin = int[256] random(1, 1000)\nout = int[256]\n[repeat i]\ncount = 6\n'
    for kernel in $(sed -n 's/^KERNEL(\(.*\))/\1/p' "$HERE/uniform_guards.cl"); do
        printf '[launch %s]\nsource = %s\nglobal = 16 x 16\n[args %s]\nn = int 3 * i\n' \
            "$kernel" "$HERE/uniform_guards.cl" "$kernel"
    done
    printf '[end]\n'
} >guards.ini

cycles() {
    slotwise run guards.ini -q --machine vliw4-simd --stats figures.json --explain explained.txt "$@"
    expect_match figures.json '"check": "pass"'
    jq .cycles figures.json
}

unskipped=$(cycles --wg 16 --disable clip-range,split-edges,wfv-skip)
expect_at_most "$(cycles --wg 16 --disable clip-range,split-edges)" $((unskipped * 4 / 5))
expect_match explained.txt 'skipped when a uniform part of its test fails'
cycles --wg 2x2 --method wfv >/dev/null
cycles --wg 1 --set lanes=8 >/dev/null
