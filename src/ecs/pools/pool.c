// Handing pool slots out and taking them back.
#include "ecs/pools/pool.h"

// ---- Lists of members ----

void seam_pool_append(seam_pool_state *pool, seam_pool_member *member, bool parked)
{
    seam_member_list *list = parked ? &pool->parked : &pool->live;
    const uint32_t link = (uint32_t)(member - pool->members) + 1;
    member->parked = parked;
    member->previous = list->last;
    member->next = 0;
    if (list->last != 0) {
        pool->members[list->last - 1].next = link;
    } else {
        list->first = link;
    }
    list->last = link;
    list->count++;
}

static void move_to_end(seam_pool_state *pool, seam_pool_member *member, bool parked)
{
    seam_member_list *list = member->parked ? &pool->parked : &pool->live;
    const uint32_t previous = member->previous;
    const uint32_t next = member->next;
    if (previous != 0) {
        pool->members[previous - 1].next = next;
    } else {
        list->first = next;
    }
    if (next != 0) {
        pool->members[next - 1].previous = previous;
    } else {
        list->last = previous;
    }
    list->count--;
    seam_pool_append(pool, member, parked);
}

// ---- Handles ----

seam_pool seam_pool_handle(const seam_world *world, uint32_t index)
{
    return (seam_pool){(uint64_t)world->pools[index]->generation << 32 | (index + 1)};
}

seam_pool_state *seam_pool_state_of(const seam_world *world, seam_pool pool)
{
    const uint32_t index = (uint32_t)pool.id - 1;
    const bool exists = index < world->pool_count && world->pools[index]->in_use &&
                        seam_pool_handle(world, index).id == pool.id;
    return exists ? world->pools[index] : NULL;
}

seam_pool seam_pool_find(const seam_world *world, const char *name)
{
    const uint32_t number =
        name != NULL ? seam_index_map_get(&world->pools_by_name, seam_text_key(name)) : 0;
    return number != 0 ? seam_pool_handle(world, number - 1) : (seam_pool){0};
}

seam_pool seam_entity_pool(const seam_world *world, seam_entity entity)
{
    const seam_place place = seam_world_locate_readable(world, entity);
    if (place.page == NULL || !seam_place_is_pooled(place)) {
        return (seam_pool){0};
    }
    return seam_pool_handle(world, place.page->pool_places[place.row].pool - 1);
}

uint32_t seam_pool_live_count(const seam_world *world, seam_pool pool)
{
    const seam_pool_state *state = seam_pool_state_of(world, pool);
    return state != NULL ? state->live.count : 0;
}

seam_pool seam_world_next_pool(const seam_world *world, uint32_t *cursor)
{
    while (*cursor < world->pool_count) {
        if (world->pools[(*cursor)++]->in_use) {
            return seam_pool_handle(world, *cursor - 1);
        }
    }
    return (seam_pool){0};
}

const seam_pool_desc *seam_pool_describe(const seam_world *world, seam_pool pool)
{
    const seam_pool_state *state = seam_pool_state_of(world, pool);
    return state != NULL ? &state->desc : NULL;
}

const seam_entity_desc *seam_pool_blueprint(const seam_world *world, seam_pool pool)
{
    const seam_pool_desc *desc = seam_pool_describe(world, pool);
    return desc != NULL ? &desc->blueprint : NULL;
}

uint32_t seam_pool_list(const seam_world *world, seam_pool pool, bool parked, seam_entity *slots)
{
    const seam_pool_state *state = seam_pool_state_of(world, pool);
    uint32_t count = 0;
    for (uint32_t link = parked ? state->parked.first : state->live.first; link != 0;
         link = state->members[link - 1].next) {
        slots[count++] = seam_place_entity(seam_world_slot(world, state->members[link - 1].slot));
    }
    return count;
}

// ---- Releasing ----

/// Flips the bits alone, so that no hook can run while the tree is being walked.
static void set_active_quietly(seam_world *world, seam_place place, bool active)
{
    seam_column *column = seam_store_open_column(world, world->inactive, place.page);
    if (column == NULL || seam_rows_has(&column->present, place.row) != active) {
        return;
    }
    const bool undoes_a_change = seam_rows_has(&column->unsettled, place.row);
    seam_rows_fill(&column->present, place.row, place.row + 1, !active);
    seam_rows_fill(&column->unsettled, place.row, place.row + 1, !undoes_a_change);
    seam_world_queue(world, place);
}

