// The inside of pools.
#ifndef SEAM_ECS_INTERNAL_POOL_H
#define SEAM_ECS_INTERNAL_POOL_H

#include "ecs/world.h"

/// Links hold a member's index plus 1, or 0 for none.
typedef struct seam_pool_member {
    uint32_t slot;
    uint32_t previous, next;
    bool parked;
    bool released; ///< Parked, but still waiting to be settled under its old id.
    uint32_t busy; ///< Its hooks or its `reset` are running, so it cannot be handed out.
} seam_pool_member;

typedef struct seam_member_list {
    uint32_t first, last;
    uint32_t count;
} seam_member_list;

/// It is never freed before the world, only emptied and used again, so a callback that destroys
/// its own pool leaves nothing dangling but the members.
struct seam_pool_state {
    bool in_use;
    bool is_from_file;
    uint32_t generation;
    uint32_t namesake; ///< The index plus 1 of the pool that it replaces or is replaced by, or 0.
    uint32_t calls;    ///< Functions of this pool that are in the middle of a callback.
    seam_pool_desc desc;
    seam_arena arena; ///< Holds the members and all that `desc` points to.
    seam_pool_member *members;
    uint32_t member_count;
    seam_member_list live, parked; ///< Oldest first.
};

static inline bool seam_place_is_pooled(seam_place place)
{
    return place.page->pool_places != NULL && place.page->pool_places[place.row].pool != 0;
}

/// NULL for an entity that is in no pool.
static inline seam_pool_member *seam_place_member(const seam_world *world, seam_place place)
{
    if (!seam_place_is_pooled(place)) {
        return NULL;
    }
    const seam_pool_place *within = &place.page->pool_places[place.row];
    return &world->pools[within->pool - 1]->members[within->member];
}

static inline bool seam_place_is_released(const seam_world *world, seam_place place)
{
    const seam_pool_member *member = seam_place_member(world, place);
    return member != NULL && member->released;
}

static inline void seam_place_set_busy(const seam_world *world, seam_place place, bool busy)
{
    seam_pool_member *member = seam_place_member(world, place);
    if (member != NULL && (busy || member->busy != 0)) {
        member->busy = busy ? member->busy + 1 : member->busy - 1;
    }
}

seam_pool seam_pool_handle(const seam_world *world, uint32_t index);

/// NULL for a pool that is gone.
seam_pool_state *seam_pool_state_of(const seam_world *world, seam_pool pool);

/// Puts a member that is on neither list at the end of one.
void seam_pool_append(seam_pool_state *pool, seam_pool_member *member, bool parked);

/// Takes a living pool slot out of use and away from its parent, and kills its id. Needs a hold.
void seam_world_park(seam_world *world, seam_place place);

/// Ends the settling of a released slot: it comes back to life, under its next id.
void seam_world_finish_parking(seam_world *world, seam_place place);

/// Gives a slot the descendants and flags of a pool's `original`, if that lives. Needs a hold.
bool seam_pool_copy_original(seam_world *world, seam_entity original, seam_entity slot);

/// A deep copy of a value, or of the defaults. NULL when memory has run out.
void *seam_arena_copy_value(seam_arena *arena, const seam_type *type, const void *value);

/// Gives an entity the blueprint's values and exactly its tags. What already agrees is not copied
/// again, so this seldom allocates. Needs a hold.
bool seam_blueprint_restore(seam_world *world, const seam_entity_desc *blueprint,
                            seam_entity entity);

/// Does that for one component's value, allocating only for the strings and lists that differ.
bool seam_blueprint_restore_component(seam_world *world, seam_entity entity,
                                      seam_component_value original);

/// Destroys every pool. Needs a hold.
void seam_world_dissolve_pools(seam_world *world);
void seam_world_release_pools(seam_world *world);

#endif
