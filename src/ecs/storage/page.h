// Pages, and the choice of a slot for a new entity.
#ifndef SEAM_ECS_PAGE_H
#define SEAM_ECS_PAGE_H

#include "ecs/world.h"

/// The first page of a group that has room, added if need be. NULL on failure.
seam_page *seam_world_find_open_page(seam_world *world, uint64_t signature);

/// Makes the world have at least this many pages, in use or not.
bool seam_world_reserve_pages(seam_world *world, uint32_t count);

/// Puts the next page to use for a group. NULL on failure.
seam_page *seam_world_add_page(seam_world *world, uint16_t group);

void seam_page_spell_out_births(seam_page *page);

static inline seam_page *seam_world_open_page(seam_world *world, uint64_t signature)
{
    const seam_group *recent = &world->groups[world->recent_group];
    if (SEAM_LIKELY(recent->signature == signature && recent->open_page < world->page_count &&
                    world->open_groups[recent->open_page] == world->recent_group &&
                    world->entity_count < SEAM_MAX_ENTITIES)) {
        return world->pages[recent->open_page];
    }
    return seam_world_find_open_page(world, signature);
}

static inline void seam_page_note_birth(seam_page *page, uint32_t row, uint64_t birth)
{
    if (page->births_are_consecutive) {
        if (SEAM_LIKELY(birth == page->first_birth + row)) {
            return;
        }
        seam_page_spell_out_births(page);
    }
    page->annex->births[row] = birth;
}

/// Makes a free row alive.
static inline seam_place seam_world_occupy(seam_world *world, seam_page *page, uint32_t row)
{
    seam_rows_add(&page->occupied, row);
    seam_rows_add(&page->alive, row);
    seam_page_note_birth(page, row, world->births++);
    world->entity_count++;
    if (SEAM_UNLIKELY(++page->occupied_count == SEAM_PAGE_ROWS)) {
        world->open_groups[page->number] = SEAM_NO_GROUP;
    }
    return (seam_place){page, row};
}

/// Takes the lowest free row of a page that has one, and makes it alive.
static inline seam_place seam_world_claim_row(seam_world *world, seam_page *page)
{
    uint32_t word = page->first_open_word;
    while (SEAM_UNLIKELY(page->occupied.words[word] == UINT64_MAX)) {
        page->first_open_word = ++word;
    }
    const uint32_t bit = (uint32_t)__builtin_ctzll(~page->occupied.words[word]);
    return seam_world_occupy(world, page, word * 64 + bit);
}

/// The same in the first page of a group that has room. Nowhere on failure.
static inline seam_place seam_world_claim_slot(seam_world *world, uint64_t signature)
{
    seam_page *page = seam_world_open_page(world, signature);
    return page != NULL ? seam_world_claim_row(world, page) : (seam_place){0};
}

#endif
