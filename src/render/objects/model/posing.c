// From the clips of models to the poses of their meshes and the vertices of their parts.
#include "render/renderer.h"

static void pose_model(seam_renderer *renderer, seam_model_record *model)
{
    const seam_gltf *content = model->content;
    seam_gltf_pose_begin(content, &model->pose);
    for (uint32_t i = 0; i < content->clip_count; i++) {
        const seam_clip_state *state = &model->clips[i];
        seam_gltf_pose_add(content, &model->pose, &content->clips[i], state->time, state->weight);
    }
    seam_gltf_pose_end(content, &model->pose, model->locks_root_motion);
    for (uint32_t i = 0; i < content->node_count; i++) {
        const uint32_t mesh = model->node_meshes[i];
        seam_mesh_node *node = mesh != SEAM_NO_SLOT ? seam_nodes_at(&renderer->nodes, mesh) : NULL;
        if (node != NULL &&
            !seam_same_bytes(&node->pose, &model->pose.nodes[i], sizeof node->pose)) {
            node->pose = model->pose.nodes[i];
            seam_nodes_moved(&renderer->nodes, mesh);
        }
    }
    model->needs_posing = false;
    model->needs_deforming = true;
}

void seam_models_pose(seam_renderer *renderer)
{
    const seam_models *models = &renderer->models;
    for (uint32_t slot = 0; models->has_changes && slot < models->pool.slot_count; slot++) {
        seam_model_record *model = seam_handles_live(&models->pool, slot);
        if (model != NULL && model->needs_posing) {
            pose_model(renderer, model);
        }
    }
}

static bool deform_part(const seam_api_call *call, const seam_model_record *model,
                        const seam_gltf_part *part, uint32_t mesh)
{
    seam_renderer *renderer = call->renderer;
    const uint32_t slot = renderer->nodes.traits[mesh].form;
    const seam_shared_form *form = seam_resources_form(&renderer->resources, slot);
    seam_triangles vertices = form->triangles;
    vertices.tangents = form->custom.has_tangents ? vertices.tangents : NULL;
    seam_gltf_deform(model->content, &model->pose, part, &vertices);
    const bool has_normals = !model->content->primitives[part->primitive].lacks_normals;
    const bool moved = seam_custom_form_moved(call, slot, has_normals, true);
    seam_meshes_set_radius(renderer, mesh, form->custom.radius);
    return moved;
}

static bool deform_model(const seam_api_call *call, seam_model_record *model, bool includes_hidden)
{
    bool is_whole = true;
    for (uint32_t i = 0; i < model->content->part_count; i++) {
        const seam_gltf_part *part = &model->content->parts[i];
        const uint32_t mesh = model->part_meshes[i];
        if (mesh == SEAM_NO_SLOT || !seam_part_changes_shape(model->content, part)) {
            continue;
        }
        const uint32_t flags = call->renderer->nodes.traits[mesh].flags;
        if (!includes_hidden && (flags & (SEAM_NODE_SHOWN | SEAM_NODE_VEILED)) != SEAM_NODE_SHOWN) {
            is_whole = false;
        } else if (!deform_part(call, model, part, mesh)) {
            return false;
        }
    }
    model->needs_deforming = !is_whole;
    return true;
}

bool seam_models_deform(const seam_api_call *call, bool includes_hidden)
{
    seam_models *models = &call->renderer->models;
    seam_models_pose(call->renderer);
    bool has_more = false;
    for (uint32_t slot = 0; models->has_changes && slot < models->pool.slot_count; slot++) {
        seam_model_record *model = seam_handles_live(&models->pool, slot);
        if (model != NULL && model->needs_deforming &&
            !deform_model(call, model, includes_hidden)) {
            return false;
        }
        has_more |= model != NULL && model->needs_deforming;
    }
    models->has_changes = has_more;
    return true;
}
