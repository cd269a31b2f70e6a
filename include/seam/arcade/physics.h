// Rigid bodies, characters and joints as components, and queries that answer in entities.
#ifndef SEAM_ARCADE_PHYSICS_H
#define SEAM_ARCADE_PHYSICS_H

#include <seam/ecs.h>
#include <seam/physics.h>

SEAM_BEGIN_DECLARATIONS

/// "Physics". Write to the Transform or to the velocities, and the body follows. It is the payload
/// of physics.body.created. Start from seam_rigid_body_defaults().
typedef struct seam_rigid_body {
    seam_collider_kind shape_type;
    seam_motion motion_type;
    float mass, friction, restitution;
    float linear_damping, angular_damping;
    bool lock_rotation, can_sleep, is_trigger;
    int32_t collision_group, collision_mask;
    bool auto_create; ///< While false there is no body.
    float simulation_hz;

    seam_vec3 velocity, angular_velocity;
    bool is_asleep;

    seam_vec3 size; ///< With `has_size`, the collider has this size and not that of what is drawn.
    bool has_size;
    seam_vec3 offset;
    bool is_one_way;
} seam_rigid_body;

SEAM_API extern const seam_type seam_rigid_body_type;
SEAM_API seam_rigid_body seam_rigid_body_defaults(void);

/// The body of an entity from its first step or query on, or null. It is the library's: push it or
/// read it. The `user` of such a body is its entity's id. That of a flat entity lies at z = 0.
SEAM_API seam_body seam_entity_body(const seam_world *world, seam_entity entity);

/// The entity's Physics if the simulation moves it, and otherwise NULL.
SEAM_API const seam_rigid_body *seam_entity_dynamic_body(const seam_world *world,
                                                         seam_entity entity);

/// "Character", whose struct is seam_character. It makes the entity's dynamic body walk.
SEAM_API extern const seam_type seam_character_type;

/// For a component that walks its entity: the entity's Character, for writing. One that has a solid
/// dynamic body and no Character gets one. NULL when it has no such body, or a disabled Character.
SEAM_API seam_character *seam_entity_character(seam_world *world, seam_entity entity);

/// The middle and the sides of the box around the entity's body in the world, once that body is a
/// character; until then, false. It sees bodies as the queries below do.
SEAM_API bool seam_entity_character_bounds(seam_world *world, seam_entity entity, seam_vec3 *middle,
                                           seam_vec3 *size);

/// Where a Joint holds its two bodies, each in the space of its entity, unscaled.
typedef struct seam_joint_frames {
    seam_vec3 position, target_position;
    seam_quat rotation, target_rotation;
    float length; ///< Between the two, when they were placed.
} seam_joint_frames;

/// "Joint". The reference has the meaning of each member. Start from seam_entity_joint_defaults().
typedef struct seam_entity_joint {
    seam_joint_kind type;
    seam_entity body, target;
    seam_vec3 anchor, axis, target_anchor;
    float min, max;
    float motor_speed, motor_force;
    float rest, stiffness, damping;
    float break_force;
    bool has_min, has_max, has_motor_force, has_rest;
    bool collide;

    float position;
    bool is_broken;
    seam_joint_frames frames;
    bool has_frames;
} seam_entity_joint;

SEAM_API extern const seam_type seam_entity_joint_type;
SEAM_API seam_entity_joint seam_entity_joint_defaults(seam_joint_kind type);

/// "PhysicsWorld". The oldest one counts; an event that changes these makes one if there is none.
typedef struct seam_physics_world {
    seam_vec3 gravity;
    float hz; ///< 0 is the oldest body's `simulation_hz`.
    bool paused, colliders_visible;
} seam_physics_world;

SEAM_API extern const seam_type seam_physics_world_type;

// ---- Queries ----
// Those of <seam/physics/query.h>. They see each body as the last step left it, and a new entity's
// where it stands. They are not for a parallel system, and find nothing in a world without physics.
// A cast may be given no `hit`.

typedef struct seam_entity_hit {
    seam_entity entity; ///< Null for a body that belongs to none.
    float distance;
    seam_vec3 point, normal;
} seam_entity_hit;

SEAM_API bool seam_world_cast_ray(seam_world *world, const seam_physics_ray *ray,
                                  seam_entity ignored, seam_entity_hit *hit);
SEAM_API bool seam_world_cast_shape(seam_world *world, const seam_shape_query *query,
                                    seam_entity ignored, seam_entity_hit *hit);

/// Writes up to `capacity` of the hits, and returns how many there are.
SEAM_API uint32_t seam_world_overlap(seam_world *world, const seam_shape_query *query,
                                     seam_entity ignored, seam_entity_hit *hits, uint32_t capacity);

// ---- Payloads. physics.setGravity, .applyImpulse and .applyForce take a seam_vec3. ----

/// Of the contact and trigger events, which each of the two entities gets.
typedef struct seam_contact_payload {
    seam_entity other;
    seam_vec3 point;
    seam_vec3 normal; ///< Away from the other.
} seam_contact_payload;

SEAM_API extern const seam_type seam_contact_payload_type;
SEAM_API extern const seam_type seam_velocity_payload_type;    ///< A seam_vec3.
SEAM_API extern const seam_type seam_restitution_payload_type; ///< A float.
SEAM_API extern const seam_type seam_rate_payload_type;        ///< A float.

SEAM_END_DECLARATIONS

#endif
