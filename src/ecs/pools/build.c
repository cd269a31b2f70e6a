// Building and destroying pools.
#include "ecs/pools/pool.h"

#include <stdio.h>

// ---- Destroying ----

/// While a saved game replaces a pool, two have one name. It passes to the one that stays.
static void give_up_name(seam_world *world, const seam_pool_state *pool)
{
    seam_index_map_remove(&world->pools_by_name, seam_text_key(pool->desc.name));
    if (pool->namesake != 0) {
        seam_pool_state *other = world->pools[pool->namesake - 1];
        other->namesake = 0;
        seam_index_map_put(&world->pools_by_name, seam_text_key(other->desc.name), pool->namesake,
                           &world->context.allocator);
    }
}

static void dissolve(seam_world *world, seam_pool_state *pool)
{
    // All leave the pool first, so that one which is the child of another is not parked instead.
    for (uint32_t i = 0; i < pool->member_count; i++) {
        const seam_place place = seam_world_slot(world, pool->members[i].slot);
        place.page->pool_places[place.row].pool = 0;
        if (pool->members[i].released) {
            seam_rows_add(&place.page->alive, place.row);
            world->entity_count++;
        }
    }
    for (uint32_t i = 0; i < pool->member_count; i++) {
        const seam_place place = seam_world_slot(world, pool->members[i].slot);
        if (seam_rows_has(&place.page->alive, place.row)) {
            seam_world_kill(world, place);
        }
    }
    pool->in_use = false;
    world->first_free_pool = 0;
    give_up_name(world, pool);
    pool->generation++;
    if (pool->calls == 0) {
        seam_arena_release(&pool->arena);
    }
}

bool seam_pool_destroy(seam_world *world, seam_pool pool)
{
    seam_pool_state *state = seam_pool_state_of(world, pool);
    if (state == NULL || !seam_world_may_change(world, "destroy a pool")) {
        return false;
    }
    seam_world_hold(world);
    dissolve(world, state);
    seam_world_let_go(world);
    return true;
}

void seam_world_dissolve_pools(seam_world *world)
{
    for (uint32_t i = 0; i < world->pool_count; i++) {
        if (world->pools[i]->in_use) {
            dissolve(world, world->pools[i]);
        }
    }
}

void seam_world_release_pools(seam_world *world)
{
    for (uint32_t i = 0; i < world->pool_count; i++) {
        seam_arena_release(&world->pools[i]->arena);
        seam_free(&world->context.allocator, world->pools[i]);
    }
    seam_free(&world->context.allocator, world->pools);
    seam_index_map_release(&world->pools_by_name, &world->context.allocator);
}

// ---- Building ----

/// The index of a state that is not in use, or the pool count when memory has run out.
static uint32_t reserve_state(seam_world *world)
{
    while (world->first_free_pool < world->pool_count &&
           world->pools[world->first_free_pool]->in_use) {
        world->first_free_pool++;
    }
    for (uint32_t i = world->first_free_pool; i < world->pool_count; i++) {
        if (!world->pools[i]->in_use && world->pools[i]->calls == 0) {
            return i;
        }
    }
    const seam_allocator *allocator = &world->context.allocator;
    seam_pool_state *pool = NULL;
    if (seam_reserve(allocator, &world->pools, &world->pool_capacity, world->pool_count + 1,
                     sizeof(seam_pool_state *))) {
        pool = seam_allocate(allocator, 1, sizeof *pool);
    }
    if (pool == NULL) {
        return world->pool_count;
    }
    pool->arena.allocator = *allocator;
    world->pools[world->pool_count] = pool;
    return world->pool_count++;
}

static bool prepare_state(seam_world *world, uint32_t index, const seam_pool_desc *desc)
{
    seam_pool_state *pool = world->pools[index];
    seam_arena_release(&pool->arena);
    *pool = (seam_pool_state){.generation = pool->generation, .arena = pool->arena, .desc = *desc};
    const seam_allocator arena = seam_arena_allocator(&pool->arena);
    pool->desc.name = seam_string_copy(&arena, desc->name);
    pool->members = seam_arena_take(&pool->arena, desc->size * sizeof *pool->members);
    pool->namesake = seam_index_map_get(&world->pools_by_name, seam_text_key(desc->name));
    pool->in_use = pool->desc.name != NULL && pool->members != NULL &&
                   seam_blueprint_copy(&pool->arena, &desc->blueprint, &pool->desc.blueprint) &&
                   seam_index_map_put(&world->pools_by_name, seam_text_key(pool->desc.name),
                                      index + 1, &world->context.allocator);
    if (pool->in_use && pool->namesake != 0) {
        world->pools[pool->namesake - 1]->namesake = index + 1;
    }
    return pool->in_use;
}

/// Makes a living entity the pool's next member.
static bool enrol(seam_world *world, uint32_t index, seam_entity entity, bool parked)
{
    seam_pool_state *pool = world->pools[index];
    const seam_place place = seam_world_locate(world, entity);
    if (place.page == NULL || seam_store_open_column(world, world->inactive, place.page) == NULL ||
        !seam_page_reserve_side(world, place.page, &place.page->pool_places,
                                sizeof(seam_pool_place))) {
        return false;
    }
    place.page->pool_places[place.row] = (seam_pool_place){index + 1, pool->member_count};
    seam_pool_member *member = &pool->members[pool->member_count++];
    *member = (seam_pool_member){.slot = seam_slot_of(entity)};
    seam_pool_append(pool, member, parked);
    return true;
}

