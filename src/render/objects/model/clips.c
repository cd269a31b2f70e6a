// Playing clips. A change only marks its model, which is posed when it is next drawn or asked
// about.
#include "assets/internal.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/model/models.h"
#include "render/objects/resources/resources.h"
#include "render/renderer.h"

static void set_state(seam_renderer *renderer, seam_model_record *model, uint32_t clip,
                      seam_clip_state state)
{
    seam_clip_state *held = &model->clips[clip];
    state.time = seam_gltf_clip_time(&model->content->clips[clip], state.time, state.loops);
    state.weight = seam_clamp(state.weight, 0, SEAM_LARGEST_FACTOR);
    state.speed = seam_clamp(state.speed, -SEAM_LARGEST_FACTOR, SEAM_LARGEST_FACTOR);
    if (state.weight != held->weight || (state.weight > 0 && state.time != held->time)) {
        seam_models_ask_for_posing(renderer->models, model);
    }
    *held = state;
}

void seam_models_advance(seam_renderer *renderer, float seconds)
{
    SEAM_FOR_EACH_LIVE (seam_model_record, model, &renderer->models->pool) {
        for (uint32_t i = 0; i < model->content->clip_count; i++) {
            seam_clip_state state = model->clips[i];
            if (state.weight > 0) {
                state.time += state.speed * seconds;
                set_state(renderer, model, i, state);
            }
        }
    }
}

// ---- The functions of model.h ----

/// The call's model, if it has the clip; or NULL, which is reported.
static seam_model_record *begin(const seam_api_call *call, const char *name, uint32_t *clip)
{
    seam_model_record *model = seam_call_begin_read(call, &call->renderer->models->pool, name);
    if (model == NULL) {
        return NULL;
    }
    const seam_model_file *file = seam_templates_file(call->renderer, model->template_slot);
    *clip = seam_model_file_find_clip(file, name);
    if (*clip == SEAM_GLTF_NONE) {
        seam_call_fail(call, SEAM_ERROR_NOT_FOUND, "%s has no clip \"%s\"",
                       seam_model_file_location(file), name);
        return NULL;
    }
    return model;
}

bool seam_model_set_clip(seam_renderer *renderer, seam_model model, const char *clip,
                         const seam_clip_state *state)
{
    const seam_api_call call = {renderer, __func__, model.id,
                                0,        state,    offsetof(seam_clip_state, loops)};
    uint32_t index = 0;
    seam_model_record *record = begin(&call, clip, &index);
    if (record != NULL) {
        set_state(renderer, record, index, *state);
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_model_get_clip(seam_renderer *renderer, seam_model model, const char *clip,
                         seam_clip_state *state)
{
    const seam_api_call call = SEAM_CALL(renderer, model.id);
    uint32_t index = 0;
    const seam_model_record *record =
        seam_call_require(&call, state) ? begin(&call, clip, &index) : NULL;
    if (record != NULL) {
        *state = record->clips[index];
    }
    return record != NULL;
}

static bool play(const seam_api_call *call, const char *clip, bool loops)
{
    uint32_t index = 0;
    seam_model_record *model = begin(call, clip, &index);
    if (model != NULL) {
        const seam_clip_state *held = &model->clips[index];
        const float start = held->speed < 0 ? model->content->clips[index].duration : 0;
        const float time = loops && held->weight > 0 ? held->time : start;
        set_state(call->renderer, model, index, (seam_clip_state){time, 1, held->speed, loops});
    }
    return seam_call_end(call, model != NULL);
}

bool seam_model_play(seam_renderer *renderer, seam_model model, const char *clip)
{
    return play(&SEAM_CALL(renderer, model.id), clip, true);
}

bool seam_model_play_once(seam_renderer *renderer, seam_model model, const char *clip)
{
    return play(&SEAM_CALL(renderer, model.id), clip, false);
}

bool seam_model_stop(seam_renderer *renderer, seam_model model, const char *clip)
{
    const seam_api_call call = SEAM_CALL(renderer, model.id);
    uint32_t index = 0;
    seam_model_record *record =
        clip != NULL ? begin(&call, clip, &index) : seam_call_begin(&call, &renderer->models->pool);
    for (uint32_t i = 0; record != NULL && i < record->content->clip_count; i++) {
        if (clip == NULL || i == index) {
            set_state(renderer, record, i, (seam_clip_state){.speed = record->clips[i].speed});
        }
    }
    return seam_call_end(&call, record != NULL);
}

// ---- Posing ----
// From the clips of models to the poses of their meshes and the vertices of their parts.

static void widen(seam_slot_span *span, const seam_model_record *model)
{
    const uint32_t slot = seam_handle_slot(model->id);
    span->first = span->end == 0 || slot < span->first ? slot : span->first;
    span->end = slot >= span->end ? slot + 1 : span->end;
}

void seam_models_ask_for_posing(seam_models *models, seam_model_record *model)
{
    model->needs_posing = true;
    widen(&models->unposed, model);
}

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
    widen(&renderer->models->undeformed, model);
}

void seam_models_pose(seam_renderer *renderer)
{
    seam_models *models = renderer->models;
    for (uint32_t slot = models->unposed.first; slot < models->unposed.end; slot++) {
        seam_model_record *model = seam_handles_live(&models->pool, slot);
        if (model != NULL && model->needs_posing) {
            pose_model(renderer, model);
        }
    }
    models->unposed = (seam_slot_span){0};
}

static bool deform_part(const seam_api_call *call, const seam_model_record *model,
                        const seam_gltf_part *part, uint32_t mesh)
{
    seam_renderer *renderer = call->renderer;
    const uint32_t slot = renderer->nodes.traits[mesh].geometry;
    const seam_shared_geometry *geometry = seam_resources_geometry(renderer->resources, slot);
    seam_triangles vertices = geometry->triangles;
    vertices.tangents = geometry->custom.has_tangents ? vertices.tangents : NULL;
    seam_gltf_deform(model->content, &model->pose, part, &vertices);
    const bool has_normals = !model->content->primitives[part->primitive].lacks_normals;
    const bool moved = seam_custom_geometry_moved(call, slot, has_normals, true);
    seam_meshes_set_radius(renderer, mesh, geometry->custom.radius);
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
    seam_models *models = call->renderer->models;
    seam_models_pose(call->renderer);
    seam_models_place_lights(call->renderer);
    seam_slot_span left = {0};
    for (uint32_t slot = models->undeformed.first; slot < models->undeformed.end; slot++) {
        seam_model_record *model = seam_handles_live(&models->pool, slot);
        if (model == NULL || !model->needs_deforming) {
            continue;
        }
        if (!deform_model(call, model, includes_hidden)) {
            return false;
        }
        if (model->needs_deforming) {
            widen(&left, model);
        }
    }
    models->undeformed = left;
    return true;
}
