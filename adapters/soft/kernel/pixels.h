// Between colours and the 32 bits of a pixel.
#ifndef SOFT_KERNEL_PIXELS_H
#define SOFT_KERNEL_PIXELS_H

#include "soft/kernel/vector.h"

/// Two channels of a pixel, with room between them for a carry or a product.
static const uint32_t ALTERNATE_CHANNELS = 0x00FF00FF;

/// Channel 0 is red, and 3 is alpha.
INLINE uints pack_channel(floats value, int channel)
{
    return (uints)round_to_ints(clamp(value, 0, 1) * 255) << (8 * channel);
}

/// From 0 to 255.
INLINE floats channel_level(floats pixels, int channel)
{
    return to_floats((ints)((uints)pixels >> (8 * channel) & 255));
}

/// The bits of pixels, in the type that blocks are moved in.
INLINE floats pack_pixels(floats3 color, floats alpha)
{
    return (floats)(pack_channel(color.x, 0) | pack_channel(color.y, 1) | pack_channel(color.z, 2) |
                    pack_channel(alpha, 3));
}

INLINE floats4 unpack_pixels(floats pixels)
{
    const float share = 1.0F / 255;
    return (floats4){channel_level(pixels, 0) * share, channel_level(pixels, 1) * share,
                     channel_level(pixels, 2) * share, channel_level(pixels, 3) * share};
}

/// `color` and `alpha` must be from 0 to 1.
INLINE floats blend_pixels(floats pixels, floats3 color, floats alpha, bool additive)
{
    const floats4 below = unpack_pixels(pixels);
    return additive ? pack_pixels(scale_add3(color, alpha, first3(below)), below.w)
                    : pack_pixels(mix3(first3(below), color, alpha), mix(below.w, splat(1), alpha));
}

#endif
