// The port's state, shared by the files of this folder.
#ifndef SEAM_PHYSICS_STATE_H
#define SEAM_PHYSICS_STATE_H

#include "base/internal.h"
#include "math/internal.h"

#include <seam/physics_adapter.h>

#define SEAM_PHYSICS_LARGEST 1e6F

/// Smaller colliders and masses than this upset an engine's solver.
#define SEAM_PHYSICS_LEAST 1e-3F

#define SEAM_ZERO ((seam_vec3){0, 0, 0})

typedef struct seam_shape_record {
    uint64_t id;
    seam_collider collider; ///< It owns the positions and the indices, in one block.
    seam_index_key key;
    uint32_t users;
    seam_box3 bounds;
    float thickness;
} seam_shape_record;

typedef struct seam_body_record {
    uint64_t id;
    seam_body_desc desc; ///< Its state is current. Its collider points to nothing.
    seam_engine_collider collider;
    seam_vec3 force, torque;
    uint32_t first_contact, contact_count; ///< A slot of `contacts` plus 1, or 0.
    uint32_t first_joint, last_joint;      ///< Links: see seam_joint_record.
    uint64_t character;                    ///< Its id in `characters`.
    float reach;     ///< From its position to its furthest point. Only a wall has it.
    bool is_stirred; ///< It is in `stirred`.
    bool is_pushed;  ///< It has a force or a torque.
} seam_body_record;

/// It is in a list of each of its bodies, or once one is gone, in the list of orphans.
typedef struct seam_contact_record {
    uint64_t id;
    seam_contact contact;
    uint32_t next[2], previous[2];
    uint32_t seen_in; ///< The step that last found it.
} seam_contact_record;

/// It is in a list of each of its bodies. A link is twice a slot, plus the side that the body is
/// on, plus 1; or 0.
typedef struct seam_joint_record {
    uint64_t id;
    seam_joint_desc desc;
    uint32_t next[2], previous[2];
} seam_joint_record;

/// What a character stands on.
typedef struct seam_footing {
    bool exists;
    seam_body body; ///< Null for its own floor.
    seam_vec3 point, normal;
    float height; ///< Of the surface that the point belongs to.
} seam_footing;

typedef struct seam_character_record {
    uint64_t id;
    seam_body body;
    seam_character character;
    seam_footing footing;
    seam_joint_frame ground_pose; ///< As the step began.
    bool is_lost;                 ///< It is new or was placed, so its footing is unknown.
} seam_character_record;

#define SEAM_ARRAY_OF(type)                                                                        \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): It is a type. */                       \
        uint32_t count, capacity;                                                                  \
    }

/// Makes room in such an array for `needed` items in all.
#define SEAM_MAKE_ROOM(physics, array, needed)                                                     \
    seam_reserve(&(physics)->context.allocator, &(array).items, &(array).capacity, needed,         \
                 sizeof *(array).items)

typedef SEAM_ARRAY_OF(seam_body) seam_body_array;

struct seam_physics {
    seam_context context;
    const seam_physics_adapter *adapter;
    void *engine;
    seam_error error;
    seam_vec3 gravity;
    uint32_t step_count;
    seam_handle_pool shapes, bodies, joints, contacts, characters;
    seam_index_map shapes_by_key; ///< To a slot plus 1.
    uint32_t mobile_count;        ///< Of bodies that are not static.
    uint32_t one_way_count;
    /// The bodies whose contacts the next step, and this one, looks at. A step touches no others.
    seam_body_array stirred, active;
    uint32_t first_orphan;
    SEAM_ARRAY_OF(seam_contact) changes;
    SEAM_ARRAY_OF(seam_body_move) moves;
    SEAM_ARRAY_OF(uint64_t) broken;
    SEAM_ARRAY_OF(seam_body_hit) hits;
    seam_box3 wall_changes[256]; ///< A ring.
    uint64_t wall_change_count;
};

