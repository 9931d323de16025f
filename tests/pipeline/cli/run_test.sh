# slotwise run and explain, on launch files of a user's own.
source "$(dirname "$0")/../../harness/checks.sh"

mkdir -p 'my kérnels/headers'
cd 'my kérnels'
echo '#define ADDED 5' >headers/added.h
cat >step.cl <<'END'
#include "added.h"
typedef struct { int low, high; } Range;
kernel void advance(global const int *from, global int *to, Range range)
{
    const int i = get_global_id(0);
    to[i] = clamp(from[i] * FACTOR + ADDED, range.low, range.high);
}
END
cat >step.ini <<'END'
[params]
factor = 2
[launch]
source = step.cl
global = 64
local = 8
options = -I headers -DFACTOR=${factor}
repeat = 3
swap = from to
[args]
from = int[64] iota
to = int[64] zero
range = int[2] values(0, 500)
END
cd ..
launch='my kérnels/step.ini'
ints() { od -An -v -td4 -j "$((4 * $2))" -N4 "$1" | tr -d ' '; }

slotwise run "$launch" --stats stats.json --dump from=from.bin --trace trace.csv >figures.txt
expect_equal "$(ints from.bin 1) $(ints from.bin 63)" "43 500" "the results after three swaps"
expect_match figures.txt '^check +pass \(unoptimized scalar run\)$'
expect_equal "$(jq -c '[.version, .machine, .check, .wg, (.launches | length)]' stats.json)" \
    '[1,"vliw4-simd","pass","8",3]'
expect_equal "$(jq '(.slot_ops | add) == .ops and ([.launches[].cycles] | add) == .cycles and
    (.ops / (4 * .words) - .occupancy | fabs) < 1e-9 and .code_size > 0 and
    ([.loops[].cycles] | add // 0) <= .cycles' stats.json)" true "whether the figures add up"
expect_equal "$(jq -r '.inputs[]' stats.json | grep -c 'step.ini$\|step.cl$\|added.h$')" 3
expect_equal "$(head -n 1 trace.csv)" cycle,pc,slot,unit,reads,writes,text
expect_equal "$(($(wc -l <trace.csv) - 1))" "$(jq .ops stats.json)" "the rows of the trace"
expect_equal "$(($(tail -n 1 trace.csv | cut -d, -f1) + 1))" "$(jq .cycles stats.json)" \
    "the trace's last cycle"

slotwise run "$launch" --param=factor=3 --wg 16 --machine urisc --dump from=- --stats stats.json \
    >from.bin 2>figures.txt
expect_equal "$(ints from.bin 1) $(jq -r '"\(.wg) \(.cycles == .ops)"' stats.json)" "92 16 true"

# An expected file is checked, and a wrong one fails with its figures kept.
slotwise run "$launch" -q --dump from='my kérnels/expected.bin'
printf '[check]\nfrom = file(expected.bin)\nreference = none\n' >>"$launch"
expect_equal "$(slotwise run "$launch" -q --stats - | jq -r '"\(.check) \(.reference)"')" \
    "pass expected file"
expect_error 1 'step.ini:15: error: check failed: from\[0\] is 65, but the expected file has 35' \
    slotwise run "$launch" --param factor=3 --stats stats.json
expect_equal "$(jq -r .check stats.json)" fail

# A reference program that disagrees.
printf '#!/bin/sh\nexit 0\n' >idle
chmod +x idle
expect_error 1 "check failed: to\[0\] is 15, but the host program 'idle' has 0" \
    slotwise run "$launch" --reference ./idle
expect_equal "$(slotwise run "$launch" -q --reference opencl:pocl --stats - |
    jq -r '"\(.check) \(.reference)"')" \
    "pass expected file and OpenCL platform 'Portable Computing Language'"

expect_equal "$(slotwise run cldemo -q --stats - | jq -r '"\(.check) \(.reference)"')" \
    "pass C reference"
slotwise explain cldemo --detail --graphs graphs >explanation.txt
expect_match explanation.txt '^kernel cldemo, in groups of 8$'
expect_match explanation.txt '^loop .* at .*cldemo.cl:[0-9]+: [0-9]+ cycles'
expect_match explanation.txt 'pipelined by [a-z]+: II [0-9]+'
expect_match explanation.txt '\| vmul'
graphs=(graphs/*.json)
expect_equal "$(slotwise sched "${graphs[0]}" | jq '.ii >= .res_mii')" true

expect_error 2 'step.ini:5: error: the group size 3 does not divide the range 64' \
    slotwise run "$launch" --wg 3
expect_error 2 "did you mean 'cldemo'" slotwise run cldmeo
expect_error 2 "did you mean 'vliw4'" slotwise run cldemo --machine vlwi4
expect_error 2 "did you mean 'wfv'" slotwise run cldemo --method wvf
expect_error 2 "did you mean 'sms'" slotwise run cldemo --sched smss --dry-run
expect_error 2 "has no parameter 'facter'; did you mean 'factor'" \
    slotwise run "$launch" --param facter=1
expect_error 2 "there is no buffer 'form'" slotwise run "$launch" --dump form=x.bin
expect_error 2 'cannot write it' slotwise run "$launch" --stats /dev/full
expect_error 2 'cannot write it' slotwise run "$launch" --trace /dev/full
expect_error 1 'max-cycles' slotwise run cldemo --max-cycles 100

run_kernel() {
    printf 'kernel void k(global int *a)\n{\n%s\n}\n' "$1" >k.cl
    printf '[launch]\nsource = k.cl\nglobal = 16\nlocal = 8\n[args]\na = int[16] iota\n' >k.ini
    slotwise run k.ini
}
expect_error 1 "^k.cl:3:[0-9]+: error: expected ';'" run_kernel 'a[0] = 1'
expect_error 1 "k.cl:3: error: .*'a'" run_kernel 'a[get_global_id(0) + 1] = 1;'
expect_error 1 '^k.cl:3: error: only some work-items of a group reach this barrier' \
    run_kernel 'if (a[get_global_id(0)] < 3) barrier(CLK_LOCAL_MEM_FENCE); barrier(0);'
# This one runs out of its buffer if the whole group follows any one work-item round the loop.
expect_error 1 '^k.cl:[34]: error: only some work-items of a group reach this barrier' \
    run_kernel 'for (int i = 0; i != a[get_local_id(0)] + 1; i++) { barrier(CLK_GLOBAL_MEM_FENCE);
        a[8 + get_local_id(0) - i] = a[15 - i] + 1; } barrier(0);'
run_kernel 'if (get_global_id(0) == 9) printf("item %d\n", a[9]);' >output.txt
expect_equal "$(grep -c '^item 9$' output.txt)" 1 "how often the kernel printed"
