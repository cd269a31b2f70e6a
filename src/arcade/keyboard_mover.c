// KeyboardMover: walks an entity with WASD or the arrows.
#include "arcade/library.h"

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
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [SPEED_SET] = {"animation.speed.set", &seam_speed_payload_type, "In each step; 0 at rest"},
};

typedef struct mover_state {
    seam_event events[EVENT_COUNT];
    seam_query *cameras;
    seam_vec3 heading; ///< Of this step, in the world: length 1, or zero.
} mover_state;

static bool initialize(seam_system *system)
{
    mover_state *state = seam_system_state(system);
    if (!seam_arcade_define(system, emits, state->events)) {
        return false;
    }
    const seam_query_desc cameras = {.terms = {{&seam_arc_camera_type}}};
    state->cameras = seam_query_create(seam_system_world(system), &cameras);
    return state->cameras != NULL;
}

static void shut_down(seam_system *system)
{
    const mover_state *state = seam_system_state(system);
    seam_query_destroy(state->cameras);
}

static float push(const seam_input *input, const char *letter, const char *arrow)
{
    return seam_input_is_down(input, letter) || seam_input_is_down(input, arrow) ? 1 : 0;
}

static void read_heading(seam_system *system, float dt)
{
    (void)dt;
    mover_state *state = seam_system_state(system);
    const seam_world *world = seam_system_world(system);
    const seam_input *input = seam_world_input(world);
    const float forward = push(input, "KeyW", "ArrowUp") - push(input, "KeyS", "ArrowDown");
    const float right = push(input, "KeyD", "ArrowRight") - push(input, "KeyA", "ArrowLeft");

    const seam_arc_camera *camera =
        seam_entity_get(world, seam_query_oldest(state->cameras), &seam_arc_camera_type);
    const float alpha = camera != NULL ? camera->alpha : 0;
    const float sine = seam_sin(alpha);
    const float cosine = seam_cos(alpha);
    const seam_vec3 heading = {right * sine - forward * cosine, 0,
                               -right * cosine - forward * sine};
    state->heading = seam_vec3_normalize(heading, seam_vec3_make(0, 0, 0));
}

static void walk(seam_world *world, seam_entity entity, const seam_keyboard_mover *mover,
                 seam_vec3 heading, float dt)
{
    seam_transform *pose = seam_entity_edit(world, entity, &seam_transform_type);
    if (pose == NULL) {
        return;
    }
    // The heading is the world's, and the Transform is its parent's.
    seam_transform parent = seam_entity_world_pose(world, seam_entity_parent(world, entity));
    parent.position = seam_vec3_make(0, 0, 0);
    const seam_transform stride = {
        .position = seam_vec3_scale(heading, mover->speed * dt),
        .rotation = seam_quat_from_axis(seam_vec3_make(0, 1, 0), seam_atan2(heading.x, heading.z)),
        .scale = {1, 1, 1},
    };
    const seam_transform local = seam_transform_relative(&parent, &stride);
    pose->position = seam_vec3_add(pose->position, local.position);
    if (mover->face_motion) {
        pose->rotation = local.rotation;
    }
}

static void move(seam_system *system, const seam_loop *loop, float dt)
{
    const mover_state *state = seam_system_state(system);
    const seam_keyboard_mover *mover = loop->values[0];
    const bool is_walking = state->heading.x != 0 || state->heading.z != 0;
    if (is_walking) {
        walk(seam_system_world(system), loop->entities[0], mover, state->heading, dt);
    }
    const seam_speed_payload pace = {is_walking ? mover->speed : 0};
    seam_arcade_emit(system, SPEED_SET, loop->entities[0], &pace);
}

static const seam_system_desc keyboard_mover_system = {
    .name = "KeyboardMover",
    .query.terms = {{&seam_keyboard_mover_type}, {&seam_transform_type}},
    .state_size = sizeof(mover_state),
    .initialize = initialize,
    .update = read_heading,
    .each_entity = move,
    .shutdown = shut_down,
};

const seam_registration seam_keyboard_mover_registration = {
    &seam_keyboard_mover_type, {&keyboard_mover_system}, .emits = emits};
