// KeyboardMover: walks an entity with WASD or the arrows.
#include "components/checks.h"
#include "components/commons.h"
#include "components/library.h"

static const seam_field fields[] = {
    {SEAM_FIELD(seam_keyboard_mover, speed, "speed", SEAM_KIND_FLOAT), .help = "Units a second"},
    {SEAM_FIELD(seam_keyboard_mover, face_motion, "faceMotion", SEAM_KIND_BOOL),
     .help = "Turns to face the way it walks"},
    {SEAM_FIELD(seam_keyboard_mover, is_walking, "isWalking", SEAM_KIND_BOOL),
     .help = "Live state: a key moved it in the last step"},
};

static const seam_keyboard_mover defaults = {.speed = 4, .face_motion = true};

const seam_type seam_keyboard_mover_type = {
    SEAM_TYPE(seam_keyboard_mover, "KeyboardMover", fields),
    .defaults = &defaults,
    .help = "WASD or the arrows walk the entity, as seen from the camera",
};

enum {
    SPEED_SET,
    SET_VELOCITY,
    STEER,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [SPEED_SET] = {"animation.speed.set", &seam_speed_payload_type, "In each step; 0 at rest"},
    [SET_VELOCITY] = {"physics.setVelocity", &seam_velocity_payload_type,
                      "It steers a dynamic body"},
    [STEER] = {"input.movement.vector", &seam_move_payload_type,
               "It steers a Movement, at that one's speed"},
};

typedef struct mover_state {
    seam_event events[EVENT_COUNT];
    seam_vec3 heading; ///< Of this step, in the world: length 1, or zero.
} mover_state;

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static void read_heading(seam_system *system, float dt)
{
    (void)dt;
    mover_state *state = seam_system_state(system);
    seam_world *world = seam_system_world(system);
    const seam_input *input = seam_world_input(world);
    const float forward =
        seam_arcade_push(input, "KeyW", "ArrowUp") - seam_arcade_push(input, "KeyS", "ArrowDown");
    const float right = seam_arcade_push(input, "KeyD", "ArrowRight") -
                        seam_arcade_push(input, "KeyA", "ArrowLeft");

    state->heading =
        seam_vec3_normalize(seam_world_heading(world, right, forward), seam_vec3_make(0, 0, 0));
}

static void steer(seam_system *system, seam_entity entity, const seam_keyboard_mover *mover,
                  seam_vec3 heading, float dt)
{
    seam_world *world = seam_system_world(system);
    if (seam_entity_is_enabled(world, entity, &seam_movement_type)) {
        seam_arcade_emit(system, STEER, entity, &(seam_move_payload){heading.x, heading.z});
        return;
    }
    const seam_rigid_body *body = seam_arcade_dynamic_body(world, entity);
    seam_vec3 velocity = seam_vec3_scale(heading, mover->speed);
    if (body != NULL) {
        velocity.y = body->velocity.y;
        seam_arcade_emit(system, SET_VELOCITY, entity, &velocity);
    } else {
        seam_arcade_move_to(
            world, entity,
            seam_vec3_add(seam_arcade_position(world, entity), seam_vec3_scale(velocity, dt)));
    }
    if (mover->face_motion) {
        seam_arcade_turn_to(world, entity, heading, 2 * SEAM_PI);
    }
}

static void move(seam_system *system, const seam_loop *loop, float dt)
{
    const mover_state *state = seam_system_state(system);
    seam_keyboard_mover *mover = loop->values[0];
    const bool was_walking = mover->is_walking;
    mover->is_walking = seam_vec3_length(state->heading) > 0;
    // One step more than it walks brings a body or a Movement to a stop.
    if (mover->is_walking || was_walking) {
        steer(system, loop->entities[0], mover, state->heading, dt);
    }
    seam_arcade_emit(system, SPEED_SET, loop->entities[0],
                     &(seam_speed_payload){mover->is_walking ? mover->speed : 0});
}

static void stop(seam_system *system, seam_entity entity)
{
    const seam_world *world = seam_system_world(system);
    const seam_keyboard_mover *mover = seam_entity_get(world, entity, &seam_keyboard_mover_type);
    if (mover != NULL && mover->is_walking && seam_entity_is_alive(world, entity)) {
        steer(system, entity, mover, seam_vec3_make(0, 0, 0), 0);
        seam_arcade_emit(system, SPEED_SET, entity, &(seam_speed_payload){0});
    }
}

static const seam_system_desc keyboard_mover_system = {
    .name = "KeyboardMover",
    .query.terms = {{&seam_keyboard_mover_type, SEAM_WRITE}},
    .state_size = sizeof(mover_state),
    .initialize = initialize,
    .update = read_heading,
    .each_entity = move,
    .entity_added = seam_arcade_ensure_transform,
    .entity_removed = stop,
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_checks_one_mover(check, &seam_keyboard_mover_type);
}

const seam_registration seam_keyboard_mover_registration = {
    &seam_keyboard_mover_type, {&keyboard_mover_system}, .emits = emits, .check = check_value};
