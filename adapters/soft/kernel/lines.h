// Draws lines and points, a pixel at a time.
#ifndef SOFT_KERNEL_LINES_H
#define SOFT_KERNEL_LINES_H

#include "soft/kernel/clip.h"
#include "soft/kernel/raster.h"

#include <math.h>

/// In pixels from the centre of the tile's first one.
typedef struct line_end {
    double place[2];
    double depth;
} line_end;

/// Returns false when nothing of the line is left.
static inline bool clip_line(clip_point ends[2])
{
    for (int i = 0; i < CLIP_PLANES; i++) {
        const bool first_inside = distance_inside(clip_plane(i), ends[0]) >= 0;
        const bool second_inside = distance_inside(clip_plane(i), ends[1]) >= 0;
        if (!first_inside && !second_inside) {
            return false;
        }
        if (first_inside != second_inside) {
            ends[first_inside] = crossing(clip_plane(i), ends[!first_inside], ends[first_inside]);
        }
    }
    return ends[0].w > 0 && ends[1].w > 0;
}

static inline line_end place_end(const soft_tile *tile, clip_point point)
{
    const soft_grid *grid = &tile->pass->grid;
    const double x = (point.x / point.w - tile->sample_x) / SUBPIXELS;
    const double y = (point.y / point.w - tile->sample_y) / SUBPIXELS;
    return (line_end){
        {x + (grid->width - 1) * 0.5 - tile->x, y + (grid->height - 1) * 0.5 - tile->y},
        point.z / point.w};
}

SILHOUETTE void draw_pixel(const soft_tile *tile, const soft_draw *draw, int32_t face, line_end at)
{
    const double column = floor(at.place[0] + 0.5);
    const double row = floor(at.place[1] + 0.5);
    if (!(column >= 0 && column <= tile->area.right && row >= 0 && row <= tile->area.bottom)) {
        return;
    }
    const int32_t x = (int32_t)column & -BLOCK_WIDTH;
    const int32_t y = (int32_t)row & -BLOCK_HEIGHT;
    const ints inside = (lane_columns() + x == (int32_t)column) & (lane_rows() + y == (int32_t)row);
    draw_block(tile, tile->mode, draw->style.cut_out, draw, face, x, y, inside,
               splat((float)at.depth));
}

/// Takes one pixel for each centre that the line passes along its longer axis.
static inline void walk_line(const soft_tile *tile, const soft_draw *draw, int32_t face,
                             line_end from, line_end to)
{
    const int axis = fabs(to.place[1] - from.place[1]) > fabs(to.place[0] - from.place[0]);
    const double start = ceil(fmin(from.place[axis], to.place[axis]));
    const double end = ceil(fmax(from.place[axis], to.place[axis]));
    if (!(start < TILE_SIZE && end > 0)) {
        return;
    }
    for (int32_t i = (int32_t)fmax(start, 0); i < (int32_t)fmin(end, TILE_SIZE); i++) {
        const double share = (i - from.place[axis]) / (to.place[axis] - from.place[axis]);
        line_end at = {.depth = from.depth + (to.depth - from.depth) * share};
        at.place[axis] = i;
        at.place[!axis] = from.place[!axis] + (to.place[!axis] - from.place[!axis]) * share;
        draw_pixel(tile, draw, face, at);
    }
}

SILHOUETTE void draw_lines(const soft_tile *tile, const soft_draw *draw, uint32_t piece)
{
    const soft_cluster *cluster = &draw->geometry.clusters[tile->pass->pieces[piece].cluster];
    for (uint32_t i = 0; tile->mode != WRITE_DEPTH && i < cluster->triangle_count; i++) {
        // The side that counts as the front, so that normals are not reversed.
        const int32_t face = make_face(piece, i) | (draw->mirrored ? FACE_CLOCKWISE : 0);
        polygon shape = whole_triangle(tile->pass, face);
        if (!clip_line(shape.corners)) {
            continue;
        }
        const line_end from = place_end(tile, shape.corners[0]);
        if (draw->geometry.topology == SEAM_TOPOLOGY_POINTS) {
            draw_pixel(tile, draw, face, from);
        } else {
            walk_line(tile, draw, face, from, place_end(tile, shape.corners[1]));
        }
    }
}

#endif
