// The adapter's table: its life, its resources and its images.
#include <seam/adapters/soft.h>

#include "soft/renderer.h"

#include <stdio.h>
#include <string.h>

static soft_kernel fastest_kernel(void)
{
#ifdef SOFT_HAS_AVX2_KERNEL
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        return seam_soft_avx2_kernel();
    }
#endif
    return seam_soft_portable_kernel();
}

static void *create(const seam_render_adapter_setup *setup, soft_kernel kernel, seam_error *error)
{
    soft_renderer *renderer = seam_allocate(&setup->context.allocator, 1, sizeof *renderer);
    if (renderer == NULL) {
        seam_soft_out_of_memory(error, "the soft renderer");
        return NULL;
    }
    renderer->allocator = setup->context.allocator;
    renderer->tracer = setup->context.tracer;
    renderer->jobs = setup->jobs;
    renderer->surface = setup->surface;
    renderer->kernel = kernel;
    return renderer;
}

static void *create_fastest(const seam_render_adapter_setup *setup, seam_error *error)
{
    return create(setup, fastest_kernel(), error);
}

static void *create_portable(const seam_render_adapter_setup *setup, seam_error *error)
{
    return create(setup, seam_soft_portable_kernel(), error);
}

static void get_capabilities(void *self, seam_render_capabilities *capabilities)
{
    const soft_renderer *renderer = self;
    const uint32_t threads = seam_jobs_thread_count(renderer->jobs);
    capabilities->pixels = true;
    capabilities->shadows = true;
    capabilities->blending = true;
    capabilities->textures = true;
    capabilities->vertex_colors = true;
    capabilities->metallic_roughness = true;
    capabilities->lines = true;
    capabilities->local_lights = true;
    capabilities->sky = true;
    capabilities->fog = true;
    capabilities->tone_mapping = true;
    capabilities->glow = true;
    capabilities->layers = true;
    capabilities->shaders = true;
    capabilities->environment = true;
    capabilities->max_samples = MOST_SAMPLES;
    snprintf(capabilities->device, sizeof capabilities->device, "CPU (%s, %u %s)",
             renderer->kernel.name, threads, threads == 1 ? "thread" : "threads");
}

/// Grows an array of resources until `id` has a slot. New slots are zero.
static bool reserve_slot(const soft_renderer *renderer, void *slots_address, uint32_t *capacity,
                         seam_resource id, size_t slot_size)
{
    const size_t old_capacity = *capacity;
    if (!seam_reserve(&renderer->allocator, slots_address, capacity, (size_t)id + 1, slot_size)) {
        return false;
    }
    char *slots = NULL;
    memcpy((void *)&slots, slots_address, sizeof slots);
    memset(slots + old_capacity * slot_size, 0, (*capacity - old_capacity) * slot_size);
    return true;
}

static void free_geometry(void *self, seam_resource id)
{
    soft_renderer *renderer = self;
    seam_soft_block_free(&renderer->geometries[id].memory, &renderer->allocator);
    renderer->geometries[id] = (soft_stored_geometry){0};
}

static bool set_geometry(void *self, seam_resource id, const seam_geometry_data *data,
                         seam_error *error)
{
    soft_renderer *renderer = self;
    return (reserve_slot(renderer, &renderer->geometries, &renderer->geometry_capacity, id,
                         sizeof *renderer->geometries) &&
            seam_soft_geometry_set(&renderer->geometries[id], data, &renderer->allocator)) ||
           seam_soft_out_of_memory(error, "a geometry");
}

static bool move_vertices(void *self, seam_resource id, const seam_vertex_data *data,
                          seam_error *error)
{
    (void)error;
    soft_renderer *renderer = self;
    seam_soft_geometry_move(&renderer->geometries[id], data);
    return true;
}

static void free_texture(void *self, seam_resource id)
{
    soft_renderer *renderer = self;
    seam_soft_block_free(&renderer->textures[id].memory, &renderer->allocator);
    renderer->textures[id] = (soft_texture){0};
}

static bool set_texture(void *self, seam_resource id, const seam_texture_data *data,
                        seam_error *error)
{
    soft_renderer *renderer = self;
    return (reserve_slot(renderer, &renderer->textures, &renderer->texture_capacity, id,
                         sizeof *renderer->textures) &&
            seam_soft_texture_set(&renderer->textures[id], data, &renderer->allocator)) ||
           seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for a texture of %u x %u",
                          data->width, data->height);
}

static bool update_texture(void *self, seam_resource id, seam_pixel_rect area,
                           const uint8_t *pixels, size_t stride, seam_error *error)
{
    (void)error;
    soft_renderer *renderer = self;
    seam_soft_texture_write(&renderer->textures[id], 0, area, pixels, stride);
    return true;
}

static void free_material(void *self, seam_resource id)
{
    soft_renderer *renderer = self;
    renderer->materials[id] = (seam_material_data){0};
}

static bool set_material(void *self, seam_resource id, const seam_material_data *data,
                         seam_error *error)
{
    soft_renderer *renderer = self;
    if (!reserve_slot(renderer, &renderer->materials, &renderer->material_capacity, id,
                      sizeof *data)) {
        return seam_soft_out_of_memory(error, "a material");
    }
    renderer->materials[id] = *data;
    return true;
}

static void free_shader(void *self, seam_resource id)
{
    soft_renderer *renderer = self;
    seam_soft_shader_free(&renderer->shaders[id], &renderer->allocator);
}

