// The adapter's table: it keeps what Seam gives it in an array, by id.
#include "terminal.h"

#include <stdio.h>
#include <string.h>

/// Ids count from 0 for each kind of resource, so one slot can hold one of each.
typedef struct slot {
    terminal_geometry geometry;
    seam_material_data material;
    terminal_target target;
} slot;

typedef struct terminal {
    seam_allocator allocator;
    const seam_surface *surface;
    slot *slots;
    uint32_t count, capacity;
} terminal;

static bool out_of_memory(seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory");
}

static bool make_room(terminal *engine, seam_resource id, seam_error *error)
{
    if (!seam_reserve(&engine->allocator, &engine->slots, &engine->capacity, (size_t)id + 1,
                      sizeof(slot))) {
        return out_of_memory(error);
    }
    while (engine->count <= id) {
        engine->slots[engine->count++] = (slot){0};
    }
    return true;
}

// ---- Resources ----

static void free_geometry(void *self, seam_resource id)
{
    const terminal *engine = self;
    seam_free(&engine->allocator, engine->slots[id].geometry.positions);
    engine->slots[id].geometry = (terminal_geometry){0};
}

static bool move_vertices(void *self, seam_resource id, const seam_vertex_data *data,
                          seam_error *error)
{
    (void)error;
    const terminal_geometry *geometry = &((terminal *)self)->slots[id].geometry;
    for (uint32_t i = 0; i < geometry->vertex_count; i++) {
        geometry->positions[i] = data->positions[i];
        geometry->normals[i] = data->normals[i];
    }
    return true;
}

static bool set_geometry(void *self, seam_resource id, const seam_geometry_data *data,
                         seam_error *error)
{
    terminal *engine = self;
    const size_t count = data->vertex_count;
    const size_t size = 2 * count * sizeof(seam_vec3) + data->index_count * sizeof(uint32_t);
    seam_vec3 *block =
        make_room(engine, id, error) ? seam_allocate(&engine->allocator, size + 1, 1) : NULL;
    if (block == NULL) {
        return out_of_memory(error);
    }
    free_geometry(self, id);
    terminal_geometry *geometry = &engine->slots[id].geometry;
    *geometry = (terminal_geometry){block, block + count, (uint32_t *)(block + 2 * count),
                                    data->vertex_count, data->index_count};
    memcpy(geometry->indices, data->indices, data->index_count * sizeof(uint32_t));
    const seam_vertex_data vertices = {.positions = data->positions, .normals = data->normals};
    return move_vertices(self, id, &vertices, error);
}

static bool set_material(void *self, seam_resource id, const seam_material_data *data,
                         seam_error *error)
{
    terminal *engine = self;
    if (!make_room(engine, id, error)) {
        return false;
    }
    engine->slots[id].material = *data;
    return true;
}

static void free_material(void *self, seam_resource id)
{
    ((terminal *)self)->slots[id].material = (seam_material_data){0};
}

static void free_target(void *self, seam_resource id)
{
    const terminal *engine = self;
    seam_free(&engine->allocator, engine->slots[id].target.depths);
    engine->slots[id].target = (terminal_target){0};
}

static bool set_target(void *self, seam_resource id, uint32_t width, uint32_t height,
                       seam_error *error)
{
    terminal *engine = self;
    const size_t count = (size_t)width * height;
    double *block = make_room(engine, id, error)
                        ? seam_allocate(&engine->allocator, count, sizeof(double) + 4)
                        : NULL;
    if (block == NULL) {
        return out_of_memory(error);
    }
    free_target(self, id);
    engine->slots[id].target = (terminal_target){(void *)(block + count), block, width, height};
    return true;
}

// ---- Frames ----

static bool draw(void *self, const seam_frame *frame, seam_error *error)
{
    (void)error;
    const slot *slots = ((terminal *)self)->slots;
    const terminal_target *target = &slots[frame->target].target;
    terminal_clear(target, frame->clear_color);
    for (const seam_batch *batch = frame->opaque; batch != frame->opaque + frame->opaque_count;
         batch++) {
        terminal_draw_batch(target, frame, batch, &slots[batch->geometry].geometry,
                            &slots[batch->material].material);
    }
    return true;
}

/// `draw` returns only when it is done, so there is nothing to wait for.
static void finish(void *self)
{
    (void)self;
}

static bool read_pixels(void *self, seam_resource id, uint8_t *pixels, seam_error *error)
{
    (void)error;
    const terminal_target *target = &((terminal *)self)->slots[id].target;
    memcpy(pixels, target->pixels, (size_t)target->width * target->height * 4);
    return true;
}

static bool present(void *self, seam_resource id, seam_error *error)
{
    const terminal *engine = self;
    const terminal_target *target = &engine->slots[id].target;
    return engine->surface->show_pixels(engine->surface->user, target->pixels[0], target->width,
                                        target->height, (size_t)target->width * 4) ||
           seam_error_set(error, SEAM_ERROR_IO, "the picture could not be shown");
}

// ---- Life ----

static void *create(const seam_render_adapter_setup *setup, seam_error *error)
{
    terminal *engine = seam_allocate(&setup->context.allocator, 1, sizeof *engine);
    if (engine == NULL) {
        out_of_memory(error);
        return NULL;
    }
    *engine = (terminal){.allocator = setup->context.allocator, .surface = setup->surface};
    return engine;
}

static void destroy(void *self)
{
    terminal *engine = self;
    const seam_allocator allocator = engine->allocator;
    for (seam_resource id = 0; id < engine->count; id++) {
        free_geometry(self, id);
        free_target(self, id);
    }
    seam_free(&allocator, engine->slots);
    seam_free(&allocator, engine);
}

static void get_capabilities(void *self, seam_render_capabilities *capabilities)
{
    (void)self;
    capabilities->pixels = true;
    (void)snprintf(capabilities->device, sizeof capabilities->device, "a terminal");
}

const seam_render_adapter *terminal_adapter(void)
{
    static const seam_render_adapter table = {
        .version = SEAM_RENDER_ADAPTER_VERSION,
        .name = "terminal",
        .surface_kind = SEAM_SURFACE_PIXELS,
        .create = create,
        .destroy = destroy,
        .get_capabilities = get_capabilities,
        .set_geometry = set_geometry,
        .free_geometry = free_geometry,
        .move_vertices = move_vertices,
        .set_material = set_material,
        .free_material = free_material,
        .set_target = set_target,
        .free_target = free_target,
        .draw = draw,
        .finish = finish,
        .present = present,
        .read_pixels = read_pixels,
    };
    return &table;
}
