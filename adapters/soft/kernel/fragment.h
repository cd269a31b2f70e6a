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

    // shadow.h
    floats shadow;

    // light.h
    floats3 diffuse;
    floats3 highlight;
} fragment;

typedef struct fragment_queue {
    fragment items[QUEUED_FRAGMENTS];
    uint32_t count;
    surface_material materials[QUEUED_FRAGMENTS]; ///< Neighbours with the same pieces share one.
} fragment_queue;

#endif
