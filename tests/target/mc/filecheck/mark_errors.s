# RUN: printf '[machine]\nbase = vliw4\nhardware_loops = 1\nrotating_registers = yes\npredication = yes\n' >%t.ini
# RUN: LD_PRELOAD=%lib/liburisc.so not llvm-mc -triple=urisc-unknown-elf -mcpu=%t.ini %s \
# RUN:     2>&1 >/dev/null | FileCheck %s --implicit-check-not=error:

top:
# CHECK: [[@LINE+1]]:1: error: {{.*}} has no loop counter 1
loop 1, r3
# CHECK: [[@LINE+1]]:3: error: 'endloop' takes no slot; write it behind the word's '}'
{ endloop 0, top }
{ j top }
# CHECK: [[@LINE+1]]:1: error: a word that ends a loop cannot have another branch
endloop 0, top
# CHECK: [[@LINE+1]]:1: error: 'stages' must follow a conditional branch or the end of a loop
stages r1, r2
# CHECK: [[@LINE+1]]:1: error: r0 and r12 to r15 do not rotate
rotate r1, sp
{ beq r1, r2, top }
rotate r1, r4
# CHECK: [[@LINE+1]]:1: error: a word takes only one mark of each kind
rotate r5, r6
# CHECK: [[@LINE+1]]:1: error: a stage predicate cannot rotate as well
stages r4, r5
# CHECK: [[@LINE+1]]:2: error: 'nop' and the marks take no guard
(r1) rotate r1, r2
