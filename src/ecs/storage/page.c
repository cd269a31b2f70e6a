#include "ecs/storage/page.h"

#include "ecs/queries/query.h"
#include "ecs/storage/pack.h"

/// Each group may leave a page nearly empty, so further sets of components share the first.
enum {
    MOST_NEW_GROUPS = 32
};

bool seam_world_find_group(seam_world *world, uint64_t signature, uint32_t most, uint16_t *group)
{
    const seam_allocator *allocator = &world->context.allocator;
    const seam_index_key key = {signature, 0};
    const uint32_t known = seam_index_map_get(&world->groups_by_signature, key);
    if (known != 0 || world->group_count >= most) {
        *group = known != 0 ? (uint16_t)(known - 1) : 0;
        return true;
    }
    if (!seam_reserve(allocator, &world->groups, &world->group_capacity, world->group_count + 1,
                      sizeof *world->groups) ||
        !seam_index_map_put(&world->groups_by_signature, key, world->group_count + 1, allocator)) {
        return seam_world_out_of_memory(world, "entities");
    }
    *group = (uint16_t)world->group_count++;
    world->groups[*group] = (seam_group){signature, world->used_page_count};
    return true;
}

static seam_page *allocate_page(seam_world *world, uint32_t number)
{
    seam_page *page = seam_arena_take(&world->page_arena, sizeof *page);
    if (page == NULL) {
        return NULL;
    }
    *page = (seam_page){.number = number, .has_first_ids = true};
    page->ids = seam_arena_take(&world->id_arena, SEAM_PAGE_ROWS * sizeof *page->ids);
    page->annex = seam_arena_take(&world->annex_arena, sizeof *page->annex);
    if (page->ids == NULL || page->annex == NULL) {
        return NULL;
    }
    uint64_t id = ((uint64_t)SEAM_FIRST_GENERATION << 32) + (uint64_t)number * SEAM_PAGE_ROWS;
    for (uint32_t row = 0; row < SEAM_PAGE_ROWS; row++) {
        page->ids[row].id = id++;
    }
    return page;
}

bool seam_world_reserve_pages(seam_world *world, uint32_t count)
{
    const seam_allocator *allocator = &world->context.allocator;
    while (world->page_count < count) {
        const uint32_t number = world->page_count;
        if (!seam_reserve(allocator, &world->pages, &world->page_capacity, number + 1,
                          sizeof(seam_page *)) ||
            !seam_reserve(allocator, &world->open_groups, &world->open_group_capacity, number + 1,
                          sizeof *world->open_groups) ||
            !seam_world_reserve_tracking(world, number + 1)) {
            return seam_world_out_of_memory(world, "entities");
        }
        world->pages[number] = allocate_page(world, number);
        if (world->pages[number] == NULL) {
            return seam_world_out_of_memory(world, "entities");
        }
        world->open_groups[number] = SEAM_NO_GROUP;
        world->page_count++;
    }
    return true;
}

seam_page *seam_world_add_page(seam_world *world, uint16_t group)
{
    if (!seam_world_reserve_pages(world, world->used_page_count + 1)) {
        return NULL;
    }
    seam_page *page = world->pages[world->used_page_count++];
    page->group = world->open_groups[page->number] = group;
    page->predecessor = world->groups[group].last_page;
    world->groups[group].last_page = page;
    page->credit = 0;
    page->plain = true;
    page->births_are_consecutive = true;
    page->first_birth = world->births;
    return page;
}

seam_page *seam_world_find_open_page(seam_world *world, uint64_t signature)
{
    if (world->entity_count >= SEAM_MAX_ENTITIES) {
        seam_world_fail(world, SEAM_ERROR_LIMIT, "the world is at its limit of %d entities",
                        SEAM_MAX_ENTITIES);
        return NULL;
    }
    uint16_t group = 0;
    if (!seam_world_find_group(world, signature, MOST_NEW_GROUPS, &group)) {
        return NULL;
    }
    world->recent_group = group;
    uint32_t *number = &world->groups[group].open_page;
    while (*number < world->used_page_count && world->open_groups[*number] != group) {
        ++*number;
    }
    return *number < world->used_page_count ? world->pages[*number]
                                            : seam_world_add_page(world, group);
}

void seam_page_start_reusing_ids(seam_page *page)
{
    page->has_first_ids = false;
    for (seam_column *column = page->columns; column != NULL; column = column->next) {
        column->reused_ids = page->ids;
    }
}

void seam_page_spell_out_births(seam_page *page)
{
    for (uint32_t row = 0; row < SEAM_PAGE_ROWS; row++) {
        page->annex->births[row] = page->first_birth + row;
    }
    page->births_are_consecutive = false;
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

/// Keeps the shared one. So the groups are those that have pages, which a saved game records.
static void forget_groups(seam_world *world)
{
    while (world->group_count > 1) {
        const seam_index_key key = {world->groups[--world->group_count].signature, 0};
        seam_index_map_remove(&world->groups_by_signature, key);
    }
    if (world->group_count != 0) {
        world->groups[0] = (seam_group){0};
    }
    world->recent_group = 0;
}

void seam_world_strip_pages(seam_world *world)
{
    const seam_allocator *allocator = &world->context.allocator;
    world->recent_spawn.page = NULL;
    for (uint32_t i = 0; i < world->page_count; i++) {
        seam_page *page = world->pages[i];
        seam_free(allocator, page->names);
        seam_free(allocator, page->families);
        seam_free(allocator, page->pool_places);
        page->names = NULL;
        page->families = NULL;
        page->pool_places = NULL;
        page->columns = NULL;
        world->open_groups[i] = SEAM_NO_GROUP;
    }
    world->used_page_count = 0;
    forget_groups(world);
    seam_world_release_packs(world);
    for (uint32_t i = 0; i < world->store_count; i++) {
        world->stores[i]->page_count = 0;
        seam_arena_release(&world->stores[i]->values);
    }
    world->spare_columns = NULL;
    seam_arena_release(&world->column_arena);
    seam_arena_release(&world->cell_arena);
}
