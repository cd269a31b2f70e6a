// KeyboardMover: walks an entity with WASD or the arrows.
#include "arcade/commons.h"
#include "arcade/library.h"
#include "arcade/save/keepers.h"

static const seam_field fields[] = {
    {SEAM_FIELD(seam_keyboard_mover, speed, "speed", SEAM_KIND_FLOAT), .help = "Units a second"},
    {SEAM_FIELD(seam_keyboard_mover, face_motion, "faceMotion", SEAM_KIND_BOOL),
     .help = "Turns to face the way it walks"},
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
    bool was_walking;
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

    state->was_walking = seam_vec3_length(state->heading) > 0;
    state->heading = seam_vec3_normalize(seam_commons_heading(world, right, forward, 0),
                                         seam_vec3_make(0, 0, 0));
}

static void walk(seam_system *system, seam_entity entity, const seam_keyboard_mover *mover,
                 float dt)
{
    const mover_state *state = seam_system_state(system);
    seam_world *world = seam_system_world(system);
    const seam_rigid_body *body = seam_arcade_dynamic_body(world, entity);
    seam_vec3 velocity = seam_vec3_scale(state->heading, mover->speed);
    if (body != NULL) {
        velocity.y = body->velocity.y;
        seam_arcade_emit(system, SET_VELOCITY, entity, &velocity);
    } else {
        seam_arcade_move_to(
            world, entity,
            seam_vec3_add(seam_arcade_position(world, entity), seam_vec3_scale(velocity, dt)));
    }
    if (mover->face_motion) {
        seam_arcade_turn_to(world, entity, state->heading, 2 * SEAM_PI);
    }
}

static void move(seam_system *system, const seam_loop *loop, float dt)
{
    const mover_state *state = seam_system_state(system);
    const seam_keyboard_mover *mover = loop->values[0];
    const seam_entity entity = loop->entities[0];
    const bool is_walking = seam_vec3_length(state->heading) > 0;
    // One step more than it walks brings a body or a Movement to a stop.
    const bool steers = is_walking || state->was_walking;
    if (steers && seam_entity_has(seam_system_world(system), entity, &seam_movement_type)) {
        seam_arcade_emit(system, STEER, entity,
                         &(seam_move_payload){state->heading.x, state->heading.z});
    } else if (steers) {
        walk(system, entity, mover, dt);
    }
    seam_arcade_emit(system, SPEED_SET, entity,
                     &(seam_speed_payload){is_walking ? mover->speed : 0});
}

static const seam_system_desc keyboard_mover_system = {
    .name = "KeyboardMover",
    .query.terms = {{&seam_keyboard_mover_type}, {&seam_transform_type}},
    .state_size = sizeof(mover_state),
    .initialize = initialize,
    .update = read_heading,
    .each_entity = move,
};

const seam_registration seam_keyboard_mover_registration = {
    &seam_keyboard_mover_type, {&keyboard_mover_system}, .emits = emits};

// ---- In a saved game: without its last heading, what it had set going would never be stopped ----

static const seam_field heading_fields[] = {{"heading", SEAM_KIND_VEC3}};
static const seam_type heading_type = {SEAM_TYPE(seam_vec3, "KeyboardMover", heading_fields)};

static bool capture(seam_world *world, void *heading, seam_arena *arena)
{
    (void)arena;
    const mover_state *state =
        seam_system_state_or(world, keyboard_mover_system.name, &(mover_state){0});
    *(seam_vec3 *)heading = state->heading;
    return true;
}

static bool restore(seam_world *world, const void *heading)
{
    mover_state *state = seam_system_state_or(world, keyboard_mover_system.name, &(mover_state){0});
    state->heading = heading != NULL ? *(const seam_vec3 *)heading : seam_vec3_make(0, 0, 0);
    return true;
}

const seam_keeper seam_mover_keeper = {&heading_type, capture, restore};
