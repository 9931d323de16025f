# Stock llvm-mc goes on after an error, so one run shows them all.
# RUN: LD_PRELOAD=%lib/liburisc.so not llvm-mc -triple=urisc-unknown-elf -mcpu=vliw4-simd %s \
# RUN:     2>&1 >/dev/null | FileCheck %s

# CHECK: errors.s:[[@LINE+1]]:1: error: there is no operation 'addd', did you mean: add
addd r1, r2, r3
# CHECK: [[@LINE+1]]:13: error: the immediate is out of range: here 'add' takes a number from -8192 to 8191
add r1, r2, 8192
# CHECK: [[@LINE+1]]:13: error: {{.*}} from 0 to 31
shl r1, r2, 32
# CHECK: [[@LINE+1]]:14: error: {{.*}} from -1024 to 1023
sw r1, [r2 + 1024] if r3
# CHECK: [[@LINE+1]]:8: error: 'li' takes an address or a number of 32 bits
li r1, 0x100000000
# CHECK: [[@LINE+1]]:1: error: 'add' has no form with these operands
add r1, r2, v3
# CHECK: [[@LINE+1]]:1: error: vliw4-simd has no [div] unit
div r1, r2, r3
# CHECK: [[@LINE+1]]:1: error: vliw4-simd has no register v16
vadd v16, v1, v2
# CHECK: [[@LINE+1]]:1: error: vliw4-simd has no lane 4
vext r1, v1, 4
# CHECK: [[@LINE+1]]:1: error: vliw4-simd has no gather or scatter
vlw v1, [r1 + v2 << 2]
# CHECK: [[@LINE+1]]:3: error: hazard: slot 0 of vliw4-simd has no load unit for 'lw'
{ lw r1, [r2] }
# CHECK: [[@LINE+1]]:27: error: a word of vliw4-simd has only 4 slots
{ nop ; nop ; nop ; nop ; nop }
# CHECK: [[@LINE+1]]:11: error: expected ']'
lw r1, [r2
