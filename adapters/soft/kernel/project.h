// Takes a piece's points from its own space to snapped places in the tile. A point a lane.
#ifndef SOFT_KERNEL_PROJECT_H
#define SOFT_KERNEL_PROJECT_H

#include "soft/kernel/tile.h"

/// How far from the middle of the image a corner may lie, in subpixels. Only triangles that reach
/// further are clipped at the sides. It is as wide as keeps the sums of setup.h within 32 bits.
static const float GUARD_BAND = 12288.0F * SUBPIXELS;

/// What is wrong with a point, if anything.
enum {
    BEFORE_NEAR = 1,
    BEYOND_FAR = 2,
    PAST_GUARD_BAND = 4, ///< Or not finite.
};

/// Projected points. `x` and `y` count subpixels from the centre of the tile's first pixel.
typedef struct screen_points {
    ints x, y;
    floats depth;
    ints faults;
} screen_points;

INLINE quad load_column(const seam_mat4 *matrix, size_t column)
{
    quad value;
    memcpy(&value, &matrix->m[column * 4], sizeof value);
    return value;
}

/// The matrix that applies `second` after the affine `first`.
INLINE seam_mat4 join_matrices(const seam_mat4 *second, const seam_mat4 *first)
{
    seam_mat4 product;
    UNROLLED
    for (size_t column = 0; column < 4; column++) {
        const float *weights = &first->m[column * 4];
        quad sum = load_column(second, 0) * weights[0] + load_column(second, 1) * weights[1] +
                   load_column(second, 2) * weights[2];
        if (column == 3) {
            sum += load_column(second, 3);
        }
        memcpy(&product.m[column * 4], &sum, sizeof sum);
    }
    return product;
}

/// Snaps before it moves to the tile, so that a point lands on the same spot in every tile.
INLINE ints snap(floats coordinate, int32_t image_size, int32_t tile_start)
{
    const ints from_middle = round_to_ints(clamp(coordinate, -GUARD_BAND, GUARD_BAND));
    return from_middle + ((image_size - 1) * (SUBPIXELS / 2) - tile_start * SUBPIXELS);
}

INLINE screen_points project(const soft_tile *tile, floats4 point)
{
    const floats3 divided = scale3(first3(point), 1.0F / point.w);
    const floats limit = point.w * GUARD_BAND;
    const ints within_band = (absolute(point.x) < limit) & (absolute(point.y) < limit);
    return (screen_points){
        .x = snap(divided.x, tile->pass->grid.width, tile->x) - tile->sample_x,
        .y = snap(divided.y, tile->pass->grid.height, tile->y) - tile->sample_y,
        .depth = divided.z,
        .faults = ((point.z < 0) & BEFORE_NEAR) | ((point.z > point.w) & BEYOND_FAR) |
                  (~within_band & PAST_GUARD_BAND),
    };
}

INLINE void store_screen_points(quad records[LANES], screen_points points)
{
    scatter4(records,
             (floats4){(floats)points.x, (floats)points.y, points.depth, (floats)points.faults});
}

INLINE screen_points gather_screen_points(const void *const records[LANES])
{
    const floats4 points = gather4(records, 0);
    return (screen_points){(ints)points.x, (ints)points.y, points.z, (ints)points.w};
}

INLINE seam_mat4 piece_to_screen(const soft_pass *pass, const soft_piece *piece)
{
    return join_matrices(&pass->to_screen, &pass->matrices[piece->instance]);
}

/// LANES of a geometry's points, from `first` on.
INLINE floats3 load_points(const soft_geometry *geometry, size_t first)
{
    return (floats3){load(&geometry->points[0][first]), load(&geometry->points[1][first]),
                     load(&geometry->points[2][first])};
}

/// Fills a record for each point, and for as many more as make whole vectors.
INLINE void project_piece(const soft_tile *tile, const soft_piece *piece, quad *records)
{
    const soft_geometry *geometry = &tile->pass->draws[piece->draw].geometry;
    const soft_cluster *cluster = &geometry->clusters[piece->cluster];
    const seam_mat4 to_screen = piece_to_screen(tile->pass, piece);
    for (size_t first = 0; first < cluster->point_count; first += LANES) {
        const floats3 points = load_points(geometry, cluster->first_point + first);
        store_screen_points(&records[first], project(tile, transform_point(&to_screen, points)));
    }
}

#endif
