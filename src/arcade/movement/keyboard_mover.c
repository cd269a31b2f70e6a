// KeyboardMover: walks an entity by the actions of moving.
#include "arcade/shared.h"

#include <math.h>

static const seam_field fields[] = {
    {SEAM_FIELD(seam_keyboard_mover, speed, "speed", SEAM_KIND_FLOAT),
     .help = "How fast the entity walks, in units a second."},
    {SEAM_FIELD(seam_keyboard_mover, face_motion, "faceMotion", SEAM_KIND_BOOL),
     .help = "Whether the entity turns, or its sprite flips, to face the way it walks."},
    {SEAM_FIELD(seam_keyboard_mover, is_walking, "isWalking", SEAM_KIND_BOOL), .is_state = true,
     .help = "Whether the player moved the entity in the last step."},
};

static const seam_keyboard_mover defaults = {.speed = 4, .face_motion = true};

const seam_type seam_keyboard_mover_type = {
    SEAM_TYPE(seam_keyboard_mover, "KeyboardMover", fields),
    .defaults = &defaults,
    .help = "The actions of moving walk the entity, as seen from the camera. By default they are "
            "WASD, the arrows and the left stick.",
};

/// What the player asks for in this step.
typedef struct wish {
    seam_vec3 heading; ///< As long as the pace.
    float pace;        ///< From 0 to 1. Only a stick asks for less than all.
} wish;

static void read_heading(seam_system *system, float dt)
{
    (void)dt;
    seam_world *world = seam_system_world(system);
    const seam_vec2 push = seam_input_movement(seam_world_input(world), NULL);
    const float pace = fminf(sqrtf(push.x * push.x + push.y * push.y), 1);
    const seam_vec3 way =
        seam_vec3_normalize(seam_world_heading(world, push.x, push.y), seam_vec3_make(0, 0, 0));
    *(wish *)seam_system_state(system) = (wish){seam_vec3_scale(way, pace), pace};
}

static void steer(seam_system *system, seam_entity entity, const seam_keyboard_mover *mover,
                  seam_vec3 heading, float dt)
{
    seam_world *world = seam_system_world(system);
    heading = seam_entity_heading(world, entity, heading);
    if (seam_entity_is_enabled(world, entity, &seam_movement_type)) {
        SEAM_SYSTEM_EMIT(system, "input.movement.vector", entity, seam_move_payload,
                         &(seam_move_payload){heading.x, heading.z});
        return;
    }
    const seam_rigid_body *body = seam_entity_dynamic_body(world, entity);
    seam_character *character = seam_entity_character(world, entity);
    seam_vec3 velocity = seam_vec3_scale(heading, mover->speed);
    if (character != NULL) {
        seam_arcade_walk(world, entity, character, velocity);
    } else if (body != NULL) {
        velocity = seam_arcade_roll(world, entity, velocity, body->velocity.y);
        SEAM_SYSTEM_EMIT_AS(system, "physics.setVelocity", entity, seam_vec3,
                            &seam_velocity_payload_type, &velocity);
    } else {
        seam_entity_set_ground_position(world, entity,
                                        seam_vec3_add(seam_entity_ground_position(world, entity),
                                                      seam_vec3_scale(velocity, dt)));
    }
    if (mover->face_motion) {
        seam_entity_turn_towards(world, entity, heading, 2 * SEAM_PI);
    }
}

static void move(seam_system *system, const seam_loop *loop, float dt)
{
    const wish *asked = seam_system_state(system);
    const seam_vec3 heading = asked->heading;
    seam_keyboard_mover *mover = SEAM_WRITE(loop, 0, seam_keyboard_mover);
    const bool was_walking = mover->is_walking;
    mover->is_walking = seam_vec3_length(heading) > 0;
    // Its body stands upright from the start.
    seam_entity_character(seam_system_world(system), loop->entities[0]);
    // One step more than it walks brings a body or a Movement to a stop.
    if (mover->is_walking || was_walking) {
        steer(system, loop->entities[0], mover, heading, dt);
    }
    SEAM_SYSTEM_EMIT(system, "animation.speed.set", loop->entities[0], seam_speed_payload,
                     &(seam_speed_payload){mover->is_walking ? asked->pace * mover->speed : 0});
}

static void stop(seam_system *system, seam_entity entity)
{
    const seam_world *world = seam_system_world(system);
    const seam_keyboard_mover *mover = seam_entity_get(world, entity, &seam_keyboard_mover_type);
    if (mover != NULL && mover->is_walking && seam_entity_is_alive(world, entity)) {
        steer(system, entity, mover, seam_vec3_make(0, 0, 0), 0);
        SEAM_SYSTEM_EMIT(system, "animation.speed.set", entity, seam_speed_payload,
                         &(seam_speed_payload){0});
    }
}

static const seam_system_desc keyboard_mover_system = {
    .name = "KeyboardMover",
    .query.terms = {{&seam_keyboard_mover_type, SEAM_WRITE}},
    .state_size = sizeof(wish),
    .update = read_heading,
    .each_entity = move,
    .entity_added = seam_ensure_transform,
    .entity_removed = stop,
};

static void check_value(seam_check *check, const void *value)
{
    if (seam_check_get(check, &seam_movement_type) == NULL) {
        seam_check_pixels(check, "speed", ((const seam_keyboard_mover *)value)->speed,
                          defaults.speed);
    }
    seam_check_one_mover(check, &seam_keyboard_mover_type);
}

const seam_registration seam_keyboard_mover_registration = {
    &seam_keyboard_mover_type,
    {&keyboard_mover_system},
    SEAM_EMITS({"animation.speed.set", &seam_speed_payload_type,
                "The entity's speed in this step, which is 0 at rest."},
               {"physics.setVelocity", &seam_velocity_payload_type,
                "Steers a dynamic body whose Character is disabled."},
               {"input.movement.vector", &seam_move_payload_type,
                "Steers the entity's Movement, which has its own speed."}),
    .check = check_value,
    .actions = "moveForward moveBackward moveLeft moveRight",
    .area = "movement",
    .example = SEAM_JSON({"MeshPrimitive": {}, "KeyboardMover": {"speed": 6}}),
};
