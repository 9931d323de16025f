#include "bench/reference/reference.h"

void reference_dot_product(Reference *run)
{
    const int n = reference_parameter(run, "n");
    const int32_t *a = REFERENCE_BUFFER(run, int32_t, "a", 4 * n);
    const int32_t *b = REFERENCE_BUFFER(run, int32_t, "b", 4 * n);
    int32_t *product = REFERENCE_BUFFER(run, int32_t, "product", n);
    for (int i = 0; i < n; i++) {
        product[i] = 0;
        for (int component = 4 * i; component < 4 * i + 4; component++)
            product[i] += a[component] * b[component];
    }
}
