// The adapter's table, and the functions that look inside it.
#include "mock.h"

#include <stdio.h>
#include <string.h>

static const char UNKNOWN_ID[] = "a resource was named that does not exist";

mock_resource *seam_mock_find(const mock_engine *engine, mock_kind kind, seam_resource id)
{
    if (engine == NULL || id >= engine->tables[kind].count) {
        return NULL;
    }
    mock_resource *resource = &engine->tables[kind].items[id];
    return resource->is_live ? resource : NULL;
}

/// Returns true when no rule is broken. Without an `error` to fill, a broken one is logged.
static bool obeys(mock_engine *engine, const char *broken_rule, seam_error *error)
{
    if (broken_rule == NULL) {
        return true;
    }
    engine->violations++;
    seam_error failure;
    seam_error_set(&failure, SEAM_ERROR_ARGUMENT, "a rule of the adapter table was broken: %s",
                   broken_rule);
    seam_error_deliver(&failure, error, &engine->context.logger);
    return false;
}

static bool out_of_memory(seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory in the mock adapter");
}

/// Copies an array to `*cursor`, and moves that past it.
static const void *keep(char **cursor, const void *items, size_t count, size_t item_size)
{
    if (count == 0) {
        return NULL;
    }
    const void *copy = memcpy(*cursor, items, count * item_size);
    *cursor += count * item_size;
    return copy;
}

static void *create(const seam_render_adapter_setup *setup, seam_error *error)
{
    mock_engine *engine = seam_allocate(&setup->context.allocator, 1, sizeof *engine);
    if (engine == NULL) {
        out_of_memory(error);
        return NULL;
    }
    engine->context = setup->context;
    engine->has_window = setup->surface != NULL;
    return engine;
}

static void destroy(void *self)
{
    mock_engine *engine = self;
    const seam_allocator allocator = engine->context.allocator;
    for (uint32_t kind = 0; kind < MOCK_KIND_COUNT; kind++) {
        const mock_table *table = &engine->tables[kind];
        for (uint32_t id = 0; id < table->count; id++) {
            seam_free(&allocator, table->items[id].memory);
        }
        seam_free(&allocator, table->items);
    }
    seam_free(&allocator, engine->frame_memory);
    seam_free(&allocator, engine);
}

static void get_capabilities(void *self, seam_render_capabilities *capabilities)
{
    (void)self;
    capabilities->shadows = true;
    capabilities->blending = true;
    snprintf(capabilities->device, sizeof capabilities->device, "none");
}

// ---- Resources ----

static bool store(mock_engine *engine, mock_kind kind, seam_resource id, mock_resource resource,
                  seam_error *error)
{
    mock_table *table = &engine->tables[kind];
    if (!seam_reserve(&engine->context.allocator, &table->items, &table->capacity, (size_t)id + 1,
                      sizeof *table->items)) {
        seam_free(&engine->context.allocator, resource.memory);
        return out_of_memory(error);
    }
    while (table->count <= id) {
        table->items[table->count++] = (mock_resource){0};
    }
    table->live_count += !table->items[id].is_live;
    seam_free(&engine->context.allocator, table->items[id].memory);
    table->items[id] = resource;
    table->items[id].is_live = true;
    return true;
}

static void discard(mock_engine *engine, mock_kind kind, seam_resource id)
{
    mock_resource *resource = seam_mock_find(engine, kind, id);
    if (resource == NULL) {
        obeys(engine, UNKNOWN_ID, NULL);
        return;
    }
    seam_free(&engine->context.allocator, resource->memory);
    *resource = (mock_resource){0};
    engine->tables[kind].live_count--;
}

static bool set_geometry(void *self, seam_resource id, const seam_geometry_data *data,
                         seam_error *error)
{
    mock_engine *engine = self;
    if (!obeys(engine, seam_mock_check_geometry(data), error)) {
        return false;
    }
    const size_t size =
        2 * sizeof(seam_vec3) * data->vertex_count + sizeof(uint32_t) * data->index_count;
    char *cursor = seam_reallocate(&engine->context.allocator, NULL, size, 1);
    if (cursor == NULL) {
        return out_of_memory(error);
    }
    mock_resource copy = {.memory = cursor, .geometry = *data};
    copy.geometry.positions = keep(&cursor, data->positions, data->vertex_count, sizeof(seam_vec3));
    copy.geometry.normals = keep(&cursor, data->normals, data->vertex_count, sizeof(seam_vec3));
    copy.geometry.indices = keep(&cursor, data->indices, data->index_count, sizeof(uint32_t));
    return store(engine, MOCK_GEOMETRY, id, copy, error);
}

static void free_geometry(void *self, seam_resource id)
{
    discard(self, MOCK_GEOMETRY, id);
}

static bool set_material(void *self, seam_resource id, const seam_material_data *data,
                         seam_error *error)
{
    return obeys(self, seam_mock_check_material(data), error) &&
           store(self, MOCK_MATERIAL, id, (mock_resource){.material = *data}, error);
}

static void free_material(void *self, seam_resource id)
{
    discard(self, MOCK_MATERIAL, id);
}

