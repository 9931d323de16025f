# Assembly and listings say which part of a pipelined loop each word is, and each operation's stage.
source "$(dirname "$0")/../../harness/checks.sh"

cat >cube.c <<'C'
void cube(int *restrict a, const int *restrict b, int n)
{
    for (int i = 0; i < n; i++)
        a[i] = b[i] * b[i] * b[i];
}
int a[64], b[64];
int main(int argc, char **argv) { __asm__ volatile("nop"); cube(a, b, 64 * argc); return 0; }
C
tags_in() { grep -oE '# (prologue|kernel|epilogue).*' "$1"; }

for setting in stop_bits=no stop_bits=yes hardware_loops=1; do
    options=(-O2 -fno-inline --machine vliw4 --set $setting --disable unroll-loops)
    slotwise cc "${options[@]}" -S cube.c -o cube.s
    slotwise cc "${options[@]}" -c cube.c -o cube.o
    slotwise cc "${options[@]}" cube.s -o cube.elf
    slotwise objdump cube.o >object.s
    slotwise objdump cube.elf --function cube >program.s
    tags_in cube.s >tags.txt
    expect_equal "$(tags_in object.s)" "$(cat tags.txt)" "the tags of the object"
    expect_equal "$(tags_in program.s)" "$(cat tags.txt)" "the tags of the program"
    expect_equal "$(grep -oE '[a-z]+' tags.txt | grep -v stage | uniq | head -n 3 | xargs)" \
        'prologue kernel epilogue' "the order of the parts"

    # Each copy of the kernel is II words, with every operation of an iteration and every stage.
    slotwise run cube.elf -q --stats stats.json
    read -r ii stages ops < <(jq -r '.loops[] | select(.function == "cube") |
                                     "\(.ii) \(.stages) \(.iteration_ops)"' stats.json)
    ((stages > 2)) || fail "the loop has only $stages stages"
    for copy in $(grep -oE 'kernel [0-9]+' tags.txt | cut -d ' ' -f 2 | sort -u); do
        grep -E "kernel $copy(,|\$)" tags.txt >copy.txt
        expect_equal "$(wc -l <copy.txt)" "$ii" "the words of copy $copy"
        cut -s -d , -f 2 copy.txt | grep -oE '[0-9]+' | sort -n >stages.txt
        expect_equal "$(wc -l <stages.txt) $(head -n 1 stages.txt) $(tail -n 1 stages.txt)" \
            "$ops 0 $((stages - 1))" "the operations, first and last stage of copy $copy"
    done
done
