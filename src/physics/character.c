// A character's step: riding, jumping, walking, falling and pushing. walker.c does the casts.
#include "physics/internal.h"
#include "physics/walker.h"

#include <math.h>

const seam_character seam_usual_character = {
    .max_slope = 50 * SEAM_PI / 180,
    .coyote_time = 0.1F,
    .jump_buffer = 0.1F,
    .jump_cut = 0.5F,
    .braking = 40,
    .gravity_scale = 1,
};

seam_character seam_character_defaults(void)
{
    return seam_usual_character;
}

void seam_character_jump(seam_character *character, float speed)
{
    character->jump_speed = speed;
    character->jump_gravity = 0;
    character->jump_wait = character->jump_buffer;
    character->wants_jump = true;
    character->ends_jump = false;
}

void seam_character_end_jump(seam_character *character)
{
    character->ends_jump = character->wants_jump || character->is_jumping;
}

static seam_character_record *find_character(seam_physics *physics, const char *function,
                                             seam_body body)
{
    const seam_body_record *record = seam_physics_find(physics, function, body);
    if (record != NULL && record->character == 0) {
        seam_physics_fail(physics, function, SEAM_ERROR_ARGUMENT, "the body is not a character");
    }
    return record != NULL ? seam_handles_find(&physics->characters, record->character) : NULL;
}

bool seam_body_get_character(seam_physics *physics, seam_body body, seam_character *character)
{
    const seam_character_record *record = find_character(physics, __func__, body);
    if (record == NULL || !seam_physics_check(physics, __func__, character, 0)) {
        return false;
    }
    *character = record->character;
    return true;
}

bool seam_body_get_character_size(seam_physics *physics, seam_body body, seam_vec3 *size)
{
    if (find_character(physics, __func__, body) == NULL ||
        !seam_physics_check(physics, __func__, size, 0)) {
        return false;
    }
    const seam_body_record *record = seam_handles_find(&physics->bodies, body.id);
    *size = seam_vec3_scale(seam_collider_half_size(&record->desc.collider), 2);
    return true;
}

bool seam_body_set_character(seam_physics *physics, seam_body body, const seam_character *character)
{
    const size_t float_bytes = offsetof(seam_character, has_step_height);
    seam_character_record *record = find_character(physics, __func__, body);
    if (record == NULL || !seam_physics_check(physics, __func__, character, float_bytes)) {
        return false;
    }
    seam_character *own = &record->character;
    *own = *character;
    for (size_t offset = 0; offset < float_bytes; offset += sizeof(float)) {
        float *number = (float *)((char *)own + offset);
        const bool is_amount = offset < offsetof(seam_character, gravity_scale);
        *number = seam_clamp(*number, is_amount ? 0 : -SEAM_PHYSICS_LARGEST, SEAM_PHYSICS_LARGEST);
    }
    own->max_slope = fminf(own->max_slope, SEAM_PI / 2);
    own->jump_cut = fminf(own->jump_cut, 1);
    return true;
}

void seam_character_place(seam_physics *physics, const seam_body_record *body, seam_vec3 position)
{
    // Turning it writes its position too, which may have been rounded on the way.
    const float rounding = 1e-3F;
    seam_character_record *record = seam_handles_find(&physics->characters, body->character);
    if (seam_vec3_length(seam_vec3_subtract(position, body->desc.state.position)) > rounding) {
        record->is_lost = true;
        seam_contacts_wake(physics, body);
    }
}

// ---- Before the engine's step ----

static seam_body_record *ground_of(const seam_physics *physics, const seam_footing *footing)
{
    return seam_handles_find(&physics->bodies, footing->body.id);
}

static void tell_engine(const seam_physics *physics, const seam_body_record *body,
                        seam_vec3 velocity)
{
    physics->adapter->set_state(
        physics->engine, seam_handle_slot(body->id),
        &(seam_body_state){body->desc.state.position, {0, 0, 0, 1}, velocity});
}

void seam_character_prepare(seam_physics *physics, seam_character_record *record)
{
    seam_body_record *body = seam_handles_find(&physics->bodies, record->body.id);
    if (record->is_lost ||
        (record->footing.body.id != 0 && ground_of(physics, &record->footing) == NULL)) {
        record->footing = (seam_footing){0};
    }
    if (record->is_lost && (record->character.is_grounded || record->character.drift.y <= 0)) {
        seam_walker walker = seam_walker_make(physics, record, 0);
        seam_walker_settle(&walker, walker.skin / 2, SEAM_ZERO);
        record->footing = walker.footing;
    }
    record->is_lost = false;
    seam_physics_stir(physics, body);
    const seam_body_record *ground = ground_of(physics, &record->footing);
    if (ground != NULL && ground->desc.motion != SEAM_MOTION_STATIC) {
        record->ground_pose =
            (seam_joint_frame){ground->desc.state.position, ground->desc.state.rotation};
        // The engine moves it with its ground, or it would be in the way of all else that rides.
        tell_engine(physics, body, seam_body_velocity_at(ground, body->desc.state.position));
    }
}

