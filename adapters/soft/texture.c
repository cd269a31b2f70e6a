#include "soft/texture.h"

#include <math.h>
#include <string.h>

enum {
    BYTE_VALUES = 256,
    SPARE_TEXELS = CACHE_LINE / sizeof(uint32_t),
};

/// For each sRGB value, the square root of its light.
static void find_roots(uint8_t roots[BYTE_VALUES])
{
    for (int value = 0; value < BYTE_VALUES; value++) {
        const float shown = (float)value / 255;
        const float light = seam_srgb_decode(shown);
        roots[value] = (uint8_t)lroundf(sqrtf(light) * 255);
    }
}

static void take_roots(uint32_t *texels, uint32_t count, const uint8_t roots[BYTE_VALUES])
{
    uint8_t *bytes = (uint8_t *)texels;
    for (uint32_t i = 0; i < count; i++, bytes += sizeof *texels) {
        for (int channel = 0; channel < 3; channel++) {
            bytes[channel] = roots[bytes[channel]];
        }
    }
}

void seam_soft_texture_write(soft_texture *texture, uint32_t level, seam_pixel_rect area,
                             const uint8_t *pixels, size_t stride)
{
    uint8_t roots[BYTE_VALUES];
    const bool rooted = texture->rooted;
    if (rooted) {
        find_roots(roots);
    }
    const soft_level *image = &texture->levels[level];
    for (size_t y = 0; y < area.height; y++) {
        uint32_t *row = &image->texels[(area.y + y) * (size_t)image->width + area.x];
        memcpy(row, pixels + y * stride, area.width * sizeof *row);
        if (rooted) {
            take_roots(row, area.width, roots);
        }
    }
}

static uint32_t side_at(uint32_t side, uint32_t level)
{
    return side >> level > 0 ? side >> level : 1;
}

bool seam_soft_texture_set(soft_texture *texture, const seam_texture_data *data,
                           const seam_allocator *allocator)
{
    uint64_t texel_count = 0;
    for (uint32_t level = 0; level < data->level_count; level++) {
        texel_count += (uint64_t)side_at(data->width, level) * side_at(data->height, level);
    }
    if (!seam_soft_block_fit(&texture->memory,
                             (texel_count + (uint64_t)2 * SPARE_TEXELS) * sizeof(uint32_t),
                             allocator)) {
        return false;
    }
    texture->level_count = data->level_count;
    texture->rooted = data->srgb;
    uint32_t *texels = (uint32_t *)texture->memory.start + SPARE_TEXELS;
    memset(texels - SPARE_TEXELS, 0, CACHE_LINE);
    memset(texels + texel_count, 0, CACHE_LINE);
    for (uint32_t level = 0; level < data->level_count; level++) {
        const seam_pixel_rect whole = {0, 0, side_at(data->width, level),
                                       side_at(data->height, level)};
        texture->levels[level] = (soft_level){texels, (int32_t)whole.width, (int32_t)whole.height};
        seam_soft_texture_write(texture, level, whole, data->levels[level],
                                whole.width * sizeof *texels);
        texels += (size_t)whole.width * whole.height;
    }
    return true;
}
