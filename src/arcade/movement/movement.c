// Movement: walking, falling and jumping, by itself or through a rigid body.
#include "components/commons.h"
#include "components/library.h"

#include <math.h>

#define COMPONENT seam_movement

static const seam_field fields[] = {
    {SEAM_ROW(speed, "speed", FLOAT), .help = "Units a second"},
    {SEAM_AMOUNT(rotation_speed, "rotationSpeed"), .help = "The fastest that it turns"},
    {SEAM_ROW(jump_force, "jumpForce", FLOAT), .help = "The speed at which a jump starts"},
    {SEAM_ROW(gravity, "gravity", FLOAT), .help = "Downwards; a body has its own"},
    {SEAM_AMOUNT(max_fall_speed, "maxFallSpeed"), .help = "0 is no limit"},
    {SEAM_ROW(ground_y, "groundY", FLOAT), SEAM_IF_SET(ground_y),
     .help = "The floor; null is none"},
    {SEAM_ROW(feet_offset, "feetOffset", FLOAT), .help = "How far above its feet its origin is"},
    {SEAM_ROW(face_motion, "faceMotion", BOOL), .help = "Turns to face the way it walks"},
    {SEAM_ROW(position, "position", VEC3), .role = SEAM_ROLE_POSITION,
     .help = "Where the entity is, if nothing else says"},
    {SEAM_ROW(vector, "vector", VEC2),
     .help = "Live state: the way it was last told, along X and Z"},
    {SEAM_ROW(vertical_speed, "verticalSpeed", FLOAT), .help = "Live state"},
    {SEAM_ROW(is_moving, "isMoving", BOOL), .help = "Live state"},
    {SEAM_ROW(is_grounded, "isGrounded", BOOL), .help = "Live state"},
    {SEAM_ROW(wants_jump, "wantsJump", BOOL), .help = "Live state"},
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
    .help = "Walks where it is told, falls and jumps",
    .complete = complete,
};

static const seam_field grounded_fields[] = {
    {SEAM_FIELD(seam_grounded_payload, is_grounded, "isGrounded", SEAM_KIND_BOOL)},
};
const seam_type seam_grounded_payload_type = {
    SEAM_TYPE(seam_grounded_payload, "GroundedPayload", grounded_fields)};

enum {
    STARTED,
    STOPPED,
    JUMPED,
    GROUNDED,
    SET_VELOCITY,
    SPEED_SET,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [STARTED] = {"movement.started", NULL, "It began to walk"},
    [STOPPED] = {"movement.stopped", NULL, "It stopped"},
    [JUMPED] = {"movement.jump.started", NULL, "It left the ground upwards"},
    [GROUNDED] = {"movement.grounded.changed", &seam_grounded_payload_type,
                  "It landed, or left the ground"},
    [SET_VELOCITY] = {"physics.setVelocity", &seam_velocity_payload_type,
                      "It steers a dynamic body"},
    [SPEED_SET] = {"animation.speed.set", &seam_speed_payload_type,
                   "In each step, if it has an Animation"},
};

static void on_vector(void *system, const seam_message *message)
{
    seam_movement *movement = seam_arcade_addressee(system, message, &seam_movement_type);
    const seam_move_payload *given = message->payload;
    if (movement != NULL) {
        const float length = fmaxf(seam_vec3_length(seam_vec3_make(given->x, 0, given->z)), 1);
        movement->vector =
            (seam_vec2){seam_clamp(given->x / length, -1, 1), seam_clamp(given->z / length, -1, 1)};
    }
}

static void on_jump(void *system, const seam_message *message)
{
    seam_movement *movement = seam_arcade_addressee(system, message, &seam_movement_type);
    if (movement != NULL && !seam_world_clock(seam_system_world(system))->paused) {
        movement->wants_jump = true;
    }
}

static const seam_event_info hears[] = {
    {"input.movement.vector", &seam_move_payload_type,
     "The way to walk, along the world's axes, until another comes"},
    {"input.jump.requested", NULL, "Jumps, if it is on the ground"},
    {NULL},
};

static const seam_listener listeners[] = {on_vector, on_jump};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
}

