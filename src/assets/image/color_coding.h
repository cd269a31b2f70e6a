// Between the bytes of an image and numbers from 0 to 1, by tables.
#ifndef SEAM_ASSETS_IMAGE_COLOR_CODING_H
#define SEAM_ASSETS_IMAGE_COLOR_CODING_H

#include <seam/base.h>

enum {
    /// Finer than the darkest step of sRGB, so that a flat colour comes back as it was.
    ENCODING_STEPS = 8192
};

typedef struct color_coding {
    float decoded[256];
    uint8_t encoded[ENCODING_STEPS + 1];
    bool weighs_by_alpha;
} color_coding;

/// With `srgb`, the numbers are in linear light.
void seam_color_coding_prepare(color_coding *coding, bool srgb);

#endif
