#!/usr/bin/env bash
# slotwise sched: its answers, its errors, plug-ins, and graphs exported from a program.
source "$(dirname "$0")/../../harness/checks.sh"

cat >loop.json <<'END'
{"ops":   [{"name": "a", "unit": "load"}, {"name": "b", "unit": "mul"}],
 "edges": [{"from": 0, "to": 1, "latency": 2, "distance": 0},
           {"from": 1, "to": 1, "latency": 3, "distance": 1}]}
END
cc -shared -fPIC -I"$SLOTWISE_BUILD/include" "$SLOTWISE_SOURCE/sched/plugin/example_scheduler.c" \
    -o example.so
for scheduler in auto sms ims exact list ./example.so; do
    slotwise sched loop.json --sched $scheduler >answer
    expect_match answer '^\{"ii": 3, "res_mii": 1, "rec_mii": 3, "optimal": true, "time": \[0, 2\]'
done
slotwise sched loop.json --block --dot loop.dot >answer
expect_match answer '"optimal": true.*"length": 3'
expect_match loop.dot '^digraph'

{ printf '\xef\xbb\xbf// by hand\r\n' && sed 's/"load"/" LOAD"/; s/$/\r/' loop.json; } >saved.json
expect_equal "$(slotwise sched saved.json)" "$(slotwise sched loop.json)"

# Two branches exactly two words apart would share a word at II 2, which both bounds allow.
cat >tight.json <<'END'
{"ops": [{"unit": "branch"}, {"unit": "branch"}],
 "edges": [{"from": 0, "to": 1, "latency": 2}, {"from": 1, "to": 0, "latency": 2, "distance": 2}]}
END
slotwise sched tight.json --sched exact >answer
expect_match answer '"ii": 3, "res_mii": 2, "rec_mii": 2, "optimal": true.*"proved optimal"'
slotwise sched tight.json --sched ims >answer
expect_match answer '"ii": 3, .*"optimal": false.*"best found"'

# At II 1, the first result is read after 2 words and the second after 5.
cat >pair.json <<'END'
{"ops": [{"unit": "load", "writes": ["scalar", "vector"]}, {"unit": "alu"}, {"unit": "alu"}],
 "edges": [{"from": 0, "to": 1, "latency": 2, "value": true},
           {"from": 0, "to": 2, "latency": 5, "value": true, "result_index": 1}]}
END
slotwise sched pair.json >answer
expect_match answer '"ii": 1, .*"max_live_scalar": 2, "max_live_vector": 5'
sed 's/"result_index": 1/"result_index": 2/' pair.json >bad.json
expect_error 2 "^bad.json:3: error: .*'result_index' must be .* 0 to 1, not 2" slotwise sched bad.json

refuses() {
    sed "$1" loop.json >bad.json
    expect_error 2 "$2" slotwise sched bad.json
}
refuses 's/"distance": 1/"distance": 0/' "^bad.json:3: error: .*cycle of distance zero: op 1 'b'"
refuses 's/"mul"/"mull"/' "^bad.json:1: error: ops\[1\]: unknown unit 'mull'.*'mul'"
refuses 's/"mul"/"fpu"/' '^bad.json:1: error: .*has no fpu unit'
refuses 's/"from": 0/"from": 2/' "^bad.json:2: error: edges\[0\]: 'from' must be .* 0 to 1, not 2"
refuses 's/"latency": 3/"latancy": 3/' "^bad.json:3: error: .*did you mean 'latency'"
refuses 's/}]}/}]/' '^bad.json:[34]: error: not valid JSON'
refuses 's/{"ops"/{"version": 99, "ops"/' 'format version 99'
expect_error 2 "unknown scheduler 'smss'" slotwise sched loop.json --sched smss
expect_error 2 'no such scheduler plug-in' slotwise sched loop.json --sched ./missing.so

plug_in() {
    cc -shared -fPIC -I"$SLOTWISE_BUILD/include" -x c - -o "$1" <<END
#include <slotwise_scheduler.h>
bool slotwise_schedule(const SlotwiseLoop *loop, int ii, int *time, int *slot)
{
    for (int op = 0; op < loop->op_count; op++)
        time[op] = op, slot[op] = __builtin_ctz(loop->ops[op].slots);
    return $2;
}
END
}
plug_in hasty.so true
plug_in idle.so false
expect_error 1 "^./hasty.so: error: invalid schedule at II 3: op 1 'b' comes 1 words after op 0" \
    slotwise sched loop.json --sched ./hasty.so
expect_error 1 'hasty.so.*invalid schedule' slotwise run cldemo --machine vliw4 --sched ./hasty.so
slotwise sched loop.json --sched ./idle.so >answer
expect_match answer '"none found"'

# A loop for which no schedule is found is left exactly as it was.
echo 'void f(int *restrict a, int *b, int n) { while (n--) *a++ = *b++ * 77; }' >scale.c
for scheduler in ./idle.so list sms; do
    slotwise cc -O2 -S --machine vliw4 --sched $scheduler scale.c -o - |
        sed '/slotwise.loops/,$d' >"${scheduler#./}.s"
done
cmp idle.so.s list.s || fail "a loop with no schedule was changed"
expect_different sms.s list.s "sms did not pipeline the loop"

slotwise explain power4 --detail --machine vliw4 --graphs graphs --dot graphs >report
read -r id ii < <(sed -n 's/^loop \([^ :]*\).*/\1/p; s/.*pipelined by .*: II \([0-9]*\).*/\1/p' report |
    head -n 2 | xargs)
slotwise sched "graphs/$id.json" --machine vliw4 --sched exact >answer
expect_match answer "^\{\"ii\": $ii, .*\"optimal\": true"
expect_match "graphs/$id.dot" '^digraph'

# 2,000 operations in forty recurrences, each of which feeds the next.
awk 'BEGIN {
    split("alu load mul alu store", units)
    printf "{\"ops\": ["
    for (i = 0; i < 2000; i++) printf "%s{\"unit\": \"%s\"}", i ? "," : "", units[i % 5 + 1]
    printf "], \"edges\": ["
    for (i = 1; i < 2000; i++) {
        printf "%s{\"from\": %d, \"to\": %d, \"latency\": 2}", (i > 1 ? "," : ""), i - 1, i
        if (i % 50 == 49) printf ",{\"from\": %d, \"to\": %d, \"latency\": 1, \"distance\": 1}", i, i - 49
    }
    print "]}"
}' >large.json
for scheduler in sms ims exact; do
    slotwise sched large.json --sched $scheduler >answer
    expect_match answer '^\{"ii": 5[0-2][0-9], "res_mii": 500, "rec_mii": 99,'
done
