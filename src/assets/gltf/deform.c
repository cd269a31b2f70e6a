// Morphing and skinning, on the processor, so that every adapter and every ray sees the same shape.
#include "assets/gltf/pose.h"
#include "math/internal.h"

#include <math.h>

static const seam_lane_matrix UNMOVED = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}};

static void add_scaled(void *values, size_t stride, const seam_vec3 *changes, uint32_t count,
                       float weight)
{
    for (size_t i = 0; values != NULL && changes != NULL && i < count; i++) {
        seam_vec3 *value = (seam_vec3 *)((char *)values + i * stride);
        *value = seam_vec3_add(*value, seam_vec3_scale(changes[i], weight));
    }
}

static void morph(const seam_gltf_primitive *primitive, const float *weights,
                  const seam_triangles *out)
{
    const uint32_t count = primitive->vertex_count;
    memcpy(out->positions, primitive->positions, count * sizeof *out->positions);
    memcpy(out->normals, primitive->normals, count * sizeof *out->normals);
    if (out->tangents != NULL) {
        memcpy(out->tangents, primitive->tangents, count * sizeof *out->tangents);
    }
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        const seam_gltf_target *target = &primitive->targets[i];
        if (weights[i] != 0) {
            add_scaled(out->positions, sizeof(seam_vec3), target->positions, count, weights[i]);
            add_scaled(out->normals, sizeof(seam_vec3), target->normals, count, weights[i]);
            add_scaled(out->tangents, sizeof(seam_vec4), target->tangents, count, weights[i]);
        }
    }
}

static void place_joints(const seam_gltf_skin *skin, const seam_gltf_pose *pose)
{
    for (uint32_t i = 0; i < skin->joint_count; i++) {
        const seam_mat4 *joint = &pose->matrices[skin->joints[i]];
        pose->joints[i] = skin->inverse_binds != NULL
                              ? seam_mat4_multiply(joint, &skin->inverse_binds[i])
                              : *joint;
    }
}

static inline seam_lane_matrix blend_joints(const seam_gltf_primitive *primitive,
                                            const seam_mat4 *joints, uint32_t vertex)
{
    const uint32_t first = primitive->influence_starts[vertex];
    const uint32_t end = primitive->influence_starts[vertex + 1];
    if (first == end) {
        return UNMOVED;
    }
    seam_lane_matrix sum = {0};
    for (uint32_t i = first; i < end; i++) {
        const seam_lane_matrix joint =
            seam_lane_matrix_load(&joints[primitive->influences[i].joint]);
        const float weight = primitive->influences[i].weight;
        sum = (seam_lane_matrix){sum.x + joint.x * weight, sum.y + joint.y * weight,
                                 sum.z + joint.z * weight, sum.w + joint.w * weight};
    }
    return sum;
}

static inline seam_lanes turn(seam_lane_matrix matrix, float x, float y, float z)
{
    return matrix.x * x + matrix.y * y + matrix.z * z;
}

/// Also turns what is not a number into one.
static inline seam_vec3 within_limits(seam_lanes lanes)
{
    const seam_lanes kept =
        seam_lanes_min(seam_lanes_max(lanes, seam_lanes_repeat(-SEAM_GLTF_LARGEST)),
                       seam_lanes_repeat(SEAM_GLTF_LARGEST));
    return (seam_vec3){kept[0], kept[1], kept[2]};
}

static inline seam_vec3 unit(seam_lanes lanes)
{
    const seam_lanes squares = lanes * lanes;
    const float square = squares[0] + squares[1] + squares[2];
    if (!(square > 1e-30F && square < 1e30F)) {
        return (seam_vec3){0, 1, 0};
    }
    const seam_lanes scaled = lanes / sqrtf(square);
    return (seam_vec3){scaled[0], scaled[1], scaled[2]};
}

void seam_gltf_deform(const seam_gltf *model, const seam_gltf_pose *pose,
                      const seam_gltf_part *part, const seam_triangles *vertices)
{
    const seam_gltf_node *node = &model->nodes[part->node];
    const seam_gltf_primitive *primitive = &model->primitives[part->primitive];
    morph(primitive, pose->morphs + node->first_morph, vertices);
    if (part->is_skinned) {
        place_joints(&model->skins[node->skin], pose);
    }
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        const seam_lane_matrix matrix =
            part->is_skinned ? blend_joints(primitive, pose->joints, i) : UNMOVED;
        const seam_vec3 position = vertices->positions[i];
        const seam_vec3 normal = vertices->normals[i];
        vertices->positions[i] =
            within_limits(turn(matrix, position.x, position.y, position.z) + matrix.w);
        vertices->normals[i] = unit(turn(matrix, normal.x, normal.y, normal.z));
        if (vertices->tangents != NULL) {
            const seam_vec4 tangent = vertices->tangents[i];
            const seam_vec3 along = unit(turn(matrix, tangent.x, tangent.y, tangent.z));
            vertices->tangents[i] = (seam_vec4){along.x, along.y, along.z, tangent.w < 0 ? -1 : 1};
        }
    }
}
