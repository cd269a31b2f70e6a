// What the kinds of resource share.
#include "gl/device.h"

#include <string.h>

bool seam_gl_make_place(gl_device *device, void *items_address, uint32_t *capacity,
                        seam_resource id, size_t item_size, seam_error *error)
{
    const size_t old_capacity = *capacity;
    if (!seam_reserve(&device->allocator, items_address, capacity, (size_t)id + 1, item_size)) {
        return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for an OpenGL resource");
    }
    char *items = NULL;
    memcpy(&items, items_address, sizeof items);
    memset(items + old_capacity * item_size, 0, (*capacity - old_capacity) * item_size);
    return true;
}

GLuint seam_gl_create_buffer(GLenum binding, size_t size, const void *data)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

GLuint seam_gl_create_texture(uint32_t level_count)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    seam_gl_bind_texture(UNIT_SOURCE, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)level_count - 1);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

bool seam_gl_check_size(uint32_t width, uint32_t height, const char *what, seam_error *error)
{
    const uint32_t side = width > height ? width : height;
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    return side <= (uint32_t)limit ||
           seam_error_set(error, SEAM_ERROR_LIMIT,
                          "a %s %u pixels across is past the OpenGL driver's limit of %d", what,
                          side, limit);
}

void seam_gl_delete_all(gl_device *device)
{
    for (uint32_t i = 0; i < device->geometry_capacity; i++) {
        seam_gl_delete_geometry(&device->geometries[i]);
    }
    for (uint32_t i = 0; i < device->material_capacity; i++) {
        seam_gl_delete_material(&device->materials[i]);
    }
    for (uint32_t i = 0; i < device->target_capacity; i++) {
        seam_gl_delete_target(&device->targets[i]);
    }
    for (uint32_t i = 0; i < device->texture_capacity; i++) {
        seam_gl_delete_texture(&device->textures[i]);
    }
    glUseProgram(0);
    for (uint32_t i = 0; i < device->shader_capacity; i++) {
        seam_gl_delete_shader(device, i);
    }
    for (uint32_t i = 0; i < device->programs.count; i++) {
        glDeleteProgram(device->programs.items[i].name);
    }
    seam_gl_delete_image(&device->shadow_map);
    seam_gl_delete_image(&device->blurs[0]);
    seam_gl_delete_image(&device->blurs[1]);
    glDeleteSamplers(SEAM_COUNT(device->samplers), device->samplers);
    glDeleteVertexArrays(1, &device->no_vertices);
    glDeleteBuffers(1, &device->frame_block);
    glDeleteBuffers(1, &device->instance_matrices);
    glDeleteBuffers(1, &device->instance_colors);
    glDeleteBuffers(1, &device->instance_windows);
    glDeleteBuffers(1, &device->shader_instances);
    glDeleteBuffers(1, &device->uniform_rows);
    glDeleteTextures(1, &device->uniform_rows_texture);
}
