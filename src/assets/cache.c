#include "assets/internal.h"

void *seam_asset_cache_find(const seam_asset_cache *cache, const char *location)
{
    const uint32_t number = seam_index_map_get(&cache->numbers, seam_text_key(location));
    return number != 0 ? cache->assets[number - 1] : NULL;
}

static void free_asset(const seam_asset_cache *cache, seam_cached_asset *asset)
{
    seam_free(cache->allocator, asset->location);
    seam_free(cache->allocator, asset);
}

static seam_cached_asset *add(seam_asset_cache *cache, const char *location)
{
    seam_cached_asset *asset = seam_allocate(cache->allocator, 1, cache->kind->size);
    if (asset == NULL) {
        return NULL;
    }
    asset->location = seam_string_copy(cache->allocator, location);
    if (asset->location == NULL ||
        !seam_reserve(cache->allocator, &cache->assets, &cache->capacity, cache->count + 1,
                      sizeof(seam_cached_asset *)) ||
        !seam_index_map_reserve(&cache->numbers, cache->count + 1, cache->allocator) ||
        !cache->kind->load(cache->user, asset)) {
        free_asset(cache, asset);
        return NULL;
    }
    cache->assets[cache->count++] = asset;
    seam_index_map_put(&cache->numbers, seam_text_key(asset->location), cache->count,
                       cache->allocator);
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

/// The last one takes its place.
static void remove_at(seam_asset_cache *cache, uint32_t index)
{
    seam_cached_asset *asset = cache->assets[index];
    cache->assets[index] = cache->assets[--cache->count];
    seam_index_map_put(&cache->numbers, seam_text_key(cache->assets[index]->location), index + 1,
                       cache->allocator);
    seam_index_map_remove(&cache->numbers, seam_text_key(asset->location));
    cache->kind->release(cache->user, asset);
    free_asset(cache, asset);
}

void seam_asset_cache_sweep(seam_asset_cache *cache)
{
    for (uint32_t i = cache->count; i > 0; i--) {
        const seam_cached_asset *asset = cache->assets[i - 1];
        if (asset->users == 0 && (cache->kind->is_busy == NULL || !cache->kind->is_busy(asset))) {
            remove_at(cache, i - 1);
        }
    }
}

void seam_asset_cache_release(seam_asset_cache *cache)
{
    while (cache->count > 0) {
        remove_at(cache, cache->count - 1);
    }
    seam_free(cache->allocator, cache->assets);
    seam_index_map_release(&cache->numbers, cache->allocator);
}
