// Rigid bodies as components.
#ifndef SEAM_ARCADE_PHYSICS_H
#define SEAM_ARCADE_PHYSICS_H

#include <seam/ecs.h>
#include <seam/physics.h>

SEAM_BEGIN_DECLARATIONS

/// "Physics". Its size is that of the entity's MeshPrimitive. Write to the Transform or to the
/// velocities, and the body follows. It is the payload of physics.body.created.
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
} seam_rigid_body;

SEAM_API extern const seam_type seam_rigid_body_type;
SEAM_API seam_rigid_body seam_rigid_body_defaults(void);

/// The body of an entity from its first step on, or null. It is the library's: push it or read it.
/// The `user` of such a body is its entity's id.
SEAM_API seam_body seam_entity_body(const seam_world *world, seam_entity entity);

/// The entity's Physics if the simulation moves it, and otherwise NULL.
SEAM_API const seam_rigid_body *seam_entity_dynamic_body(const seam_world *world,
                                                         seam_entity entity);

/// "PhysicsWorld". The oldest one counts; an event that changes these makes one if there is none.
typedef struct seam_physics_world {
    seam_vec3 gravity;
    float hz; ///< 0 is the oldest body's `simulation_hz`.
    bool paused, colliders_visible;
} seam_physics_world;

SEAM_API extern const seam_type seam_physics_world_type;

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
