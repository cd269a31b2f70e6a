// The bodies that stand for entities in the physics port.
#ifndef SEAM_COMPONENTS_PHYSICS_BODIES_H
#define SEAM_COMPONENTS_PHYSICS_BODIES_H

#include <seam/components/authoring.h>

typedef struct seam_body_link {
    seam_body body;
    seam_body ledges; ///< The one-way tiles of a map that has solid ones too.
    /// A hash of all that decides the body, or 0. With another it is made anew.
    uint64_t recipe;
    seam_motion motion;
    seam_joint_frame centre; ///< Of the body, from the entity's position and rotation.
    bool is_awaited;         ///< It is ground whose model is still being read.
    seam_vec2 surface;       ///< Friction and restitution.
    /// As they were after the last step. What differs now, someone else has written.
    seam_transform pose;
    seam_vec3 velocity, angular_velocity;
} seam_body_link;

/// Marking it as changed has the body looked at before the next step.
extern const seam_type seam_body_link_type;

/// On an entity that is a part of a compound: the seam_entity that has the body.
extern const seam_type seam_body_part_type;

extern const seam_saved_state seam_contacts_state;

// ---- bodies.c ----

/// The entity's pose in the world, as its body has it.
seam_transform seam_body_pose(const seam_world *world, seam_entity entity);

/// How the simulation moves an entity with this Physics.
seam_motion seam_body_motion(const seam_world *world, seam_entity entity,
                             const seam_rigid_body *given);

/// Before a step: makes the body if need be, and gives it what was written. Returns whether it is
/// the entity's first. With a `dt` of 0, a kinematic one goes on as it was.
bool seam_body_link_push(seam_world *world, seam_entity entity, const seam_rigid_body *given,
                         float dt);

/// After a step: writes where a body has got to.
void seam_body_link_pull(const seam_system *system, const seam_body_move *move);

/// Returns whether there was a body.
bool seam_body_link_drop(seam_world *world, seam_entity entity);

// ---- simulation.c ----

extern const seam_system_desc seam_physics_system, seam_lift_system, seam_part_system,
    seam_ground_system, seam_floor_system;

/// The listener of asset.changed, which may have given a sprite another size.
void seam_simulation_refresh(void *system, const seam_message *message);

/// Adds to the count of awaited bodies. Nothing moves until there are none.
void seam_simulation_await(seam_world *world, int32_t change);

/// Makes the bodies of new entities now, and not in the next step.
void seam_simulation_admit_newcomers(seam_world *world);

/// From now on, a change to an entity is passed on to the bodies above and below it.
void seam_simulation_follow_families(seam_world *world);

// ---- character.c, joint.c and outlines.c ----

extern const seam_system_desc seam_outline_system;

void seam_character_pull(const seam_system *system, seam_entity entity, seam_body body);

void seam_joints_push(seam_world *world);
void seam_joints_pull(seam_world *world);

#endif
