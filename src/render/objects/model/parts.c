// Changing every part of a model at once.
#include "assets/internal.h"
#include "render/objects/lights.h"
#include "render/objects/mesh/meshes.h"
#include "render/objects/model/models.h"
#include "render/renderer.h"

#include <string.h>

/// One part that is drawn.
typedef struct model_part {
    const seam_api_call *call;
    seam_model_record *model;
    const seam_gltf_part *part;
    uint32_t mesh;
} model_part;

/// A whole call, which ends at the first part that fails.
static bool change_parts(const seam_api_call *call,
                         bool (*change)(const model_part *next, const void *value),
                         const void *value)
{
    seam_model_record *model = seam_call_begin(call, &call->renderer->models->pool);
    bool changed = model != NULL;
    for (uint32_t i = 0; changed && i < model->content->part_count; i++) {
        const model_part next = {call, model, &model->content->parts[i], model->part_meshes[i]};
        changed = next.mesh == SEAM_NO_SLOT || change(&next, value);
    }
    return seam_call_end(call, changed);
}

static bool show(const model_part *next, const void *value)
{
    seam_meshes_set_flag(next->call->renderer, next->mesh, SEAM_NODE_SHOWN, *(const bool *)value);
    return true;
}

bool seam_model_set_visible(seam_renderer *renderer, seam_model model, bool visible)
{
    const float number = visible;
    return change_parts(&SEAM_CALL_WITH(renderer, model.id, &number), show, &visible);
}

static bool is_shown(const seam_renderer *renderer, uint32_t mesh)
{
    return renderer->nodes.traits[mesh].flags & SEAM_NODE_SHOWN;
}

/// It goes by the file's nodes, since a skinned part does not hang from its own.
bool seam_model_is_veiled(const seam_renderer *renderer, const seam_model_record *model,
                          uint32_t node)
{
    while (node != SEAM_GLTF_NONE && model->node_meshes[node] != SEAM_NO_SLOT &&
           is_shown(renderer, model->node_meshes[node])) {
        node = model->content->nodes[node].parent;
    }
    return (node != SEAM_GLTF_NONE && model->node_meshes[node] != SEAM_NO_SLOT) ||
           !is_shown(renderer, model->root);
}

void seam_models_follow_visibility(seam_renderer *renderer, uint32_t mesh)
{
    if (!(renderer->nodes.traits[mesh].flags & SEAM_NODE_IN_MODEL)) {
        return;
    }
    const seam_model_record *model =
        seam_handles_live(&renderer->models->pool, renderer->nodes.links[mesh].model);
    for (uint32_t i = 0; i < model->content->part_count; i++) {
        if (model->part_meshes[i] != SEAM_NO_SLOT) {
            seam_meshes_set_veiled(
                renderer, model->part_meshes[i],
                seam_model_is_veiled(renderer, model, model->content->parts[i].node));
        }
    }
}

static bool fade(const model_part *next, const void *value)
{
    seam_renderer *renderer = next->call->renderer;
    seam_rgba color = renderer->nodes.colors[next->mesh];
    next->model->alpha = seam_clamp(*(const float *)value, 0, 1);
    color.a = seam_part_alpha(next->model->content, next->part) * next->model->alpha;
    seam_meshes_set_color(renderer, next->mesh, color);
    return true;
}

bool seam_model_set_alpha(seam_renderer *renderer, seam_model model, float alpha)
{
    return change_parts(&SEAM_CALL_WITH(renderer, model.id, &alpha), fade, &alpha);
}

typedef struct shadow_numbers {
    float casts, receives;
} shadow_numbers;

static bool shadow(const model_part *next, const void *value)
{
    const shadow_numbers *wanted = value;
    seam_renderer *renderer = next->call->renderer;
    seam_meshes_set_flag(renderer, next->mesh, SEAM_NODE_RECEIVES, wanted->receives != 0);
    seam_casters_remove_all(renderer, next->mesh);
    return wanted->casts == 0 ||
           seam_casters_add(next->call, seam_meshes_handle(renderer, next->mesh),
                            (seam_light){next->call->other}) != 0;
}

bool seam_model_set_shadows(seam_renderer *renderer, seam_model model, bool casts, bool receives,
                            seam_light light)
{
    const shadow_numbers numbers = {casts, receives};
    seam_api_call call = SEAM_CALL_WITH(renderer, model.id, &numbers);
    call.other = light.id;
    return change_parts(&call, shadow, &numbers);
}

static bool has_flag(const model_part *next, const char *flag)
{
    const seam_gltf *content = next->model->content;
    const seam_gltf_material *material =
        &content->materials[content->primitives[next->part->primitive].material];
    bool found = flag == NULL;
    for (uint32_t i = 0; !found && i < material->flag_count; i++) {
        found = strcmp(material->flags[i], flag) == 0;
    }
    return found;
}

static bool dress(const model_part *next, const void *value)
{
    const seam_model_skin *skin = value;
    seam_material material;
    if (!seam_templates_material(next->call, next->model->template_slot, next->part, &material)) {
        return false;
    }
    material.alpha *= next->model->alpha;
    if (skin != NULL && has_flag(next, skin->flag)) {
        const seam_texture emissive = skin->emissive.id != 0 ? skin->emissive : skin->albedo;
        if (skin->albedo.id != 0) {
            material.maps[SEAM_MAP_ALBEDO].texture = skin->albedo;
        }
        if (emissive.id != 0 && material.maps[SEAM_MAP_EMISSIVE].texture.id != 0) {
            material.maps[SEAM_MAP_EMISSIVE].texture = emissive;
        }
    }
    return seam_meshes_set_material(next->call, next->mesh, &material);
}

bool seam_model_set_skin(seam_renderer *renderer, seam_model model, const seam_model_skin *skin)
{
    const seam_api_call call = {renderer, __func__, model.id, skin != NULL ? skin->albedo.id : 0};
    return change_parts(&call, dress, skin);
}
