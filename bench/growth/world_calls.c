// Things of the bus, the world and the loader.
#include "calls.h"

#include <seam/components/authoring.h>

#include <string.h>

// ---- Listeners ----

static void listen(void *user, const seam_message *message)
{
    (void)user;
    (void)message;
}

/// An address that no other thing has.
static const void *owner_of(const growth_call *call)
{
    static const char owners[50000];
    return &owners[call->index % sizeof owners];
}

static growth_thing subscribe(const growth_call *call, const char *event, seam_entity entity)
{
    seam_bus *bus = seam_world_bus(call->world);
    const seam_subscription_desc desc = {seam_bus_define(bus, event, NULL), listen,
                                         .entity = entity, .owner = owner_of(call)};
    return (growth_thing){seam_bus_subscribe(bus, &desc).id};
}

static growth_thing listen_to_one_event(const growth_call *call)
{
    return subscribe(call, "bell", (seam_entity){0});
}

static growth_thing listen_to_own_event(const growth_call *call)
{
    return subscribe(call, call->name, (seam_entity){0});
}

static growth_thing spawn_watched(const growth_call *call)
{
    const seam_entity entity = seam_entity_spawn(call->world, NULL);
    return (growth_thing){subscribe(call, "bell", entity).id != 0 ? entity.id : 0};
}

static bool unsubscribe(const growth_call *call)
{
    return seam_bus_off(seam_world_bus(call->world), (seam_subscription){call->thing.id});
}

static bool unsubscribe_owner(const growth_call *call)
{
    return seam_bus_off_owner(seam_world_bus(call->world), owner_of(call)) == 1;
}

static bool unsubscribe_event(const growth_call *call)
{
    seam_bus *bus = seam_world_bus(call->world);
    return seam_bus_off_event(bus, seam_bus_find(bus, call->name), NULL) == 1;
}

// ---- Entities ----

static seam_entity entity_of(const growth_call *call)
{
    return (seam_entity){call->thing.id};
}

/// A box that is drawn, under the shared entity if there is one.
static growth_thing spawn(const growth_call *call)
{
    seam_transform pose = seam_transform_defaults();
    pose.position = growth_place(call->run, call->index);
    const seam_entity_desc desc = {
        SEAM_COMPONENTS({&seam_transform_type, &pose}, {&seam_mesh_primitive_type}),
        SEAM_TAGS("thing"), .name = call->name[0] != '\0' ? call->name : NULL,
        .parent = {call->shared.id}};
    return (growth_thing){seam_entity_spawn(call->world, &desc).id};
}

static bool destroy(const growth_call *call)
{
    return seam_entity_destroy(call->world, entity_of(call));
}

static bool destroy_parent(const growth_call *call)
{
    return seam_entity_destroy(call->world, (seam_entity){call->shared.id});
}

static bool destroy_oldest(const growth_call *call)
{
    return seam_entity_destroy(call->world, seam_world_oldest_tagged(call->world, "thing"));
}

static bool unparent(const growth_call *call)
{
    return seam_entity_set_parent(call->world, entity_of(call), (seam_entity){0},
                                  SEAM_KEEP_WORLD_POSE);
}

static bool remove_component(const growth_call *call)
{
    return seam_entity_remove(call->world, entity_of(call), &seam_mesh_primitive_type);
}

static bool clear_world(const growth_call *call)
{
    seam_world_clear(call->world);
    return seam_world_entity_count(call->world) == 0;
}

static growth_thing spawn_with_own_tag(const growth_call *call)
{
    return (growth_thing){
        seam_entity_spawn(call->world, &(seam_entity_desc){SEAM_TAGS(call->name)}).id};
}

static bool remove_own_tag(const growth_call *call)
{
    return seam_entity_remove_tag(call->world, entity_of(call), call->name);
}

static growth_thing live_briefly_with_own_tag(const growth_call *call)
{
    const growth_thing thing = spawn_with_own_tag(call);
    return seam_entity_destroy(call->world, (seam_entity){thing.id}) ? thing : (growth_thing){0};
}

// ---- Systems, queries and timers ----

static void ignore_entity(seam_system *system, seam_entity entity)
{
    (void)system;
    (void)entity;
}

