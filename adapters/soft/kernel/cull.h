// Finds what need not be drawn: hidden pieces, and triangles that face away or that fall between
// the centres of pixels. A triangle a lane.
#ifndef SOFT_KERNEL_CULL_H
#define SOFT_KERNEL_CULL_H

#include "soft/kernel/project.h"

/// Whether all that the tile holds so far, wherever a piece may lie, is nearer than the piece.
INLINE bool is_hidden(const soft_tile *tile, const soft_piece *piece)
{
    const soft_area area = area_in_tile(piece->area, tile->x, tile->y);
    for (int32_t y = area.top; y <= area.bottom; y++) {
        ints farther = splat_int(0);
        for (int32_t x = area.left & -LANES; x <= area.right; x += LANES) {
            farther |= load(&tile->depths[y * TILE_SIZE + x]) >= piece->nearest;
        }
        if (any(farther)) {
            return false;
        }
    }
    return true;
}

/// Well within 32 bits, whatever rounding did to an estimate.
static const float LARGEST_EXACT_SUM = 0x1p30F;

/// a * b + c * d, which may need 48 bits: as a float, and as its lowest 32 bits.
typedef struct wide_sum {
    floats rough;
    ints wrapped;
    ints fits; ///< `wrapped` is the exact sum. Elsewhere `rough` has the right sign.
} wide_sum;

INLINE wide_sum sum_of_products(ints a, ints b, ints c, ints d)
{
    const floats rough = multiply_add(to_floats(a), to_floats(b), to_floats(c) * to_floats(d));
    const uints wrapped = (uints)a * (uints)b + (uints)c * (uints)d;
    return (wide_sum){rough, (ints)wrapped, absolute(rough) < LARGEST_EXACT_SUM};
}

/// Twice the area in subpixels, with the exact sign: positive when the corners run clockwise.
INLINE floats doubled_area(const screen_points corners[3])
{
    const wide_sum area = sum_of_products(corners[1].x - corners[0].x, corners[2].y - corners[0].y,
                                          corners[0].x - corners[2].x, corners[1].y - corners[0].y);
    return choose(area.fits, to_floats(area.wrapped), area.rough);
}

/// The first pixel from `limit` on whose centre is not before all three coordinates.
INLINE ints first_pixel(ints a, ints b, ints c, int32_t limit)
{
    const ints low = minimum_int(minimum_int(a, b), c);
    return maximum_int((low + (SUBPIXELS - 1)) >> SUBPIXEL_BITS, splat_int(limit));
}

INLINE ints last_pixel(ints a, ints b, ints c, int32_t limit)
{
    const ints high = maximum_int(maximum_int(a, b), c);
    return minimum_int(high >> SUBPIXEL_BITS, splat_int(limit));
}

/// The pixels of an area whose centres lie within a triangle's bounds.
typedef struct pixel_bounds {
    ints left, top, right, bottom;
} pixel_bounds;

INLINE pixel_bounds find_bounds(const screen_points corners[3], soft_area area)
{
    return (pixel_bounds){
        .left = first_pixel(corners[0].x, corners[1].x, corners[2].x, area.left),
        .top = first_pixel(corners[0].y, corners[1].y, corners[2].y, area.top),
        .right = last_pixel(corners[0].x, corners[1].x, corners[2].x, area.right),
        .bottom = last_pixel(corners[0].y, corners[1].y, corners[2].y, area.bottom),
    };
}

typedef struct verdicts {
    ints visible; ///< It may cover a pixel of the tile.
    ints clockwise;
} verdicts;

/// For triangles that need no clipping.
INLINE verdicts judge_triangles(const screen_points corners[3], soft_area area,
                                const soft_draw *draw)
{
    const floats size = doubled_area(corners);
    const ints clockwise = size > 0;
    const ints shows_front = draw->mirrored ? clockwise : size < 0;
    const ints drawn = draw->two_sided ? size != 0 : shows_front;
    const pixel_bounds bounds = find_bounds(corners, area);
    const ints between_pixels = (bounds.left > bounds.right) | (bounds.top > bounds.bottom);
    return (verdicts){drawn & ~between_pixels, clockwise};
}

INLINE ints need_clipping(const screen_points corners[3])
{
    return (corners[0].faults | corners[1].faults | corners[2].faults) != 0;
}

/// Wholly before the near plane or wholly beyond the far one.
INLINE ints out_of_range(const screen_points corners[3])
{
    const ints shared_faults = corners[0].faults & corners[1].faults & corners[2].faults;
    return (shared_faults & (BEFORE_NEAR | BEYOND_FAR)) != 0;
}

#endif
