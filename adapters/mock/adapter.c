// The adapter's table, and its frames.
#include "mock.h"

#include <string.h>

bool seam_mock_obeys(mock_engine *engine, const char *broken_rule, seam_error *error)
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

bool seam_mock_out_of_memory(seam_error *error)
{
    return seam_error_set(error, SEAM_ERROR_MEMORY, "out of memory in the mock adapter");
}

bool seam_mock_make_room(mock_engine *engine, mock_memory *memory, size_t size, seam_error *error)
{
    if (size <= memory->size) {
        return true;
    }
    const size_t new_size = size > 2 * memory->size ? size : 2 * memory->size;
    char *bytes = seam_reallocate(&engine->context.allocator, memory->bytes, new_size, 1);
    if (bytes == NULL) {
        return seam_mock_out_of_memory(error);
    }
    *memory = (mock_memory){bytes, new_size};
    return true;
}

const void *seam_mock_keep(char **cursor, const void *items, size_t count, size_t item_size)
{
    if (items == NULL || count == 0) {
        return NULL;
    }
    const void *copy = memmove(*cursor, items, count * item_size);
    *cursor += count * item_size;
    return copy;
}

static void *create(const seam_render_adapter_setup *setup, seam_error *error)
{
    mock_engine *engine = seam_allocate(&setup->context.allocator, 1, sizeof *engine);
    if (engine == NULL) {
        seam_mock_out_of_memory(error);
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
            seam_free(&allocator, table->items[id].memory.bytes);
        }
        seam_free(&allocator, table->items);
    }
    seam_free(&allocator, engine->frame_memory.bytes);
    seam_free(&allocator, engine->composite_memory.bytes);
    seam_free(&allocator, engine);
}

static void get_capabilities(void *self, seam_render_capabilities *capabilities)
{
    (void)self;
    *capabilities = (seam_render_capabilities){
        .shadows = true,
        .blending = true,
        .device = "none",
        .textures = true,
        .vertex_colors = true,
        .metallic_roughness = true,
        .lines = true,
        .local_lights = true,
        .sky = true,
        .fog = true,
        .tone_mapping = true,
        .glow = true,
        .layers = true,
        .max_samples = 16,
        .shaders = true,
        .environment = true,
    };
}

static bool keep_frame(mock_engine *engine, const seam_frame *frame, seam_error *error)
{
    const size_t instances = frame->instance_count;
    const size_t batches =
        (size_t)frame->opaque_count + frame->blended_count + frame->shadow.batch_count;
    const size_t for_shaders = frame->shader_instances != NULL ? sizeof(seam_shader_instance) : 0;
    const size_t size =
        instances * (sizeof(seam_mat4) + sizeof(seam_rgba) + sizeof(seam_vec4) + for_shaders) +
        frame->uniform_row_count * sizeof(seam_uniform_row) +
        frame->light_count * sizeof(seam_frame_light) + batches * sizeof(seam_batch);
    if (!seam_mock_make_room(engine, &engine->frame_memory, size, error)) {
        return false;
    }
    char *cursor = engine->frame_memory.bytes;
    seam_frame *copy = &engine->frame;
    *copy = *frame;
    copy->matrices = seam_mock_keep(&cursor, frame->matrices, instances, sizeof(seam_mat4));
    copy->colors = seam_mock_keep(&cursor, frame->colors, instances, sizeof(seam_rgba));
    copy->lights =
        seam_mock_keep(&cursor, frame->lights, frame->light_count, sizeof(seam_frame_light));
    copy->opaque = seam_mock_keep(&cursor, frame->opaque, frame->opaque_count, sizeof(seam_batch));
    copy->blended =
        seam_mock_keep(&cursor, frame->blended, frame->blended_count, sizeof(seam_batch));
    copy->shadow.batches = seam_mock_keep(&cursor, frame->shadow.batches, frame->shadow.batch_count,
                                          sizeof(seam_batch));
    copy->uv_windows = seam_mock_keep(&cursor, frame->uv_windows, instances, sizeof(seam_vec4));
    copy->shader_instances =
        seam_mock_keep(&cursor, frame->shader_instances, instances, for_shaders);
    copy->uniform_rows = seam_mock_keep(&cursor, frame->uniform_rows, frame->uniform_row_count,
                                        sizeof(seam_uniform_row));
    return true;
}

static bool draw(void *self, const seam_frame *frame, seam_error *error)
{
    mock_engine *engine = self;
    if (!seam_mock_obeys(engine, seam_mock_check_frame(engine, frame), error) ||
        !keep_frame(engine, frame, error)) {
        return false;
    }
    engine->tables[MOCK_TARGET].items[frame->target].target.is_drawn = true;
    engine->frames++;
    return true;
}

static bool composite(void *self, seam_resource target, const seam_resource *sources,
                      uint32_t source_count, seam_error *error)
{
    mock_engine *engine = self;
    const seam_mock_composite given = {target, sources, source_count};
    if (!seam_mock_obeys(engine, seam_mock_check_composite(engine, &given), error) ||
        !seam_mock_make_room(engine, &engine->composite_memory, source_count * sizeof *sources,
                             error)) {
        return false;
    }
    char *cursor = engine->composite_memory.bytes;
    engine->composite = given;
    engine->composite.sources = seam_mock_keep(&cursor, sources, source_count, sizeof *sources);
    engine->tables[MOCK_TARGET].items[target].target.is_drawn = true;
    engine->composites++;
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
    return seam_mock_obeys(engine, engine->has_window ? NULL : "there is no window to present to",
                           error) &&
           seam_mock_obeys(engine, is_drawn ? NULL : "a target was presented before it was drawn",
                           error);
}

static bool read_pixels(void *self, seam_resource target, uint8_t *pixels, seam_error *error)
{
    (void)target;
    (void)pixels;
    return seam_mock_obeys(self, "pixels were asked of an adapter that makes none", error);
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
        .set_geometry = seam_mock_set_geometry,
        .free_geometry = seam_mock_free_geometry,
        .set_material = seam_mock_set_material,
        .free_material = seam_mock_free_material,
        .set_target = seam_mock_set_target,
        .free_target = seam_mock_free_target,
        .draw = draw,
        .finish = finish,
        .present = present,
        .read_pixels = read_pixels,
        .move_vertices = seam_mock_move_vertices,
        .set_texture = seam_mock_set_texture,
        .update_texture = seam_mock_update_texture,
        .free_texture = seam_mock_free_texture,
        .composite = composite,
        .set_shader = seam_mock_set_shader,
        .free_shader = seam_mock_free_shader,
    };
    return &adapter;
}
