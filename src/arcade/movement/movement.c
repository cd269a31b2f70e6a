// Movement: walking, falling and jumping, by itself or as a Character.
#include "arcade/shared.h"

#include <math.h>

#define COMPONENT seam_movement

static const seam_field fields[] = {
    {SEAM_ROW(speed, "speed", FLOAT), .help = "How fast the entity walks, in units a second."},
    {SEAM_AMOUNT(rotation_speed, "rotationSpeed"),
     .help = "The fastest that the entity turns, in radians a second."},
    {SEAM_ROW(jump_force, "jumpForce", FLOAT), .help = "The upward speed at which a jump starts."},
    {SEAM_ROW(gravity, "gravity", FLOAT),
     .help = "The downward acceleration. A dynamic body falls by the gravity of physics instead. "
             "With 0, a sprite walks as if seen from above."},
    {SEAM_AMOUNT(max_fall_speed, "maxFallSpeed"),
     .help = "The fastest that the entity falls; 0 is no limit."},
    {SEAM_ROW(ground_y, "groundY", FLOAT), SEAM_IF_SET(ground_y),
     .help = "The height of the floor; null is no floor. A dynamic body stands on other bodies "
             "instead."},
    {SEAM_ROW(feet_offset, "feetOffset", FLOAT),
     .help = "How far above its feet the entity's origin is, if it has no dynamic body."},
    {SEAM_ROW(face_motion, "faceMotion", BOOL),
     .help = "Whether the entity turns, or its sprite flips, to face the way it walks."},
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,
     .help = "Where the entity is, if no other component says."},
    {SEAM_STATE(vector, "vector", VEC2),
     .help = "The way that the entity was last told to walk, along X and Z."},
    {SEAM_STATE(vertical_speed, "verticalSpeed", FLOAT), .help = "How fast the entity is rising."},
    {SEAM_STATE(is_moving, "isMoving", BOOL), .help = "Whether the entity is walking."},
    {SEAM_STATE(is_grounded, "isGrounded", BOOL), .help = "Whether the entity is on the ground."},
    {SEAM_STATE(wants_jump, "wantsJump", BOOL),
     .help = "Whether a jump was asked for since the last step."},
};

static const seam_movement defaults = {
    .speed = 5,
    .rotation_speed = 2 * SEAM_PI,
    .jump_force = 8,
    .gravity = 20,
    .max_fall_speed = 50,
    .has_ground_y = true,
    .feet_offset = 1,
    .face_motion = true,
    .position = {0, 1, 0},
    .is_grounded = true,
};

static void complete(void *value, seam_field_set given)
{
    seam_movement *movement = value;
    if (!seam_type_was_given(&seam_movement_type, given, "position")) {
        movement->position.y = movement->feet_offset;
    }
}

const seam_type seam_movement_type = {
    SEAM_TYPE(seam_movement, "Movement", fields),
    .defaults = &defaults,
    .help = "Walks where it is told, falls and jumps.",
    .complete = complete,
};

static const seam_field move_fields[] = {
    {SEAM_FIELD(seam_move_payload, x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_move_payload, z, "z", SEAM_KIND_FLOAT)},
};
const seam_type seam_move_payload_type = {SEAM_TYPE(seam_move_payload, "MovePayload", move_fields)};

static const seam_field grounded_fields[] = {
    {SEAM_FIELD(seam_grounded_payload, is_grounded, "isGrounded", SEAM_KIND_BOOL)},
};
const seam_type seam_grounded_payload_type = {
    SEAM_TYPE(seam_grounded_payload, "GroundedPayload", grounded_fields)};

static void on_vector(void *system, const seam_message *message)
{
    seam_movement *movement = seam_message_edit(system, message, &seam_movement_type);
    const seam_move_payload *given = SEAM_PAYLOAD(message, seam_move_payload);
    if (movement != NULL) {
        const float length = fmaxf(seam_vec3_length(seam_vec3_make(given->x, 0, given->z)), 1);
        movement->vector =
            (seam_vec2){seam_clamp(given->x / length, -1, 1), seam_clamp(given->z / length, -1, 1)};
    }
}

static void on_jump(void *system, const seam_message *message)
{
    seam_world *world = seam_system_world(system);
    seam_movement *movement = seam_message_edit(system, message, &seam_movement_type);
    if (movement == NULL || seam_world_clock(world)->paused) {
        return;
    }
    seam_character *character = seam_entity_character(world, message->entity);
    if (character != NULL) {
        seam_character_jump(character, movement->jump_force);
    } else {
        movement->wants_jump = true;
    }
}

