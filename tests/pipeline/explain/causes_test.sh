# Code that has a cause gets that answer, and gains when the cause is taken away.
source "$(dirname "$0")/helpers.sh"

# measure NAME EXPLAIN-ARGUMENT...: leaves NAME.txt, and in NAME.json the figures that it explains.
measure() {
    slotwise explain "${@:2}" --stats stats.json >"$1.txt" 2>stderr.txt
    jq '.region // .' stats.json >"$1.json"
    holds '.[0] | all(., .loops[]; (.division | add) == .cycles)' "$1.json"
    expect_equal "$(awk '/^ +[0-9]+ +[0-9.]+%/ { sum += $1 } END { print sum }' "$1.txt")" \
        "$(jq .cycles "$1.json")" "the sum of the printed parts"
}

# expect_cause CAUSE GAIN: `with` has the cause, and `without` is faster by at least that factor.
expect_cause() {
    expect_equal "$(jq -r '.loops | max_by(.cycles) | .cause' with.json)" "$1" "the cause"
    expect_match with.txt "^  cause: $1: "
    holds ".[0].cycles >= $2 * .[1].cycles" with.json without.json
}

launch_file slots
measure with slots.ini --machine vliw4 --disable unroll-loops
measure without slots.ini --machine vliw4 --disable unroll-loops --set slots=6
expect_cause slots 1.3

launch_file mul
measure with mul.ini --machine vliw4 --disable unroll-loops
measure without mul.ini --machine vliw4 --disable unroll-loops --set mul.count=4
expect_cause mul 1.3

launch_file memory
measure with memory.ini --set memory.dram.latency=20
measure without memory.ini
expect_cause memory 10
holds '.[0].division.memory_stalls == .[0].memory_stalls' with.json

# With a period of 1, four times as many work-items stay in the loop.
ITEMS=16 launch_file divergence 'period = 1'
measure without divergence.ini --machine urisc-simd --method wfv
jq '.cycles /= 4' without.json >per_item.json && mv per_item.json without.json
ITEMS=16 launch_file divergence 'period = 4'
measure with divergence.ini --machine urisc-simd --method wfv
expect_cause divergence 3
expect_match with.txt '^lane use: [23][0-9]\.[0-9]%; 2[5-9]% at causes.cl:[0-9]+'

program 'recurrence(out, in, places)' && measure with a.elf
program 'recurrence(out, in, places)' -DRESTRICT=restrict && measure without a.elf
expect_cause recurrence 3
line=$(grep -n 'from\[where\[i\]\]' "$HERE/causes.c" | cut -d : -f 1)
expect_match with.txt "the load.* at causes.c:$line:[0-9]+ waits for the store.* at causes.c:$line:15,"
expect_no_match without.txt 'may alias'

program 'registers(out, in, taps)' --set registers=16 && measure with a.elf
program 'registers(out, in, taps)' --set registers=64 && measure without a.elf
expect_cause registers 1.3
holds '.[0].division.spills_and_copies > 10 * .[1].division.spills_and_copies' with.json without.json

program 'calls(out)' -DAPART= && measure without a.elf
program 'calls(out)' --set lanes=4 && measure with a.elf
expect_cause calls 3
expect_match with.txt 'above all power'
expect_match with.txt '^  not pipelined: it makes a call$'
expect_match with.txt '^  not vectorized: left scalar: lanes would not be faster$'
# A run that does not follow its calls estimates them.
expect_error "$(jq .exit_status stats.json)" cycles slotwise run a.elf --stats stats.json
holds '.[0].loops[] | select(.function == "calls") | .cause == "calls"' stats.json

program 'short_trips(out, in, 3)' && measure with a.elf
program 'short_trips(out, in, 300)' && measure without a.elf
expect_cause 'short trips' 2
expect_match with.txt 'about 3\.[0-9] iterations each time'
expect_no_match without.txt 'short trips'

# The machine has memory slots to spare, but not in the cluster that holds the loop.
program 'clusters(out, in)' --set slots=8 --set clusters=4 --assign none && measure with a.elf
program 'clusters(out, in)' --set slots=8 && measure without a.elf
expect_cause clusters 1.3

# A half-used multiplier is no cause, though its bound is rounded up to the recurrence's.
program 'squares(out, in[1], 500 + in[0])' --machine hexagon-like && measure with a.elf
expect_match with.txt '^  cause: recurrence: .* would not bring its II below 1$'

# Only a unit that stays busy is called not pipelined.
echo '{"ops": [{"unit": "mul"}, {"unit": "mul"}, {"unit": "mul"}], "edges": []}' >products.json
slotwise sched products.json --machine vliw4 >free.json
slotwise sched products.json --machine vliw4 --set mul.busy=2 >busy.json
holds 'map(.limit) == ["the mul slots (3 ops in 2)", "the mul slots (3 ops in 2, not pipelined)"]' free.json busy.json

# The detail comes on request.
expect_no_match with.txt 'bounds on the II'
slotwise explain a.elf --detail >detail.txt 2>stderr.txt
expect_match detail.txt 'bounds on the II'

# A run that faults is explained as far as it came.
expect_error 1 'more than 500 cycles' slotwise explain slots.ini --machine vliw4 --max-cycles 500
expect_match stdout.txt '^5[0-9][0-9] cycles on vliw4$'
expect_match stdout.txt '^  cause: slots: '

# A hardware loop pays no branch penalty, and kernel-only code fills and drains in its kernel.
rich=(--set hardware_loops=1 --set rotating_registers=yes --set predication=yes --set branch.penalty=1
    --set registers=64)
program 'short_trips(out, in, 3)' "${rich[@]}" && measure with a.elf
program 'short_trips(out, in, 300)' "${rich[@]}" && measure without a.elf
holds '.[0] | .division.branch_stalls == .branch_stalls and (.loops | max_by(.cycles) | .kernel_only)' with.json
expect_cause 'short trips' 2
expect_match with.txt 'about 3\.0 iterations each time'
