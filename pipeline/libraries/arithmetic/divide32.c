// Division of 32-bit integers.
#include "pipeline/libraries/arithmetic/word_division.h"

uint32_t u32_divide(uint32_t dividend, uint32_t divisor)
{
    if (RARELY(divisor == 0))
        return UINT32_MAX;
    if (dividend < divisor)
        return 0;
    return divide_words(dividend, divisor).quotient;
}

uint32_t u32_remainder(uint32_t dividend, uint32_t divisor)
{
    if (dividend <= divisor - 1)
        return dividend;
    return divide_words(dividend, divisor).remainder;
}

int32_t i32_divide(int32_t dividend, int32_t divisor)
{
    if (RARELY(divisor == 0))
        return -1;
    uint32_t quotient = divide_words(magnitude_of(dividend), magnitude_of(divisor)).quotient;
    return (int32_t)negate_if(quotient, sign_mask((uint32_t)(dividend ^ divisor)));
}

int32_t i32_remainder(int32_t dividend, int32_t divisor)
{
    if (magnitude_of(dividend) <= magnitude_of(divisor) - 1)
        return dividend;
    uint32_t remainder = divide_words(magnitude_of(dividend), magnitude_of(divisor)).remainder;
    return (int32_t)negate_if(remainder, sign_mask((uint32_t)dividend));
}
