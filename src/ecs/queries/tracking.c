// Queries that follow their members: to call a system's entity hooks, and to notice changes.
//
// A member's bit flips before its hook runs, so however hooks nest, each runs exactly once. A hook
// may add a page and so move the tracking array; no pointer into it is kept across one.
#include "ecs/queries/query.h"
#include "ecs/storage/pack.h"
#include "ecs/systems/system.h"

static seam_tracking *tracking_at(const seam_query *query, seam_place place)
{
    return &query->tracking[place.page->number];
}

static bool reserve_tracking(seam_query *query, uint32_t page_count)
{
    const uint32_t old_capacity = query->tracking_capacity;
    if (!seam_reserve(&query->world->context.allocator, &query->tracking, &query->tracking_capacity,
                      page_count, sizeof *query->tracking)) {
        return false;
    }
    if (query->tracking_capacity > old_capacity) {
        memset(query->tracking + old_capacity, 0,
               (query->tracking_capacity - old_capacity) * sizeof *query->tracking);
    }
    return true;
}

bool seam_world_reserve_tracking(seam_world *world, uint32_t page_count)
{
    for (uint32_t i = 0; i < world->trackers.count; i++) {
        if (!reserve_tracking(world->trackers.items[i], page_count)) {
            return false;
        }
    }
    return true;
}

static bool matches_bare_entities(const seam_query *query)
{
    return query->required.count == 0 && query->any_of.count == 0;
}

static void tell_pack(const seam_query *query, seam_place place)
{
    if (query->pack != NULL) {
        query->pack->is_stale = tracking_at(query, place)->any_changed = true;
    }
}

// ---- Leaving ----

static void call_departure_hook(seam_query *query, seam_system_entity_hook hook, seam_place place)
{
    seam_world *world = query->world;
    const seam_entity outer = world->departing;
    world->departing = seam_place_entity(place);
    seam_system_call_hook(query->system, hook, world->departing);
    world->departing = outer;
}

static void remove_member(seam_query *query, seam_place place)
{
    seam_rows_remove(&tracking_at(query, place)->members, place.row);
    seam_rows_remove(&tracking_at(query, place)->parked, place.row);
    tell_pack(query, place);
    if (query->system != NULL) {
        call_departure_hook(query, query->system->desc.entity_removed, place);
    }
}

static void dismiss_member(seam_query *query, seam_place place, bool is_gone)
{
    if (is_gone || !seam_query_passes(query, place, SEAM_VIEW_CURRENT)) {
        remove_member(query, place);
        return;
    }
    // What is not gone and not alive either is a pool slot that is losing its id.
    const bool is_released = !seam_rows_has(&place.page->alive, place.row);
    const bool is_hidden =
        !query->include_inactive && seam_store_has(query->world->inactive, place);
    if (!is_released && !is_hidden) {
        return;
    }
    if (!is_hidden || query->system == NULL || query->system->desc.entity_parked == NULL) {
        remove_member(query, place);
    } else if (!seam_rows_has(&tracking_at(query, place)->parked, place.row)) {
        seam_rows_add(&tracking_at(query, place)->parked, place.row);
        tell_pack(query, place);
        call_departure_hook(query, query->system->desc.entity_parked, place);
    }
}

void seam_trackers_dismiss(seam_world *world, seam_place place, bool is_gone)
{
    for (uint32_t i = 0; i < world->trackers.count; i++) {
        seam_query *query = world->trackers.items[i];
        if (!query->destroyed && seam_rows_has(&tracking_at(query, place)->members, place.row)) {
            dismiss_member(query, place, is_gone);
        }
    }
}

void seam_query_dismiss_all(seam_query *query)
{
    const seam_world *world = query->world;
    query->is_packed = false; // So that its successor may pack the same components.
    for (uint32_t i = 0; query->tracking != NULL && i < world->page_count; i++) {
        SEAM_FOR_EACH_ROW (row, &query->tracking[i].members) {
            remove_member(query, (seam_place){world->pages[i], row});
        }
    }
}

// ---- Joining ----