static bool set_target(void *self, seam_resource id, uint32_t width, uint32_t height,
                       seam_error *error)
{
    const bool fits = width >= 1 && width <= SEAM_MAX_TARGET_SIDE && height >= 1 &&
                      height <= SEAM_MAX_TARGET_SIDE;
    return obeys(self, fits ? NULL : "a target's size is out of range", error) &&
           store(self, MOCK_TARGET, id, (mock_resource){.target = {width, height}}, error);
}

static void free_target(void *self, seam_resource id)
{
    discard(self, MOCK_TARGET, id);
}

// ---- Frames ----

static bool keep_frame(mock_engine *engine, const seam_frame *frame)
{
    const size_t batch_count =
        (size_t)frame->opaque_count + frame->blended_count + frame->shadow.batch_count;
    const size_t size = frame->instance_count * (sizeof(seam_mat4) + sizeof(seam_rgba)) +
                        frame->light_count * sizeof(seam_frame_light) +
                        batch_count * sizeof(seam_batch);
    if (!seam_reserve(&engine->context.allocator, &engine->frame_memory, &engine->frame_capacity,
                      size, 1)) {
        return false;
    }
    char *cursor = engine->frame_memory;
    seam_frame *copy = &engine->frame;
    *copy = *frame;
    copy->matrices = keep(&cursor, frame->matrices, frame->instance_count, sizeof(seam_mat4));
    copy->colors = keep(&cursor, frame->colors, frame->instance_count, sizeof(seam_rgba));
    copy->lights = keep(&cursor, frame->lights, frame->light_count, sizeof(seam_frame_light));
    copy->opaque = keep(&cursor, frame->opaque, frame->opaque_count, sizeof(seam_batch));
    copy->blended = keep(&cursor, frame->blended, frame->blended_count, sizeof(seam_batch));
    copy->shadow.batches =
        keep(&cursor, frame->shadow.batches, frame->shadow.batch_count, sizeof(seam_batch));
    return true;
}

static bool draw(void *self, const seam_frame *frame, seam_error *error)
{
    mock_engine *engine = self;
    if (!obeys(engine, seam_mock_check_frame(engine, frame), error)) {
        return false;
    }
    if (!keep_frame(engine, frame)) {
        return out_of_memory(error);
    }
    engine->tables[MOCK_TARGET].items[frame->target].target.is_drawn = true;
    engine->frames++;
    return true;
}

static void finish(void *self)
{
    (void)self;
}

static bool present(void *self, seam_resource target, seam_error *error)
{
    mock_engine *engine = self;
    const mock_resource *resource = seam_mock_find(engine, MOCK_TARGET, target);
    const bool is_drawn = resource != NULL && resource->target.is_drawn;
    return obeys(engine, engine->has_window ? NULL : "there is no window to present to", error) &&
           obeys(engine, is_drawn ? NULL : "a target was presented before it was drawn", error);
}

static bool read_pixels(void *self, seam_resource target, uint8_t *pixels, seam_error *error)
{
    (void)target;
    (void)pixels;
    return obeys(self, "pixels were asked of an adapter that makes none", error);
}

const seam_render_adapter *seam_mock_adapter(void)
{
    static const seam_render_adapter adapter = {
        .version = SEAM_RENDER_ADAPTER_VERSION,
        .name = "mock",
        .surface_kind = SEAM_SURFACE_NONE,
        .create = create,
        .destroy = destroy,
        .get_capabilities = get_capabilities,
        .set_geometry = set_geometry,
        .free_geometry = free_geometry,
        .set_material = set_material,
        .free_material = free_material,
        .set_target = set_target,
        .free_target = free_target,
        .draw = draw,
        .finish = finish,
        .present = present,
        .read_pixels = read_pixels,
    };
    return &adapter;
}

// ---- Looking inside ----

static const mock_engine *engine_of(const seam_renderer *renderer)
{
    return seam_renderer_engine(renderer, seam_mock_adapter());
}

seam_mock_state seam_mock_inspect(const seam_renderer *renderer)
{
    const mock_engine *engine = engine_of(renderer);
    if (engine == NULL) {
        return (seam_mock_state){0};
    }
    return (seam_mock_state){
        .geometries = engine->tables[MOCK_GEOMETRY].live_count,
        .materials = engine->tables[MOCK_MATERIAL].live_count,
        .targets = engine->tables[MOCK_TARGET].live_count,
        .frames = engine->frames,
        .violations = engine->violations,
        .frame = engine->frames > 0 ? &engine->frame : NULL,
    };
}

const seam_geometry_data *seam_mock_geometry(const seam_renderer *renderer, seam_resource id)
{
    const mock_resource *resource = seam_mock_find(engine_of(renderer), MOCK_GEOMETRY, id);
    return resource != NULL ? &resource->geometry : NULL;
}

const seam_material_data *seam_mock_material(const seam_renderer *renderer, seam_resource id)
{
    const mock_resource *resource = seam_mock_find(engine_of(renderer), MOCK_MATERIAL, id);
    return resource != NULL ? &resource->material : NULL;
}

bool seam_mock_target_size(const seam_renderer *renderer, seam_resource id, uint32_t *width,
                           uint32_t *height)
{
    const mock_resource *resource = seam_mock_find(engine_of(renderer), MOCK_TARGET, id);
    if (resource != NULL) {
        *width = resource->target.width;
        *height = resource->target.height;
    }
    return resource != NULL;
}
