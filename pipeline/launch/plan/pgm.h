// Grey images in Netpbm's PGM format, binary (P5) or plain (P2).
#pragma once

#include "support/error.h"

#include <stdint.h>

typedef struct GreyImage {
    int width;
    int height;
    uint16_t *levels; // row by row; free it with g_free
} GreyImage;

bool pgm_read(const char *path, GreyImage *image, Error *error);