/// Descendants that are slots themselves go back to their own pools, and so leave the tree.
static void deactivate_tree(seam_world *world, seam_place root)
{
    set_active_quietly(world, root, false);
    seam_place place = root;
    for (;;) {
        const seam_place next = seam_world_next_descendant(world, root, place);
        if (next.page == NULL) {
            return;
        }
        if (seam_place_is_pooled(next)) {
            seam_world_park(world, next);
        } else {
            set_active_quietly(world, next, false);
            place = next;
        }
    }
}

static void activate_tree(seam_world *world, seam_place root)
{
    for (seam_place place = root; place.page != NULL;
         place = seam_world_next_descendant(world, root, place)) {
        set_active_quietly(world, place, true);
    }
}

void seam_world_park(seam_world *world, seam_place place)
{
    seam_pool_member *member = seam_place_member(world, place);
    seam_world_leave_parent(world, place);
    if (!member->parked) {
        move_to_end(world->pools[place.page->pool_places[place.row].pool - 1], member, true);
    }
    deactivate_tree(world, place);
    member->released = true;
    seam_rows_remove(&place.page->alive, place.row);
    world->entity_count--;
    seam_world_queue(world, place);
}

void seam_world_finish_parking(seam_world *world, seam_place place)
{
    seam_bus_forget_entity(world->bus, seam_place_entity(place));
    seam_place_next_generation(place);
    seam_rows_add(&place.page->alive, place.row);
    world->entity_count++;
    seam_change_log_add(&world->changes, seam_place_slot(place));
    seam_place_member(world, place)->released = false;
}

bool seam_pool_release(seam_world *world, seam_entity entity)
{
    const seam_place place = seam_world_locate(world, entity);
    const seam_pool_member *member = place.page != NULL ? seam_place_member(world, place) : NULL;
    return member != NULL && !member->parked && seam_entity_destroy(world, entity);
}

// ---- Acquiring ----

static seam_pool_member *choose_member(const seam_pool_state *pool)
{
    for (uint32_t link = pool->parked.last; link != 0; link = pool->members[link - 1].previous) {
        if (pool->members[link - 1].busy == 0) {
            return &pool->members[link - 1];
        }
    }
    for (uint32_t link = pool->live.first; link != 0; link = pool->members[link - 1].next) {
        if (pool->members[link - 1].busy == 0) {
            return &pool->members[link - 1];
        }
    }
    return NULL;
}

/// Any callback on the way may release the slot or destroy the pool, which ends the attempt.
static seam_entity hand_out(seam_world *world, seam_pool_state *pool, seam_pool_member *member,
                            const void *data)
{
    const seam_place place = seam_world_slot(world, member->slot);
    if (!member->parked) {
        seam_world_park(world, place);
    }
    if (member->released) {
        seam_world_settle(world, place);
    }
    if (!pool->in_use || member->released) {
        return (seam_entity){0};
    }
    const seam_entity entity = seam_place_entity(place);
    move_to_end(pool, member, false);
    if (!seam_blueprint_restore(world, &pool->desc.blueprint, entity) ||
        !seam_pool_copy_original(world, pool->desc.original, entity)) {
        seam_entity_destroy(world, entity);
    } else if (pool->desc.reset != NULL) {
        pool->desc.reset(pool->desc.user, world, entity, data);
    }
    if (!seam_entity_is_alive(world, entity)) {
        return (seam_entity){0};
    }
    activate_tree(world, place);
    return entity;
}

seam_entity seam_pool_acquire(seam_world *world, seam_pool pool, const void *data)
{
    if (!seam_world_may_change(world, "acquire from a pool")) {
        return (seam_entity){0};
    }
    seam_pool_state *state = seam_pool_state_of(world, pool);
    if (state == NULL) {
        seam_world_fail(world, SEAM_ERROR_STALE,
                        "cannot acquire from a pool that is gone, or that was not found");
        return (seam_entity){0};
    }
    seam_pool_member *member = choose_member(state);
    if (member == NULL) {
        return (seam_entity){0};
    }
    seam_world_hold(world);
    state->calls++;
    member->busy++;
    const seam_entity entity = hand_out(world, state, member, data);
    member->busy--;
    state->calls--;
    seam_world_let_go(world);
    return entity;
}
