// A model is a mesh for each node of its scene, and below those a mesh for each part. A skinned
// part hangs from the root instead, since its joints alone say where it is.
#include "render/objects/model/models.h"

#include "assets/internal.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/resources/sharing.h"
#include "render/renderer.h"

#include <string.h>

// ---- Making ----

static uint32_t add_mesh(const seam_api_call *call, uint32_t parent, const seam_transform *pose,
                         const seam_material *material)
{
    seam_nodes *nodes = &call->renderer->nodes;
    const seam_material plain = seam_material_defaults();
    const uint32_t mesh =
        seam_meshes_add(call, material != NULL ? material : &plain, SEAM_NODE_OWNED);
    if (mesh != SEAM_NO_SLOT) {
        seam_nodes_at(nodes, mesh)->pose = pose != NULL ? *pose : seam_transform_defaults();
        seam_nodes_set_parent(nodes, mesh, parent);
        seam_nodes_moved(nodes, mesh);
    }
    return mesh;
}

/// A mesh that is not drawn itself, and that hides the parts below it.
static uint32_t add_node(const seam_api_call *call, const seam_model_record *model, uint32_t parent,
                         const seam_transform *pose)
{
    const uint32_t mesh = add_mesh(call, parent, pose, NULL);
    if (mesh != SEAM_NO_SLOT) {
        seam_meshes_set_flag(call->renderer, mesh, SEAM_NODE_IN_MODEL, true);
        call->renderer->nodes.links[mesh].model = seam_handle_slot(model->id);
    }
    return mesh;
}

static bool add_nodes(const seam_api_call *call, const seam_model_record *model,
                      const seam_gltf_scene *scene, const seam_gltf_selection *selection)
{
    const seam_gltf *content = model->content;
    uint32_t *meshes = model->node_meshes;
    for (uint32_t i = 0; i < scene->root_count; i++) {
        const uint32_t node = scene->roots[i];
        if (!seam_gltf_selects_node(selection, &content->nodes[node])) {
            continue;
        }
        if (meshes[node] == SEAM_NO_SLOT) {
            meshes[node] = add_node(call, model, model->root, &content->nodes[node].pose);
        }
        if (meshes[node] == SEAM_NO_SLOT) {
            return false;
        }
    }
    for (uint32_t i = 0; i < content->node_count; i++) {
        const uint32_t index = content->node_order[i];
        const seam_gltf_node *node = &content->nodes[index];
        if (node->parent == SEAM_GLTF_NONE || meshes[node->parent] == SEAM_NO_SLOT ||
            !seam_gltf_selects_node(selection, node)) {
            continue;
        }
        meshes[index] = add_node(call, model, meshes[node->parent], &node->pose);
        if (meshes[index] == SEAM_NO_SLOT) {
            return false;
        }
    }
    return true;
}

static bool add_parts(const seam_api_call *call, const seam_model_record *model,
                      const seam_gltf_selection *selection)
{
    for (uint32_t i = 0; i < model->content->part_count; i++) {
        const seam_gltf_part *part = &model->content->parts[i];
        const uint32_t node = model->node_meshes[part->node];
        if (node == SEAM_NO_SLOT || !seam_gltf_selects_part(selection, model->content, part)) {
            continue;
        }
        seam_material material;
        if (seam_templates_material(call, model->template_slot, part, &material)) {
            model->part_meshes[i] =
                add_mesh(call, part->is_skinned ? model->root : node, part->instance, &material);
        }
        if (model->part_meshes[i] == SEAM_NO_SLOT ||
            !seam_templates_shape(call, model->template_slot, part, model->part_meshes[i])) {
            return false;
        }
    }
    return true;
}

static void hide_nodes(seam_renderer *renderer, const seam_model_record *model)
{
    bool hides_any = false;
    for (uint32_t i = 0; i < model->content->node_count; i++) {
        if (model->content->nodes[i].is_hidden && model->node_meshes[i] != SEAM_NO_SLOT) {
            seam_meshes_set_flag(renderer, model->node_meshes[i], SEAM_NODE_SHOWN, false);
            hides_any = true;
        }
    }
    if (hides_any) {
        seam_models_follow_visibility(renderer, model->root);
    }
}

static bool allocate(seam_model_record *model, const seam_allocator *allocator)
{
    const seam_gltf *content = model->content;
    const size_t mesh_count = (size_t)content->node_count + content->part_count;
    model->node_meshes = seam_allocate(allocator, mesh_count + 1, sizeof *model->node_meshes);
    if (model->node_meshes == NULL) {
        return false;
    }
    model->part_meshes = model->node_meshes + content->node_count;
    for (size_t i = 0; i < mesh_count; i++) {
        model->node_meshes[i] = SEAM_NO_SLOT;
    }
    model->clips = seam_allocate(allocator, content->clip_count + 1, sizeof *model->clips);
    for (uint32_t i = 0; model->clips != NULL && i < content->clip_count; i++) {
        model->clips[i].speed = 1;
    }
    return model->clips != NULL && seam_gltf_pose_create(content, allocator, &model->pose);
}

