// Meshes and their primitives: indices, attributes, joints and morph targets.
#include "assets/gltf/reader.h"

#include <stdio.h>
#include <string.h>

typedef enum primitive_mode {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN,
} primitive_mode;

enum {
    JOINTS_PER_SET = 4,
};

/// Primitives may share one long accessor, and each keeps only the stretch that it uses.
typedef struct vertex_range {
    uint32_t first, count;
    uint32_t total; ///< In the accessors.
} vertex_range;

// ---- Indices ----

static uint32_t corners_of(primitive_mode mode)
{
    return mode >= TRIANGLES ? 3 : mode >= LINES ? 2 : 1;
}

static uint32_t count_shapes(primitive_mode mode, uint32_t count)
{
    const uint32_t corners = corners_of(mode);
    if (mode == POINTS || mode == LINES || mode == TRIANGLES || count < corners) {
        return count / corners;
    }
    return mode == LINE_LOOP ? count : count - (corners - 1);
}

/// Which of the file's `count` indices is a corner of a triangle, line or point.
static uint32_t place_of(primitive_mode mode, uint32_t shape, uint32_t corner, uint32_t count)
{
    switch (mode) {
    case LINE_LOOP:
    case LINE_STRIP:
        return (shape + corner) % count;
    case TRIANGLE_STRIP:
        return shape + (shape % 2 == 1 && corner != 0 ? 3 - corner : corner);
    case TRIANGLE_FAN:
        return corner == 2 ? 0 : shape + corner + 1;
    default:
        return shape * corners_of(mode) + corner;
    }
}

static vertex_range narrow(uint32_t *indices, uint32_t count, uint32_t total)
{
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < count; i++) {
        lowest = indices[i] < lowest ? indices[i] : lowest;
        highest = indices[i] > highest ? indices[i] : highest;
    }
    for (uint32_t i = 0; i < count; i++) {
        indices[i] -= lowest;
    }
    return count != 0 ? (vertex_range){lowest, highest - lowest + 1, total} : (vertex_range){0};
}

/// Leaves out the shapes that have a corner nowhere, as a GPU would. Returns the indices left.
static uint32_t drop_broken_shapes(uint32_t *indices, uint32_t count, uint32_t corners,
                                   const bool *is_broken)
{
    uint32_t kept = 0;
    for (uint32_t first = 0; first < count; first += corners) {
        bool is_whole = true;
        for (uint32_t i = 0; i < corners; i++) {
            is_whole = is_whole && !is_broken[indices[first + i]];
            indices[kept + i] = indices[first + i];
        }
        kept += is_whole ? corners : 0;
    }
    return kept;
}

/// `decoded` has Draco's indices, if there are any. They list triangles, also for a strip.
static vertex_range read_indices(gltf_reader *reader, seam_json json,
                                 const gltf_accessor *positions, const gltf_accessor *decoded,
                                 seam_gltf_primitive *primitive)
{
    const bool is_decoded = decoded->integers != NULL;
    const uint32_t mode = is_decoded ? TRIANGLES : seam_gltf_whole(reader, json, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN) {
        seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT, "glTF 2.0 has no mode %u", mode);
    }
    const seam_json reference = seam_gltf_optional(reader, json, "indices", SEAM_JSON_NUMBER);
    const gltf_accessor given = is_decoded ? *decoded : seam_gltf_integers(reader, reference, 1);
    const uint32_t count = given.integers != NULL ? given.count : positions->count;
    const uint32_t corners = corners_of(mode);
    const uint32_t shapes = count_shapes(mode, count);
    uint32_t *indices = seam_gltf_keep(reader, (uint64_t)shapes * corners, sizeof *indices);
    if (indices == NULL) {
        return (vertex_range){0};
    }
    for (uint32_t i = 0; i < shapes * corners; i++) {
        const uint32_t place = place_of(mode, i / corners, i % corners, count);
        indices[i] = given.integers != NULL ? given.integers[place] : place;
        if (indices[i] >= positions->count) {
            seam_gltf_fail(reader, reference, SEAM_ERROR_FORMAT, "there is no vertex %u among %u",
                           indices[i], positions->count);
            return (vertex_range){0};
        }
    }
    primitive->corners = corners;
    primitive->indices = indices;
    primitive->index_count =
        positions->was_mended != NULL
            ? drop_broken_shapes(indices, shapes * corners, corners, positions->was_mended)
            : shapes * corners;
    return narrow(indices, primitive->index_count, positions->count);
}

