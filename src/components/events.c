// How components speak and listen.
#include "components/library.h"

static bool define_all(seam_system *system, const seam_event_info *emits)
{
    seam_event *ids = seam_system_state(system);
    seam_bus *bus = seam_world_bus(seam_system_world(system));
    for (uint32_t i = 0; emits[i].name != NULL; i++) {
        ids[i] = seam_bus_define(bus, emits[i].name, emits[i].payload);
        if (ids[i].id == 0) {
            return false;
        }
    }
    return true;
}

static bool listen_to_all(seam_system *system, const seam_event_info *hears,
                          const seam_listener *listeners)
{
    seam_bus *bus = seam_world_bus(seam_system_world(system));
    for (uint32_t i = 0; hears[i].name != NULL; i++) {
        const seam_event event = seam_bus_define(bus, hears[i].name, hears[i].payload);
        if (event.id == 0 || seam_system_on(system, event, listeners[i]).id == 0) {
            return false;
        }
    }
    return true;
}

bool seam_arcade_start(seam_system *system, const seam_event_info *emits,
                       const seam_event_info *hears, const seam_listener *listeners)
{
    return (emits == NULL || define_all(system, emits)) &&
           (hears == NULL || listen_to_all(system, hears, listeners));
}

void seam_arcade_listen_to(seam_system *system, seam_entity entity, const char *event,
                           seam_listener listener)
{
    seam_world *world = seam_system_world(system);
    if (seam_arcade_same_text(event, NULL)) {
        return;
    }
    const seam_event found = seam_bus_find(seam_world_bus(world), event);
    if (found.id != 0) {
        seam_system_on(system, found, listener);
    } else {
        seam_arcade_warn(world, entity, "there is no event \"%s\"", event);
    }
}

bool seam_arcade_is_event(const seam_system *system, const seam_message *message, const char *name)
{
    return seam_arcade_same_text(
        name, seam_bus_event_name(seam_world_bus(seam_system_world(system)), message->event));
}

void seam_arcade_emit(const seam_system *system, uint32_t index, seam_entity entity,
                      const void *payload)
{
    const seam_event *ids = seam_system_state(system);
    seam_bus_emit(seam_world_bus(seam_system_world(system)), ids[index], entity, payload);
}

void *seam_arcade_addressee(const seam_system *system, const seam_message *message,
                            const seam_type *type)
{
    seam_world *world = seam_system_world(system);
    return seam_entity_is_enabled(world, message->entity, type)
               ? seam_entity_edit(world, message->entity, type)
               : NULL;
}
