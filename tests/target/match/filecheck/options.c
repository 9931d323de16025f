// RUN: options="-O2 -S --set mac=yes --set saturate=yes --set fpu.slots=0"
// RUN: slotwise cc $options --machine vliw4 --disable unroll-loops %s -o %t.s
// RUN: FileCheck %s --check-prefixes=CHECK,EXACT <%t.s
// RUN: slotwise cc $options --machine urisc -ffp-contract=fast %s -o %t.s
// RUN: FileCheck %s --check-prefixes=CHECK,FUSED <%t.s
#include <stdint.h>
#include <stdlib.h>

// CHECK-LABEL: to_pixel:
// CHECK: satub r
int to_pixel(int x)
{
    if (x & ~255)
        return x < 0 ? 0 : 255;
    return x;
}

// CHECK-LABEL: add_samples:
// CHECK: addsath r
void add_samples(int16_t *x, const int16_t *y)
{
    const int sum = *x + *y;
    *x = (int16_t)(sum > 32767 ? 32767 : sum < -32768 ? -32768 : sum);
}

// CHECK-LABEL: add_words:
// CHECK: adds r
int add_words(int x, int y)
{
    const int64_t sum = (int64_t)x + y;
    return sum > INT32_MAX ? INT32_MAX : sum < INT32_MIN ? INT32_MIN : (int)sum;
}

// CHECK-LABEL: add_unsigned:
// CHECK: addus r
unsigned add_unsigned(unsigned x, unsigned y)
{
    return x + y < x ? ~0u : x + y;
}

// CHECK-LABEL: mean_of_bytes:
// CHECK: avgr
void mean_of_bytes(uint8_t *x, const uint8_t *y)
{
    *x = (uint8_t)((*x + *y + 1) / 2);
}

// The sum may wrap, which an average's does not.
// CHECK-LABEL: no_mean:
// CHECK-NOT: avg
// CHECK: .size no_mean
unsigned no_mean(unsigned x, unsigned y)
{
    return (x + y) / 2;
}

// CHECK-LABEL: distance:
// CHECK: absd r
int distance(int x, int y)
{
    return abs(x - y);
}

// CHECK-LABEL: round_off:
// CHECK: srar r
int round_off(int x, int bits)
{
    return (x + (1 << (bits - 1))) >> bits;
}

// With a latency of 3, `mac` would make each iteration wait for the one before.
// CHECK-LABEL: dot:
// EXACT-NOT: mac r
// FUSED: mac r
// CHECK: .size dot
int dot(const int *x, const int *y, int count)
{
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += x[i] * y[i];
    return sum;
}

// CHECK-LABEL: contracted:
// EXACT-NOT: ffma
// FUSED: ffma r
// CHECK: .size contracted
float contracted(float a, float b, float c)
{
    return a * b + c;
}

// CHECK-LABEL: fused:
// CHECK: ffma r
float fused(float a, float b, float c)
{
    return __builtin_fmaf(a, b, c);
}
