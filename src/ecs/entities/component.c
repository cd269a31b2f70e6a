// Adding, reading, writing and removing an entity's components.
//
// Each public function opens with the common case, a plain value in a quiet world, and leaves all
// else to a function of its own.
#include "ecs/checks/checks.h"
#include "ecs/systems/parallel.h"

// ---- Attaching and detaching, for components and tags alike ----

/// Adds what is still being removed. The old value must go first, and `value` may be that very
/// value or point into it, so the new one is built aside.
static bool attach_again(seam_world *world, seam_place place, seam_column *column,
                         const void *value)
{
    const seam_allocator *allocator = &world->context.allocator;
    const seam_store *store = column->store;
    max_align_t small[16];
    void *aside = store->size <= sizeof small ? small : seam_allocate(allocator, 1, store->size);
    if (aside == NULL) {
        return seam_world_out_of_memory(world, store->name);
    }
    const bool built = seam_store_construct(world, store, aside, value);
    const bool done = built && seam_world_complete_removal(world, place, column) &&
                      seam_column_make_room(world, column, place);
    if (done) {
        // The removal's hooks may have added the component themselves; the caller's value wins.
        if (seam_rows_has(&column->present, place.row)) {
            seam_store_destruct(world, store, seam_column_value(column, place.row));
        }
        memcpy(seam_column_value(column, place.row), aside, store->size);
    } else if (built) {
        seam_store_destruct(world, store, aside);
    }
    if (aside != small) {
        seam_free(allocator, aside);
    }
    return done;
}

bool seam_world_attach(seam_world *world, seam_place place, seam_store *store, const void *value)
{
    seam_column *column = seam_store_open_column(world, store, place.page);
    if (column == NULL || !seam_column_make_room(world, column, place)) {
        return false;
    }
    const bool placed =
        seam_column_is_removing(column, place.row)
            ? attach_again(world, place, column, value)
            : seam_store_construct(world, store, seam_column_value(column, place.row), value);
    if (!placed) {
        return false;
    }
    seam_rows_add(&column->present, place.row);
    seam_rows_add(&column->unsettled, place.row);
    seam_world_queue(world, place);
    if (SEAM_UNLIKELY(world->checks_writes)) {
        seam_checks_mark(world, store, place);
    }
    return true;
}

void seam_column_erase(seam_world *world, seam_column *column, uint32_t row)
{
    seam_rows_remove(&column->present, row);
    seam_rows_remove(&column->unsettled, row);
    seam_store_destruct(world, column->store, seam_column_value(column, row));
}

bool seam_world_detach(seam_world *world, seam_place place, const seam_store *store)
{
    if (!seam_store_has(store, place)) {
        return false;
    }
    seam_column *column = seam_store_column(store, place.page->number);
    if (seam_column_is_adding(column, place.row)) {
        seam_column_erase(world, column, place.row);
    } else {
        seam_rows_remove(&column->present, place.row);
        seam_rows_add(&column->unsettled, place.row);
    }
    if (seam_store_has(store->disabled, place)) {
        seam_column_erase(world, seam_store_column(store->disabled, place.page->number), place.row);
    }
    seam_world_queue(world, place);
    return true;
}

// ---- Reading ----

static bool is_readable(const seam_world *world, seam_entity entity, const seam_column *column)
{
    const uint32_t row = seam_slot_of(entity) % SEAM_PAGE_ROWS;
    return seam_rows_has(&column->present, row) ||
           (seam_world_is_departing(world, entity) && seam_rows_has(&column->unsettled, row));
}

const seam_column *seam_world_readable_column(const seam_world *world, seam_entity entity,
                                              const seam_store *store)
{
    const seam_place place = seam_world_locate_readable(world, entity);
    if (place.page == NULL || store == NULL) {
        return NULL;
    }
    const seam_column *column = seam_store_column(store, place.page->number);
    return column != NULL && is_readable(world, entity, column) ? column : NULL;
}

const seam_column *seam_world_next_column(const seam_world *world, seam_entity entity,
                                          seam_store_kind kind, const seam_column *after)
{
    const seam_place place = seam_world_locate_readable(world, entity);
    if (place.page == NULL) {
        return NULL;
    }
    const seam_column *column = after != NULL ? after->next : place.page->columns;
    while (column != NULL && (column->store->kind != kind || !is_readable(world, entity, column))) {
        column = column->next;
    }
    return column;
}

SEAM_NOINLINE static const void *get_in_full(const seam_world *world, seam_entity entity,
                                             const seam_type *type)
{
    const seam_column *column =
        seam_world_readable_column(world, entity, seam_world_find_store(world, type));
    return column != NULL ? seam_column_value(column, seam_slot_of(entity) % SEAM_PAGE_ROWS) : NULL;
}

SEAM_HOT_ENTRY const void *seam_entity_get(const seam_world *world, seam_entity entity,
                                           const seam_type *type)
{
    // Reads in random order wait on memory, and the fewer instructions each takes, the more of
    // those waits overlap. With nothing unsettled, only living entities have components.
    const seam_cached_type *cached = &world->type_cache[seam_type_cache_home(type)];
    if (SEAM_UNLIKELY(cached->type != type || type == NULL || world->has_unsettled)) {
        return get_in_full(world, entity, type);
    }
    const uint32_t row = seam_slot_of(entity) % SEAM_PAGE_ROWS;
    const seam_column *column =
        seam_store_column(cached->store, seam_slot_of(entity) / SEAM_PAGE_ROWS);
    if (SEAM_UNLIKELY(column == NULL || !seam_column_knows_id(column, entity) ||
                      !seam_rows_has(&column->present, row))) {
        return NULL;
    }
    return SEAM_LIKELY(row >= column->first_in_array)
               ? column->values + (size_t)row * cached->store->size
               : seam_column_find_value(column, row);
}

