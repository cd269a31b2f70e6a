// Models, and the templates that the models of one file share.
#ifndef SEAM_RENDER_OBJECTS_MODEL_MODELS_H
#define SEAM_RENDER_OBJECTS_MODEL_MODELS_H

#include "assets/internal.h"
#include "render/call.h"
#include "render/objects/resources/sharing.h"

/// Each geometry and texture is made when a model first needs it.
typedef struct seam_template {
    seam_share share;
    seam_model_file *file; ///< The key.
    uint32_t *geometries;  ///< For each primitive, plus 1.
    uint64_t *textures;
} seam_template;

typedef struct seam_model_record {
    uint64_t id;
    uint32_t template_slot;
    const seam_gltf *content;
    uint32_t root;
    /// For each node and each part of the file; SEAM_NO_SLOT for those that were left out.
    uint32_t *node_meshes, *part_meshes;
    uint64_t *lights; ///< For each of the file's; 0 for those that were left out. NULL without any.
    seam_clip_state *clips;
    seam_gltf_pose pose;
    float alpha;
    bool locks_root_motion;
    bool needs_posing, needs_deforming;
} seam_model_record;

/// From `first` up to `end`. Zero is empty.
typedef struct seam_slot_span {
    uint32_t first, end;
} seam_slot_span;

typedef struct seam_models {
    seam_handle_pool pool;
    seam_share_table templates;
    /// Each holds every model that needs that, so a question about one does not look at all.
    seam_slot_span unposed, undeformed;
    uint32_t lit_count; ///< Of the models that have lights.
} seam_models;

// templates.c

/// Returns a slot, or SEAM_NO_SLOT after reporting why; `drop` ignores that value.
uint32_t seam_templates_take(const seam_api_call *call, seam_model_file *file);
void seam_templates_drop(seam_renderer *renderer, uint32_t slot);
seam_model_file *seam_templates_file(const seam_renderer *renderer, uint32_t slot);

/// Gives a mesh the geometry of a part: the template's, or one of its own if it changes shape.
bool seam_templates_shape(const seam_api_call *call, uint32_t slot, const seam_gltf_part *part,
                          uint32_t mesh);
bool seam_templates_material(const seam_api_call *call, uint32_t slot, const seam_gltf_part *part,
                             seam_material *material);

/// That of its material, unless its material ignores it.
float seam_part_alpha(const seam_gltf *content, const seam_gltf_part *part);

static inline bool seam_part_changes_shape(const seam_gltf *content, const seam_gltf_part *part)
{
    return part->is_skinned || content->primitives[part->primitive].target_count != 0;
}

// models.c

void seam_models_release(seam_renderer *renderer);

// lights_and_cameras.c

/// `remove` undoes `add`, however far that came.
bool seam_models_add_lights(const seam_api_call *call, seam_model_record *model);
void seam_models_remove_lights(seam_renderer *renderer, seam_model_record *model);

/// Moves every model's lights to their nodes, which must have been posed.
void seam_models_place_lights(seam_renderer *renderer);

// parts.c

/// Whether a node of the file, one above it or the whole model is hidden.
bool seam_model_is_veiled(const seam_renderer *renderer, const seam_model_record *model,
                          uint32_t node);

/// If a mesh is the root or a node of a model, hides and shows the parts below it as it says.
void seam_models_follow_visibility(seam_renderer *renderer, uint32_t mesh);

// clips.c

void seam_models_advance(seam_renderer *renderer, float seconds);

void seam_models_ask_for_posing(seam_models *models, seam_model_record *model);

/// Moves the meshes of nodes to where their clips have them.
void seam_models_pose(seam_renderer *renderer);

/// Also moves the vertices of parts; of hidden ones only if asked. A failure is reported.
bool seam_models_deform(const seam_api_call *call, bool includes_hidden);

#endif
