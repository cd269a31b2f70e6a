// Settling: the part of a change that waits for the outermost hold to end.
//
// For one entity it runs in this order: systems that it no longer matches let it go; removed
// components are announced and freed; added ones are announced; systems that it now matches take it
// in. Hooks may change the same entity again at any point. That only flips bits and queues it once
// more, so every step looks at the bits afresh.
#include "ecs/pools/pool.h"
#include "ecs/queries/query.h"
#include "ecs/world.h"

/// Hooks that change entities, whose hooks change entities, and so on this many times, never end.
enum {
    MOST_ROUNDS = 100000
};

struct seam_removal {
    const seam_column *column;
    uint32_t row;
    const seam_removal *outer;
};

void seam_world_hold(seam_world *world)
{
    world->holds++;
}

void seam_world_queue(seam_world *world, seam_place place)
{
    world->structure_version++;
    seam_change_log_add(&world->changes, seam_place_slot(place));
    world->has_unsettled = true;
    if (seam_rows_has(&place.page->queued, place.row)) {
        return;
    }
    seam_rows_add(&place.page->queued, place.row);
    place.page->annex->next_queued[place.row] = 0;
    const uint32_t link = seam_place_slot(place) + 1;
    if (world->first_queued == 0) {
        world->first_queued = link;
    } else {
        const seam_place last = seam_world_slot(world, world->last_queued - 1);
        last.page->annex->next_queued[last.row] = link;
    }
    world->last_queued = link;
}

/// Dead, and not a pool slot on its way to being parked.
static bool is_gone(const seam_world *world, seam_place place)
{
    return !seam_rows_has(&place.page->alive, place.row) && !seam_place_is_released(world, place);
}

static void run_component_hook(seam_world *world, seam_component_hook hook, seam_place place,
                               const seam_column *column)
{
    if (hook != NULL) {
        hook(column->store->desc.user, world, seam_place_entity(place),
             seam_column_value(column, place.row));
    }
}

static void announce_column(seam_world *world, seam_place place, const seam_store *store,
                            bool added)
{
    const seam_entity entity = seam_place_entity(place);
    if (store->kind == SEAM_STORE_INACTIVE) {
        seam_world_announce(world, added ? SEAM_ENTITY_DEACTIVATED : SEAM_ENTITY_ACTIVATED, entity,
                            NULL);
    } else if (store->kind == SEAM_STORE_TAG) {
        seam_world_announce(world, added ? SEAM_TAG_ADDED : SEAM_TAG_REMOVED, entity, store->name);
    } else if (store->kind == SEAM_STORE_COMPONENT) {
        seam_world_announce(world, added ? SEAM_COMPONENT_ADDED : SEAM_COMPONENT_REMOVED, entity,
                            store->name);
    }
}

// ---- Removals ----

static bool is_being_completed(const seam_world *world, const seam_column *column, uint32_t row)
{
    for (const seam_removal *each = world->removals; each != NULL; each = each->outer) {
        if (each->column == column && each->row == row) {
            return true;
        }
    }
    return false;
}

static void finish_removal(seam_world *world, seam_place place, seam_column *column)
{
    seam_store *store = column->store;
    if (store->kind == SEAM_STORE_COMPONENT) {
        const seam_removal removal = {column, place.row, world->removals};
        const seam_entity outer = world->departing;
        world->removals = &removal;
        world->departing = seam_place_entity(place);
        seam_world_announce(world, SEAM_COMPONENT_REMOVING, world->departing, store->name);
        run_component_hook(world, store->desc.detached, place, column);
        world->departing = outer;
        world->removals = removal.outer;
    }
    seam_column_erase(world, column, place.row);
    seam_store_mark_slot(store, seam_place_slot(place));
    announce_column(world, place, store, false);
}

