// Geometries, materials, targets and the shadow map as OpenGL objects.
#include "gl/device.h"

#include <string.h>

/// Grows an array of resources until it has a place for `id`. New places are zero.
static bool make_place(gl_device *device, void *items_address, uint32_t *capacity, seam_resource id,
                       size_t item_size, seam_error *error)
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

static GLuint create_buffer(GLenum binding, size_t size, const void *data)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(binding, buffer);
    glBufferData(binding, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

// ---- Geometries ----

static gl_geometry create_geometry(const seam_geometry_data *data)
{
    gl_geometry geometry = {.index_count = data->index_count};
    glGenVertexArrays(1, &geometry.vertex_array);
    glBindVertexArray(geometry.vertex_array);
    geometry.indices =
        create_buffer(GL_ELEMENT_ARRAY_BUFFER, data->index_count * sizeof(uint32_t), data->indices);

    const size_t array_size = data->vertex_count * sizeof(seam_vec3);
    geometry.vertices = create_buffer(GL_ARRAY_BUFFER, 2 * array_size, NULL);
    glBufferSubData(GL_ARRAY_BUFFER, 0, (GLsizeiptr)array_size, data->positions);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)array_size, (GLsizeiptr)array_size, data->normals);
    seam_gl_point_attribute(ATTRIBUTE_POSITION, 3, sizeof(seam_vec3), 0);
    seam_gl_point_attribute(ATTRIBUTE_NORMAL, 3, sizeof(seam_vec3), array_size);

    // The instances' attributes are pointed at their batch when it is drawn.
    for (GLuint attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribDivisor(attribute, attribute >= ATTRIBUTE_COLOR);
    }
    glBindVertexArray(0);
    return geometry;
}

void seam_gl_delete_geometry(gl_geometry *geometry)
{
    glDeleteVertexArrays(1, &geometry->vertex_array);
    glDeleteBuffers(1, &geometry->vertices);
    glDeleteBuffers(1, &geometry->indices);
    *geometry = (gl_geometry){0};
}

bool seam_gl_set_geometry(gl_device *device, seam_resource id, const seam_geometry_data *data,
                          seam_error *error)
{
    if (!make_place(device, &device->geometries, &device->geometry_capacity, id,
                    sizeof(gl_geometry), error)) {
        return false;
    }
    gl_geometry geometry = create_geometry(data);
    if (!seam_gl_check("make a geometry", error)) {
        seam_gl_delete_geometry(&geometry);
        return false;
    }
    seam_gl_delete_geometry(&device->geometries[id]);
    device->geometries[id] = geometry;
    return true;
}

// ---- Materials ----

static gl_material create_material(const seam_material_data *data)
{
    const gl_material_block block = {data->specular, data->specular_power, data->emissive};
    return (gl_material){
        .block = create_buffer(GL_UNIFORM_BUFFER, sizeof block, &block),
        .shading = data->shading,
        .two_sided = data->two_sided,
        .has_highlights = !seam_gl_is_black(data->specular),
    };
}

void seam_gl_delete_material(gl_material *material)
{
    glDeleteBuffers(1, &material->block);
    *material = (gl_material){0};
}

bool seam_gl_set_material(gl_device *device, seam_resource id, const seam_material_data *data,
                          seam_error *error)
{
    if (!make_place(device, &device->materials, &device->material_capacity, id, sizeof(gl_material),
                    error)) {
        return false;
    }
    gl_material material = create_material(data);
    if (!seam_gl_check("make a material", error)) {
        seam_gl_delete_material(&material);
        return false;
    }
    seam_gl_delete_material(&device->materials[id]);
    device->materials[id] = material;
    return true;
}

// ---- Targets ----

static bool check_side(GLenum limit_name, uint32_t side, const char *what, seam_error *error)
{
    GLint limit = 0;
    glGetIntegerv(limit_name, &limit);
    return side <= (uint32_t)limit ||
           seam_error_set(error, SEAM_ERROR_LIMIT,
                          "a %s %u pixels across is past the OpenGL driver's limit of %d", what,
                          side, limit);
}

/// A driver may say that it had no room for an attachment only by calling the whole incomplete.
static bool check_framebuffer(const char *action, seam_error *error)
{
    const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    return seam_gl_check(action, error) &&
           (status == GL_FRAMEBUFFER_COMPLETE ||
            seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                           "OpenGL could not %s (framebuffer status 0x%04x)", action, status));
}

static GLuint attach_storage(const gl_target *target, GLenum attachment, GLenum format)
{
    GLuint storage = 0;
    glGenRenderbuffers(1, &storage);
    glBindRenderbuffer(GL_RENDERBUFFER, storage);
    glRenderbufferStorage(GL_RENDERBUFFER, format, (GLsizei)target->width, (GLsizei)target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
    return storage;
}

static gl_target create_target(uint32_t width, uint32_t height)
{
    gl_target target = {.width = width, .height = height};
    glGenFramebuffers(1, &target.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    target.color = attach_storage(&target, GL_COLOR_ATTACHMENT0, GL_RGBA8);
    target.depth = attach_storage(&target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
    return target;
}

void seam_gl_delete_target(gl_target *target)
{
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->color);
    glDeleteRenderbuffers(1, &target->depth);
    *target = (gl_target){0};
}

bool seam_gl_set_target(gl_device *device, seam_resource id, uint32_t width, uint32_t height,
                        seam_error *error)
{
    if (!check_side(GL_MAX_RENDERBUFFER_SIZE, width > height ? width : height, "target", error) ||
        !make_place(device, &device->targets, &device->target_capacity, id, sizeof(gl_target),
                    error)) {
        return false;
    }
    gl_target target = create_target(width, height);
    if (!check_framebuffer("make a target", error)) {
        seam_gl_delete_target(&target);
        return false;
    }
    seam_gl_delete_target(&device->targets[id]);
    device->targets[id] = target;
    return true;
}

// ---- The shadow map ----

static gl_shadow_map create_shadow_map(uint32_t size)
{
    gl_shadow_map map = {.size = size};
    glGenTextures(1, &map.texture);
    glBindTexture(GL_TEXTURE_2D, map.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, (GLsizei)size, (GLsizei)size, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_FUNC, GL_LEQUAL);

    // A border at the far depth lights whatever lies outside the map.
    const GLfloat far_depth[4] = {1, 1, 1, 1};
    glTexParameterfv(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, far_depth);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);

    glGenFramebuffers(1, &map.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, map.framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, map.texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return map;
}

static void delete_shadow_map(gl_shadow_map *map)
{
    glDeleteFramebuffers(1, &map->framebuffer);
    glDeleteTextures(1, &map->texture);
    *map = (gl_shadow_map){0};
}

bool seam_gl_set_shadow_map(gl_device *device, uint32_t size, seam_error *error)
{
    if (device->shadow_map.size == size) {
        return true;
    }
    if (!check_side(GL_MAX_TEXTURE_SIZE, size, "shadow map", error)) {
        return false;
    }
    gl_shadow_map map = create_shadow_map(size);
    if (!check_framebuffer("make a shadow map", error)) {
        delete_shadow_map(&map);
        return false;
    }
    delete_shadow_map(&device->shadow_map);
    device->shadow_map = map;
    return true;
}

// ---- All of them ----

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
    glUseProgram(0);
    for (uint32_t i = 0; i < device->programs.count; i++) {
        glDeleteProgram(device->programs.items[i].name);
    }
    delete_shadow_map(&device->shadow_map);
    glDeleteBuffers(1, &device->frame_block);
    glDeleteBuffers(1, &device->instance_matrices);
    glDeleteBuffers(1, &device->instance_colors);
}
