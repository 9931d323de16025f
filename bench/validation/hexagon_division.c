// No program divides, but Clang does so to find the count of a hardware loop.
#include <stdint.h>

uint32_t divide(uint32_t dividend, uint32_t divisor) __asm__("__hexagon_udivsi3");

uint32_t divide(uint32_t dividend, uint32_t divisor)
{
    if (dividend < divisor)
        return 0;
    uint32_t quotient = 0;
    for (int bit = __builtin_clz(divisor) - __builtin_clz(dividend); bit >= 0; bit--) {
        if (dividend >= divisor << bit) {
            dividend -= divisor << bit;
            quotient |= 1u << bit;
        }
    }
    return quotient;
}
