// Textures as the kernel reads them.
#ifndef SOFT_TEXTURE_H
#define SOFT_TEXTURE_H

#include "soft/memory.h"

#include <seam/render_adapter.h>

typedef struct soft_level {
    /// R, G, B, A bytes, tightly packed. A vector may start before the first or end after the last.
    uint32_t *texels;
    int32_t width, height;
} soft_level;

typedef struct soft_texture {
    soft_block memory;
    soft_level levels[SEAM_MAX_TEXTURE_LEVELS];
    uint32_t level_count;
    /// R, G and B are the square roots of linear light. That spaces their 256 values much as sRGB
    /// does, and takes one multiplication to decode.
    bool rooted;
} soft_texture;

/// Returns false, and keeps the old texture, when memory has run out.
bool seam_soft_texture_set(soft_texture *texture, const seam_texture_data *data,
                           const seam_allocator *allocator);

/// Replaces part of a level with rows that are `stride` bytes apart.
void seam_soft_texture_write(soft_texture *texture, uint32_t level, seam_pixel_rect area,
                             const uint8_t *pixels, size_t stride);

#endif
