// Making bodies, placing them and pushing them.
#include "physics/physics.h"

#include <math.h>

typedef struct number_range {
    size_t offset;
    float least, most;
} number_range;

/// Every float of a description, but those of its collider and its state. Each must be finite, and
/// is then clamped.
static const number_range RANGES[] = {
    {offsetof(seam_body_desc, mass), SEAM_PHYSICS_LEAST, SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, friction), 0, SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, restitution), 0, 1},
    {offsetof(seam_body_desc, linear_damping), 0, SEAM_PHYSICS_LARGEST},
    {offsetof(seam_body_desc, angular_damping), 0, SEAM_PHYSICS_LARGEST},
};

seam_body_desc seam_body_defaults(void)
{
    return (seam_body_desc){
        .collider = {.kind = SEAM_COLLIDER_SPHERE, .size = {1, 1, 1}, .radius = 0.5F, .height = 2},
        .state.rotation = {0, 0, 0, 1},
        .mass = 1,
        .friction = 0.5F,
        .restitution = 0.5F,
        .angular_damping = 0.5F,
        .can_sleep = true,
        .group = 1,
        .mask = UINT32_MAX,
    };
}

seam_body_record *seam_physics_find(seam_physics *physics, const char *function, seam_body body)
{
    seam_body_record *record = seam_handles_find(&physics->bodies, body.id);
    if (record == NULL) {
        seam_physics_fail(physics, function, SEAM_ERROR_STALE,
                          body.id == 0 ? "the body handle is null" : "the body handle is stale");
    }
    return record;
}

// ---- Descriptions ----

static bool check_state(seam_physics *physics, const char *function, const seam_body_state *state)
{
    return seam_physics_check(physics, function, state, offsetof(seam_body_state, is_asleep));
}

/// 1 for each axis of the world that a body can turn about, and 0 for the others.
static seam_vec3 free_turns(const seam_body_desc *desc)
{
    const float tips = desc->locks_rotation ? 0 : 1;
    return desc->is_flat ? seam_vec3_make(0, 0, tips) : seam_vec3_make(tips, 1, tips);
}

static seam_body_state tame_state(seam_body_state state, const seam_body_desc *desc)
{
    state.is_asleep &= desc->motion == SEAM_MOTION_DYNAMIC;
    if (state.is_asleep || desc->motion == SEAM_MOTION_STATIC) {
        state.velocity = state.angular_velocity = SEAM_ZERO;
    }
    if (desc->is_flat) {
        state.velocity.z = state.angular_velocity.x = state.angular_velocity.y = 0;
    }
    state.position = seam_physics_limit(state.position);
    state.rotation = seam_quat_normalize(state.rotation);
    state.velocity = seam_physics_limit(state.velocity);
    state.angular_velocity = seam_physics_limit(state.angular_velocity);
    return state;
}

static const char *find_mistake(const seam_body_desc *desc)
{
    const seam_collider_kind kind = desc->collider.kind;
    if ((uint32_t)desc->motion > SEAM_MOTION_CHARACTER) {
        return "the kind of motion is unknown";
    }
    if (kind == SEAM_COLLIDER_MESH && desc->motion == SEAM_MOTION_DYNAMIC) {
        return "a dynamic body cannot be a mesh; make it a hull";
    }
    const bool can_walk = kind == SEAM_COLLIDER_SPHERE || kind == SEAM_COLLIDER_CAPSULE ||
                          kind == SEAM_COLLIDER_CYLINDER ||
                          (kind == SEAM_COLLIDER_BOX && desc->is_flat);
    if (desc->motion == SEAM_MOTION_CHARACTER && (!can_walk || desc->is_trigger)) {
        return "a character is a solid sphere, capsule or cylinder, or a flat box";
    }
    return seam_collider_find_mistake(&desc->collider);
}

static bool check_desc(seam_physics *physics, const char *function, const seam_body_desc *desc)
{
    for (const number_range *range = RANGES; range < RANGES + SEAM_COUNT(RANGES); range++) {
        if (!seam_physics_check(physics, function, (const char *)desc + range->offset,
                                sizeof(float))) {
            return false;
        }
    }
    const char *mistake = find_mistake(desc);
    return check_state(physics, function, &desc->state) &&
           (mistake == NULL || seam_physics_fail(physics, function, SEAM_ERROR_ARGUMENT, mistake));
}

static seam_body_desc tame_desc(seam_body_desc desc)
{
    for (const number_range *range = RANGES; range < RANGES + SEAM_COUNT(RANGES); range++) {
        float *number = (float *)((char *)&desc + range->offset);
        *number = seam_clamp(*number, range->least, range->most);
    }
    desc.collider = seam_collider_tame(&desc.collider);
    desc.state = tame_state(desc.state, &desc);
    desc.state.is_asleep &= desc.can_sleep;
    return desc;
}

static uint32_t kind_of(const seam_body_desc *desc)
{
    if (desc->is_trigger) {
        return SEAM_BODIES_TRIGGER;
    }
    return desc->is_one_way ? SEAM_BODIES_ONE_WAY : 1U << desc->motion;
}

