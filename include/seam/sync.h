// Mirrors entities onto nodes of any kind. You say what a node is; this keeps one for each entity,
// made, placed, parented and freed in step with the world. It knows no renderer.
#ifndef SEAM_SYNC_H
#define SEAM_SYNC_H

#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

/// A handle or a pointer of yours. Zero is null.
typedef struct seam_node {
    uint64_t id;
} seam_node;

SEAM_API seam_node seam_node_from_pointer(void *pointer);
SEAM_API void *seam_node_pointer(seam_node node);

// ---- The registry: one node for each entity, and the tree that they make ----

typedef struct seam_registry seam_registry;

/// Neither callback may change the registry.
typedef struct seam_registry_desc {
    /// Required. Puts a node under `parent`, or at the root when that is null, taking it out of
    /// wherever it was.
    void (*attach)(void *user, seam_node node, seam_node parent);
    /// Required. Takes a node, which has no children, out of the tree and frees it.
    void (*detach)(void *user, seam_node node);
    void *user;
    seam_context context;
} seam_registry_desc;

/// Makes a node for seam_registry_ensure, or returns null.
typedef seam_node (*seam_node_maker)(void *user, seam_entity entity);

SEAM_API seam_registry *seam_registry_create(const seam_registry_desc *desc, seam_error *error);

/// Clears it first.
SEAM_API void seam_registry_destroy(seam_registry *registry);

/// Gives the entity's node. A missing one is made, and attached under the node of `parent` if that
/// has one; one that exists is not moved. Null when `make` gives null or memory has run out. A node
/// left behind by a dead entity is removed when another entity takes over its storage.
SEAM_API seam_node seam_registry_ensure(seam_registry *registry, seam_entity entity,
                                        seam_entity parent, seam_node_maker make, void *user);

/// Moves a node under that of `parent`, or to the root when that has none; no call is made if it is
/// there already. Returns false, changing nothing, for a missing node or a loop.
SEAM_API bool seam_registry_reparent(seam_registry *registry, seam_entity entity,
                                     seam_entity parent);

/// Moves the node's children to the root, then detaches it. Returns whether there was one.
SEAM_API bool seam_registry_remove(seam_registry *registry, seam_entity entity);

/// Detaches every node, children before their parents.
SEAM_API void seam_registry_clear(seam_registry *registry);

/// Null when the entity has none.
SEAM_API seam_node seam_registry_get(const seam_registry *registry, seam_entity entity);

/// The entity under whose node this entity's node is; null at the root.
SEAM_API seam_entity seam_registry_parent(const seam_registry *registry, seam_entity entity);

SEAM_API uint32_t seam_registry_count(const seam_registry *registry);

/// Walks the entities that have nodes: null gives the first, and follows the last.
SEAM_API seam_entity seam_registry_next(const seam_registry *registry, seam_entity entity);

// ---- The sync system ----

#define SEAM_MAX_SELECTED 8

typedef struct seam_sync seam_sync;

/// A further component that the callbacks get.
typedef struct seam_selection {
    const seam_type *type;
    bool optional; ///< An entity without it has a node too.
    bool redraws;  ///< `apply` runs when its value changes, or it comes or goes.
} seam_selection;

/// An entity as the callbacks see it. It lasts for the call.
typedef struct seam_sync_view {
    seam_entity entity;
    const void *renderable;
    const void *transform; ///< Where the node belongs in this frame; NULL when none is configured.
    const void *selected[SEAM_MAX_SELECTED]; ///< NULL where an optional one is missing.
    void *state; ///< The node's own `state_size` bytes, zeroed for `create`.
} seam_sync_view;

