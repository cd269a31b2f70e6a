// What a saved game needs of a world besides its entities.
//
// Loops visit entities in storage order, so a game goes on the same only if each entity is in the
// slot that it had, and each page serves the same group. A save records both.
#ifndef SEAM_ECS_RESTORE_H
#define SEAM_ECS_RESTORE_H

#include "ecs/world.h"

/// Every group may leave one page partly empty.
#define SEAM_MAX_SAVED_PAGES (SEAM_MAX_ENTITIES / SEAM_PAGE_ROWS + SEAM_MAX_GROUPS + 1)

typedef struct seam_moment {
    uint64_t step; ///< The next to begin.
    double game_seconds;
    float time_scale;
    bool paused;
    uint64_t seed;
    seam_random random;
} seam_moment;

seam_moment seam_world_get_moment(const seam_world *world);
void seam_world_set_moment(seam_world *world, const seam_moment *moment);

uint64_t seam_world_page_signature(const seam_world *world, uint32_t number);

/// Empties the world, leaving room for `page_count` pages, and marks it as restoring. It fails,
/// having changed nothing, inside a loop or hook and when memory runs out.
bool seam_world_begin_restoring(seam_world *world, uint32_t page_count);
void seam_world_end_restoring(seam_world *world);

/// In pool_build.c. Makes a pool of `desc->size` entities that exist: first those in use, oldest
/// first, and then the parked ones. Another pool may still have its name. Needs a hold.
seam_pool seam_pool_adopt(seam_world *world, const seam_pool_desc *desc, const seam_entity *members,
                          uint32_t live_count);

/// In entity.c. Spawns in a free slot of a page that is in use.
seam_entity seam_world_spawn_at(seam_world *world, uint32_t slot, const seam_entity_desc *desc);

#endif