bool seam_entity_has(const seam_world *world, seam_entity entity, const seam_type *type)
{
    return seam_entity_get(world, entity, type) != NULL;
}

uint32_t seam_entity_list_components(const seam_world *world, seam_entity entity,
                                     const seam_type **types, uint32_t capacity)
{
    uint32_t count = 0;
    const seam_column *column = NULL;
    while ((column = seam_world_next_column(world, entity, SEAM_STORE_COMPONENT, column)) != NULL) {
        if (count < capacity) {
            types[count] = column->store->desc.type;
        }
        count++;
    }
    return count;
}

// ---- Writing ----

/// The column where a living entity keeps, or would keep, a component, if that is quick to find.
static inline seam_column *quick_column(const seam_world *world, seam_entity entity,
                                        seam_place place, const seam_type *type)
{
    const seam_store *store = seam_world_cached_store(world, type);
    if (SEAM_UNLIKELY(place.page == NULL || store == NULL)) {
        return NULL;
    }
    return seam_store_column(store, seam_slot_of(entity) / SEAM_PAGE_ROWS);
}

static inline void note_write(seam_world *world, seam_entity entity, seam_store *store)
{
    seam_store_mark_slot(store, seam_slot_of(entity));
    if (SEAM_UNLIKELY(world->checks_writes)) {
        seam_checks_note_write(world, store, seam_world_slot(world, seam_slot_of(entity)));
    }
}

void *seam_entity_edit(seam_world *world, seam_entity entity, const seam_type *type)
{
    void *value = (void *)seam_entity_get(world, entity, type);
    if (value == NULL) {
        return NULL;
    }
    // The caller is about to touch it, and marking it changed can overlap that wait.
    __builtin_prefetch(value, 1);
    seam_store *store = seam_world_find_store(world, type);
    if (SEAM_LIKELY(!world->recording)) {
        note_write(world, entity, store);
    } else if (store->change_watchers.count != 0 || world->checks_writes) {
        seam_record(world, &(seam_command){SEAM_COMMAND_EDIT, entity, .type = type});
    }
    return value;
}

static bool replace(seam_world *world, seam_place place, seam_store *store, const void *value)
{
    const seam_column *column = seam_store_column(store, place.page->number);
    note_write(world, seam_place_entity(place), store);
    if (!seam_store_replace(world, store, seam_column_value(column, place.row), value)) {
        return false;
    }
    // Until it has been announced as added, there is nothing that it could be said to replace.
    if (!seam_column_is_adding(column, place.row)) {
        seam_world_announce(world, SEAM_COMPONENT_SET, seam_place_entity(place), store->name);
    }
    return true;
}

SEAM_NOINLINE static bool set_in_full(seam_world *world, seam_entity entity, const seam_type *type,
                                      const void *value)
{
    if (world->recording) {
        return seam_record_set(world, entity, type, value) != NULL;
    }
    const seam_place place = seam_world_locate_to_change(world, entity, "set a component");
    seam_store *store = place.page != NULL ? seam_world_open_store(world, type) : NULL;
    if (store == NULL) {
        return false;
    }
    seam_world_hold(world);
    const bool done = seam_store_has(store, place) ? replace(world, place, store, value)
                                                   : seam_world_attach(world, place, store, value);
    seam_world_let_go(world);
    return done;
}

bool seam_entity_set(seam_world *world, seam_entity entity, const seam_type *type,
                     const void *value)
{
    const seam_place place = seam_world_locate(world, entity);
    seam_column *column = quick_column(world, entity, place, type);
    if (SEAM_UNLIKELY(column == NULL || value == NULL || !column->store->plain ||
                      !seam_world_is_quiet(world) ||
                      (column->values == NULL && !seam_column_has_room(column, place.row)))) {
        return set_in_full(world, entity, type, value);
    }
    seam_rows_add(&column->present, place.row);
    seam_copy_bytes(seam_column_value(column, place.row), value, column->store->size);
    return true;
}

void *seam_entity_add(seam_world *world, seam_entity entity, const seam_type *type)
{
    const seam_place place = seam_world_locate(world, entity);
    if (place.page != NULL && seam_store_has(seam_world_find_store(world, type), place)) {
        return seam_entity_edit(world, entity, type);
    }
    if (world->recording) {
        return seam_record_add(world, entity, type);
    }
    const void *defaults = type != NULL ? type->defaults : NULL;
    return seam_entity_set(world, entity, type, defaults) ? seam_entity_edit(world, entity, type)
                                                          : NULL;
}

// ---- Removing ----

SEAM_NOINLINE static bool remove_in_full(seam_world *world, seam_entity entity,
                                         const seam_type *type)
{
    const seam_place place = seam_world_locate(world, entity);
    if (place.page == NULL) {
        return false;
    }
    const seam_store *store = seam_world_find_store(world, type);
    if (world->recording) {
        return seam_record(world, &(seam_command){SEAM_COMMAND_REMOVE, entity, .type = type}) &&
               seam_store_has(store, place);
    }
    if (!seam_world_may_change(world, "remove a component")) {
        return false;
    }
    seam_world_hold(world);
    const bool removed = seam_world_detach(world, place, store);
    seam_world_let_go(world);
    return removed;
}

bool seam_entity_remove(seam_world *world, seam_entity entity, const seam_type *type)
{
    const seam_place place = seam_world_locate(world, entity);
    seam_column *column = quick_column(world, entity, place, type);
    if (SEAM_UNLIKELY(column == NULL || !column->store->plain || !seam_world_is_quiet(world))) {
        return remove_in_full(world, entity, type);
    }
    const bool had_it = seam_rows_has(&column->present, place.row);
    seam_rows_remove(&column->present, place.row);
    return had_it;
}
