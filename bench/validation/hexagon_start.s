// All the system that a program needs under qemu-hexagon. It writes the count of the packets that
// `main` took, as four bytes, and exits with main's status.
    .text
    .globl _start
_start:
    .word 0x6a14c000 // r0 = c20, QEMU's count of packets, which the assembler has no name for
    r16 = r0
    call main
    r17 = r0
    .word 0x6a14c000
    r0 = sub(r0, r16)
    r29 = add(r29, #-8)
    memw(r29) = r0
    r0 = #1
    r1 = r29
    r2 = #4
    r6 = #64
    trap0(#1)
    r0 = r17
    r6 = #93
    trap0(#1)

// Clang calls this for a long copy that is likely to be aligned.
    .globl __hexagon_memcpy_likely_aligned_min32bytes_mult8bytes
__hexagon_memcpy_likely_aligned_min32bytes_mult8bytes:
    jump memcpy