/// Has systems let the entity go, again and again while their hooks keep changing the world.
/// `seen` is the version of the structure at which that was last done.
static void dismiss(seam_world *world, seam_place place, uint64_t *seen)
{
    while (*seen != world->structure_version) {
        *seen = world->structure_version;
        seam_trackers_dismiss(world, place, is_gone(world, place));
    }
}

bool seam_world_complete_removal(seam_world *world, seam_place place, seam_column *column)
{
    if (is_being_completed(world, column, place.row)) {
        return seam_world_fail(world, SEAM_ERROR_ARGUMENT,
                               "\"%s\" cannot be added back by the hooks of its own removal",
                               column->store->name);
    }
    const seam_entity entity = seam_place_entity(place);
    uint64_t seen = 0;
    seam_place_set_busy(world, place, true);
    dismiss(world, place, &seen);
    if (seam_column_is_removing(column, place.row)) {
        finish_removal(world, place, column);
    }
    seam_place_set_busy(world, place, false);
    // A hook may have destroyed the entity, or even added the component and removed it again.
    return seam_entity_is_alive(world, entity) && !seam_column_is_removing(column, place.row);
}

static void settle_removals(seam_world *world, seam_place place)
{
    uint64_t seen = 0;
    dismiss(world, place, &seen);
    for (seam_column *column = place.page->columns; column != NULL; column = column->next) {
        if (seam_column_is_removing(column, place.row) &&
            !is_being_completed(world, column, place.row)) {
            finish_removal(world, place, column);
            dismiss(world, place, &seen);
        }
    }
}

// ---- Additions ----

static void finish_addition(seam_world *world, seam_place place, seam_column *column)
{
    seam_rows_remove(&column->unsettled, place.row);
    seam_store_mark_slot(column->store, seam_place_slot(place));
    run_component_hook(world, column->store->desc.attached, place, column);
    announce_column(world, place, column->store, true);
}

static void settle_additions(seam_world *world, seam_place place)
{
    const seam_rows *alive = &place.page->alive;
    if (seam_rows_has(&place.page->unborn, place.row) && seam_rows_has(alive, place.row)) {
        seam_rows_remove(&place.page->unborn, place.row);
        seam_world_announce(world, SEAM_ENTITY_CREATED, seam_place_entity(place), NULL);
    }
    for (seam_column *column = place.page->columns; column != NULL; column = column->next) {
        if (seam_column_is_adding(column, place.row) && seam_rows_has(alive, place.row)) {
            finish_addition(world, place, column);
        }
    }
}

/// The last that is heard under a released slot's old id is that it was deactivated. Whatever else
/// it gained is announced under the new one, which can be used.
static void settle_release(seam_world *world, seam_place place)
{
    seam_column *inactive = seam_store_column(world->inactive, place.page->number);
    if (inactive != NULL && seam_column_is_adding(inactive, place.row)) {
        const seam_entity outer = world->departing;
        world->departing = seam_place_entity(place);
        finish_addition(world, place, inactive);
        world->departing = outer;
    }
    if (seam_place_is_released(world, place)) {
        seam_world_finish_parking(world, place);
    }
}

// ---- Deaths ----

static void strip_columns(seam_world *world, seam_place place, seam_store_kind kind)
{
    const bool is_announced = kind == SEAM_STORE_COMPONENT || kind == SEAM_STORE_TAG;
    for (seam_column *column = place.page->columns; column != NULL; column = column->next) {
        const bool holds_value = seam_rows_has(&column->present, place.row) ||
                                 seam_rows_has(&column->unsettled, place.row);
        if (!holds_value || column->store->kind != kind) {
            continue;
        }
        if (is_announced && !seam_column_is_adding(column, place.row) &&
            !seam_rows_has(&place.page->unborn, place.row)) {
            finish_removal(world, place, column);
        } else {
            seam_column_erase(world, column, place.row);
        }
    }
}

