// Lights, and the meshes that cast their shadows.
#ifndef SEAM_RENDER_OBJECTS_LIGHTS_H
#define SEAM_RENDER_OBJECTS_LIGHTS_H

#include "render/call.h"

#include <seam/render.h>

typedef struct seam_light_record {
    uint64_t id;
    uint64_t birth; ///< Lower is older.
    uint32_t caster_count;
    seam_light_desc desc;
} seam_light_record;

typedef struct seam_caster_record {
    uint64_t id;
    uint64_t light; ///< 0: whichever casts.
    uint32_t mesh;  ///< Its slot.
    uint32_t next;  ///< The slot of the mesh's next caster, or SEAM_NO_SLOT.
} seam_caster_record;

typedef struct seam_lights {
    seam_handle_pool pool;
    seam_handle_pool casters;
    uint64_t births;
    uint32_t model_lamp_count; ///< Point and spot lights of models, which leave the fallback on.
    uint32_t unbound_caster_count; ///< Casters that name no light.
    uint64_t casting_light;        ///< The light that SEAM_NODE_CASTS speaks of.
} seam_lights;

/// The lights of one frame.
typedef struct seam_lighting {
    seam_frame_light lights[SEAM_MAX_LIGHTS];
    uint32_t count;
    bool has_shadow;
    uint32_t shadow_light; ///< Index into `lights`.
    seam_light_desc shadow_desc;
} seam_lighting;

static inline bool seam_light_is_local(const seam_light_desc *desc)
{
    return desc->kind == SEAM_LIGHT_POINT || desc->kind == SEAM_LIGHT_SPOT;
}

/// The members that every kind of light has.
seam_frame_light seam_light_for_frame(const seam_light_desc *desc);

/// Picks the lights that reach everywhere and the one that casts, and marks its casters.
void seam_lights_choose(seam_renderer *renderer, seam_lighting *lighting);

/// Returns the new caster's id, or 0 after reporting why.
uint64_t seam_casters_add(const seam_api_call *call, seam_mesh mesh, seam_light light);
void seam_casters_remove_all(seam_renderer *renderer, uint32_t mesh);

#endif
