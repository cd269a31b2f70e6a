// A model at one moment: its clips sampled and blended, and its vertices morphed and skinned.
#include "assets/gltf/reader.h"
#include "math/internal.h"

#include <math.h>
#include <string.h>

seam_transform seam_gltf_mend_pose(seam_transform pose)
{
    return (seam_transform){seam_vec3_clamp(pose.position, SEAM_GLTF_LARGEST),
                            seam_quat_normalize(pose.rotation),
                            seam_vec3_clamp(pose.scale, SEAM_GLTF_LARGEST)};
}

bool seam_gltf_pose_create(const seam_gltf *model, const seam_allocator *allocator,
                           seam_gltf_pose *pose)
{
    uint32_t most_joints = 0;
    for (uint32_t i = 0; i < model->skin_count; i++) {
        const uint32_t count = model->skins[i].joint_count;
        most_joints = count > most_joints ? count : most_joints;
    }
    const size_t nodes = model->node_count;
    const size_t size =
        nodes * (sizeof *pose->nodes + sizeof *pose->shares + sizeof *pose->matrices) +
        most_joints * sizeof *pose->joints + model->morph_count * sizeof *pose->morphs;
    *pose = (seam_gltf_pose){.matrices = seam_allocate(allocator, size + 1, 1)};
    if (pose->matrices == NULL) {
        return false;
    }
    pose->joints = pose->matrices + nodes;
    pose->nodes = (seam_transform *)(pose->joints + most_joints);
    pose->shares = (seam_gltf_shares *)(pose->nodes + nodes);
    pose->morphs = (float *)(pose->shares + nodes);
    return true;
}

void seam_gltf_pose_release(seam_gltf_pose *pose, const seam_allocator *allocator)
{
    seam_free(allocator, pose->matrices);
    *pose = (seam_gltf_pose){0};
}

// ---- Sampling ----

float seam_gltf_clip_time(const seam_gltf_clip *clip, float time, bool loops)
{
    if (!loops || clip->duration <= 0) {
        return seam_clamp(time, 0, clip->duration);
    }
    const float phase = fmodf(time, clip->duration);
    return phase < 0 ? phase + clip->duration : phase;
}

/// A moment between two keys. Outside the keys, both are the nearest one.
typedef struct key_span {
    size_t before, after;
    float amount, seconds;
} key_span;

static key_span find_span(const seam_gltf_channel *channel, float time)
{
    const float *times = channel->times;
    uint32_t low = 0;
    uint32_t high = channel->key_count - 1;
    if (time <= times[low] || time >= times[high]) {
        const uint32_t nearest = time >= times[high] ? high : low;
        return (key_span){nearest, nearest};
    }
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (times[middle] <= time) {
            low = middle;
        } else {
            high = middle;
        }
    }
    const float seconds = times[high] - times[low];
    return (key_span){low, high, (time - times[low]) / seconds, seconds};
}

static float sample_cubic(const seam_gltf_channel *channel, key_span span, uint32_t member)
{
    const size_t width = channel->width;
    const float *before = channel->values + span.before * 3 * width + member;
    const float *after = channel->values + span.after * 3 * width + member;
    const float t = span.amount;
    const float ease = t * t * (3 - 2 * t);
    const float slopes = (1 - t) * before[2 * width] - t * after[0];
    return (1 - ease) * before[width] + ease * after[width] + span.seconds * t * (1 - t) * slopes;
}

static float sample_member(const seam_gltf_channel *channel, key_span span, uint32_t member)
{
    if (channel->curve == SEAM_GLTF_CUBIC) {
        return sample_cubic(channel, span, member);
    }
    const float before = channel->values[span.before * channel->width + member];
    const float after = channel->values[span.after * channel->width + member];
    return channel->curve == SEAM_GLTF_STEP ? before : before + (after - before) * span.amount;
}

/// At an even pace along the shorter arc.
static seam_quat slerp(seam_quat from, seam_quat to, float amount)
{
    const float dot = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    const float cosine = fabsf(dot);
    if (cosine > 0.9995F) {
        return seam_quat_blend(from, to, amount);
    }
    const float angle = seam_atan2(sqrtf(1 - cosine * cosine), cosine);
    const float a = seam_sin((1 - amount) * angle);
    const float b = copysignf(seam_sin(amount * angle), dot);
    return seam_quat_normalize((seam_quat){a * from.x + b * to.x, a * from.y + b * to.y,
                                           a * from.z + b * to.z, a * from.w + b * to.w});
}

static seam_quat sample_rotation(const seam_gltf_channel *channel, key_span span)
{
    if (channel->curve == SEAM_GLTF_LINEAR) {
        const seam_quat *keys = (const seam_quat *)channel->values;
        return slerp(seam_quat_normalize(keys[span.before]), seam_quat_normalize(keys[span.after]),
                     span.amount);
    }
    return seam_quat_normalize(
        (seam_quat){sample_member(channel, span, 0), sample_member(channel, span, 1),
                    sample_member(channel, span, 2), sample_member(channel, span, 3)});
}

// ---- Blending ----

