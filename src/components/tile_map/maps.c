// The cache of map files, and the instance that each entity has of one.
#include "components/tile_map/maps.h"

#include "components/shared.h"

static const seam_service maps_service = {"TileMap"};

seam_maps *seam_maps_of(const seam_world *world)
{
    return seam_service_get(world, &maps_service);
}

// ---- Files ----

static const char *source_of(const seam_cached_map *map)
{
    return strchr(map->cached.location, '\n') + 1;
}

static bool is_named_by(const seam_cached_map *map, const seam_tile_map *component)
{
    const char *level = component->level != NULL ? component->level : "";
    const size_t length = strcspn(level, "\n");
    return strncmp(map->cached.location, level, length) == 0 &&
           map->cached.location[length] == '\n' &&
           seam_same_text(source_of(map), component->source);
}

/// Logs what is wrong with the file, or was left out of it.
static seam_error_code read_file(const seam_maps *maps, seam_cached_map *map, seam_map_file *file)
{
    char level[256];
    (void)snprintf(level, sizeof level, "%.*s", (int)strcspn(map->cached.location, "\n"),
                   map->cached.location);
    const seam_asset_file_desc desc =
        seam_world_asset_desc(maps->world, source_of(map), SEAM_ASSET_MAP);
    seam_error error;
    map->has_failed = !seam_map_file_read(&desc, level, file, &error);
    map->is_pending = map->has_failed && error.code == SEAM_ERROR_PENDING;
    if (map->has_failed) {
        seam_world_report_file(maps->world, &error);
        return error.code;
    }
    for (uint32_t i = 0; i < file->notes.warning_count; i++) {
        seam_world_report_file(maps->world, &file->notes.warnings[i]);
    }
    return SEAM_OK;
}

static bool load_map(void *maps, void *asset)
{
    seam_cached_map *map = asset;
    return read_file(maps, map, &map->file) != SEAM_ERROR_MEMORY;
}

static void release_map(void *maps, void *asset)
{
    seam_cached_map *map = asset;
    seam_map_release_looks(maps, map);
    seam_map_file_release(&map->file);
}

static seam_cached_map *take_map(seam_maps *maps, const seam_tile_map *component)
{
    const char *level = component->level != NULL ? component->level : "";
    seam_text_buffer key = {*maps->allocator};
    seam_text_append_bytes(&key, level, strcspn(level, "\n"));
    seam_text_append(&key, "\n");
    seam_text_append(&key, component->source);
    seam_cached_map *map = !key.failed ? seam_asset_cache_take(&maps->files, key.data) : NULL;
    seam_text_release(&key);
    return map;
}

// ---- Instances ----

static seam_map_instance *add_instance(seam_maps *maps, seam_entity entity,
                                       const seam_tile_map *component)
{
    seam_map_instance *instance = seam_allocate(maps->allocator, 1, sizeof *instance);
    seam_cached_map *map = instance != NULL ? take_map(maps, component) : NULL;
    if (map != NULL &&
        seam_reserve(maps->allocator, &maps->instances, &maps->instance_capacity,
                     maps->instance_count + 1, sizeof *maps->instances) &&
        seam_index_map_put(&maps->instance_numbers, (seam_index_key){entity.id},
                           maps->instance_count + 1, maps->allocator)) {
        *instance = (seam_map_instance){entity, map, .edition = ++maps->editions};
        return maps->instances[maps->instance_count++] = instance;
    }
    if (map != NULL) {
        map->cached.users--;
    }
    seam_free(maps->allocator, instance);
    seam_entity_fail(maps->world, entity, "out of memory for its map");
    return NULL;
}

/// Its file stays until a sweep, so that a restart does not read it again.
static void drop_instance(seam_maps *maps, uint32_t index)
{
    seam_map_instance *instance = maps->instances[index];
    seam_map_instance *last = maps->instances[--maps->instance_count];
    maps->instances[index] = last;
    seam_index_map_put(&maps->instance_numbers, (seam_index_key){last->entity.id}, index + 1,
                       maps->allocator);
    seam_index_map_remove(&maps->instance_numbers, (seam_index_key){instance->entity.id});

    seam_instance_undraw(maps, instance);
    instance->map->cached.users--;
    for (uint32_t i = 0; i < instance->layer_name_count; i++) {
        seam_free(maps->allocator, instance->layer_names[i]);
    }
    seam_index_map_release(&instance->change_numbers, maps->allocator);
    seam_free(maps->allocator, (const void *)instance->layer_names);
    seam_free(maps->allocator, instance->changes);
    seam_free(maps->allocator, instance->has_prefab);
    seam_free(maps->allocator, instance);
}

