// A pool whose items are found by value and counted, so that equal things exist once.
#ifndef SEAM_RENDER_OBJECTS_RESOURCES_SHARING_H
#define SEAM_RENDER_OBJECTS_RESOURCES_SHARING_H

#include "base/internal.h"

/// Starts every item. The item's key follows it at once, and is compared as bytes.
typedef struct seam_share {
    uint64_t id;
    uint32_t users;
    uint32_t next; ///< The slot of another item with the same hash, plus 1; or 0.
} seam_share;

typedef struct seam_share_table {
    seam_handle_pool pool;
    seam_index_map first_by_hash;
    size_t key_size;
} seam_share_table;

seam_share_table seam_shares_make(size_t item_size, size_t key_size);
void seam_shares_release(seam_share_table *table, const seam_allocator *allocator);

/// Counts one more user of the item with this key, or returns NULL when memory has run out. An item
/// that comes back with one user is new, and zero after its key.
void *seam_shares_take(seam_share_table *table, const void *key, const seam_allocator *allocator);

/// Counts one user less, and removes the item with its last.
void seam_shares_drop(seam_share_table *table, uint32_t slot);

#endif
