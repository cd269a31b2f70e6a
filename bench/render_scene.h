// Things that move over a floor, casting and receiving shadows, all in view.
#ifndef BENCH_RENDER_SCENE_H
#define BENCH_RENDER_SCENE_H

#include <seam/render.h>

typedef struct bench_dancer {
    seam_mesh mesh;
    seam_transform pose;
    seam_quat turn; ///< For each frame.
    float height;   ///< Of the middle of its bobbing.
    seam_vec2 bob;  ///< A point that circles the origin; y lifts the shape.
} bench_dancer;

typedef struct bench_scene {
    seam_renderer *renderer;
    bench_dancer *dancers; ///< Room for `count`.
    uint32_t count;
} bench_scene;

/// The things stand in a square of this side, however many there are, so more are smaller.
#define BENCH_FIELD_SIDE 40.0F

/// Each fills an empty renderer, in the same way each time.
bool bench_scene_cubes(const bench_scene *world);
bool bench_scene_spheres(const bench_scene *world);
/// Rings with every kind of map, over a floor like them that fills the screen.
bool bench_scene_textured(const bench_scene *world);
/// Skinned figures that walk on the spot, each at its own point of the clip.
bool bench_scene_characters(const bench_scene *world);
/// Thin sticks over a sea that fills the screen, with the shader of examples/shaders/water.glsl.
bool bench_scene_water(const bench_scene *world);

/// The lights and the camera.
bool bench_scene_light(seam_renderer *renderer);

/// The same with a floor. A NULL material is plain.
bool bench_scene_surround(seam_renderer *renderer, float floor_side, const seam_material *floor);

/// Gives the next dancer its place, size and motion, and returns a colour for it.
seam_rgb bench_scene_place(const bench_scene *world, uint32_t index, seam_random *random);

/// Adds a mesh for each dancer, which is `material` in its own colour.
bool bench_scene_add_shapes(const bench_scene *world, const seam_shape *shape,
                            const seam_material *material);

void bench_dancer_move(bench_dancer *dancer);

/// Moves every shape, and draws the frame to its last pixel.
bool bench_scene_play(const bench_scene *world);

#endif
