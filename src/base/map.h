// A hash table to a number, from a pair of numbers or from a string.
#ifndef SEAM_BASE_MAP_H
#define SEAM_BASE_MAP_H

#include <seam/base.h>

typedef struct seam_index_key {
    uint64_t wide;
    uint32_t narrow; ///< Below 2^31.
} seam_index_key;

/// A key that compares by text. The map borrows the string for as long as it holds the key.
seam_index_key seam_text_key(const char *text);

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

/// Makes room for `count` keys in all.
bool seam_index_map_reserve(seam_index_map *map, uint32_t count, const seam_allocator *allocator);

/// Starts fetching the memory that a key will soon need, which in a large map is most of its cost.
void seam_index_map_prefetch(const seam_index_map *map, seam_index_key key);

void seam_index_map_remove(seam_index_map *map, seam_index_key key);

/// Empties the map and keeps its memory.
void seam_index_map_clear(seam_index_map *map);

void seam_index_map_release(seam_index_map *map, const seam_allocator *allocator);

#endif
