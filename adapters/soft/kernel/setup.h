// Finds the edge functions and the depth plane of triangles. A triangle a lane.
//
// Coverage is decided in whole numbers, exactly, so that two triangles which share an edge never
// both take a pixel on it and never both leave it.
#ifndef SOFT_KERNEL_SETUP_H
#define SOFT_KERNEL_SETUP_H

#include "soft/kernel/cull.h"

/// A pixel is inside an edge where `start + columns * step_x + rows * step_y` is not negative.
typedef struct edges {
    ints start, step_x, step_y;
} edges;

typedef struct triangle_setups {
    ints left, top; ///< The first pixel of the first block. Edges and depth count from here.
    ints right, bottom;
    edges sides[3];
    floats depth, depth_step_x, depth_step_y;
} triangle_setups;

/// Blocks start at the first pixel, so that a tiny triangle needs only one, unless the last of them
/// would then stick out of the tile.
INLINE ints first_block(ints first, ints last, int32_t limit, int32_t block_size)
{
    return minimum_int(first, (limit & -block_size) - ((last - first) & -block_size));
}

INLINE void set_up_bounds(triangle_setups *setups, pixel_bounds bounds, soft_area area)
{
    setups->left = first_block(bounds.left, bounds.right, area.right, BLOCK_WIDTH);
    setups->top = first_block(bounds.top, bounds.bottom, area.bottom, BLOCK_HEIGHT);
    setups->right = bounds.right;
    setups->bottom = bounds.bottom;
}

INLINE ints negate_where(ints mask, ints value)
{
    return (value ^ mask) - mask;
}

/// The edge function in subpixels would not fit 32 bits. But from one pixel to the next it changes
/// by a multiple of SUBPIXELS, so it keeps its signs when it is divided by that, rounding down.
INLINE edges set_up_edge(const triangle_setups *setups, const screen_points *from,
                         const screen_points *to, ints counter_clockwise)
{
    const ints step_x = negate_where(counter_clockwise, from->y - to->y);
    const ints step_y = negate_where(counter_clockwise, to->x - from->x);

    const ints nearest_x = (from->x + SUBPIXELS / 2) >> SUBPIXEL_BITS;
    const ints nearest_y = (from->y + SUBPIXELS / 2) >> SUBPIXEL_BITS;
    const ints at_nearest =
        step_x * (nearest_x * SUBPIXELS - from->x) + step_y * (nearest_y * SUBPIXELS - from->y);
    // A centre that lies exactly on an edge belongs to the triangle on its right or below it.
    const ints top_or_left = (step_x > 0) | ((step_x == 0) & (step_y > 0));
    const ints fraction = (at_nearest + ~top_or_left) >> SUBPIXEL_BITS;

    const wide_sum whole =
        sum_of_products(step_x, setups->left - nearest_x, step_y, setups->top - nearest_y);
    // So far from an edge, no pixel of the tile is on its other side.
    const ints saturated = negate_where(whole.rough < 0, splat_int((int32_t)LARGEST_EXACT_SUM));
    return (edges){choose_int(whole.fits, whole.wrapped, saturated) + fraction, step_x, step_y};
}

/// Whether some pixel within the bounds is inside an edge. Of a large triangle's bounds, many tiles
/// hold nothing.
INLINE ints reaches_inside(const triangle_setups *setups, const edges *edge)
{
    // Unsigned, because the bounds of a triangle that is yet to be clipped can be anything.
    const uints columns = (uints)(setups->right - setups->left);
    const uints rows = (uints)(setups->bottom - setups->top);
    const uints across = (uints)maximum_int(edge->step_x, splat_int(0)) * columns;
    const uints down = (uints)maximum_int(edge->step_y, splat_int(0)) * rows;
    return (ints)((uints)edge->start + across + down) >= 0;
}

INLINE void set_up_depth(triangle_setups *setups, const screen_points corners[3], floats area)
{
    const screen_points *origin = &corners[0];
    const floats per_area = (float)SUBPIXELS / area;
    const floats rise_1 = (corners[1].depth - origin->depth) * per_area;
    const floats rise_2 = (corners[2].depth - origin->depth) * per_area;
    setups->depth_step_x =
        rise_1 * to_floats(corners[2].y - origin->y) - rise_2 * to_floats(corners[1].y - origin->y);
    setups->depth_step_y =
        rise_2 * to_floats(corners[1].x - origin->x) - rise_1 * to_floats(corners[2].x - origin->x);

    const floats columns = to_floats(setups->left * SUBPIXELS - origin->x) * (1.0F / SUBPIXELS);
    const floats rows = to_floats(setups->top * SUBPIXELS - origin->y) * (1.0F / SUBPIXELS);
    setups->depth =
        origin->depth + multiply_add(setups->depth_step_x, columns, setups->depth_step_y * rows);
}

/// Of the triangles that were judged visible, returns those that still may be.
INLINE ints set_up_triangles(triangle_setups *setups, const screen_points corners[3],
                             soft_area area)
{
    const floats size = doubled_area(corners);
    set_up_bounds(setups, find_bounds(corners, area), area);
    set_up_depth(setups, corners, size);
    ints visible = splat_int(-1);
    UNROLLED
    for (int side = 0; side < 3; side++) {
        setups->sides[side] =
            set_up_edge(setups, &corners[side], &corners[(side + 1) % 3], size < 0);
        visible &= reaches_inside(setups, &setups->sides[side]);
    }
    return visible;
}

#endif
