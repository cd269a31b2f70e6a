// Adding, ordering and removing systems.
#include "ecs/systems/system.h"

#include "ecs/checks/checks.h"

#include <stdlib.h>

seam_scope seam_scope_enter(seam_world *world, const seam_system *system)
{
    const seam_scope scope = {world->running, world->loops_started, seam_races_mark(world)};
    world->running = system;
    world->scopes++;
    return scope;
}

void seam_scope_leave(seam_world *world, seam_scope scope)
{
    seam_world_stop_loops(world, scope.loops_started);
    seam_races_close_writes(world, scope.race_mark);
    world->running = scope.outer;
    world->scopes--;
}

void seam_system_call_hook(seam_system *system, seam_system_entity_hook hook, seam_entity entity)
{
    if (hook != NULL) {
        const seam_scope scope = seam_scope_enter(system->world, system);
        hook(system, entity);
        seam_scope_leave(system->world, scope);
    }
}

// ---- Ordering ----

/// A NULL system, that of a query with no hooks, comes last.
static bool runs_before(const seam_system *a, const seam_system *b)
{
    if (a == NULL || b == NULL) {
        return a != NULL;
    }
    if (a->desc.phase != b->desc.phase) {
        return a->desc.phase < b->desc.phase;
    }
    if (a->desc.priority != b->desc.priority) {
        return a->desc.priority > b->desc.priority;
    }
    return a->number < b->number;
}

static int compare_systems(const void *first, const void *second)
{
    const seam_system *a = *(seam_system *const *)first;
    const seam_system *b = *(seam_system *const *)second;
    return runs_before(b, a) - runs_before(a, b);
}

