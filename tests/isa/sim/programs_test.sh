# Compiled programs in every engine, and the files that they may use.
source "$(dirname "$0")/../../harness/checks.sh"

programs=$SLOTWISE_SOURCE/bench/programs
for machine in urisc vliw4-simd; do
    # Long enough for `auto` to translate.
    slotwise cc --machine $machine -O2 -DREPEATS=100 "$programs"/{recursion.c,harness/repeat.c} -o a.elf
    for engine in reference auto blocks jit; do
        slotwise run a.elf --engine $engine --stats $engine.json >$engine.out 2>figures.txt
        cmp reference.json $engine.json && cmp reference.out $engine.out ||
            fail "$engine differs on $machine"
    done
done

mkdir work data
echo text >data/in.txt
cd work
cat >opener.c <<'TEXT'
#include <fcntl.h>
int main(int argc, char **argv) { return open(argv[argc - 1], O_RDONLY) < 0 ? 7 : 0; }
TEXT
slotwise cc --machine urisc opener.c -o opener.elf
expect_error 0 cycles slotwise run opener.elf -- opener.c
expect_error 7 "may not use '../data/in.txt'.*--allow" slotwise run opener.elf -- ../data/in.txt
expect_error 0 cycles slotwise run opener.elf --allow ../data -- ../data/in.txt

slotwise run opener.elf --trace trace.csv --stats stats.json -- opener.c 2>figures.txt
expect_equal "$(head -n 1 trace.csv)" cycle,pc,slot,unit,reads,writes,text
expect_equal $(($(wc -l <trace.csv) - 1)) "$(jq .ops stats.json)" "the trace's rows"
