// Files of one kind by their location, each read once and kept while anything uses it.
#ifndef SEAM_ASSETS_CACHE_H
#define SEAM_ASSETS_CACHE_H

#include "base/internal.h"

/// The first member of what a cache holds.
typedef struct seam_cached_asset {
    const char *location;
    uint32_t users; ///< Whoever took it lowers this when done.
} seam_cached_asset;

typedef struct seam_asset_class {
    size_t size;
    /// Fills the rest, which starts as zero. False, for want of memory alone, keeps it out.
    bool (*load)(void *user, void *asset);
    void (*release)(void *user, void *asset);
    /// May be NULL. An asset is not freed while this holds.
    bool (*is_busy)(const void *asset);
} seam_asset_class;

/// Set the first three, and leave the rest zero.
typedef struct seam_asset_cache {
    const seam_asset_class *kind;
    void *user;
    const seam_allocator *allocator;
    seam_cached_asset **assets;
    uint32_t count, capacity;
    seam_index_map numbers; ///< By location: 1 + the index.
} seam_asset_cache;

/// NULL when it is not there.
void *seam_asset_cache_find(const seam_asset_cache *cache, const char *location);

/// Loads it if need be, and counts a user. NULL when memory has run out.
void *seam_asset_cache_take(seam_asset_cache *cache, const char *location);

/// Frees those that have no user. Until then, one that is taken again is not read again.
void seam_asset_cache_sweep(seam_asset_cache *cache);

/// Frees all.
void seam_asset_cache_release(seam_asset_cache *cache);

#endif