/// Returns whether it jumps.
static bool take_jump(seam_system *system, seam_entity entity, seam_movement *movement)
{
    const bool jumps = movement->wants_jump && movement->is_grounded;
    movement->wants_jump = false;
    if (jumps) {
        seam_arcade_emit(system, JUMPED, entity, NULL);
    }
    return jumps;
}

// Both of the next two return whether it is on the ground afterwards.

static bool move_itself(seam_system *system, seam_entity entity, seam_movement *movement,
                        seam_vec3 velocity, float dt)
{
    seam_world *world = seam_system_world(system);
    float rising =
        take_jump(system, entity, movement) ? movement->jump_force : movement->vertical_speed;
    rising -= movement->gravity * dt;
    velocity.y = movement->max_fall_speed > 0 ? fmaxf(rising, -movement->max_fall_speed) : rising;
    seam_vec3 position =
        seam_vec3_add(seam_arcade_position(world, entity), seam_vec3_scale(velocity, dt));
    const float lowest = movement->ground_y + movement->feet_offset;
    const bool has_landed = movement->has_ground_y && position.y <= lowest;
    position.y = has_landed ? lowest : position.y;
    movement->vertical_speed = has_landed ? 0 : velocity.y;
    seam_arcade_move_to(world, entity, position);
    return has_landed;
}

static seam_vec3 push_from_crowd(const seam_world *world, seam_entity entity)
{
    const float reach = 2.2F;
    const float each = 4;
    const float most = 6;
    const seam_vec3 position = seam_arcade_position(world, entity);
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

static bool steer_body(seam_system *system, seam_entity entity, seam_movement *movement,
                       seam_vec3 velocity, float rising)
{
    const seam_world *world = seam_system_world(system);
    const float slack = 0.2F;
    const seam_physics_ray down = {
        seam_arcade_position(world, entity), {0, -1, 0}, fmaxf(movement->feet_offset, 0) + slack};
    seam_body_hit hit;
    const bool is_standing = rising < fmaxf(movement->jump_force / 2, slack) &&
                             seam_physics_cast_ray(seam_world_physics(world), &down,
                                                   seam_entity_body(world, entity), &hit);
    const bool jumps = take_jump(system, entity, movement);
    if (seam_entity_has_tag(world, entity, "ai")) {
        velocity = seam_vec3_add(velocity, push_from_crowd(world, entity));
    }
    velocity.y = jumps ? movement->jump_force : rising;
    seam_arcade_emit(system, SET_VELOCITY, entity, &velocity);
    return is_standing && !jumps;
}

static void move(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_movement *movement = loop->values[0];
    const seam_vec3 velocity =
        seam_vec3_scale(seam_vec3_make(movement->vector.x, 0, movement->vector.y), movement->speed);
    const float speed = seam_vec3_length(velocity);
    const seam_rigid_body *body = seam_arcade_dynamic_body(world, entity);
    const bool is_grounded = body != NULL
                                 ? steer_body(system, entity, movement, velocity, body->velocity.y)
                                 : move_itself(system, entity, movement, velocity, dt);
    if (movement->face_motion) {
        seam_arcade_turn_to(world, entity, velocity, movement->rotation_speed * dt);
    }
    if (movement->is_moving != (speed > 0)) {
        movement->is_moving = speed > 0;
        seam_arcade_emit(system, movement->is_moving ? STARTED : STOPPED, entity, NULL);
    }
    if (movement->is_grounded != is_grounded) {
        movement->is_grounded = is_grounded;
        seam_arcade_emit(system, GROUNDED, entity, &(seam_grounded_payload){is_grounded});
    }
    if (seam_entity_is_enabled(world, entity, &seam_animation_type)) {
        seam_arcade_emit(system, SPEED_SET, entity, &(seam_speed_payload){speed});
    }
}

static const seam_system_desc movement_system = {
    .name = "Movement",
    .query.terms = {{&seam_movement_type, SEAM_WRITE}},
    .each_entity = move,
    .entity_added = seam_arcade_ensure_transform,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

const seam_registration seam_movement_registration = {
    &seam_movement_type, {&movement_system}, .emits = emits, .hears = hears};
