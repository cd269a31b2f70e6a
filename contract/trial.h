// One run of one case: its renderer, its checks, and the stage that it starts from.
//
// The stage is 160 x 120 pixels, black, and seen from +Z at such a distance that there is next to
// no perspective. One unit is 20 pixels, so x runs from -4 to 4 and y from -3 to 3. Its one light
// comes evenly from all sides, so a mesh shows exactly its diffuse colour.
//
// A failed check is noted and the case goes on. So is any error that the renderer logs, unless
// EXPECT_REFUSAL claims it: cases need not test what each call returns.
#ifndef SEAM_CONTRACT_TRIAL_H
#define SEAM_CONTRACT_TRIAL_H

#include "verdict.h"

#include <seam/render.h>

enum {
    STAGE_WIDTH = 160,
    STAGE_HEIGHT = 120,
    PIXELS_PER_UNIT = 20,
    /// The most that a case may resize to.
    LARGEST_IMAGE = 4 * STAGE_WIDTH * STAGE_HEIGHT,
    /// How far a channel may be from its worked-out value, of 255.
    ROUNDING = 2,
};

#define BLACK ((seam_rgb){0, 0, 0})
#define WHITE ((seam_rgb){1, 1, 1})
#define RED ((seam_rgb){1, 0, 0})
#define GREEN ((seam_rgb){0, 1, 0})
#define BLUE ((seam_rgb){0, 0, 1})
#define GREY(level) ((seam_rgb){level, level, level})
#define AT(x, y, z) ((seam_vec3){x, y, z})

/// Values of an orbit's beta. From above, +X is to the right and -Z is up.
#define FROM_ABOVE 0.0F
#define FROM_FRONT (SEAM_PI / 2)
#define FROM_BELOW SEAM_PI

typedef struct trial_image {
    uint32_t width, height;
    uint8_t pixels[LARGEST_IMAGE][4];
} trial_image;

typedef struct trial {
    const seam_render_adapter *adapter;
    seam_jobs *jobs;
    seam_context context; ///< Lets the trial see errors and count memory.
    verdict judge;
    seam_renderer *renderer;
    seam_camera camera;
    seam_orbit orbit;
    seam_light light;
    trial_image image;
    trial_image remembered;
} trial;

enum {
    NEEDS_PIXELS = 1 << 0,
    NEEDS_SHADOWS = 1 << 1,
    NEEDS_BLENDING = 1 << 2,
    NEEDS_PIXEL_SURFACE = 1 << 3,
    NEEDS_LOCAL_LIGHTS = 1 << 4,
    NEEDS_SKY = 1 << 5,
    NEEDS_FOG = 1 << 6,
    NEEDS_TONE_MAPPING = 1 << 7,
    NEEDS_GLOW = 1 << 8,
    NEEDS_TEXTURES = 1 << 9,
    NEEDS_METALLIC_ROUGHNESS = 1 << 10,
    NEEDS_VERTEX_COLORS = 1 << 11,
    NEEDS_LINES = 1 << 12,
    NEEDS_LAYERS = 1 << 13,
    NEEDS_SAMPLES = 1 << 14,
    NEEDS_SHADERS = 1 << 15,
    NEEDS_ENVIRONMENT = 1 << 16,
};

typedef struct trial_case {
    const char *name; ///< NULL ends a list.
    void (*run)(trial *test);
    uint32_t needs;
} trial_case;

extern const trial_case seam_state_cases[];
extern const trial_case seam_silhouette_cases[];
extern const trial_case seam_view_cases[];
extern const trial_case seam_camera_cases[];
extern const trial_case seam_mesh_cases[];
extern const trial_case seam_shading_cases[];
extern const trial_case seam_shadow_cases[];
extern const trial_case seam_material_cases[];
extern const trial_case seam_local_light_cases[];
extern const trial_case seam_atmosphere_cases[];
extern const trial_case seam_geometry_cases[];
extern const trial_case seam_placement_cases[];
extern const trial_case seam_viewport_cases[];
extern const trial_case seam_marker_cases[];
extern const trial_case seam_instance_cases[];
extern const trial_case seam_model_cases[];
extern const trial_case seam_shader_cases[];
extern const trial_case seam_shader_math_cases[];
extern const trial_case seam_environment_cases[];
extern const trial_case seam_table_cases[];

// ---- Checks ----

#define EXPECT(test, condition) seam_verdict_expect(&(test)->judge, condition, #condition)

/// That two structs of nothing but floats agree to 5 decimals.
#define EXPECT_NUMBERS(test, actual, expected)                                                     \
    seam_expect_numbers(test, &(actual), &(expected), sizeof(actual), #actual)
void seam_expect_numbers(trial *test, const void *actual, const void *expected, size_t size,
                         const char *what);

/// That a call failed, with this code, and logged it.
#define EXPECT_REFUSAL(test, call, code)                                                           \
    seam_verdict_expect_refusal(&(test)->judge, call, seam_renderer_error((test)->renderer), code, \
                                #call)

void seam_expect_pixel(trial *test, uint32_t x, uint32_t y, seam_rgb color, int tolerance);

/// The pixel that shows a point of the world.
void seam_expect_color(trial *test, seam_vec3 point, seam_rgb color);
void seam_expect_alpha(trial *test, seam_vec3 point, float alpha);

/// The pixels that are not black: how many, and the box around them in the stage's units.
typedef struct trial_ink {
    uint32_t count;
    seam_box3 box;
} trial_ink;

trial_ink seam_stage_ink(const trial *test);

/// Draws, and expects that box to have these edges, give or take a pixel.
void seam_expect_ink(trial *test, float left, float right, float bottom, float top);

void seam_expect_everywhere(trial *test, seam_rgb color);

/// That the image is the one in `remembered`.
void seam_expect_remembered(trial *test, int tolerance);

// ---- The stage ----

void seam_stage_build(trial *test);

/// Gives the stage's camera the trial's orbit.
void seam_stage_aim(trial *test);
void seam_stage_look(trial *test, float beta);

/// Draws a frame and reads it into `image`.
void seam_stage_draw(trial *test);

/// The pixel that shows a point, by the documented formulas of the orbit and the projection.
/// A point outside the image fails the case.
bool seam_stage_project(trial *test, seam_vec3 point, uint32_t *x, uint32_t *y);

/// The centre of a pixel, in units to the right of the stage's centre and above it.
seam_vec2 seam_stage_place(uint32_t x, uint32_t y);

/// The display value of some linear light, above the foot of the sRGB curve.
float seam_stage_encode(float light);

/// A material with no highlights.
seam_material seam_stage_matte(seam_rgb color);

/// A shape whose width, height, depth and diameters are all `size`.
seam_shape seam_stage_shape(seam_primitive primitive, float size);

/// A matte mesh of such a shape.
seam_mesh seam_stage_add(trial *test, seam_primitive primitive, float size, seam_vec3 position,
                         seam_rgb color);

/// Gives a mesh a shader of its own.
void seam_stage_shade(trial *test, seam_mesh mesh, const char *source);

/// Turns and scales a mesh where it stands.
void seam_stage_turn(trial *test, seam_mesh mesh, seam_vec3 euler, seam_vec3 scale);

/// Makes the stage's light a white directional one, and returns its description.
seam_light_desc seam_stage_directional_light(trial *test, seam_vec3 rays, float intensity);

#endif
