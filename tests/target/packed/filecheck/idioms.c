// RUN: options="-O2 -S --set packed=yes --set saturate=yes --disable llvm-vectorizers --sched list"
// RUN: slotwise cc $options --machine vliw4-simd %s -o - | FileCheck %s -DV=v
// RUN: slotwise cc $options --machine urisc %s -o - | FileCheck %s -DV=
#include <stdint.h>

enum { LENGTH = 1024 };

// CHECK-LABEL: average:
// CHECK: [[V]]avgru8
void average(uint8_t *restrict out, const uint8_t *a, const uint8_t *b)
{
    for (int i = 0; i < LENGTH; i++)
        out[i] = (uint8_t)((a[i] + b[i] + 1) >> 1);
}

// CHECK-LABEL: difference_that_saturates:
// CHECK: [[V]]subs16
void difference_that_saturates(int16_t *restrict out, const int16_t *a, const int16_t *b)
{
    for (int i = 0; i < LENGTH; i++) {
        const int difference = a[i] - b[i];
        const int limited = difference > INT16_MAX ? INT16_MAX : difference;
        out[i] = (int16_t)(limited < INT16_MIN ? INT16_MIN : limited);
    }
}

// CHECK-LABEL: to_pixels:
// CHECK: [[V]]packus8
void to_pixels(uint8_t *restrict out, const int16_t *levels)
{
    for (int i = 0; i < LENGTH; i++) {
        const int level = levels[i] < 0 ? 0 : levels[i];
        out[i] = (uint8_t)(level > UINT8_MAX ? UINT8_MAX : level);
    }
}

// CHECK-LABEL: copy_bright:
// CHECK: [[V]]sltu8
// CHECK: [[V]]swp
void copy_bright(uint8_t *restrict out, const uint8_t *in, uint8_t threshold)
{
    for (int i = 0; i < LENGTH; i++)
        if (in[i] > threshold)
            out[i] = in[i];
}

// CHECK-LABEL: activations_by_weights:
// CHECK: [[V]]dotus8
int activations_by_weights(const uint8_t *activations, const int8_t *weights)
{
    int sum = 0;
    for (int i = 0; i < LENGTH; i++)
        sum += activations[i] * weights[i];
    return sum;
}

// CHECK-LABEL: distance:
// CHECK: [[V]]sadu8
int distance(const uint8_t *a, const uint8_t *b)
{
    int sum = 0;
    for (int i = 0; i < LENGTH; i++)
        sum += a[i] > b[i] ? a[i] - b[i] : b[i] - a[i];
    return sum;
}

// CHECK-LABEL: dot_of_words:
// CHECK-NOT: mul
// CHECK: dot8 r
// CHECK-NOT: mul
// CHECK: .size dot_of_words
int dot_of_words(int a, int b, int sum)
{
    for (int shift = 0; shift < 32; shift += 8)
        sum += (int8_t)(a >> shift) * (int8_t)(b >> shift);
    return sum;
}

// A load of a word would read a byte that may not be there.
// CHECK-LABEL: three_bytes:
// CHECK-NOT: lw
// CHECK: .size three_bytes
int three_bytes(const int8_t *a, const int8_t *b)
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