/// Their priorities are in no order.
static growth_thing add_system(const growth_call *call)
{
    const seam_system_desc desc = {call->name,
                                   {{{&seam_health_type}}},
                                   .priority = (int32_t)(call->index * 7919 % 1000),
                                   .entity_added = ignore_entity};
    return (growth_thing){.pointer = seam_system_add(call->world, &desc)};
}

static bool remove_system(const growth_call *call)
{
    seam_system_remove(call->thing.pointer);
    return seam_system_find(call->world, call->name) == NULL;
}

/// Every other one follows changes.
static growth_thing create_query(const growth_call *call)
{
    const seam_query_desc desc = {{{&seam_health_type, call->index % 2 ? SEAM_CHANGED : 0}}};
    return (growth_thing){.pointer = seam_query_create(call->world, &desc)};
}

static bool destroy_query(const growth_call *call)
{
    seam_query_destroy(call->thing.pointer);
    return true;
}

static growth_thing start_timer(const growth_call *call)
{
    const seam_timer_desc desc = {.seconds = 100 + call->index * 7919 % 1000};
    return (growth_thing){seam_timer_start(call->world, &desc).id};
}

static bool cancel_timer(const growth_call *call)
{
    return seam_timer_cancel(call->world, (seam_timer){call->thing.id});
}

// ---- Pools ----

static growth_thing create_pool_of(const growth_call *call, const char *name, uint32_t size)
{
    const seam_pool_desc desc = {
        name, size, {SEAM_COMPONENTS({&seam_transform_type}, {&seam_mesh_primitive_type})}};
    return (growth_thing){seam_pool_create(call->world, &desc).id};
}

static growth_thing create_small_pool(const growth_call *call)
{
    return create_pool_of(call, call->name, 2);
}

static growth_thing create_large_pool(const growth_call *call)
{
    return create_pool_of(call, "large", call->run->count);
}

static bool destroy_pool(const growth_call *call)
{
    return seam_pool_destroy(call->world, (seam_pool){call->thing.id});
}

static growth_thing acquire(const growth_call *call)
{
    return (growth_thing){seam_pool_acquire(call->world, (seam_pool){call->shared.id}, NULL).id};
}

static bool release(const growth_call *call)
{
    return seam_pool_release(call->world, entity_of(call));
}

// ---- Scenes ----

static growth_thing load_scene(const growth_call *call)
{
    static const char text[] = SEAM_JSON({"entities": {"Box": {"components": {"Transform": {}}}}});
    const seam_scene *scene =
        seam_loader_load_text(seam_game_loader(call->run->game), call->name, text, strlen(text));
    return (growth_thing){scene != NULL};
}

static bool unload_scene(const growth_call *call)
{
    return seam_loader_unload(seam_game_loader(call->run->game), call->name);
}

const growth_calls growth_world_calls[] = {
    {"bus_off", 5000, listen_to_one_event, unsubscribe},
    {"bus_off_owner", 5000, listen_to_one_event, unsubscribe_owner},
    {"bus_off_event", 1000, listen_to_own_event, unsubscribe_event},
    {"bus_watched_entities", 1000, spawn_watched, destroy},
    {"entity_destroy", 1000, spawn, destroy},
    {"entity_destroy_oldest", 1000, spawn, destroy_oldest},
    {"entity_destroy_children", 1000, spawn, destroy, .prepare = spawn},
    {"entity_destroy_parent", 1000, spawn, .remove_all = destroy_parent, .prepare = spawn},
    {"entity_unparent", 1000, spawn, unparent, .prepare = spawn},
    {"entity_remove", 1000, spawn, remove_component},
    {"entity_remove_own_tag", 2000, spawn_with_own_tag, remove_own_tag},
    {"entity_brief_own_tag", 2000, live_briefly_with_own_tag},
    {"world_clear", 1000, spawn, .remove_all = clear_world},
    {"world_end_entities", 1000, spawn},
    {"world_end_systems", 1000, add_system},
    {"system_remove", 1000, add_system, remove_system},
    {"query_destroy", 1000, create_query, destroy_query},
    {"timer_cancel", 1000, start_timer, cancel_timer},
    {"pool_destroy", 1000, create_small_pool, destroy_pool},
    {"pool_release", 1000, acquire, release, .prepare = create_large_pool},
    {"loader_unload", 1000, load_scene, unload_scene},
    {NULL},
};
