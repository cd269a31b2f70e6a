// Rigid bodies, the same on every engine. The Physics component uses this; see docs/physics.md.
//
// A call with a null or stale handle, or a number that is not finite, changes nothing, returns
// false or null and is reported; destroying a null handle is silent. Lengths and speeds are kept
// within a million.
#ifndef SEAM_PHYSICS_H
#define SEAM_PHYSICS_H

#include <seam/physics_adapter.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_physics seam_physics;

/// Zero is null.
typedef struct seam_body {
    uint64_t id;
} seam_body;

typedef struct seam_physics_desc {
    const seam_physics_adapter *adapter; ///< Required, borrowed.
    seam_context context;
} seam_physics_desc;

/// Gravity starts as (0, -9.81, 0). The bodies that are left are freed with it.
SEAM_API seam_physics *seam_physics_create(const seam_physics_desc *desc, seam_error *error);
SEAM_API void seam_physics_destroy(seam_physics *physics);

/// The last failure; valid while it lives.
SEAM_API const seam_error *seam_physics_error(const seam_physics *physics);

/// Another gravity wakes every body.
SEAM_API bool seam_physics_set_gravity(seam_physics *physics, seam_vec3 gravity);

/// Moves every body on by one step, of at most a second.
SEAM_API bool seam_physics_step(seam_physics *physics, float seconds);

// ---- Bodies ----

/// A dynamic sphere of radius 0.5 and mass 1, with friction and restitution 0.5 and an angular
/// damping of 0.5, that can sleep, is in group 1 and touches all groups.
SEAM_API seam_body_desc seam_body_defaults(void);

/// NULL is the defaults.
SEAM_API seam_body seam_body_create(seam_physics *physics, const seam_body_desc *desc);

/// It wakes what it touched, and those contacts end in the next step.
SEAM_API bool seam_body_destroy(seam_physics *physics, seam_body body);

/// Setting puts a body there at once, without sweeping it through what lies between.
SEAM_API bool seam_body_set_state(seam_physics *physics, seam_body body,
                                  const seam_body_state *state);
SEAM_API bool seam_body_get_state(seam_physics *physics, seam_body body, seam_body_state *state);
SEAM_API bool seam_body_set_surface(seam_physics *physics, seam_body body, float friction,
                                    float restitution);

/// Each acts at a point of the world, or with NULL at the body's centre, and does nothing to a body
/// that is not dynamic. A force lasts for the next step.
SEAM_API bool seam_body_apply_impulse(seam_physics *physics, seam_body body, seam_vec3 impulse,
                                      const seam_vec3 *point);
SEAM_API bool seam_body_apply_force(seam_physics *physics, seam_body body, seam_vec3 force,
                                    const seam_vec3 *point);

/// Calls `line` for each line of a drawing of its collider, in the world.
SEAM_API bool seam_body_outline(seam_physics *physics, seam_body body,
                                void (*line)(void *user, seam_vec3 from, seam_vec3 to), void *user);

// ---- Contacts and rays ----

typedef struct seam_contact {
    bool began;      ///< Or else it ended, and a body may be gone.
    bool is_trigger; ///< Either body is one.
    seam_body bodies[2];
    uint64_t users[2];
    seam_vec3 point;
    seam_vec3 normal; ///< From the second towards the first.
} seam_contact;

/// The contacts that began or ended in the last step; valid until the next.
SEAM_API const seam_contact *seam_physics_contacts(const seam_physics *physics, uint32_t *count);

typedef struct seam_body_hit {
    seam_body body;
    uint64_t user;
    float distance;
    seam_vec3 point, normal;
} seam_body_hit;

/// The nearest hit on a body other than `ignored`, which may be null. A miss returns false without
/// a report, and leaves `hit` alone.
SEAM_API bool seam_physics_cast_ray(seam_physics *physics, const seam_physics_ray *ray,
                                    seam_body ignored, seam_body_hit *hit);

SEAM_END_DECLARATIONS

#endif
