// Entities: their components, tags, names and hierarchy. All of it is safe inside any loop, hook or
// listener, by the rule in ecs.h.
//
// Asking about a dead entity gives false, NULL or null. Trying to change one fails and is reported,
// except that destroying it or removing from it is quietly false.
#ifndef SEAM_ECS_ENTITY_H
#define SEAM_ECS_ENTITY_H

#include <seam/ecs/world.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_ENTITIES 16000000
#define SEAM_MAX_HIERARCHY_DEPTH 1024

/// A component to be copied in. A NULL value stands for the type's defaults.
typedef struct seam_component_value {
    const seam_type *type;
    const void *value;
} seam_component_value;

typedef struct seam_entity_desc {
    const seam_component_value *components;
    uint32_t component_count;
    const char *const *tags;
    uint32_t tag_count;
    const char *name; ///< Optional, and unique in the world.
    seam_entity parent;
    bool inactive;
} seam_entity_desc;

/// A seam_component_value that compiles only when it is given a pointer to a `T`.
// clang-format off
#define SEAM_VALUE(T, ...) {&T##_type, SEAM_POINTER_TO(T, __VA_ARGS__)}
// clang-format on

/// In C, fills a descriptor's list and count: SEAM_COMPONENTS(SEAM_VALUE(a, &x), {&b_type, NULL}).
#define SEAM_COMPONENTS(...)                                                                       \
    .components = (const seam_component_value[]){__VA_ARGS__},                                     \
    .component_count = SEAM_COUNT(((const seam_component_value[]){__VA_ARGS__}))
#define SEAM_TAGS(...)                                                                             \
    .tags = (const char *const[]){__VA_ARGS__},                                                    \
    .tag_count = SEAM_COUNT(((const char *const[]){__VA_ARGS__}))

/// Makes a whole entity, or nothing; NULL makes an empty one. Entities spawned with the same
/// components are stored side by side, so loops over them get long arrays.
SEAM_API seam_entity seam_entity_spawn(seam_world *world, const seam_entity_desc *desc);

/// Destroys an entity and its descendants; a pooled one is released instead. Either way its id is
/// dead for good. Never runs out of memory. Returns whether it was alive.
SEAM_API bool seam_entity_destroy(seam_world *world, seam_entity entity);

SEAM_API bool seam_entity_is_alive(const seam_world *world, seam_entity entity);

/// Living entities, inactive ones included.
SEAM_API uint32_t seam_world_entity_count(const seam_world *world);

/// Writes every living entity, oldest first, if `capacity` has room for all. Returns their count.
SEAM_API uint32_t seam_world_list_entities(const seam_world *world, seam_entity *entities,
                                           uint32_t capacity);

/// An inactive entity keeps all it has, but matches no query.
SEAM_API bool seam_entity_set_active(seam_world *world, seam_entity entity, bool active);
SEAM_API bool seam_entity_is_active(const seam_world *world, seam_entity entity);

/// The same for an entity with its descendants. One that was inactive by itself stays so: the
/// others have the tag below while they are inactive, and only they come back.
SEAM_API bool seam_entity_set_tree_active(seam_world *world, seam_entity entity, bool active);
#define SEAM_INACTIVE_WITH_PARENT_TAG "inactiveWithParent"

// ---- Components ----

/// Copies `value` (NULL for the defaults) in, adding the component or replacing what it held.
/// Returns false on failure, with nothing changed.
SEAM_API bool seam_entity_set(seam_world *world, seam_entity entity, const seam_type *type,
                              const void *value);

/// Gives the component for writing, adding it with its defaults if it is missing. NULL on failure.
SEAM_API void *seam_entity_add(seam_world *world, seam_entity entity, const seam_type *type);

/// Returns whether the entity had it. Never runs out of memory.
SEAM_API bool seam_entity_remove(seam_world *world, seam_entity entity, const seam_type *type);

/// For reading; NULL when the entity lacks it. Inside a hook, what is leaving can still be read.
SEAM_API const void *seam_entity_get(const seam_world *world, seam_entity entity,
                                     const seam_type *type);

/// For writing: also marks the component as changed. Replace its strings, lists and maps with
/// seam_entity_set or seam_field_assign, because the world frees them.
SEAM_API void *seam_entity_edit(seam_world *world, seam_entity entity, const seam_type *type);

SEAM_API bool seam_entity_has(const seam_world *world, seam_entity entity, const seam_type *type);

/// Writes up to `capacity` of the entity's component types, in the order the world first met them.
/// Returns how many it has.
SEAM_API uint32_t seam_entity_list_components(const seam_world *world, seam_entity entity,
                                              const seam_type **types, uint32_t capacity);

/// A flag on a component, at first true. While it is off, the ready components and any query with
/// `skip_disabled` act as if the entity lacked the component.
SEAM_API bool seam_entity_set_enabled(seam_world *world, seam_entity entity, const seam_type *type,
                                      bool enabled);
SEAM_API bool seam_entity_is_enabled(const seam_world *world, seam_entity entity,
                                     const seam_type *type);

/// As seam_entity_get, but NULL too while the component's flag is off.
SEAM_API const void *seam_entity_get_enabled(const seam_world *world, seam_entity entity,
                                             const seam_type *type);

