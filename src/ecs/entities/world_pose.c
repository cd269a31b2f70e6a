// Where an entity is in the world.
//
// Its near ancestors are applied one by one. All those above them are first folded into one space,
// from the root down, and a turn keeps each such space for the entities that ask next. A space is
// the same to the bit whether it was kept or not.
//
// Whoever gets a Transform for writing may write at any later moment, so from then on nothing is
// kept until the next turn.
#include "ecs/queries/query.h"

/// What a chain of Transforms does to a pose. A turn under an uneven scale shears, which no
/// Transform can hold, so positions go through three axes.
typedef struct pose_space {
    seam_vec3 axes[3];
    seam_transform pose;
} pose_space;

typedef struct seam_pose_entry {
    pose_space space;
    uint64_t epoch; ///< While it is current, so is that of the parent.
} seam_pose_entry;

// ---- Spaces ----

static const pose_space world_space = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                       {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}}};

static seam_vec3 along_axes(const pose_space *space, seam_vec3 way)
{
    return seam_vec3_add(seam_vec3_add(seam_vec3_scale(space->axes[0], way.x),
                                       seam_vec3_scale(space->axes[1], way.y)),
                         seam_vec3_scale(space->axes[2], way.z));
}

static seam_transform place_in(const pose_space *space, const seam_transform *local)
{
    return (seam_transform){seam_vec3_add(space->pose.position, along_axes(space, local->position)),
                            seam_quat_multiply(space->pose.rotation, local->rotation),
                            seam_vec3_multiply(space->pose.scale, local->scale)};
}

static void enter(pose_space *space, const seam_transform *local)
{
    const seam_mat4 own = seam_mat4_from_transform(local);
    const float *m = own.m;
    *space = (pose_space){{along_axes(space, seam_vec3_make(m[0], m[1], m[2])),
                           along_axes(space, seam_vec3_make(m[4], m[5], m[6])),
                           along_axes(space, seam_vec3_make(m[8], m[9], m[10]))},
                          place_in(space, local)};
}

// ---- The cache ----

static uint64_t transform_marks(const seam_world *world)
{
    return seam_world_find_store(world, &seam_transform_type)->marks;
}

static void forget_all(const seam_world *world, seam_pose_cache *cache)
{
    cache->epoch++;
    cache->parent_marks = world->parent_link->marks;
    cache->change_count = world->changes.count;
}

void seam_pose_cache_open(seam_world *world)
{
    seam_pose_cache *cache = &world->poses;
    if (!cache->is_needed) {
        return;
    }
    if (cache->watcher == NULL) {
        cache->watcher = seam_query_create(
            world, &(seam_query_desc){.terms = {{&seam_transform_type, SEAM_CHANGED}}});
    }
    cache->is_open = cache->watcher != NULL;
    cache->transform_marks = transform_marks(world);
    forget_all(world, cache);
}

void seam_pose_cache_release(seam_pose_cache *cache, const seam_allocator *allocator)
{
    seam_index_map_release(&cache->by_slot, allocator);
    seam_free(allocator, cache->entries);
}

static seam_pose_entry *find_entry(const seam_pose_cache *cache, seam_entity entity)
{
    const uint32_t number =
        seam_index_map_get(&cache->by_slot, (seam_index_key){seam_slot_of(entity)});
    return number != 0 ? &cache->entries[number - 1] : NULL;
}

/// `cache` may be NULL.
static seam_pose_entry *find_current(const seam_pose_cache *cache, seam_entity entity)
{
    seam_pose_entry *entry = cache != NULL ? find_entry(cache, entity) : NULL;
    return entry != NULL && entry->epoch == cache->epoch ? entry : NULL;
}

/// Returns false when memory has run out.
static bool keep(const seam_world *world, seam_pose_cache *cache, seam_entity entity,
                 const pose_space *space)
{
    const seam_allocator *allocator = &world->context.allocator;
    seam_pose_entry *entry = find_entry(cache, entity);
    if (entry == NULL) {
        if (!seam_reserve(allocator, &cache->entries, &cache->capacity, (size_t)cache->count + 1,
                          sizeof *entry) ||
            !seam_index_map_put(&cache->by_slot, (seam_index_key){seam_slot_of(entity)},
                                cache->count + 1, allocator)) {
            return false;
        }
        entry = &cache->entries[cache->count++];
    }
    *entry = (seam_pose_entry){*space, cache->epoch};
    return true;
}