// ---- After it ----

typedef struct stride {
    seam_walker walker;
    seam_body_record *body;
    seam_character *character;
    float seconds;
    seam_vec3 ride; ///< The velocity that its ground gave it.
} stride;

static bool is_grounded(const stride *step)
{
    return step->walker.footing.exists || step->walker.is_top_down;
}

/// A change that someone made to the body's velocity becomes drift. A written stop is a stop.
static void take_written_velocity(const stride *step)
{
    seam_character *character = step->character;
    const seam_vec3 written = step->body->desc.state.velocity;
    const seam_vec3 change = seam_vec3_subtract(written, character->velocity);
    if (step->walker.is_top_down) {
        const bool stops = seam_vec3_length(change) > 0 && seam_vec3_length(written) == 0;
        character->drift = stops ? SEAM_ZERO : seam_vec3_add(character->drift, change);
        return;
    }
    if (change.x != 0 || change.z != 0) {
        const bool stops = written.x == 0 && written.z == 0;
        character->drift.x = stops ? 0 : character->drift.x + change.x;
        character->drift.z = stops ? 0 : character->drift.z + change.z;
    }
    if (change.y != 0) {
        character->drift.y = written.y;
        character->is_jumping = false;
    }
}

/// Takes it along, and round, with what it stands on.
static void ride(stride *step, const seam_joint_frame *before)
{
    seam_walker *walker = &step->walker;
    const seam_body_record *ground = ground_of(walker->physics, &walker->footing);
    if (ground == NULL || ground->desc.motion == SEAM_MOTION_STATIC ||
        seam_same_bytes(before, &ground->desc.state, sizeof *before)) {
        return;
    }
    const seam_body_state *now = &ground->desc.state;
    const seam_quat turn = seam_quat_multiply(now->rotation, seam_quat_inverse(before->rotation));
    const seam_vec3 feet = {walker->query.origin.x, walker->footing.point.y,
                            walker->query.origin.z};
    const seam_vec3 arm = seam_vec3_subtract(feet, before->position);
    const seam_vec3 carry = seam_vec3_add(seam_vec3_subtract(now->position, before->position),
                                          seam_vec3_subtract(seam_quat_rotate(turn, arm), arm));
    // The ground has already moved, perhaps into it, so the cast passes over that.
    seam_walker carried = *walker;
    carried.query.ignored = seam_handle_slot(ground->id);
    carried.query.kinds = SEAM_BODIES_STATIC | SEAM_BODIES_KINEMATIC;
    seam_walker_slide(&carried, carry);
    walker->query.origin = carried.query.origin;
    walker->footing.height += carry.y;
    step->ride = seam_vec3_scale(carry, 1 / step->seconds);
    seam_quat *rotation = &step->body->desc.state.rotation;
    *rotation = seam_quat_normalize(
        seam_quat_multiply(seam_quat_normalize((seam_quat){0, turn.y, 0, turn.w}), *rotation));
}

/// In the air it keeps the speed that its ground had.
static void leave_ground(stride *step)
{
    step->character->drift = seam_vec3_add(step->character->drift, step->ride);
    step->ride = SEAM_ZERO;
    step->walker.footing = (seam_footing){0};
}

static void jump(stride *step)
{
    seam_character *character = step->character;
    if (character->wants_jump && step->walker.is_flat &&
        -character->walk.y > fabsf(character->walk.x) && seam_walker_drop(&step->walker)) {
        leave_ground(step);
        character->wants_jump = false;
    }
    const bool is_in_time = !character->is_jumping && character->drift.y <= 0 &&
                            character->air_seconds + step->seconds / 2 < character->coyote_time;
    character->has_jumped = character->wants_jump && (is_grounded(step) || is_in_time);
    if (character->has_jumped) {
        const float lift = fmaxf(step->ride.y, 0);
        leave_ground(step);
        character->drift.y = character->jump_speed + lift;
        character->is_jumping = true;
    }
    if (character->wants_jump) {
        character->jump_wait -= step->seconds;
        character->wants_jump = !character->has_jumped && character->jump_wait > -step->seconds / 2;
        character->jump_wait = character->wants_jump ? character->jump_wait : 0;
    }
    if (character->ends_jump && !character->wants_jump) {
        character->drift.y *=
            character->is_jumping && character->drift.y > 0 ? character->jump_cut : 1;
        character->ends_jump = false;
    }
}