/// Moves a tracker to its place among those before it, which are in order.
static void place_tracker(seam_query **trackers, uint32_t index)
{
    seam_query *moving = trackers[index];
    if (index == 0 || !runs_before(moving->system, trackers[index - 1]->system)) {
        return;
    }
    uint32_t low = 0;
    for (uint32_t high = index - 1; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (runs_before(moving->system, trackers[middle]->system)) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    memmove(&trackers[low + 1], &trackers[low], (index - low) * sizeof *trackers);
    trackers[low] = moving;
}

static void sort_trackers(seam_world *world)
{
    for (uint32_t i = 0; i < world->trackers.count; i++) {
        place_tracker(world->trackers.items, i);
    }
    world->trackers_unsorted = false;
}

/// Notes where each system is now. The names are in the map already, so this cannot fail.
static void index_systems(seam_world *world)
{
    for (uint32_t i = 0; i < world->system_count; i++) {
        if (!world->systems[i]->removed) {
            seam_index_map_put(&world->systems_by_name, seam_text_key(world->systems[i]->desc.name),
                               i + 1, &world->context.allocator);
        }
    }
}

void seam_world_sort_systems(seam_world *world)
{
    if (!world->systems_unsorted) {
        return;
    }
    if (world->system_count > 1) {
        qsort(world->systems, world->system_count, sizeof *world->systems, compare_systems);
    }
    sort_trackers(world);
    index_systems(world);
    world->systems_unsorted = false;
}

/// Hooks keep to the running order from now on, unless some are being called this very moment.
static void reorder(seam_world *world)
{
    world->systems_unsorted = world->trackers_unsorted = true;
    if (world->holds == 0) {
        sort_trackers(world);
    }
}

/// The same for a new system, whose query is as a rule the only one that is out of place.
static void take_into_order(const seam_system *system)
{
    seam_world *world = system->world;
    const seam_query_list *trackers = &world->trackers;
    const bool has_hooks = system->query->system != NULL;
    world->systems_unsorted = true;
    if (world->trackers_unsorted ||
        (has_hooks &&
         (world->holds != 0 || trackers->items[trackers->count - 1] != system->query))) {
        reorder(world);
    } else if (has_hooks) {
        place_tracker(trackers->items, trackers->count - 1);
    }
}

// ---- Adding ----

static bool check_desc(seam_world *world, const seam_system_desc *desc)
{
    if (desc == NULL || desc->name == NULL) {
        return seam_world_fail(world, SEAM_ERROR_ARGUMENT, "a system needs a name");
    }
    if (seam_system_find(world, desc->name) != NULL) {
        return seam_world_fail(world, SEAM_ERROR_DUPLICATE, "a system is already named \"%s\"",
                               desc->name);
    }
    const char *mistake = NULL;
    if (desc->phase < SEAM_PHASE_BEFORE_STEP || desc->phase > SEAM_PHASE_RENDER) {
        mistake = "has an unknown phase";
    } else if (desc->each_run != NULL && desc->each_entity != NULL) {
        mistake = "has both each_run and each_entity";
    } else if (desc->entity_resumed != NULL && desc->entity_parked == NULL) {
        mistake = "has entity_resumed but no entity_parked";
    }
    return mistake == NULL ||
           seam_world_fail(world, SEAM_ERROR_ARGUMENT, "system \"%s\" %s", desc->name, mistake);
}

static void free_system(seam_world *world, seam_system *system)
{
    seam_free(&world->context.allocator, system->desc.name);
    seam_free(&world->context.allocator, system);
}

static seam_system *create_system(seam_world *world, const seam_system_desc *desc)
{
    const seam_allocator *allocator = &world->context.allocator;
    seam_system *system = NULL;
    if (desc->state_size < PTRDIFF_MAX &&
        seam_reserve(allocator, &world->systems, &world->system_capacity, world->system_count + 1,
                     sizeof(seam_system *)) &&
        seam_index_map_reserve(&world->systems_by_name, world->system_count + 1, allocator)) {
        system = seam_allocate(allocator, 1, sizeof *system + desc->state_size);
    }
    if (system == NULL) {
        seam_world_out_of_memory(world, desc->name);
        return NULL;
    }
    system->world = world;
    system->desc = *desc;
    system->desc.name = seam_string_copy(allocator, desc->name);
    system->number = world->systems_added++;
    system->enabled = true;
    if (system->desc.name == NULL) {
        seam_world_out_of_memory(world, desc->name);
    } else {
        system->query = seam_query_add(world, &desc->query);
    }
    if (system->query == NULL) {
        free_system(world, system);
        return NULL;
    }
    system->query->lent = true;
    world->systems[world->system_count++] = system;
    seam_index_map_put(&world->systems_by_name, seam_text_key(system->desc.name),
                       world->system_count, allocator);
    return system;
}

static bool initialize(seam_system *system)
{
    if (system->desc.initialize == NULL) {
        return true;
    }
    const seam_scope scope = seam_scope_enter(system->world, system);
    const bool ready = system->desc.initialize(system);
    seam_scope_leave(system->world, scope);
    return ready || seam_world_fail(system->world, SEAM_ERROR_UNAVAILABLE,
                                    "system \"%s\" could not start", system->desc.name);
}

static bool start_tracking(seam_system *system)
{
    const seam_system_desc *desc = &system->desc;
    if (desc->entity_added != NULL || desc->entity_removed != NULL || desc->entity_parked != NULL) {
        system->query->system = system;
    }
    return !seam_query_needs_tracking(system->query) || seam_query_start_tracking(system->query);
}

/// Frees its name for another, though it is only freed itself between frames.
static void mark_removed(seam_system *system)
{
    if (!system->removed) {
        system->removed = true;
        seam_index_map_remove(&system->world->systems_by_name, seam_text_key(system->desc.name));
    }
}

seam_system *seam_system_add(seam_world *world, const seam_system_desc *desc)
{
    if (!seam_world_may_change(world, "add a system") || !check_desc(world, desc)) {
        return NULL;
    }
    seam_system *system = create_system(world, desc);
    if (system == NULL) {
        return NULL;
    }
    if (!initialize(system)) {
        mark_removed(system);
        seam_bus_off_owner(world->bus, system);
    } else if (!system->removed && !start_tracking(system)) {
        seam_system_remove(system);
    }
    if (system->removed) {
        // Its query may be among the trackers, out of place, until it is freed.
        reorder(world);
        return NULL;
    }
    take_into_order(system);
    seam_world_announce(world, SEAM_SYSTEM_ADDED, (seam_entity){0}, system->desc.name);
    return system;
}

// ---- Removing ----

static void shut_down(seam_system *system)
{
    seam_world *world = system->world;
    mark_removed(system);
    seam_world_hold(world);
    seam_query_dismiss_all(system->query);
    seam_world_let_go(world);
    if (system->desc.shutdown != NULL) {
        const seam_scope scope = seam_scope_enter(world, system);
        system->desc.shutdown(system);
        seam_scope_leave(world, scope);
    }
    seam_bus_off_owner(world->bus, system);
    seam_world_announce(world, SEAM_SYSTEM_REMOVED, (seam_entity){0}, system->desc.name);
}

void seam_system_remove(seam_system *system)
{
    if (system != NULL && !system->removed &&
        seam_world_may_change(system->world, "remove a system")) {
        shut_down(system);
    }
}

void seam_world_shut_down_systems(seam_world *world)
{
    seam_world_sort_systems(world);
    for (uint32_t i = world->system_count; i-- > 0;) {
        if (!world->systems[i]->removed) {
            const uint32_t added = world->systems_added;
            shut_down(world->systems[i]);
            // Any that it added as it shut down go next.
            i = world->systems_added != added ? world->system_count : i;
        }
    }
}

void seam_world_free_removed_systems(seam_world *world)
{
    // Under one hold, their queries are freed together.
    seam_world_hold(world);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->system_count; i++) {
        seam_system *system = world->systems[i];
        if (system->removed) {
            system->query->lent = false;
            seam_query_destroy(system->query);
            free_system(world, system);
        } else {
            world->systems[kept++] = system;
        }
    }
    if (kept != world->system_count) {
        world->system_count = kept;
        index_systems(world);
    }
    seam_world_let_go(world);
}

