#include "ecs/storage/pack.h"

// ---- Which queries may pack ----

static bool has_term(const seam_query *query, const seam_store *store, uint32_t term_count)
{
    for (uint32_t i = 0; i < term_count; i++) {
        if (query->stores[i] == store) {
            return true;
        }
    }
    return false;
}

static bool is_taken(const seam_query *query, uint32_t term)
{
    const seam_query_list *trackers = &query->world->trackers;
    for (uint32_t i = 0; i < trackers->count; i++) {
        const seam_query *other = trackers->items[i];
        if (other->is_packed && has_term(other, query->stores[term], other->term_count)) {
            return true;
        }
    }
    return has_term(query, query->stores[term], term);
}

bool seam_query_may_pack(const seam_query *query)
{
    if (query->term_count == 0 || (query->all_flags & (SEAM_OPTIONAL | SEAM_CHANGED)) != 0) {
        return seam_world_fail(query->world, SEAM_ERROR_ARGUMENT,
                               "a packed query needs terms, none SEAM_OPTIONAL or SEAM_CHANGED");
    }
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (is_taken(query, i)) {
            return seam_world_fail(query->world, SEAM_ERROR_DUPLICATE,
                                   "\"%s\" is packed already, and a component has only one place",
                                   query->stores[i]->name);
        }
    }
    return true;
}

// ---- Moving values ----

static char *value_at(const seam_store *store, uint32_t index)
{
    return store->packed + (size_t)index * store->size;
}

/// Copies the values that a row has, from its home to its index or back.
static void copy_values(const seam_query *query, seam_place place, uint32_t index, bool inwards)
{
    for (uint32_t i = 0; i < query->term_count; i++) {
        const seam_store *store = query->stores[i];
        const seam_column *column = seam_store_column(store, place.page->number);
        if (column != NULL && (seam_rows_has(&column->present, place.row) ||
                               seam_rows_has(&column->unsettled, place.row))) {
            char *home = seam_column_home(column, place.row);
            char *packed = value_at(store, index);
            seam_copy_bytes(inwards ? packed : home, inwards ? home : packed, store->size);
        }
    }
}

static bool reserve_index(seam_pack *pack)
{
    const seam_query *query = pack->query;
    seam_parallel_array arrays[1 + SEAM_MAX_TERMS] = {SEAM_PARALLEL(pack->entities)};
    for (uint32_t i = 0; i < query->term_count; i++) {
        seam_store *store = query->stores[i];
        // Values of no size still need an address.
        arrays[1 + i] = (seam_parallel_array){&store->packed, store->size != 0 ? store->size : 1};
    }
    return seam_reserve_parallel(arrays, 1 + query->term_count, &pack->capacity, pack->count + 1,
                                 &query->world->context.allocator);
}

static seam_pack_page *open_page(seam_pack *pack, uint32_t number)
{
    const seam_allocator *allocator = &pack->query->world->context.allocator;
    if (!seam_reserve(allocator, &pack->pages, &pack->page_capacity, number + 1,
                      sizeof(seam_pack_page *))) {
        return NULL;
    }
    while (pack->page_count <= number) {
        pack->pages[pack->page_count++] = NULL;
    }
    if (pack->pages[number] == NULL) {
        pack->pages[number] = seam_allocate(allocator, 1, sizeof(seam_pack_page));
    }
    return pack->pages[number];
}

/// Puts a row at the end, or only renews its id if it is there already.
static bool join(seam_pack *pack, seam_place place)
{
    seam_pack_page *page = open_page(pack, place.page->number);
    if (page == NULL || (pack->count == pack->capacity && !reserve_index(pack))) {
        return seam_world_out_of_memory(pack->query->world, "a packed query");
    }
    if (!seam_rows_has(&page->rows, place.row)) {
        seam_rows_add(&page->rows, place.row);
        page->indices[place.row] = pack->count++;
        copy_values(pack->query, place, page->indices[place.row], true);
    }
    pack->entities[page->indices[place.row]] = seam_place_entity(place);
    return true;
}

/// The last entity fills the gap.
static void leave(seam_pack *pack, seam_place place)
{
    const seam_query *query = pack->query;
    seam_pack_page *page = pack->pages[place.page->number];
    const uint32_t index = page->indices[place.row];
    seam_rows_remove(&page->rows, place.row);
    copy_values(query, place, index, false);
    if (index == --pack->count) {
        return;
    }
    for (uint32_t i = 0; i < query->term_count; i++) {
        const seam_store *store = query->stores[i];
        seam_copy_bytes(value_at(store, index), value_at(store, pack->count), store->size);
    }
    pack->entities[index] = pack->entities[pack->count];
    const uint32_t slot = seam_slot_of(pack->entities[index]);
    pack->pages[slot / SEAM_PAGE_ROWS]->indices[slot % SEAM_PAGE_ROWS] = index;
}

