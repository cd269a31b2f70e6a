// Reading and changing cells, and keeping the changes in saved games.
#include "components/shared.h"
#include "components/tile_map/maps.h"

#include <math.h>

#define COMPONENT seam_tile_payload
static const seam_field payload_fields[] = {
    {SEAM_ROW(layer, "layer", STRING)},
    {SEAM_ROW(x, "x", INT)},
    {SEAM_ROW(y, "y", INT)},
    {SEAM_ROW(tile.id, "id", INT)},
    {SEAM_ROW(tile.flip_x, "flipX", BOOL)},
    {SEAM_ROW(tile.flip_y, "flipY", BOOL)},
    {SEAM_ROW(tile.flip_diagonal, "flipDiagonal", BOOL)},
    {SEAM_ROW(tile.value, "value", INT)},
};
const seam_type seam_tile_payload_type = {
    SEAM_TYPE(seam_tile_payload, "TilePayload", payload_fields)};

static uint32_t pack(const seam_tile *tile)
{
    return ((uint32_t)tile->id & SEAM_CELL_ID) | (tile->flip_x ? SEAM_CELL_FLIP_X : 0) |
           (tile->flip_y ? SEAM_CELL_FLIP_Y : 0) |
           (tile->flip_diagonal ? SEAM_CELL_FLIP_DIAGONAL : 0);
}

static seam_tile unpack(uint32_t cell, int32_t value)
{
    return (seam_tile){(int32_t)(cell & SEAM_CELL_ID), (cell & SEAM_CELL_FLIP_X) != 0,
                       (cell & SEAM_CELL_FLIP_Y) != 0, (cell & SEAM_CELL_FLIP_DIAGONAL) != 0,
                       value};
}

// ---- Changes ----

static seam_index_key key_of(uint32_t changed_layer, int32_t x, int32_t y)
{
    return (seam_index_key){(uint64_t)(uint32_t)x << 32 | (uint32_t)y, changed_layer};
}

uint32_t seam_instance_changed_layer(const seam_map_instance *instance, const char *layer)
{
    for (uint32_t i = 0; i < instance->layer_name_count; i++) {
        if (strcmp(instance->layer_names[i], layer) == 0) {
            return i + 1;
        }
    }
    return 0;
}

const seam_cell_change *seam_instance_change(const seam_map_instance *instance,
                                             uint32_t changed_layer, int32_t x, int32_t y)
{
    const uint32_t number = changed_layer != 0 ? seam_index_map_get(&instance->change_numbers,
                                                                    key_of(changed_layer, x, y))
                                               : 0;
    return number != 0 ? &instance->changes[number - 1] : NULL;
}

/// As seam_instance_changed_layer, but 0 only when memory has run out.
static uint32_t note_layer(seam_map_instance *instance, const char *layer,
                           const seam_allocator *allocator)
{
    const uint32_t known = seam_instance_changed_layer(instance, layer);
    if (known != 0) {
        return known;
    }
    char *name = seam_string_copy(allocator, layer);
    if (name == NULL ||
        !seam_reserve(allocator, &instance->layer_names, &instance->layer_name_capacity,
                      instance->layer_name_count + 1, sizeof name)) {
        seam_free(allocator, name);
        return 0;
    }
    instance->layer_names[instance->layer_name_count++] = name;
    return instance->layer_name_count;
}

static bool note_change(seam_map_instance *instance, const seam_tile_payload *change,
                        const seam_allocator *allocator)
{
    const uint32_t layer = note_layer(instance, change->layer, allocator);
    const seam_index_key key = key_of(layer, change->x, change->y);
    uint32_t number = seam_index_map_get(&instance->change_numbers, key);
    if (number == 0) {
        number = instance->change_count + 1;
        if (layer == 0 ||
            !seam_reserve(allocator, &instance->changes, &instance->change_capacity, number,
                          sizeof *instance->changes) ||
            !seam_index_map_put(&instance->change_numbers, key, number, allocator)) {
            return false;
        }
        instance->change_count++;
    }
    instance->changes[number - 1] = (seam_cell_change){layer - 1, change->x, change->y,
                                                       pack(&change->tile), change->tile.value};
    return true;
}

// ---- Cells ----

typedef struct found_layer {
    seam_map_instance *instance;
    const seam_map_file *file;
    const seam_map_layer *layer;
} found_layer;

