#!/usr/bin/env bash
# Library members are compiled once for each machine, by any number of processes at a time.
source "$(dirname "$0")/../../harness/checks.sh"
export SLOTWISE_CACHE_DIR=$PWD/cache

entries() {
    find cache -type f -printf '%i %p\n' | sort -k 2
}

cat >copy.c <<'C'
#include <string.h>
int main(int argc, char **argv) { char name[64]; memcpy(name, argv[0], argc); return name[0] != 'p'; }
C
for i in 1 2 3 4; do
    slotwise cc copy.c -o program$i &
    jobs+=($!)
done
for job in "${jobs[@]}"; do wait "$job"; done
slotwise run program1
for i in 2 3 4; do cmp program1 program$i; done

entries >before
expect_at_most "$(wc -l <before)" 12 "the number of members for a program with no stdio"
slotwise cc copy.c -o again
expect_equal "$(entries)" "$(cat before)" "the cache after a second link"

slotwise cc copy.c --set mul.latency=7 -o other
expect_equal "$(entries | wc -l)" $((2 * $(wc -l <before))) "the entries for two machines"

while read -r _ entry; do
    printf damage | dd of="$entry" bs=1 seek=60 conv=notrunc status=none
done <before
slotwise cc copy.c -o repaired
cmp program1 repaired

SLOTWISE_CACHE_DIR=$PWD/copy.c/impossible slotwise cc copy.c -o uncached
cmp program1 uncached
