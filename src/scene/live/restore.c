// Putting a file's pools and progress into the world.
#include "ecs/internal.h"
#include "events/internal.h"
#include "scene/live/live.h"

/// Copies a record's components, with their references bound, into an arena.
static bool bind_values(const seam_live_scene *live, const seam_scene_record *record,
                        seam_arena *arena, seam_entity_desc *copy)
{
    const seam_list tags = seam_details_of(record)->keys.tags;
    const seam_entity_desc unbound = {record->components, record->component_count, tags.items,
                                      tags.count};
    if (!seam_blueprint_copy(arena, &unbound, copy)) {
        return false;
    }
    for (uint32_t i = 0; i < copy->component_count; i++) {
        seam_live_bind(live, copy->components[i].type, (void *)copy->components[i].value);
    }
    return true;
}

// ---- Pools ----

bool seam_pools_prepare(seam_loader *loader, const seam_scene *scene, bool replace,
                        seam_pool_plan **plans)
{
    const seam_saved_pool *pools = scene->keys.pools.items;
    *plans = seam_allocate(&loader->context.allocator, scene->keys.pools.count + 1, sizeof **plans);
    if (*plans == NULL) {
        return seam_loader_out_of_memory(loader);
    }
    for (uint32_t i = 0; i < scene->keys.pools.count; i++) {
        seam_pool_plan *plan = &(*plans)[i];
        plan->old = seam_pool_find(loader->world, pools[i].name);
        const seam_pool_desc *old = seam_pool_describe(loader->world, plan->old);
        if (old != NULL && !replace) {
            return seam_loader_fail(loader, SEAM_ERROR_DUPLICATE,
                                    "the world already has a pool named \"%.80s\"", pools[i].name);
        }
        // A file cannot hold a callback, so the pool keeps those of the one that it replaces.
        if (old != NULL) {
            plan->desc = (seam_pool_desc){.reset = old->reset, .user = old->user};
        }
    }
    return true;
}

static void list_members(const seam_live_scene *live, seam_list targets, seam_entity *members)
{
    for (uint32_t i = 0; i < targets.count; i++) {
        members[i] = live->targets[((const seam_entity *)targets.items)[i].id];
    }
}

static bool adopt_pool(seam_loader *loader, const seam_live_scene *live, uint32_t index,
                       seam_pool_plan *plan, seam_arena *arena)
{
    const seam_saved_pool *saved = (const seam_saved_pool *)live->scene->keys.pools.items + index;
    plan->desc.name = saved->name;
    plan->desc.original = live->targets[saved->original.id];
    plan->desc.size = saved->live.count + saved->parked.count;
    seam_entity *members = seam_arena_take(arena, plan->desc.size * sizeof *members);
    if (members == NULL ||
        !bind_values(live, &live->scene->blueprints[index], arena, &plan->desc.blueprint)) {
        return seam_loader_out_of_memory(loader);
    }
    list_members(live, saved->live, members);
    list_members(live, saved->parked, members + saved->live.count);
    plan->made = seam_pool_adopt(loader->world, &plan->desc, members, saved->live.count);
    return plan->made.id != 0 || seam_loader_world_failed(loader);
}

bool seam_pools_adopt(seam_loader *loader, const seam_live_scene *live, seam_pool_plan *plans)
{
    seam_arena arena = {loader->context.allocator};
    bool adopted = true;
    for (uint32_t i = 0; adopted && i < live->scene->keys.pools.count; i++) {
        adopted = adopt_pool(loader, live, i, &plans[i], &arena);
    }
    seam_arena_release(&arena);
    return adopted;
}

// ---- Saved games ----

static uint64_t from_hex(const char *text)
{
    uint64_t number = 0;
    seam_hex_parse(text, &number);
    return number;
}

static void set_moment(seam_world *world, const seam_saved_game *game)
{
    const seam_moment moment = {(uint64_t)game->step, game->game_seconds,
                                game->time_scale,     game->paused,
                                from_hex(game->seed), {from_hex(game->random)}};
    seam_world_set_moment(world, &moment);
}

