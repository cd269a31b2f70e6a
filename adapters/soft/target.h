// An image in memory, and what is known of each of its tiles.
#ifndef SOFT_TARGET_H
#define SOFT_TARGET_H

#include "soft/pass.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "red must be a pixel's lowest byte");

/// A tile that has one colour need not be cleared to it again, nor composited if it is transparent.
typedef struct soft_tile_fill {
    uint32_t color;
    bool mixed;   ///< `color` means nothing.
    bool touched; ///< While a frame of the canvas is being drawn: one of its quads reaches here.
} soft_tile_fill;

typedef struct soft_target {
    soft_block memory;
    uint32_t *pixels; ///< R, G, B, A bytes, top row first.
    uint32_t width, height;
    size_t stride; ///< In pixels. A row holds whole vectors.
    soft_grid grid;
    soft_tile_fill *fills; ///< For each tile.
} soft_target;

/// The width or height of a tile, of which the last may be cut short.
static inline uint32_t tile_side(size_t image_side, uint32_t tile)
{
    const size_t left = image_side - (size_t)tile * TILE_SIZE;
    return left < TILE_SIZE ? (uint32_t)left : TILE_SIZE;
}

/// Makes it transparent. Returns false, and keeps the old image, when memory has run out.
bool seam_soft_target_set(soft_target *target, uint32_t width, uint32_t height,
                          const seam_allocator *allocator);

void seam_soft_target_forget_fills(soft_target *target);

#endif