static bool find_layer(seam_world *world, seam_entity map, const char *name, found_layer *found)
{
    seam_map_instance *instance = seam_world_loaded_map(world, map);
    if (instance == NULL) {
        return false;
    }
    const seam_map_file *file = &instance->map->file;
    for (uint32_t i = 0; i < file->layer_count; i++) {
        if (file->layers[i].cells != NULL &&
            (name == NULL || strcmp(file->layers[i].name, name) == 0)) {
            *found = (found_layer){instance, file, &file->layers[i]};
            return true;
        }
    }
    seam_suggestion suggestion = {name};
    for (uint32_t i = 0; name != NULL && i < file->layer_count; i++) {
        if (file->layers[i].cells != NULL) {
            seam_suggestion_consider(&suggestion, file->layers[i].name);
        }
    }
    seam_entity_fail(world, map, "its map has no layer of tiles \"%.60s\"%s",
                     name != NULL ? name : "", seam_suggestion_hint(&suggestion).text);
    return false;
}

static bool holds(const seam_map_layer *layer, int32_t x, int32_t y)
{
    return (uint32_t)x - (uint32_t)layer->left < layer->width &&
           (uint32_t)y - (uint32_t)layer->top < layer->height;
}

seam_cell_change seam_instance_cell(const seam_map_instance *instance, const seam_map_layer *layer,
                                    uint32_t changed_layer, int32_t x, int32_t y)
{
    if (!holds(layer, x, y)) {
        return (seam_cell_change){0};
    }
    const seam_cell_change *change = seam_instance_change(instance, changed_layer, x, y);
    const size_t index = (size_t)(y - layer->top) * layer->width + (size_t)(x - layer->left);
    return change != NULL
               ? *change
               : (seam_cell_change){.cell = layer->cells[index],
                                    .value = layer->values != NULL ? layer->values[index] : 0};
}

static seam_tile read_cell(const found_layer *found, int32_t x, int32_t y)
{
    const uint32_t changed_layer = seam_instance_changed_layer(found->instance, found->layer->name);
    const seam_cell_change held =
        seam_instance_cell(found->instance, found->layer, changed_layer, x, y);
    return unpack(held.cell, held.value);
}

static bool is_open(const seam_world *world, const found_layer *found, const seam_tile *tile)
{
    return seam_map_solidity(SEAM_GET(world, found->instance->entity, seam_tile_map), found->file,
                             found->layer, (uint32_t)tile->id, tile->value) == SEAM_TILE_OPEN;
}

bool seam_tile_map_get_tile(seam_world *world, seam_entity map, const char *layer, int32_t x,
                            int32_t y, seam_tile *tile)
{
    found_layer found;
    if (!find_layer(world, map, layer, &found)) {
        return false;
    }
    *tile = read_cell(&found, x, y);
    return true;
}

bool seam_tile_map_set_tile(seam_world *world, seam_entity map, const char *layer, int32_t x,
                            int32_t y, const seam_tile *tile)
{
    found_layer found;
    if (!find_layer(world, map, layer, &found)) {
        return false;
    }
    const seam_tile_payload change = {found.layer->name, x, y,
                                      tile != NULL ? *tile : (seam_tile){0}};
    const seam_tile old = read_cell(&found, x, y);
    if (!holds(found.layer, x, y)) {
        seam_entity_fail(world, map, "the cell (%d, %d) is outside the layer \"%.60s\"", x, y,
                         change.layer);
        return false;
    }
    if (change.tile.id != 0 && !seam_map_file_has_tile(found.file, (uint32_t)change.tile.id)) {
        seam_entity_fail(world, map, "its map has no tile %d", change.tile.id);
        return false;
    }
    if (pack(&old) == pack(&change.tile) && old.value == change.tile.value) {
        return true;
    }
    if (!note_change(found.instance, &change, seam_world_allocator(world))) {
        seam_entity_fail(world, map, "out of memory to change a tile");
        return false;
    }
    if (!is_open(world, &found, &old) || !is_open(world, &found, &change.tile)) {
        found.instance->edition = ++seam_maps_of(world)->editions;
    }
    if (found.instance->views != NULL) {
        found.instance->views[found.layer - found.file->layers].is_current = false;
    }
    SEAM_SYSTEM_EMIT(seam_maps_of(world)->system, "tileMap.changed", map, seam_tile_payload,
                     &change);
    return true;
}

