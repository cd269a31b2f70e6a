// What the components that walk by themselves share.
#ifndef SEAM_ARCADE_NAVIGATION_NAVIGATION_H
#define SEAM_ARCADE_NAVIGATION_NAVIGATION_H

#include "arcade/shared.h"

/// Keeps what routes are planned with. Each such component lists it among its systems.
extern const seam_system_desc seam_navigation_system;

/// How fast they turn to where they walk, in radians a second.
#define SEAM_WALKING_TURN_SPEED 10.0F

/// One that others keep their distance from: it is in the spatial hash as SEAM_SPACE_CHASER.
typedef struct seam_crowd_member {
    seam_entity entity;
    seam_vec3 position;
    float separation;
    /// How many times as hard as usual another pushes. May be NULL.
    float (*weight_of)(seam_world *world, seam_entity other);
} seam_crowd_member;

/// What becomes of the motion that it wants in this step, among the others.
seam_vec3 seam_crowd_jostle(seam_world *world, const seam_crowd_member *member, seam_vec3 motion,
                            float dt);

/// Takes an entity to a place on the ground in this step. One with a body walks, so that walls stop
/// it, and then this returns true. Any other is put there.
bool seam_arcade_go_to(seam_world *world, seam_entity entity, seam_vec3 place, float dt);

#endif
