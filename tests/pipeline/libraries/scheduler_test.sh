# The libraries get the program's scheduler, so that a comparison of schedulers covers all its code.
source "$(dirname "$0")/../../harness/checks.sh"

cat >copy.c <<'C'
#include <string.h>
char from[999], to[999];
int main(int argc, char **argv) { memcpy(to, from, sizeof from - argc); return to[0]; }
C

# pipeliners SCHEDULER: who pipelined the loops of memcpy.
pipeliners() {
    slotwise cc -O2 --machine vliw4 --sched "$1" copy.c -o copy.elf
    slotwise run -q copy.elf --stats copy.json
    jq -r '[.loops[] | select(.function == "memcpy" and .ii > 0) | .scheduler] | unique | join(" ")' \
        copy.json
}
expect_equal "$(pipeliners ims)" ims "the pipeliners under ims"
expect_equal "$(pipeliners list)" "" "the pipeliners under list"