bool seam_tile_map_find_cell(seam_world *world, seam_entity map, const char *layer, seam_vec3 point,
                             int32_t *x, int32_t *y)
{
    found_layer found;
    if (!find_layer(world, map, layer, &found)) {
        return false;
    }
    const seam_transform pose = seam_entity_world_pose(world, map);
    const seam_vec3 local = seam_transform_relative(&pose, &(seam_transform){point}).position;
    const seam_vec2 offset = found.layer->offset;
    const seam_vec2 cell = seam_map_layer_cell_at(
        found.file, found.layer, (seam_vec2){local.x - offset.x, -local.y - offset.y});
    *x = (int32_t)floorf(seam_clamp(cell.x, -SEAM_HUGE, SEAM_HUGE));
    *y = (int32_t)floorf(seam_clamp(cell.y, -SEAM_HUGE, SEAM_HUGE));
    return true;
}

bool seam_tile_map_cell_center(seam_world *world, seam_entity map, const char *layer, int32_t x,
                               int32_t y, seam_vec3 *point)
{
    found_layer found;
    if (!find_layer(world, map, layer, &found)) {
        return false;
    }
    const seam_transform pose = seam_entity_world_pose(world, map);
    const seam_vec2 at = seam_map_layer_place(found.file, found.layer,
                                              (seam_vec2){(float)x + 0.5F, (float)y + 0.5F});
    const seam_vec2 offset = found.layer->offset;
    *point =
        seam_transform_combine(&pose, &(seam_transform){{at.x + offset.x, -at.y - offset.y, 0}})
            .position;
    return true;
}

// ---- Saved games ----

typedef struct kept_map {
    seam_entity entity;
    seam_list changes;
} kept_map;

static const seam_field change_element = {.kind = SEAM_KIND_STRUCT,
                                          .type = &seam_tile_payload_type};
static const seam_field kept_fields[] = {
    {SEAM_FIELD(kept_map, entity, "entity", SEAM_KIND_ENTITY)},
    {SEAM_FIELD(kept_map, changes, "changes", SEAM_KIND_LIST), .element = &change_element},
};
SEAM_LIST_STATE(kept_maps, "TileMap", "maps", kept_map, kept_fields);

static bool capture(seam_world *world, void *state, const seam_allocator *scratch)
{
    seam_maps *maps = seam_maps_of(world);
    const uint32_t count = maps != NULL ? maps->instance_count : 0;
    kept_map *kept = seam_allocate(scratch, count + 1, sizeof *kept);
    seam_list *list = state;
    *list = (seam_list){kept};
    for (uint32_t i = 0; kept != NULL && i < count; i++) {
        const seam_map_instance *instance = maps->instances[i];
        if (instance->change_count == 0 || !seam_instance_is_wanted(maps, instance)) {
            continue;
        }
        seam_tile_payload *changes =
            seam_allocate(scratch, instance->change_count, sizeof *changes);
        if (changes == NULL) {
            return false;
        }
        for (uint32_t j = 0; j < instance->change_count; j++) {
            const seam_cell_change *change = &instance->changes[j];
            changes[j] = (seam_tile_payload){instance->layer_names[change->layer_name], change->x,
                                             change->y, unpack(change->cell, change->value)};
        }
        kept[list->count++] = (kept_map){instance->entity, {changes, instance->change_count}};
    }
    return kept != NULL;
}

/// The changes are kept even while the file cannot be read, so that the next save loses none.
static bool restore(seam_world *world, const void *state)
{
    seam_maps *maps = seam_maps_of(world);
    const seam_list *list = maps != NULL ? state : NULL;
    bool is_whole = true;
    if (maps != NULL) {
        // The loaded entities may have the ids of those that they replace.
        seam_maps_drop_all(maps);
    }
    for (uint32_t i = 0; list != NULL && i < list->count; i++) {
        const kept_map *kept = (const kept_map *)list->items + i;
        const seam_tile_map *component = SEAM_GET(world, kept->entity, seam_tile_map);
        seam_map_instance *instance = seam_maps_instance(maps, kept->entity);
        is_whole &=
            instance != NULL || component == NULL || seam_same_text(component->source, NULL);
        for (uint32_t j = 0; instance != NULL && j < kept->changes.count; j++) {
            const seam_tile_payload *change = (const seam_tile_payload *)kept->changes.items + j;
            is_whole &= change->layer == NULL || note_change(instance, change, maps->allocator);
        }
    }
    return is_whole;
}

const seam_saved_state seam_cell_changes_state = {&kept_maps_type, capture, restore};
