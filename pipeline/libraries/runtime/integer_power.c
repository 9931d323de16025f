// What llvm.powi becomes: powers by repeated squaring.

double __powidf2(double base, int exponent);
float __powisf2(float base, int exponent);

double __powidf2(double base, int exponent)
{
    double result = 1;
    for (unsigned left = exponent < 0 ? -(unsigned)exponent : exponent; left; left >>= 1) {
        if (left & 1)
            result *= base;
        base *= base;
    }
    return exponent < 0 ? 1 / result : result;
}

float __powisf2(float base, int exponent)
{
    return (float)__powidf2(base, exponent);
}
