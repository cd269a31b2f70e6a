// PoolSlot: says when a spawned entity goes back to its pool, by whatever route.
#include "components/library.h"

#define COMPONENT seam_pool_slot

static const char *const prefixes[] = {"none", "pool", "entityPool", NULL};

static const seam_field fields[] = {
    {SEAM_ROW(pool, "pool", STRING), .help = "Live state: its pool's name"},
    {SEAM_ROW(events, "events", ENUM), .choices = prefixes,
     .help = "Live state: the prefix under which it was spawned"},
    {SEAM_ROW(spawner_id, "spawnerId", ENTITY), .help = "Live state: who asked for it"},
    {SEAM_ROW(recipe, "recipe", STRING), .help = "Live state: the entity that built its pool"},
};

static const seam_pool_slot defaults = {0};

const seam_type seam_pool_slot_type = {
    SEAM_TYPE(seam_pool_slot, "PoolSlot", fields),
    .defaults = &defaults,
    .help = "Given to each entity of a Pool or an EntityPool",
};

enum {
    RELEASED,
    ENTITY_RELEASED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [RELEASED] = {"pool.released", &seam_spawn_payload_type, "If it came of pool.spawn"},
    [ENTITY_RELEASED] = {"entityPool.released", &seam_spawn_payload_type,
                         "If it came of entityPool.spawn"},
};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    const seam_pool_slot *slot =
        seam_entity_get(seam_system_world(system), entity, &seam_pool_slot_type);
    if (slot != NULL && slot->events != SEAM_POOL_EVENTS_NONE) {
        seam_arcade_emit(system, slot->events == SEAM_POOL_EVENTS_POOL ? RELEASED : ENTITY_RELEASED,
                         entity, &(seam_spawn_payload){slot->pool, .spawner_id = slot->spawner_id});
    }
}

static const seam_system_desc pool_slot_system = {
    .name = "PoolSlot",
    .query.terms = {{&seam_pool_slot_type}},
    .entity_removed = entity_removed,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_pool_slot *slot = value;
    if (slot->pool == NULL) {
        seam_check_warn(check, NULL,
                        "it does nothing here: a Pool or an EntityPool gives it to its slots");
    }
}

const seam_registration seam_pool_slot_registration = {
    &seam_pool_slot_type, {&pool_slot_system}, .emits = emits, .check = check_value};