/// Lets systems see a new slot and its descendants while they are active, even inside a loop.
static void introduce(seam_world *world, seam_entity entity)
{
    const seam_place root = seam_world_locate(world, entity);
    seam_place place = root;
    while (place.page != NULL && seam_entity_is_alive(world, entity)) {
        const seam_entity current = seam_place_entity(place);
        const seam_entity parent = seam_entity_parent(world, current);
        seam_world_settle(world, place);
        // A hook that has moved this entity has broken the walk; the rest join when acquired.
        if (!seam_entity_is_alive(world, current) ||
            seam_entity_parent(world, current).id != parent.id) {
            return;
        }
        place = seam_world_next_descendant(world, root, place);
    }
}

static bool build_slot(seam_world *world, uint32_t index, char *name, size_t name_size)
{
    const seam_pool_state *pool = world->pools[index];
    snprintf(name, name_size, "%s-%u", pool->desc.name, pool->member_count);
    const seam_entity_desc *blueprint = &pool->desc.blueprint;
    const seam_entity entity = seam_entity_spawn(
        world, &(seam_entity_desc){blueprint->components, blueprint->component_count,
                                   blueprint->tags, blueprint->tag_count, name});
    if (entity.id == 0) {
        return false;
    }
    const bool built =
        seam_pool_copy_original(world, pool->desc.original, entity) &&
        (pool->desc.build == NULL || pool->desc.build(pool->desc.user, world, entity) ||
         seam_world_fail(world, SEAM_ERROR_UNAVAILABLE, "could not build %s", name));
    if (built) {
        introduce(world, entity);
    }
    if (!built || !pool->in_use || !enrol(world, index, entity, false)) {
        seam_entity_destroy(world, entity);
        return false;
    }
    return seam_entity_destroy(world, entity);
}

static bool build_slots(seam_world *world, uint32_t index)
{
    seam_pool_state *pool = world->pools[index];
    const size_t name_size = strlen(pool->desc.name) + sizeof "-4294967295";
    char *name = seam_arena_take(&pool->arena, name_size);
    bool built = name != NULL || seam_world_out_of_memory(world, "a pool");
    pool->calls++;
    while (built && pool->member_count < pool->desc.size) {
        built = build_slot(world, index, name, name_size);
    }
    pool->calls--;
    if (!built && pool->in_use) {
        dissolve(world, pool);
    }
    return built;
}

static bool check_desc(seam_world *world, const seam_pool_desc *desc)
{
    if (desc == NULL || desc->name == NULL) {
        return seam_world_fail(world, SEAM_ERROR_ARGUMENT, "a pool needs a name");
    }
    return desc->size <= SEAM_MAX_ENTITIES - world->entity_count ||
           seam_world_fail(world, SEAM_ERROR_LIMIT,
                           "a pool of %u for \"%s\" would pass the limit of %d entities",
                           desc->size, desc->name, SEAM_MAX_ENTITIES);
}

/// The index of a new pool with no members, or the pool count after a failure.
static uint32_t open_pool(seam_world *world, const seam_pool_desc *desc)
{
    const uint32_t index = reserve_state(world);
    if (index == world->pool_count || !prepare_state(world, index, desc)) {
        seam_world_out_of_memory(world, "a pool");
        return world->pool_count;
    }
    return index;
}

seam_pool seam_pool_adopt(seam_world *world, const seam_pool_desc *desc, const seam_entity *members,
                          uint32_t live_count)
{
    const uint32_t index = open_pool(world, desc);
    if (index == world->pool_count) {
        return (seam_pool){0};
    }
    world->pools[index]->is_from_file = true;
    for (uint32_t i = 0; i < desc->size; i++) {
        const bool parked = i >= live_count;
        if ((parked && !seam_entity_set_active(world, members[i], false)) ||
            !enrol(world, index, members[i], parked)) {
            dissolve(world, world->pools[index]);
            return (seam_pool){0};
        }
    }
    return seam_pool_handle(world, index);
}

seam_pool seam_pool_create(seam_world *world, const seam_pool_desc *desc)
{
    if (!seam_world_may_change(world, "create a pool") || !check_desc(world, desc)) {
        return (seam_pool){0};
    }
    const seam_pool known = seam_pool_find(world, desc->name);
    seam_pool_state *state = seam_pool_state_of(world, known);
    if (state != NULL && state->is_from_file && state->desc.reset == NULL) {
        state->desc.reset = desc->reset;
        state->desc.user = desc->user;
    }
    if (state != NULL) {
        return known;
    }
    const uint32_t index = open_pool(world, desc);
    if (index == world->pool_count) {
        return (seam_pool){0};
    }
    const seam_pool pool = seam_pool_handle(world, index);
    seam_world_hold(world);
    const bool built = build_slots(world, index);
    seam_world_let_go(world);
    return built ? pool : (seam_pool){0};
}
