# Each spelling of an operation, as stock llvm-mc prints and encodes it.
# RUN: LD_PRELOAD=%lib/liburisc.so llvm-mc -triple=urisc-unknown-elf -mcpu=urisc-simd \
# RUN:     -show-encoding %s | FileCheck %s

    add r1, r2, r3          # CHECK: add r1, r2, r3 {{ *}}# encoding: [0x41,0x0c,0x00,0x01]
    ADD R1, SP, -1          # CHECK: add r1, sp, -1 {{ *}}# encoding: [0xe1,0xfd,0xff,0x10]
    and r1, r14, 0xffffff00 # CHECK: and r1, lr, -256
    sub r1, 3 * 4, fp       # CHECK: sub r1, 12, r13
    mov r1, r2              # CHECK: add r1, r2, 0
    ret                     # CHECK: jr lr
    bgt r1, r2, there       # CHECK: blt r2, r1, there
there:
    li r1, 262143           # CHECK: li r1, 262143
    li r1, there + 4        # CHECK: lui r1, %hi(there+4)
                            # CHECK: add r1, r1, %lo(there+4)
    lw r1, [r2]             # CHECK: lw r1, [r2 + 0]
    lw r1, [r2 - 8]         # CHECK: lw r1, [r2 + -8]
    lbu r1, [r2 + r3]       # CHECK: lbu r1, [r2 + r3 << 0]
    sh r1, [r2 + 6] if r3   # CHECK: sh r1, [r2 + 6] if r3
    vadd v1, v2, r3         # CHECK: vadd v1, v2, r3
    vlw v1, [r2 + r3 << 2] if v4 # CHECK: vlw v1, [r2 + r3 << 2] if v4
    call "r1"               # CHECK: call "r1"