/// The speed that an impulse of 1 gives the point of a body at which it has this lever.
static float give_of(const seam_body_record *body, seam_vec3 lever)
{
    return 1 / body->desc.mass + seam_vec3_dot(lever, seam_body_spin_from(body, lever));
}

/// The part of a vector that lies along the ground.
static seam_vec3 along_ground(const stride *step, seam_vec3 vector)
{
    const seam_walker *walker = &step->walker;
    return seam_vec3_make(vector.x, walker->is_top_down ? vector.y : 0,
                          walker->is_flat ? 0 : vector.z);
}

/// As in a collision of the two. It is at the height of the body's centre, so that crates slide.
static void push(const stride *step, const seam_touch *touch, seam_vec3 velocity)
{
    const float least_bounce = 1;
    seam_physics *physics = step->walker.physics;
    seam_body_record *other = seam_handles_at(&physics->bodies, touch->first);
    const seam_vec3 way =
        seam_vec3_normalize(along_ground(step, seam_vec3_scale(touch->normal, -1)), SEAM_ZERO);
    const seam_vec3 centre = other->desc.state.position;
    const seam_vec3 point =
        step->walker.is_flat ? centre : seam_vec3_make(touch->point.x, centre.y, touch->point.z);
    const float closing =
        seam_vec3_dot(seam_vec3_subtract(velocity, seam_body_velocity_at(other, point)), way);
    if (other->desc.motion != SEAM_MOTION_DYNAMIC || closing <= 0) {
        return;
    }
    const seam_vec3 lever = seam_vec3_cross(seam_vec3_subtract(point, centre), way);
    const float give = 1 / step->body->desc.mass + give_of(other, lever);
    const float bounce =
        closing > least_bounce ? (step->body->desc.restitution + other->desc.restitution) / 2 : 0;
    const float impulse = closing * (1 + bounce) / give;
    seam_physics_push(physics, other, seam_vec3_scale(way, impulse),
                      seam_vec3_scale(lever, impulse));
}

/// Walks and drifts along the ground, and returns the motion that it tried.
static seam_vec3 travel(stride *step)
{
    seam_character *character = step->character;
    seam_vec3 drift = along_ground(step, character->drift);
    const float speed = seam_vec3_length(drift);
    if (is_grounded(step) && speed > 0) {
        drift = seam_vec3_scale(drift, fmaxf(1 - character->braking * step->seconds / speed, 0));
    }
    const seam_vec3 wish = {character->walk.x, character->walk.y, character->walk.y};
    const seam_vec3 velocity = seam_vec3_add(along_ground(step, wish), drift);
    const seam_vec3 motion = seam_vec3_scale(velocity, step->seconds);
    const seam_block block = step->walker.is_top_down ? seam_walker_slide(&step->walker, motion)
                                                      : seam_walker_walk(&step->walker, motion);
    if (block.is_blocked) {
        const seam_vec3 wall =
            seam_vec3_normalize(along_ground(step, block.touch.normal), SEAM_ZERO);
        push(step, &block.touch, seam_vec3_add(velocity, step->ride));
        drift =
            seam_vec3_subtract(drift, seam_vec3_scale(wall, fminf(seam_vec3_dot(drift, wall), 0)));
    }
    drift.y = step->walker.is_top_down ? drift.y : character->drift.y;
    character->drift = drift;
    return motion;
}

static void walk(stride *step)
{
    const seam_vec3 motion = travel(step);
    // Going down stairs or a slope, it stays on the ground.
    const float least = step->walker.least_rise;
    const float drop = seam_vec3_length(motion) * fminf(sqrtf(1 - least * least) / least, 4);
    if (is_grounded(step) &&
        !seam_walker_settle(&step->walker, step->walker.step_height + drop + step->walker.skin,
                            motion)) {
        leave_ground(step);
    }
}

/// Whether a body bears a character without giving way. One on a spring would rise if let be.
static bool is_firm(const seam_body_record *ground, seam_vec3 point)
{
    const float slowest = 0.1F;
    return ground->desc.state.is_asleep ||
           (ground->first_joint == 0 &&
            seam_vec3_length(seam_body_velocity_at(ground, point)) < slowest);
}

/// Presses a dynamic ground down as if falling at `speed`. One that is firm under a character at
/// rest is let be, so that it sleeps.
static void weigh_on_ground(const stride *step, float speed, bool is_at_rest)
{
    // The solver does not know that the character's mass moves with the ground. So a light body
    // would take its whole weight as a blow, and bounce or tear from its joints.
    const float most_gravities = 1.5F;
    seam_physics *physics = step->walker.physics;
    seam_body_record *ground = ground_of(physics, &step->walker.footing);
    if (ground == NULL || ground->desc.motion != SEAM_MOTION_DYNAMIC ||
        (is_at_rest && is_firm(ground, step->walker.footing.point))) {
        return;
    }
    const seam_vec3 down = {0, -1, 0};
    const seam_vec3 lever = seam_vec3_cross(
        seam_vec3_subtract(step->walker.footing.point, ground->desc.state.position), down);
    const float most =
        most_gravities * fabsf(physics->gravity.y) * step->seconds / give_of(ground, lever);
    const float impulse = seam_clamp(-speed * step->body->desc.mass, 0, most);
    seam_physics_push(physics, ground, seam_vec3_scale(down, impulse),
                      seam_vec3_scale(lever, impulse));
}

