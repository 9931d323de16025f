// setjmp and longjmp. A jmp_buf holds r10 to r23, in order: the callee-saved registers, with lr and
// sp among them.

// A machine may have as few as 16 registers. The library compiler defines .Lmachine_registers.
#define FOR_EACH_SAVED(operation)                                                                  \
    ".irp n, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23\n"                             \
    ".if \\n < .Lmachine_registers\n" operation " r\\n, [r1 + (\\n - 10) * 4]\n"                   \
    ".endif\n"                                                                                     \
    ".endr\n"

int setjmp(int *buffer);
void longjmp(const int *buffer, int value);

__attribute__((naked)) int setjmp(int *buffer)
{
    __asm__(FOR_EACH_SAVED("sw") "li r1, 0\n"
                                 "jr lr");
}

__attribute__((naked)) void longjmp(const int *buffer, int value)
{
    __asm__(FOR_EACH_SAVED("lw") "maxu r1, r2, 1\n"
                                 "jr lr");
}