static bool restore_layout(seam_world *world, const seam_saved_game *game)
{
    const char *const *signatures = game->pages.items;
    const seam_saved_pack *packs = game->packs.items;
    bool restored = true;
    for (uint32_t i = 0; restored && i < game->pages.count; i++) {
        restored = seam_world_restore_page(world, from_hex(signatures[i]));
    }
    for (uint32_t i = 0; restored && i < game->packs.count; i++) {
        restored = seam_world_restore_pack(world, packs[i].name, packs[i].slots.items,
                                           packs[i].slots.count);
    }
    return restored;
}

bool seam_restore_begin(seam_loader *loader, const seam_scene *scene)
{
    const seam_saved_game *game = &scene->keys.game;
    if (!seam_world_begin_restoring(loader->world, game->pages.count)) {
        return seam_loader_world_failed(loader);
    }
    set_moment(loader->world, game);
    if (!restore_layout(loader->world, game)) {
        seam_world_end_restoring(loader->world);
        return seam_loader_world_failed(loader);
    }
    return true;
}

bool seam_restore_singletons(seam_loader *loader, const seam_live_scene *live)
{
    const seam_scene_record *record = &live->scene->singletons;
    for (uint32_t i = 0; i < loader->registration_count; i++) {
        const seam_type *type = loader->registrations[i].type;
        if (!type->transient && seam_scene_record_component(record, type) == NULL) {
            seam_singleton_remove(loader->world, type);
        }
    }
    for (uint32_t i = 0; i < record->component_count; i++) {
        const seam_component_value *singleton = &record->components[i];
        void *value = seam_singleton_set(loader->world, singleton->type, singleton->value);
        if (value == NULL) {
            return seam_loader_world_failed(loader);
        }
        seam_live_bind(live, singleton->type, value);
    }
    return true;
}

static bool start_timer(seam_world *world, const seam_live_scene *live,
                        const seam_saved_timer *saved)
{
    seam_bus *bus = seam_world_bus(world);
    const seam_event known = seam_bus_find(bus, saved->event);
    if (known.id == 0) {
        // The timer is kept all the same, since the game may yet define its event.
        seam_log(&seam_world_context(world)->logger, SEAM_SEVERITY_WARNING,
                 "a saved timer emits \"%.80s\", which the game has not defined%s", saved->event,
                 seam_bus_suggest(bus, saved->event).text);
    }
    const seam_timer_desc desc = {
        .seconds = saved->seconds,
        .repeats = saved->repeats,
        .entity = live->targets[saved->entity.id],
        .event = known.id != 0 ? known : seam_bus_define(bus, saved->event, NULL),
    };
    if (desc.event.id == 0) {
        return seam_world_out_of_memory(world, "a timer");
    }
    // A hook may have destroyed its entity already.
    return (desc.entity.id != 0 && !seam_entity_is_alive(world, desc.entity)) ||
           seam_timer_start_at(world, &desc, saved->due).id != 0;
}

static bool restore_state(seam_loader *loader, const seam_live_scene *live, uint32_t index,
                          seam_arena *arena)
{
    const seam_saved_state *kind = loader->registrations[index].saved_state;
    const void *saved = index < live->scene->state_count ? live->scene->states[index] : NULL;
    if (saved == NULL) {
        return kind->restore(loader->world, NULL);
    }
    const seam_allocator allocator = seam_arena_allocator(arena);
    void *state = seam_arena_take(arena, kind->type->size);
    if (state == NULL || !seam_value_copy(kind->type, state, saved, &allocator)) {
        return false;
    }
    seam_live_bind(live, kind->type, state);
    return kind->restore(loader->world, state);
}

static bool restore_states(seam_loader *loader, const seam_live_scene *live)
{
    seam_arena arena = {loader->context.allocator};
    bool restored = true;
    for (uint32_t i = 0; i < loader->registration_count; i++) {
        restored &=
            loader->registrations[i].saved_state == NULL || restore_state(loader, live, i, &arena);
    }
    seam_arena_release(&arena);
    return restored || seam_loader_out_of_memory(loader);
}

bool seam_restore_finish(seam_loader *loader, const seam_live_scene *live)
{
    const seam_saved_game *game = &live->scene->keys.game;
    // Once more, since hooks may have drawn random numbers.
    set_moment(loader->world, game);
    for (uint32_t i = 0; i < game->timers.count; i++) {
        if (!start_timer(loader->world, live, (const seam_saved_timer *)game->timers.items + i)) {
            return seam_loader_world_failed(loader);
        }
    }
    return restore_states(loader, live);
}
