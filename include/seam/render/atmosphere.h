// What covers the whole scene: sky, fog, tone mapping and glow. render_adapter.h gives the
// formulas.
#ifndef SEAM_RENDER_ATMOSPHERE_H
#define SEAM_RENDER_ATMOSPHERE_H

#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

/// A gradient with a sun, behind everything; metals mirror it. Start from seam_sky_defaults().
typedef struct seam_sky {
    seam_rgb zenith, horizon, ground, sun;
    seam_vec3 sun_direction; ///< Towards the sun. Any length; zero is up.
    float sun_cosine;        ///< Of the angle from the middle of the disc to its edge.
    float halo_exponent;     ///< Higher is tighter.
} seam_sky;

/// A sunset. The macro is for a static initialiser.
// clang-format off
#define SEAM_DEFAULT_SKY {{0.08F, 0.12F, 0.28F}, {0.95F, 0.55F, 0.32F}, {0.12F, 0.08F, 0.16F},     \
                          {1, 0.85F, 0.65F}, {0.4F, 0.18F, 0.2F}, 0.9994F, 80}
// clang-format on
SEAM_API seam_sky seam_sky_defaults(void);

/// The newest skybox is drawn. NULL is the defaults.
SEAM_API seam_skybox seam_skybox_create(seam_renderer *renderer, const seam_sky *sky);
SEAM_API bool seam_skybox_destroy(seam_renderer *renderer, seam_skybox skybox);
SEAM_API bool seam_skybox_set(seam_renderer *renderer, seam_skybox skybox, const seam_sky *sky);
SEAM_API bool seam_skybox_get(seam_renderer *renderer, seam_skybox skybox, seam_sky *sky);

/// Light from all sides, which lights matt surfaces and shows in glossy ones. It comes from the
/// renderer's panorama; with none from the skybox's gradient; and with neither from a studio.
typedef struct seam_environment {
    float intensity;
    float rotation;   ///< About +Y, in radians.
    bool hides_image; ///< The panorama gives light, but is not drawn behind the scene.
} seam_environment;

/// NULL turns it off, which is how it starts.
SEAM_API bool seam_renderer_set_environment(seam_renderer *renderer,
                                            const seam_environment *environment);

/// Takes the bytes of a Radiance .hdr, PNG or JPEG file with an equirectangular picture, whose
/// middle lies towards -Z. A size of 0 takes the panorama away. On failure the last one stays.
SEAM_API bool seam_renderer_set_panorama(seam_renderer *renderer, const uint8_t *bytes,
                                         size_t byte_count);

/// A blur of light around what shines: the emission of enrolled meshes, or all the colour of
/// unlit ones.
typedef struct seam_glow {
    float intensity;
    /// The blur's resolution as a share of the frame's, from 1/16 to 1/2; less is wider.
    /// 0 means 1/4.
    float resolution;
    bool includes_emissive; ///< Every mesh with an emissive colour counts as enrolled.
} seam_glow;

/// NULL turns each of these off, which is how they start.
SEAM_API bool seam_renderer_set_fog(seam_renderer *renderer, const seam_fog *fog);
SEAM_API bool seam_renderer_set_tone_mapping(seam_renderer *renderer,
                                             const seam_tone_mapping *tone_mapping);
SEAM_API bool seam_renderer_set_glow(seam_renderer *renderer, const seam_glow *glow);

SEAM_END_DECLARATIONS

#endif
