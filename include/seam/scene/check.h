// Finding out, without playing, what would go wrong in a scene.
//
// seam_loader_check reads each asset, looks up each event that a field names, and calls the `check`
// of each component of each entity, and of each pool's blueprint:
//
//     static void check_shield(seam_check *check, const void *value)
//     {
//         seam_check_need(check, &seam_health_type);
//     }
//
// A component that is disabled counts as missing. All that these functions take and return lasts
// for the call of that `check`.
#ifndef SEAM_SCENE_CHECK_H
#define SEAM_SCENE_CHECK_H

#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

/// Of all the different shapes of a scene, and of all that it draws as instances.
#define SEAM_MAX_SCENE_VERTICES 16000000
#define SEAM_MAX_SCENE_INSTANCES 16000000

/// What a component makes as it plays. Loading adds these up, and refuses a total past its limit.
typedef struct seam_demand {
    uint32_t entities;
    uint32_t copies; ///< Of its own entity, each with its descendants.
    /// The pool that those are for, or NULL. Empty is the entity's name.
    const char *pool;
    uint32_t instances;
    uint32_t vertices;
    uint64_t geometry; ///< Demands with the same number here share their vertices.
} seam_demand;

typedef struct seam_check seam_check;

/// Warns with the place of a field, or for NULL that of the component. It may lie inside another,
/// as "rules[2].on" does.
SEAM_API void seam_check_warn(seam_check *check, const char *field, const char *format, ...)
    SEAM_PRINTF(3);

/// The same for an error, which fails the check.
SEAM_API void seam_check_fail(seam_check *check, const char *field, const char *format, ...)
    SEAM_PRINTF(3);

/// Warns with the place of another component of the entity, which must have it.
SEAM_API void seam_check_warn_of(seam_check *check, const seam_type *type, const char *message);

// ---- Questions ----

/// Another component of the same entity, or NULL. Its entity fields tell only whether they are set.
SEAM_API const void *seam_check_get(const seam_check *check, const seam_type *type);
SEAM_API bool seam_check_has_tag(const seam_check *check, const char *tag);

/// These look in the scene's entities, prefabs and pools, and in the loader's world.
SEAM_API bool seam_check_scene_has(const seam_check *check, const seam_type *type);
SEAM_API bool seam_check_scene_has_tag(const seam_check *check, const char *tag);
SEAM_API bool seam_check_scene_has_pool(const seam_check *check, const char *name);

/// The loader's world, which the scene is not in.
SEAM_API seam_world *seam_check_world(const seam_check *check);

/// Something costly that many checks need, such as a file. `open` is called once for each key, and
/// may return NULL; anything else goes to `close` when the scene is done.
SEAM_API void *seam_check_share(seam_check *check, const char *key,
                                void *(*open)(seam_world *world, const char *key),
                                void (*close)(void *shared));

// ---- The usual warnings. Each returns false when it has warned. ----

/// The component does nothing without another on its entity; somewhere in the scene; or without an
/// entity that has a tag.
SEAM_API bool seam_check_need(seam_check *check, const seam_type *type);
SEAM_API bool seam_check_need_in_scene(seam_check *check, const seam_type *type);
SEAM_API bool seam_check_need_tag(seam_check *check, const char *tag);

/// The component and another on its entity undo or double each other's work.
SEAM_API bool seam_check_forbid(seam_check *check, const seam_type *type);

SEAM_END_DECLARATIONS

#endif
