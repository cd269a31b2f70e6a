// Cuts a geometry into clusters, and keeps their points and boxes up to date.
#include "soft/geometry.h"

#include <math.h>
#include <string.h>

enum {
    POINT_SLOT_BITS = 9,
    POINT_SLOTS = 1 << POINT_SLOT_BITS,
};

/// The distinct points of one cluster.
typedef struct point_set {
    const soft_stored_geometry *stored;
    uint32_t *vertices; ///< One for each point.
    uint32_t count;
    uint8_t slots[POINT_SLOTS]; ///< A hash table of indices plus one.
} point_set;

static uint32_t first_slot(const soft_stored_geometry *stored, uint32_t vertex)
{
    uint32_t words[3] = {0, 0, vertex};
    if (stored->welded) {
        memcpy(words, &stored->geometry.vertices[vertex].position, sizeof words);
    }
    uint32_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        hash = (hash ^ (hash >> 15) ^ words[axis]) * 0x9E3779B1U;
    }
    return hash >> (32 - POINT_SLOT_BITS);
}

static bool share_a_point(const soft_stored_geometry *stored, uint32_t first, uint32_t second)
{
    const seam_vec3 a = stored->geometry.vertices[first].position;
    const seam_vec3 b = stored->geometry.vertices[second].position;
    return first == second || (stored->welded && a.x == b.x && a.y == b.y && a.z == b.z);
}

static uint8_t find_or_add_point(point_set *set, uint32_t vertex)
{
    uint32_t slot = first_slot(set->stored, vertex);
    for (; set->slots[slot] != 0; slot = (slot + 1) % POINT_SLOTS) {
        if (share_a_point(set->stored, set->vertices[set->slots[slot] - 1], vertex)) {
            return (uint8_t)(set->slots[slot] - 1);
        }
    }
    set->vertices[set->count] = vertex;
    set->slots[slot] = (uint8_t)(set->count + 1);
    return (uint8_t)set->count++;
}

static soft_cluster cut_cluster(const soft_stored_geometry *stored, size_t first_triangle,
                                uint32_t first_point)
{
    const size_t left = stored->triangle_count - first_triangle;
    soft_cluster cluster = {
        .first_point = first_point,
        .triangle_count = (uint16_t)(left < CLUSTER_TRIANGLES ? left : CLUSTER_TRIANGLES),
    };
    point_set set = {stored, &stored->point_vertices[first_point]};
    const uint32_t *index = &stored->geometry.indices[first_triangle * 3];
    for (uint32_t triangle = 0; triangle < cluster.triangle_count; triangle++) {
        for (int corner = 0; corner < 3; corner++) {
            cluster.corners[corner][triangle] = find_or_add_point(&set, *index++);
        }
    }
    cluster.point_count = (uint16_t)set.count;
    return cluster;
}

void seam_soft_clusters_cut(soft_stored_geometry *stored)
{
    soft_geometry *geometry = &stored->geometry;
    uint32_t point_count = 0;
    for (size_t i = 0; i < geometry->cluster_count; i++) {
        geometry->clusters[i] = cut_cluster(stored, i * CLUSTER_TRIANGLES, point_count);
        point_count += geometry->clusters[i].point_count;
    }
    stored->point_count = point_count;
    for (int axis = 0; axis < 3; axis++) {
        memset(&geometry->points[axis][point_count], 0, MOST_LANES * sizeof(float));
    }
}

/// By what rounding may add when a number goes through a matrix.
static seam_vec3 widen(const float corner[3], float direction)
{
    const float share = 0x1p-20F * direction;
    return seam_vec3_make(corner[0] + fabsf(corner[0]) * share,
                          corner[1] + fabsf(corner[1]) * share,
                          corner[2] + fabsf(corner[2]) * share);
}

void seam_soft_cluster_fit(const soft_geometry *geometry, soft_cluster *cluster,
                           const uint32_t *point_vertices)
{
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    const size_t end = (size_t)cluster->first_point + cluster->point_count;
    for (size_t i = cluster->first_point; i < end; i++) {
        const seam_vec3 position = geometry->vertices[*point_vertices++].position;
        const float point[3] = {position.x, position.y, position.z};
        for (int axis = 0; axis < 3; axis++) {
            geometry->points[axis][i] = point[axis];
            low[axis] = low[axis] < point[axis] ? low[axis] : point[axis];
            high[axis] = high[axis] > point[axis] ? high[axis] : point[axis];
        }
    }
    cluster->low = widen(low, -1);
    cluster->high = widen(high, 1);
}

void seam_soft_clusters_fit(soft_stored_geometry *stored)
{
    for (uint32_t i = 0; i < stored->geometry.cluster_count; i++) {
        soft_cluster *cluster = &stored->geometry.clusters[i];
        seam_soft_cluster_fit(&stored->geometry, cluster,
                              &stored->point_vertices[cluster->first_point]);
    }
}