/// The engine has a character upright and still, wherever it faces and however it moves.
static seam_body_state engine_state(const seam_body_record *body)
{
    return body->character != 0 ? (seam_body_state){body->desc.state.position, {0, 0, 0, 1}}
                                : body->desc.state;
}

// ---- Life ----

static bool add_to_engine(seam_physics *physics, seam_body_record *body, const seam_collider *given,
                          seam_error *error)
{
    seam_body_desc desc = body->desc;
    if (desc.motion == SEAM_MOTION_CHARACTER) {
        seam_character_record *record =
            seam_handles_add(&physics->characters, &physics->context.allocator);
        if (record == NULL) {
            return false;
        }
        *record = (seam_character_record){
            record->id, {body->id}, seam_character_defaults(), .is_lost = true};
        body->character = record->id;
        desc.collider = seam_character_core(&desc);
        desc.motion = SEAM_MOTION_KINEMATIC;
        desc.state = engine_state(body);
    }
    if (!seam_physics_claim_shapes(physics, body->character != 0 ? &desc.collider : given,
                                   &body->collider, error)) {
        return false;
    }
    body->collider.inertia = seam_vec3_scale(body->collider.inertia, desc.mass);
    body->collider.kind = kind_of(&body->desc);
    return physics->adapter->add_body(physics->engine, seam_handle_slot(body->id), &desc,
                                      &body->collider, error);
}

static void forget(seam_physics *physics, const seam_body_record *body)
{
    if (body->character != 0) {
        seam_handles_remove(&physics->characters, seam_handle_slot(body->character));
    }
    seam_physics_release_shapes(physics, &body->collider);
    physics->one_way_count -= body->desc.is_one_way;
    physics->mobile_count -= body->desc.motion != SEAM_MOTION_STATIC;
    seam_handles_remove(&physics->bodies, seam_handle_slot(body->id));
}

/// With this, stirring never needs memory. What is stirred may have been destroyed since.
static bool make_room_for_body(seam_physics *physics)
{
    const size_t needed = (size_t)physics->stirred.count + physics->bodies.live_count + 1;
    return SEAM_MAKE_ROOM(physics, physics->stirred, needed) &&
           SEAM_MAKE_ROOM(physics, physics->active, needed);
}

seam_body seam_body_create(seam_physics *physics, const seam_body_desc *desc)
{
    const seam_body_desc chosen = desc != NULL ? *desc : seam_body_defaults();
    if (!check_desc(physics, __func__, &chosen)) {
        return (seam_body){0};
    }
    seam_error cause = {SEAM_ERROR_MEMORY, .message = "out of memory"};
    seam_body_record *body = make_room_for_body(physics)
                                 ? seam_handles_add(&physics->bodies, &physics->context.allocator)
                                 : NULL;
    if (body != NULL) {
        body->desc = tame_desc(chosen);
        physics->one_way_count += chosen.is_one_way;
        physics->mobile_count += chosen.motion != SEAM_MOTION_STATIC;
        if (add_to_engine(physics, body, &chosen.collider, &cause)) {
            seam_wall_measure(body, &chosen.collider);
            seam_wall_note(physics, body);
            if (chosen.motion != SEAM_MOTION_STATIC && !body->desc.state.is_asleep) {
                seam_physics_stir(physics, body);
            }
            return (seam_body){body->id};
        }
        forget(physics, body);
    }
    seam_physics_fail(physics, __func__, cause.code, cause.message);
    return (seam_body){0};
}

bool seam_body_destroy(seam_physics *physics, seam_body body)
{
    const seam_body_record *record =
        body.id != 0 ? seam_physics_find(physics, __func__, body) : NULL;
    if (record != NULL) {
        seam_wall_note(physics, record);
        seam_joints_remove_from(physics, record);
        seam_contacts_wake(physics, record);
        seam_contacts_orphan(physics, record);
        physics->adapter->remove_body(physics->engine, seam_handle_slot(body.id));
        forget(physics, record);
    }
    return record != NULL;
}

// ---- State ----

void seam_physics_stir(seam_physics *physics, seam_body_record *body)
{
    if (!body->is_stirred) {
        body->is_stirred = true;
        physics->stirred.items[physics->stirred.count++].id = body->id;
    }
}

void seam_physics_wake(seam_physics *physics, seam_body_record *body)
{
    if (body->desc.motion == SEAM_MOTION_DYNAMIC) {
        seam_physics_push(physics, body, SEAM_ZERO, SEAM_ZERO);
    }
}

bool seam_body_set_state(seam_physics *physics, seam_body body, const seam_body_state *state)
{
    seam_body_record *record = seam_physics_find(physics, __func__, body);
    if (record == NULL || !check_state(physics, __func__, state)) {
        return false;
    }
    seam_body_state tamed = tame_state(*state, &record->desc);
    tamed.is_asleep &= record->desc.can_sleep;
    if (record->character != 0) {
        seam_character_place(physics, record, tamed.position);
    } else if (!tamed.is_asleep) {
        seam_contacts_wake(physics, record);
        seam_joints_wake(physics, record);
    }
    seam_wall_move(physics, record, &tamed);
    record->desc.state = tamed;
    if (!tamed.is_asleep) {
        seam_physics_stir(physics, record);
    }
    tamed = engine_state(record);
    physics->adapter->set_state(physics->engine, seam_handle_slot(body.id), &tamed);
    return true;
}

