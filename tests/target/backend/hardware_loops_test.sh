# Hardware loops and rotation change what a loop costs, and nothing that it computes.
source "$(dirname "$0")/../../harness/checks.sh"

cc -O0 "$HERE/counted_loops.c" -o host
./host | od -An -tu4 -w32 >expected.txt

ALL=(--set hardware_loops=2 --set rotating_registers=yes --set predication=yes)
while read -ra options; do
    slotwise cc --verify "${ALL[@]}" "${options[@]}" "$HERE/counted_loops.c" -o loops.elf
    slotwise run --quiet loops.elf | od -An -tu4 -w32 >actual.txt
    diff expected.txt actual.txt || fail "wrong with ${options[*]}"
done <<'END'
--machine vliw4-simd -O2
--machine vliw4-simd -Os
--machine vliw4 -O2 --set post_increment=yes --heuristic compact-loop-price=10
--machine vliw4-simd -O2 --sched llvm
--machine vliw4-simd -O2 --sched ims --heuristic compact-loop-price=10 --disable unroll-loops
--machine vliw4-simd -O2 --sched sms --heuristic compact-loop-price=10 --disable hardware-loops
END

cat >scale.c <<'END'
void scale(int *restrict to, const int *restrict from, int count, int factor)
{
    for (int i = 0; i < count; i++)
        to[i] = from[i] * factor;
}
END
# assembly OPTION...: of scale.c, into scale.s. That, and the listing of the object, must assemble to
# what the compiler writes itself.
assembly() {
    local compile=(slotwise cc -O2 --disable unroll-loops --heuristic compact-loop-price=1 "$@")
    "${compile[@]}" -S scale.c -o scale.s
    "${compile[@]}" -c scale.c -o direct.o
    "${compile[@]}" -c scale.s -o assembled.o
    slotwise objdump direct.o >listing.s
    "${compile[@]}" -c listing.s -o listed.o
    for object in direct assembled listed; do
        llvm-objcopy -O binary --only-section='.text*' $object.o $object.bin
    done
    test -s direct.bin
    cmp direct.bin assembled.bin
    cmp direct.bin listed.bin
}

# With one slot, the loop has no branch and no counter of its own.
assembly --machine urisc --set hardware_loops=1
FileCheck --input-file scale.s <(printf '%s\n' 'CHECK: loop 0, r' 'CHECK: [[TOP:.LBB[0-9_]+]]:' \
    'CHECK-NOT: bne' 'CHECK: endloop 0, [[TOP]]')

# A nest takes the counters from the inside out, as far as they go. A loop with a call takes none.
cat >nest.c <<'END'
void visit(int);
void nest(int *data, int size)
{
    for (int i = 0; i < size; i++)
        for (int j = 0; j < size; j++)
            for (int k = 0; k < size; k++)
                data[k] += i * j;
}
void calls(int count)
{
    for (int i = 0; i < count; i++)
        visit(i);
}
END
slotwise cc -O1 --machine urisc --set hardware_loops=2 -S nest.c -o nest.s
FileCheck --input-file nest.s <(printf '%s\n' 'CHECK-LABEL: nest:' 'CHECK: loop 1, r' 'CHECK: loop 0, r' \
    'CHECK: {{(end|exit)}}loop 0' 'CHECK: {{(end|exit)}}loop 1' 'CHECK: {{b(ne|eq)}}' 'CHECK-LABEL: calls:' \
    'CHECK-NOT: loop {{[01]}},' 'CHECK: .size')

# Rotation alone writes the kernel once.
assembly --machine vliw4 --set rotating_registers=yes
expect_match scale.s '^\s*rotate r'
expect_no_match scale.s 'kernel 2'

# With everything, each operation of the loop stands once.
assembly --machine vliw4 "${ALL[@]}" --set stop_bits=yes
expect_match scale.s '^\s*stages r'
grep -E '^\s*[{a-z]' scale.s >words.s
for operation in mul endloop; do
    expect_equal "$(grep -ow $operation words.s | wc -l)" 1 "the number of '$operation'"
done
