// The registry's storage, which the sync reads directly. It is laid out as the world's own is, so a
// run of entities is a run of nodes.
#ifndef SEAM_SYNC_REGISTRY_H
#define SEAM_SYNC_REGISTRY_H

#include "ecs/internal.h"

#include <seam/sync.h>

typedef struct seam_node_entry seam_node_entry;

struct seam_node_entry {
    seam_entity entity; ///< Null while the entry is free.
    seam_node_entry *parent, *first_child, *next_sibling, *previous_sibling;
};

typedef struct seam_node_page {
    seam_node nodes[SEAM_PAGE_ROWS]; ///< Apart from the rest, which placing a node does not read.
    seam_node_entry entries[SEAM_PAGE_ROWS];
} seam_node_page;

struct seam_registry {
    seam_registry_desc desc;
    seam_node_page **pages; ///< NULL where no entity has had a node.
    uint32_t page_count, page_capacity;
    uint32_t count;
    bool has_sync;
};

static inline uint32_t seam_page_of(seam_entity entity)
{
    return (uint32_t)entity.id / SEAM_PAGE_ROWS;
}

static inline uint32_t seam_row_of(seam_entity entity)
{
    return (uint32_t)entity.id % SEAM_PAGE_ROWS;
}

/// NULL when the entity has no node.
seam_node_entry *seam_registry_entry(const seam_registry *registry, seam_entity entity);

/// Grows an array of page pointers, with NULLs, until it has the index `number`.
bool seam_reserve_page_slot(const seam_allocator *allocator, void *pages_address, uint32_t *count,
                            uint32_t *capacity, uint32_t number);

#endif
