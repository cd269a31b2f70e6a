#include "soft/geometry.h"

#include <string.h>

static uint32_t corners_of(seam_topology topology)
{
    return topology == SEAM_TOPOLOGY_TRIANGLES ? 3 : topology == SEAM_TOPOLOGY_LINES ? 2 : 1;
}

/// There is room for a point at each index, so the size does not depend on where vertices lie.
static soft_stored_geometry lay_out(soft_carver *memory, const seam_geometry_data *data)
{
    const uint32_t vertices = data->vertex_count;
    soft_stored_geometry stored = {
        .vertex_count = vertices,
        .triangle_count = data->index_count / corners_of(data->topology),
        .welded = !data->changes_often,
    };
    soft_geometry *geometry = &stored.geometry;
    geometry->topology = data->topology;
    geometry->cluster_count =
        (uint32_t)(((uint64_t)stored.triangle_count + CLUSTER_TRIANGLES - 1) / CLUSTER_TRIANGLES);
    geometry->clusters = carve(memory, geometry->cluster_count, sizeof(soft_cluster));
    geometry->indices = carve(memory, stored.triangle_count, 3 * sizeof(uint32_t));
    geometry->vertices = carve(memory, vertices, sizeof(soft_vertex));
    const bool has_uvs = data->uvs[0] != NULL || data->uvs[1] != NULL;
    geometry->uvs = carve_if(has_uvs, memory, vertices, sizeof(seam_vec4));
    geometry->colors = carve_if(data->colors != NULL, memory, vertices, sizeof(seam_rgba));
    geometry->tangents = carve_if(data->tangents != NULL, memory, vertices, sizeof(seam_vec4));
    for (int axis = 0; axis < 3; axis++) {
        geometry->points[axis] =
            carve(memory, (uint64_t)data->index_count + MOST_LANES, sizeof(float));
    }
    stored.point_vertices = carve(memory, data->index_count, sizeof(uint32_t));
    return stored;
}

static void copy_indices(const soft_stored_geometry *stored, const seam_geometry_data *data)
{
    const size_t corners = corners_of(data->topology);
    for (size_t triangle = 0; triangle < stored->triangle_count; triangle++) {
        for (size_t corner = 0; corner < 3; corner++) {
            const size_t given = corner < corners ? corner : corners - 1;
            stored->geometry.indices[triangle * 3 + corner] =
                data->indices[triangle * corners + given];
        }
    }
}

static void copy_fixed_attributes(const soft_geometry *geometry, const seam_geometry_data *data)
{
    for (uint32_t i = 0; geometry->uvs != NULL && i < data->vertex_count; i++) {
        const seam_vec2 first = data->uvs[0] != NULL ? data->uvs[0][i] : (seam_vec2){0};
        const seam_vec2 second = data->uvs[1] != NULL ? data->uvs[1][i] : (seam_vec2){0};
        geometry->uvs[i] = (seam_vec4){first.x, first.y, second.x, second.y};
    }
    if (geometry->colors != NULL && data->colors != NULL) {
        memcpy(geometry->colors, data->colors, data->vertex_count * sizeof *data->colors);
    }
}

static void copy_moving_attributes(const soft_stored_geometry *stored, const seam_vertex_data *data)
{
    const soft_geometry *geometry = &stored->geometry;
    for (uint32_t i = 0; i < stored->vertex_count; i++) {
        geometry->vertices[i].position = data->positions[i];
        geometry->vertices[i].normal = data->normals[i];
    }
    if (geometry->tangents != NULL && data->tangents != NULL) {
        memcpy(geometry->tangents, data->tangents, stored->vertex_count * sizeof *data->tangents);
    }
}

bool seam_soft_geometry_set(soft_stored_geometry *stored, const seam_geometry_data *data,
                            const seam_allocator *allocator)
{
    soft_carver measure = {0};
    lay_out(&measure, data);
    soft_block memory = stored->memory;
    if (!seam_soft_block_fit(&memory, measure.used, allocator)) {
        return false;
    }
    *stored = lay_out(&(soft_carver){memory.start}, data);
    stored->memory = memory;
    copy_indices(stored, data);
    copy_fixed_attributes(&stored->geometry, data);
    copy_moving_attributes(stored,
                           &(seam_vertex_data){data->positions, data->normals, data->tangents});
    seam_soft_clusters_cut(stored);
    seam_soft_clusters_fit(stored);
    return true;
}

void seam_soft_geometry_unweld(soft_stored_geometry *stored)
{
    if (stored->welded) {
        stored->welded = false;
        seam_soft_clusters_cut(stored);
        seam_soft_clusters_fit(stored);
    }
}

void seam_soft_geometry_move(soft_stored_geometry *stored, const seam_vertex_data *data)
{
    copy_moving_attributes(stored, data);
    seam_soft_geometry_unweld(stored);
    seam_soft_clusters_fit(stored);
}
