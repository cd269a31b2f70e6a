// Open addressing with linear probing, kept at most half full.
#include "base/internal.h"

#include <string.h>

/// Set in `narrow` when that is the hash of a string and `wide` is its address.
static const uint32_t TEXT_BIT = 1U << 31;

seam_index_key seam_text_key(const char *text)
{
    return (seam_index_key){(uintptr_t)text,
                            (uint32_t)seam_hash_text(text, strlen(text)) | TEXT_BIT};
}

static const char *text_at(uint64_t address)
{
    return (const char *)(uintptr_t)address; // NOLINT(performance-no-int-to-ptr)
}

static bool holds(const seam_index_entry *entry, seam_index_key key)
{
    if (entry->narrow != key.narrow) {
        return false;
    }
    return entry->wide == key.wide ||
           ((key.narrow & TEXT_BIT) != 0 && strcmp(text_at(entry->wide), text_at(key.wide)) == 0);
}

static seam_index_key key_of(const seam_index_entry *entry)
{
    return (seam_index_key){entry->wide, entry->narrow};
}

static uint32_t home_of(const seam_index_map *map, seam_index_key key)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    const uint64_t wide = (key.narrow & TEXT_BIT) != 0 ? 0 : key.wide;
    const uint64_t mixed = wide ^ (wide >> 32) ^ ((uint64_t)key.narrow << 24);
    return (uint32_t)(((mixed * golden_ratio >> 32) * map->capacity) >> 32);
}

/// The entry that holds `key`, or the free one where it would go.
static seam_index_entry *probe(const seam_index_map *map, seam_index_key key)
{
    for (uint32_t i = home_of(map, key);; i = (i + 1) & (map->capacity - 1)) {
        seam_index_entry *entry = &map->entries[i];
        if (entry->value == 0 || holds(entry, key)) {
            return entry;
        }
    }
}

uint32_t seam_index_map_get(const seam_index_map *map, seam_index_key key)
{
    return map->count == 0 ? 0 : probe(map, key)->value;
}

void seam_index_map_prefetch(const seam_index_map *map, seam_index_key key)
{
    if (map->capacity != 0) {
        __builtin_prefetch(&map->entries[home_of(map, key)]);
    }
}

bool seam_index_map_reserve(seam_index_map *map, uint32_t count, const seam_allocator *allocator)
{
    if (count <= map->capacity / 2) {
        return true;
    }
    if (count > UINT32_MAX / 4) {
        return false;
    }
    seam_index_map grown = {.capacity = 16, .count = map->count};
    while (grown.capacity / 2 < count) {
        grown.capacity *= 2;
    }
    grown.entries = seam_allocate(allocator, grown.capacity, sizeof *grown.entries);
    if (grown.entries == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < map->capacity; i++) {
        if (map->entries[i].value != 0) {
            *probe(&grown, key_of(&map->entries[i])) = map->entries[i];
        }
    }
    seam_free(allocator, map->entries);
    *map = grown;
    return true;
}

bool seam_index_map_put(seam_index_map *map, seam_index_key key, uint32_t value,
                        const seam_allocator *allocator)
{
    if (seam_index_map_get(map, key) == 0) {
        if (!seam_index_map_reserve(map, map->count + 1, allocator)) {
            return false;
        }
        map->count++;
    }
    *probe(map, key) = (seam_index_entry){key.wide, key.narrow, value};
    return true;
}

void seam_index_map_remove(seam_index_map *map, seam_index_key key)
{
    if (seam_index_map_get(map, key) == 0) {
        return;
    }
    // Later entries move back into the gap when that is no further from their home, which leaves
    // no tombstones to slow the table down.
    const uint32_t mask = map->capacity - 1;
    uint32_t gap = (uint32_t)(probe(map, key) - map->entries);
    for (uint32_t i = (gap + 1) & mask; map->entries[i].value != 0; i = (i + 1) & mask) {
        const uint32_t home = home_of(map, key_of(&map->entries[i]));
        if (((i - home) & mask) >= ((i - gap) & mask)) {
            map->entries[gap] = map->entries[i];
            gap = i;
        }
    }
    map->entries[gap].value = 0;
    map->count--;
}

void seam_index_map_clear(seam_index_map *map)
{
    if (map->count != 0) {
        memset(map->entries, 0, map->capacity * sizeof *map->entries);
        map->count = 0;
    }
}

void seam_index_map_release(seam_index_map *map, const seam_allocator *allocator)
{
    seam_free(allocator, map->entries);
    *map = (seam_index_map){0};
}
