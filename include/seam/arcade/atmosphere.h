// Components that cover the whole scene. Of several fogs, tone mappings or glows, the oldest that
// is active counts; of several skies, the newest. The payload of their events is the component.
#ifndef SEAM_ARCADE_ATMOSPHERE_H
#define SEAM_ARCADE_ATMOSPHERE_H

#include <seam/ecs.h>
#include <seam/render.h>

SEAM_BEGIN_DECLARATIONS

/// "Skybox".
typedef struct seam_sky_dome {
    seam_sky sky;
    /// The tag of a DirectionalLight, or "auto" for any. The sun is kept opposite its rays.
    const char *follow_light;
} seam_sky_dome;

SEAM_API extern const seam_type seam_skybox_type;

/// "Environment".
typedef struct seam_environment_light {
    const char *source; ///< A panorama's file.
    seam_environment environment;
} seam_environment_light;

SEAM_API extern const seam_type seam_environment_light_type;

/// "Fog".
typedef struct seam_fog_effect {
    bool enabled;
    seam_fog fog;
} seam_fog_effect;

SEAM_API extern const seam_type seam_fog_type;

/// "ToneMapping", which is a seam_tone_mapping.
SEAM_API extern const seam_type seam_tone_mapping_type;

/// "GlowLayer".
typedef struct seam_glow_layer {
    bool enabled;
    seam_glow glow;
} seam_glow_layer;

SEAM_API extern const seam_type seam_glow_layer_type;

/// Of glowlayer.mesh.enrolled.
typedef struct seam_enrolled_payload {
    seam_entity mesh_entity_id;
} seam_enrolled_payload;

SEAM_API extern const seam_type seam_enrolled_payload_type;

SEAM_END_DECLARATIONS

#endif
