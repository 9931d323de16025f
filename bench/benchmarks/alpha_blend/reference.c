#include "bench/reference/reference.h"

void reference_alpha_blend(Reference *run)
{
    const int n = reference_parameter(run, "n");
    const uint8_t *front = REFERENCE_BUFFER(run, uint8_t, "front", n);
    const uint8_t *back = REFERENCE_BUFFER(run, uint8_t, "back", n);
    const uint8_t *matte = REFERENCE_BUFFER(run, uint8_t, "matte", n);
    uint8_t *blended = REFERENCE_BUFFER(run, uint8_t, "blended", n);
    for (int i = 0; i < n; i++) {
        const double alpha = matte[i] / (double)UINT8_MAX;
        blended[i] = (uint8_t)(back[i] + (front[i] - back[i]) * alpha + 0.5);
    }
}