// ---- Attributes ----

static bool fits(gltf_reader *reader, seam_json reference, const gltf_accessor *accessor,
                 const vertex_range *range)
{
    if (accessor->width == 0) {
        return false;
    }
    return accessor->count == range->total ||
           seam_gltf_fail(reader, reference, SEAM_ERROR_FORMAT,
                          "it has %u elements for %u vertices", accessor->count, range->total);
}

static const void *read_attribute(gltf_reader *reader, seam_json attributes, const char *name,
                                  uint32_t width, const vertex_range *range)
{
    const seam_json reference = seam_gltf_optional(reader, attributes, name, SEAM_JSON_NUMBER);
    const gltf_accessor accessor = seam_gltf_floats(reader, reference, width);
    return fits(reader, reference, &accessor, range)
               ? accessor.floats + (size_t)range->first * width
               : NULL;
}

static const seam_rgba *read_colors(gltf_reader *reader, seam_json attributes,
                                    const vertex_range *range)
{
    const seam_json reference = seam_gltf_optional(reader, attributes, "COLOR_0", SEAM_JSON_NUMBER);
    if (seam_gltf_floats(reader, reference, 0).width != 3) {
        return read_attribute(reader, attributes, "COLOR_0", 4, range);
    }
    const seam_rgb *opaque = read_attribute(reader, attributes, "COLOR_0", 3, range);
    seam_rgba *colors = seam_gltf_keep(reader, range->count, sizeof *colors);
    for (uint32_t i = 0; i < range->count && opaque != NULL && colors != NULL; i++) {
        colors[i] = (seam_rgba){opaque[i].r, opaque[i].g, opaque[i].b, 1};
    }
    return colors;
}

static void read_targets(gltf_reader *reader, seam_json json, const vertex_range *range,
                         seam_gltf_primitive *primitive)
{
    const gltf_table table = seam_gltf_table(reader, json, "targets");
    seam_gltf_target *targets = seam_gltf_keep(reader, table.count, sizeof *targets);
    for (uint32_t i = 0; i < table.count && targets != NULL; i++) {
        const seam_json target = table.items[i];
        targets[i].positions = read_attribute(reader, target, "POSITION", 3, range);
        if (primitive->normals != NULL) {
            targets[i].normals = read_attribute(reader, target, "NORMAL", 3, range);
        }
        if (primitive->tangents != NULL) {
            targets[i].tangents = read_attribute(reader, target, "TANGENT", 3, range);
        }
        if (seam_json_exists(seam_json_get(target, "COLOR_0")) ||
            seam_json_exists(seam_json_get(target, "TEXCOORD_0"))) {
            seam_gltf_warn(reader, target, SEAM_ERROR_UNAVAILABLE,
                           "colours and texture coordinates are not morphed");
        }
    }
    primitive->targets = targets;
    primitive->target_count = table.count;
}

// ---- Joints ----

typedef struct joint_set {
    const uint32_t *joints;
    const float *weights;
} joint_set;

static bool read_joint_set(gltf_reader *reader, seam_json attributes, uint32_t number,
                           const vertex_range *range, joint_set *set)
{
    char name[32];
    snprintf(name, sizeof name, "JOINTS_%u", number);
    const seam_json reference = seam_gltf_optional(reader, attributes, name, SEAM_JSON_NUMBER);
    const gltf_accessor joints = seam_gltf_integers(reader, reference, JOINTS_PER_SET);
    if (!fits(reader, reference, &joints, range)) {
        return false;
    }
    snprintf(name, sizeof name, "WEIGHTS_%u", number);
    seam_gltf_required(reader, attributes, name, SEAM_JSON_NUMBER);
    set->joints = joints.integers + (size_t)range->first * JOINTS_PER_SET;
    set->weights = read_attribute(reader, attributes, name, JOINTS_PER_SET, range);
    return set->weights != NULL;
}