static void on_jump_release(void *system, const seam_message *message)
{
    seam_character *character = seam_message_edit(system, message, &seam_character_type);
    if (character != NULL) {
        seam_character_end_jump(character);
    }
}

static void on_jumped(void *system, const seam_message *message)
{
    if (seam_entity_is_enabled(seam_system_world(system), message->entity, &seam_movement_type)) {
        seam_system_emit(system, "movement.jump.started", message->entity);
    }
}

/// Returns whether it jumps.
static bool take_jump(seam_system *system, seam_entity entity, seam_movement *movement)
{
    const bool jumps = movement->wants_jump && movement->is_grounded;
    movement->wants_jump = false;
    if (jumps) {
        seam_system_emit(system, "movement.jump.started", entity);
    }
    return jumps;
}

// The three ways to move each return whether it is on the ground.

static bool move_itself(seam_system *system, seam_entity entity, seam_movement *movement,
                        seam_vec3 velocity, float dt)
{
    seam_world *world = seam_system_world(system);
    if (movement->gravity == 0 && seam_entity_is_flat(world, entity)) {
        const seam_vec3 position = seam_entity_ground_position(world, entity);
        seam_entity_set_ground_position(world, entity,
                                        seam_vec3_add(position, seam_vec3_scale(velocity, dt)));
        movement->wants_jump = false;
        return true;
    }
    velocity = seam_arcade_velocity(world, entity, velocity, true);
    float rising =
        take_jump(system, entity, movement) ? movement->jump_force : movement->vertical_speed;
    rising -= movement->gravity * dt;
    velocity.y = movement->max_fall_speed > 0 ? fmaxf(rising, -movement->max_fall_speed) : rising;
    seam_vec3 position =
        seam_vec3_add(seam_entity_world_position(world, entity), seam_vec3_scale(velocity, dt));
    const float lowest = movement->ground_y + movement->feet_offset;
    const bool has_landed = movement->has_ground_y && position.y <= lowest;
    position.y = has_landed ? lowest : position.y;
    movement->vertical_speed = has_landed ? 0 : velocity.y;
    seam_entity_set_world_position(world, entity, position);
    return has_landed;
}

static seam_vec3 push_from_others(const seam_world *world, seam_entity entity)
{
    const float reach = 2.2F;
    const float each = 4;
    const float most = 6;
    const seam_vec3 position = seam_entity_ground_position(world, entity);
    seam_vec3 push = {0, 0, 0};
    seam_space_search search = seam_space_near(seam_world_space(world), position, reach,
                                               SEAM_SPACE_AI | SEAM_SPACE_PLAYER);
    for (const seam_footprint *other; (other = seam_space_next(&search)) != NULL;) {
        const seam_vec3 away = {position.x - other->center.x, 0, position.z - other->center.z};
        const float distance = seam_vec3_length(away);
        if (other->entity.id != entity.id && distance > 0 && distance < reach) {
            push = seam_vec3_add(push,
                                 seam_vec3_scale(away, each * (1 - distance / reach) / distance));
        }
    }
    return seam_vec3_scale(push, most / fmaxf(seam_vec3_length(push), most));
}

static bool steer_character(seam_world *world, seam_entity entity, seam_movement *movement,
                            seam_character *character, seam_vec3 velocity)
{
    seam_arcade_walk(world, entity, character, velocity);
    if (movement->wants_jump) {
        seam_character_jump(character, movement->jump_force);
        movement->wants_jump = false;
    }
    if (movement->max_fall_speed > 0) {
        character->drift.y = fmaxf(character->drift.y, -movement->max_fall_speed);
    }
    // Before its first step a character is neither on the ground nor in the air.
    return character->is_grounded || (character->air_seconds == 0 && movement->is_grounded);
}

/// A body that rolls or tumbles as it goes.
static bool steer_body(seam_system *system, seam_entity entity, seam_movement *movement,
                       seam_vec3 velocity, float rising)
{
    seam_world *world = seam_system_world(system);
    const float slack = 0.2F;
    const seam_transform pose = seam_entity_world_pose(world, entity);
    const float feet = seam_box3_place(seam_entity_bounds(world, entity), &pose).low.y;
    seam_vec3 position = pose.position;
    position.z = seam_entity_is_flat(world, entity) ? 0 : position.z;
    const seam_physics_ray down = {position,
                                   {0, -1, 0},
                                   fmaxf(position.y - feet, 0) + slack,
                                   .kinds = SEAM_BODIES_SOLID | SEAM_BODIES_ONE_WAY};
    const bool is_standing = rising < fmaxf(movement->jump_force / 2, slack) &&
                             seam_world_cast_ray(world, &down, entity, NULL);
    const bool jumps = take_jump(system, entity, movement);
    velocity = seam_arcade_roll(world, entity, velocity, jumps ? movement->jump_force : rising);
    SEAM_SYSTEM_EMIT_AS(system, "physics.setVelocity", entity, seam_vec3,
                        &seam_velocity_payload_type, &velocity);
    return is_standing && !jumps;
}

