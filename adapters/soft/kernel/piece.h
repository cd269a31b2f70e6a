// Takes one piece through projection, clipping, setup and rasterising.
#ifndef SOFT_KERNEL_PIECE_H
#define SOFT_KERNEL_PIECE_H

#include "soft/kernel/clip.h"
#include "soft/kernel/raster.h"

/// Clips a triangle and draws what remains as a fan, all of it under the triangle's own face.
OUTLINE void draw_clipped(const soft_tile *tile, const soft_draw *draw, polygon *shape,
                          int32_t face)
{
    clip_polygon(shape);
    quad records[MOST_POLYGON_CORNERS + LANES];
    project_polygon(tile, shape, records);

    for (uint32_t last = 2; last < shape->count; last++) {
        const uint8_t indices[3][LANES] = {{0}, {(uint8_t)(last - 1)}, {(uint8_t)last}};
        screen_points corners[3];
        for (int corner = 0; corner < 3; corner++) {
            corners[corner] = gather_screen_points(records, indices[corner]);
        }
        triangle_setups setups;
        if (set_up_triangles(&setups, corners, lane_numbers() == 0, tile, draw) != 0) {
            rasterize(tile, &setups, 0, face);
        }
    }
}

static inline polygon whole_triangle(const soft_cluster *cluster,
                                     const projected_cluster *projected, uint32_t triangle)
{
    polygon shape = {.count = 3};
    for (int corner = 0; corner < 3; corner++) {
        shape.corners[corner] = homogeneous_point(projected, cluster->corners[corner][triangle]);
    }
    return shape;
}

OUTLINE void draw_piece(const soft_tile *tile, uint32_t piece_index)
{
    const soft_piece *piece = &tile->pass->pieces[piece_index];
    const soft_draw *draw = &tile->pass->draws[piece->draw];
    const soft_cluster *cluster = &draw->geometry.clusters[piece->cluster];
    projected_cluster projected;
    project_cluster(tile, piece, &projected);

    for (uint32_t first = 0; first < cluster->triangle_count; first += LANES) {
        // Lanes past the last triangle name point 0 three times, and so have no area.
        const screen_points corners[3] = {
            gather_screen_points(projected.screen, &cluster->corners[0][first]),
            gather_screen_points(projected.screen, &cluster->corners[1][first]),
            gather_screen_points(projected.screen, &cluster->corners[2][first]),
        };
        const ints whole = (corners[0].faults | corners[1].faults | corners[2].faults) == 0;
        const ints shared_faults = corners[0].faults & corners[1].faults & corners[2].faults;
        const ints in_range = (shared_faults & (BEFORE_NEAR | BEYOND_FAR)) == 0;
        const ints real = lane_numbers() < (int32_t)(cluster->triangle_count - first);
        const uint32_t to_clip = mask_bits(~whole & in_range & real);

        triangle_setups setups;
        uint32_t to_draw = set_up_triangles(&setups, corners, whole, tile, draw) | to_clip;
        for (; to_draw != 0; to_draw &= to_draw - 1) {
            const int lane = __builtin_ctz(to_draw);
            const uint32_t triangle = first + (uint32_t)lane;
            const int32_t face = front_face(piece_index, triangle);
            if ((to_clip >> lane & 1) == 0) {
                rasterize(tile, &setups, lane, face);
            } else {
                polygon shape = whole_triangle(cluster, &projected, triangle);
                draw_clipped(tile, draw, &shape, face);
            }
        }
    }
}

#endif
