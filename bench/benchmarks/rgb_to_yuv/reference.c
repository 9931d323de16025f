#include "bench/reference/reference.h"

enum { COLOURS = 3, PIXEL_BYTES = 4 };

typedef struct Plane {
    const char *name;
    int weights[COLOURS];
    int offset;
} Plane;

static const Plane planes[] = {
    {"y", {66, 129, 25}, 16}, {"u", {-38, -74, 112}, 128}, {"v", {112, -94, -18}, 128}};

void reference_rgb_to_yuv(Reference *run)
{
    const int n = reference_parameter(run, "n");
    const uint8_t *pixels = REFERENCE_BUFFER(run, uint8_t, "pixels", n *PIXEL_BYTES);
    for (const Plane *plane = planes; plane < planes + G_N_ELEMENTS(planes); plane++) {
        uint8_t *levels = REFERENCE_BUFFER(run, uint8_t, plane->name, n);
        for (int i = 0; i < n; i++) {
            int sum = 128;
            for (int colour = 0; colour < COLOURS; colour++)
                sum += plane->weights[colour] * pixels[i * PIXEL_BYTES + colour];
            levels[i] = (uint8_t)((sum >> 8) + plane->offset);
        }
    }
}