static void admit(seam_query *query, seam_place place)
{
    seam_tracking *tracking = tracking_at(query, place);
    const bool is_parked = seam_rows_has(&tracking->parked, place.row);
    if ((seam_rows_has(&tracking->members, place.row) && !is_parked) || query->destroyed ||
        (query->system != NULL && query->system->removed) ||
        !seam_query_matches_steadily(query, place)) {
        return;
    }
    seam_rows_add(&tracking->members, place.row);
    seam_rows_remove(&tracking->parked, place.row);
    seam_rows_add(&tracking->changed, place.row);
    tracking->any_changed = true;
    tell_pack(query, place);
    if (query->system != NULL) {
        const seam_system_desc *desc = &query->system->desc;
        seam_system_call_hook(query->system, is_parked ? desc->entity_resumed : desc->entity_added,
                              seam_place_entity(place));
    }
}

void seam_trackers_admit(seam_world *world, seam_place place)
{
    for (uint32_t i = 0; i < world->trackers.count; i++) {
        admit(world->trackers.items[i], place);
    }
}

// ---- Starting ----

static void watch_structure(seam_world *world, const seam_store_list *stores)
{
    for (uint32_t i = 0; i < stores->count; i++) {
        seam_store_stop_being_plain(world, stores->items[i]);
    }
}

static bool enlist(seam_query *query)
{
    seam_world *world = query->world;
    if (!reserve_tracking(query, world->page_count + 1)) {
        return seam_world_out_of_memory(world, "a query");
    }
    if (!seam_query_list_add(world, &world->trackers, query)) {
        return false;
    }
    world->bare_tracker_count += matches_bare_entities(query);
    for (uint32_t i = 0; i < query->term_count; i++) {
        if ((query->terms[i].flags & SEAM_CHANGED) != 0) {
            seam_store_stop_being_plain(world, query->stores[i]);
            if (!seam_query_list_add(world, &query->stores[i]->change_watchers, query)) {
                return false;
            }
        }
    }
    watch_structure(world, &query->required);
    watch_structure(world, &query->excluded);
    watch_structure(world, &query->any_of);
    seam_world_refresh(world);
    return true;
}

static uint32_t list_matches(const seam_query *query, seam_entity *entities)
{
    const seam_world *world = query->world;
    uint32_t count = 0;
    for (uint32_t number = 0; number < world->page_count; number++) {
        seam_rows rows;
        seam_query_match_page(query, world->pages[number], SEAM_VIEW_CURRENT, &rows);
        SEAM_FOR_EACH_ROW (row, &rows) {
            entities[count++] = world->pages[number]->ids[row];
        }
    }
    seam_world_sort_by_age(world, entities, count);
    return count;
}

bool seam_query_start_tracking(seam_query *query)
{
    seam_world *world = query->world;
    if (query->is_packed && !seam_query_may_pack(query)) {
        return false;
    }
    seam_entity *matches =
        seam_reallocate(&world->context.allocator, NULL, seam_query_count(query), sizeof *matches);
    if (matches == NULL) {
        return seam_world_out_of_memory(world, "a query");
    }
    const bool enlisted = enlist(query);
    const uint32_t count = enlisted ? list_matches(query, matches) : 0;
    seam_world_hold(world);
    for (uint32_t i = 0; i < count; i++) {
        admit(query, seam_world_slot(world, seam_slot_of(matches[i])));
    }
    seam_free(&world->context.allocator, matches);
    seam_world_let_go(world);
    return enlisted;
}

// ---- Stopping ----

/// Keeps the order of the rest. Returns whether it was there.
static bool take_off(seam_query_list *list, const seam_query *query)
{
    for (uint32_t i = list->count; i-- > 0;) {
        if (list->items[i] == query) {
            memmove(&list->items[i], &list->items[i + 1],
                    (--list->count - i) * sizeof(seam_query *));
            return true;
        }
    }
    return false;
}

void seam_query_stop_tracking(seam_query *query)
{
    seam_world *world = query->world;
    if (query->tracking == NULL || !take_off(&world->trackers, query)) {
        return;
    }
    for (uint32_t i = 0; i < query->term_count; i++) {
        if ((query->terms[i].flags & SEAM_CHANGED) != 0) {
            take_off(&query->stores[i]->change_watchers, query);
        }
    }
    world->bare_tracker_count -= matches_bare_entities(query);
    seam_world_refresh(world);
}
