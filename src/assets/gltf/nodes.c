// The tree of nodes, and the scenes that pick roots from it.
#include "assets/gltf/reader.h"

#include <string.h>

static seam_transform read_pose(gltf_reader *reader, seam_json json)
{
    seam_mat4 matrix;
    if (seam_gltf_numbers(reader, json, "matrix", &matrix, 16)) {
        return seam_gltf_mend_pose(seam_transform_from_mat4(&matrix));
    }
    seam_transform pose = seam_transform_defaults();
    seam_gltf_numbers(reader, json, "translation", &pose.position, 3);
    seam_gltf_numbers(reader, json, "rotation", &pose.rotation, 4);
    seam_gltf_numbers(reader, json, "scale", &pose.scale, 3);
    return seam_gltf_mend_pose(pose);
}

static void claim_children(gltf_reader *reader, uint32_t parent)
{
    const seam_json children =
        seam_gltf_optional(reader, reader->nodes.items[parent], "children", SEAM_JSON_ARRAY);
    for (seam_json item = seam_json_first(children); seam_json_exists(item);
         item = seam_json_next(item)) {
        const uint32_t child = seam_gltf_index(reader, item, &reader->nodes);
        if (child == SEAM_GLTF_NONE) {
            return;
        }
        if (reader->model->nodes[child].parent != SEAM_GLTF_NONE) {
            seam_gltf_fail(reader, item, SEAM_ERROR_FORMAT, "nodes[%u] has a parent already",
                           child);
        }
        reader->model->nodes[child].parent = parent;
    }
}

/// Lists the roots, then their children, and so on. What is never reached lies in a loop.
static void put_in_order(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    uint32_t count = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        if (model->nodes[i].parent == SEAM_GLTF_NONE) {
            model->node_order[count++] = i;
        }
    }
    uint32_t depth = 0;
    for (uint32_t done = 0, level_end = 0; done < count; done++) {
        if (done == level_end) {
            level_end = count;
            depth++;
        }
        const seam_json children =
            seam_json_get(reader->nodes.items[model->node_order[done]], "children");
        for (seam_json item = seam_json_first(children); seam_json_exists(item);
             item = seam_json_next(item)) {
            model->node_order[count++] = (uint32_t)seam_json_number(item);
        }
    }
    const seam_json nodes = seam_json_get(reader->root, "nodes");
    if (count < model->node_count) {
        seam_gltf_fail(reader, nodes, SEAM_ERROR_FORMAT, "a node is its own ancestor");
    } else if (depth > SEAM_GLTF_MAX_DEPTH) {
        seam_gltf_fail(reader, nodes, SEAM_ERROR_LIMIT,
                       "they are %u levels deep, and the limit is 1,024", depth);
    }
}

static void find_up(gltf_reader *reader)
{
    const seam_gltf *model = reader->model;
    for (uint32_t i = 0; i < model->node_count; i++) {
        seam_gltf_node *node = &model->nodes[model->node_order[i]];
        node->up = (seam_vec3){0, 1, 0};
        if (node->parent != SEAM_GLTF_NONE) {
            const seam_gltf_node *parent = &model->nodes[node->parent];
            node->up = seam_quat_rotate(seam_quat_inverse(parent->pose.rotation), parent->up);
        }
    }
}

static uint32_t target_count_of(const seam_gltf *model, const seam_gltf_node *node)
{
    return node->mesh != SEAM_GLTF_NONE ? model->meshes[node->mesh].target_count : 0;
}

static void read_morphs(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    uint64_t total = 0;
    for (uint32_t i = 0; i < model->node_count; i++) {
        total += target_count_of(model, &model->nodes[i]);
    }
    model->morphs = seam_gltf_keep(reader, total, sizeof *model->morphs);
    for (uint32_t i = 0; model->morphs != NULL && i < model->node_count; i++) {
        seam_gltf_node *node = &model->nodes[i];
        const uint32_t count = target_count_of(model, node);
        float *weights = model->morphs + model->morph_count;
        node->first_morph = model->morph_count;
        model->morph_count += count;
        if (count != 0) {
            memcpy(weights, model->meshes[node->mesh].weights, count * sizeof *weights);
            seam_gltf_numbers(reader, reader->nodes.items[i], "weights", weights, count);
        }
    }
}

