// Filters and blends the canvas's texels in whole numbers, two channels to a lane.
#ifndef SOFT_KERNEL_TEXELS_H
#define SOFT_KERNEL_TEXELS_H

#include "soft/kernel/pixels.h"
#include "soft/texture.h"

enum {
    /// A weight of 1.
    WHOLE = 256,
};

/// Pixels, with each channel in 16 bits.
typedef struct channels {
    shorts red_blue, green_alpha;
} channels;

INLINE channels split(uints pixels)
{
    return (channels){(shorts)pixels & 255, (shorts)pixels >> 8};
}

/// The same number in both halves of each lane.
INLINE shorts in_both_halves(uints value)
{
    return (shorts)(value | value << 16);
}

INLINE shorts blend_levels(shorts from, shorts to, shorts weight)
{
    // The sum fits 16 bits, so it does not matter that the difference wraps round.
    return ((from << 8) + (to - from) * weight + WHOLE / 2) >> 8;
}

INLINE channels blend_channels(channels from, channels to, shorts weight)
{
    return (channels){blend_levels(from.red_blue, to.red_blue, weight),
                      blend_levels(from.green_alpha, to.green_alpha, weight)};
}

// ---- Reading ----

/// Each texel, blended with the one to its right.
INLINE channels gather_blended(const uint32_t *texels, ints indices, shorts weight)
{
    const uint_pairs pairs = gather_pairs(texels, indices);
    return blend_channels(split(pairs.first), split(pairs.second), weight);
}

/// `u` and `v` are in texels.
INLINE channels read_nearest_texels(const soft_level *image, floats u, floats v)
{
    const ints column = to_ints(clamp(u, 0, (float)image->width - 1));
    const ints row = to_ints(clamp(v, 0, (float)image->height - 1));
    return split(gather(image->texels, row * image->width + column));
}

INLINE channels read_filtered_texels(const soft_level *image, floats u, floats v)
{
    const ints across = round_to_ints(clamp(u - 0.5F, 0, (float)image->width - 1) * (float)WHOLE);
    const ints down = round_to_ints(clamp(v - 0.5F, 0, (float)image->height - 1) * (float)WHOLE);
    const ints to_right = across & (WHOLE - 1);
    const ints to_below = down & (WHOLE - 1);
    const ints above = (down >> 8) * image->width + (across >> 8);
    const ints below = above + (image->width & (to_below != 0));
    const shorts weight = in_both_halves((uints)to_right);
    return blend_channels(gather_blended(image->texels, above, weight),
                          gather_blended(image->texels, below, weight),
                          in_both_halves((uints)to_below));
}

// ---- Writing ----

/// How a quad's texels are laid on its pixels.
typedef struct paint {
    channels tint; ///< As weights.
    bool is_tinted, additive;
} paint;

INLINE shorts weights_of(float low, float high)
{
    const uint32_t pair =
        (uint32_t)(int32_t)(low * WHOLE + 0.5F) | (uint32_t)(int32_t)(high * WHOLE + 0.5F) << 16;
    return (shorts)((uints){0} + pair);
}

INLINE paint paint_of(seam_rgba color, bool additive)
{
    const bool is_tinted = color.r + color.g + color.b + color.a < 4;
    return (paint){
        {weights_of(color.r, color.b), weights_of(color.g, color.a)}, is_tinted, additive};
}

/// Rounded to the nearest, for a value up to 255 * 255.
INLINE shorts divide_by_255(shorts value)
{
    const shorts sum = value + 128;
    return (sum + (sum >> 8)) >> 8;
}

INLINE shorts add_levels(shorts below, shorts color, shorts alpha)
{
    const shorts sum = below + divide_by_255(color * alpha);
    return (sum | -(sum >> 8)) & 255;
}

/// Lays texels on the pixels that are covered.
INLINE void lay_texels(uint32_t *pixels, channels color, const paint *how, ints covered)
{
    if (how->is_tinted) {
        color.red_blue = (color.red_blue * how->tint.red_blue + WHOLE / 2) >> 8;
        color.green_alpha = (color.green_alpha * how->tint.green_alpha + WHOLE / 2) >> 8;
    }
    const uints full_alpha = (uints){0} + (255 << 16);
    const shorts alpha = in_both_halves((uints)color.green_alpha >> 16 & (uints)covered);
    const channels below = split((uints)load(pixels));
    channels result;
    if (how->additive) {
        const shorts green = color.green_alpha & ~(shorts)full_alpha;
        result = (channels){add_levels(below.red_blue, color.red_blue, alpha),
                            add_levels(below.green_alpha, green, alpha)};
    } else {
        const shorts kept = alpha ^ 255;
        const shorts green = color.green_alpha | (shorts)full_alpha;
        result = (channels){divide_by_255(color.red_blue * alpha + below.red_blue * kept),
                            divide_by_255(green * alpha + below.green_alpha * kept)};
    }
    store(pixels, (floats)(result.red_blue | result.green_alpha << 8));
}

#endif