/// The callbacks may use the world; changes of structure wait until the run ends. All but
/// `try_place_many` are called on the thread that runs the sync.
typedef struct seam_sync_desc {
    const char *name; ///< Required, and unique among the world's systems.
    /// Borrowed, and used by no other sync. With NULL, the sync makes its own from `detach` and
    /// `attach`.
    seam_registry *registry;
    /// An entity has a node exactly while it has the renderable (required), the transform (if there
    /// is one; it must own no memory) and each selection that is not optional.
    const seam_type *renderable;
    const seam_type *transform;
    seam_selection select[SEAM_MAX_SELECTED]; ///< Ends at the first NULL type.
    void *user;
    size_t state_size;

    /// Required. After a null, the entity goes without a node until it next changes.
    seam_node (*create)(void *user, const seam_sync_view *view);
    /// Required. Runs after `create`, and when the transform or a redraw trigger has another value;
    /// at most once for each node in a run.
    void (*apply)(void *user, seam_node node, const seam_sync_view *view);
    /// Runs in place of `apply` when only the transform is new, which is much cheaper.
    void (*place)(void *user, seam_node node, const void *transform);
    /// The same for many nodes at once, which is cheaper still. It comes before `place`.
    void (*place_many)(void *user, const seam_node *nodes, const void *transforms, uint32_t count);
    /// Asked when the renderable has another value: true replaces the node, and false only runs
    /// `apply`. Without it, the node is replaced.
    bool (*needs_new_node)(void *user, const void *before, const void *now);
    /// With this, an inactive entity's node is hidden and kept, and a pool's nodes are made as the
    /// pool is built. Without it, an inactive entity has no node.
    void (*set_hidden)(void *user, seam_node node, bool hidden);
    /// While it returns false, nothing happens; afterwards the sync catches up.
    bool (*when)(void *user);

    /// Draws motion smoothly between fixed steps, at the price of showing it one step late. What
    /// moves outside a step, spawns, changes parent, returns from a pool or is teleported jumps.
    bool interpolates;
    /// Fills `result` with the transform that lies `alpha` of the way. Transform needs none.
    void (*blend)(void *user, void *result, const void *from, const void *to, float alpha);

    int32_t priority;   ///< Within SEAM_PHASE_RENDER, where it runs also while the world is paused.
    bool skip_disabled; ///< A component whose enabled flag is off counts as missing.

    /// As in seam_registry_desc, for a sync that has no `registry`. Without `attach` the nodes do
    /// not nest, as lights do not, and each is given its pose in the world.
    void (*detach)(void *user, seam_node node);
    void (*attach)(void *user, seam_node node, seam_node parent);
    bool follows_hierarchy; ///< As after seam_sync_follow.
    bool keeps_node;        ///< A new value of the renderable is applied to the node that is there.
    /// Every node is applied in every frame, and never replaced. That suits a component that always
    /// changes, or whose look depends on more than its entity, since no value is copied.
    bool every_frame;
    const seam_service *service; ///< If not NULL, nothing happens until the world has it.

    /// A first try at placing nodes, which may run on several of the world's threads at once, each
    /// with different nodes. It must not change the world. It places nodes from the first on and
    /// returns how many; the rest are then placed or applied as usual.
    uint32_t (*try_place_many)(void *user, const seam_node *nodes, const void *transforms,
                               uint32_t count);
} seam_sync_desc;

/// Each run frees nodes, then makes and applies them, then moves them to their parents. Entities
/// whose values did not change cause no calls. The world owns the sync; the cause of a failure is
/// in seam_world_error.
SEAM_API seam_sync *seam_sync_create(seam_world *world, const seam_sync_desc *desc);

/// Clears its registry, as the world's end also does. NULL is ignored. Not for its own callbacks.
SEAM_API void seam_sync_destroy(seam_sync *sync);

/// The sync with this name, or NULL.
SEAM_API seam_sync *seam_sync_find(const seam_world *world, const char *name);

/// The oldest sync that has this renderable, or NULL.
SEAM_API seam_sync *seam_sync_of(const seam_world *world, const seam_type *renderable);

/// The entity's node in that sync, or null.
SEAM_API seam_node seam_entity_node(const seam_world *world, seam_entity entity,
                                    const seam_type *renderable);

SEAM_API seam_registry *seam_sync_registry(const seam_sync *sync);

/// Runs now, as well as in each frame. Inside its own callbacks it does nothing.
SEAM_API void seam_sync_run(seam_sync *sync);

/// Makes the next run apply the entity's node, for a cause that its components do not show. Both
/// ignore a NULL sync.
SEAM_API void seam_sync_redraw(seam_sync *sync, seam_entity entity);
SEAM_API void seam_sync_redraw_all(seam_sync *sync);

/// The parents and children of a world.
typedef struct seam_hierarchy {
    const seam_world *world;
} seam_hierarchy;

SEAM_API seam_hierarchy seam_world_hierarchy(const seam_world *world);

/// From now on each node goes under the node of its entity's parent, and transforms are local. A
/// child whose parent has no node that shows sits at the root; if the transform is Transform, it is
/// given its world pose, so that it stays where it belongs. Fails for another world's hierarchy.
SEAM_API bool seam_sync_follow(seam_sync *sync, seam_hierarchy hierarchy);

// ---- Interpolation, for all the syncs of a world ----

/// The entity and its descendants are next drawn where they are, with no slide from where they
/// were. Call it in the step that moves them.
SEAM_API void seam_entity_teleport(seam_world *world, seam_entity entity);

/// At first true. Turn it off when each frame is exactly one step, to draw that step at once.
SEAM_API bool seam_world_allow_interpolation(seam_world *world, bool allowed);
SEAM_API bool seam_world_allows_interpolation(const seam_world *world);

SEAM_END_DECLARATIONS

#endif
