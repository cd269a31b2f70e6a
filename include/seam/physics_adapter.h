// What a physics engine must do to move Seam's bodies. Games never include this header.
//
// The port (physics.h) checks handles and numbers, shares shapes, works out inertia and which
// contacts began and ended, and moves characters. An adapter keeps shapes, bodies and joints, steps
// them and answers queries. The same calls must give the same results.
#ifndef SEAM_PHYSICS_ADAPTER_H
#define SEAM_PHYSICS_ADAPTER_H

#include <seam/physics.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever a struct or rule in this header changes. Other versions are refused.
#define SEAM_PHYSICS_ADAPTER_VERSION 2

/// In place of a body's id: the world, for a joint, and no body, for a query.
#define SEAM_NO_BODY UINT32_MAX

/// A shape, placed in its body's space.
typedef struct seam_engine_part {
    uint32_t shape;
    seam_vec3 position;
    seam_quat rotation;
} seam_engine_part;

/// What the port has made of a body's collider. The centre of mass is the body's origin.
typedef struct seam_engine_collider {
    /// At least one. A mesh is always alone, at the origin, and on a body that is not dynamic.
    const seam_engine_part *parts;
    uint32_t part_count;
    seam_vec3 inertia; ///< About the body's own axes.
    float thickness;   ///< The least width of any part, which tells when the body is fast.
    uint32_t kind;     ///< One SEAM_BODIES_ bit, for queries.
} seam_engine_collider;

/// Two bodies that touch, by their ids; or a body that a query found, which is `first`.
typedef struct seam_touch {
    uint32_t first, second;
    seam_vec3 point;  ///< For a query, on the body.
    seam_vec3 normal; ///< From the second towards the first. For a query, out of the body.
    /// How far a cast went. For an overlap, the gap to the body, which is negative inside it.
    float distance;
} seam_touch;

typedef struct seam_moved_body {
    uint32_t id;
    seam_body_state state;
} seam_moved_body;

/// What a step did. The lists are valid until the next step, also across queries.
typedef struct seam_engine_step {
    /// Each body that moved, woke or fell asleep, once. It may list others.
    const seam_moved_body *moved;
    uint32_t moved_count;
    /// Each pair, once, that touched at any time in the step and has an active body. It may list
    /// other pairs that touch. A body is active if it began the step dynamic and awake, or
    /// kinematic and moving or new, or if set_state has placed it since the last step.
    const seam_touch *touches;
    uint32_t touch_count;
    /// The joints that carried more than their breaking force. The port removes them.
    const uint32_t *broken;
    uint32_t broken_count;
} seam_engine_step;

/// It finds a body whose group has a bit of `mask`, whose mask has a bit of `group` unless that is
/// 0, and whose kind is among `kinds`. It sees each body where it is now, also before a step.
typedef struct seam_engine_query {
    seam_collider collider; ///< A sphere, box, capsule or cylinder. A ray has none.
    seam_vec3 origin;
    seam_quat rotation;
    seam_vec3 direction; ///< Of length 1.
    float length;        ///< Of a cast. For an overlap, the widest gap that counts.
    uint32_t group, mask, kinds;
    uint32_t ignored;
} seam_engine_query;

/// `self` is what `create` returned. Seam chooses the ids of shapes, bodies and joints, counting
/// each from 0 and reusing freed ones. It removes a joint before its bodies, and a body before its
/// shapes. What an argument points to lasts only for the call. A function that can fail fills
/// `error`, which is never NULL. All are required.
struct seam_physics_adapter {
    uint32_t version; ///< SEAM_PHYSICS_ADAPTER_VERSION.
    const char *name;

    void *(*create)(const seam_context *context, seam_error *error);
    /// Frees all that is left, too.
    void (*destroy)(void *self);

    /// Never a compound. The vertices of a mesh are welded, its triangles have area and may wind
    /// either way, and `positions` and `indices` last until the shape is removed. A hull has
    /// volume.
    bool (*add_shape)(void *self, uint32_t id, const seam_collider *collider, seam_error *error);
    void (*remove_shape)(void *self, uint32_t id);

    /// The description's own collider is to be ignored, and a character comes as a kinematic body.
    /// A body that is added asleep stays so, and adding one that is asleep or static wakes no
    /// other.
    bool (*add_body)(void *self, uint32_t id, const seam_body_desc *desc,
                     const seam_engine_collider *collider, seam_error *error);
    /// The port has woken what touched it.
    void (*remove_body)(void *self, uint32_t id);
    /// In the next step, a solid body that was placed or that moves wakes what it runs into.
    void (*set_state)(void *self, uint32_t id, const seam_body_state *state);
    /// Only of a dynamic body, which it wakes.
    void (*set_velocity)(void *self, uint32_t id, seam_vec3 linear, seam_vec3 angular);
    void (*set_surface)(void *self, uint32_t id, float friction, float restitution);

    /// At least one of the two is dynamic, and `second` may be SEAM_NO_BODY. The description's own
    /// handles are to be ignored. The port wakes the bodies where it should, and zeroes what does
    /// not apply to the kind.
    bool (*add_joint)(void *self, uint32_t id, uint32_t first, uint32_t second,
                      const seam_joint_desc *desc, seam_error *error);
    void (*remove_joint)(void *self, uint32_t id);

    /// The port has woken every body if `gravity` is new.
    bool (*step)(void *self, float seconds, seam_vec3 gravity, seam_engine_step *result,
                 seam_error *error);

    /// The nearest hit. A ray passes out of a body that it starts in, and hits either side of a
    /// mesh.
    bool (*cast_ray)(void *self, const seam_engine_query *query, seam_touch *hit);
    /// The nearest hit, to within a thousandth of a unit, with the normal between the nearest
    /// points of the two shapes. A body or triangle that it starts in is hit, at 0, only by going
    /// deeper.
    bool (*cast_shape)(void *self, const seam_engine_query *query, seam_touch *hit);
    /// Each body within reach, once, at its least gap. The list is valid until the next query.
    bool (*overlap)(void *self, const seam_engine_query *query, const seam_touch **touches,
                    uint32_t *count, seam_error *error);
};

SEAM_END_DECLARATIONS

#endif
