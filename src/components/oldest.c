// The oldest entity with a component or a tag, by queries that are made once and kept.
#include "base/internal.h"
#include "components/shared.h"

typedef struct kept_query {
    char *tag;
    seam_query *query;
} kept_query;

typedef struct query_cache {
    kept_query *queries;
    uint32_t count, capacity;
    seam_index_map by_type, by_tag; ///< 1 + the index.
} query_cache;

static const seam_service cache_service = {"oldest"};

static seam_query *add_query(seam_world *world, query_cache *cache, const seam_type *type,
                             const char *tag)
{
    const seam_allocator *allocator = seam_world_allocator(world);
    const kept_query made = {
        seam_string_copy(allocator, tag),
        seam_query_create(world,
                          &(seam_query_desc){{{type}}, .tags = {tag}, .skip_disabled = true})};
    if (made.query == NULL || (tag != NULL && made.tag == NULL) ||
        !seam_reserve(allocator, &cache->queries, &cache->capacity, cache->count + 1,
                      sizeof made) ||
        !seam_index_map_put(tag != NULL ? &cache->by_tag : &cache->by_type,
                            tag != NULL ? seam_text_key(made.tag)
                                        : (seam_index_key){(uintptr_t)type},
                            cache->count + 1, allocator)) {
        seam_query_destroy(made.query);
        seam_free(allocator, made.tag);
        return NULL;
    }
    cache->queries[cache->count++] = made;
    return made.query;
}

static seam_entity find_oldest(seam_world *world, const seam_type *type, const char *tag)
{
    query_cache *cache = seam_service_get(world, &cache_service);
    if (cache == NULL) {
        return (seam_entity){0};
    }
    const uint32_t number =
        tag != NULL ? seam_index_map_get(&cache->by_tag, seam_text_key(tag))
                    : seam_index_map_get(&cache->by_type, (seam_index_key){(uintptr_t)type});
    const seam_query *query =
        number != 0 ? cache->queries[number - 1].query : add_query(world, cache, type, tag);
    return query != NULL ? seam_query_oldest(query) : (seam_entity){0};
}

seam_entity seam_world_oldest(seam_world *world, const seam_type *type)
{
    return find_oldest(world, type, NULL);
}

seam_entity seam_world_oldest_tagged(seam_world *world, const char *tag)
{
    return tag != NULL && tag[0] != '\0' ? find_oldest(world, NULL, tag) : (seam_entity){0};
}

void *seam_world_edit_oldest(seam_world *world, const seam_type *type)
{
    const seam_entity oldest = seam_world_oldest(world, type);
    return oldest.id != 0 ? seam_entity_edit(world, oldest, type) : NULL;
}

static bool provide(seam_system *system)
{
    return seam_service_provide(seam_system_world(system), &cache_service,
                                seam_system_state(system));
}

static void withdraw(seam_system *system)
{
    query_cache *cache = seam_system_state(system);
    const seam_allocator *allocator = seam_world_allocator(seam_system_world(system));
    for (uint32_t i = 0; i < cache->count; i++) {
        seam_query_destroy(cache->queries[i].query);
        seam_free(allocator, cache->queries[i].tag);
    }
    seam_free(allocator, cache->queries);
    seam_index_map_release(&cache->by_type, allocator);
    seam_index_map_release(&cache->by_tag, allocator);
    seam_service_provide(seam_system_world(system), &cache_service, NULL);
}

/// It comes early, so that it shuts down after the systems that ask it.
const seam_system_desc seam_oldest_system = {
    .name = "Oldest",
    .phase = SEAM_PHASE_BEFORE_STEP,
    .priority = SEAM_PRIORITY_BUILD,
    .state_size = sizeof(query_cache),
    .initialize = provide,
    .shutdown = withdraw,
};