static bool build(const seam_api_call *call, seam_model_record *model, const seam_model_desc *desc)
{
    const seam_gltf *content = seam_model_file_content(desc->file);
    *model = (seam_model_record){model->id,  seam_templates_take(call, desc->file),
                                 content,    SEAM_NO_SLOT,
                                 .alpha = 1, .locks_root_motion = desc->locks_root_motion};
    if (model->template_slot == SEAM_NO_SLOT) {
        return false;
    }
    if (!allocate(model, &call->renderer->context.allocator)) {
        return seam_call_out_of_memory(call);
    }
    seam_models_ask_for_posing(call->renderer->models, model);
    model->root = add_node(call, model, SEAM_NO_SLOT, NULL);
    const uint32_t scene = desc->scene != 0 ? desc->scene - 1 : content->default_scene;
    const seam_gltf_selection selection =
        seam_model_file_select(desc->file, desc->name_filter, desc->object, desc->skips_objects);
    model->pose.origin = seam_gltf_selection_origin(&selection);
    const seam_gltf_scene roots =
        model->pose.origin != 0
            ? (seam_gltf_scene){&selection.object, selection.object < content->node_count}
            : content->scenes[scene];
    if (model->root == SEAM_NO_SLOT || !add_nodes(call, model, &roots, &selection) ||
        !add_parts(call, model, &selection)) {
        return false;
    }
    hide_nodes(call->renderer, model);
    return desc->no_lights || seam_models_add_lights(call, model);
}

/// Children go before their parents, which spares moving them to the root.
static void remove_model(seam_renderer *renderer, void *item)
{
    seam_model_record *model = item;
    const seam_gltf *content = model->content;
    seam_models_remove_lights(renderer, model);
    for (uint32_t i = 0; model->node_meshes != NULL && i < content->part_count; i++) {
        seam_meshes_remove(renderer, model->part_meshes[i]);
    }
    for (uint32_t i = content->node_count; model->node_meshes != NULL && i > 0; i--) {
        seam_meshes_remove(renderer, model->node_meshes[content->node_order[i - 1]]);
    }
    seam_meshes_remove(renderer, model->root);
    seam_free(&renderer->context.allocator, model->node_meshes);
    seam_free(&renderer->context.allocator, model->clips);
    seam_gltf_pose_release(&model->pose, &renderer->context.allocator);
    seam_templates_drop(renderer, model->template_slot);
    seam_handles_remove(&renderer->models->pool, seam_handle_slot(model->id));
}

static bool check_desc(const seam_api_call *call, const seam_model_desc *desc)
{
    if (desc->file == NULL) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT, "a model needs a file");
    }
    const seam_load_state state = seam_model_file_poll(desc->file);
    const char *location = seam_model_file_location(desc->file);
    if (state == SEAM_LOAD_FAILED) {
        return seam_call_pass_on(call, seam_model_file_error(desc->file));
    }
    if (state == SEAM_LOAD_PENDING) {
        return seam_call_fail(call, SEAM_ERROR_UNAVAILABLE, "%s is still being read", location);
    }
    return desc->scene <= seam_model_file_scene_count(desc->file) ||
           seam_call_fail(call, SEAM_ERROR_NOT_FOUND, "%s has no scene %u", location, desc->scene);
}

seam_model seam_model_create(seam_renderer *renderer, const seam_model_desc *desc)
{
    const seam_model_desc chosen = desc != NULL ? *desc : (seam_model_desc){0};
    const float numbers[] = {(float)chosen.scene, chosen.locks_root_motion};
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &numbers);
    seam_model_record *model =
        check_desc(&call, &chosen) ? seam_call_add(&call, &renderer->models->pool) : NULL;
    const bool built = model != NULL && build(&call, model, &chosen);
    if (model != NULL && !built) {
        remove_model(renderer, model);
    }
    return (seam_model){seam_call_end_create(&call, built)};
}

bool seam_model_destroy(seam_renderer *renderer, seam_model model)
{
    return seam_call_destroy(&SEAM_CALL(renderer, model.id), &renderer->models->pool, remove_model);
}

void seam_models_release(seam_renderer *renderer)
{
    seam_models *models = renderer->models;
    SEAM_FOR_EACH_LIVE (seam_model_record, model, &models->pool) {
        remove_model(renderer, model);
    }
    seam_handles_release(&models->pool, &renderer->context.allocator);
    seam_shares_release(&models->templates, &renderer->context.allocator);
}

// ---- Its meshes ----

seam_mesh seam_model_mesh(seam_renderer *renderer, seam_model model)
{
    const seam_model_record *record =
        seam_call_begin(&SEAM_CALL(renderer, model.id), &renderer->models->pool);
    return seam_meshes_handle(renderer, record != NULL ? record->root : SEAM_NO_SLOT);
}

seam_mesh seam_model_find_node(seam_renderer *renderer, seam_model model, const char *name)
{
    const seam_model_record *record =
        seam_call_begin_read(&SEAM_CALL(renderer, model.id), &renderer->models->pool, name);
    for (uint32_t i = 0; record != NULL && i < record->content->node_count; i++) {
        if (record->node_meshes[i] != SEAM_NO_SLOT &&
            strcmp(record->content->nodes[i].name, name) == 0) {
            return seam_meshes_handle(renderer, record->node_meshes[i]);
        }
    }
    return (seam_mesh){0};
}

seam_mesh seam_model_part(seam_renderer *renderer, seam_model model, uint32_t index)
{
    const seam_model_record *record =
        seam_call_begin(&SEAM_CALL(renderer, model.id), &renderer->models->pool);
    for (uint32_t i = 0; record != NULL && i < record->content->part_count; i++) {
        if (record->part_meshes[i] != SEAM_NO_SLOT && index-- == 0) {
            return seam_meshes_handle(renderer, record->part_meshes[i]);
        }
    }
    return (seam_mesh){0};
}
