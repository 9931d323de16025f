// RUN: slotwise cc --machine $(dirname %s)/../own.ini -O2 -S %s -o %t.s
// RUN: FileCheck %s <%t.s
#include <stdint.h>

// CHECK-LABEL: scattered_in_a_sum:
// CHECK: mix r
uint32_t scattered_in_a_sum(uint32_t v, uint32_t key, uint32_t round)
{
    return v + key + (v * 16 ^ v / 32) + round;
}

// CHECK-LABEL: halves:
// CHECK-NOT: mul v
// CHECK: dot2 v
// CHECK-NOT: mul v
// CHECK: .size halves
void halves(int *restrict sums, const int *x, const int *y, const int *z)
{
    for (int i = 0; i < 256; i++) {
        const int lower = sums[i] + (short)x[i] * (short)z[i] + (short)y[i] * (short)y[i];
        sums[i] = lower + (z[i] >> 16) * (x[i] >> 16) + (y[i] >> 16) * (y[i] >> 16);
    }
}

// The optimizer makes an intrinsic of it.
// CHECK-LABEL: rotate:
// CHECK: rotl r
uint32_t rotate(uint32_t x, uint32_t n)
{
    return x >> ((32 - n) & 31) | x << (n & 31);
}

// CHECK-LABEL: other_formula:
// CHECK: choose r
int other_formula(int mask, int x, int y)
{
    return y ^ (mask & (x ^ y));
}

// CHECK-LABEL: wide_product:
// CHECK: vq31 v
void wide_product(int *restrict out, const int *x, int gain)
{
    for (int i = 0; i < 256; i++)
        out[i] = (int)((int64_t)gain * x[i] >> 31);
}

// CHECK-LABEL: last_digit:
// CHECK: digit r
int last_digit(unsigned n)
{
    return '0' + (int)(n - n / 10 * 10);
}

// CHECK-LABEL: byte_order:
// CHECK: swap r
uint32_t byte_order(uint32_t x)
{
    return __builtin_bswap32(x);
}

// If-conversion alone would keep these branches.
// CHECK-LABEL: branches:
// CHECK-NEXT: bb.0
// CHECK-NEXT: either r
int branches(int a, unsigned b, int c)
{
    if (a < 255)
        return __builtin_popcount(b);
    return c > 0 ? __builtin_popcount(b * c) : b ? __builtin_clz(b) : 32;
}

// Each factor needs the solver, and the product would be too much for it.
// CHECK-LABEL: other_factors:
// CHECK: scaled r
unsigned other_factors(int a, int b, int c)
{
    return (unsigned)(b <= a ? b : a) * (((unsigned)c ^ c >> 31) + ((unsigned)c >> 31));
}

// Hardly a sample makes it true.
// CHECK-LABEL: seldom_equal:
// CHECK: hits r
int seldom_equal(int a, int b, unsigned c)
{
    return c - 99999 == (a ^ b >> 3);
}

// CHECK-LABEL: near_misses:
// CHECK-NOT: {{almost|mix}}
// CHECK: .size near_misses
void near_misses(int *out, int a, int b, int c)
{
    out[0] = a + b + c;
    out[1] = (int)((unsigned)a << 4 ^ (unsigned)(a >> 5)) + a;
}

// CHECK-LABEL: by_name:
// CHECK: vdot2 v{{[0-9]+}}, v{{[0-9]+}}, r{{[0-9]+}}, v
void by_name(int *restrict sums, const int *x, int taps)
{
    for (int i = 0; i < 256; i++)
        sums[i] = __op_dot2(x[i], taps, sums[i]);
}
