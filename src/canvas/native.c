// The canvas adapter that draws through a renderer adapter: each quad is an instance of one square.
#include <seam/canvas_adapter.h>

#include "base/internal.h"
#include "layers/internal.h"

#include <math.h>
#include <string.h>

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
    uint32_t instance_count, batch_count;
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
                     seam_device_engine(setup->device)};
    return self;
}

// ---- Textures ----

static void free_texture(void *user, seam_resource id)
{
    const native *self = user;
    native_texture *texture = &self->textures[id];
    if (texture->exists) {
        seam_device_remove(self->device, SEAM_RESOURCE_MATERIAL, texture->materials[0]);
        seam_device_remove(self->device, SEAM_RESOURCE_MATERIAL, texture->materials[1]);
        seam_device_remove(self->device, SEAM_RESOURCE_TEXTURE, texture->texture);
    }
    texture->exists = false;
}

static bool make_material(const native *self, seam_resource texture, seam_filter filter,
                          seam_resource *id, seam_error *error)
{
    const seam_material_data data = {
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
    seam_free(&allocator, self);
}

// ---- Drawing ----

static bool make_square(native *self, seam_error *error)
{
    static const seam_vec3 positions[] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};
    static const seam_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const seam_vec2 uvs[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    const seam_geometry_data data = {positions, normals, 4, indices, 6, .uvs = {uvs}};
    self->has_square = seam_device_add_geometry(self->device, &data, &self->square, error);
    return self->has_square;
}

static bool reserve_frame(native *self, const seam_canvas_frame *frame)
{
    size_t quads = 0;
    for (uint32_t i = 0; i < frame->placement_count; i++) {
        quads += frame->items[frame->placements[i].item].quad_count;
    }
    const seam_parallel_array arrays[] = {
        SEAM_PARALLEL(self->matrices), SEAM_PARALLEL(self->colors), SEAM_PARALLEL(self->windows)};
    return seam_reserve_parallel(arrays, SEAM_COUNT(arrays), &self->instance_capacity, quads,
                                 &self->allocator) &&
           seam_reserve(&self->allocator, &self->batches, &self->batch_capacity,
                        frame->placement_count, sizeof(seam_batch));
}

/// To a sixteenth of a pixel, which every rasteriser holds exactly. Unfiltered texels are kept off
/// the centres of pixels, where rounding would make some wider than others.
static float snap(float place, bool is_nearest)
{
    if (!(fabsf(place) < 0x1p20F)) {
        return place;
    }
    const int32_t sixteenths = (int32_t)(place * 16 + (place < 0 ? -0.5F : 0.5F));
    return (float)(sixteenths - (is_nearest && (sixteenths & 15) == 8)) / 16;
}

static seam_vec2 snap_point(const seam_canvas_matrix *upright, float x, float y, bool is_nearest)
{
    return (seam_vec2){snap(upright->x_axis.x * x + upright->origin.x, is_nearest),
                       snap(upright->y_axis.y * y + upright->origin.y, is_nearest)};
}

static bool is_upright(const seam_canvas_matrix *matrix)
{
    return matrix->x_axis.y == 0 && matrix->y_axis.x == 0;
}

/// Quads that join are placed by their corners, so that two get the same numbers for one edge.
static seam_canvas_matrix place_in_pixels(const seam_canvas_matrix *to_pixels,
                                          const seam_canvas_matrix *place, uint32_t flags)
{
    if ((flags & SEAM_ITEM_JOINS) == 0 || !is_upright(to_pixels) ||
        !(is_upright(place) || (place->x_axis.x == 0 && place->y_axis.y == 0))) {
        return seam_canvas_matrix_multiply(to_pixels, place);
    }
    const bool is_nearest = (flags & SEAM_ITEM_NEAREST) != 0;
    const seam_vec2 start = snap_point(to_pixels, place->origin.x, place->origin.y, is_nearest);
    const seam_vec2 end =
        snap_point(to_pixels, place->origin.x + place->x_axis.x + place->y_axis.x,
                   place->origin.y + place->x_axis.y + place->y_axis.y, is_nearest);
    const seam_vec2 across = {end.x - start.x, 0};
    const seam_vec2 down = {0, end.y - start.y};
    return is_upright(place) ? (seam_canvas_matrix){across, down, start}
                             : (seam_canvas_matrix){down, across, start};
}

static void add_instance(native *self, const seam_canvas_placement *placement, uint32_t flags,
                         const seam_canvas_quad *quad, const native_texture *texture)
{
    const seam_canvas_matrix place = place_in_pixels(&placement->to_pixels, &quad->place, flags);
    const float area = place.x_axis.x * place.y_axis.y - place.x_axis.y * place.y_axis.x;
    if (!isnormal(area) || !isfinite(place.origin.x + place.origin.y)) {
        return;
    }
    // Depth flips with a mirrored quad, so that no matrix mirrors and all can share a batch.
    const float depth = area < 0 ? -1 : 1;
    const seam_rgba tint = placement->tint;
    const uint32_t index = self->instance_count++;
    self->matrices[index] =
        (seam_mat4){{place.x_axis.x, place.x_axis.y, 0, 0, place.y_axis.x, place.y_axis.y, 0, 0, 0,
                     0, depth, 0, place.origin.x, place.origin.y, 0, 1}};
    self->colors[index] = (seam_rgba){quad->color.r * tint.r, quad->color.g * tint.g,
                                      quad->color.b * tint.b, quad->color.a * tint.a};
    self->windows[index] =
        (seam_vec4){quad->source.x / texture->width, quad->source.y / texture->height,
                    quad->source.width / texture->width, quad->source.height / texture->height};
}

static void add_item(native *self, const seam_canvas_frame *frame,
                     const seam_canvas_placement *placement)
{
    const seam_canvas_item *item = &frame->items[placement->item];
    const native_texture *texture = &self->textures[item->texture];
    const seam_pixel_rect clip = placement->clip;
    const bool is_clipped = clip.width != frame->width || clip.height != frame->height;
    seam_batch batch = {
        .geometry = self->square,
        .material = texture->materials[(item->flags & SEAM_ITEM_NEAREST) != 0],
        .first_instance = self->instance_count,
        .flags = SEAM_BATCH_UV_WINDOWS | SEAM_BATCH_ON_TOP |
                 (is_clipped ? SEAM_BATCH_CLIPPED : 0U) |
                 ((item->flags & SEAM_ITEM_ADDITIVE) != 0 ? SEAM_BATCH_ADDITIVE : 0U),
        .clip = clip,
    };
    for (uint32_t i = 0; i < item->quad_count; i++) {
        add_instance(self, placement, item->flags, &item->quads[i], texture);
    }
    batch.instance_count = self->instance_count - batch.first_instance;
    seam_batch *last = self->batch_count != 0 ? &self->batches[self->batch_count - 1] : NULL;
    if (last != NULL && last->material == batch.material && last->flags == batch.flags &&
        memcmp(&last->clip, &clip, sizeof clip) == 0) {
        last->instance_count += batch.instance_count;
    } else if (batch.instance_count != 0) {
        self->batches[self->batch_count++] = batch;
    }
}

static bool draw(void *user, const seam_canvas_frame *frame, uint32_t *draw_calls,
                 seam_error *error)
{
    native *self = user;
    if (!self->has_square && !make_square(self, error)) {
        return false;
    }
    if (!reserve_frame(self, frame)) {
        return out_of_memory(error);
    }
    self->instance_count = self->batch_count = 0;
    for (uint32_t i = 0; i < frame->placement_count; i++) {
        add_item(self, frame, &frame->placements[i]);
    }
    // From pixels, with +y down, to clip space.
    seam_mat4 projection = seam_mat4_identity();
    projection.m[0] = 2 / (float)frame->width;
    projection.m[5] = -2 / (float)frame->height;
    projection.m[12] = -1;
    projection.m[13] = 1;
    const seam_frame drawn = {
        .target = seam_compositor_target(frame->surface),
        .clear_color = seam_rgba_premultiply(frame->background),
        .camera = {seam_mat4_identity(), projection},
        .matrices = self->matrices,
        .colors = self->colors,
        .instance_count = self->instance_count,
        .blended = self->batches,
        .blended_count = self->batch_count,
        .uv_windows = self->batch_count != 0 ? self->windows : NULL,
    };
    *draw_calls = self->batch_count;
    return self->adapter->draw(self->engine, &drawn, error);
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
    };
    return &adapter;
}
