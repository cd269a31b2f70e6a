// What the specification has a reader make when a file leaves it out: flat normals, and tangents.
#include "assets/gltf/reader.h"
#include "assets/surface.h"

#include <string.h>

/// Gives each corner of a primitive its own copy of an attribute. NULL stays NULL.
static void *own_copy(gltf_reader *reader, const seam_gltf_primitive *primitive, const void *values,
                      size_t size)
{
    char *copies = values != NULL ? seam_gltf_keep(reader, primitive->index_count, size) : NULL;
    for (size_t i = 0; copies != NULL && i < primitive->index_count; i++) {
        memcpy(copies + i * size, (const char *)values + primitive->indices[i] * size, size);
    }
    return copies;
}

static void unshare_influences(gltf_reader *reader, seam_gltf_primitive *primitive)
{
    const uint32_t *shared_starts = primitive->influence_starts;
    uint64_t total = 0;
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        total += shared_starts[primitive->indices[i] + 1] - shared_starts[primitive->indices[i]];
    }
    seam_gltf_influence *influences = seam_gltf_keep(reader, total, sizeof *influences);
    uint32_t *starts = seam_gltf_keep(reader, (uint64_t)primitive->index_count + 1, sizeof *starts);
    for (uint32_t i = 0; influences != NULL && starts != NULL && i < primitive->index_count; i++) {
        const uint32_t first = shared_starts[primitive->indices[i]];
        const uint32_t count = shared_starts[primitive->indices[i] + 1] - first;
        memcpy(influences + starts[i], primitive->influences + first, count * sizeof *influences);
        starts[i + 1] = starts[i] + count;
    }
    primitive->influences = influences;
    primitive->influence_starts = starts;
}

static void unshare_vertices(gltf_reader *reader, seam_gltf_primitive *primitive)
{
    if (primitive->index_count > SEAM_MAX_MESH_VERTICES) {
        seam_gltf_fail(reader, (seam_json){0}, SEAM_ERROR_LIMIT,
                       "with flat normals, a mesh passes the limit of 16 million vertices");
        return;
    }
    primitive->positions = own_copy(reader, primitive, primitive->positions, sizeof(seam_vec3));
    primitive->colors = own_copy(reader, primitive, primitive->colors, sizeof(seam_rgba));
    for (uint32_t set = 0; set < SEAM_GLTF_UV_SETS; set++) {
        primitive->uvs[set] = own_copy(reader, primitive, primitive->uvs[set], sizeof(seam_vec2));
    }
    seam_gltf_target *targets = seam_gltf_keep(reader, primitive->target_count, sizeof *targets);
    for (uint32_t i = 0; targets != NULL && i < primitive->target_count; i++) {
        targets[i].positions =
            own_copy(reader, primitive, primitive->targets[i].positions, sizeof(seam_vec3));
    }
    primitive->targets = targets;
    if (primitive->influences != NULL) {
        unshare_influences(reader, primitive);
    }
    uint32_t *indices = seam_gltf_keep(reader, primitive->index_count, sizeof *indices);
    for (uint32_t i = 0; indices != NULL && i < primitive->index_count; i++) {
        indices[i] = i;
    }
    primitive->indices = indices;
    primitive->vertex_count = primitive->index_count;
}

/// The functions of surface.h write only what they are named for.
static seam_triangles as_triangles(const seam_gltf_primitive *primitive, uint32_t uv_set)
{
    return (seam_triangles){
        .positions = (seam_vec3 *)primitive->positions,
        .normals = (seam_vec3 *)primitive->normals,
        .uvs = (seam_vec2 *)primitive->uvs[uv_set],
        .tangents = (seam_vec4 *)primitive->tangents,
        .indices = (uint32_t *)primitive->indices,
        .vertex_count = primitive->vertex_count,
        .index_count = primitive->corners == 3 ? primitive->index_count : 0,
    };
}

void seam_gltf_complete_primitive(gltf_reader *reader, seam_gltf_primitive *primitive)
{
    primitive->lacks_normals = primitive->normals == NULL;
    if (primitive->lacks_normals && primitive->corners == 3) {
        unshare_vertices(reader, primitive);
    }
    if (primitive->lacks_normals) {
        primitive->normals = seam_gltf_keep(reader, primitive->vertex_count, sizeof(seam_vec3));
    }
    const seam_gltf_map *bumps =
        &reader->model->materials[primitive->material].maps[SEAM_GLTF_NORMAL];
    const bool lacks_tangents = primitive->tangents == NULL && bumps->texture != SEAM_GLTF_NONE &&
                                primitive->uvs[bumps->uv_set] != NULL;
    if (lacks_tangents) {
        primitive->tangents = seam_gltf_keep(reader, primitive->vertex_count, sizeof(seam_vec4));
    }
    const seam_triangles triangles = as_triangles(primitive, bumps->uv_set);
    if (primitive->lacks_normals && !reader->failed) {
        seam_triangles_make_normals(&triangles);
    }
    if (lacks_tangents && !reader->failed) {
        seam_triangles_make_tangents(&triangles);
    }
}
