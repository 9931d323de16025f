#!/usr/bin/env bash
source "$(dirname "$0")/../../harness/checks.sh"

for machine in "${REFERENCE_MACHINES[@]}"; do
    lanes=()
    [[ $machine != *-simd ]] || lanes=(-DHAS_LANES)
    for level in 0 2; do
        slotwise cc --machine "$machine" -O$level --verify "${lanes[@]}" "$HERE/inline_assembly.c"
        slotwise run a.out 2>log || fail "form $? on $machine at -O$level: $(cat log)"
    done
done

printf 'void f(void)\n{\n    __asm__("frob r1");\n}\n' >unknown.c
expect_error 1 "unknown.c:3.*error" slotwise cc -c unknown.c
expect_error 1 "inline_assembly.c:[0-9]+.*error" \
    slotwise cc --machine urisc -DHAS_LANES -c "$HERE/inline_assembly.c"
