// The canvas adapter that draws through a renderer adapter. Unless that takes quads as they are,
// each is an instance of one square.
#include <seam/canvas_adapter.h>

#include "base/internal.h"
#include "canvas/native_shaders.h"
#include "layers/internal.h"

typedef struct native_texture {
    bool exists;
    float width, height;
    seam_resource texture;
    seam_resource materials[2]; ///< Blended, and nearest.
} native_texture;

typedef struct native {
    seam_allocator allocator;
    seam_device *device;
    const seam_render_adapter *adapter;
    void *engine;
    bool has_square;
    seam_resource square;
    native_texture *textures;
    uint32_t texture_count, texture_capacity;

    seam_mat4 *matrices;
    seam_rgba *colors;
    seam_vec4 *windows;
    seam_batch *batches;
    uint32_t instance_capacity, batch_capacity;
    seam_canvas_batch *quad_batches; ///< With the renderer's ids for their textures.
    uint32_t quad_batch_capacity;
    seam_native_shaders shaders;
} native;

static bool out_of_memory(seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory for the canvas");
}

static void *create(const seam_canvas_adapter_setup *setup, seam_error *error)
{
    if (setup->device == NULL) {
        seam_error_set(error, SEAM_ERROR_ARGUMENT, "the native canvas needs a device");
        return NULL;
    }
    const seam_render_capabilities *can = seam_device_capabilities(setup->device);
    if (!can->textures || !can->blending || !can->layers) {
        seam_error_set(error, SEAM_ERROR_UNAVAILABLE,
                       "the canvas needs textures, blending and layers, and \"%s\" lacks one",
                       seam_device_adapter(setup->device)->name);
        return NULL;
    }
    native *self = seam_allocate(&setup->context.allocator, 1, sizeof *self);
    if (self == NULL) {
        out_of_memory(error);
        return NULL;
    }
    *self = (native){setup->context.allocator, setup->device, seam_device_adapter(setup->device),
                     seam_device_engine(setup->device),
                     .shaders = {setup->context.allocator, setup->device}};
    return self;
}

// ---- Textures ----

static void free_texture(void *user, seam_resource id)
{
    native *self = user;
    native_texture *texture = &self->textures[id];
    if (texture->exists) {
        seam_native_shaders_forget(&self->shaders, texture->texture);
        seam_device_remove(self->device, SEAM_RESOURCE_MATERIAL, texture->materials[0]);
        seam_device_remove(self->device, SEAM_RESOURCE_MATERIAL, texture->materials[1]);
        seam_device_remove(self->device, SEAM_RESOURCE_TEXTURE, texture->texture);
    }
    texture->exists = false;
}

static seam_material_data material_for(seam_resource texture, seam_filter filter)
{
    return (seam_material_data){
        .shading = SEAM_SHADING_UNLIT,
        .specular_power = 1,
        .two_sided = true,
        .maps[SEAM_MAP_ALBEDO] = {.used = true,
                                  .texture = texture,
                                  .u_axis = {1, 0},
                                  .v_axis = {0, 1},
                                  .wrap_u = SEAM_WRAP_CLAMP,
                                  .wrap_v = SEAM_WRAP_CLAMP,
                                  .filter = filter},
    };
}

static bool make_material(const native *self, seam_resource texture, seam_filter filter,
                          seam_resource *id, seam_error *error)
{
    const seam_material_data data = material_for(texture, filter);
    return seam_device_add_material(self->device, &data, id, error);
}

static bool make_texture(const native *self, native_texture *made, const seam_texture_data *data,
                         seam_error *error)
{
    if (!seam_device_add_texture(self->device, data, &made->texture, error)) {
        return false;
    }
    if (make_material(self, made->texture, SEAM_FILTER_BILINEAR, &made->materials[0], error)) {
        made->exists =
            make_material(self, made->texture, SEAM_FILTER_NEAREST, &made->materials[1], error);
        if (made->exists) {
            return true;
        }
        seam_device_remove(self->device, SEAM_RESOURCE_MATERIAL, made->materials[0]);
    }
    seam_device_remove(self->device, SEAM_RESOURCE_TEXTURE, made->texture);
    return false;
}

static bool set_texture(void *user, seam_resource id, const seam_texture_data *data,
                        seam_error *error)
{
    native *self = user;
    if (!seam_reserve(&self->allocator, &self->textures, &self->texture_capacity, (size_t)id + 1,
                      sizeof *self->textures)) {
        return out_of_memory(error);
    }
    while (self->texture_count <= id) {
        self->textures[self->texture_count++] = (native_texture){0};
    }
    native_texture *texture = &self->textures[id];
    if (texture->exists ? !self->adapter->set_texture(self->engine, texture->texture, data, error)
                        : !make_texture(self, texture, data, error)) {
        return false;
    }
    texture->width = (float)data->width;
    texture->height = (float)data->height;
    return true;
}

