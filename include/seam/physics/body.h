// Rigid bodies and their colliders. <seam/physics.h> says how these calls fail.
#ifndef SEAM_PHYSICS_BODY_H
#define SEAM_PHYSICS_BODY_H

#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_physics seam_physics;

/// Zero is null.
typedef struct seam_body {
    uint64_t id;
} seam_body;

typedef enum seam_collider_kind {
    SEAM_COLLIDER_SPHERE,  ///< radius.
    SEAM_COLLIDER_BOX,     ///< size.
    SEAM_COLLIDER_CAPSULE, ///< Along Y: radius, and height with both caps.
    /// positions and indices: triangles that are solid from both sides. Its body is not dynamic,
    /// and touches no other mesh.
    SEAM_COLLIDER_MESH,
    SEAM_COLLIDER_CYLINDER, ///< Along Y: radius and height.
    SEAM_COLLIDER_HULL,     ///< positions: the least convex shape that holds them.
    SEAM_COLLIDER_COMPOUND, ///< parts, none of which is a mesh or a compound.
    SEAM_COLLIDER_AUTO,     ///< Only for the component Physics: the shape that is drawn.
} seam_collider_kind;

/// In its body's space, whose origin is the centre of mass. Members that the kind does not name are
/// ignored. What it points to is copied, and equal colliders share one shape in the engine.
typedef struct seam_collider {
    seam_collider_kind kind;
    seam_vec3 size;
    float radius, height;
    const seam_vec3 *positions;
    uint32_t vertex_count;
    const uint32_t *indices; ///< Three for each triangle.
    uint32_t index_count;
    const struct seam_collider_part *parts;
    uint32_t part_count;
} seam_collider;

typedef struct seam_collider_part {
    seam_collider collider;
    seam_vec3 position;
    seam_quat rotation;
} seam_collider_part;

typedef enum seam_motion {
    SEAM_MOTION_DYNAMIC,
    SEAM_MOTION_STATIC,
    SEAM_MOTION_KINEMATIC, ///< Moves at its velocities, and pushes without being pushed.
    SEAM_MOTION_CHARACTER, ///< Walks; see character.h. It is round, or a flat box.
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
    bool is_trigger; ///< It reports contacts, but nothing is stopped by it.
    /// Two bodies touch when each one's group has a bit of the other's mask, and one is not static.
    uint32_t group, mask;
    uint64_t user;
    /// It moves only along X and Y, and turns only about Z; with `locks_rotation`, not at all. Make
    /// it deeper along Z than it is wide and high, or one that is deep in another stays there.
    bool is_flat;
    /// A character meets it only with its feet, from above. To other bodies it is solid.
    bool is_one_way;
} seam_body_desc;

/// A dynamic sphere of radius 0.5 and mass 1, with friction and restitution 0.5 and an angular
/// damping of 0.5, that can sleep, is in group 1 and touches all groups.
SEAM_API seam_body_desc seam_body_defaults(void);

/// NULL is the defaults.
SEAM_API seam_body seam_body_create(seam_physics *physics, const seam_body_desc *desc);

/// Its joints go with it. It wakes what it touched, and those contacts end in the next step.
SEAM_API bool seam_body_destroy(seam_physics *physics, seam_body body);

/// Setting puts a body there at once, without sweeping it through what lies between.
SEAM_API bool seam_body_set_state(seam_physics *physics, seam_body body,
                                  const seam_body_state *state);
SEAM_API bool seam_body_get_state(seam_physics *physics, seam_body body, seam_body_state *state);
SEAM_API bool seam_body_set_surface(seam_physics *physics, seam_body body, float friction,
                                    float restitution);

/// Each acts at a point of the world, or with NULL at the body's centre, and does nothing to a body
/// that is static or kinematic. A force lasts for the next step.
SEAM_API bool seam_body_apply_impulse(seam_physics *physics, seam_body body, seam_vec3 impulse,
                                      const seam_vec3 *point);
SEAM_API bool seam_body_apply_force(seam_physics *physics, seam_body body, seam_vec3 force,
                                    const seam_vec3 *point);

/// Calls `line` for each line of a drawing of its collider, in the world. A hull is drawn as the
/// triangles that came with its positions, or without any as the box around it.
SEAM_API bool seam_body_outline(seam_physics *physics, seam_body body,
                                void (*line)(void *user, seam_vec3 from, seam_vec3 to), void *user);

SEAM_END_DECLARATIONS

#endif
