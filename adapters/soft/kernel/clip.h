// Cuts the few triangles that need it at the near and far planes and the guard band. It works in
// doubles, since a corner may lie very far from the part that remains.
#ifndef SOFT_KERNEL_CLIP_H
#define SOFT_KERNEL_CLIP_H

#include "soft/kernel/project.h"

enum {
    CLIP_PLANES = 6,
    /// Each plane adds a corner at most.
    MOST_POLYGON_CORNERS = 3 + CLIP_PLANES,
};

typedef struct clip_point {
    double x, y, z, w;
} clip_point;

typedef struct polygon {
    clip_point corners[MOST_POLYGON_CORNERS];
    uint32_t count;
} polygon;

/// Computed just as projection does, so that a corner meets the triangles which are not clipped.
static inline polygon whole_triangle(const soft_pass *pass, int32_t face)
{
    const soft_piece *piece = &pass->pieces[face_piece(face)];
    const soft_geometry *geometry = &pass->draws[piece->draw].geometry;
    const soft_cluster *cluster = &geometry->clusters[piece->cluster];
    const seam_mat4 to_screen = piece_to_screen(pass, piece);
    polygon shape = {.count = 3};
    for (int corner = 0; corner < 3; corner++) {
        const size_t index = cluster->first_point + cluster->corners[corner][face_triangle(face)];
        const floats4 point = transform_point(&to_screen, load_points(geometry, index));
        shape.corners[corner] = (clip_point){point.x[0], point.y[0], point.z[0], point.w[0]};
    }
    return shape;
}

static inline double distance_inside(clip_point plane, clip_point point)
{
    return plane.x * point.x + plane.y * point.y + plane.z * point.z + plane.w * point.w;
}

/// Always taken from the inside outwards, so that two triangles cut a shared edge at one point.
static inline clip_point crossing(clip_point plane, clip_point inside, clip_point outside)
{
    const double inside_distance = distance_inside(plane, inside);
    const double amount = inside_distance / (inside_distance - distance_inside(plane, outside));
    return (clip_point){
        inside.x + (outside.x - inside.x) * amount,
        inside.y + (outside.y - inside.y) * amount,
        inside.z + (outside.z - inside.z) * amount,
        inside.w + (outside.w - inside.w) * amount,
    };
}

static inline void add_corner(polygon *shape, clip_point corner)
{
    // Rounding can bend a sliver until it crosses a plane more than twice.
    if (shape->count < MOST_POLYGON_CORNERS) {
        shape->corners[shape->count++] = corner;
    }
}

static inline void cut_polygon(polygon *shape, clip_point plane)
{
    const polygon whole = *shape;
    shape->count = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        const clip_point from = whole.corners[i];
        const clip_point to = whole.corners[i + 1 < whole.count ? i + 1 : 0];
        const bool from_inside = distance_inside(plane, from) >= 0;
        const bool to_inside = distance_inside(plane, to) >= 0;
        if (from_inside) {
            add_corner(shape, from);
        }
        if (from_inside != to_inside) {
            add_corner(shape, from_inside ? crossing(plane, from, to) : crossing(plane, to, from));
        }
    }
}

static inline clip_point clip_plane(int index)
{
    const clip_point planes[CLIP_PLANES] = {
        {0, 0, 1, 0},           {0, 0, -1, 1},         {1, 0, 0, GUARD_BAND},
        {-1, 0, 0, GUARD_BAND}, {0, 1, 0, GUARD_BAND}, {0, -1, 0, GUARD_BAND},
    };
    return planes[index];
}

/// Leaves fewer than three corners when nothing remains.
static inline void clip_polygon(polygon *shape)
{
    for (int i = 0; i < CLIP_PLANES; i++) {
        cut_polygon(shape, clip_plane(i));
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        if (!(shape->corners[i].w > 0)) {
            shape->count = 0;
        }
    }
}

/// Fills a record for each corner, and for as many more as make whole vectors.
static inline void project_polygon(const soft_tile *tile, const polygon *shape, quad *records)
{
    for (uint32_t first = 0; first < shape->count; first += LANES) {
        floats4 points = {0};
        for (uint32_t lane = 0; lane < LANES && first + lane < shape->count; lane++) {
            const clip_point corner = shape->corners[first + lane];
            points.x[lane] = (float)corner.x;
            points.y[lane] = (float)corner.y;
            points.z[lane] = (float)corner.z;
            points.w[lane] = (float)corner.w;
        }
        store_screen_points(&records[first], project(tile, points));
    }
}

#endif
