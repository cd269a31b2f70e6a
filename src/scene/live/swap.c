// Putting new versions of components in place of the old, in a world that goes on.
//
// The world is saved by the old tables and read by the new. So a field that was added has its
// default, one that was moved keeps its value, and no entity is left with a struct of the old size.
#include "ecs/internal.h"
#include "events/internal.h"
#include "scene/live/live.h"
#include "scene/read/relocate.h"

static void remove_systems(seam_world *world, const seam_registration *old)
{
    for (uint32_t i = 0; i < SEAM_MAX_COMPONENT_SYSTEMS && old->systems[i] != NULL; i++) {
        seam_system *system = seam_system_find(world, old->systems[i]->name);
        if (system != NULL) {
            seam_system_remove(system);
        }
    }
    seam_sync_destroy(old->sync != NULL ? seam_sync_find(world, old->sync->name) : NULL);
}

/// An event whose payload has a new table is a new event.
static void retire_events(seam_bus *bus, const seam_event_info *events)
{
    for (const seam_event_info *info = events; info != NULL && info->name != NULL; info++) {
        const seam_event event = seam_bus_find(bus, info->name);
        if (event.id != 0 && seam_bus_event_type(bus, event) != info->payload) {
            seam_bus_retire(bus, event);
        }
    }
}

static void make_way(seam_loader *loader, const seam_registration *next)
{
    const uint32_t number = seam_registry_find(loader, next->type->name);
    if (number != 0) {
        const seam_registration *old = &loader->registrations[number - 1];
        remove_systems(loader->world, old);
        seam_singleton_remove(loader->world, old->type);
        seam_world_yield_name(loader->world, old->type);
        retire_events(seam_world_bus(loader->world), next->emits);
        retire_events(seam_world_bus(loader->world), next->hears);
    }
}

/// The scenes that are kept have values of the old tables. One that is no file is forgotten.
static void read_scenes_again(seam_loader *loader)
{
    const uint32_t count = loader->scene_count;
    for (uint32_t i = count; i-- > 0;) {
        seam_scene *old = loader->scenes[i];
        seam_scene *scene = seam_location_exists(loader, old->origin)
                                ? seam_loader_read_quietly(loader, old->origin)
                                : NULL;
        seam_loader_unload(loader, old->name);
        if (scene != NULL) {
            seam_loader_cache(loader, scene);
        }
        seam_scene_release(scene);
    }
    if (!seam_loader_refresh_level(loader)) {
        seam_loader_set_level(loader, NULL);
    }
}

/// The old code's fields that the new lacks are no news.
static bool restore(seam_loader *loader, const char *origin, const seam_bytes *save)
{
    seam_logger logger = loader->context.logger;
    const bool is_strict = loader->desc.strict;
    loader->context.logger = seam_errors_only(&logger);
    loader->desc.strict = false;
    const bool is_restored =
        seam_loader_restore_input(
            loader, &(seam_scene_input){origin, save->data, save->size, true}) != NULL;
    loader->context.logger = logger;
    loader->desc.strict = is_strict;
    return is_restored;
}

static bool start_all(seam_loader *loader, const seam_registration *components, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        if (!seam_component_start(loader->world, &components[i])) {
            return seam_loader_world_failed(loader);
        }
    }
    return true;
}

bool seam_loader_swap(seam_loader *loader, const seam_registration *components, uint32_t count)
{
    static const char origin[] = "(the running game)";
    seam_bytes save;
    for (uint32_t i = 0; i < count; i++) {
        if (!seam_registration_check(loader, &components[i])) {
            return false;
        }
    }
    if (!seam_loader_save_text(loader, origin, &(seam_save_desc){.game = true}, &save)) {
        return false;
    }
    seam_world_clear(loader->world);
    for (uint32_t i = 0; i < count; i++) {
        make_way(loader, &components[i]);
    }
    bool is_swapped =
        seam_loader_register_all(loader, components, count) && start_all(loader, components, count);
    read_scenes_again(loader);
    if (!restore(loader, origin, &save)) {
        seam_log(&loader->context.logger, SEAM_SEVERITY_WARNING,
                 "the game's values do not fit the new code, so its level starts again");
        is_swapped &= seam_loader_restart(loader) != NULL;
    }
    seam_free(&loader->context.allocator, save.data);
    return is_swapped;
}
