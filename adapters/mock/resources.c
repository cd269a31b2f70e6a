// The copies that the mock adapter keeps of geometries, textures, materials and targets.
#include "mock.h"

#include <string.h>

mock_resource *seam_mock_find(const mock_engine *engine, mock_kind kind, seam_resource id)
{
    if (engine == NULL || id >= engine->tables[kind].count) {
        return NULL;
    }
    mock_resource *resource = &engine->tables[kind].items[id];
    return resource->is_live ? resource : NULL;
}

/// The live resource under `id`, with `size` bytes of memory. On failure nothing changes.
static mock_resource *claim(mock_engine *engine, mock_kind kind, seam_resource id, size_t size,
                            seam_error *error)
{
    mock_table *table = &engine->tables[kind];
    if (!seam_reserve(&engine->context.allocator, &table->items, &table->capacity, (size_t)id + 1,
                      sizeof *table->items)) {
        seam_mock_out_of_memory(error);
        return NULL;
    }
    while (table->count <= id) {
        table->items[table->count++] = (mock_resource){0};
    }
    mock_resource *resource = &table->items[id];
    if (!seam_mock_make_room(engine, &resource->memory, size, error)) {
        return NULL;
    }
    table->live_count += !resource->is_live;
    resource->is_live = true;
    return resource;
}

static void discard(mock_engine *engine, mock_kind kind, seam_resource id)
{
    mock_resource *resource = seam_mock_find(engine, kind, id);
    if (resource == NULL) {
        seam_mock_obeys(engine, "a resource was freed that does not exist", NULL);
        return;
    }
    seam_free(&engine->context.allocator, resource->memory.bytes);
    memset(resource, 0, sizeof *resource);
    engine->tables[kind].live_count--;
}

// ---- Geometry ----

static size_t geometry_size(const seam_geometry_data *data)
{
    const size_t uv_sets = (data->uvs[0] != NULL) + (data->uvs[1] != NULL);
    const size_t vertex = 2 * sizeof(seam_vec3) + uv_sets * sizeof(seam_vec2) +
                          (data->colors != NULL) * sizeof(seam_rgba) +
                          (data->tangents != NULL) * sizeof(seam_vec4);
    return vertex * data->vertex_count + sizeof(uint32_t) * data->index_count;
}

/// What moves comes first in a geometry's memory. Returns the address just past it.
static char *keep_places(mock_resource *resource, const seam_vertex_data *data)
{
    seam_geometry_data *copy = &resource->geometry;
    const size_t count = copy->vertex_count;
    char *cursor = resource->memory.bytes;
    copy->positions = seam_mock_keep(&cursor, data->positions, count, sizeof(seam_vec3));
    copy->normals = seam_mock_keep(&cursor, data->normals, count, sizeof(seam_vec3));
    copy->tangents = seam_mock_keep(&cursor, data->tangents, count, sizeof(seam_vec4));
    return cursor;
}

bool seam_mock_set_geometry(void *self, seam_resource id, const seam_geometry_data *data,
                            seam_error *error)
{
    mock_engine *engine = self;
    if (!seam_mock_obeys(engine, seam_mock_check_geometry(data), error)) {
        return false;
    }
    mock_resource *resource = claim(engine, MOCK_GEOMETRY, id, geometry_size(data), error);
    if (resource == NULL) {
        return false;
    }
    seam_geometry_data *copy = &resource->geometry;
    *copy = *data;
    const size_t count = data->vertex_count;
    char *cursor =
        keep_places(resource, &(seam_vertex_data){data->positions, data->normals, data->tangents});
    for (uint32_t set = 0; set < SEAM_UV_SETS; set++) {
        copy->uvs[set] = seam_mock_keep(&cursor, data->uvs[set], count, sizeof(seam_vec2));
    }
    copy->colors = seam_mock_keep(&cursor, data->colors, count, sizeof(seam_rgba));
    copy->indices = seam_mock_keep(&cursor, data->indices, data->index_count, sizeof(uint32_t));
    engine->uploads++;
    return true;
}

bool seam_mock_move_vertices(void *self, seam_resource id, const seam_vertex_data *data,
                             seam_error *error)
{
    mock_engine *engine = self;
    mock_resource *resource = seam_mock_find(engine, MOCK_GEOMETRY, id);
    if (!seam_mock_obeys(engine, seam_mock_check_vertices(resource, data), error)) {
        return false;
    }
    keep_places(resource, data);
    engine->uploads++;
    return true;
}

void seam_mock_free_geometry(void *self, seam_resource id)
{
    discard(self, MOCK_GEOMETRY, id);
}

// ---- Textures ----

static size_t level_size(const seam_texture_data *data, uint32_t level)
{
    const size_t width = data->width >> level;
    const size_t height = data->height >> level;
    return 4 * (width > 0 ? width : 1) * (height > 0 ? height : 1);
}

