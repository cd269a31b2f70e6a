// Reading and restoring what a saved game holds of a world besides its entities.
#include "ecs/storage/page.h"

enum {
    /// The last hooks of entities may spawn others, which must go too.
    MOST_ROUNDS_OF_CLEARING = 8
};

seam_moment seam_world_get_moment(const seam_world *world)
{
    const seam_clock *clock = &world->clock;
    return (seam_moment){clock->step + world->stepping, clock->game_seconds, clock->time_scale,
                         world->was_told_to_pause,      world->seed,         world->random};
}

void seam_world_set_moment(seam_world *world, const seam_moment *moment)
{
    seam_world_set_paused(world, moment->paused);
    seam_world_set_time_scale(world, moment->time_scale);
    // A step that is under way will still count itself.
    world->clock.step = moment->step - world->stepping;
    seam_timers_delay(&world->timers, moment->game_seconds - world->clock.game_seconds);
    world->clock.game_seconds = moment->game_seconds;
    world->seed = moment->seed;
    world->random = moment->random;
}

uint32_t seam_world_used_pages(const seam_world *world)
{
    return world->used_page_count;
}

uint64_t seam_world_page_signature(const seam_world *world, uint32_t number)
{
    return world->groups[world->pages[number]->group].signature;
}

const seam_type *seam_world_next_used_type(const seam_world *world, uint32_t *cursor)
{
    while (*cursor < world->store_count) {
        const seam_store *store = world->stores[(*cursor)++];
        if (store->desc.type != NULL && seam_store_holds_values(store)) {
            return store->desc.type;
        }
    }
    return NULL;
}

bool seam_world_restore_page(seam_world *world, uint64_t signature)
{
    uint16_t group = 0;
    return seam_world_find_group(world, signature, SEAM_MAX_GROUPS, &group) &&
           seam_world_add_page(world, group) != NULL;
}

bool seam_world_begin_restoring(seam_world *world, uint32_t page_count)
{
    if (!seam_world_may_change(world, "restore a saved game")) {
        return false;
    }
    if (world->holds != 0) {
        return seam_world_fail(world, SEAM_ERROR_ARGUMENT,
                               "a saved game cannot be restored inside a loop, hook or batch");
    }
    if (!seam_world_reserve_pages(world, page_count)) {
        return false;
    }
    world->restoring = true;
    for (uint32_t round = 0; round < MOST_ROUNDS_OF_CLEARING; round++) {
        seam_world_clear(world);
        if (world->entity_count == 0) {
            seam_timers_clear(&world->timers, true);
            return true;
        }
    }
    world->restoring = false;
    return seam_world_fail(world, SEAM_ERROR_LIMIT,
                           "hooks keep spawning while the world is emptied for a saved game");
}

void seam_world_end_restoring(seam_world *world)
{
    world->restoring = false;
}

bool seam_world_is_restoring(const seam_world *world)
{
    return world->restoring;
}
