#include "bench/reference/reference.h"

enum { SIDE = 8, HALF_TURN = 2 * SIDE };

// About 64 * sqrt(2) * cos(angle * pi / 16), except that the constant term has no sqrt(2).
static int cosine(int angle)
{
    static const int quarter[SIDE] = {64, 89, 83, 75, 64, 50, 36, 18};
    if (angle >= HALF_TURN)
        return -cosine(angle - HALF_TURN);
    return angle > SIDE ? -quarter[HALF_TURN - angle] : quarter[angle];
}

static void transform(const int16_t *in, int16_t *out, int count, int stride, int shift)
{
    for (int i = 0; i < count; i++) {
        const int frequency = i / stride % SIDE;
        int sum = 1 << (shift - 1);
        for (int k = 0; k < SIDE; k++)
            sum += cosine((2 * k + 1) * frequency) * in[i + (k - frequency) * stride];
        out[i] = (int16_t)(sum >> shift);
    }
}

void reference_dct8x8(Reference *run)
{
    const int size = reference_parameter(run, "size");
    const int count = size * size;
    int16_t *halfway = REFERENCE_BUFFER(run, int16_t, "halfway", count);
    transform(REFERENCE_BUFFER(run, int16_t, "errors", count), halfway, count, size, 2);
    transform(halfway, REFERENCE_BUFFER(run, int16_t, "coefficients", count), count, 1, 9);
}
