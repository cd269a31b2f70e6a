// Blocks that wait to be shaded.
//
// Shading one block is a long chain in which each step waits for the last. So blocks are queued,
// and each stage runs over the whole queue: the processor then has several chains to work on.
#ifndef SOFT_KERNEL_FRAGMENT_H
#define SOFT_KERNEL_FRAGMENT_H

#include "soft/kernel/tile.h"

enum {
    QUEUED_FRAGMENTS = 16
};

/// What is the same all over a face.
typedef struct surface_material {
    floats4 color;
    floats3 specular;
    floats specular_power;
    ints shiny; ///< `specular` is not black.
    floats3 emissive;
    ints receives_shadow;
} surface_material;

/// One block, and what each stage has found out about it.
typedef struct fragment {
    int32_t x, y;
    ints covered;
    ints faces; ///< Lanes that are not covered name some face too.

    // material.h
    const surface_material *material;

    // surface.h
    floats3 position;
    floats3 normal;
    floats3 to_eye;
    // These only where the style needs them.
    floats4 uvs, uvs_step_x, uvs_step_y; ///< Both sets, and their change for a column and a row.
    floats4 vertex_color;
    floats4 tangent;

    // maps.h
    floats metallic, roughness, occlusion;

    // shadow.h
    floats shadow;

    // light.h, pbr.h
    floats3 diffuse;
    floats3 highlight;
    floats3 color;

    // For shaders alone. Steps are for a column and for a row.
    floats depth; ///< While it waits for its test.
    floats4 varyings[VARYING_VECTORS];
    floats4 position_steps[2], varying_steps[2][VARYING_VECTORS];
} fragment;

typedef struct fragment_queue {
    fragment items[QUEUED_FRAGMENTS];
    uint32_t count;
    const soft_draw *draw; ///< Its style is that of every block in the queue.
    /// Neighbours with the same pieces share one, until maps.h gives each block its own.
    surface_material materials[QUEUED_FRAGMENTS];
    surface_material painted[QUEUED_FRAGMENTS];
} fragment_queue;

#endif
