#!/usr/bin/env bash
# Every feature of the language, on every reference machine and level and on some odd machines.
source "$(dirname "$0")/../../harness/checks.sh"
sources=("$HERE"/features/*.c "$HERE"/features/*.cpp)

cc -w -Wno-psabi "${sources[@]}" -lstdc++ -latomic -lm -o host
./host >expected || fail "the host compiler disagrees with the tests: $(cat expected)"

check() {
    slotwise cc --verify -w "$@" "${sources[@]}" -o features.elf
    slotwise run features.elf >actual 2>log || fail "with $*: $(cat actual log)"
    expect_equal "$(cat actual)" "$(cat expected)" "the output with $*"
}

for machine in "${REFERENCE_MACHINES[@]}"; do
    for level in 0 1 2 3 s; do
        check --machine "$machine" "-O$level"
    done
done
check -O2 --set registers=16 --set vector_registers=8 --set lanes=8 --set load.latency=5
check -O2 --set lanes=16 --set gather=yes --set div.slots=1 --set div.latency=9 --set div.busy=4 \
    --set fpu.slots=2 --set fpu.latency=4
