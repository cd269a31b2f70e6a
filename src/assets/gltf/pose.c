#include "assets/gltf/pose.h"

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
        const seam_gltf_node *node = &model->nodes[index];
        seam_transform *now = &pose->nodes[index];
        fill_with_rest(model, pose, index);
        if (locks_root_motion && node->carries_root_motion) {
            const float lift =
                seam_vec3_dot(seam_vec3_subtract(now->position, node->pose.position), node->up);
            now->position = seam_vec3_add(node->pose.position, seam_vec3_scale(node->up, lift));
        }
        const seam_mat4 local = seam_mat4_from_transform(now);
        pose->matrices[index] = node->parent != SEAM_GLTF_NONE
                                    ? seam_mat4_multiply(&pose->matrices[node->parent], &local)
                                    : local;
    }
}

bool seam_gltf_part_is_named(const seam_gltf *model, const seam_gltf_part *part, const char *text)
{
    const seam_gltf_node *node = &model->nodes[part->node];
    return text == NULL || strstr(node->name, text) != NULL ||
           strstr(model->meshes[node->mesh].name, text) != NULL;
}
