#pragma once

// The callee-saved registers, the return address and the stack pointer, and room to spare.
typedef int jmp_buf[16];
