# Lane use, on assembly whose right value can be counted, and in long runs on every engine.
source "$(dirname "$0")/helpers.sh"

# expect_lanes USED ALL ASSEMBLY: the lanes of the operations, which follow two loads of a mask in
# v0 that is on in lane 0 alone, and of data in v1. The loads are left out of the count.
expect_lanes() {
    cat >lanes.c <<C
int data[12] = {-1, 0, 0, 0, 5, 6, 7, 8};
int main(void)
{
    __asm__ volatile("vlw v0, [%0]\nvlw v1, [%0 + 16]\nvsw v0, [%0]\nvsw v1, [%0 + 16]\n$3\n"
                     "vsw v0, [%0]\nvxor v2, v0, v0\nvsw v2, [%0]\nvadd v3, v2, 0\nvsw v3, [%0]"
                     :: "r"(data) : "memory");
}
C
    slotwise cc -O1 --machine urisc-simd lanes.c -o lanes.elf
    slotwise run lanes.elf -q --stats stats.json
    holds ".[0] | (.lane_use * 4 * .vector_ops | round) == 36 + $1 and 4 * .vector_ops == 36 + $2" stats.json
}
expect_lanes 8 8 'vadd v2, v1, 1\nvsw v2, [%0 + 32]'
expect_lanes 0 4 'vadd v2, v1, 1'
expect_lanes 3 12 'vadd v2, v1, 1\nvmul v2, v2, v2\nvsw v2, [%0 + 32] if v0'
expect_lanes 12 16 'vadd v2, v1, 1\nvmul v3, v1, v1\nvsel v2, v0, v2, v3\nvsw v2, [%0 + 32]'
expect_lanes 9 12 'vadd v2, v1, 1\nvdup v2, v2, 3\nvsw v2, [%0 + 32]'

# A run that is too long to be watched whole is sampled, at the same places in every engine, and
# watching changes neither its results nor its cycles.
ITEMS=512 launch_file divergence 'period = 4'
options=(divergence.ini --machine urisc-simd --method wfv --reference none --set memory.dram.latency=1)
slotwise run "${options[@]}" --dump out=unwatched.bin >unwatched.txt
for engine in blocks jit reference; do
    slotwise run "${options[@]}" -q --engine $engine --stats $engine.json --dump out=$engine.bin
    cmp blocks.json $engine.json && cmp unwatched.bin $engine.bin || fail "$engine differs"
done
expect_match unwatched.txt "^cycles +$(jq .cycles jit.json)\$"
ITEMS=64 launch_file divergence 'period = 4'
slotwise run "${options[@]}" -q --stats whole.json --profile profile.json
holds 'map(.lane_use_sampled) == [true, false] and (.[0].lane_use - .[1].lane_use | fabs) < 0.01' \
    jit.json whole.json

# One work-item in four makes 100 or 101 iterations, and the others make one.
line=$(grep -n 'x >> 3' "$HERE/causes.cl" | tail -n 1 | cut -d : -f 1)
holds ".[0].lines[] | select(.line == $line) | .lane_use > 0.25 and .lane_use < 0.31" profile.json

launch_file slots
slotwise run slots.ini -q --stats stats.json
holds '.[0].lane_use > 0.99' stats.json
slotwise run slots.ini -q --machine vliw4 --stats stats.json
holds '.[0].lane_use == null' stats.json

# A value is followed as its register rotates.
launch_file mul
slotwise run mul.ini -q --set rotating_registers=yes --disable unroll-loops --stats stats.json
holds '.[0] | .lane_use > 0.95 and any(.loops[]; .cycles > 0 and .rotating_vector > 0)' stats.json