void seam_gltf_read_nodes(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    const uint32_t count = reader->nodes.count;
    model->nodes = seam_gltf_keep(reader, count, sizeof *model->nodes);
    model->node_order = seam_gltf_keep(reader, count, sizeof *model->node_order);
    if (!seam_gltf_spend(reader, (uint64_t)count * GLTF_BYTES_PER_MESH)) {
        return;
    }
    model->node_count = count;
    for (uint32_t i = 0; i < count; i++) {
        const seam_json json = reader->nodes.items[i];
        model->nodes[i] = (seam_gltf_node){
            .name = seam_gltf_keep_text(reader, seam_gltf_text(reader, json, "name")),
            .parent = SEAM_GLTF_NONE,
            .mesh = seam_gltf_optional_index(reader, json, "mesh", &reader->meshes),
            .skin = seam_gltf_optional_index(reader, json, "skin", &reader->skins),
            .pose = read_pose(reader, json),
        };
    }
    for (uint32_t i = 0; i < count; i++) {
        claim_children(reader, i);
    }
    void (*const steps[])(gltf_reader *) = {put_in_order, find_up, read_morphs};
    for (uint32_t i = 0; i < SEAM_COUNT(steps) && !reader->failed; i++) {
        steps[i](reader);
    }
}

// ---- Scenes ----

uint32_t *seam_gltf_node_list(gltf_reader *reader, seam_json array)
{
    uint32_t *nodes = seam_gltf_keep(reader, seam_json_count(array), sizeof *nodes);
    uint32_t count = 0;
    for (seam_json item = seam_json_first(array); nodes != NULL && seam_json_exists(item);
         item = seam_json_next(item)) {
        nodes[count++] = seam_gltf_index(reader, item, &reader->nodes);
    }
    return reader->failed ? NULL : nodes;
}

static seam_gltf_scene read_scene(gltf_reader *reader, seam_json json)
{
    const seam_json list = seam_gltf_optional(reader, json, "nodes", SEAM_JSON_ARRAY);
    const seam_gltf_scene scene = {seam_gltf_node_list(reader, list), seam_json_count(list)};
    for (uint32_t i = 0; scene.roots != NULL && i < scene.root_count; i++) {
        if (reader->model->nodes[scene.roots[i]].parent != SEAM_GLTF_NONE) {
            seam_gltf_fail(reader, list, SEAM_ERROR_FORMAT, "nodes[%u] is not a root",
                           scene.roots[i]);
        }
    }
    return scene;
}

static seam_gltf_scene scene_of_all_roots(const seam_gltf *model)
{
    seam_gltf_scene scene = {model->node_order};
    while (scene.root_count < model->node_count &&
           model->nodes[model->node_order[scene.root_count]].parent == SEAM_GLTF_NONE) {
        scene.root_count++;
    }
    return scene;
}

void seam_gltf_read_scenes(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    const uint32_t chosen =
        seam_gltf_optional_index(reader, reader->root, "scene", &reader->scenes);
    model->default_scene = chosen != SEAM_GLTF_NONE ? chosen : 0;
    model->scene_count = reader->scenes.count != 0 ? reader->scenes.count : 1;
    model->scenes = seam_gltf_keep(reader, model->scene_count, sizeof *model->scenes);
    for (uint32_t i = 0; model->scenes != NULL && i < model->scene_count; i++) {
        model->scenes[i] = reader->scenes.count != 0 ? read_scene(reader, reader->scenes.items[i])
                                                     : scene_of_all_roots(model);
    }
}
