// Lights as components. Every field is live. The payload of each of their events is the light.
#ifndef SEAM_ARCADE_LIGHT_H
#define SEAM_ARCADE_LIGHT_H

#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

/// "DirectionalLight": the sun. Start from seam_directional_light_defaults().
typedef struct seam_directional_light {
    seam_vec3 direction; ///< Of the rays, in the world.
    float intensity;
    seam_rgb diffuse, specular;
    bool shadow_enabled;
    int32_t shadow_map_size;
    float shadow_extent; ///< How far each way from what the camera looks at shadows are drawn.
    bool auto_create;    ///< While false, the light is off.
    seam_vec3
        position; ///< Only for files, where it places the entity. The light is the same everywhere.
} seam_directional_light;

SEAM_API extern const seam_type seam_directional_light_type;
SEAM_API seam_directional_light seam_directional_light_defaults(void);

/// "HemisphericLight": the sky. Start from seam_hemispheric_light_defaults().
typedef struct seam_hemispheric_light {
    seam_vec3 direction; ///< Towards the sky, in the world.
    float intensity;
    seam_rgb diffuse, ground_color, specular;
} seam_hemispheric_light;

SEAM_API extern const seam_type seam_hemispheric_light_type;
SEAM_API seam_hemispheric_light seam_hemispheric_light_defaults(void);

/// "PointLight" and "SpotLight", which move and turn with their entity. In their events, position
/// and direction are in the world. Start from the defaults.
typedef struct seam_lamp {
    seam_vec3 position; ///< From the entity's Transform.
    float intensity;
    float range; ///< Where it has faded to nothing.
    seam_rgb diffuse, specular;
    seam_vec3 direction;   ///< Of a spot light's beam.
    float angle, exponent; ///< A spot light's whole cone, and how fast it dims off the middle.
} seam_lamp;

SEAM_API extern const seam_type seam_point_light_type;
SEAM_API extern const seam_type seam_spot_light_type;
SEAM_API seam_lamp seam_point_light_defaults(void);
SEAM_API seam_lamp seam_spot_light_defaults(void);

typedef enum seam_neon_light {
    SEAM_NEON_POINT,
    SEAM_NEON_SPOT,
} seam_neon_light;

/// "NeonSign": glowing text that faces +Z, with a light before it. It is the payload of its events.
typedef struct seam_neon_sign {
    const char *text;
    seam_rgb color;
    seam_vec3 position; ///< These two count from the entity's Transform.
    seam_quat rotation;
    float size, font_size;
    float glow, range, glow_offset;
    seam_neon_light light_kind;
    float spot_angle, spot_exponent;
    const char *font; ///< A file. NULL is the scene's fonts.
} seam_neon_sign;

SEAM_API extern const seam_type seam_neon_sign_type;

SEAM_END_DECLARATIONS

#endif
