// The way that each Mesh faces by its travel, in a saved game.
#include "components/library.h"
#include "components/model/model_cache.h"
#include "components/save/keepers.h"

typedef struct kept_facing {
    seam_entity entity;
    float facing;
    seam_mesh_trail trail;
} kept_facing;

#define COMPONENT kept_facing

static const seam_field fields[] = {
    {SEAM_ROW(entity, "entity", ENTITY)},
    {SEAM_ROW(facing, "facing", FLOAT)},
    {SEAM_ROW(trail.is_locked, "locked", BOOL)},
    {SEAM_ROW(trail.last_position, "lastPosition", VEC3),
     .presence = SEAM_PRESENCE(kept_facing, trail.has_last_position)},
};

SEAM_LIST_STATE(facings, "Mesh", "facings", kept_facing, fields);

static bool describe(seam_world *world, seam_entity entity, void *item)
{
    const seam_mesh_source *source = seam_entity_get(world, entity, &seam_mesh_source_type);
    const seam_mesh_trail *trail = seam_entity_get(world, entity, &seam_mesh_trail_type);
    *(kept_facing *)item = (kept_facing){entity, source != NULL ? source->facing : 0, *trail};
    return trail->has_last_position || trail->is_locked;
}

static bool capture(seam_world *world, void *state, seam_arena *arena)
{
    return seam_keep_each(world, &seam_mesh_trail_type, sizeof(kept_facing), describe, state,
                          arena);
}

static bool restore(seam_world *world, const void *state)
{
    const seam_list *list = state;
    for (uint32_t i = 0; list != NULL && i < list->count; i++) {
        const kept_facing *kept = (const kept_facing *)list->items + i;
        // A Mesh gets its trail only once it has its source.
        if (seam_entity_has(world, kept->entity, &seam_mesh_trail_type)) {
            seam_mesh_source *source =
                seam_entity_edit(world, kept->entity, &seam_mesh_source_type);
            source->facing = kept->facing;
            seam_entity_set(world, kept->entity, &seam_mesh_trail_type, &kept->trail);
        }
    }
    return true;
}

const seam_keeper seam_facing_keeper = {&facings_type, capture, restore};
