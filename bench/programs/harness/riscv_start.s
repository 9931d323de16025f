# All the system that a program needs under qemu-riscv32: a start, and write.
    .text
    .globl _start, write
_start:
    .option push
    .option norelax
    la gp, __global_pointer$
    .option pop
    lw a0, 0(sp)
    addi a1, sp, 4
    call main
    li a7, 93
    ecall
write:
    li a7, 64
    ecall
    ret