// ---- Making and releasing ----

static void set_pack(seam_query *query, seam_pack *pack)
{
    query->pack = pack;
    for (uint32_t i = 0; i < query->term_count; i++) {
        seam_store *store = query->stores[i];
        seam_free(&query->world->context.allocator, store->packed);
        store->packed = NULL;
        store->pack = pack;
        for (uint32_t page = 0; page < store->page_count; page++) {
            if (store->columns[page] != NULL) {
                seam_column_refresh(store->columns[page]);
            }
        }
    }
}

void seam_pack_release(seam_pack *pack)
{
    if (pack == NULL) {
        return;
    }
    const seam_world *world = pack->query->world;
    const seam_allocator *allocator = &world->context.allocator;
    while (pack->count != 0) {
        leave(pack, seam_world_slot(world, seam_slot_of(pack->entities[pack->count - 1])));
    }
    set_pack(pack->query, NULL);
    for (uint32_t i = 0; i < pack->page_count; i++) {
        seam_free(allocator, pack->pages[i]);
    }
    seam_free(allocator, pack->pages);
    seam_free(allocator, pack->entities);
    seam_free(allocator, pack);
}

void seam_world_release_packs(seam_world *world)
{
    for (uint32_t i = 0; i < world->store_count; i++) {
        seam_pack_release(world->stores[i]->pack);
    }
}

static bool create_pack(seam_query *query)
{
    seam_world *world = query->world;
    seam_pack *pack = seam_allocate(&world->context.allocator, 1, sizeof *pack);
    if (pack == NULL) {
        return seam_world_out_of_memory(world, "a packed query");
    }
    // A query that has ended keeps its pack until it is freed.
    for (uint32_t i = 0; i < query->term_count; i++) {
        seam_pack_release(query->stores[i]->pack);
    }
    *pack = (seam_pack){query, .is_stale = true};
    set_pack(query, pack);
    for (uint32_t number = 0; number < world->page_count; number++) {
        query->tracking[number].any_changed = true;
    }
    return true;
}

// ---- Updating ----

/// The order that results depends only on the order before and on the members now.
static bool update_page(seam_pack *pack, seam_page *page, seam_tracking *tracking)
{
    const seam_pack_page *packed = seam_pack_page_at(pack, page->number);
    seam_rows leaving;
    seam_rows joining;
    for (uint32_t word = 0; word < SEAM_PAGE_WORDS; word++) {
        const uint64_t held = packed != NULL ? packed->rows.words[word] : 0;
        const uint64_t wanted = tracking->members.words[word] & ~tracking->parked.words[word];
        leaving.words[word] = held & ~wanted;
        joining.words[word] = wanted & (~held | tracking->changed.words[word]);
    }
    SEAM_FOR_EACH_ROW (row, &leaving) {
        leave(pack, (seam_place){page, row});
    }
    SEAM_FOR_EACH_ROW (row, &joining) {
        if (!join(pack, (seam_place){page, row})) {
            return false;
        }
    }
    tracking->changed = (seam_rows){0};
    tracking->any_changed = false;
    return true;
}

bool seam_query_update_pack(seam_query *query)
{
    const seam_world *world = query->world;
    if (!query->is_packed || query->tracking == NULL || world->holds != 0 ||
        (query->pack == NULL && !create_pack(query))) {
        return false;
    }
    for (uint32_t number = 0; query->pack->is_stale && number < world->page_count; number++) {
        if (query->tracking[number].any_changed &&
            !update_page(query->pack, world->pages[number], &query->tracking[number])) {
            return false;
        }
    }
    query->pack->is_stale = false;
    return true;
}

// ---- Saved games ----

bool seam_world_next_pack(const seam_world *world, uint32_t *cursor, seam_pack_order *order)
{
    while (*cursor < world->trackers.count) {
        const seam_query *query = world->trackers.items[(*cursor)++];
        const seam_pack *pack = query->pack;
        if (query->is_packed && pack != NULL) {
            *order = (seam_pack_order){query->stores[0]->name, pack->entities, pack->count};
            return true;
        }
    }
    return false;
}

bool seam_world_restore_pack(seam_world *world, const char *name, const int32_t *slots,
                             uint32_t count)
{
    for (uint32_t i = 0; i < world->trackers.count; i++) {
        seam_query *query = world->trackers.items[i];
        if (query->is_packed && strcmp(query->stores[0]->name, name) == 0) {
            bool restored = create_pack(query);
            for (uint32_t each = 0; restored && each < count; each++) {
                restored = join(query->pack, seam_world_slot(world, (uint32_t)slots[each]));
            }
            return restored;
        }
    }
    return true;
}
