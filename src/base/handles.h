// Growing pools of objects named by ids that go stale.
//
// An id is a generation (32 bits), a kind (4) and a slot (28). Every item starts with its id. In a
// free item the kind is 0 and the slot is that of the next free one, so no id ever matches it.
#ifndef SEAM_BASE_HANDLES_H
#define SEAM_BASE_HANDLES_H

#include <seam/base.h>

#define SEAM_SLOT_BITS 28
#define SEAM_NO_SLOT ((1U << SEAM_SLOT_BITS) - 1)

/// Items move when the pool grows.
typedef struct seam_handle_pool {
    void *items;
    uint32_t item_size;
    uint32_t slot_count; ///< Slots ever used, free ones included.
    uint32_t capacity;
    uint32_t live_count;
    uint32_t first_free;
    uint32_t kind;
} seam_handle_pool;

/// `kind`, from 1 to 15, tells the ids of an owner's pools apart.
seam_handle_pool seam_handles_make(uint32_t kind, size_t item_size);
void seam_handles_release(seam_handle_pool *pool, const seam_allocator *allocator);

/// A new item, zeroed but for its id, or NULL when memory has run out.
void *seam_handles_add(seam_handle_pool *pool, const seam_allocator *allocator);
void seam_handles_remove(seam_handle_pool *pool, uint32_t slot);

/// The item in a slot, or NULL when the slot is free.
void *seam_handles_live(const seam_handle_pool *pool, uint32_t slot);

static inline uint32_t seam_handle_slot(uint64_t id)
{
    return (uint32_t)id & SEAM_NO_SLOT;
}

static inline void *seam_handles_at(const seam_handle_pool *pool, uint32_t slot)
{
    return (char *)pool->items + (size_t)slot * pool->item_size;
}

/// The item that `id` names, or NULL.
static inline void *seam_handles_find(const seam_handle_pool *pool, uint64_t id)
{
    if (seam_handle_slot(id) >= pool->slot_count) {
        return NULL;
    }
    uint64_t *item = seam_handles_at(pool, seam_handle_slot(id));
    return *item == id ? item : NULL;
}

#endif
