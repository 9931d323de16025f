# Machines with clusters, from the assembler to a sweep.
source "$(dirname "$0")/../../harness/checks.sh"

two=$SLOTWISE_SOURCE/bench/studies/experiments/machines/vliw8-two-clusters.ini
holds() { jq -es "$1" "${@:2}" >/dev/null || fail "not $1: $(jq -c . "${@:2}")"; }
plug_in() { cc -O1 -shared -fPIC -I"$SLOTWISE_BUILD/include" "$1" -o "$2"; }

# The assembler keeps each operation to one cluster.
refused() {
    echo "$2" >bad.s
    expect_error 1 "bad.s:1.*$1" slotwise cc -c bad.s --machine "$two" "${@:3}"
}
refused 'both cluster 0 and cluster 1' 'add r1, c1.r2, 3'
refused 'both cluster 1 and cluster 0' '(c1.r4) add r1, r2, 3' --set predication=yes
refused "slot 0 is in cluster 0, and cannot use another cluster's" '{ add c1.r1, c1.r2, 3 }'
refused 'only the registers of cluster 0' 'rotate c1.r1, c1.r5' --set rotating_registers=yes
refused 'has no cluster 2' 'xcopy c2.r1, r2'
refused 'from one cluster to another' 'xcopy r1, r2'
refused 'cluster 1 of .* has no \[branch\] unit' 'jr c1.r4'

# What objdump and `cc -S` write assembles to the same code, and the debugger knows the names.
cat >sum.s <<'TEXT'
        .globl _start
_start: li c1.r3, 0x12345678
        xcopy c1.r4, r0
        vli c1.v2, 7
        vxcopy v1, c1.v2
        vext r1, v1, 2
        xcopy r2, c1.r0
done:   sys 0
TEXT
simd=(--machine "$two" --set lanes=4)
slotwise cc -nostdlib sum.s -o sum.elf "${simd[@]}"
slotwise objdump sum.elf >listing.s
expect_match listing.s 'vxcopy v1, c1.v2'
expect_match listing.s 'xcopy r2, c1.r0'
printf 'break done\nrun\np/x $c1.r3\np $C1.v2[1] + $r1\np $r3 == $c1.r3\n' >commands.txt
slotwise debug sum.elf <commands.txt >session.txt
expect_match session.txt 'c1.r3 = 0x12345678'
expect_match session.txt ' = 14$'
expect_match session.txt 'r3 = 0$'

cat >scale.c <<'TEXT'
void scale(int *restrict a, const int *restrict b, int k, int n)
{
#pragma clang loop unroll_count(4)
    for (int i = 0; i < n; i++)
        a[i] = b[i] * k + (b[i] >> 3);
}
TEXT
slotwise cc -O2 -S scale.c -o scale.s "${simd[@]}"
expect_match scale.s 'vmul c1\.v'
slotwise cc -O2 -c scale.c -o direct.o "${simd[@]}"
slotwise cc -c scale.s -o assembled.o "${simd[@]}"
for object in direct assembled; do
    slotwise objdump $object.o | sed -nE 's/\.L[0-9]+_/.L/g; /\{/p' >$object.txt
done
expect_match direct.txt 'c1\.v'
diff direct.txt assembled.txt

# Every strategy gives right results, and the work-items share the clusters with no copy.
plug_in "$SLOTWISE_SOURCE/sched/plugin/example_assigner.c" mine.so
slotwise sweep power4 --machine "$two" --assign none,bug,uas,partition,exact,auto,./mine.so \
    --no-baseline --no-plots --no-explain --jobs 1 --out sweep >/dev/null 2>&1
expect_equal "$(grep -c ',pass,' sweep/results.csv)" 7 "the runs that passed"
expect_match sweep/results.csv ',assign,.*,cluster_copies,'
slotwise run power4 --machine "$two" --assign none -q --stats none.json
slotwise explain power4 --machine "$two" --stats auto.json --graphs graphs >explained.txt
holds '.[0].cluster_copies == 0 and (.[0].slot_ops[4:] | add) == 0' none.json
holds '.[1].cycles < 0.55 * .[0].cycles and .[1].cluster_copies == .[1].unit_ops.copy' none.json auto.json
holds '.[0].cluster_copies > 0 and (.[0].loops | max_by(.cycles).cluster_copies) == 0' auto.json

# These prologues set cluster 1's stack pointer, for spills, and are spread as blocks.
slotwise run median --machine "$two" --set 'store.slots=1 3 6 7' --set 'mul.slots=1 2 4 5' -q --stats median.json
holds '.[0].check == "pass"' median.json

# Plug-ins that know nothing of clusters still schedule loops and blocks.
cc -O1 -shared -fPIC -I"$SLOTWISE_SOURCE/tests/released/063d286/plugin" \
    "$SLOTWISE_SOURCE/tests/released/063d286/plugin/example_scheduler.c" -o released.so
plug_in "$SLOTWISE_SOURCE/sched/plugin/example_block_scheduler.c" blocks.so
for scheduler in ./released.so ./blocks.so; do
    slotwise run power4 --machine "$two" --sched $scheduler -q --stats plugged.json
    holds '.[0].check == "pass" and .[0].slot_ops[4] > 1000' plugged.json
done

printf '#include <slotwise_clusters.h>\nbool slotwise_assign(const SlotwiseRegion *region, int *cluster)
{ for (int i = 0; i < region->op_count; i++) cluster[i] = 1; return true; }\n' >all_in_one.c
plug_in all_in_one.c all_in_one.so
expect_error 1 'all_in_one.so.* in cluster 1, which is not among its choices' \
    slotwise run power4 --machine "$two" --assign ./all_in_one.so
expect_error 2 "unknown strategy 'partiton'.*partition" slotwise run power4 --assign partiton

# An exported graph keeps its clusters, and one without gets them.
slotwise sched graphs/*.json --machine "$two" >kept.json
holds 'any(.[]; .cluster | max == 1)' kept.json
jq -n '{ops: [range(6) | {unit: "mul", writes: "scalar"}],
        edges: [range(1; 6) | {from: 0, to: ., latency: 3, value: true}]}' >fan.json
slotwise sched fan.json --machine "$two" --assign exact >fan_answer.json
holds '.[0] | .ii == 2 and .optimal and .cluster_copies == 1 and .copies == [{op: 6, of: 0}]' fan_answer.json
jq '.ops |= [to_entries[] | .value + {cluster: (.key % 2)}]' fan.json >crossed.json
expect_error 2 'crossed.json:[0-9]+: error: edges\[0\]: op 1 cannot read a register of cluster 0' \
    slotwise sched crossed.json --machine "$two"
