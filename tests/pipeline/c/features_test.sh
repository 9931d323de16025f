#!/usr/bin/env bash
# Every feature of the language, spread over the machines and levels.
source "$(dirname "$0")/../../harness/checks.sh"
sources=("$HERE"/features/*.c "$HERE"/features/*.cpp)

cc -w -Wno-psabi "${sources[@]}" -lstdc++ -latomic -lm -o host
./host >expected || fail "the host compiler disagrees with the tests: $(cat expected)"

check() {
    slotwise cc --verify -w "$@" "${sources[@]}" -o features.elf
    slotwise run features.elf >actual 2>log || fail "with $*: $(cat actual log)"
    expect_equal "$(cat actual)" "$(cat expected)" "the output with $*"
}

check --machine urisc -O0
check --machine urisc -O2 -g
check --machine urisc-simd -O3
check --machine vliw4 -O1
check --machine vliw4 -Os
check --machine vliw4-simd -O0 -g
check --machine vliw4-simd -O2
check -O2 --set registers=16 --set vector_registers=8 --set lanes=8 --set load.latency=5
check -O2 --set lanes=16 --set gather=yes --set div.slots=1 --set div.latency=9 --set div.busy=4 \
    --set fpu.slots=2 --set fpu.latency=4
