// What a game may ask for and an adapter may lack.
#ifndef SEAM_RENDER_FEATURES_H
#define SEAM_RENDER_FEATURES_H

#include <seam/render.h>

typedef enum seam_feature {
    SEAM_FEATURE_ANTIALIASING,
    SEAM_FEATURE_TEXTURES,
    SEAM_FEATURE_METALLIC_ROUGHNESS,
    SEAM_FEATURE_LOCAL_LIGHTS,
    SEAM_FEATURE_SKY,
    SEAM_FEATURE_FOG,
    SEAM_FEATURE_TONE_MAPPING,
    SEAM_FEATURE_GLOW,
    SEAM_FEATURE_SHADOWS,
    SEAM_FEATURE_BLENDING,
    SEAM_FEATURE_VERTEX_COLORS,
    SEAM_FEATURE_LINES,
    SEAM_FEATURE_VIEWPORTS,
} seam_feature;

/// Whether the adapter has it. The first time that it does not, a warning names it.
bool seam_renderer_ask_for(seam_renderer *renderer, seam_feature feature);

#endif
