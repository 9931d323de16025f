#!/usr/bin/env bash
# What cannot be widened runs right as scalar code, and a remark says why.
source "$(dirname "$0")/../../harness/checks.sh"

# check KERNEL RESULTS: six work-items, with n = 3.
check() {
    printf '[launch]\nsource = %s\nkernel = %s\nglobal = 6\nlocal = 6\n[args]\nout = int[6]\nn = int 3\n' \
        "$HERE/scalar_parts.cl" "$1" >kernel.ini
    slotwise run kernel.ini -q --machine urisc-simd --method wfv --reference none \
        --max-cycles 1000000 --dump out=out.bin --explain explained.txt >printed.txt
    expect_equal "$(od -An -v -td4 out.bin | xargs)" "$2" "$1"
}

check takes_a_lock "0 15 0 0 0 0"
expect_match explained.txt 'left scalar: a loop may wait for a lock'

check huge_array "1 2 3 4 5 6"
expect_match explained.txt 'left scalar: the private arrays of all lanes would take more than'

check calls "30 113 432 933 563 2535"
expect_equal "$(xargs <printed.txt)" "item 1 item 4"
expect_match explained.txt 'work-items run 4 at a time'
expect_match explained.txt 'left scalar: it runs lane by lane'
