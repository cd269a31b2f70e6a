// The events that a world emits about itself. They are for listeners: the world needs none of them.
#ifndef SEAM_ECS_ANNOUNCE_H
#define SEAM_ECS_ANNOUNCE_H

#include <seam/ecs/world.h>

typedef enum seam_announcement {
    SEAM_ENTITY_CREATED,
    SEAM_ENTITY_DESTROYED,
    SEAM_ENTITY_REMOVED,
    SEAM_ENTITY_ACTIVATED,
    SEAM_ENTITY_DEACTIVATED,
    SEAM_COMPONENT_ADDED,
    SEAM_COMPONENT_SET,
    SEAM_COMPONENT_REMOVING,
    SEAM_COMPONENT_REMOVED,
    SEAM_TAG_ADDED,
    SEAM_TAG_REMOVED,
    SEAM_ENTITY_ANNOUNCEMENT_COUNT,

    SEAM_SYSTEM_ADDED = SEAM_ENTITY_ANNOUNCEMENT_COUNT,
    SEAM_SYSTEM_REMOVED,
    SEAM_WORLD_INITIALIZED,
    SEAM_WORLD_SHUTDOWN,
    SEAM_WORLD_PAUSED,
    SEAM_WORLD_RESUMED,
    SEAM_WORLD_TIME_SCALE,
    SEAM_UPDATE_START,
    SEAM_UPDATE_END,
    SEAM_ANNOUNCEMENT_COUNT,
} seam_announcement;

bool seam_world_define_announcements(seam_world *world);

/// Whether anyone listens to the events about entities.
bool seam_world_announces_entities(const seam_world *world);

/// Each delivers at once. `name` is NULL for an event that carries none.
void seam_world_announce(seam_world *world, seam_announcement what, seam_entity entity,
                         const char *name);
void seam_world_announce_number(seam_world *world, seam_announcement what, double value);

/// Emits `<family>.<name>.enabled` or `.disabled`, if somebody has defined that event.
void seam_world_announce_switch(seam_world *world, const char *family, const char *name,
                                seam_entity entity, bool enabled);

#endif
