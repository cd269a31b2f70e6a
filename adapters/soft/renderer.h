// One instance of the adapter.
#ifndef SOFT_RENDERER_H
#define SOFT_RENDERER_H

#include "soft/kernel.h"

typedef struct soft_renderer {
    seam_allocator allocator;
    seam_tracer tracer;
    seam_jobs *jobs;
    const seam_surface *surface;
    soft_kernel kernel;

    // Resources by id. Slots that are not in use are zero.
    soft_stored_geometry *geometries;
    uint32_t geometry_capacity;
    seam_material_data *materials;
    uint32_t material_capacity;
    soft_texture *textures;
    uint32_t texture_capacity;
    soft_shader *shaders;
    uint32_t shader_capacity;
    uint32_t most_registers; ///< That any shader so far has needed.
    soft_target *targets;
    uint32_t target_capacity;

    // Working memory, kept so that the next frame need not allocate.
    soft_pass camera;
    soft_pass light;
    soft_shadow_map shadow_map;
    soft_block scratch;
    soft_block glow;
    soft_block machines;
    soft_quad *quads;
    uint32_t quad_capacity;
} soft_renderer;

/// On failure the target keeps its image.
bool seam_soft_draw_frame(soft_renderer *renderer, const seam_frame *frame, seam_error *error);

bool seam_soft_draw_quads(soft_renderer *renderer, seam_resource target,
                          const seam_canvas_frame *frame, seam_error *error);

void seam_soft_composite(const soft_renderer *renderer, seam_resource target,
                         const seam_resource *sources, uint32_t source_count);

#endif
