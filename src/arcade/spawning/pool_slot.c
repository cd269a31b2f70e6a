// PoolSlot: says when a spawned entity goes back to its pool, by whatever route.
#include <seam/arcade.h>
#include <seam/components/authoring.h>

#define COMPONENT seam_pool_slot

static const char *const prefixes[] = {"none", "pool", "entityPool", NULL};

static const seam_field fields[] = {
    {SEAM_STATE(pool, "pool", STRING), .help = "The name of the slot's pool."},
    {SEAM_STATE(events, "events", ENUM), .choices = prefixes,
     .help = "The prefix of the event that spawned the slot."},
    {SEAM_STATE(spawner_id, "spawnerId", ENTITY), .help = "The entity that asked for the slot."},
    {SEAM_STATE(recipe, "recipe", STRING), .help = "The name of the entity that built the pool."},
};

static const seam_pool_slot defaults = {0};

const seam_type seam_pool_slot_type = {
    SEAM_TYPE(seam_pool_slot, "PoolSlot", fields),
    .defaults = &defaults,
    .help = "What a Pool or an EntityPool gives to each of its slots. A scene does not write it.",
};

static void entity_removed(seam_system *system, seam_entity entity)
{
    const seam_pool_slot *slot =
        seam_entity_get(seam_system_world(system), entity, &seam_pool_slot_type);
    if (slot != NULL && slot->events != SEAM_POOL_EVENTS_NONE) {
        SEAM_SYSTEM_EMIT(
            system, slot->events == SEAM_POOL_EVENTS_POOL ? "pool.released" : "entityPool.released",
            entity, seam_spawn_payload,
            &(seam_spawn_payload){slot->pool, .spawner_id = slot->spawner_id});
    }
}

static const seam_system_desc pool_slot_system = {
    .name = "PoolSlot",
    .query.terms = {{&seam_pool_slot_type}},
    .entity_removed = entity_removed,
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
    &seam_pool_slot_type,
    {&pool_slot_system},
    SEAM_EMITS({"pool.released", &seam_spawn_payload_type,
                "A slot that came of pool.spawn went back to its pool."},
               {"entityPool.released", &seam_spawn_payload_type,
                "A slot that came of entityPool.spawn went back to its pool."}),
    .check = check_value,
    .area = "spawning",
    .example = SEAM_JSON({"MeshPrimitive": {}, "Pool": {"name": "crate"}}),
};