// ---- The rest of the interface ----

seam_system *seam_system_find(const seam_world *world, const char *name)
{
    const uint32_t found =
        name != NULL ? seam_index_map_get(&world->systems_by_name, seam_text_key(name)) : 0;
    return found != 0 ? world->systems[found - 1] : NULL;
}

seam_world *seam_system_world(const seam_system *system)
{
    return system->world;
}

const char *seam_system_name(const seam_system *system)
{
    return system->desc.name;
}

seam_query *seam_system_query(const seam_system *system)
{
    return system->query;
}

void *seam_system_user(const seam_system *system)
{
    return system->desc.user;
}

void *seam_system_state(const seam_system *system)
{
    return system->desc.state_size != 0 ? (void *)system->state : NULL;
}

void seam_system_set_enabled(seam_system *system, bool enabled)
{
    if (system->enabled != enabled && seam_world_may_change(system->world, "switch a system")) {
        system->enabled = enabled;
        seam_world_announce_switch(system->world, "system", system->desc.name, (seam_entity){0},
                                   enabled);
    }
}

bool seam_system_is_enabled(const seam_system *system)
{
    return system->enabled;
}

void seam_system_set_priority(seam_system *system, int32_t priority)
{
    if (seam_world_may_change(system->world, "set a priority")) {
        system->desc.priority = priority;
        reorder(system->world);
    }
}

seam_subscription seam_system_on(seam_system *system, seam_event event, seam_listener listener)
{
    const seam_subscription_desc desc = {event, listener, .user = system, .owner = system};
    return system->removed ? (seam_subscription){0} : seam_bus_subscribe(system->world->bus, &desc);
}

bool seam_system_emit(const seam_system *system, const char *name, seam_entity entity)
{
    const seam_event event = seam_bus_require(system->world->bus, name);
    return event.id != 0 && seam_bus_emit(system->world->bus, event, entity, NULL);
}

bool seam_system_emit_as(const seam_system *system, const char *name, seam_entity entity,
                         const seam_type *type, size_t size, const void *payload)
{
    const seam_event event = seam_bus_require(system->world->bus, name);
    return event.id != 0 &&
           seam_bus_emit_as(system->world->bus, event, entity, type, size, payload);
}
