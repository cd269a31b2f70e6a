// Frames built by hand, and the adapter driven without the renderer in front of it.
#ifndef TESTS_SOFT_STAGE_H
#define TESTS_SOFT_STAGE_H

#include "support/support.h"

#include <seam/adapters/soft.h>

enum {
    MOST_GEOMETRIES = 4,
    MOST_MATERIALS = 4,
    MOST_INSTANCES = 1536,
    MOST_VERTICES = 4096,
    KERNEL_COUNT = 2,
};

/// The geometries of a random scene.
enum {
    FLOOR,
    BOX,
    BALL,
};

/// Triangles that share no vertices.
typedef struct soup {
    seam_vec3 positions[MOST_VERTICES];
    seam_vec3 normals[MOST_VERTICES];
    uint32_t indices[MOST_VERTICES];
    uint32_t count;
} soup;

/// A frame with all that it points to.
typedef struct scene {
    uint32_t width, height;
    soup geometries[MOST_GEOMETRIES];
    seam_material_data materials[MOST_MATERIALS];
    seam_frame frame;
    seam_frame_light lights[SEAM_MAX_LIGHTS];
    seam_mat4 matrices[MOST_INSTANCES];
    seam_rgba colors[MOST_INSTANCES];
    seam_batch opaque[MOST_INSTANCES];
    seam_batch blended[MOST_INSTANCES];
} scene;

typedef struct pixel {
    uint8_t r, g, b, a;
} pixel;

/// An adapter that holds a scene's resources.
typedef struct stage {
    const seam_render_adapter *adapter;
    void *self;
    seam_error error;
} stage;

/// Empty and clear, with a camera that passes clip space through, and a light under which every
/// surface shows its own colour. Materials are matt and two-sided. The caller frees it with free().
scene *scene_create(uint32_t width, uint32_t height);

/// Boxes and balls of every kind of material over a floor, lit and shadowed.
scene *scene_create_random(uint64_t seed, uint32_t width, uint32_t height, uint32_t things);

/// Adds a batch of one instance, blended when its alpha is below 1. The opaque ones cast shadows.
void scene_add(scene *setting, seam_resource geometry, seam_resource material, seam_mat4 matrix,
               seam_rgba color);

/// Looks at the origin through a perspective whose far plane is 100 units away.
void scene_look_from(scene *setting, seam_vec3 eye, float near_distance);

/// Adds a triangle with its own flat normal.
void soup_add(soup *triangles, seam_vec3 a, seam_vec3 b, seam_vec3 c);

/// 0 is the fastest, and 1 the portable one.
const seam_render_adapter *adapter_with_kernel(int kernel);

/// Returns false with `error` set. Either way the caller closes the stage.
bool stage_open(stage *place, int kernel, const seam_render_adapter_setup *setup,
                const scene *setting);
bool stage_draw(stage *place, const scene *setting);
/// The caller frees the image with free().
pixel *stage_read(stage *place, const scene *setting);
void stage_close(stage *place);

/// Draws a scene, and fails the test unless the image is exactly the expected one.
void assert_draws(stage *place, const scene *setting, const pixel *expected);

/// Opens, draws, reads and closes.
pixel *draw_scene(const scene *setting, int kernel, seam_jobs *jobs);

/// The same image from a slow and simple renderer that works in doubles and snaps nothing.
pixel *draw_reference(const scene *setting);

/// How many pixels differ by more than `tolerance` in some channel.
uint32_t count_differences(const scene *setting, const pixel *a, const pixel *b, int tolerance);

#endif