// ---- Typed access ----

/// The functions above for a struct `T` whose table is `T_type`: SEAM_GET(world, ship, health)
/// gives a `const health *`. SEAM_SET compiles only when it is given a pointer to a `T`.
#define SEAM_GET(world, entity, T) SEAM_GET_AS(world, entity, T, &T##_type)
#define SEAM_GET_ENABLED(world, entity, T) SEAM_GET_ENABLED_AS(world, entity, T, &T##_type)
#define SEAM_EDIT(world, entity, T) SEAM_EDIT_AS(world, entity, T, &T##_type)
#define SEAM_ADD(world, entity, T) SEAM_ADD_AS(world, entity, T, &T##_type)
#define SEAM_SET(world, entity, T, ...) SEAM_SET_AS(world, entity, T, &T##_type, __VA_ARGS__)

/// The same for a table with another name: SEAM_GET_AS(world, bat, seam_chaser, &seam_enemy_type).
#define SEAM_GET_AS(world, entity, T, type)                                                        \
    SEAM_CAST(T const, seam_entity_get_as(world, entity, type, sizeof(T)))
#define SEAM_GET_ENABLED_AS(world, entity, T, type)                                                \
    SEAM_CAST(T const, seam_entity_get_enabled_as(world, entity, type, sizeof(T)))
#define SEAM_EDIT_AS(world, entity, T, type)                                                       \
    SEAM_CAST(T, seam_entity_edit_as(world, entity, type, sizeof(T)))
#define SEAM_ADD_AS(world, entity, T, type)                                                        \
    SEAM_CAST(T, seam_entity_add_as(world, entity, type, sizeof(T)))
#define SEAM_SET_AS(world, entity, T, type, ...)                                                   \
    seam_entity_set_as(world, entity, type, sizeof(T), SEAM_POINTER_TO(T, __VA_ARGS__))

/// The functions behind those macros. `size` is that of the caller's struct. When it is not the
/// type's, they change nothing, return NULL or false, and log that once as an error.
SEAM_API const void *seam_entity_get_as(const seam_world *world, seam_entity entity,
                                        const seam_type *type, size_t size);
SEAM_API const void *seam_entity_get_enabled_as(const seam_world *world, seam_entity entity,
                                                const seam_type *type, size_t size);
SEAM_API void *seam_entity_edit_as(seam_world *world, seam_entity entity, const seam_type *type,
                                   size_t size);
SEAM_API void *seam_entity_add_as(seam_world *world, seam_entity entity, const seam_type *type,
                                  size_t size);
SEAM_API bool seam_entity_set_as(seam_world *world, seam_entity entity, const seam_type *type,
                                 size_t size, const void *value);

// ---- Tags ----

/// Adding a tag that is there succeeds and changes nothing; removing returns whether it was there.
SEAM_API bool seam_entity_add_tag(seam_world *world, seam_entity entity, const char *tag);
SEAM_API bool seam_entity_remove_tag(seam_world *world, seam_entity entity, const char *tag);
SEAM_API bool seam_entity_clear_tags(seam_world *world, seam_entity entity);
SEAM_API bool seam_entity_has_tag(const seam_world *world, seam_entity entity, const char *tag);

/// As seam_entity_list_components. The strings are valid while the world lives.
SEAM_API uint32_t seam_entity_list_tags(const seam_world *world, seam_entity entity,
                                        const char **tags, uint32_t capacity);

// ---- Names ----

/// Fails when another living entity has the name. NULL removes the name.
SEAM_API bool seam_entity_set_name(seam_world *world, seam_entity entity, const char *name);

/// NULL when it has none. Valid until the entity is renamed or destroyed.
SEAM_API const char *seam_entity_name(const seam_world *world, seam_entity entity);

/// The living entity with this name, or null.
SEAM_API seam_entity seam_entity_find(const seam_world *world, const char *name);

// ---- Hierarchy ----

typedef enum seam_keep {
    SEAM_KEEP_LOCAL_POSE, ///< Transform stays as it is, so the entity moves with the change.
    SEAM_KEEP_WORLD_POSE, ///< Transform is rewritten so that the entity stays where it is.
} seam_keep;

/// Makes `child` the last child of `parent`, or a root when that is null. It takes effect at once,
/// also in a loop. A cycle, or a tree deeper than the limit, is refused by name.
SEAM_API bool seam_entity_set_parent(seam_world *world, seam_entity child, seam_entity parent,
                                     seam_keep keep);

/// Each is null when there is none. Children come in the order they were attached.
SEAM_API seam_entity seam_entity_parent(const seam_world *world, seam_entity entity);
SEAM_API seam_entity seam_entity_first_child(const seam_world *world, seam_entity entity);
SEAM_API seam_entity seam_entity_next_sibling(const seam_world *world, seam_entity entity);

/// The entity's Transform combined with its ancestors'. A missing one counts as the default.
/// During a system's turn, what lies more than eight levels above an entity is worked out once,
/// until a Transform is marked as changed. So mark a write through a pointer from an earlier turn.
SEAM_API seam_transform seam_entity_world_pose(const seam_world *world, seam_entity entity);

SEAM_END_DECLARATIONS

#endif
