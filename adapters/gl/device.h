// All that one adapter holds. The functions here run with its context entered.
#ifndef SEAM_GL_DEVICE_H
#define SEAM_GL_DEVICE_H

#include "gl/shaders.h"

// The zero value of each resource is an unused id: OpenGL ignores deleting the name 0.

typedef struct gl_geometry {
    GLuint vertex_array;
    GLuint vertices; ///< All the positions, then all the normals.
    GLuint indices;
    uint32_t index_count;
} gl_geometry;

typedef struct gl_material {
    GLuint block; ///< Holds a gl_material_block.
    seam_shading shading;
    bool two_sided;
    bool has_highlights;
} gl_material;

/// Frames are drawn upside down, so that row 0 is the top one, as read_pixels wants it.
typedef struct gl_target {
    GLuint framebuffer;
    GLuint color, depth;
    uint32_t width, height;
} gl_target;

typedef struct gl_shadow_map {
    GLuint framebuffer;
    GLuint texture;
    uint32_t size;
} gl_shadow_map;

typedef struct gl_device {
    seam_allocator allocator;
    gl_context context;
    char name[128];

    gl_geometry *geometries;
    gl_material *materials;
    gl_target *targets;
    uint32_t geometry_capacity, material_capacity, target_capacity;

    gl_shadow_map shadow_map;
    gl_programs programs;
    GLuint frame_block, instance_matrices, instance_colors; ///< Buffers filled for each frame.
} gl_device;

static inline bool seam_gl_is_black(seam_rgb color)
{
    return color.r == 0 && color.g == 0 && color.b == 0;
}

/// Feeds an attribute with floats from the bound buffer, starting `offset` bytes in.
static inline void seam_gl_point_attribute(GLuint attribute, GLint floats, GLsizei stride,
                                           size_t offset)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    glVertexAttribPointer(attribute, floats, GL_FLOAT, GL_FALSE, stride, (const void *)offset);
}

// A `set` that fails leaves the resource as it was.

bool seam_gl_set_geometry(gl_device *device, seam_resource id, const seam_geometry_data *data,
                          seam_error *error);
bool seam_gl_set_material(gl_device *device, seam_resource id, const seam_material_data *data,
                          seam_error *error);
bool seam_gl_set_target(gl_device *device, seam_resource id, uint32_t width, uint32_t height,
                        seam_error *error);
bool seam_gl_set_shadow_map(gl_device *device, uint32_t size, seam_error *error);

void seam_gl_delete_geometry(gl_geometry *geometry);
void seam_gl_delete_material(gl_material *material);
void seam_gl_delete_target(gl_target *target);

/// Deletes every OpenGL object of the device: a window's context outlives it.
void seam_gl_delete_all(gl_device *device);

bool seam_gl_draw(gl_device *device, const seam_frame *frame, seam_error *error);

#endif
