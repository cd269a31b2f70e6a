// Geometry as the kernel wants it: cut into clusters that are small enough to redo in each tile.
#ifndef SOFT_GEOMETRY_H
#define SOFT_GEOMETRY_H

#include "soft/memory.h"

#include <seam/render_adapter.h>

enum {
    CLUSTER_TRIANGLE_BITS = 6,
    CLUSTER_TRIANGLES = 1 << CLUSTER_TRIANGLE_BITS,
    CLUSTER_POINTS = 3 * CLUSTER_TRIANGLES,
    /// The widest vector of any kernel. An array read by vectors has this many items to spare.
    MOST_LANES = 8,
    VARYING_VECTORS = SEAM_MAX_VARYING_FLOATS / 4,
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

/// A line is kept as a triangle whose last two corners are one, and a point as one whose three are.
/// The zero value is an empty geometry.
typedef struct soft_geometry {
    soft_cluster *clusters;
    uint32_t cluster_count;
    seam_topology topology;
    float *points[3]; ///< An array for each axis.
    soft_vertex *vertices;
    uint32_t *indices;
    // For each vertex, or NULL.
    seam_vec4 *uvs; ///< Both sets.
    seam_rgba *colors;
    seam_vec4 *tangents;
    seam_vec4 *varyings[VARYING_VECTORS]; ///< Only vertices that a shader has moved have these.
} soft_geometry;

/// A geometry, and what it takes to change it.
typedef struct soft_stored_geometry {
    soft_geometry geometry;
    soft_block memory;
    uint32_t vertex_count;
    uint32_t triangle_count;
    uint32_t point_count;
    uint32_t *point_vertices; ///< The vertex that each point takes its position from.
    bool welded;              ///< Vertices at one position share a point, and so cannot move apart.
} soft_stored_geometry;

/// Returns false, and keeps the old geometry, when memory has run out.
bool seam_soft_geometry_set(soft_stored_geometry *stored, const seam_geometry_data *data,
                            const seam_allocator *allocator);

void seam_soft_geometry_move(soft_stored_geometry *stored, const seam_vertex_data *data);

/// Gives each vertex a point of its own, for good.
void seam_soft_geometry_unweld(soft_stored_geometry *stored);

/// Cuts the triangles into clusters and chooses the points of each.
void seam_soft_clusters_cut(soft_stored_geometry *stored);

/// Brings the points and boxes of the clusters up to date with the vertices.
void seam_soft_clusters_fit(soft_stored_geometry *stored);

/// The same for one cluster, whose points are at these vertices.
void seam_soft_cluster_fit(const soft_geometry *geometry, soft_cluster *cluster,
                           const uint32_t *point_vertices);

#endif
