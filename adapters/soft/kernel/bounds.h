// Finds which pixels each piece may cover, from the eight corners of its box. A piece a lane.
#ifndef SOFT_KERNEL_BOUNDS_H
#define SOFT_KERNEL_BOUNDS_H

#include "soft/kernel.h"
#include "soft/kernel/vector.h"

#include <float.h>

/// In pixels. Covers snapping, and the rounding by which a box and its points may disagree.
static const float BOUNDS_MARGIN = 1.0F / 16;

/// A box in homogeneous screen coordinates: a corner, and the three edges that leave it.
typedef struct screen_box {
    floats4 corner;
    floats4 edges[3];
} screen_box;

/// What the corners of a box span once they are divided by w.
typedef struct box_extent {
    floats3 low, high;
    ints reaches_eye; ///< A corner has no w above 0, so `low` and `high` mean nothing.
    ints outside;     ///< All corners are beyond one plane of the view, or one is not finite.
} box_extent;

INLINE screen_box load_boxes(const soft_pass *pass, const soft_piece *pieces, uint32_t count)
{
    const void *matrices[LANES];
    const void *clusters[LANES];
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const soft_piece *piece = &pieces[lane < count ? lane : 0];
        matrices[lane] = &pass->matrices[piece->instance];
        clusters[lane] = &pass->draws[piece->draw].geometry.clusters[piece->cluster];
    }
    const placement place = gather_placement(matrices);
    const floats3 low = gather3(clusters, offsetof(soft_cluster, low));
    const floats3 size = subtract3(gather3(clusters, offsetof(soft_cluster, high)), low);
    const seam_mat4 *to_screen = &pass->to_screen;
    return (screen_box){
        transform_point(to_screen, place_point(&place, low)),
        {
            transform_direction(to_screen, scale3(place.axes[0], size.x)),
            transform_direction(to_screen, scale3(place.axes[1], size.y)),
            transform_direction(to_screen, scale3(place.axes[2], size.z)),
        },
    };
}

/// Bit n of `number` says whether to go along edge n.
INLINE floats4 box_corner(const screen_box *box, int number)
{
    floats4 corner = box->corner;
    UNROLLED
    for (int axis = 0; axis < 3; axis++) {
        if ((number >> axis & 1) != 0) {
            const floats4 edge = box->edges[axis];
            corner = (floats4){corner.x + edge.x, corner.y + edge.y, corner.z + edge.z,
                               corner.w + edge.w};
        }
    }
    return corner;
}

/// For boxes that reach the eye, and so cannot be judged by their projection.
SILHOUETTE ints outside_view(const screen_box *box, const soft_grid *grid)
{
    const float half_width = (float)(grid->width * SUBPIXELS) * 0.5F;
    const float half_height = (float)(grid->height * SUBPIXELS) * 0.5F;
    ints left = splat_int(-1);
    ints right = left;
    ints above = left;
    ints below = left;
    ints behind = left;
    for (int number = 0; number < 8; number++) {
        const floats4 corner = box_corner(box, number);
        left &= corner.x < corner.w * -half_width;
        right &= corner.x > corner.w * half_width;
        above &= corner.y < corner.w * -half_height;
        below &= corner.y > corner.w * half_height;
        behind &= corner.z < 0;
    }
    return left | right | above | below | behind;
}

INLINE box_extent measure_boxes(const screen_box *box, const soft_grid *grid)
{
    floats3 low = splat3(FLT_MAX, FLT_MAX, FLT_MAX);
    floats3 high = splat3(-FLT_MAX, -FLT_MAX, -FLT_MAX);
    floats least_w = splat(FLT_MAX);
    UNROLLED
    for (int number = 0; number < 8; number++) {
        const floats4 corner = box_corner(box, number);
        const floats3 point = scale3(first3(corner), 1.0F / corner.w);
        low = minimum3(point, low);
        high = maximum3(point, high);
        least_w = minimum(corner.w, least_w);
    }
    box_extent extent = {low, high, least_w < FLT_MIN, (low.z > 1) | (high.z < 0)};
    if (any(extent.reaches_eye)) {
        extent.outside = choose_int(extent.reaches_eye, outside_view(box, grid), extent.outside);
    }
    // Every term went into the last corner, so one that is not finite shows there.
    const floats4 last = box_corner(box, 7);
    extent.outside |= (last.x * 0 + last.y * 0 + last.z * 0 + last.w * 0) != 0;
    return extent;
}

/// The first and last pixel whose centres lie between two screen coordinates. With `everything`
/// set, all pixels.
INLINE void find_pixels(const soft_pass *pass, floats low, floats high, ints everything,
                        int32_t size, ints *first, ints *last)
{
    // Samples lie within half a pixel of the centre, and a line takes the pixel that it is in.
    const float margin =
        BOUNDS_MARGIN + (pass->sample_count > 1 ? 0.5F : 0) + (pass->has_lines ? 0.5F : 0);
    const float middle = (float)size * 0.5F;
    const floats from = low * (1.0F / SUBPIXELS) + (middle - margin);
    const floats to = high * (1.0F / SUBPIXELS) + (middle + margin - 1);
    *first = round_to_ints(clamp(from, 0, (float)size)) & ~everything;
    *last = choose_int(everything, splat_int(size - 1),
                       round_to_ints(clamp(to, -1, (float)(size - 1))));
}

static inline void bound_pieces(const soft_pass *pass, soft_piece *pieces, uint32_t count)
{
    const soft_grid *grid = &pass->grid;
    for (uint32_t first = 0; first < count; first += LANES) {
        const screen_box box = load_boxes(pass, &pieces[first], count - first);
        const box_extent extent = measure_boxes(&box, grid);
        ints left;
        ints right;
        ints top;
        ints bottom;
        find_pixels(pass, extent.low.x, extent.high.x, extent.reaches_eye, grid->width, &left,
                    &right);
        find_pixels(pass, extent.low.y, extent.high.y, extent.reaches_eye, grid->height, &top,
                    &bottom);
        right |= extent.outside | (left > right) | (top > bottom);
        const floats nearest = keep(~extent.reaches_eye, clamp(extent.low.z - 0x1p-20F, 0, 1));

        for (uint32_t lane = 0; lane < LANES && first + lane < count; lane++) {
            soft_piece *piece = &pieces[first + lane];
            piece->nearest = nearest[lane];
            piece->area = (soft_area){(int16_t)left[lane], (int16_t)top[lane], (int16_t)right[lane],
                                      (int16_t)bottom[lane]};
        }
    }
}

#endif
