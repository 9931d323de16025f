// Exits with 0 if every form of inline assembly works, or with the number of the one that fails.
typedef int Vector __attribute__((vector_size(16)));

static int memory[2] = {5, 6};

int main(int argc, char **argv)
{
    (void)argv;
    int result;
    __asm__("mul %0, %1, %2\nadd %0, %0, %3" : "=&r"(result) : "r"(argc + 2), "r"(7), "i"(-1));
    if (result != 20)
        return 1;

    __asm__("lw %0, %1" : "=r"(result) : "m"(memory[argc]));
    if (result != 6)
        return 2;

    __asm__("sw %1, %0" : "=m"(memory[0]) : "r"(result * result));
    if (memory[0] != 36)
        return 3;

    register int fixed __asm__("r10") = result;
    __asm__("add r10, r10, r10\nli r11, 0\nli r1, 0" : "+r"(fixed) : : "r11", "r1");
    if (fixed != 12)
        return 4;

    __asm__("1: add %0, %0, -1\nbne %0, 2, 1b" : "+r"(result));
    if (result != 2)
        return 5;

#ifdef HAS_LANES
    Vector lanes = {argc, 2, 3, 4};
    __asm__("vmul %0, %0, %0\nvadd %0, %0, %1" : "+v"(lanes) : "r"(result));
    if (lanes[0] != 3 || lanes[3] != 18)
        return 6;
#endif

    __asm__ goto("beq %0, 1, %l[taken]" : : "r"(argc) : : taken);
    return 7;
taken:
    return 0;
}
