#!/usr/bin/env bash
# The hard loops, under every scheduler and on machines of several shapes.
source "$(dirname "$0")/../../harness/checks.sh"

cc -O1 "$HERE/hard_loops.c" -o host
./host >expected
cc -shared -fPIC -I"$SLOTWISE_BUILD/include" "$SLOTWISE_SOURCE/sched/plugin/example_scheduler.c" \
    -o example.so

# check SCHEDULER MACHINE-OPTIONS...
check() {
    slotwise cc -O2 --sched "$@" "$HERE/hard_loops.c" -o loops.elf
    slotwise run loops.elf >actual 2>log || fail "with $*: $(cat log)"
    expect_equal "$(od -An -tx4 actual)" "$(od -An -tx4 expected)" "the output with $*"
}

for scheduler in none list sms ims slack stage exact llvm auto ./example.so; do
    check "$scheduler" --machine vliw4
    slotwise explain --no-run loops.elf >report
    case $scheduler in
    none | list) ! grep -q 'pipelined by' report || fail "$scheduler pipelines" ;;
    auto) expect_match report 'pipelined by' ;;
    *) expect_match report "pipelined by $scheduler" ;;
    esac
done
for scheduler in sms llvm auto; do
    check "$scheduler" --machine vliw4-simd
    check "$scheduler" --machine vliw4 --set registers=16 --set load.latency=7 --set mul.busy=2 \
        --set alu.latency=2 --set branch.penalty=2
done
