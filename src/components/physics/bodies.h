// The bodies that stand for entities in the physics port.
#ifndef SEAM_COMPONENTS_PHYSICS_BODIES_H
#define SEAM_COMPONENTS_PHYSICS_BODIES_H

#include <seam/components/authoring.h>

/// What decides a body, as numbers that compare without padding. A change makes it anew.
typedef struct seam_body_recipe {
    seam_vec3 size, scale;
    seam_vec3 offset; ///< Of its centre from the entity, scaled.
    seam_quat turn;
    int32_t shape, motion;
    float mass, linear_damping, angular_damping;
    int32_t locks_rotation, can_sleep, is_trigger, is_floor; ///< Not bools, which would be padded.
    int32_t group, mask;
    uint32_t model_reading; ///< Of the file that a mesh collider comes from, or 0.
    seam_transform model_placing;
} seam_body_recipe;

typedef struct seam_body_link {
    seam_body body;
    bool was_tried; ///< With this recipe, whether or not a body came of it.
    seam_motion motion;
    seam_body_recipe recipe;
    seam_vec2 surface; ///< Friction and restitution.
    /// As they were after the last step. What differs now, someone else has written.
    seam_transform pose;
    seam_vec3 velocity, angular_velocity;
} seam_body_link;

extern const seam_type seam_body_link_type;

extern const seam_saved_state seam_contacts_state;

// colliders.c

seam_body_recipe seam_body_recipe_of(const seam_world *world, seam_entity entity,
                                     const seam_rigid_body *given, const seam_transform *pose);

/// Null while a model is still to come, or after a failure.
seam_body seam_body_make(seam_world *world, seam_entity entity, const seam_rigid_body *given,
                         const seam_body_link *link, const seam_body_state *state);

// bodies.c

/// Before a step: makes the body if need be, and gives it what was written. Returns whether it is
/// the entity's first. With a `dt` of 0, a kinematic one goes on as it was.
bool seam_body_link_push(seam_world *world, seam_entity entity, const seam_rigid_body *given,
                         float dt);

/// After a step: writes where it has got to.
void seam_body_link_pull(seam_world *world, seam_entity entity);

/// Returns whether there was a body.
bool seam_body_link_drop(seam_world *world, seam_entity entity);

#endif
