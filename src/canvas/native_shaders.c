#include "canvas/native_shaders.h"

#include "base/internal.h"
#include "layers/internal.h"

typedef struct native_shader {
    bool exists;
    seam_resource resource;
} native_shader;

typedef struct native_material {
    seam_material_data data;
    seam_resource resource;
} native_material;

static bool out_of_memory(seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for the canvas's shaders");
}

static bool uses(const seam_material_data *data, seam_resource_kind kind, seam_resource id)
{
    if (kind == SEAM_RESOURCE_SHADER) {
        return data->shader == id;
    }
    bool reads = data->maps[SEAM_MAP_ALBEDO].texture == id;
    for (uint32_t i = 0; i < SEAM_MAX_SHADER_TEXTURES; i++) {
        reads |= data->shader_maps[i].used && data->shader_maps[i].texture == id;
    }
    return reads;
}

static void free_users(seam_native_shaders *self, seam_resource_kind kind, seam_resource id)
{
    for (uint32_t i = self->material_count; i-- > 0;) {
        if (uses(&self->materials[i].data, kind, id)) {
            seam_device_remove(self->device, SEAM_RESOURCE_MATERIAL, self->materials[i].resource);
            self->materials[i] = self->materials[--self->material_count];
        }
    }
}

void seam_native_shaders_forget(seam_native_shaders *self, seam_resource texture)
{
    free_users(self, SEAM_RESOURCE_TEXTURE, texture);
}

bool seam_native_shaders_set(seam_native_shaders *self, seam_resource id,
                             const seam_shader_program *program, seam_error *error)
{
    if (!seam_reserve(&self->allocator, &self->shaders, &self->shader_capacity, (size_t)id + 1,
                      sizeof *self->shaders)) {
        return out_of_memory(error);
    }
    while (self->shader_count <= id) {
        self->shaders[self->shader_count++] = (native_shader){0};
    }
    native_shader *shader = &self->shaders[id];
    shader->exists = seam_device_add_shader(self->device, program, &shader->resource, error);
    return shader->exists;
}

void seam_native_shaders_free(seam_native_shaders *self, seam_resource id)
{
    if (id < self->shader_count && self->shaders[id].exists) {
        free_users(self, SEAM_RESOURCE_SHADER, self->shaders[id].resource);
        seam_device_remove(self->device, SEAM_RESOURCE_SHADER, self->shaders[id].resource);
        self->shaders[id].exists = false;
    }
}

void seam_native_shaders_release(seam_native_shaders *self)
{
    for (seam_resource id = 0; id < self->shader_count; id++) {
        seam_native_shaders_free(self, id);
    }
    seam_free(&self->allocator, self->shaders);
    seam_free(&self->allocator, self->materials);
    seam_free(&self->allocator, self->instances);
    seam_free(&self->allocator, self->rows);
    *self = (seam_native_shaders){self->allocator, self->device};
}

static bool read_alike(const seam_map_data *a, const seam_map_data *b)
{
    return a->used == b->used && (!a->used || (a->texture == b->texture && a->filter == b->filter));
}

/// How a map wraps follows from the shader.
static bool are_alike(const seam_material_data *a, const seam_material_data *b)
{
    bool alike =
        a->shader == b->shader && read_alike(&a->maps[SEAM_MAP_ALBEDO], &b->maps[SEAM_MAP_ALBEDO]);
    for (uint32_t i = 0; alike && i < SEAM_MAX_SHADER_TEXTURES; i++) {
        alike = read_alike(&a->shader_maps[i], &b->shader_maps[i]);
    }
    return alike;
}

bool seam_native_shaders_material(seam_native_shaders *self, seam_resource id,
                                  seam_material_data *data, seam_resource *material,
                                  seam_error *error)
{
    data->has_shader = true;
    data->shader = self->shaders[id].resource;
    for (uint32_t i = 0; i < self->material_count; i++) {
        if (are_alike(&self->materials[i].data, data)) {
            *material = self->materials[i].resource;
            return true;
        }
    }
    if (!seam_reserve(&self->allocator, &self->materials, &self->material_capacity,
                      (size_t)self->material_count + 1, sizeof *self->materials)) {
        return out_of_memory(error);
    }
    if (!seam_device_add_material(self->device, data, material, error)) {
        return false;
    }
    self->materials[self->material_count++] = (native_material){*data, *material};
    return true;
}

bool seam_native_shaders_fill(seam_native_shaders *self, const seam_canvas_frame *frame,
                              seam_frame *drawn)
{
    if (!seam_reserve(&self->allocator, &self->instances, &self->instance_capacity,
                      frame->quad_count, sizeof *self->instances) ||
        !seam_reserve(&self->allocator, &self->rows, &self->row_capacity, frame->shading_count,
                      sizeof *self->rows)) {
        return false;
    }
    for (uint32_t i = 0; i < frame->shading_count; i++) {
        self->rows[i] = frame->shadings[i].uniforms;
    }
    for (uint32_t number = 0; number < frame->batch_count; number++) {
        const seam_canvas_batch *batch = &frame->batches[number];
        const float row = (float)(batch->shading - (batch->shading != 0));
        for (uint32_t i = 0; i < batch->quad_count; i++) {
            self->instances[batch->first_quad + i] = (seam_shader_instance){{1, 1, 1}, row};
        }
    }
    drawn->shader_instances = self->instances;
    drawn->uniform_rows = self->rows;
    drawn->uniform_row_count = frame->shading_count;
    drawn->time = frame->time;
    return true;
}