bool seam_body_get_state(seam_physics *physics, seam_body body, seam_body_state *state)
{
    const seam_body_record *record = seam_physics_find(physics, __func__, body);
    if (record == NULL || !seam_physics_check(physics, __func__, state, 0)) {
        return false;
    }
    *state = record->desc.state;
    return true;
}

seam_vec3 seam_body_velocity_at(const seam_body_record *body, seam_vec3 point)
{
    const seam_body_state *state = &body->desc.state;
    return seam_vec3_add(
        state->velocity,
        seam_vec3_cross(state->angular_velocity, seam_vec3_subtract(point, state->position)));
}

bool seam_body_set_surface(seam_physics *physics, seam_body body, float friction, float restitution)
{
    const seam_vec2 numbers = {friction, restitution};
    seam_body_record *record = seam_physics_find(physics, __func__, body);
    if (record == NULL || !seam_physics_check(physics, __func__, &numbers, sizeof numbers)) {
        return false;
    }
    record->desc.friction = seam_clamp(friction, 0, SEAM_PHYSICS_LARGEST);
    record->desc.restitution = seam_clamp(restitution, 0, 1);
    physics->adapter->set_surface(physics->engine, seam_handle_slot(body.id), record->desc.friction,
                                  record->desc.restitution);
    return true;
}

// ---- Pushing ----

seam_vec3 seam_body_spin_from(const seam_body_record *body, seam_vec3 momentum)
{
    const seam_quat rotation = body->desc.state.rotation;
    const seam_vec3 inertia = body->collider.inertia;
    const seam_vec3 kept = free_turns(&body->desc);
    const seam_vec3 own =
        seam_quat_rotate(seam_quat_inverse(rotation), seam_vec3_multiply(momentum, kept));
    const seam_vec3 spin = {own.x / inertia.x, own.y / inertia.y, own.z / inertia.z};
    return seam_vec3_multiply(seam_quat_rotate(rotation, spin), kept);
}

void seam_physics_push(seam_physics *physics, seam_body_record *body, seam_vec3 linear,
                       seam_vec3 angular)
{
    seam_body_state *state = &body->desc.state;
    linear.z = body->desc.is_flat ? 0 : linear.z;
    state->velocity = seam_physics_limit(
        seam_vec3_add(state->velocity, seam_vec3_scale(linear, 1 / body->desc.mass)));
    if (body->character == 0) {
        state->angular_velocity = seam_physics_limit(
            seam_vec3_add(state->angular_velocity, seam_body_spin_from(body, angular)));
        state->is_asleep = false;
        seam_physics_stir(physics, body);
        physics->adapter->set_velocity(physics->engine, seam_handle_slot(body->id), state->velocity,
                                       state->angular_velocity);
    }
}

static bool can_be_pushed(const seam_body_record *body)
{
    return body != NULL && (body->desc.motion == SEAM_MOTION_DYNAMIC || body->character != 0);
}

/// Returns the body if the push is good, and sets what it turns the body by.
static seam_body_record *begin_push(seam_physics *physics, const char *function, seam_body body,
                                    seam_vec3 *push, const seam_vec3 *point, seam_vec3 *turn)
{
    seam_body_record *record = seam_physics_find(physics, function, body);
    if (record == NULL || !seam_physics_check(physics, function, push, sizeof *push) ||
        (point != NULL && !seam_physics_check(physics, function, point, sizeof *point))) {
        return NULL;
    }
    *push = seam_physics_limit(*push);
    *turn = seam_vec3_make(0, 0, 0);
    if (point != NULL) {
        const seam_vec3 arm =
            seam_vec3_subtract(seam_physics_limit(*point), record->desc.state.position);
        *turn = seam_physics_limit(seam_vec3_cross(arm, *push));
    }
    return record;
}

bool seam_body_apply_impulse(seam_physics *physics, seam_body body, seam_vec3 impulse,
                             const seam_vec3 *point)
{
    seam_vec3 turn;
    seam_body_record *record = begin_push(physics, __func__, body, &impulse, point, &turn);
    if (can_be_pushed(record)) {
        seam_physics_push(physics, record, impulse, turn);
    }
    return record != NULL;
}

bool seam_body_apply_force(seam_physics *physics, seam_body body, seam_vec3 force,
                           const seam_vec3 *point)
{
    seam_vec3 turn;
    seam_body_record *record = begin_push(physics, __func__, body, &force, point, &turn);
    if (can_be_pushed(record)) {
        record->force = seam_physics_limit(seam_vec3_add(record->force, force));
        record->torque = seam_physics_limit(seam_vec3_add(record->torque, turn));
        record->is_pushed = true;
        seam_physics_stir(physics, record);
    }
    return record != NULL;
}
