// One instance of the adapter.
#ifndef SOFT_RENDERER_H
#define SOFT_RENDERER_H

#include "soft/kernel.h"

typedef struct soft_renderer {
    seam_allocator allocator;
    seam_jobs *jobs;
    const seam_surface *surface;
    soft_kernel kernel;

    // Resources by id. Slots that are not in use are zero.
    soft_geometry *geometries;
    uint32_t geometry_capacity;
    seam_material_data *materials;
    uint32_t material_capacity;
    soft_target *targets;
    uint32_t target_capacity;

    // Working memory, kept so that the next frame need not allocate.
    soft_pass camera;
    soft_pass light;
    soft_shadow_map shadow_map;
} soft_renderer;

/// On failure the target keeps its picture.
bool seam_soft_draw_frame(soft_renderer *renderer, const seam_frame *frame, seam_error *error);

/// As seam_reserve, for an array whose need changes from frame to frame. When it must grow it takes
/// twice the need, so that things can move about without another allocation.
bool seam_soft_reserve_ahead(const seam_allocator *allocator, void *items_address,
                             uint32_t *capacity, size_t needed, size_t item_size);

/// Sets `error` and returns false.
bool seam_soft_out_of_memory(seam_error *error, const char *what);

#endif
