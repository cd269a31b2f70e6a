// A field of shapes that spin and bob over a floor, casting and receiving shadows, all in view.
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

/// Fills an empty renderer, in the same way each time.
bool bench_scene_fill(const bench_scene *world, seam_primitive primitive);

/// Moves every shape, and draws the frame to its last pixel.
bool bench_scene_play(const bench_scene *world);

#endif