static void land(stride *step)
{
    seam_character *character = step->character;
    const seam_footing *footing = &step->walker.footing;
    const seam_body_record *ground = ground_of(step->walker.physics, footing);
    seam_vec3 closing = character->drift;
    if (ground != NULL) {
        step->ride = seam_body_velocity_at(ground, footing->point);
        closing = seam_vec3_subtract(closing, step->ride);
        weigh_on_ground(step, closing.y, false);
    }
    character->drift = seam_vec3_make(closing.x, 0, closing.z);
    character->is_jumping = false;
}

static seam_vec3 gravity_of(const stride *step)
{
    const seam_character *character = step->character;
    return character->is_jumping && character->jump_gravity > 0
               ? seam_vec3_make(0, -character->jump_gravity, 0)
               : seam_vec3_scale(step->walker.physics->gravity, character->gravity_scale);
}

/// By the mean of its speeds before and after, so that a jump is as high at any rate of steps.
static void fall(stride *step)
{
    seam_character *character = step->character;
    const float before = character->drift.y;
    character->drift = seam_physics_limit(
        seam_vec3_add(character->drift, seam_vec3_scale(gravity_of(step), step->seconds)));
    if (!seam_walker_fall(&step->walker, (before + character->drift.y) / 2 * step->seconds)) {
        return;
    }
    if (is_grounded(step)) {
        land(step);
    } else {
        character->drift.y = 0;
    }
}

static void finish(const stride *step, seam_character_record *record)
{
    seam_character *character = step->character;
    seam_body_state *state = &step->body->desc.state;
    const seam_vec3 position = seam_physics_limit(step->walker.query.origin);
    const seam_vec3 moved = seam_vec3_subtract(position, state->position);
    character->is_grounded = is_grounded(step);
    character->ground_normal = step->walker.footing.normal;
    character->air_seconds = character->is_grounded ? 0 : character->air_seconds + step->seconds;
    character->velocity = seam_physics_limit(seam_vec3_scale(moved, 1 / step->seconds));
    // The height that steps and slopes give is no speed, or an impulse there would launch it.
    if (!step->walker.is_top_down) {
        character->velocity.y = character->drift.y + step->ride.y;
    }
    *state = (seam_body_state){position, state->rotation, character->velocity};
    const seam_body_record *ground = ground_of(step->walker.physics, &record->footing);
    const bool has_moved = seam_vec3_dot(moved, moved) > 0;
    if (has_moved || (ground != NULL && ground->desc.motion != SEAM_MOTION_STATIC)) {
        tell_engine(step->walker.physics, step->body, SEAM_ZERO);
    }
    if (has_moved) {
        seam_contacts_wake(step->walker.physics, step->body);
        seam_joints_wake(step->walker.physics, step->body);
    }
    record->footing = step->walker.footing;
}

static void move_from_above(stride *step)
{
    seam_character *character = step->character;
    step->walker.footing = (seam_footing){0};
    character->wants_jump = character->ends_jump = false;
    character->is_jumping = character->has_jumped = false;
    travel(step);
}

static void move_upright(stride *step)
{
    seam_character *character = step->character;
    if (is_grounded(step) && (character->drift.y > 0 || gravity_of(step).y > 0)) {
        step->ride.y = 0;
        leave_ground(step);
    } else if (is_grounded(step)) {
        character->drift.y = 0;
        character->is_jumping = false;
    }
    jump(step);
    walk(step);
    if (is_grounded(step)) {
        weigh_on_ground(step, gravity_of(step).y * step->seconds,
                        character->walk.x == 0 && character->walk.y == 0);
    } else {
        fall(step);
    }
}

bool seam_character_step(seam_physics *physics, seam_character_record *record, float seconds)
{
    stride step = {seam_walker_make(physics, record, seconds),
                   seam_handles_at(&physics->bodies, seam_handle_slot(record->body.id)),
                   &record->character, seconds};
    take_written_velocity(&step);
    ride(&step, &record->ground_pose);
    const bool had_room = seam_walker_touch(&step.walker);
    if (step.walker.is_top_down) {
        move_from_above(&step);
    } else {
        move_upright(&step);
    }
    finish(&step, record);
    return had_room;
}
