#include "ecs/world.h"
#include "events/internal.h"

#include <stdio.h>

static const seam_field name_fields[] = {
    {SEAM_FIELD(seam_name_payload, name, "name", SEAM_KIND_STRING)},
};
const seam_type seam_name_payload_type = {SEAM_TYPE(seam_name_payload, "Name", name_fields)};

static const seam_field number_fields[] = {
    {SEAM_FIELD(seam_number_payload, value, "value", SEAM_KIND_DOUBLE)},
};
const seam_type seam_number_payload_type = {
    SEAM_TYPE(seam_number_payload, "Number", number_fields)};

static const struct {
    const char *name;
    const seam_type *payload;
} definitions[SEAM_ANNOUNCEMENT_COUNT] = {
    [SEAM_ENTITY_CREATED] = {"world.entity.created"},
    [SEAM_ENTITY_DESTROYED] = {"entity.destroyed"},
    [SEAM_ENTITY_REMOVED] = {"world.entity.removed"},
    [SEAM_ENTITY_ACTIVATED] = {"entity.activated"},
    [SEAM_ENTITY_DEACTIVATED] = {"entity.deactivated"},
    [SEAM_COMPONENT_ADDED] = {"entity.component.added", &seam_name_payload_type},
    [SEAM_COMPONENT_SET] = {"entity.component.set", &seam_name_payload_type},
    [SEAM_COMPONENT_REMOVING] = {"entity.component.removing", &seam_name_payload_type},
    [SEAM_COMPONENT_REMOVED] = {"entity.component.removed", &seam_name_payload_type},
    [SEAM_TAG_ADDED] = {"entity.tag.added", &seam_name_payload_type},
    [SEAM_TAG_REMOVED] = {"entity.tag.removed", &seam_name_payload_type},
    [SEAM_SYSTEM_ADDED] = {"world.system.added", &seam_name_payload_type},
    [SEAM_SYSTEM_REMOVED] = {"world.system.removed", &seam_name_payload_type},
    [SEAM_WORLD_INITIALIZED] = {"world.initialized"},
    [SEAM_WORLD_SHUTDOWN] = {"world.shutdown"},
    [SEAM_WORLD_PAUSED] = {"world.paused"},
    [SEAM_WORLD_RESUMED] = {"world.resumed"},
    [SEAM_WORLD_TIME_SCALE] = {"world.timeScale", &seam_number_payload_type},
    [SEAM_UPDATE_START] = {"world.update.start", &seam_number_payload_type},
    [SEAM_UPDATE_END] = {"world.update.end", &seam_number_payload_type},
};

bool seam_world_define_announcements(seam_world *world)
{
    for (uint32_t i = 0; i < SEAM_ANNOUNCEMENT_COUNT; i++) {
        world->events[i] = seam_bus_define(world->bus, definitions[i].name, definitions[i].payload);
        if (world->events[i].id == 0) {
            return false;
        }
    }
    return true;
}

bool seam_world_announces_entities(const seam_world *world)
{
    for (uint32_t i = 0; i < SEAM_ENTITY_ANNOUNCEMENT_COUNT; i++) {
        if (seam_bus_is_heard(world->bus, world->events[i])) {
            return true;
        }
    }
    return false;
}

static void announce(seam_world *world, seam_announcement what, seam_entity entity,
                     const void *payload)
{
    const seam_event event = world->events[what];
    if (!seam_bus_is_heard(world->bus, event)) {
        return;
    }
    // Settling bounds the changes of structure. Any other could be made again and again by its own
    // listener, so it needs the bus's limits.
    if (what < SEAM_ENTITY_ANNOUNCEMENT_COUNT && what != SEAM_COMPONENT_SET) {
        seam_bus_announce(world->bus, &(seam_message){event, entity, payload, world->bus});
    } else {
        seam_bus_emit_now(world->bus, event, entity, payload);
    }
}

void seam_world_announce(seam_world *world, seam_announcement what, seam_entity entity,
                         const char *name)
{
    announce(world, what, entity, name != NULL ? &(seam_name_payload){name} : NULL);
}

void seam_world_announce_number(seam_world *world, seam_announcement what, double value)
{
    announce(world, what, (seam_entity){0}, &(seam_number_payload){value});
}

void seam_world_announce_switch(seam_world *world, const char *family, const char *name,
                                seam_entity entity, bool enabled)
{
    char event_name[256];
    snprintf(event_name, sizeof event_name, "%s.%s.%s", family, name,
             enabled ? "enabled" : "disabled");
    const seam_event event = seam_bus_find(world->bus, event_name);
    if (event.id != 0) {
        seam_bus_emit_now(world->bus, event, entity, NULL);
    }
}
