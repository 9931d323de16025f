# Each call is timed by itself: through pointers, as a tail call, in recursion and past longjmp.
source "$(dirname "$0")/../../harness/checks.sh"

cat >calls.c <<'C'
#include <setjmp.h>
#define APART __attribute__((noinline))
volatile int sink;
jmp_buf back;
APART void work(int count) { for (int i = 0; i < count; i++) sink = i; }
APART void cheap(void) { work(10); sink = 0; }
APART void dear(void) { work(2000); }
APART void descend(int depth) { if (depth) descend(depth - 1); sink = depth; }
APART void escape(void) { longjmp(back, 1); }
void (*volatile pointer)(void) = cheap;
int main(void)
{
    if (!setjmp(back))
        escape();
    for (int i = 0; i < 3; i++)
        pointer();
    dear();
    descend(20);
    return 0;
}
C
slotwise cc -O2 -g --machine vliw4 --set branch.penalty=1 calls.c -o calls.elf
slotwise run calls.elf -q --profile profile.json --profile callgrind.out --profile profile.txt
slotwise run calls.elf -q --profile reference.txt --engine reference
cmp profile.txt reference.txt

holds() {
    jq -e '.total.cycles as $total | .call_graph | INDEX(.function) |
           def call($from; $to): .[$from].callees[] | select(.function == $to); '"$1" profile.json \
        >/dev/null || fail "not $1: $(jq -c .call_graph profile.json)"
}
holds '._start.inclusive_cycles == $total'
holds '[.work, .cheap, .dear, .descend, .escape | .calls] == [4, 3, 1, 21, 1]'
holds 'call("dear"; "work").cycles > 20 * call("cheap"; "work").cycles'
holds 'all(.work, .cheap, .dear, .descend; .inclusive_cycles == .cycles + ([.callees[].cycles] | add // 0))'
holds 'call("main"; "escape").cycles < 100'
expect_match profile.txt '^ +[0-9]+ +3 +-> cheap$'

expect_equal "$(awk '/^fn=/ { caller = $0 } /^cfn=/ { callee = $0 }
                     /^\* \*/ && caller == "fn=dear" && callee == "cfn=work" { print $3 }' callgrind.out)" \
    "$(jq '.call_graph[] | select(.function == "dear") | .callees[0].cycles' profile.json)" "callgrind's call"