/// Returns whether its space was kept.
static bool forget(const seam_pose_cache *cache, seam_entity entity)
{
    seam_pose_entry *entry = find_current(cache, entity);
    if (entry != NULL) {
        entry->epoch = 0;
    }
    return entry != NULL;
}

/// The walk leaves out what lies below an entity whose space was not kept.
static void forget_branch(const seam_world *world, const seam_pose_cache *cache, seam_entity root)
{
    for (seam_entity entity = root;;) {
        seam_entity next =
            forget(cache, entity) ? seam_entity_first_child(world, entity) : (seam_entity){0};
        for (; next.id == 0; entity = seam_entity_parent(world, entity)) {
            if (entity.id == root.id) {
                return;
            }
            next = seam_entity_next_sibling(world, entity);
        }
        entity = next;
    }
}

/// NULL while it cannot be trusted, and while threads share the world.
static seam_pose_cache *usable_cache(const seam_world *world)
{
    seam_pose_cache *cache = (seam_pose_cache *)&world->poses;
    if (!cache->is_open || world->recording || cache->transform_marks != transform_marks(world)) {
        return NULL;
    }
    if (cache->parent_marks != world->parent_link->marks ||
        !seam_change_log_reaches(&world->changes, cache->change_count)) {
        forget_all(world, cache);
    }
    // Any of these may have gained or lost its Transform.
    while (cache->change_count < world->changes.count) {
        const uint32_t slot = seam_change_log_at(&world->changes, cache->change_count++);
        forget_branch(world, cache, seam_place_entity(seam_world_slot(world, slot)));
    }
    return cache;
}

// ---- Reading and writing ----

/// The space of an entity's children.
SEAM_NOINLINE static pose_space space_of(const seam_world *world, seam_entity entity)
{
    seam_pose_cache *cache = usable_cache(world);
    uint32_t trail[SEAM_MAX_HIERARCHY_DEPTH];
    uint32_t count = 0;
    const seam_pose_entry *known = NULL;
    for (; entity.id != 0 && (known = find_current(cache, entity)) == NULL;
         entity = seam_entity_parent(world, entity)) {
        trail[count++] = seam_slot_of(entity);
    }
    pose_space space = known != NULL ? known->space : world_space;
    while (count > 0) {
        entity = seam_place_entity(seam_world_slot(world, trail[--count]));
        const seam_transform *local = seam_entity_get(world, entity, &seam_transform_type);
        if (local != NULL) {
            enter(&space, local);
        }
        cache = cache != NULL && keep(world, cache, entity, &space) ? cache : NULL;
    }
    return space;
}

seam_transform seam_entity_world_pose(const seam_world *world, seam_entity entity)
{
    const seam_transform *local = seam_entity_get(world, entity, &seam_transform_type);
    seam_transform pose = local != NULL ? *local : seam_transform_defaults();
    for (uint32_t passed = 0; (entity = seam_entity_parent(world, entity)).id != 0; passed++) {
        if (passed == SEAM_NEAR_ANCESTORS) {
            const pose_space space = space_of(world, entity);
            return place_in(&space, &pose);
        }
        const seam_transform *above = seam_entity_get(world, entity, &seam_transform_type);
        if (above != NULL) {
            pose = seam_transform_combine(above, &pose);
        }
    }
    return pose;
}

void seam_entity_write_transform(seam_world *world, seam_entity entity, const seam_transform *pose)
{
    seam_pose_cache *cache = usable_cache(world);
    *(seam_transform *)seam_entity_edit(world, entity, &seam_transform_type) = *pose;
    if (cache != NULL) {
        cache->transform_marks = transform_marks(world);
        forget_branch(world, cache, entity);
    }
}