// ---- physics.c ----

/// Logs a failure and keeps it. Returns false.
bool seam_physics_fail(seam_physics *physics, const char *function, seam_error_code code,
                       const char *cause);

/// Reports numbers that are missing or not finite.
bool seam_physics_check(seam_physics *physics, const char *function, const void *floats,
                        size_t size);

seam_vec3 seam_physics_limit(seam_vec3 vector);

/// A heap sort, since qsort may allocate.
void seam_physics_sort(void *items, uint32_t count, size_t size,
                       bool (*comes_before)(const void *a, const void *b));

// ---- shapes.c ----

/// NULL when the collider is sound.
const char *seam_collider_find_mistake(const seam_collider *collider);

/// Its measures brought within range, and those that its kind lacks zeroed.
seam_collider seam_collider_tame(const seam_collider *given);

/// Half the sides of the box around a tamed sphere, box, capsule or cylinder.
seam_vec3 seam_collider_half_size(const seam_collider *collider);

/// Finds or makes the shapes of a sound collider, and works out the inertia of a mass of 1.
bool seam_physics_claim_shapes(seam_physics *physics, const seam_collider *collider,
                               seam_engine_collider *claimed, seam_error *error);
void seam_physics_release_shapes(seam_physics *physics, const seam_engine_collider *claimed);

// ---- walls.c: the solid bodies that are static or kinematic ----

/// Each does nothing for another body. Note one that is new, and one that is going.
void seam_wall_measure(seam_body_record *body, const seam_collider *collider);
void seam_wall_note(seam_physics *physics, const seam_body_record *body);

/// Gives any body a position and a rotation, and notes both places if they differ.
void seam_wall_move(seam_physics *physics, seam_body_record *body, const seam_body_state *pose);

// ---- bodies.c ----

/// NULL, which is reported, when there is no such body.
seam_body_record *seam_physics_find(seam_physics *physics, const char *function, seam_body body);

void seam_physics_stir(seam_physics *physics, seam_body_record *body);
void seam_physics_wake(seam_physics *physics, seam_body_record *body);

/// Changes the momentum and the angular momentum of a dynamic body or a character at once.
void seam_physics_push(seam_physics *physics, seam_body_record *body, seam_vec3 linear,
                       seam_vec3 angular);

/// The angular velocity that an angular momentum gives a body.
seam_vec3 seam_body_spin_from(const seam_body_record *body, seam_vec3 momentum);

/// Of the point of a body that is at this place in the world.
seam_vec3 seam_body_velocity_at(const seam_body_record *body, seam_vec3 point);

// ---- contacts.c ----

/// Before a step: ends the contacts that have lost a body, or finds resumed ones theirs.
bool seam_contacts_begin(seam_physics *physics);

/// These two, and the one above, fail when memory has run out.
bool seam_contacts_note(seam_physics *physics, const seam_touch *touch);
bool seam_contacts_end(seam_physics *physics);

void seam_contacts_orphan(seam_physics *physics, const seam_body_record *body);
void seam_contacts_wake(seam_physics *physics, const seam_body_record *body);

// ---- joints.c ----

void seam_joints_remove(seam_physics *physics, uint32_t slot);
void seam_joints_remove_from(seam_physics *physics, const seam_body_record *body);

/// Wakes the bodies that are joined to one.
void seam_joints_wake(seam_physics *physics, const seam_body_record *body);

// ---- character.c ----

/// What the engine is given in place of a character's collider.
seam_collider seam_character_core(const seam_body_desc *desc);

/// Tells a character that its body is about to be put in another place.
void seam_character_place(seam_physics *physics, const seam_body_record *body, seam_vec3 position);

/// Before and after the engine's step. The second fails when memory has run out.
void seam_character_prepare(seam_physics *physics, seam_character_record *record);
bool seam_character_step(seam_physics *physics, seam_character_record *record, float seconds);

#endif
