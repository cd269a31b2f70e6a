#include "base/internal.h"

#include <string.h>

enum {
    FREE_KIND = 0
};

static uint64_t make_id(uint32_t generation, uint32_t kind, uint32_t slot)
{
    return (uint64_t)generation << 32 | (uint64_t)kind << SEAM_SLOT_BITS | slot;
}

static uint32_t generation_of(uint64_t id)
{
    return (uint32_t)(id >> 32);
}

seam_handle_pool seam_handles_make(uint32_t kind, size_t item_size)
{
    return (seam_handle_pool){
        .item_size = (uint32_t)item_size, .first_free = SEAM_NO_SLOT, .kind = kind};
}

void seam_handles_release(seam_handle_pool *pool, const seam_allocator *allocator)
{
    seam_free(allocator, pool->items);
    *pool = seam_handles_make(pool->kind, pool->item_size);
}

void *seam_handles_add(seam_handle_pool *pool, const seam_allocator *allocator)
{
    uint32_t slot = pool->first_free;
    uint32_t generation = 1;
    if (slot != SEAM_NO_SLOT) {
        const uint64_t *freed = seam_handles_at(pool, slot);
        pool->first_free = seam_handle_slot(*freed);
        generation = generation_of(*freed) + 1;
    } else if (pool->slot_count < SEAM_NO_SLOT &&
               seam_reserve(allocator, &pool->items, &pool->capacity, pool->slot_count + 1,
                            pool->item_size)) {
        slot = pool->slot_count++;
    } else {
        return NULL;
    }
    uint64_t *item = seam_handles_at(pool, slot);
    memset(item, 0, pool->item_size);
    *item = make_id(generation, pool->kind, slot);
    pool->live_count++;
    return item;
}

void seam_handles_remove(seam_handle_pool *pool, uint32_t slot)
{
    uint64_t *item = seam_handles_at(pool, slot);
    const uint32_t generation = generation_of(*item);
    *item = make_id(generation, FREE_KIND, pool->first_free);
    pool->live_count--;
    // A slot that has run out of generations is never used again.
    if (generation != UINT32_MAX) {
        pool->first_free = slot;
    }
}

static bool is_live(const uint64_t *item)
{
    return (uint32_t)*item >> SEAM_SLOT_BITS != FREE_KIND;
}

void *seam_handles_live(const seam_handle_pool *pool, uint32_t slot)
{
    uint64_t *item = seam_handles_at(pool, slot);
    return is_live(item) ? item : NULL;
}

void *seam_handles_next(const seam_handle_pool *pool, const void *item)
{
    char *items = pool->items;
    const size_t size = pool->item_size;
    for (size_t at = item != NULL ? (size_t)((const char *)item - items) + size : 0;
         at < pool->slot_count * size; at += size) {
        if (is_live((uint64_t *)(items + at))) {
            return items + at;
        }
    }
    return NULL;
}