static uint32_t find_highest_joint(const joint_set *sets, uint32_t set_count, size_t vertex_count)
{
    uint32_t highest = 0;
    for (const joint_set *set = sets; set < sets + set_count; set++) {
        for (size_t i = 0; i < vertex_count * JOINTS_PER_SET; i++) {
            highest = set->weights[i] > 0 && set->joints[i] > highest ? set->joints[i] : highest;
        }
    }
    return highest;
}

/// Writes the joints that have any weight, scaled to add up to 1, and returns how many they are. A
/// vertex with no weight follows its first joint, since it would otherwise be left behind.
static uint32_t collect_influences(const joint_set *sets, uint32_t set_count, size_t vertex,
                                   uint32_t highest_joint, seam_gltf_influence *influences)
{
    uint32_t count = 0;
    double total = 0;
    for (const joint_set *set = sets; set < sets + set_count; set++) {
        for (size_t i = vertex * JOINTS_PER_SET; i < (vertex + 1) * JOINTS_PER_SET; i++) {
            if (set->weights[i] > 0) {
                influences[count++] = (seam_gltf_influence){set->joints[i], set->weights[i]};
                total += set->weights[i];
            }
        }
    }
    if (count == 0) {
        const uint32_t first = sets->joints[vertex * JOINTS_PER_SET];
        influences[0] = (seam_gltf_influence){first <= highest_joint ? first : 0, 1};
        return 1;
    }
    for (uint32_t i = 0; i < count; i++) {
        influences[i].weight = (float)(influences[i].weight / total);
    }
    return count;
}

static void read_joints(gltf_reader *reader, seam_json attributes, const vertex_range *range,
                        seam_gltf_primitive *primitive)
{
    joint_set *sets = seam_gltf_scratch(reader, seam_json_count(attributes), sizeof *sets);
    uint32_t set_count = 0;
    while (sets != NULL && read_joint_set(reader, attributes, set_count, range, &sets[set_count])) {
        set_count++;
    }
    if (set_count == 0) {
        return;
    }
    const uint64_t most = (uint64_t)range->count * set_count * JOINTS_PER_SET;
    seam_gltf_influence *influences = seam_gltf_keep(reader, most, sizeof *influences);
    uint32_t *starts = seam_gltf_keep(reader, range->count + 1, sizeof *starts);
    if (influences == NULL || starts == NULL) {
        return;
    }
    primitive->highest_joint = find_highest_joint(sets, set_count, range->count);
    for (uint32_t i = 0; i < range->count; i++) {
        starts[i + 1] = starts[i] + collect_influences(sets, set_count, i, primitive->highest_joint,
                                                       influences + starts[i]);
    }
    primitive->influences = influences;
    primitive->influence_starts = starts;
}

// ---- Missing attributes ----
// What the specification has a reader make when a file leaves it out: flat normals, and tangents.

