// Three loops on 16-bit data for which TI has published hand-written code, in plain C. The first
// letter of the argument chooses one, whose call is the marked region. The status is 0 if it agrees
// with the same sums taken one at a time.
#include <slotwise.h>
#include <stdbool.h>
#include <stdint.h>

enum { LENGTH = 256, TAPS = 32, RESULTS = 100, SIDE = 32, FRACTION_BITS = 15 };

static int16_t left[SIDE * SIDE], right[SIDE * SIDE], out[SIDE * SIDE];
// As for a library's routines, the sizes are not known when compiling.
static volatile int length = LENGTH, taps = TAPS, results = RESULTS, side = SIDE;

int32_t dot_product(const int16_t *x, const int16_t *y, int count);
void fir(const int16_t *x, const int16_t *h, int16_t *restrict y, int tap_count, int count);
void matrix_product(const int16_t *x, const int16_t *y, int16_t *restrict product, int n);

__attribute__((noinline)) int32_t dot_product(const int16_t *x, const int16_t *y, int count)
{
    int32_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += x[i] * y[i];
    return sum;
}

__attribute__((noinline)) void fir(const int16_t *x, const int16_t *h, int16_t *restrict y,
                                   int tap_count, int count)
{
    for (int j = 0; j < count; j++) {
        int32_t sum = 0;
        for (int i = 0; i < tap_count; i++)
            sum += x[i + j] * h[i];
        y[j] = (int16_t)(sum >> FRACTION_BITS);
    }
}

__attribute__((noinline)) void matrix_product(const int16_t *x, const int16_t *y,
                                              int16_t *restrict product, int n)
{
    for (int row = 0; row < n; row++) {
        for (int column = 0; column < n; column++) {
            int32_t sum = 0;
            for (int k = 0; k < n; k++)
                sum += x[row * n + k] * y[k * n + column];
            product[row * n + column] = (int16_t)(sum >> FRACTION_BITS);
        }
    }
}

static int32_t plain_sum(const volatile int16_t *x, const volatile int16_t *y, int stride,
                         int count)
{
    int32_t sum = 0;
    for (int i = 0; i < count; i++)
        sum += x[i] * y[i * stride];
    return sum;
}

static bool is_right(char which, int32_t sum)
{
    bool same = which != 'd' || sum == plain_sum(left, right, 1, LENGTH);
    for (int i = 0; which == 'f' && i < RESULTS; i++)
        same &= out[i] == plain_sum(left + i, right, 1, TAPS) >> FRACTION_BITS;
    for (int i = 0; which == 'm' && i < SIDE * SIDE; i++)
        same &=
            out[i] == plain_sum(left + i - i % SIDE, right + i % SIDE, SIDE, SIDE) >> FRACTION_BITS;
    return same;
}

int main(int count, char **arguments)
{
    const char which = count > 1 ? *arguments[1] : 'd';
    for (int i = 0; i < SIDE * SIDE; i++) {
        left[i] = (int16_t)((i * 331 & 4095) - 2048);
        right[i] = (int16_t)((i * 757 & 4095) - 2048);
    }
    int32_t sum = 0;
    slotwise_region_begin();
    if (which == 'd')
        sum = dot_product(left, right, length);
    else if (which == 'f')
        fir(left, right, out, taps, results);
    else
        matrix_product(left, right, out, side);
    slotwise_region_end();
    return !is_right(which, sum);
}
