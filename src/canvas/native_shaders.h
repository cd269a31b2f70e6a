// The shaders of the native canvas adapter, and the materials that batches need for them.
#ifndef SEAM_CANVAS_NATIVE_SHADERS_H
#define SEAM_CANVAS_NATIVE_SHADERS_H

#include <seam/canvas_adapter.h>

/// Start it with the first two, and the rest zero. Ids are the device's unless they say otherwise.
typedef struct seam_native_shaders {
    seam_allocator allocator;
    seam_device *device;
    struct native_shader *shaders; ///< By the canvas's id.
    uint32_t shader_count, shader_capacity;
    struct native_material *materials;
    uint32_t material_count, material_capacity;
    seam_shader_instance *instances;
    seam_uniform_row *rows;
    uint32_t instance_capacity, row_capacity;
} seam_native_shaders;

void seam_native_shaders_release(seam_native_shaders *self);

/// These take the canvas's id.
bool seam_native_shaders_set(seam_native_shaders *self, seam_resource id,
                             const seam_shader_program *program, seam_error *error);
void seam_native_shaders_free(seam_native_shaders *self, seam_resource id);

/// Frees the materials that read a texture, which must be done before it is freed.
void seam_native_shaders_forget(seam_native_shaders *self, seam_resource texture);

/// Finds or makes a material that is `data` with the shader of this canvas's id.
bool seam_native_shaders_material(seam_native_shaders *self, seam_resource id,
                                  seam_material_data *data, seam_resource *material,
                                  seam_error *error);

/// Gives `drawn` the uniforms of a frame that has shadings. Returns false for want of memory.
bool seam_native_shaders_fill(seam_native_shaders *self, const seam_canvas_frame *frame,
                              seam_frame *drawn);

#endif
