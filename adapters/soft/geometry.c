#include "soft/geometry.h"

#include <math.h>
#include <string.h>

enum {
    POINT_SLOT_BITS = 9,
    POINT_SLOTS = 1 << POINT_SLOT_BITS,
};

/// The distinct positions of one cluster.
typedef struct point_set {
    seam_vec3 points[CLUSTER_POINTS];
    uint32_t count;
    uint8_t slots[POINT_SLOTS]; ///< A hash table of indices plus one.
} point_set;

static uint32_t first_slot(seam_vec3 point)
{
    uint32_t words[3];
    memcpy(words, &point, sizeof words);
    uint32_t hash = 0;
    for (int axis = 0; axis < 3; axis++) {
        hash = (hash ^ (hash >> 15) ^ words[axis]) * 0x9E3779B1U;
    }
    return hash >> (32 - POINT_SLOT_BITS);
}

static uint8_t find_or_add_point(point_set *set, seam_vec3 point)
{
    uint32_t slot = first_slot(point);
    for (; set->slots[slot] != 0; slot = (slot + 1) % POINT_SLOTS) {
        const seam_vec3 known = set->points[set->slots[slot] - 1];
        if (known.x == point.x && known.y == point.y && known.z == point.z) {
            return (uint8_t)(set->slots[slot] - 1);
        }
    }
    set->points[set->count] = point;
    set->slots[slot] = (uint8_t)(set->count + 1);
    return (uint8_t)set->count++;
}

/// Fills in a cluster's triangles, and `set` with the points that they name.
static void collect_triangles(soft_cluster *cluster, point_set *set, const seam_geometry_data *data,
                              uint32_t cluster_index)
{
    const size_t first_triangle = (size_t)cluster_index * CLUSTER_TRIANGLES;
    const size_t left = data->index_count / 3 - first_triangle;
    cluster->triangle_count = (uint16_t)(left < CLUSTER_TRIANGLES ? left : CLUSTER_TRIANGLES);

    set->count = 0;
    memset(set->slots, 0, sizeof set->slots);
    const uint32_t *index = &data->indices[first_triangle * 3];
    for (uint32_t triangle = 0; triangle < cluster->triangle_count; triangle++) {
        for (int corner = 0; corner < 3; corner++) {
            cluster->corners[corner][triangle] = find_or_add_point(set, data->positions[*index++]);
        }
    }
    cluster->point_count = (uint16_t)set->count;
}

/// Returns the number of points in all clusters.
static size_t cut_into_clusters(soft_geometry *geometry, const seam_geometry_data *data)
{
    point_set set;
    uint32_t point_count = 0;
    for (uint32_t i = 0; i < geometry->cluster_count; i++) {
        geometry->clusters[i].first_point = point_count;
        collect_triangles(&geometry->clusters[i], &set, data, i);
        point_count += set.count;
    }
    return point_count;
}

/// The range of some numbers, widened by what rounding may add when they go through a matrix.
static void find_range(const float *values, uint32_t count, float *low, float *high)
{
    *low = *high = values[0];
    for (uint32_t i = 1; i < count; i++) {
        *low = values[i] < *low ? values[i] : *low;
        *high = values[i] > *high ? values[i] : *high;
    }
    *low -= fabsf(*low) * 0x1p-20F;
    *high += fabsf(*high) * 0x1p-20F;
}

static void store_points(soft_geometry *geometry, const seam_geometry_data *data,
                         uint32_t cluster_index)
{
    soft_cluster *cluster = &geometry->clusters[cluster_index];
    float *x = &geometry->points[0][cluster->first_point];
    float *y = &geometry->points[1][cluster->first_point];
    float *z = &geometry->points[2][cluster->first_point];
    const uint32_t *index = &data->indices[(size_t)cluster_index * CLUSTER_TRIANGLES * 3];
    for (uint32_t triangle = 0; triangle < cluster->triangle_count; triangle++) {
        for (int corner = 0; corner < 3; corner++) {
            const seam_vec3 position = data->positions[*index++];
            const uint8_t point = cluster->corners[corner][triangle];
            x[point] = position.x;
            y[point] = position.y;
            z[point] = position.z;
        }
    }
    find_range(x, cluster->point_count, &cluster->low.x, &cluster->high.x);
    find_range(y, cluster->point_count, &cluster->low.y, &cluster->high.y);
    find_range(z, cluster->point_count, &cluster->low.z, &cluster->high.z);
}

static bool build_clusters(soft_geometry *geometry, const seam_geometry_data *data,
                           const seam_allocator *allocator)
{
    geometry->cluster_count = (data->index_count / 3 + CLUSTER_TRIANGLES - 1) / CLUSTER_TRIANGLES;
    geometry->clusters = seam_allocate(allocator, geometry->cluster_count, sizeof(soft_cluster));
    if (geometry->clusters == NULL) {
        return false;
    }
    const size_t point_count = cut_into_clusters(geometry, data);
    for (int axis = 0; axis < 3; axis++) {
        geometry->points[axis] = seam_allocate(allocator, point_count + MOST_LANES, sizeof(float));
        if (geometry->points[axis] == NULL) {
            return false;
        }
    }
    for (uint32_t i = 0; i < geometry->cluster_count; i++) {
        store_points(geometry, data, i);
    }
    return true;
}

static bool copy_vertices(soft_geometry *geometry, const seam_geometry_data *data,
                          const seam_allocator *allocator)
{
    geometry->vertices = seam_reallocate(allocator, NULL, data->vertex_count, sizeof(soft_vertex));
    geometry->indices = seam_reallocate(allocator, NULL, data->index_count, sizeof(uint32_t));
    if (geometry->vertices == NULL || geometry->indices == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < data->vertex_count; i++) {
        geometry->vertices[i] = (soft_vertex){data->positions[i], data->normals[i]};
    }
    for (uint32_t i = 0; i < data->index_count; i++) {
        geometry->indices[i] = data->indices[i];
    }
    return true;
}

bool seam_soft_geometry_build(soft_geometry *geometry, const seam_geometry_data *data,
                              const seam_allocator *allocator)
{
    *geometry = (soft_geometry){0};
    if (build_clusters(geometry, data, allocator) && copy_vertices(geometry, data, allocator)) {
        return true;
    }
    seam_soft_geometry_free(geometry, allocator);
    return false;
}

void seam_soft_geometry_free(soft_geometry *geometry, const seam_allocator *allocator)
{
    seam_free(allocator, geometry->clusters);
    for (int axis = 0; axis < 3; axis++) {
        seam_free(allocator, geometry->points[axis]);
    }
    seam_free(allocator, geometry->vertices);
    seam_free(allocator, geometry->indices);
    *geometry = (soft_geometry){0};
}
