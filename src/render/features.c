#include "render/features.h"

#include "render/renderer.h"

bool seam_renderer_ask_for(seam_renderer *renderer, seam_feature feature)
{
    const seam_render_capabilities *has = &renderer->capabilities;
    const struct {
        const char *name;
        bool exists;
    } features[] = {
        [SEAM_FEATURE_ANTIALIASING] = {"antialiasing", has->max_samples > 1},
        [SEAM_FEATURE_TEXTURES] = {"textures", has->textures},
        [SEAM_FEATURE_METALLIC_ROUGHNESS] = {"metallic-roughness", has->metallic_roughness},
        [SEAM_FEATURE_LOCAL_LIGHTS] = {"point and spot lights", has->local_lights},
        [SEAM_FEATURE_SKY] = {"a sky", has->sky},
        [SEAM_FEATURE_FOG] = {"fog", has->fog},
        [SEAM_FEATURE_TONE_MAPPING] = {"tone mapping", has->tone_mapping},
        [SEAM_FEATURE_GLOW] = {"glow", has->glow},
        [SEAM_FEATURE_SHADOWS] = {"shadows", has->shadows},
        [SEAM_FEATURE_BLENDING] = {"blending", has->blending},
        [SEAM_FEATURE_VERTEX_COLORS] = {"vertex colours", has->vertex_colors},
        [SEAM_FEATURE_LINES] = {"lines and points", has->lines},
        [SEAM_FEATURE_VIEWPORTS] = {"viewports", has->layers},
    };
    const uint32_t bit = 1U << feature;
    if (!features[feature].exists && (renderer->missed_features & bit) == 0) {
        renderer->missed_features |= bit;
        seam_log(&renderer->context.logger, SEAM_SEVERITY_WARNING, "the %s renderer lacks %s",
                 renderer->adapter->name, features[feature].name);
    }
    return features[feature].exists;
}
