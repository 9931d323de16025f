#!/usr/bin/env bash
# Random expressions become a machine's operations. A program that holds them, near misses of them and
# calls of them by name must print in every engine what it prints under the host's GCC at -O0.
# It also counts how many of the functions that are just such an expression got the operation.
# OPERATIONS says how many each seed has, and SHOW_UNSELECTED prints the functions that did not.
source "$(dirname "$0")/campaign.sh"

OPERATIONS=${OPERATIONS:-4}
selected=0 offered=0

try_seed() {
    local flags=(-w -include "$HERE/operations/functions.h") base=vliw4-simd engine n
    [[ ${options[0]} != --machine=* ]] || base=${options[0]#*=}
    printf '[machine]\nbase = %s\n' "$base" >case.ini
    ((seed % 3 > 0)) || printf 'mac = yes\nsaturate = yes\n' >>case.ini
    options+=(--machine=case.ini)
    generate-operations "$seed" $OPERATIONS case.sections >case.c && cat case.sections >>case.ini &&
        gcc -O0 "${flags[@]}" case.c -o case.host && ./case.host >case.expected &&
        build_and_run "${flags[@]}" && diff case.expected case.actual || return
    for engine in reference blocks jit; do
        slotwise run --quiet --engine $engine case.elf | diff case.expected - || return
    done
    [[ ${options[*]} != *-O0* ]] || return 0
    slotwise objdump case.elf >case.s
    for ((n = 0; n < OPERATIONS; n++, offered++)); do
        sed -n "/^alone$n:/,/^[a-z_0-9]*:/p" case.s >case.alone
        if grep -qw "op$n" case.alone; then
            ((++selected))
        elif [[ -v SHOW_UNSELECTED ]]; then
            grep -A 3 "op$n]" case.ini | cat - case.alone >&3
        fi
    done
}

exec 3>&1
run_campaign
echo "selected in $selected of $offered functions"
