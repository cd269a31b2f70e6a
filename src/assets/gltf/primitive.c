// One primitive's indices, attributes, joints and morph targets.
#include "assets/gltf/reader.h"

#include <stdio.h>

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

static vertex_range read_indices(gltf_reader *reader, seam_json json, uint32_t vertex_count,
                                 seam_gltf_primitive *primitive)
{
    const uint32_t mode = seam_gltf_whole(reader, json, "mode", TRIANGLES);
    if (mode > TRIANGLE_FAN) {
        seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT, "glTF 2.0 has no mode %u", mode);
    }
    const seam_json reference = seam_gltf_optional(reader, json, "indices", SEAM_JSON_NUMBER);
    const gltf_accessor given = seam_gltf_integers(reader, reference, 1);
    const uint32_t count = given.integers != NULL ? given.count : vertex_count;
    const uint32_t corners = corners_of(mode);
    const uint32_t shapes = count_shapes(mode, count);
    uint32_t *indices = seam_gltf_keep(reader, (uint64_t)shapes * corners, sizeof *indices);
    if (indices == NULL) {
        return (vertex_range){0};
    }
    for (uint32_t i = 0; i < shapes * corners; i++) {
        const uint32_t place = place_of(mode, i / corners, i % corners, count);
        indices[i] = given.integers != NULL ? given.integers[place] : place;
        if (indices[i] >= vertex_count) {
            seam_gltf_fail(reader, reference, SEAM_ERROR_FORMAT, "there is no vertex %u among %u",
                           indices[i], vertex_count);
            return (vertex_range){0};
        }
    }
    primitive->corners = corners;
    primitive->indices = indices;
    primitive->index_count = shapes * corners;
    return narrow(indices, primitive->index_count, vertex_count);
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

/// Writes the joints that have any weight, scaled to add up to 1, and returns how many they are.
static uint32_t collect_influences(const joint_set *sets, uint32_t set_count, size_t vertex,
                                   seam_gltf_influence *influences)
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
    for (uint32_t i = 0; i < range->count; i++) {
        starts[i + 1] = starts[i] + collect_influences(sets, set_count, i, influences + starts[i]);
    }
    for (uint32_t i = 0; i < starts[range->count]; i++) {
        if (influences[i].joint > primitive->highest_joint) {
            primitive->highest_joint = influences[i].joint;
        }
    }
    primitive->influences = influences;
    primitive->influence_starts = starts;
}

// ---- The whole ----

bool seam_gltf_read_primitive(gltf_reader *reader, seam_json json, seam_gltf_primitive *primitive)
{
    const seam_json attributes = seam_gltf_required(reader, json, "attributes", SEAM_JSON_OBJECT);
    const gltf_accessor positions = seam_gltf_floats(
        reader, seam_gltf_optional(reader, attributes, "POSITION", SEAM_JSON_NUMBER), 3);
    const vertex_range range = positions.floats != NULL
                                   ? read_indices(reader, json, positions.count, primitive)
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
        seam_gltf_complete_primitive(reader, primitive);
    }
    return !reader->failed;
}
