// What a physics engine must do to move Seam's bodies. Games never include this header.
//
// The port (physics.h) checks handles and numbers, and works out which contacts began and ended.
// An adapter only keeps bodies and steps them. The same calls must give the same results.
#ifndef SEAM_PHYSICS_ADAPTER_H
#define SEAM_PHYSICS_ADAPTER_H

#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

/// Raised whenever a struct or rule in this header changes. Other versions are refused.
#define SEAM_PHYSICS_ADAPTER_VERSION 1

typedef enum seam_collider_kind {
    SEAM_COLLIDER_SPHERE,  ///< radius.
    SEAM_COLLIDER_BOX,     ///< size.
    SEAM_COLLIDER_CAPSULE, ///< Along Y: radius, and height with both caps.
    SEAM_COLLIDER_MESH,    ///< Triangles, for static bodies alone.
} seam_collider_kind;

/// Centred on its body. Members that the kind does not name are ignored.
typedef struct seam_collider {
    seam_collider_kind kind;
    seam_vec3 size;
    float radius, height;
    const seam_vec3 *positions;
    uint32_t vertex_count;
    const uint32_t *indices; ///< Three each, counter-clockwise from outside.
    uint32_t index_count;
} seam_collider;

typedef enum seam_motion {
    SEAM_MOTION_DYNAMIC,
    SEAM_MOTION_STATIC,
    SEAM_MOTION_KINEMATIC, ///< Moves at its velocities, and pushes without being pushed.
} seam_motion;

typedef struct seam_body_state {
    seam_vec3 position;
    seam_quat rotation;
    seam_vec3 velocity, angular_velocity;
    bool is_asleep;
} seam_body_state;

/// Start from seam_body_defaults().
typedef struct seam_body_desc {
    seam_collider collider;
    seam_motion motion;
    seam_body_state state;
    float mass;
    float friction, restitution;           ///< A contact has the mean of its two bodies'.
    float linear_damping, angular_damping; ///< Each second keeps about exp(-damping) of the speed.
    bool locks_rotation;                   ///< It stays upright, and may still turn about Y.
    bool can_sleep;  ///< At rest it stops being simulated, until something disturbs it.
    bool is_trigger; ///< It reports contacts, but nothing is stopped by it, and rays pass it.
    /// Two bodies touch when each one's group has a bit of the other's mask, and one is not static.
    uint32_t group, mask;
    uint64_t user;
} seam_body_desc;

/// Two bodies that touch, by their ids.
typedef struct seam_touch {
    uint32_t first, second;
    seam_vec3 point;
    seam_vec3 normal; ///< From the second towards the first.
} seam_touch;

typedef struct seam_physics_ray {
    seam_vec3 origin, direction; ///< For an adapter, the direction has length 1.
    float length;
    uint32_t mask; ///< The groups that it may hit. 0 means all.
} seam_physics_ray;

/// `self` is what `create` returned. Seam chooses the ids of bodies, counting from 0 and reusing
/// freed ones. A function that can fail fills `error`, which is never NULL. All are required.
typedef struct seam_physics_adapter {
    uint32_t version; ///< SEAM_PHYSICS_ADAPTER_VERSION.
    const char *name;

    void *(*create)(const seam_context *context, seam_error *error);
    /// Frees every body that is left, too.
    void (*destroy)(void *self);

    /// What the description points to lasts only for the call.
    bool (*add_body)(void *self, uint32_t id, const seam_body_desc *desc, seam_error *error);
    void (*remove_body)(void *self, uint32_t id);
    void (*set_state)(void *self, uint32_t id, const seam_body_state *state);
    void (*get_state)(void *self, uint32_t id, seam_body_state *state);
    void (*set_surface)(void *self, uint32_t id, float friction, float restitution);
    /// Wakes a dynamic body, and changes its momentum and its angular momentum at once.
    void (*apply_impulse)(void *self, uint32_t id, seam_vec3 linear, seam_vec3 angular);

    /// Lists each pair that touches once, except that pairs with no body awake may be left out.
    /// The list is valid until the next call.
    bool (*step)(void *self, float seconds, seam_vec3 gravity, const seam_touch **touches,
                 uint32_t *touch_count, seam_error *error);

    /// Fills `first`, `point` and `normal` of the nearest hit on a body other than `ignored`.
    bool (*cast_ray)(void *self, const seam_physics_ray *ray, uint32_t ignored, seam_touch *hit);
} seam_physics_adapter;

SEAM_END_DECLARATIONS

#endif
