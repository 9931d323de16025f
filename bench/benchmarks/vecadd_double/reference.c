#include "bench/reference/reference.h"

void reference_vecadd_double(Reference *run)
{
    const int n = reference_parameter(run, "n");
    const double *a = REFERENCE_BUFFER(run, double, "a", n);
    const double *b = REFERENCE_BUFFER(run, double, "b", n);
    double *sum = REFERENCE_BUFFER(run, double, "sum", n);
    for (int i = 0; i < n; i++)
        sum[i] = a[i] + b[i];
}