static bool update_texture(void *user, seam_resource id, seam_pixel_rect area,
                           const uint8_t *pixels, size_t stride, seam_error *error)
{
    const native *self = user;
    return self->adapter->update_texture(self->engine, self->textures[id].texture, area, pixels,
                                         stride, error);
}

static void destroy(void *user)
{
    native *self = user;
    const seam_allocator allocator = self->allocator;
    seam_native_shaders_release(&self->shaders);
    for (seam_resource id = 0; id < self->texture_count; id++) {
        free_texture(self, id);
    }
    if (self->has_square) {
        seam_device_remove(self->device, SEAM_RESOURCE_GEOMETRY, self->square);
    }
    seam_free(&allocator, self->textures);
    seam_free(&allocator, self->matrices);
    seam_free(&allocator, self->colors);
    seam_free(&allocator, self->windows);
    seam_free(&allocator, self->batches);
    seam_free(&allocator, self->quad_batches);
    seam_free(&allocator, self);
}

// ---- Shaders ----

static bool set_shader(void *user, seam_resource id, const seam_shader_program *program,
                       seam_error *error)
{
    native *self = user;
    return seam_device_capabilities(self->device)->shaders
               ? seam_native_shaders_set(&self->shaders, id, program, error)
               : seam_error_set(error, SEAM_ERROR_UNAVAILABLE, "\"%s\" has no shaders",
                                self->adapter->name);
}

static void free_shader(void *user, seam_resource id)
{
    seam_native_shaders_free(&((native *)user)->shaders, id);
}

static bool find_shaded_material(native *self, const seam_canvas_frame *frame,
                                 const seam_canvas_batch *batch, seam_resource *id,
                                 seam_error *error)
{
    const seam_canvas_shading *shading = &frame->shadings[batch->shading - 1];
    seam_material_data data =
        material_for(self->textures[batch->texture].texture,
                     batch->nearest ? SEAM_FILTER_NEAREST : SEAM_FILTER_BILINEAR);
    for (uint32_t i = 0; i < SEAM_MAX_SHADER_TEXTURES; i++) {
        if (shading->maps[i].used) {
            data.shader_maps[i] = shading->maps[i];
            data.shader_maps[i].texture = self->textures[shading->maps[i].texture].texture;
        }
    }
    return seam_native_shaders_material(&self->shaders, shading->shader, &data, id, error);
}

// ---- Drawing ----

static bool make_square(native *self, seam_error *error)
{
    static const seam_vec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    static const seam_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const seam_vec2 uvs[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const seam_geometry_data data = {positions, normals, 4, indices, 6, .uvs = {uvs, uvs}};
    self->has_square = seam_device_add_geometry(self->device, &data, &self->square, error);
    return self->has_square;
}

static bool reserve_frame(native *self, const seam_canvas_frame *frame)
{
    const seam_parallel_array arrays[] = {
        SEAM_PARALLEL(self->matrices), SEAM_PARALLEL(self->colors), SEAM_PARALLEL(self->windows)};
    return seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &self->instance_capacity,
                                 frame->quad_count, &self->allocator) &&
           seam_reserve(&self->allocator, &self->batches, &self->batch_capacity, frame->batch_count,
                        sizeof(seam_batch));
}

static void set_instance(const native *self, uint32_t index, const seam_canvas_quad *quad,
                         const native_texture *texture)
{
    const seam_canvas_matrix place = quad->place;
    // Depth flips with a mirrored quad, so that no matrix mirrors and all can share a batch.
    const float depth = place.x_axis.x * place.y_axis.y < place.x_axis.y * place.y_axis.x ? -1 : 1;
    self->matrices[index] =
        (seam_mat4){{place.x_axis.x, place.x_axis.y, 0, 0, place.y_axis.x, place.y_axis.y, 0, 0, 0,
                     0, depth, 0, place.origin.x, place.origin.y, 0, 1}};
    self->colors[index] = quad->color;
    self->windows[index] =
        (seam_vec4){quad->source.x / texture->width, quad->source.y / texture->height,
                    quad->source.width / texture->width, quad->source.height / texture->height};
}

