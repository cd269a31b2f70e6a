// The systems that scenes call for, and which of them the loader added itself.
#include "scene/live/carry.h"

#include <string.h>

static bool is_called_for(const seam_live_scene *live, const char *name)
{
    for (uint32_t i = 0; i < live->instance.system_count; i++) {
        if (strcmp(live->systems[i]->name, name) == 0) {
            return true;
        }
    }
    return false;
}

static uint32_t system_count_of(const seam_registration *registration)
{
    uint32_t count = 0;
    while (count < SEAM_MAX_COMPONENT_SYSTEMS && registration->systems[count] != NULL) {
        count++;
    }
    return count;
}

bool seam_systems_list(seam_loader *loader, seam_live_scene *live)
{
    const seam_scene *scene = live->scene;
    live->systems = seam_allocate(&loader->context.allocator, scene->registration_count,
                                  SEAM_MAX_COMPONENT_SYSTEMS * sizeof *live->systems);
    if (live->systems == NULL) {
        return seam_loader_out_of_memory(loader);
    }
    live->instance.systems = live->systems;
    for (uint32_t i = 0; i < scene->registration_count; i++) {
        const seam_registration *registration = &loader->registrations[scene->registrations[i]];
        for (uint32_t j = 0; j < system_count_of(registration); j++) {
            if (!is_called_for(live, registration->systems[j]->name)) {
                live->systems[live->instance.system_count++] = registration->systems[j];
            }
        }
    }
    return true;
}

/// Notes a system or sync that the world lacks, which the loader is about to add.
static bool expect_system(seam_loader *loader, const char *name, const char *component)
{
    if (seam_system_find(loader->world, name) != NULL) {
        return true;
    }
    if (!seam_reserve(&loader->context.allocator, &loader->systems, &loader->system_capacity,
                      loader->system_count + 1, sizeof *loader->systems)) {
        return seam_loader_out_of_memory(loader);
    }
    loader->systems[loader->system_count++] = (seam_added_system){name, component};
    return true;
}

/// It takes a copy, because a system may register components as it starts.
static bool start_component(seam_loader *loader, seam_registration component)
{
    const char *name = component.type->name;
    for (uint32_t i = 0; i < system_count_of(&component); i++) {
        if (!expect_system(loader, component.systems[i]->name, name)) {
            return false;
        }
    }
    return (component.sync == NULL || expect_system(loader, component.sync->name, name)) &&
           (seam_component_start(loader->world, &component) || seam_loader_world_failed(loader));
}

static bool define_events(seam_loader *loader, const seam_scene *scene)
{
    seam_bus *bus = seam_world_bus(loader->world);
    for (uint32_t i = 0; i < scene->event_count; i++) {
        if (seam_bus_find(bus, scene->events[i]).id == 0 &&
            seam_bus_define(bus, scene->events[i], NULL).id == 0) {
            loader->error = *seam_bus_error(bus);
            return false;
        }
    }
    return true;
}

bool seam_systems_add(seam_loader *loader, const seam_live_scene *live)
{
    for (uint32_t i = 0; !live->skips_systems && i < live->scene->registration_count; i++) {
        if (!start_component(loader, loader->registrations[live->scene->registrations[i]])) {
            return false;
        }
    }
    return define_events(loader, live->scene);
}

static void remove_system(seam_loader *loader, uint32_t index)
{
    seam_system *system = seam_system_find(loader->world, loader->systems[index].name);
    loader->system_count--;
    memmove(&loader->systems[index], &loader->systems[index + 1],
            (loader->system_count - index) * sizeof *loader->systems);
    if (system != NULL) {
        seam_system_remove(system);
    }
}

void seam_systems_withdraw(seam_loader *loader, uint32_t first)
{
    while (loader->system_count > first) {
        remove_system(loader, loader->system_count - 1);
    }
}

static bool is_sync_of(const seam_loader *loader, const seam_scene *scene, const char *name)
{
    for (uint32_t i = 0; i < scene->registration_count; i++) {
        const seam_sync_desc *sync = loader->registrations[scene->registrations[i]].sync;
        if (sync != NULL && strcmp(sync->name, name) == 0) {
            return true;
        }
    }
    return false;
}

void seam_systems_remove_others(seam_loader *loader, const seam_live_scene *live,
                                const seam_carry *carry)
{
    for (uint32_t i = loader->system_count; i-- > 0;) {
        const char *name = loader->systems[i].name;
        if (!is_called_for(live, name) && !is_sync_of(loader, live->scene, name) &&
            !seam_carry_has_component(carry, loader->systems[i].component)) {
            remove_system(loader, i);
        }
    }
}

void seam_systems_announce(seam_loader *loader, uint32_t first)
{
    for (uint32_t i = first; i < loader->system_count; i++) {
        const seam_scene_part_payload payload = {.component_type = loader->systems[i].component,
                                                 .system_name = loader->systems[i].name};
        seam_loader_emit(loader, SEAM_SCENE_SYSTEM_CREATED, (seam_entity){0}, &payload);
    }
}