bool seam_mock_set_texture(void *self, seam_resource id, const seam_texture_data *data,
                           seam_error *error)
{
    mock_engine *engine = self;
    if (!seam_mock_obeys(engine, seam_mock_check_texture(data), error)) {
        return false;
    }
    size_t size = 0;
    for (uint32_t level = 0; level < data->level_count; level++) {
        size += level_size(data, level);
    }
    mock_resource *resource = claim(engine, MOCK_TEXTURE, id, size, error);
    if (resource == NULL) {
        return false;
    }
    resource->texture =
        (seam_texture_data){data->width, data->height, data->level_count, .srgb = data->srgb};
    char *cursor = resource->memory.bytes;
    for (uint32_t level = 0; level < data->level_count; level++) {
        resource->texture.levels[level] =
            seam_mock_keep(&cursor, data->levels[level], level_size(data, level), 1);
    }
    engine->uploads++;
    return true;
}

bool seam_mock_update_texture(void *self, seam_resource id, seam_pixel_rect area,
                              const uint8_t *pixels, size_t stride, seam_error *error)
{
    mock_engine *engine = self;
    const mock_resource *resource = seam_mock_find(engine, MOCK_TEXTURE, id);
    if (!seam_mock_obeys(engine, seam_mock_check_update(resource, area, pixels, stride), error)) {
        return false;
    }
    for (size_t row = 0; row < area.height; row++) {
        const size_t first = (area.y + row) * resource->texture.width + area.x;
        memcpy(resource->memory.bytes + 4 * first, pixels + row * stride, 4 * (size_t)area.width);
    }
    engine->uploads++;
    return true;
}

void seam_mock_free_texture(void *self, seam_resource id)
{
    const mock_resource *resource = seam_mock_find(self, MOCK_TEXTURE, id);
    if (resource != NULL && resource->readers > 0) {
        seam_mock_obeys(self, "a texture was freed before a material that uses it", NULL);
    } else {
        discard(self, MOCK_TEXTURE, id);
    }
}

// ---- Shaders ----

bool seam_mock_set_shader(void *self, seam_resource id, const seam_shader_program *program,
                          seam_error *error)
{
    const bool replaces = seam_mock_find(self, MOCK_SHADER, id) != NULL;
    return seam_mock_obeys(
               self, replaces ? "a shader was replaced" : seam_mock_check_shader(program), error) &&
           claim(self, MOCK_SHADER, id, 0, error) != NULL;
}

void seam_mock_free_shader(void *self, seam_resource id)
{
    const mock_resource *resource = seam_mock_find(self, MOCK_SHADER, id);
    if (resource != NULL && resource->readers > 0) {
        seam_mock_obeys(self, "a shader was freed before a material that uses it", NULL);
    } else {
        discard(self, MOCK_SHADER, id);
    }
}

// ---- Materials and targets ----

static void count_readers(mock_engine *engine, const seam_material_data *material, int change)
{
    for (uint32_t kind = 0; kind < SEAM_MAP_KINDS; kind++) {
        if (material->maps[kind].used) {
            engine->tables[MOCK_TEXTURE].items[material->maps[kind].texture].readers += change;
        }
    }
    for (uint32_t i = 0; i < SEAM_MAX_SHADER_TEXTURES; i++) {
        if (material->shader_maps[i].used) {
            engine->tables[MOCK_TEXTURE].items[material->shader_maps[i].texture].readers += change;
        }
    }
    if (material->has_shader) {
        engine->tables[MOCK_SHADER].items[material->shader].readers += change;
    }
}

bool seam_mock_set_material(void *self, seam_resource id, const seam_material_data *data,
                            seam_error *error)
{
    if (!seam_mock_obeys(self, seam_mock_check_material(self, data), error)) {
        return false;
    }
    const bool replaces = seam_mock_find(self, MOCK_MATERIAL, id) != NULL;
    mock_resource *resource = claim(self, MOCK_MATERIAL, id, 0, error);
    if (resource == NULL) {
        return false;
    }
    if (replaces) {
        count_readers(self, &resource->material, -1);
    }
    resource->material = *data;
    count_readers(self, data, 1);
    return true;
}

void seam_mock_free_material(void *self, seam_resource id)
{
    const mock_resource *resource = seam_mock_find(self, MOCK_MATERIAL, id);
    if (resource != NULL) {
        count_readers(self, &resource->material, -1);
    }
    discard(self, MOCK_MATERIAL, id);
}

bool seam_mock_set_target(void *self, seam_resource id, uint32_t width, uint32_t height,
                          seam_error *error)
{
    const bool fits = width >= 1 && width <= SEAM_MAX_TARGET_SIDE && height >= 1 &&
                      height <= SEAM_MAX_TARGET_SIDE;
    if (!seam_mock_obeys(self, fits ? NULL : "a target's size is out of range", error)) {
        return false;
    }
    mock_resource *resource = claim(self, MOCK_TARGET, id, 0, error);
    if (resource != NULL) {
        resource->target = (mock_target){width, height};
    }
    return resource != NULL;
}

void seam_mock_free_target(void *self, seam_resource id)
{
    discard(self, MOCK_TARGET, id);
}
