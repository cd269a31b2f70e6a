// A binding is what a mesh with a shader has besides: its uniforms, and room for its moved
// vertices.
#ifndef SEAM_RENDER_OBJECTS_MESH_BINDINGS_H
#define SEAM_RENDER_OBJECTS_MESH_BINDINGS_H

#include "render/call.h"

typedef struct seam_binding {
    uint64_t id;
    uint32_t mesh;
    float rest_radius; ///< The mesh's, before the shader moves it.
    float stretch;     ///< Of an instance set: no instance enlarges its geometry by more.
    float values[SEAM_MAX_UNIFORM_FLOATS]; ///< As they were given.
} seam_binding;

typedef struct seam_bindings {
    seam_handle_pool pool;
    seam_uniform_row *rows; ///< For each slot of the pool, as the adapter reads them.
    uint32_t row_capacity;
    seam_shader_instance *instances; ///< For each instance of the draw list.
    uint32_t instance_capacity;
    double time; ///< Within SEAM_SHADER_TIME_PERIOD.
} seam_bindings;

void seam_bindings_release(seam_bindings *bindings, const seam_allocator *allocator);
void seam_bindings_set_time(seam_bindings *bindings, double seconds);

// The next three do nothing to a mesh with no binding.
void seam_bindings_remove(seam_renderer *renderer, uint32_t mesh);

/// Call once a mesh has been given its radius, and before seam_nodes_moved.
void seam_bindings_follow_shape(seam_renderer *renderer, uint32_t mesh);
void seam_bindings_follow_material(seam_renderer *renderer, uint32_t mesh);

/// Gives a mesh the shader and uniforms of another. A failure is reported.
bool seam_bindings_copy(const seam_api_call *call, uint32_t mesh, uint32_t source);

/// For a frame whose draw list is up to date. Returns false when memory has run out.
bool seam_bindings_fill(seam_renderer *renderer, seam_frame *frame);

#endif