static seam_batch instances_of(const native *self, const seam_canvas_frame *frame,
                               const seam_canvas_batch *batch)
{
    const native_texture *texture = &self->textures[batch->texture];
    const bool is_clipped =
        batch->clip.width != frame->width || batch->clip.height != frame->height;
    for (uint32_t i = batch->first_quad; i < batch->first_quad + batch->quad_count; i++) {
        set_instance(self, i, &frame->quads[i], texture);
    }
    return (seam_batch){
        .geometry = self->square,
        .material = texture->materials[batch->nearest],
        .first_instance = batch->first_quad,
        .instance_count = batch->quad_count,
        .flags = SEAM_BATCH_UV_WINDOWS | SEAM_BATCH_ON_TOP |
                 (is_clipped ? SEAM_BATCH_CLIPPED : 0U) |
                 (batch->additive ? SEAM_BATCH_ADDITIVE : 0U),
        .clip = batch->clip,
    };
}

/// Batches that differ only in their uniforms become one.
static bool list_batches(native *self, const seam_canvas_frame *frame, uint32_t *count,
                         seam_error *error)
{
    *count = 0;
    for (uint32_t i = 0; i < frame->batch_count; i++) {
        seam_batch batch = instances_of(self, frame, &frame->batches[i]);
        if (frame->batches[i].shading != 0 &&
            !find_shaded_material(self, frame, &frame->batches[i], &batch.material, error)) {
            return false;
        }
        seam_batch *last = *count != 0 ? &self->batches[*count - 1] : NULL;
        if (last != NULL && last->material == batch.material && last->flags == batch.flags &&
            seam_same_bytes(&last->clip, &batch.clip, sizeof batch.clip)) {
            last->instance_count += batch.instance_count;
        } else {
            self->batches[(*count)++] = batch;
        }
    }
    return true;
}

static bool draw_as_instances(native *self, const seam_canvas_frame *frame, uint32_t *batch_count,
                              seam_error *error)
{
    if (!self->has_square && !make_square(self, error)) {
        return false;
    }
    if (!reserve_frame(self, frame)) {
        return out_of_memory(error);
    }
    if (!list_batches(self, frame, batch_count, error)) {
        return false;
    }
    // From pixels, with +y down, to clip space.
    seam_mat4 projection = seam_mat4_identity();
    projection.m[0] = 2 / (float)frame->width;
    projection.m[5] = -2 / (float)frame->height;
    projection.m[12] = -1;
    projection.m[13] = 1;
    seam_frame drawn = {
        .target = seam_compositor_target(frame->surface),
        .clear_color = seam_rgba_premultiply(frame->background),
        .camera = {seam_mat4_identity(), projection},
        .matrices = self->matrices,
        .colors = self->colors,
        .instance_count = frame->quad_count,
        .blended = self->batches,
        .blended_count = *batch_count,
        .uv_windows = frame->batch_count != 0 ? self->windows : NULL,
    };
    if (frame->shading_count != 0 && !seam_native_shaders_fill(&self->shaders, frame, &drawn)) {
        return out_of_memory(error);
    }
    return self->adapter->draw(self->engine, &drawn, error);
}

static bool draw_as_quads(native *self, const seam_canvas_frame *frame, seam_error *error)
{
    if (!seam_reserve(&self->allocator, &self->quad_batches, &self->quad_batch_capacity,
                      frame->batch_count, sizeof *self->quad_batches)) {
        return out_of_memory(error);
    }
    for (uint32_t i = 0; i < frame->batch_count; i++) {
        self->quad_batches[i] = frame->batches[i];
        self->quad_batches[i].texture = self->textures[frame->batches[i].texture].texture;
    }
    seam_canvas_frame drawn = *frame;
    drawn.batches = self->quad_batches;
    return self->adapter->draw_quads(self->engine, seam_compositor_target(frame->surface), &drawn,
                                     error);
}

static bool draw(void *user, const seam_canvas_frame *frame, uint32_t *draw_calls,
                 seam_error *error)
{
    native *self = user;
    *draw_calls = frame->batch_count;
    return self->adapter->draw_quads != NULL && frame->shading_count == 0
               ? draw_as_quads(self, frame, error)
               : draw_as_instances(self, frame, draw_calls, error);
}

const seam_canvas_adapter *seam_canvas_native_adapter(void)
{
    static const seam_canvas_adapter adapter = {
        .version = SEAM_CANVAS_ADAPTER_VERSION,
        .name = "native",
        .create = create,
        .destroy = destroy,
        .set_texture = set_texture,
        .update_texture = update_texture,
        .free_texture = free_texture,
        .draw = draw,
        .set_shader = set_shader,
        .free_shader = free_shader,
    };
    return &adapter;
}
