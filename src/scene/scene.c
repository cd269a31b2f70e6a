#include "scene/scene.h"

#include "base/internal.h"

#include <string.h>

/// A name slot holds a target, which SEAM_MAX_ENTITIES keeps below this, under some bits of its
/// hash. That makes the table a quarter the size of a seam_index_map, and so far kinder to caches.
static const uint32_t TARGET_MASK = (1U << 24) - 1;

/// How many records early a slot is fetched, so that it is in the cache when its turn comes.
static const uint32_t LOOK_AHEAD = 8;

seam_scene *seam_scene_create(const seam_allocator *allocator)
{
    seam_scene *scene = seam_allocate(allocator, 1, sizeof *scene);
    if (scene != NULL) {
        scene->holders = 1;
        scene->arena = (seam_arena){*allocator, .prefaults = true};
        scene->keys = *(const seam_scene_keys *)seam_scene_keys_type.defaults;
    }
    return scene;
}

seam_scene *seam_scene_hold(seam_scene *scene)
{
    if (scene != NULL) {
        scene->holders++;
    }
    return scene;
}

void seam_scene_release(seam_scene *scene)
{
    if (scene == NULL || --scene->holders != 0) {
        return;
    }
    const seam_allocator allocator = scene->arena.allocator;
    seam_arena_release(&scene->arena);
    seam_free(&allocator, scene->outsiders);
    seam_free(&allocator, scene->events);
    seam_free(&allocator, scene->assets);
    seam_free(&allocator, scene->asset_kinds);
    seam_free(&allocator, scene->registrations);
    seam_free(&allocator, scene->leftovers);
    seam_index_map_release(&scene->leftover_numbers, &allocator);
    seam_free(&allocator, scene);
}

const char *seam_scene_name(const seam_scene *scene)
{
    return scene->name;
}

const char *seam_scene_origin(const seam_scene *scene)
{
    return scene->origin;
}

const seam_scene_info *seam_scene_get_info(const seam_scene *scene)
{
    return &scene->keys.info;
}

uint32_t seam_scene_entity_count(const seam_scene *scene)
{
    return scene->record_count;
}

const char *seam_scene_copy_text(seam_scene *scene, const char *text)
{
    const size_t size = strlen(text) + 1;
    char *copy = seam_arena_take(&scene->arena, size);
    return copy != NULL ? memcpy(copy, text, size) : NULL;
}

// ---- Records ----

bool seam_scene_reserve_records(seam_scene *scene, uint32_t count)
{
    uint32_t slot_count = 2;
    while (slot_count < 2 * count) {
        slot_count *= 2;
    }
    const seam_allocator arena = seam_arena_allocator(&scene->arena);
    scene->name_mask = slot_count - 1;
    scene->name_slots = seam_allocate(&arena, slot_count, sizeof *scene->name_slots);
    scene->records = seam_reallocate(&arena, NULL, count, sizeof *scene->records);
    return scene->name_slots != NULL && scene->records != NULL;
}

/// The slot that holds the name, or the free one where it would go.
static uint32_t *probe(const seam_scene *scene, const char *name, uint32_t *hash_bits)
{
    const uint64_t hash = seam_hash_text(name, strlen(name));
    *hash_bits = (uint32_t)(hash >> 32) & ~TARGET_MASK;
    for (uint32_t i = (uint32_t)hash;; i++) {
        uint32_t *slot = &scene->name_slots[i & scene->name_mask];
        if (*slot == 0 || ((*slot & ~TARGET_MASK) == *hash_bits &&
                           strcmp(scene->records[(*slot & TARGET_MASK) - 1].name, name) == 0)) {
            return slot;
        }
    }
}

uint32_t seam_scene_index_record(seam_scene *scene, uint32_t index)
{
    if (index + LOOK_AHEAD < scene->record_count) {
        const char *coming = scene->records[index + LOOK_AHEAD].name;
        __builtin_prefetch(
            &scene->name_slots[seam_hash_text(coming, strlen(coming)) & scene->name_mask]);
    }
    uint32_t hash_bits = 0;
    uint32_t *slot = probe(scene, scene->records[index].name, &hash_bits);
    if (*slot != 0) {
        return *slot & TARGET_MASK;
    }
    *slot = hash_bits | (index + 1);
    return 0;
}

uint32_t seam_scene_find_record(const seam_scene *scene, const char *name)
{
    uint32_t hash_bits = 0;
    return *probe(scene, name, &hash_bits) & TARGET_MASK;
}

const seam_scene_details *seam_details_of(const seam_scene_record *record)
{
    static const seam_scene_details defaults = {.keys = SEAM_ENTITY_KEYS_DEFAULTS};
    return record->details != NULL ? record->details : &defaults;
}

const void *seam_scene_record_component(const seam_scene_record *record, const seam_type *type)
{
    for (uint32_t i = 0; i < record->component_count; i++) {
        if (record->components[i].type == type) {
            return record->components[i].value;
        }
    }
    return NULL;
}

// ---- Leftovers ----

static seam_index_key leftover_key(const void *address, const void *table)
{
    return (seam_index_key){(uintptr_t)address, (uint32_t)((uintptr_t)table & INT32_MAX)};
}

bool seam_scene_keep_leftover(seam_scene *scene, const void *address, const void *table,
                              const char *text)
{
    const seam_allocator *allocator = &scene->arena.allocator;
    const uint32_t index = scene->leftover_numbers.count;
    if (!seam_reserve(allocator, &scene->leftovers, &scene->leftover_capacity, index + 1,
                      sizeof *scene->leftovers)) {
        return false;
    }
    scene->leftovers[index] = text;
    return seam_index_map_put(&scene->leftover_numbers, leftover_key(address, table), index + 1,
                              allocator);
}

const char *seam_scene_leftover(const seam_scene *scene, const void *address, const void *table)
{
    const uint32_t number =
        seam_index_map_get(&scene->leftover_numbers, leftover_key(address, table));
    return number != 0 ? scene->leftovers[number - 1] : NULL;
}

const char *const *seam_scene_assets(const seam_scene *scene, uint32_t *count)
{
    *count = scene->asset_count;
    return scene->assets;
}

uint32_t seam_scene_asset_kinds(const seam_scene *scene, uint32_t index)
{
    return index < scene->asset_count ? scene->asset_kinds[index] : 0;
}