static void bury(seam_world *world, seam_place place)
{
    seam_page *page = place.page;
    const seam_entity entity = seam_place_entity(place);
    const seam_entity outer = world->departing;
    world->departing = entity;
    seam_trackers_dismiss(world, place, true);
    strip_columns(world, place, SEAM_STORE_COMPONENT);
    strip_columns(world, place, SEAM_STORE_TAG);
    strip_columns(world, place, SEAM_STORE_INACTIVE);
    strip_columns(world, place, SEAM_STORE_FLAG);
    if (!seam_rows_has(&page->unborn, place.row)) {
        seam_world_announce(world, SEAM_ENTITY_DESTROYED, entity, NULL);
        seam_world_announce(world, SEAM_ENTITY_REMOVED, entity, NULL);
    }
    world->departing = outer;

    seam_bus_forget_entity(world->bus, entity);
    if (page->names != NULL) {
        seam_free(&world->context.allocator, page->names[place.row]);
        page->names[place.row] = NULL;
    }
    seam_rows_remove(&page->unborn, place.row);
    seam_world_free_slot(world, place);
}

// ---- The queue ----

void seam_world_settle(seam_world *world, seam_place place)
{
    const uint64_t outer_loops = world->loops_started;
    // A slot that is released by one of the hooks below must wait for a turn of its own.
    const bool is_parking = seam_place_is_released(world, place);
    seam_place_set_busy(world, place, true);
    settle_removals(world, place);
    if (is_parking && seam_place_is_released(world, place)) {
        settle_release(world, place);
    }
    settle_additions(world, place);
    seam_trackers_admit(world, place);
    seam_place_set_busy(world, place, false);
    seam_world_stop_loops(world, outer_loops);
}

static void settle_next(seam_world *world)
{
    const seam_place place = seam_world_slot(world, world->first_queued - 1);
    world->first_queued = place.page->annex->next_queued[place.row];
    seam_rows_remove(&place.page->queued, place.row);
    if (is_gone(world, place)) {
        const uint64_t outer_loops = world->loops_started;
        bury(world, place);
        seam_world_stop_loops(world, outer_loops);
    } else {
        seam_world_settle(world, place);
    }
    if (place.page->has_new_tag) {
        seam_page_drop_unused_tags(world, place.page);
    }
}

static void cut_off(seam_world *world)
{
    const seam_entity entity = seam_place_entity(seam_world_slot(world, world->first_queued - 1));
    seam_world_fail(world, SEAM_ERROR_LIMIT,
                    "stopped an endless chain of hooks at entity %s after %d rounds",
                    seam_world_label(world, entity).text, MOST_ROUNDS);
    world->refuses_changes = true;
}

SEAM_NOINLINE static void settle_queue(seam_world *world)
{
    const bool refused_before = world->refuses_changes;
    uint32_t rounds = 0;
    uint32_t last_of_round = world->last_queued;
    while (world->first_queued != 0) {
        const bool ends_round = world->first_queued == last_of_round;
        settle_next(world);
        if (ends_round && world->first_queued != 0) {
            last_of_round = world->last_queued;
            if (++rounds == MOST_ROUNDS) {
                cut_off(world);
            }
        }
    }
    world->refuses_changes = refused_before;
    world->has_unsettled = false;
}

void seam_world_let_go(seam_world *world)
{
    if (world->holds == 1 && world->first_queued != 0) {
        settle_queue(world);
    }
    if (--world->holds == 0 && world->destroyed_queries != NULL) {
        seam_world_free_destroyed_queries(world);
    }
}

void seam_world_begin_batch(seam_world *world)
{
    if (!world->recording) {
        world->batches++;
        seam_world_hold(world);
    }
}

void seam_world_end_batch(seam_world *world)
{
    if (world->recording) {
        return;
    }
    if (world->batches == 0) {
        seam_world_fail(world, SEAM_ERROR_ARGUMENT, "there is no batch to end");
        return;
    }
    world->batches--;
    seam_world_let_go(world);
}
