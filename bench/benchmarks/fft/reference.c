#include "bench/reference/reference.h"

#include <complex.h>
#include <math.h>

// The transform by its definition, in double, of every line whose elements are `step` apart.
static void transform_lines(double complex *data, int size, int step, int sign)
{
    g_autofree double complex *roots = g_new(double complex, size);
    g_autofree double complex *line = g_new(double complex, size);
    for (int k = 0; k < size; k++)
        roots[k] = cexp(sign * 2 * G_PI * I * k / size);
    for (int index = 0; index < size; index++) {
        double complex *first = data + index * (size / step);
        for (int k = 0; k < size; k++) {
            line[k] = 0;
            for (int j = 0; j < size; j++)
                line[k] += first[j * step] * roots[j * k % size];
        }
        for (int k = 0; k < size; k++)
            first[k * step] = line[k];
    }
}

static void transform(double complex *data, int size, int sign)
{
    transform_lines(data, size, 1, sign);
    transform_lines(data, size, size, sign);
}

void reference_fft(Reference *run)
{
    const int size = reference_parameter(run, "size"), radius = reference_parameter(run, "radius");
    const int count = size * size;
    const uint8_t *image = REFERENCE_BUFFER(run, uint8_t, "image", count);
    uint8_t *filtered = REFERENCE_BUFFER(run, uint8_t, "filtered", count);
    float *result = REFERENCE_BUFFER(run, float, "data", 2 * count);

    g_autofree double complex *data = g_new0(double complex, count);
    for (int i = 0; i < count; i++)
        data[i] = image[i];
    transform(data, size, -1);
    for (int i = 0; i < count; i++) {
        const int fx = MIN(i % size, size - i % size), fy = MIN(i / size, size - i / size);
        if (fx * fx + fy * fy < radius * radius)
            data[i] = 0;
    }
    transform(data, size, 1);
    for (int i = 0; i < count; i++) {
        result[2 * i] = (float)creal(data[i]);
        result[2 * i + 1] = (float)cimag(data[i]);
        filtered[i] = (uint8_t)fmin(cabs(data[i]) / count + 0.5, 255);
    }
}