static bool steer(seam_system *system, seam_entity entity, seam_movement *movement,
                  seam_vec3 velocity, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_rigid_body *body = seam_entity_dynamic_body(world, entity);
    if (body == NULL) {
        return move_itself(system, entity, movement, velocity, dt);
    }
    if (seam_entity_has_tag(world, entity, "ai")) {
        velocity = seam_vec3_add(velocity, push_from_others(world, entity));
    }
    seam_character *character = seam_entity_character(world, entity);
    return character != NULL ? steer_character(world, entity, movement, character, velocity)
                             : steer_body(system, entity, movement, velocity, body->velocity.y);
}

static void move(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_movement *movement = SEAM_WRITE(loop, 0, seam_movement);
    const seam_vec3 velocity =
        seam_vec3_scale(seam_vec3_make(movement->vector.x, 0, movement->vector.y), movement->speed);
    const float speed = seam_vec3_length(velocity);
    const bool is_grounded = steer(system, entity, movement, velocity, dt);
    if (movement->face_motion) {
        seam_entity_turn_towards(world, entity, velocity, movement->rotation_speed * dt);
    }
    if (movement->is_moving != (speed > 0)) {
        movement->is_moving = speed > 0;
        seam_system_emit(system, movement->is_moving ? "movement.started" : "movement.stopped",
                         entity);
    }
    if (movement->is_grounded != is_grounded) {
        movement->is_grounded = is_grounded;
        SEAM_SYSTEM_EMIT(system, "movement.grounded.changed", entity, seam_grounded_payload,
                         &(seam_grounded_payload){is_grounded});
    }
    if (seam_entity_is_enabled(world, entity, &seam_animation_type)) {
        SEAM_SYSTEM_EMIT(system, "animation.speed.set", entity, seam_speed_payload,
                         &(seam_speed_payload){speed});
    }
}

static const seam_system_desc movement_system = {
    .name = "Movement",
    .query.terms = {{&seam_movement_type, SEAM_WRITE}},
    .each_entity = move,
    .entity_added = seam_ensure_transform,
    .entity_removed = seam_stop_walking,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_movement *movement = value;
    seam_check_pixels(check, "speed", movement->speed, defaults.speed);
    const bool has_body = seam_check_get(check, &seam_rigid_body_type) != NULL ||
                          seam_check_get(check, &seam_character_type) != NULL;
    if (movement->gravity == 0) {
        return;
    }
    seam_check_pixels(check, "jumpForce", movement->jump_force, defaults.jump_force);
    seam_check_pixels(check, "maxFallSpeed", movement->max_fall_speed, defaults.max_fall_speed);
    if (!has_body) {
        seam_check_pixels(check, "gravity", movement->gravity, defaults.gravity);
    }
}

const seam_registration seam_movement_registration = {
    &seam_movement_type,
    {&movement_system},
    SEAM_EMITS({"movement.started", NULL, "The entity began to walk."},
               {"movement.stopped", NULL, "The entity stopped walking."},
               {"movement.jump.started", NULL, "The entity jumped."},
               {"movement.grounded.changed", &seam_grounded_payload_type,
                "The entity landed, or left the ground."},
               {"physics.setVelocity", &seam_velocity_payload_type,
                "Steers a dynamic body whose Character is disabled."},
               {"animation.speed.set", &seam_speed_payload_type,
                "The entity's speed in this step, if it has an Animation."}),
    SEAM_HEARS(
        {"input.movement.vector", &seam_move_payload_type,
         "Sets the way to walk, along the world's axes, until another comes.", on_vector},
        {"input.jump.requested", NULL, "Jumps, if the entity is on the ground.", on_jump},
        {"input.jump.released", NULL, "Cuts the jump of a Character short.", on_jump_release},
        {"character.jumped", NULL, "Is passed on as movement.jump.started.", on_jumped}),
    .check = check_value,
    .area = "movement",
    .example = SEAM_JSON({"MeshPrimitive": {"primitive": "capsule", "height": 2},
                          "PlayerInput": {}, "Movement": {"speed": 6}}),
};
