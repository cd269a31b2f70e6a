// Lights and shadows.
#ifndef SEAM_RENDER_LIGHT_H
#define SEAM_RENDER_LIGHT_H

#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

/// Start from seam_light_defaults(). A view has up to SEAM_MAX_LIGHTS: the oldest directional and
/// hemispheric ones, then the point and spot lights that reach into it and seem brightest from it.
typedef struct seam_light_desc {
    seam_light_kind kind;
    /// Of a directional light's rays or a spot light's beam, or towards a hemispheric light's sky.
    /// Any length; zero means straight down, or up.
    seam_vec3 direction;
    float intensity;
    seam_rgb diffuse;
    seam_rgb specular;
    seam_rgb ground; ///< Hemispheric: the colour from below.
    bool enabled;

    /// Directional. One light's shadow is drawn: that of the oldest which has a caster. It covers a
    /// square about the point the camera looks at, and all casters above and below that square.
    bool shadows;
    uint32_t shadow_map_size; ///< Texels on each side, from 1 to SEAM_MAX_SHADOW_MAP_SIDE.
    float shadow_extent;      ///< Half the side of the square, in world units.
    float shadow_kept_light;  ///< The share of this light that a shadow lets through.

    seam_vec3 position; ///< Point and spot, in the world.
    float range;        ///< Point and spot: where the light has faded to nothing.
    float angle;        ///< Spot: of the whole cone.
    float exponent;     ///< Spot: how fast it dims away from the middle of the beam.
} seam_light_desc;

/// Directional: rays along (-1, -3, -1), intensity 0.8, white, with shadows of 1024 texels over
/// 25 units each way that keep 0.4. Hemispheric: up, 0.3, white over 0.2 grey, no highlights.
/// Point: at (0, 2, 0), intensity 1, range 10, white, no highlights. Spot: the same at (0, 3, 0),
/// pointing down, with angle pi / 3 and exponent 2.
SEAM_API seam_light_desc seam_light_defaults(seam_light_kind kind);

/// A NULL description is the default directional light.
SEAM_API seam_light seam_light_create(seam_renderer *renderer, const seam_light_desc *desc);
SEAM_API bool seam_light_destroy(seam_renderer *renderer, seam_light light);
SEAM_API bool seam_light_set(seam_renderer *renderer, seam_light light,
                             const seam_light_desc *desc);
SEAM_API bool seam_light_get(seam_renderer *renderer, seam_light light, seam_light_desc *desc);

/// Makes a mesh cast the shadow of `light`. A null light means whichever directional light casts,
/// now or later. The caster ends with its mesh, and casts nothing once its light is gone.
SEAM_API seam_shadow_caster seam_shadow_caster_create(seam_renderer *renderer, seam_mesh mesh,
                                                      seam_light light);
SEAM_API bool seam_shadow_caster_destroy(seam_renderer *renderer, seam_shadow_caster caster);

/// Meshes start out not receiving shadows.
SEAM_API bool seam_mesh_set_receives_shadows(seam_renderer *renderer, seam_mesh mesh,
                                             bool receives);

SEAM_END_DECLARATIONS

#endif
