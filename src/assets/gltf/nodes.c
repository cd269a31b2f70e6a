// The tree of nodes, the scenes that pick roots from it, and what each node draws.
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

static bool is_hidden(gltf_reader *reader, seam_json json)
{
    const seam_json visible =
        seam_gltf_optional(reader, seam_gltf_extension(reader, json, "KHR_node_visibility"),
                           "visible", SEAM_JSON_BOOL);
    return seam_json_exists(visible) && !seam_json_bool(visible);
}

static void claim_children(gltf_reader *reader, uint32_t parent)
{
    const seam_json children =
        seam_gltf_optional(reader, reader->nodes.items[parent], "children", SEAM_JSON_ARRAY);
    SEAM_FOR_EACH_JSON (item, children) {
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
        SEAM_FOR_EACH_JSON (item, children) {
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
            .is_hidden = is_hidden(reader, json),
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

/// The nodes that an array names, or NULL on failure.
static uint32_t *read_node_list(gltf_reader *reader, seam_json array)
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
    const seam_gltf_scene scene = {read_node_list(reader, list), seam_json_count(list)};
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

// ---- Skins ----

static seam_gltf_skin read_skin(gltf_reader *reader, seam_json json)
{
    const seam_json joints = seam_gltf_required(reader, json, "joints", SEAM_JSON_ARRAY);
    const seam_json reference =
        seam_gltf_optional(reader, json, "inverseBindMatrices", SEAM_JSON_NUMBER);
    const gltf_accessor matrices = seam_gltf_floats(reader, reference, 16);
    if (matrices.floats != NULL && matrices.count < seam_json_count(joints)) {
        seam_gltf_fail(reader, reference, SEAM_ERROR_FORMAT, "it has %u matrices for %u joints",
                       matrices.count, seam_json_count(joints));
    }
    return (seam_gltf_skin){read_node_list(reader, joints), (const seam_mat4 *)matrices.floats,
                            seam_json_count(joints)};
}

void seam_gltf_read_skins(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    model->skins = seam_gltf_keep(reader, reader->skins.count, sizeof *model->skins);
    model->bones = seam_gltf_keep(reader, model->node_count, sizeof *model->bones);
    for (uint32_t i = 0; i < reader->skins.count && !reader->failed; i++) {
        const seam_gltf_skin skin = read_skin(reader, reader->skins.items[i]);
        model->skins[model->skin_count++] = skin;
        for (uint32_t joint = 0; skin.joints != NULL && joint < skin.joint_count; joint++) {
            seam_gltf_node *node = &model->nodes[skin.joints[joint]];
            if (!node->is_joint) {
                node->is_joint = true;
                model->bones[model->bone_count++] = skin.joints[joint];
            }
        }
    }
}

// ---- Parts ----
// What each node draws: every primitive of its mesh, once for each of its instances.

typedef struct instance_list {
    const seam_transform *poses; ///< NULL for a node that is drawn once, as it stands.
    uint32_t count;
} instance_list;

static instance_list read_instances(gltf_reader *reader, seam_json node)
{
    static const struct {
        const char *name;
        uint32_t width;
        size_t offset;
    } members[] = {{"TRANSLATION", 3, offsetof(seam_transform, position)},
                   {"ROTATION", 4, offsetof(seam_transform, rotation)},
                   {"SCALE", 3, offsetof(seam_transform, scale)}};
    const seam_json extension = seam_gltf_extension(reader, node, "EXT_mesh_gpu_instancing");
    const seam_json attributes =
        seam_gltf_optional(reader, extension, "attributes", SEAM_JSON_OBJECT);
    gltf_accessor given[SEAM_COUNT(members)];
    uint32_t count = 0;
    for (uint32_t i = 0; i < SEAM_COUNT(members); i++) {
        const seam_json reference =
            seam_gltf_optional(reader, attributes, members[i].name, SEAM_JSON_NUMBER);
        given[i] = seam_gltf_floats(reader, reference, members[i].width);
        count = given[i].count > count ? given[i].count : count;
    }
    seam_transform *poses = count != 0 ? seam_gltf_keep(reader, count, sizeof *poses) : NULL;
    for (size_t instance = 0; poses != NULL && instance < count; instance++) {
        seam_transform pose = seam_transform_defaults();
        for (uint32_t i = 0; i < SEAM_COUNT(members); i++) {
            if (given[i].floats != NULL && given[i].count != count) {
                seam_gltf_fail(reader, attributes, SEAM_ERROR_FORMAT, "they differ in length");
            } else if (given[i].floats != NULL) {
                memcpy((char *)&pose + members[i].offset,
                       given[i].floats + instance * members[i].width,
                       members[i].width * sizeof(float));
            }
        }
        poses[instance] = seam_gltf_mend_pose(pose);
    }
    return (instance_list){poses, poses != NULL ? count : 1};
}

/// A part that is skinned or morphed has vertices of its own, and costs their work in each frame.
static void pay_for(gltf_reader *reader, const seam_gltf_part *part)
{
    const seam_gltf *model = reader->model;
    const seam_gltf_primitive *primitive = &model->primitives[part->primitive];
    const uint64_t passes = primitive->target_count + (part->is_skinned ? 1 : 0);
    const uint64_t joints =
        part->is_skinned ? model->skins[model->nodes[part->node].skin].joint_count : 0;
    const uint64_t indices = passes != 0 ? primitive->index_count : 0;
    seam_gltf_spend(reader, passes * primitive->vertex_count * GLTF_BYTES_PER_VERTEX +
                                indices * sizeof(uint32_t) + joints * sizeof(seam_mat4));
}

static void add_parts(gltf_reader *reader, uint32_t index, instance_list instances)
{
    seam_gltf *model = reader->model;
    const seam_gltf_node *node = &model->nodes[index];
    const seam_gltf_mesh *mesh = &model->meshes[node->mesh];
    for (uint32_t i = 0; i < mesh->primitive_count; i++) {
        const seam_gltf_primitive *primitive = &model->primitives[mesh->first_primitive + i];
        const bool is_skinned = node->skin != SEAM_GLTF_NONE && primitive->influences != NULL;
        if (is_skinned && primitive->highest_joint >= model->skins[node->skin].joint_count) {
            seam_gltf_fail(reader, reader->nodes.items[index], SEAM_ERROR_FORMAT,
                           "its mesh uses joint %u, and its skin has only %u",
                           primitive->highest_joint, model->skins[node->skin].joint_count);
        }
        for (uint32_t instance = 0; instance < instances.count; instance++) {
            seam_gltf_part *part = &model->parts[model->part_count++];
            *part = (seam_gltf_part){index, mesh->first_primitive + i,
                                     instances.poses != NULL ? &instances.poses[instance] : NULL,
                                     is_skinned};
            pay_for(reader, part);
        }
    }
}

void seam_gltf_read_parts(gltf_reader *reader)
{
    seam_gltf *model = reader->model;
    instance_list *instances = seam_gltf_scratch(reader, model->node_count, sizeof *instances);
    uint64_t total = 0;
    for (uint32_t i = 0; i < model->node_count && instances != NULL && !reader->failed; i++) {
        if (model->nodes[i].mesh != SEAM_GLTF_NONE) {
            instances[i] = read_instances(reader, reader->nodes.items[i]);
            const uint64_t count =
                (uint64_t)instances[i].count * model->meshes[model->nodes[i].mesh].primitive_count;
            seam_gltf_spend(reader, count * GLTF_BYTES_PER_MESH);
            total += count;
        }
    }
    model->parts = seam_gltf_keep(reader, total, sizeof *model->parts);
    for (uint32_t i = 0; i < model->node_count && instances != NULL && !reader->failed; i++) {
        if (model->nodes[i].mesh != SEAM_GLTF_NONE) {
            add_parts(reader, i, instances[i]);
        }
    }
}
