#include "assets/image/color_coding.h"

#include <seam/assets/image.h>
#include <seam/math.h>

#include <math.h>

/// The source texels that one texel of the next level covers along one axis.
typedef struct footprint {
    uint32_t first, count;
    float weights[3];
} footprint;

static float decode_channel(float byte, bool srgb)
{
    const float value = byte / 255;
    return srgb ? seam_srgb_decode(value) : value;
}

void seam_color_coding_prepare(color_coding *coding, bool srgb)
{
    coding->weighs_by_alpha = srgb;
    uint32_t step = 0;
    for (uint32_t byte = 0; byte < 256; byte++) {
        coding->decoded[byte] = decode_channel((float)byte, srgb);
        const float boundary = decode_channel((float)byte + 0.5f, srgb) * ENCODING_STEPS;
        for (; step <= ENCODING_STEPS && (float)step < boundary; step++) {
            coding->encoded[step] = (uint8_t)byte;
        }
    }
}

static uint32_t halve(uint32_t side)
{
    return side > 1 ? side / 2 : 1;
}

/// Along an odd side each texel covers parts of three, so that the last one is not lost.
static footprint footprint_of(uint32_t texel, uint32_t source_side)
{
    if (source_side == 1) {
        return (footprint){0, 1, {1}};
    }
    if (source_side % 2 == 0) {
        return (footprint){texel * 2, 2, {0.5f, 0.5f}};
    }
    const uint32_t side = source_side / 2;
    const float share = 1 / (float)source_side;
    return (footprint){texel * 2, 3, {(side - texel) * share, side * share, (texel + 1) * share}};
}

static void average(const seam_image *source, const footprint *across, const footprint *down,
                    const color_coding *coding, uint8_t *texel)
{
    float color[3] = {0};
    float color_weight = 0;
    float alpha = 0;
    for (uint32_t y = 0; y < down->count; y++) {
        const size_t start = (size_t)(down->first + y) * source->width + across->first;
        for (uint32_t x = 0; x < across->count; x++) {
            const uint8_t *pixel = source->pixels + (start + x) * 4;
            const float area = down->weights[y] * across->weights[x];
            // Where all is transparent, the colours still count alike.
            const float weight = coding->weighs_by_alpha ? area * (pixel[3] + 0.001f) : area;
            for (int channel = 0; channel < 3; channel++) {
                color[channel] += coding->decoded[pixel[channel]] * weight;
            }
            color_weight += weight;
            alpha += pixel[3] * area;
        }
    }
    const float to_steps = ENCODING_STEPS / color_weight;
    for (int channel = 0; channel < 3; channel++) {
        texel[channel] = coding->encoded[lrintf(color[channel] * to_steps)];
    }
    texel[3] = (uint8_t)lrintf(alpha);
}

static void shrink(const seam_image *source, const seam_image *target, const color_coding *coding)
{
    uint8_t *texel = target->pixels;
    for (uint32_t y = 0; y < target->height; y++) {
        const footprint down = footprint_of(y, source->height);
        for (uint32_t x = 0; x < target->width; x++, texel += 4) {
            const footprint across = footprint_of(x, source->width);
            average(source, &across, &down, coding, texel);
        }
    }
}

seam_image seam_image_level(const seam_image *image, uint32_t level)
{
    if (level >= image->level_count) {
        return (seam_image){0};
    }
    seam_image view = {image->width, image->height, 1, image->pixels};
    for (uint32_t i = 0; i < level; i++) {
        view.pixels += (size_t)view.width * view.height * 4;
        view.width = halve(view.width);
        view.height = halve(view.height);
    }
    return view;
}

bool seam_image_make_mipmaps(seam_image *image, bool srgb, const seam_allocator *allocator,
                             seam_error *error)
{
    uint32_t level_count = 1;
    size_t texels = 1;
    for (uint32_t width = image->width, height = image->height; width > 1 || height > 1;
         width = halve(width), height = halve(height)) {
        texels += (size_t)width * height;
        level_count++;
    }
    uint8_t *pixels = seam_reallocate(allocator, image->pixels, texels, 4);
    if (pixels == NULL) {
        return seam_error_set(error, SEAM_ERROR_MEMORY,
                              "out of memory for the mipmaps of an image of %u x %u pixels",
                              image->width, image->height);
    }
    image->pixels = pixels;
    image->level_count = level_count;

    color_coding coding = {0};
    seam_color_coding_prepare(&coding, srgb);
    for (uint32_t level = 1; level < level_count; level++) {
        const seam_image source = seam_image_level(image, level - 1);
        const seam_image target = seam_image_level(image, level);
        shrink(&source, &target, &coding);
    }
    return true;
}
