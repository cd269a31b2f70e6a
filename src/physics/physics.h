// The port's state, shared by the files of this folder.
#ifndef SEAM_PHYSICS_STATE_H
#define SEAM_PHYSICS_STATE_H

#include "base/internal.h"

#include <seam/physics.h>

#define SEAM_PHYSICS_LARGEST 1e6F

typedef struct seam_body_record {
    uint64_t id;
    seam_body_desc desc; ///< It owns the triangles. Its state is out of date.
    seam_vec3 force, torque;
    bool has_slept; ///< It was asleep as the last step began.
    bool is_pushed; ///< Those two are not zero.
} seam_body_record;

typedef struct seam_contact_list {
    seam_contact *items;
    uint32_t count, capacity;
} seam_contact_list;

struct seam_physics {
    seam_context context;
    const seam_physics_adapter *adapter;
    void *engine;
    seam_error error;
    seam_vec3 gravity;
    seam_handle_pool bodies;
    /// What touches, in the order of the bodies' ids: as of the last step, and a list to work in.
    seam_contact_list touching, spare;
    seam_contact_list changes;
    bool is_resuming; ///< Some of `touching` have no bodies yet, and it is out of order.
};

/// Logs a failure and keeps it. Returns false.
bool seam_physics_fail(seam_physics *physics, const char *function, seam_error_code code,
                       const char *cause);

/// Reports numbers that are missing or not finite.
bool seam_physics_check(seam_physics *physics, const char *function, const void *floats,
                        size_t size);

/// NULL, which is reported, when there is no such body.
seam_body_record *seam_physics_find(seam_physics *physics, const char *function, seam_body body);

seam_vec3 seam_physics_limit(seam_vec3 vector);
seam_body_state seam_physics_state_of(const seam_physics *physics, const seam_body_record *body);
void seam_physics_wake(const seam_physics *physics, const seam_body_record *body);
void seam_physics_wake_neighbours(const seam_physics *physics, const seam_body_record *body);
void seam_physics_release_body(const seam_physics *physics, const seam_body_record *body);

/// Works out `changes` from what an adapter reported. Fails when memory has run out.
bool seam_physics_note_touches(seam_physics *physics, const seam_touch *touches, uint32_t count);

#endif