bool seam_instance_is_wanted(const seam_maps *maps, const seam_map_instance *instance)
{
    const seam_tile_map *component = SEAM_GET(maps->world, instance->entity, seam_tile_map);
    return component != NULL && is_named_by(instance->map, component);
}

seam_map_instance *seam_maps_instance(seam_maps *maps, seam_entity entity)
{
    const seam_tile_map *component = SEAM_GET(maps->world, entity, seam_tile_map);
    if (component == NULL) {
        return NULL;
    }
    const uint32_t number =
        seam_index_map_get(&maps->instance_numbers, (seam_index_key){entity.id});
    if (number != 0 && is_named_by(maps->instances[number - 1]->map, component)) {
        return maps->instances[number - 1];
    }
    if (number != 0) {
        drop_instance(maps, number - 1);
        // The next step then puts the new map's objects in place of the old one's.
        SEAM_EDIT(maps->world, entity, seam_tile_map)->has_spawned = false;
    }
    return !seam_same_text(component->source, NULL) ? add_instance(maps, entity, component) : NULL;
}

seam_map_instance *seam_world_loaded_map(seam_world *world, seam_entity entity)
{
    seam_maps *maps = entity.id != 0 ? seam_maps_of(world) : NULL;
    seam_map_instance *instance = maps != NULL ? seam_maps_instance(maps, entity) : NULL;
    return instance != NULL && instance->map->file.properties != NULL ? instance : NULL;
}

void seam_maps_drop_all(seam_maps *maps)
{
    while (maps->instance_count > 0) {
        drop_instance(maps, maps->instance_count - 1);
    }
}

void seam_maps_sweep(seam_maps *maps)
{
    for (uint32_t i = maps->instance_count; i > 0; i--) {
        if (!seam_entity_has(maps->world, maps->instances[i - 1]->entity, &seam_tile_map_type)) {
            drop_instance(maps, i - 1);
        }
    }
    seam_asset_cache_sweep(&maps->files);
}

// ---- New versions ----

/// A version that is broken leaves the last one in place.
static void reload(seam_maps *maps, seam_cached_map *map)
{
    seam_map_file file;
    if (read_file(maps, map, &file) != SEAM_OK) {
        return;
    }
    seam_map_release_looks(maps, map);
    seam_map_file old = map->file;
    map->file = file;
    // Hooks wait, so that none can add or drop an instance meanwhile.
    seam_world_begin_batch(maps->world);
    for (uint32_t i = 0; i < maps->instance_count; i++) {
        seam_map_instance *instance = maps->instances[i];
        const seam_tile_map *component = SEAM_GET(maps->world, instance->entity, seam_tile_map);
        if (instance->map != map) {
            continue;
        }
        seam_instance_undraw(maps, instance);
        seam_free(maps->allocator, instance->has_prefab);
        instance->has_prefab = NULL;
        instance->is_announced = false;
        instance->edition = ++maps->editions;
        // Without an old version, the objects that are there came from a saved game.
        if (seam_instance_is_wanted(maps, instance) && component->has_spawned &&
            old.properties != NULL) {
            seam_instance_spawn(maps, instance, &old);
        }
    }
    seam_world_end_batch(maps->world);
    seam_map_file_release(&old);
}

void seam_maps_refresh(seam_maps *maps, const char *location)
{
    for (uint32_t i = 0; i < maps->files.count; i++) {
        seam_cached_map *map = (seam_cached_map *)maps->files.assets[i];
        // What a map that failed names is not known.
        if (map->has_failed || strcmp(source_of(map), location) == 0 ||
            seam_asset_notes_name(&map->file.notes, location)) {
            reload(maps, map);
        }
    }
}

// ---- The system's state ----

bool seam_maps_open(seam_system *system)
{
    static const seam_asset_class files = {sizeof(seam_cached_map), load_map, release_map};
    seam_world *world = seam_system_world(system);
    seam_maps *maps = seam_system_state(system);
    *maps = (seam_maps){
        system, world, seam_world_allocator(world), {&files, maps, seam_world_allocator(world)}};
    return seam_service_provide(world, &maps_service, maps);
}

void seam_maps_close(seam_system *system)
{
    seam_maps *maps = seam_system_state(system);
    seam_service_provide(maps->world, &maps_service, NULL);
    seam_maps_drop_all(maps);
    seam_asset_cache_release(&maps->files);
    seam_index_map_release(&maps->instance_numbers, maps->allocator);
    seam_free(maps->allocator, (const void *)maps->instances);
    seam_free(maps->allocator, maps->gathered);
    seam_free(maps->allocator, maps->run);
}
