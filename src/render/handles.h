// Growing pools of objects named by ids that go stale.
//
// An id is a generation (32 bits), a kind (4) and a slot (28). Every item starts with its id. In a
// free item the kind is 0 and the slot is that of the next free one, so no id ever matches it.
#ifndef SEAM_RENDER_HANDLES_H
#define SEAM_RENDER_HANDLES_H

#include <seam/base.h>

#include <string.h>

#define SEAM_SLOT_BITS 28
#define SEAM_NO_SLOT ((1U << SEAM_SLOT_BITS) - 1)

typedef enum seam_handle_kind {
    SEAM_HANDLE_FREE,
    SEAM_HANDLE_INTERNAL, ///< Never leaves the renderer.
    SEAM_HANDLE_MESH,
    SEAM_HANDLE_LIGHT,
    SEAM_HANDLE_CAMERA,
    SEAM_HANDLE_SHADOW_CASTER,
} seam_handle_kind;

/// Items move when the pool grows.
typedef struct seam_handle_pool {
    void *items;
    uint32_t item_size;
    uint32_t slot_count; ///< Slots ever used, free ones included.
    uint32_t capacity;
    uint32_t live_count;
    uint32_t first_free;
    seam_handle_kind kind;
} seam_handle_pool;

seam_handle_pool seam_handles_make(seam_handle_kind kind, size_t item_size);
void seam_handles_release(seam_handle_pool *pool, const seam_allocator *allocator);

/// A new item, zeroed but for its id, or NULL when memory has run out.
void *seam_handles_add(seam_handle_pool *pool, const seam_allocator *allocator);
void seam_handles_remove(seam_handle_pool *pool, uint32_t slot);

/// The item in a slot, or NULL when the slot is free.
void *seam_handles_live(const seam_handle_pool *pool, uint32_t slot);

/// One of several arrays that grow together.
typedef struct seam_render_column {
    void *address; ///< Of the array's pointer.
    size_t item_size;
} seam_render_column;

/// As seam_reserve, for arrays that share one capacity.
bool seam_render_columns_reserve(const seam_render_column *columns, uint32_t column_count,
                                 uint32_t *capacity, uint32_t needed,
                                 const seam_allocator *allocator);

/// For values without padding. It tells 0 from -0, which at worst repeats some work.
static inline bool seam_same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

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
