// Geometry as the kernel wants it: cut into clusters that are small enough to redo in each tile.
#ifndef SOFT_GEOMETRY_H
#define SOFT_GEOMETRY_H

#include <seam/render_adapter.h>

enum {
    CLUSTER_TRIANGLE_BITS = 6,
    CLUSTER_TRIANGLES = 1 << CLUSTER_TRIANGLE_BITS,
    CLUSTER_POINTS = 3 * CLUSTER_TRIANGLES,
    /// The widest vector of any kernel. An array read by vectors has this many items to spare.
    MOST_LANES = 8,
};

/// A run of CLUSTER_TRIANGLES consecutive triangles, or the rest. Its points are its distinct
/// positions: a cube has 24 vertices, but only 8 points to project.
typedef struct soft_cluster {
    seam_vec3 low; ///< The corners of a box around it.
    seam_vec3 high;
    uint32_t first_point;
    uint16_t point_count;
    uint16_t triangle_count;
    uint8_t corners[3][CLUSTER_TRIANGLES]; ///< Points, counted from `first_point`.
} soft_cluster;

/// What shading needs of a vertex.
typedef struct soft_vertex {
    seam_vec3 position;
    seam_vec3 normal;
} soft_vertex;

/// The zero value is an empty geometry.
typedef struct soft_geometry {
    soft_cluster *clusters;
    uint32_t cluster_count;
    float *points[3]; ///< An array for each axis.
    soft_vertex *vertices;
    uint32_t *indices;
} soft_geometry;

/// Returns false, with nothing to free, when memory has run out.
bool seam_soft_geometry_build(soft_geometry *geometry, const seam_geometry_data *data,
                              const seam_allocator *allocator);

/// Leaves the geometry empty.
void seam_soft_geometry_free(soft_geometry *geometry, const seam_allocator *allocator);

#endif
