#include "assets/internal.h"

typedef struct asset_handle {
    uint64_t id;
    seam_cached_asset *asset;
} asset_handle;

void *seam_asset_cache_find(const seam_asset_cache *cache, const char *location)
{
    const uint32_t number =
        location != NULL ? seam_index_map_get(&cache->slots, seam_text_key(location)) : 0;
    const asset_handle *handle = number != 0 ? seam_handles_at(&cache->handles, number - 1) : NULL;
    return handle != NULL ? handle->asset : NULL;
}

void *seam_asset_cache_get(const seam_asset_cache *cache, uint64_t id)
{
    const asset_handle *handle = seam_handles_find(&cache->handles, id);
    return handle != NULL ? handle->asset : NULL;
}

/// Undoes `enter`, however far that came. The last asset takes its place.
static void forget(seam_asset_cache *cache, seam_cached_asset *asset)
{
    if (asset->location != NULL) {
        seam_index_map_remove(&cache->slots, seam_text_key(asset->location));
    }
    if (asset->id != 0) {
        seam_handles_remove(&cache->handles, seam_handle_slot(asset->id));
        cache->assets[asset->index] = cache->assets[--cache->count];
        cache->assets[asset->index]->index = asset->index;
    }
    seam_free(cache->allocator, asset->location);
    seam_free(cache->allocator, asset);
}

static bool enter(seam_asset_cache *cache, seam_cached_asset *asset, const char *location)
{
    const seam_allocator *allocator = cache->allocator;
    if (cache->handles.item_size == 0) {
        const uint32_t kind = cache->kind->handle_kind;
        cache->handles = seam_handles_make(kind != 0 ? kind : 1, sizeof(asset_handle));
    }
    asset_handle *handle = seam_reserve(allocator, &cache->assets, &cache->capacity,
                                        cache->count + 1, sizeof(seam_cached_asset *))
                               ? seam_handles_add(&cache->handles, allocator)
                               : NULL;
    if (handle == NULL) {
        return false;
    }
    handle->asset = asset;
    *asset = (seam_cached_asset){.index = cache->count, .id = handle->id};
    cache->assets[cache->count++] = asset;
    if (location == NULL) {
        return true;
    }
    asset->location = seam_string_copy(allocator, location);
    return asset->location != NULL &&
           seam_index_map_put(&cache->slots, seam_text_key(asset->location),
                              seam_handle_slot(asset->id) + 1, allocator);
}

static seam_cached_asset *add(seam_asset_cache *cache, const char *location)
{
    seam_cached_asset *asset = seam_allocate(cache->allocator, 1, cache->kind->size);
    if (asset != NULL && (!enter(cache, asset, location) ||
                          (cache->kind->load != NULL && !cache->kind->load(cache->user, asset)))) {
        forget(cache, asset);
        return NULL;
    }
    return asset;
}

void *seam_asset_cache_take(seam_asset_cache *cache, const char *location)
{
    seam_cached_asset *asset = seam_asset_cache_find(cache, location);
    asset = asset != NULL ? asset : add(cache, location);
    if (asset != NULL) {
        asset->users++;
    }
    return asset;
}

static void free_asset(seam_asset_cache *cache, seam_cached_asset *asset)
{
    cache->kind->release(cache->user, asset);
    forget(cache, asset);
}

void seam_asset_cache_drop(seam_asset_cache *cache, seam_cached_asset *asset)
{
    if (--asset->users == 0) {
        free_asset(cache, asset);
    }
}

void seam_asset_cache_sweep(seam_asset_cache *cache)
{
    for (uint32_t i = cache->count; i > 0; i--) {
        seam_cached_asset *asset = cache->assets[i - 1];
        if (asset->users == 0 && (cache->kind->is_busy == NULL || !cache->kind->is_busy(asset))) {
            free_asset(cache, asset);
        }
    }
}

void seam_asset_cache_release(seam_asset_cache *cache)
{
    while (cache->count > 0) {
        free_asset(cache, cache->assets[cache->count - 1]);
    }
    seam_free(cache->allocator, cache->assets);
    seam_handles_release(&cache->handles, cache->allocator);
    seam_index_map_release(&cache->slots, cache->allocator);
}