static bool set_shader(void *self, seam_resource id, const seam_shader_program *program,
                       seam_error *error)
{
    soft_renderer *renderer = self;
    if (!reserve_slot(renderer, &renderer->shaders, &renderer->shader_capacity, id,
                      sizeof *renderer->shaders) ||
        !seam_soft_shader_make(&renderer->shaders[id], program, &renderer->allocator)) {
        return seam_soft_out_of_memory(error, "a shader");
    }
    const soft_shader *shader = &renderer->shaders[id];
    const soft_program *programs[] = {&shader->vertex, &shader->fragment, &shader->test};
    for (uint32_t i = 0; i < SEAM_COUNT(programs); i++) {
        if (programs[i]->register_count > renderer->most_registers) {
            renderer->most_registers = programs[i]->register_count;
        }
    }
    return true;
}

static void free_target(void *self, seam_resource id)
{
    soft_renderer *renderer = self;
    seam_soft_block_free(&renderer->targets[id].memory, &renderer->allocator);
    renderer->targets[id] = (soft_target){0};
}

static bool set_target(void *self, seam_resource id, uint32_t width, uint32_t height,
                       seam_error *error)
{
    soft_renderer *renderer = self;
    return (reserve_slot(renderer, &renderer->targets, &renderer->target_capacity, id,
                         sizeof *renderer->targets) &&
            seam_soft_target_set(&renderer->targets[id], width, height, &renderer->allocator)) ||
           seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for %u x %u pixels", width,
                          height);
}

static void destroy(void *self)
{
    soft_renderer *renderer = self;
    const seam_allocator allocator = renderer->allocator;
    for (seam_resource id = 0; id < renderer->geometry_capacity; id++) {
        free_geometry(renderer, id);
    }
    for (seam_resource id = 0; id < renderer->target_capacity; id++) {
        free_target(renderer, id);
    }
    for (seam_resource id = 0; id < renderer->texture_capacity; id++) {
        free_texture(renderer, id);
    }
    for (seam_resource id = 0; id < renderer->shader_capacity; id++) {
        free_shader(renderer, id);
    }
    seam_free(&allocator, renderer->shaders);
    seam_free(&allocator, renderer->geometries);
    seam_free(&allocator, renderer->textures);
    seam_free(&allocator, renderer->materials);
    seam_free(&allocator, renderer->targets);
    seam_soft_pass_free(&renderer->camera, &allocator);
    seam_soft_pass_free(&renderer->light, &allocator);
    seam_free(&allocator, renderer->shadow_map.depths);
    seam_free(&allocator, renderer->shadow_map.nearest);
    seam_soft_block_free(&renderer->scratch, &allocator);
    seam_soft_block_free(&renderer->glow, &allocator);
    seam_soft_block_free(&renderer->machines, &allocator);
    seam_free(&allocator, renderer->quads);
    seam_free(&allocator, renderer);
}

static bool draw(void *self, const seam_frame *frame, seam_error *error)
{
    return seam_soft_draw_frame(self, frame, error);
}

static bool draw_quads(void *self, seam_resource target, const seam_canvas_frame *frame,
                       seam_error *error)
{
    return seam_soft_draw_quads(self, target, frame, error);
}

static bool composite(void *self, seam_resource target, const seam_resource *sources,
                      uint32_t source_count, seam_error *error)
{
    (void)error;
    seam_soft_composite(self, target, sources, source_count);
    return true;
}

/// A frame is complete when `draw` returns.
static void finish(void *self)
{
    (void)self;
}

static bool present(void *self, seam_resource id, seam_error *error)
{
    const soft_renderer *renderer = self;
    const soft_target *target = &renderer->targets[id];
    const seam_surface *surface = renderer->surface;
    return surface->show_pixels(surface->user, (const uint8_t *)target->pixels, target->width,
                                target->height, target->stride * sizeof *target->pixels) ||
           seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "the window could not show the image");
}

static bool read_pixels(void *self, seam_resource id, uint8_t *pixels, seam_error *error)
{
    (void)error;
    const soft_renderer *renderer = self;
    const soft_target *target = &renderer->targets[id];
    const size_t row_size = target->width * sizeof *target->pixels;
    for (size_t row = 0; row < target->height; row++) {
        memcpy(pixels + row * row_size, target->pixels + row * target->stride, row_size);
    }
    return true;
}

#define SOFT_ADAPTER(adapter_name, create_function)                                                \
    {                                                                                              \
        .version = SEAM_RENDER_ADAPTER_VERSION, .name = (adapter_name),                            \
        .surface_kind = SEAM_SURFACE_PIXELS, .create = (create_function), .destroy = destroy,      \
        .get_capabilities = get_capabilities, .set_geometry = set_geometry,                        \
        .free_geometry = free_geometry, .set_material = set_material,                              \
        .free_material = free_material, .set_target = set_target, .free_target = free_target,      \
        .draw = draw, .finish = finish, .present = present, .read_pixels = read_pixels,            \
        .move_vertices = move_vertices, .set_texture = set_texture,                                \
        .update_texture = update_texture, .free_texture = free_texture, .composite = composite,    \
        .draw_quads = draw_quads, .set_shader = set_shader, .free_shader = free_shader,            \
    }

const seam_render_adapter *seam_soft_adapter(void)
{
    static const seam_render_adapter adapter = SOFT_ADAPTER("soft", create_fastest);
    return &adapter;
}

const seam_render_adapter *seam_soft_portable_adapter(void)
{
    static const seam_render_adapter adapter = SOFT_ADAPTER("soft-portable", create_portable);
    return &adapter;
}
