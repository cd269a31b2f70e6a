// Spawning, destroying and listing entities.
#include "ecs/pools/pool.h"
#include "ecs/storage/page.h"
#include "ecs/systems/parallel.h"
#include "events/internal.h"

seam_place seam_world_locate_to_change(seam_world *world, seam_entity entity, const char *action)
{
    if (!seam_world_may_change(world, action)) {
        return (seam_place){0};
    }
    const seam_place place = seam_world_locate(world, entity);
    if (place.page == NULL) {
        seam_world_fail(world, SEAM_ERROR_STALE, "cannot %s: entity %s is not alive", action,
                        seam_world_label(world, entity).text);
    }
    return place;
}

bool seam_entity_is_alive(const seam_world *world, seam_entity entity)
{
    return seam_world_locate(world, entity).page != NULL;
}

// ---- Spawning ----

static bool fill_entity(seam_world *world, seam_entity entity, const seam_entity_desc *desc)
{
    if (desc->name != NULL && !seam_entity_set_name(world, entity, desc->name)) {
        return false;
    }
    for (uint32_t i = 0; i < desc->component_count; i++) {
        if (!seam_entity_set(world, entity, desc->components[i].type, desc->components[i].value)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < desc->tag_count; i++) {
        if (!seam_entity_add_tag(world, entity, desc->tags[i])) {
            return false;
        }
    }
    if (desc->inactive && !seam_entity_set_active(world, entity, false)) {
        return false;
    }
    return desc->parent.id == 0 ||
           seam_entity_set_parent(world, entity, desc->parent, SEAM_KEEP_LOCAL_POSE);
}

/// Gives a slot that was just claimed its content, or takes it back unannounced.
static seam_entity populate(seam_world *world, seam_place place, const seam_entity_desc *desc)
{
    seam_entity entity = seam_place_entity(place);
    seam_world_hold(world);
    seam_rows_add(&place.page->unborn, place.row);
    seam_world_queue(world, place);
    if (!fill_entity(world, entity, desc)) {
        seam_world_kill(world, place);
        entity = (seam_entity){0};
    }
    seam_world_let_go(world);
    return entity;
}

seam_entity seam_world_spawn_at(seam_world *world, uint32_t slot, const seam_entity_desc *desc)
{
    const seam_place place = seam_world_slot(world, slot);
    // An entity that was written into the save by hand has no slot, and may have taken this one.
    if (seam_rows_has(&place.page->occupied, place.row)) {
        return seam_entity_spawn(world, desc);
    }
    return populate(world, seam_world_occupy(world, place.page, place.row), desc);
}

SEAM_NOINLINE static seam_entity spawn_in_full(seam_world *world, const seam_entity_desc *desc)
{
    if (world->recording) {
        seam_record_spawn(world, desc);
        return (seam_entity){0};
    }
    if (!seam_world_may_change(world, "spawn")) {
        return (seam_entity){0};
    }
    uint64_t signature = 0;
    for (uint32_t i = 0; i < desc->component_count; i++) {
        const seam_store *store = seam_world_open_store(world, desc->components[i].type);
        if (store == NULL) {
            return (seam_entity){0};
        }
        signature += store->name_hash;
    }
    const seam_place place = seam_world_claim_slot(world, signature);
    return place.page != NULL ? populate(world, place, desc) : (seam_entity){0};
}

/// Writes plain values to the columns of the recent spawn.
static inline seam_entity fill_plain(const seam_recent_spawn *recent, seam_place place,
                                     const seam_entity_desc *desc)
{
    const seam_component_value *components = desc->components;
    const uint32_t count = desc->component_count;
    for (uint32_t i = 0; i < count; i++) {
        seam_column *column = recent->parts[i].column;
        const size_t size = recent->parts[i].size;
        seam_rows_add(&column->present, place.row);
        seam_copy_bytes(SEAM_LIKELY(place.row >= column->first_in_array)
                            ? column->values + place.row * size
                            : seam_column_find_value(column, place.row),
                        components[i].value, size);
    }
    return seam_place_entity(place);
}

/// Spawns what has nothing but components, by the short way if they are all plain.
SEAM_NOINLINE static seam_entity spawn_components(seam_world *world, const seam_entity_desc *desc)
{
    seam_store *stores[SEAM_MAX_PLAIN_SPAWN];
    uint64_t signature = 0;
    for (uint32_t i = 0; i < desc->component_count; i++) {
        stores[i] = seam_world_cached_store(world, desc->components[i].type);
        if (stores[i] == NULL || !stores[i]->plain || desc->components[i].value == NULL) {
            return spawn_in_full(world, desc);
        }
        signature += stores[i]->name_hash;
    }
    const seam_place place = seam_world_claim_slot(world, signature);
    if (place.page == NULL) {
        return (seam_entity){0};
    }
    seam_recent_spawn *recent = &world->recent_spawn;
    recent->page = NULL;
    for (uint32_t i = 0; i < desc->component_count; i++) {
        recent->parts[i].type = desc->components[i].type;
        recent->parts[i].column = seam_store_column(stores[i], place.page->number);
        recent->parts[i].size = stores[i]->size;
        if (SEAM_UNLIKELY(recent->parts[i].column == NULL ||
                          recent->parts[i].column->values == NULL)) {
            return populate(world, place, desc);
        }
    }
    recent->page = place.page;
    recent->count = desc->component_count;
    return fill_plain(recent, place, desc);
}

/// Whether the long way would end in the same page and columns as last time.
static inline bool repeats_recent_spawn(const seam_world *world, const seam_entity_desc *desc)
{
    const seam_recent_spawn *recent = &world->recent_spawn;
    const seam_page *page = recent->page;
    if (page == NULL || recent->count != desc->component_count || !page->plain ||
        page->occupied_count == SEAM_PAGE_ROWS || world->entity_count >= SEAM_MAX_ENTITIES ||
        world->groups[page->group].open_page != page->number) {
        return false;
    }
    for (uint32_t i = 0; i < desc->component_count; i++) {
        if (desc->components[i].type != recent->parts[i].type ||
            desc->components[i].value == NULL) {
            return false;
        }
    }
    return true;
}

SEAM_HOT_ENTRY seam_entity seam_entity_spawn(seam_world *world, const seam_entity_desc *desc)
{
    static const seam_entity_desc empty = {0};
    desc = desc != NULL ? desc : &empty;
    if (!seam_world_is_quiet(world) || desc->component_count > SEAM_MAX_PLAIN_SPAWN ||
        desc->name != NULL || desc->tag_count != 0 || desc->parent.id != 0 || desc->inactive) {
        return spawn_in_full(world, desc);
    }
    if (SEAM_UNLIKELY(!repeats_recent_spawn(world, desc))) {
        return spawn_components(world, desc);
    }
    const seam_recent_spawn *recent = &world->recent_spawn;
    return fill_plain(recent, seam_world_claim_row(world, recent->page), desc);
}

// ---- Destroying ----

static void kill_childless(seam_world *world, seam_place place)
{
    seam_world_leave_parent(world, place);
    seam_world_retire_name(world, place);
    seam_rows_remove(&place.page->alive, place.row);
    world->entity_count--;
    seam_world_queue(world, place);
}

void seam_world_kill(seam_world *world, seam_place root)
{
    // Leaves go first. Each one that goes leaves its parent, so the walk needs no stack.
    seam_place place = root;
    for (;;) {
        const seam_place child = seam_world_first_child_of(world, place);
        if (child.page != NULL && seam_place_is_pooled(child)) {
            seam_world_park(world, child);
        } else if (child.page != NULL) {
            place = child;
        } else if (seam_place_slot(place) != seam_place_slot(root)) {
            const seam_place parent = seam_world_parent_of(world, place);
            kill_childless(world, place);
            place = parent;
        } else {
            kill_childless(world, root);
            return;
        }
    }
}

SEAM_NOINLINE static bool destroy_in_full(seam_world *world, seam_place place)
{
    if (world->recording) {
        const seam_entity entity = seam_place_entity(place);
        return seam_record(world, &(seam_command){SEAM_COMMAND_DESTROY, entity});
    }
    if (!seam_world_may_change(world, "destroy an entity")) {
        return false;
    }
    seam_world_hold(world);
    if (seam_place_is_pooled(place)) {
        seam_world_park(world, place);
    } else {
        seam_world_kill(world, place);
    }
    seam_world_let_go(world);
    return true;
}

bool seam_entity_destroy(seam_world *world, seam_entity entity)
{
    const seam_place place = seam_world_locate(world, entity);
    if (place.page == NULL) {
        return false;
    }
    if (!seam_world_is_quiet(world) || !place.page->plain ||
        (*world->bus_route_count != 0 && seam_bus_knows_entity(world->bus, entity))) {
        return destroy_in_full(world, place);
    }
    for (seam_column *column = place.page->columns; column != NULL; column = column->next) {
        seam_rows_remove(&column->present, place.row);
    }
    seam_rows_remove(&place.page->alive, place.row);
    world->entity_count--;
    seam_world_free_slot(world, place);
    return true;
}

// ---- Listing ----

uint32_t seam_world_entity_count(const seam_world *world)
{
    return world->entity_count;
}

static uint64_t birth_of(const seam_world *world, seam_entity entity)
{
    const seam_place place = seam_world_slot(world, seam_slot_of(entity));
    return seam_page_birth(place.page, place.row);
}

static void sift_down(const seam_world *world, seam_entity *heap, uint32_t index, uint32_t count)
{
    const seam_entity sinking = heap[index];
    for (uint32_t child = 2 * index + 1; child < count; child = 2 * index + 1) {
        if (child + 1 < count && birth_of(world, heap[child + 1]) > birth_of(world, heap[child])) {
            child++;
        }
        if (birth_of(world, heap[child]) < birth_of(world, sinking)) {
            break;
        }
        heap[index] = heap[child];
        index = child;
    }
    heap[index] = sinking;
}

static bool is_sorted_by_age(const seam_world *world, const seam_entity *entities, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        if (birth_of(world, entities[i]) < birth_of(world, entities[i - 1])) {
            return false;
        }
    }
    return true;
}

/// A heapsort, because qsort has no way to pass the world along and may allocate.
void seam_world_sort_by_age(const seam_world *world, seam_entity *entities, uint32_t count)
{
    if (is_sorted_by_age(world, entities, count)) {
        return;
    }
    for (uint32_t i = count / 2; i-- > 0;) {
        sift_down(world, entities, i, count);
    }
    for (uint32_t end = count - 1; end > 0; end--) {
        const seam_entity youngest = entities[0];
        entities[0] = entities[end];
        entities[end] = youngest;
        sift_down(world, entities, 0, end);
    }
}

uint32_t seam_world_list_entities(const seam_world *world, seam_entity *entities, uint32_t capacity)
{
    if (capacity < world->entity_count) {
        return world->entity_count;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->page_count; i++) {
        const seam_page *page = world->pages[i];
        SEAM_FOR_EACH_ROW (row, &page->alive) {
            entities[count++] = page->ids[row];
        }
    }
    seam_world_sort_by_age(world, entities, count);
    return count;
}