void seam_gltf_pose_begin(const seam_gltf *model, seam_gltf_pose *pose)
{
    for (uint32_t i = 0; i < model->node_count; i++) {
        pose->nodes[i] = model->nodes[i].pose;
        pose->shares[i] = (seam_gltf_shares){0};
    }
    memcpy(pose->morphs, model->morphs, model->morph_count * sizeof *pose->morphs);
}

void seam_gltf_pose_keep_to(const seam_gltf *model, seam_gltf_pose *pose, uint32_t node)
{
    for (uint32_t i = 0; i < model->node_count; i++) {
        pose->shares[i].is_skipped = true;
    }
    for (; node != SEAM_GLTF_NONE; node = model->nodes[node].parent) {
        pose->shares[node].is_skipped = false;
    }
}

static void move_towards(float *value, float goal, float amount)
{
    *value =
        seam_clamp(*value * (1 - amount) + goal * amount, -SEAM_GLTF_LARGEST, SEAM_GLTF_LARGEST);
}

static float *numbers_of(const seam_gltf *model, const seam_gltf_pose *pose,
                         const seam_gltf_channel *channel)
{
    seam_transform *node = &pose->nodes[channel->node];
    if (channel->path == SEAM_GLTF_WEIGHTS) {
        return pose->morphs + model->nodes[channel->node].first_morph;
    }
    const size_t offset = channel->path == SEAM_GLTF_SCALE ? offsetof(seam_transform, scale)
                                                           : offsetof(seam_transform, position);
    return (float *)((char *)node + offset);
}

void seam_gltf_pose_add(const seam_gltf *model, seam_gltf_pose *pose, const seam_gltf_clip *clip,
                        float time, float weight)
{
    for (uint32_t i = 0; i < clip->channel_count && weight > 0; i++) {
        const seam_gltf_channel *channel = &clip->channels[i];
        if (pose->shares[channel->node].is_skipped) {
            continue;
        }
        const key_span span = find_span(channel, time);
        float *share = &pose->shares[channel->node].of[channel->path];
        *share += weight;
        const float amount = weight / *share;
        if (channel->path == SEAM_GLTF_ROTATION) {
            seam_quat *rotation = &pose->nodes[channel->node].rotation;
            const seam_quat sampled = sample_rotation(channel, span);
            *rotation = amount < 1 ? slerp(*rotation, sampled, amount) : sampled;
            continue;
        }
        float *numbers = numbers_of(model, pose, channel);
        for (uint32_t member = 0; member < channel->width; member++) {
            move_towards(&numbers[member], sample_member(channel, span, member), amount);
        }
    }
}

/// How much of a path is left to the pose at rest. One that no clip touched is at rest already.
static float left_over(const seam_gltf_shares *shares, seam_gltf_path path)
{
    return shares->of[path] > 0 ? fmaxf(1 - shares->of[path], 0) : 0;
}

static void fill_with_rest(const seam_gltf *model, const seam_gltf_pose *pose, uint32_t index)
{
    const seam_gltf_node *node = &model->nodes[index];
    const seam_gltf_shares *shares = &pose->shares[index];
    seam_transform *now = &pose->nodes[index];
    now->position = seam_vec3_lerp(now->position, node->pose.position,
                                   left_over(shares, SEAM_GLTF_TRANSLATION));
    now->scale = seam_vec3_lerp(now->scale, node->pose.scale, left_over(shares, SEAM_GLTF_SCALE));
    if (left_over(shares, SEAM_GLTF_ROTATION) > 0) {
        now->rotation =
            slerp(now->rotation, node->pose.rotation, left_over(shares, SEAM_GLTF_ROTATION));
    }
    const float morphs_left = left_over(shares, SEAM_GLTF_WEIGHTS);
    for (uint32_t i = 0; morphs_left > 0 && i < model->meshes[node->mesh].target_count; i++) {
        move_towards(&pose->morphs[node->first_morph + i], model->morphs[node->first_morph + i],
                     morphs_left);
    }
}

void seam_gltf_pose_end(const seam_gltf *model, seam_gltf_pose *pose, bool locks_root_motion)
{
    for (uint32_t i = 0; i < model->node_count; i++) {
        const uint32_t index = model->node_order[i];
        if (pose->shares[index].is_skipped) {
            continue;
        }
        const seam_gltf_node *node = &model->nodes[index];
        seam_transform *now = &pose->nodes[index];
        fill_with_rest(model, pose, index);
        if (locks_root_motion && node->carries_root_motion) {
            const float lift =
                seam_vec3_dot(seam_vec3_subtract(now->position, node->pose.position), node->up);
            now->position = seam_vec3_add(node->pose.position, seam_vec3_scale(node->up, lift));
        }
        const bool is_origin = pose->origin == index + 1;
        *now = is_origin ? seam_transform_defaults() : *now;
        const seam_mat4 local = seam_mat4_from_transform(now);
        pose->matrices[index] = node->parent != SEAM_GLTF_NONE && !is_origin
                                    ? seam_mat4_multiply(&pose->matrices[node->parent], &local)
                                    : local;
    }
}

// ---- Deforming ----
// Morphing and skinning, on the processor, so that every adapter and every ray sees the same shape.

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
