source "$(dirname "$0")/../../harness/checks.sh"

# Each view adds up to the totals, cost by cost, and those are the run's own figures.
expect_sums() {
    expect_equal "$(jq -c '.total as $total | [("functions", "loops", "lines", "words") as $view |
        .[$view] as $rows | $total | to_entries[] | . as $cost |
        select(([$rows[][$cost.key]] | add) != $cost.value) | "\($view) \($cost.key)"]' profile.json)" '[]'
    expect_equal "$(jq -c '.slots as $slots | .total | [.cycles, .words, .ops, .memory_stalls, .active_lanes,
        [.["slot\(range($slots))_ops"]]]' profile.json)" \
        "$(jq -c "$1"' | [.cycles, .words, .ops, .memory_stalls, .active_lanes, .slot_ops]' stats.json)"
    expect_equal "$(jq '.slots * .total.words - (.total | .ops + .empty_latency + .empty_busy +
        .empty_idle)' profile.json)" 0 'the slots with no cause'
    expect_equal "$(awk '/^0x/ { cycles += $3 } END { print cycles }' callgrind.out)" \
        "$(jq .total.cycles profile.json)" "callgrind's cycles"
}
outputs=(--stats stats.json --profile profile.json --profile callgrind.out --profile profile.txt)

slotwise run life --param size=16 --method wfv --set memory.dram.latency=3 --set branch.penalty=1 \
    "${outputs[@]}" >figures.txt
expect_sums .
expect_equal "$(jq '.total | .active_lanes > 0 and .active_lanes < .masked_lanes' profile.json)" true
expect_match profile.txt '^ +[0-9]+ +[0-9.]+% +[0-9]+ +[0-9]+ +[0-9]+ +neighbours \+= board'

mkdir source build
cat >source/marked.c <<'TEXT'
#include <slotwise.h>
volatile int factor = 3, product = 1;
__attribute__((noinline)) static void multiply(int count)
{
#pragma nounroll
    for (int i = 0; i < count; i++)
        product = product * factor;
}
int main(void)
{
    multiply(5000);
    for (int round = 0; round < 2; round++) {
        slotwise_region_begin();
        multiply(100);
        slotwise_region_end();
    }
}
TEXT
cd build
slotwise cc -g -O2 --machine vliw4 "$SCRATCH/source/marked.c" -o marked.elf
slotwise run marked.elf "${outputs[@]}" 2>figures.txt
expect_sums .region
expect_equal "$(jq -c '.functions[0] | [.function, .mul_ops, .empty_latency > 0]' profile.json)" \
    '["multiply",200,true]'
expect_equal "$(jq -c '[.lines[] | select(.mul_ops > 0) | .line]' profile.json)" '[7]'
expect_equal "$(jq -r '.loops[0] | "\(.file):\(.line)"' profile.json)" "$SCRATCH/source/marked.c:6"
