# Sequential source is packed and padded for the machine; words in braces stay as they are.
# RUN: slotwise cc --machine vliw4 -c %s -o %t.o
# RUN: slotwise objdump %t.o | FileCheck %s
# RUN: slotwise cc --machine urisc --set mul.latency=2 -x assembler <(head -n 13 %s) -c -o %t.o
# RUN: slotwise objdump %t.o | FileCheck %s --check-prefix ONE-SLOT

f:
    lw r2, [r1]
    lw r3, [r1 + 4]
    mul r1, r2, r3
    add r1, r1, 1
    ret

g:  { add r1, r1, 1 ; mul r2, r2, r2 }
    {
        ret
    }

# CHECK-LABEL: f:
# CHECK-NEXT: { nop ; nop ; lw r3, [r1 + 4] ; lw r2, [r1 + 0] }
# CHECK-NEXT: { nop ; nop ; nop ; nop }
# CHECK-NEXT: { nop ; mul r1, r2, r3 ; nop ; nop }
# CHECK-COUNT-2: { nop ; nop ; nop ; nop }
# CHECK-NEXT: { jr lr ; nop ; nop ; add r1, r1, 1 }
# CHECK-NEXT: g:
# CHECK-NEXT: { add r1, r1, 1 ; mul r2, r2, r2 ; nop ; nop }
# CHECK-NEXT: { jr lr ; nop ; nop ; nop }

# ONE-SLOT: mul r1, r2, r3
# ONE-SLOT-NEXT: nop
# ONE-SLOT-NEXT: add r1, r1, 1
