// A hash table from a pair of numbers to a number.
#ifndef SEAM_BASE_MAP_H
#define SEAM_BASE_MAP_H

#include <seam/base.h>

typedef struct seam_index_key {
    uint64_t wide;
    uint32_t narrow;
} seam_index_key;

typedef struct seam_index_entry {
    uint64_t wide;
    uint32_t narrow;
    uint32_t value; ///< 0 marks a free entry.
} seam_index_entry;

/// The zero value is an empty map.
typedef struct seam_index_map {
    seam_index_entry *entries;
    uint32_t capacity; ///< A power of two.
    uint32_t count;
} seam_index_map;

/// The value stored under `key`, or 0.
uint32_t seam_index_map_get(const seam_index_map *map, seam_index_key key);

/// Stores a value other than 0. Only a new key can make it allocate, and so fail.
bool seam_index_map_put(seam_index_map *map, seam_index_key key, uint32_t value,
                        const seam_allocator *allocator);

void seam_index_map_remove(seam_index_map *map, seam_index_key key);

/// Empties the map and keeps its memory.
void seam_index_map_clear(seam_index_map *map);

void seam_index_map_release(seam_index_map *map, const seam_allocator *allocator);

#endif
