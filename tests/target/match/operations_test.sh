# Operations of one's own, from the assembler to kernels and to the library's software floats.
source "$(dirname "$0")/../../harness/checks.sh"
own=(--machine "$HERE/own.ini")

# Sequential assembly waits for an operation's own latency, and the simulator checks it.
cat >start.s <<'TEXT'
    .globl main
main:
    li r1, 0x30002
    li r2, 0x50004
    DOT2 r3, r1, r2, r0
    add r1, r3, -23
    ret
TEXT
slotwise cc "${own[@]}" start.s -o start.elf 2>said.txt
expect_match said.txt "warning: the operation 'mix' was never selected"
expect_no_match said.txt "'dot2'"
slotwise run --quiet start.elf 2>/dev/null
slotwise objdump start.elf >start.txt
expect_match start.txt 'dot2 r3, r1, r2, r0'
printf '.globl main\nmain:\n{ dot2 r3, r1, r2, r0 }\n{ nop }\n{ nop }\n{ add r1, r3, 0 }\nret\n' >early.s
slotwise cc "${own[@]}" -w early.s -o early.elf
expect_error 1 hazard slotwise run early.elf
for line in 'mix r1, r2, r3' 'mix r1, 5' 'vmix v1, r2' 'dot2 r1, r2, r3'; do
    echo "$line" >bad.s
    expect_error 1 'bad.s:1.*has no form with these operands' slotwise cc "${own[@]}" -c bad.s
done
echo '{ mix r1, r2 }' >bad.s
expect_error 1 'slot 0 .* has no crypto unit' slotwise cc "${own[@]}" -c bad.s

# The reference run has none of the operations, so it checks each against its expression.
cat >kernel.cl <<'TEXT'
kernel void scramble(global uint *x, global float *y)
{
    const int i = get_global_id(0);
    const uint v = x[i];
    x[i] = __op_swap(((v << 4 ^ v >> 5) + v) ^ __op_dot2(v, 77, i));
    y[i] = y[i] * y[i] + 0.25f;
}
TEXT
printf '[launch]\nsource = kernel.cl\nglobal = 256\n[args]\n' >kernel.ini
printf 'x = uint[256] random(0, 4294967295)\ny = float[256] random(-9, 9)\n' >>kernel.ini
printf '[machine]\nbase = %s\n[operation round]\ncomputes = a & b ? a + 32 : a\n' "$HERE/own.ini" >fields.ini
slotwise run kernel.ini --machine fields.ini --method wfv --quiet --stats stats.json 2>/dev/null
expect_equal "$(jq -c '[.check, .operations.vmix, .operations.vdot2, .operations.swap]' stats.json)" '["pass",64,64,256]'
expect_equal "$(jq '.operations.vround > 0 and ([.operations[]] | add) == .ops' stats.json)" true "the use of vround in software floats"
jq -r '.warnings[]' stats.json >warnings.txt
expect_match warnings.txt "'q31' was never selected"
expect_no_match warnings.txt "'(mix|swap|round)'"

# A kernel's products and sums are fused only on request.
for flag in -w -cl-mad-enable -cl-fast-relaxed-math; do
    slotwise cc "${own[@]}" --set mac=yes --set fpu.slots=2 $flag -S kernel.cl -o kernel.s
    if [[ $flag == -w ]]; then expect_no_match kernel.s 'ffma [rv]'; else expect_match kernel.s 'ffma [rv]'; fi
done

OPERATIONS=2 "$SLOTWISE_SOURCE/tests/campaigns/operations.sh" 1 13 >campaign.txt
expect_match campaign.txt '^selected in 2 of 2'
