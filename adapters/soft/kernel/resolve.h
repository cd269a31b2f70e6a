// Whole pixels on their way out: from a tile to its target, and from one target over another.
#ifndef SOFT_KERNEL_RESOLVE_H
#define SOFT_KERNEL_RESOLVE_H

#include "soft/kernel/pixels.h"
#include "soft/kernel/tile.h"

INLINE uint32_t *viewport_row(const soft_tile *tile, int32_t y)
{
    const soft_viewport *viewport = &tile->scene->viewport;
    return &viewport->pixels[(size_t)(tile->y + y) * viewport->stride + (size_t)tile->x];
}

/// `step` is 0 to repeat one row.
INLINE void copy_to_viewport(const soft_tile *tile, const uint32_t *pixels, size_t step)
{
    const size_t width = (size_t)tile->area.right + 1;
    for (int32_t y = 0; y <= tile->area.bottom; y++, pixels += step) {
        uint32_t *row = viewport_row(tile, y);
        if (width != TILE_SIZE) {
            memcpy(row, pixels, width * sizeof *row);
            continue;
        }
        UNROLLED
        for (size_t x = 0; x < TILE_SIZE; x += LANES) {
            store(&row[x], load(&pixels[x]));
        }
    }
}

static inline void fill_viewport_tile(const soft_tile *tile, uint32_t index, uint32_t color)
{
    soft_tile_fill *fills = tile->scene->viewport.fills;
    if (fills != NULL && !fills[index].mixed && fills[index].color == color) {
        return;
    }
    uint32_t row[TILE_SIZE];
    for (size_t x = 0; x < TILE_SIZE; x++) {
        row[x] = color;
    }
    copy_to_viewport(tile, row, 0);
    if (fills != NULL) {
        fills[index] = (soft_tile_fill){color};
    }
}

/// Leaves the mean of the samples in the first.
INLINE void average_samples(uint32_t *planes)
{
    const uint32_t half = 0x00020002;
    for (size_t at = 0; at < TILE_AREA; at += LANES) {
        uints even = (uints){0} + half;
        uints odd = even;
        UNROLLED
        for (size_t sample = 0; sample < MOST_SAMPLES; sample++) {
            const uints pixels = (uints)load(&planes[sample * TILE_AREA + at]);
            even += pixels & ALTERNATE_CHANNELS;
            odd += pixels >> 8 & ALTERNATE_CHANNELS;
        }
        store(&planes[at],
              (floats)((even >> 2 & ALTERNATE_CHANNELS) | (odd >> 2 & ALTERNATE_CHANNELS) << 8));
    }
}

SILHOUETTE void resolve_tile(const soft_tile *tile, uint32_t index, soft_scratch *scratch)
{
    if (tile->pass->sample_count > 1) {
        average_samples(scratch->colors);
    }
    if (tile->pass->sample_count > 1 && tile->glows != NULL) {
        average_samples(scratch->glows);
    }
    copy_to_viewport(tile, scratch->colors, TILE_SIZE);
    if (tile->scene->viewport.fills != NULL) {
        tile->scene->viewport.fills[index].mixed = true;
    }
}

/// above + below * kept / 255 for two channels at once, rounded, and at most 255.
INLINE uints lay_channels(uints below, uints above, uints kept)
{
    const uints product = (below & ALTERNATE_CHANNELS) * kept + 0x00800080;
    const uints share = (product + (product >> 8 & ALTERNATE_CHANNELS)) >> 8 & ALTERNATE_CHANNELS;
    const uints sum = share + (above & ALTERNATE_CHANNELS);
    const uints carries = sum & ~ALTERNATE_CHANNELS;
    return (sum | (carries - (carries >> 8))) & ALTERNATE_CHANNELS;
}

static inline void lay_over(uint32_t *below, const uint32_t *above, uint32_t width, uint32_t height,
                            size_t stride)
{
    for (size_t y = 0; y < height; y++) {
        for (size_t at = y * stride; at < y * stride + width; at += LANES) {
            const uints top = (uints)load(&above[at]);
            if (all(top == 0)) {
                continue;
            }
            const uints bottom = (uints)load(&below[at]);
            const uints kept = 255 - (top >> 24);
            store(&below[at], (floats)(lay_channels(bottom, top, kept) |
                                       lay_channels(bottom >> 8, top >> 8, kept) << 8));
        }
    }
}

#endif
