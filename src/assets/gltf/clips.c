// Animations, as clips of channels.
#include "assets/gltf/reader.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const path_names[SEAM_GLTF_PATHS] = {"translation", "rotation", "scale",
                                                        "weights"};

static seam_gltf_path find_path(const char *name)
{
    seam_gltf_path path = 0;
    while (path < SEAM_GLTF_PATHS && strcmp(path_names[path], name) != 0) {
        path++;
    }
    return path;
}

/// KHR_animation_pointer may name a node's pose too. All else that it moves only changes the look.
static bool follow_pointer(gltf_reader *reader, seam_json target, seam_gltf_channel *channel)
{
    static const char start[] = "/nodes/";
    const char *pointer = seam_gltf_text(
        reader, seam_gltf_extension(reader, target, "KHR_animation_pointer"), "pointer");
    if (strncmp(pointer, start, sizeof start - 1) != 0) {
        return false;
    }
    char *end = NULL;
    const unsigned long node = strtoul(pointer + sizeof start - 1, &end, 10);
    channel->node = (uint32_t)node;
    channel->path = *end == '/' ? find_path(end + 1) : SEAM_GLTF_PATHS;
    return node < reader->nodes.count && channel->path != SEAM_GLTF_PATHS;
}

static bool find_target(gltf_reader *reader, seam_json json, seam_gltf_channel *channel)
{
    const seam_json target = seam_gltf_required(reader, json, "target", SEAM_JSON_OBJECT);
    const char *path = seam_gltf_text(reader, target, "path");
    if (strcmp(path, "pointer") == 0) {
        return follow_pointer(reader, target, channel);
    }
    channel->node = seam_gltf_optional_index(reader, target, "node", &reader->nodes);
    channel->path = find_path(path);
    if (channel->node == SEAM_GLTF_NONE || channel->path == SEAM_GLTF_PATHS) {
        seam_gltf_warn(reader, json, SEAM_ERROR_UNAVAILABLE,
                       "only the pose and the morph weights of a node can be animated");
        return false;
    }
    return true;
}

static bool read_target(gltf_reader *reader, seam_json json, seam_gltf_channel *channel)
{
    if (!find_target(reader, json, channel)) {
        return false;
    }
    channel->width = channel->path == SEAM_GLTF_ROTATION ? 4 : 3;
    if (channel->path == SEAM_GLTF_WEIGHTS) {
        const uint32_t mesh = reader->model->nodes[channel->node].mesh;
        channel->width = mesh != SEAM_GLTF_NONE ? reader->model->meshes[mesh].target_count : 0;
    }
    if (channel->width == 0) {
        seam_gltf_warn(reader, json, SEAM_ERROR_FORMAT, "its node has no morph targets");
    }
    return channel->width != 0;
}

static bool check_times(gltf_reader *reader, seam_json sampler, const gltf_accessor *times)
{
    bool rises = times->count != 0 && seam_gltf_spend(reader, times->count);
    for (uint32_t i = 1; rises && i < times->count; i++) {
        rises = times->floats[i] >= times->floats[i - 1];
    }
    return rises || seam_gltf_fail(reader, sampler, SEAM_ERROR_FORMAT,
                                   "it needs times that rise, and at least one");
}

static bool read_sampler(gltf_reader *reader, seam_json json, seam_gltf_channel *channel,
                         float *end)
{
    static const char *const curves[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    channel->curve = seam_gltf_choice(reader, json, "interpolation", curves);
    const gltf_accessor times =
        seam_gltf_floats(reader, seam_gltf_required(reader, json, "input", SEAM_JSON_NUMBER), 1);
    const gltf_accessor values =
        seam_gltf_floats(reader, seam_gltf_required(reader, json, "output", SEAM_JSON_NUMBER),
                         channel->path == SEAM_GLTF_WEIGHTS ? 1 : channel->width);
    if (!check_times(reader, json, &times)) {
        return false;
    }
    const uint64_t needed =
        (uint64_t)times.count * channel->width * (channel->curve == SEAM_GLTF_CUBIC ? 3 : 1);
    if ((uint64_t)values.count * values.width != needed) {
        return seam_gltf_fail(reader, json, SEAM_ERROR_FORMAT,
                              "its %u values do not match its %u times", values.count, times.count);
    }
    channel->key_count = times.count;
    channel->times = times.floats;
    *end = times.floats[times.count - 1];
    channel->values = values.floats;
    return seam_gltf_spend(reader, channel->width);
}

static void read_clip(gltf_reader *reader, seam_json json, seam_gltf_clip *clip)
{
    const gltf_table samplers = seam_gltf_table(reader, json, "samplers");
    const gltf_table given = seam_gltf_table(reader, json, "channels");
    seam_gltf_channel *channels = seam_gltf_keep(reader, given.count, sizeof *channels);
    clip->channels = channels;
    for (uint32_t i = 0; channels != NULL && i < given.count; i++) {
        const uint32_t sampler =
            seam_gltf_required_index(reader, given.items[i], "sampler", &samplers);
        seam_gltf_channel channel = {0};
        float end = 0;
        if (sampler != SEAM_GLTF_NONE && read_target(reader, given.items[i], &channel) &&
            read_sampler(reader, samplers.items[sampler], &channel, &end)) {
            channels[clip->channel_count++] = channel;
            clip->duration = fmaxf(clip->duration, end);
            reader->model->nodes[channel.node].carries_root_motion |=
                channel.path == SEAM_GLTF_TRANSLATION;
        }
    }
}

/// A clip with no name, or with a name that is taken, goes by its number.
static const char *name_clip(gltf_reader *reader, uint32_t index, seam_index_map *taken)
{
    const char *name = seam_gltf_text(reader, reader->animations.items[index], "name");
    char numbered[32];
    for (uint64_t number = index;
         name[0] == '\0' || seam_index_map_get(taken, seam_text_key(name)) != 0;
         number += reader->animations.count) {
        (void)snprintf(numbered, sizeof numbered, "clip%llu", (unsigned long long)number);
        name = numbered;
    }
    const char *kept = seam_gltf_keep_text(reader, name);
    if (!seam_index_map_put(taken, seam_text_key(kept), 1, &reader->options->allocator)) {
        seam_gltf_out_of_memory(reader);
    }
    return kept;
}

static void keep_topmost_motion(gltf_reader *reader)
{
    const seam_gltf *model = reader->model;
    bool *is_carried = seam_gltf_scratch(reader, model->node_count, sizeof *is_carried);
    for (uint32_t i = 0; is_carried != NULL && i < model->node_count; i++) {
        seam_gltf_node *node = &model->nodes[model->node_order[i]];
        const bool from_above = node->parent != SEAM_GLTF_NONE && is_carried[node->parent];
        is_carried[model->node_order[i]] = from_above || node->carries_root_motion;
        node->carries_root_motion &= !from_above;
    }
}

void seam_gltf_read_clips(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    seam_index_map taken = {0};
    model->clips = seam_gltf_keep(reader, reader->animations.count, sizeof *model->clips);
    for (uint32_t i = 0; i < reader->animations.count && !reader->failed; i++) {
        seam_gltf_clip *clip = &model->clips[model->clip_count++];
        clip->name = name_clip(reader, i, &taken);
        read_clip(reader, reader->animations.items[i], clip);
    }
    seam_index_map_release(&taken, &reader->options->allocator);
    keep_topmost_motion(reader);
}
