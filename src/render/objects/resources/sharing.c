#include "render/objects/resources/sharing.h"

#include "render/call.h"

#include <string.h>

static seam_index_key hash_of(const seam_share_table *table, const void *key)
{
    return (seam_index_key){.wide = seam_hash_text(key, table->key_size)};
}

static seam_share *follow(const seam_share_table *table, uint32_t link)
{
    return link != 0 ? seam_handles_at(&table->pool, link - 1) : NULL;
}

seam_share_table seam_shares_make(size_t item_size, size_t key_size)
{
    return (seam_share_table){.pool = seam_handles_make(SEAM_HANDLE_INTERNAL, item_size),
                              .key_size = key_size};
}

void seam_shares_release(seam_share_table *table, const seam_allocator *allocator)
{
    seam_handles_release(&table->pool, allocator);
    seam_index_map_release(&table->first_by_hash, allocator);
}

void *seam_shares_take(seam_share_table *table, const void *key, const seam_allocator *allocator)
{
    const seam_index_key hash = hash_of(table, key);
    const uint32_t first = seam_index_map_get(&table->first_by_hash, hash);
    for (seam_share *item = follow(table, first); item != NULL; item = follow(table, item->next)) {
        if (memcmp(item + 1, key, table->key_size) == 0) {
            item->users++;
            return item;
        }
    }

    seam_share *item = seam_handles_add(&table->pool, allocator);
    if (item == NULL) {
        return NULL;
    }
    const uint32_t slot = seam_handle_slot(item->id);
    if (!seam_index_map_put(&table->first_by_hash, hash, slot + 1, allocator)) {
        seam_handles_remove(&table->pool, slot);
        return NULL;
    }
    item->users = 1;
    item->next = first;
    memcpy(item + 1, key, table->key_size);
    return item;
}

void seam_shares_drop(seam_share_table *table, uint32_t slot)
{
    seam_share *item = seam_handles_at(&table->pool, slot);
    if (--item->users > 0) {
        return;
    }
    const seam_index_key hash = hash_of(table, item + 1);
    seam_share *before = follow(table, seam_index_map_get(&table->first_by_hash, hash));
    if (before != item) {
        while (before->next != slot + 1) {
            before = follow(table, before->next);
        }
        before->next = item->next;
    } else if (item->next != 0) {
        // The key is there already, so this needs no allocator.
        seam_index_map_put(&table->first_by_hash, hash, item->next, NULL);
    } else {
        seam_index_map_remove(&table->first_by_hash, hash);
    }
    seam_handles_remove(&table->pool, slot);
}
