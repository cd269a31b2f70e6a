// Pools: entities built once and then reused, so that spawning allocates nothing.
//
// A slot that is not in use is parked: alive but inactive, as are its descendants. Releasing a slot
// kills the id that it was acquired under, just as destroying would, and gives it a new one.
// Descendants that are slots themselves are released with it; the others stay its own.
#ifndef SEAM_ECS_POOL_H
#define SEAM_ECS_POOL_H

#include <seam/ecs/entity.h>

SEAM_BEGIN_DECLARATIONS

/// Zero is null. A pool that is gone is harmless.
typedef struct seam_pool {
    uint64_t id;
} seam_pool;

typedef struct seam_pool_desc {
    const char *name; ///< Required. Slots are named `<name>-0`, `<name>-1` and so on.
    uint32_t size;
    /// The components and tags of each slot. Acquiring a slot restores them and drops other tags;
    /// other components stay. A component that owns memory gets back the fields in its table.
    seam_entity_desc blueprint;
    /// Optional: finishes each slot, once. Returning false abandons the pool.
    bool (*build)(void *user, seam_world *world, seam_entity entity);
    /// Optional: runs on each acquire, after the blueprint is restored and before the entity is
    /// activated.
    void (*reset)(void *user, seam_world *world, seam_entity entity, const void *data);
    void *user;
    /// Optional: an inactive entity that shows what the blueprint cannot. Each slot gets copies of
    /// its descendants, named `<parent>/<name>`, and its enabled flags. A reference to it or to one
    /// of them leads to the slot's own. Acquiring a slot restores all that too.
    seam_entity original;
} seam_pool_desc;

/// Builds every slot while it is active, so that systems make their resources now, then parks it.
/// A name that is taken gives the pool that has it; if that came from a file and has no `reset`, it
/// takes this one.
SEAM_API seam_pool seam_pool_create(seam_world *world, const seam_pool_desc *desc);

/// Destroys the pool's entities for good.
SEAM_API bool seam_pool_destroy(seam_world *world, seam_pool pool);

/// The pool with this name, or null.
SEAM_API seam_pool seam_pool_find(const seam_world *world, const char *name);

/// What each slot is made of. Valid while the pool lives, and NULL for one that is gone.
SEAM_API const seam_entity_desc *seam_pool_blueprint(const seam_world *world, seam_pool pool);

/// The pool that an entity belongs to, or null.
SEAM_API seam_pool seam_entity_pool(const seam_world *world, seam_entity entity);

/// Activates the slot that was parked last; when none is parked, it recycles the one in use for
/// longest. `data` goes to `reset`. Null for a pool that is gone or has no slots.
SEAM_API seam_entity seam_pool_acquire(seam_world *world, seam_pool pool, const void *data);

/// Parks a slot and detaches it from its parent. Returns false, changing nothing, for an entity
/// that is dead, parked or in no pool.
SEAM_API bool seam_pool_release(seam_world *world, seam_entity entity);

/// How many slots are in use.
SEAM_API uint32_t seam_pool_live_count(const seam_world *world, seam_pool pool);

SEAM_END_DECLARATIONS

#endif