/// Gives each corner of a primitive its own copy of an attribute. NULL stays NULL.
static void *copy_per_corner(gltf_reader *reader, const seam_gltf_primitive *primitive,
                             const void *values, size_t size)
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
    primitive->positions =
        copy_per_corner(reader, primitive, primitive->positions, sizeof(seam_vec3));
    primitive->colors = copy_per_corner(reader, primitive, primitive->colors, sizeof(seam_rgba));
    for (uint32_t set = 0; set < SEAM_GLTF_UV_SETS; set++) {
        primitive->uvs[set] =
            copy_per_corner(reader, primitive, primitive->uvs[set], sizeof(seam_vec2));
    }
    seam_gltf_target *targets = seam_gltf_keep(reader, primitive->target_count, sizeof *targets);
    for (uint32_t i = 0; targets != NULL && i < primitive->target_count; i++) {
        targets[i].positions =
            copy_per_corner(reader, primitive, primitive->targets[i].positions, sizeof(seam_vec3));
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

/// Gives triangles flat normals where they have none, and tangents where a normal map needs them.
static void complete_primitive(gltf_reader *reader, seam_gltf_primitive *primitive)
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

// ---- Meshes ----

/// Returns false for a primitive that draws nothing, as well as on failure.
static bool read_primitive(gltf_reader *reader, seam_json json, seam_gltf_primitive *primitive)
{
    const seam_json attributes = seam_gltf_required(reader, json, "attributes", SEAM_JSON_OBJECT);
    const gltf_accessor decoded = seam_gltf_decode_draco(reader, json);
    const gltf_accessor positions = seam_gltf_floats(
        reader, seam_gltf_optional(reader, attributes, "POSITION", SEAM_JSON_NUMBER), 3);
    const vertex_range range = positions.floats != NULL
                                   ? read_indices(reader, json, &positions, &decoded, primitive)
                                   : (vertex_range){0};
    if (range.count == 0) {
        seam_gltf_warn(reader, json, SEAM_ERROR_FORMAT, "it has too few positions to be drawn");
        return false;
    }
    const uint32_t material =
        seam_gltf_optional_index(reader, json, "material", &reader->materials);
    primitive->material = material != SEAM_GLTF_NONE ? material : reader->materials.count;
    const seam_gltf_map *maps = reader->model->materials[primitive->material].maps;

    primitive->vertex_count = range.count;
    primitive->positions = read_attribute(reader, attributes, "POSITION", 3, &range);
    primitive->normals = read_attribute(reader, attributes, "NORMAL", 3, &range);
    if (primitive->normals != NULL && maps[SEAM_GLTF_NORMAL].texture != SEAM_GLTF_NONE) {
        primitive->tangents = read_attribute(reader, attributes, "TANGENT", 4, &range);
    }
    primitive->uvs[0] = read_attribute(reader, attributes, "TEXCOORD_0", 2, &range);
    primitive->uvs[1] = read_attribute(reader, attributes, "TEXCOORD_1", 2, &range);
    primitive->colors = read_colors(reader, attributes, &range);
    read_joints(reader, attributes, &range, primitive);
    read_targets(reader, json, &range, primitive);
    if (seam_gltf_spend(reader, (uint64_t)range.count * GLTF_BYTES_PER_VERTEX)) {
        complete_primitive(reader, primitive);
    }
    return !reader->failed;
}

static void add_primitive(gltf_reader *reader, seam_json json, seam_gltf_mesh *mesh)
{
    seam_gltf_primitive primitive = {0};
    if (!read_primitive(reader, json, &primitive)) {
        return;
    }
    if (mesh->target_count == 0) {
        mesh->target_count = primitive.target_count;
    } else if (primitive.target_count != 0 && primitive.target_count != mesh->target_count) {
        seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT,
                       "it has %u morph targets, and another primitive has %u",
                       primitive.target_count, mesh->target_count);
    }
    reader->model->primitives[reader->model->primitive_count++] = primitive;
    mesh->primitive_count++;
}

static void read_mesh(gltf_reader *reader, seam_json json, seam_gltf_mesh *mesh)
{
    mesh->name = seam_gltf_keep_text(reader, seam_gltf_text(reader, json, "name"));
    mesh->first_primitive = reader->model->primitive_count;
    const gltf_table primitives = seam_gltf_table(reader, json, "primitives");
    for (uint32_t i = 0; i < primitives.count && !reader->failed; i++) {
        add_primitive(reader, primitives.items[i], mesh);
    }
    float *weights = seam_gltf_keep(reader, mesh->target_count, sizeof *weights);
    if (weights != NULL && mesh->target_count != 0) {
        seam_gltf_numbers(reader, json, "weights", weights, mesh->target_count);
    }
    mesh->weights = weights;
}

void seam_gltf_read_meshes(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    uint64_t most_primitives = 0;
    for (uint32_t i = 0; i < reader->meshes.count; i++) {
        most_primitives += seam_json_count(
            seam_gltf_required(reader, reader->meshes.items[i], "primitives", SEAM_JSON_ARRAY));
    }
    model->primitives = seam_gltf_keep(reader, most_primitives, sizeof *model->primitives);
    model->meshes = seam_gltf_keep(reader, reader->meshes.count, sizeof *model->meshes);
    for (uint32_t i = 0; i < reader->meshes.count && !reader->failed; i++) {
        read_mesh(reader, reader->meshes.items[i], &model->meshes[model->mesh_count++]);
    }
}
