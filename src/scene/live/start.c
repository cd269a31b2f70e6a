// Starting a component in a world: its events, its systems and its sync.
#include "ecs/internal.h"
#include "scene/loader.h"

static bool define_events(seam_world *world, const seam_event_info *events)
{
    seam_bus *bus = seam_world_bus(world);
    for (const seam_event_info *info = events; info != NULL && info->name != NULL; info++) {
        const seam_event event = seam_bus_define(bus, info->name, info->payload);
        if (event.id == 0 ||
            (info->fields != NULL && !seam_bus_set_event_fields(bus, event, info->fields))) {
            return false;
        }
    }
    return true;
}

static bool subscribe(seam_system *system, const seam_event_info *events)
{
    const seam_bus *bus = seam_world_bus(seam_system_world(system));
    for (const seam_event_info *info = events; info != NULL && info->name != NULL; info++) {
        if (info->listener != NULL &&
            seam_system_on(system, seam_bus_find(bus, info->name), info->listener).id == 0) {
            return false;
        }
    }
    return true;
}

static bool has_listeners(const seam_event_info *events)
{
    while (events != NULL && events->name != NULL && events->listener == NULL) {
        events++;
    }
    return events != NULL && events->name != NULL;
}

static bool add_systems(seam_world *world, const seam_registration *component)
{
    for (uint32_t i = 0; i < SEAM_MAX_COMPONENT_SYSTEMS && component->systems[i] != NULL; i++) {
        seam_system_desc desc = *component->systems[i];
        desc.query.skip_disabled |= component->skip_disabled;
        if (seam_system_find(world, desc.name) != NULL) {
            continue;
        }
        seam_system *system = seam_system_add(world, &desc);
        if (system == NULL || (i == 0 && !subscribe(system, component->hears))) {
            return false;
        }
    }
    return true;
}

static bool add_sync(seam_world *world, const seam_registration *component)
{
    if (component->sync == NULL || seam_sync_find(world, component->sync->name) != NULL) {
        return true;
    }
    seam_sync_desc desc = *component->sync;
    desc.user = desc.user != NULL ? desc.user : world;
    desc.skip_disabled |= component->skip_disabled;
    return seam_sync_create(world, &desc) != NULL;
}

bool seam_define_events(seam_world *world, const seam_registration *component)
{
    if (define_events(world, component->emits) && define_events(world, component->hears)) {
        return true;
    }
    const seam_error *cause = seam_bus_error(seam_world_bus(world));
    return seam_world_fail(world, cause->code, "component \"%s\": %s", component->type->name,
                           cause->message);
}

bool seam_component_start(seam_world *world, const seam_registration *registration)
{
    if (registration->systems[0] == NULL && has_listeners(registration->hears)) {
        return seam_world_fail(world, SEAM_ERROR_ARGUMENT,
                               "component \"%s\" has listeners, and needs a system to own them",
                               registration->type->name);
    }
    if (has_listeners(registration->emits)) {
        return seam_world_fail(world, SEAM_ERROR_ARGUMENT,
                               "component \"%s\" has a listener in `emits`; move it to `hears`",
                               registration->type->name);
    }
    return seam_define_events(world, registration) && add_systems(world, registration) &&
           add_sync(world, registration);
}

bool seam_world_install(seam_world *world, seam_loader *loader,
                        const seam_registration *const *registrations, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        seam_registration component = *registrations[i];
        component.skip_disabled = true;
        if ((loader != NULL && !seam_loader_register(loader, &component)) ||
            !seam_component_start(world, &component)) {
            return false;
        }
    }
    if (loader != NULL) {
        loader->ready_event_count = seam_bus_event_count(seam_world_bus(world));
    }
    return true;
}
