// Pages, and the choice of a slot for a new entity.
#include "ecs/query.h"
#include "ecs/world.h"

bool seam_world_find_group(seam_world *world, uint64_t signature, uint16_t *group)
{
    const seam_allocator *allocator = &world->context.allocator;
    const seam_index_key key = {signature, 0};
    const uint32_t known = seam_index_map_get(&world->groups_by_signature, key);
    if (known != 0 || world->group_count == SEAM_MAX_GROUPS) {
        *group = known != 0 ? (uint16_t)(known - 1) : 0;
        return true;
    }
    if (!seam_reserve(allocator, &world->groups, &world->group_capacity, world->group_count + 1,
                      sizeof *world->groups) ||
        !seam_index_map_put(&world->groups_by_signature, key, world->group_count + 1, allocator)) {
        return seam_world_out_of_memory(world, "entities");
    }
    *group = (uint16_t)world->group_count++;
    world->groups[*group] = (seam_group){signature, world->page_count};
    return true;
}

static seam_page *allocate_page(seam_world *world)
{
    seam_page *page = seam_arena_take(&world->page_arena, sizeof *page);
    if (page == NULL) {
        return NULL;
    }
    *page = (seam_page){.plain = true};
    page->ids = seam_arena_take(&world->id_arena, SEAM_PAGE_ROWS * sizeof *page->ids);
    page->births = seam_arena_take(&world->birth_arena, SEAM_PAGE_ROWS * sizeof *page->births);
    if (page->ids == NULL || page->births == NULL) {
        return NULL;
    }
    // Reserved now so that destroying cannot fail, but left untouched until it is needed.
    page->next_queued =
        seam_reallocate(&world->context.allocator, NULL, SEAM_PAGE_ROWS, sizeof(uint32_t));
    return page->next_queued != NULL ? page : NULL;
}

seam_page *seam_world_add_page(seam_world *world, uint16_t group)
{
    const seam_allocator *allocator = &world->context.allocator;
    const uint32_t number = world->page_count;
    seam_page *page = NULL;
    if (seam_reserve(allocator, &world->pages, &world->page_capacity, number + 1,
                     sizeof(seam_page *)) &&
        seam_reserve(allocator, &world->open_groups, &world->open_group_capacity, number + 1,
                     sizeof *world->open_groups) &&
        seam_world_reserve_tracking(world, number + 1)) {
        page = allocate_page(world);
    }
    if (page == NULL) {
        seam_world_out_of_memory(world, "entities");
        return NULL;
    }
    page->number = number;
    page->group = group;
    for (uint32_t row = 0; row < SEAM_PAGE_ROWS; row++) {
        page->ids[row].id = ((uint64_t)1 << 32) + (uint64_t)number * SEAM_PAGE_ROWS + row;
    }
    world->pages[number] = page;
    world->open_groups[number] = group;
    world->page_count++;
    return page;
}

SEAM_NOINLINE static seam_page *find_open_page(seam_world *world, uint64_t signature)
{
    if (world->entity_count >= SEAM_MAX_ENTITIES) {
        seam_world_fail(world, SEAM_ERROR_LIMIT, "the world is at its limit of %d entities",
                        SEAM_MAX_ENTITIES);
        return NULL;
    }
    uint16_t group = 0;
    if (!seam_world_find_group(world, signature, &group)) {
        return NULL;
    }
    world->recent_group = group;
    uint32_t *number = &world->groups[group].open_page;
    while (*number < world->page_count && world->open_groups[*number] != group) {
        ++*number;
    }
    return *number < world->page_count ? world->pages[*number] : seam_world_add_page(world, group);
}

static seam_page *open_page(seam_world *world, uint64_t signature)
{
    const seam_group *recent = &world->groups[world->recent_group];
    if (SEAM_LIKELY(recent->signature == signature && recent->open_page < world->page_count &&
                    world->open_groups[recent->open_page] == world->recent_group &&
                    world->entity_count < SEAM_MAX_ENTITIES)) {
        return world->pages[recent->open_page];
    }
    return find_open_page(world, signature);
}

static void occupy(seam_world *world, seam_place place)
{
    seam_page *page = place.page;
    seam_rows_add(&page->occupied, place.row);
    seam_rows_add(&page->alive, place.row);
    page->births[place.row] = world->births++;
    world->entity_count++;
    if (++page->occupied_count == SEAM_PAGE_ROWS) {
        world->open_groups[page->number] = SEAM_NO_GROUP;
    }
}

seam_place seam_world_claim_slot(seam_world *world, uint64_t signature)
{
    seam_page *page = open_page(world, signature);
    if (page == NULL) {
        return (seam_place){0};
    }
    const uint32_t row = seam_rows_find(&page->occupied, page->first_open_word * 64, false);
    page->first_open_word = row / 64;
    occupy(world, (seam_place){page, row});
    return (seam_place){page, row};
}

bool seam_page_reserve_side(seam_world *world, seam_page *page, void *array_address,
                            size_t item_size)
{
    void *array = NULL;
    memcpy(&array, array_address, sizeof array);
    if (array != NULL) {
        return true;
    }
    array = seam_allocate(&world->context.allocator, SEAM_PAGE_ROWS, item_size);
    if (array == NULL) {
        return seam_world_out_of_memory(world, "entities");
    }
    memcpy(array_address, &array, sizeof array);
    page->plain = false;
    return true;
}

void seam_world_strip_pages(seam_world *world)
{
    const seam_allocator *allocator = &world->context.allocator;
    for (uint32_t i = 0; i < world->page_count; i++) {
        seam_page *page = world->pages[i];
        seam_free(allocator, page->names);
        seam_free(allocator, page->families);
        seam_free(allocator, page->pool_places);
        page->names = NULL;
        page->families = NULL;
        page->pool_places = NULL;
        page->columns = NULL;
    }
    for (uint32_t i = 0; i < world->store_count; i++) {
        world->stores[i]->page_count = 0;
        seam_arena_release(&world->stores[i]->values);
    }
    seam_arena_release(&world->column_arena);
}
