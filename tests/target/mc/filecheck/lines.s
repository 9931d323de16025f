# Each operation keeps its own source line, in any section, however words are packed.
# RUN: slotwise cc --machine vliw4 -c %s -o %t.o
# RUN: slotwise cc --machine vliw4 -nostdlib %t.o -o %t.elf
# RUN: slotwise objdump --lines %t.elf | FileCheck %s

    .globl _start
_start:
    lw r2, [r1]         # CHECK: lines.s:[[@LINE]]
                        # CHECK-NEXT: lw r2
    j other             # CHECK: lines.s:[[@LINE]]
                        # CHECK-NEXT: j other
    .section .text.other, "ax"
other:
    {
        ret             # CHECK: lines.s:[[@LINE]]
    }                   # CHECK-NEXT: jr lr
