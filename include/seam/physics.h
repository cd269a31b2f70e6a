// Rigid bodies, joints, queries and characters, the same on every engine. The components Physics,
// Joint and Character use this; see docs/physics.md.
//
// A call with a null or stale handle, or a number that is not finite, changes nothing, returns
// false or null and is reported; destroying a null handle is silent. Lengths and speeds are kept
// within a million.
#ifndef SEAM_PHYSICS_H
#define SEAM_PHYSICS_H

#include <seam/physics/body.h>
#include <seam/physics/character.h>
#include <seam/physics/joint.h>
#include <seam/physics/query.h>

SEAM_BEGIN_DECLARATIONS

typedef struct seam_physics_adapter seam_physics_adapter;

typedef struct seam_physics_desc {
    const seam_physics_adapter *adapter; ///< Required, borrowed.
    seam_context context;
} seam_physics_desc;

/// Gravity starts as (0, -9.81, 0). The bodies and joints that are left are freed with it.
SEAM_API seam_physics *seam_physics_create(const seam_physics_desc *desc, seam_error *error);
SEAM_API void seam_physics_destroy(seam_physics *physics);

/// The last failure; valid while it lives.
SEAM_API const seam_error *seam_physics_error(const seam_physics *physics);

/// Another gravity wakes every body.
SEAM_API bool seam_physics_set_gravity(seam_physics *physics, seam_vec3 gravity);

/// Moves every body on by one step, of at most a second. Bodies that are static or asleep cost
/// nothing.
SEAM_API bool seam_physics_step(seam_physics *physics, float seconds);

// ---- What the last step did. Each list is valid until the next. ----

typedef struct seam_contact {
    bool began;      ///< Or else it ended, and a body may be gone.
    bool is_trigger; ///< Either body is one.
    seam_body bodies[2];
    uint64_t users[2];
    seam_vec3 point;
    seam_vec3 normal; ///< From the second towards the first.
    bool is_one_way;  ///< Either body is.
} seam_contact;

/// The contacts that began or ended.
SEAM_API const seam_contact *seam_physics_contacts(const seam_physics *physics, uint32_t *count);

typedef struct seam_body_move {
    seam_body body;
    uint64_t user;
    seam_body_state state;
} seam_body_move;

/// The characters, and the other bodies that moved, woke or fell asleep.
SEAM_API const seam_body_move *seam_physics_moves(const seam_physics *physics, uint32_t *count);

/// For whoever keeps answers about static and kinematic bodies, triggers apart. Each call gives a
/// box around one that was made, moved or destroyed since `*seen`, which starts as 0 and is counted
/// on. It returns false when there is no more. If many were missed, the box is all of space.
SEAM_API bool seam_physics_next_wall_change(const seam_physics *physics, uint64_t *seen,
                                            seam_box3 *box);

/// The `user` of each joint that broke, and so is gone.
SEAM_API const uint64_t *seam_physics_broken_joints(const seam_physics *physics, uint32_t *count);

SEAM_END_DECLARATIONS

#endif
