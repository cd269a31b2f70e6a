// FirstPersonCamera: walks and turns at eye height.
#include "components/internal.h"
#include "components/shared.h"

#include <math.h>

#define COMPONENT seam_first_person_camera
#define NO_BOUNDS                                                                                  \
    {                                                                                              \
        -SEAM_HUGE, SEAM_HUGE, -SEAM_HUGE, SEAM_HUGE                                               \
    }

static const seam_field bounds_fields[] = {
    {SEAM_FIELD(seam_walk_bounds, min_x, "minX", SEAM_KIND_FLOAT),
     .help = "The least X that the camera may walk to."},
    {SEAM_FIELD(seam_walk_bounds, max_x, "maxX", SEAM_KIND_FLOAT),
     .help = "The greatest X that the camera may walk to."},
    {SEAM_FIELD(seam_walk_bounds, min_z, "minZ", SEAM_KIND_FLOAT),
     .help = "The least Z that the camera may walk to."},
    {SEAM_FIELD(seam_walk_bounds, max_z, "maxZ", SEAM_KIND_FLOAT),
     .help = "The greatest Z that the camera may walk to."},
};
static const seam_type bounds_type = {SEAM_TYPE(seam_walk_bounds, "Bounds", bounds_fields)};

static const seam_field place_fields[] = {
    {SEAM_FIELD(seam_place_payload, x, "x", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_place_payload, z, "z", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_place_payload, yaw, "yaw", SEAM_KIND_FLOAT),
     .presence = SEAM_PRESENCE(seam_place_payload, has_yaw)},
    {SEAM_FIELD(seam_place_payload, cancelled, "cancelled", SEAM_KIND_BOOL)},
};
const seam_type seam_place_payload_type = {SEAM_TYPE(seam_place_payload, "Place", place_fields)};

static const seam_field fields[] = {
    {SEAM_ROW(position, "position", VEC2),
     .help = "The X and Z at which the camera starts, if the entity has no Transform."},
    {SEAM_ROW(yaw, "yaw", FLOAT),
     .help =
         "The angle at which the camera starts, if the entity has no Transform; 0 looks along +Z."},
    {SEAM_ROW(eye_height, "eyeHeight", FLOAT),
     .help = "How far the eye is above the bodies that it walks on, and its Y at the start if the "
             "entity has no Transform."},
    {SEAM_ROW(move_speed, "moveSpeed", FLOAT),
     .help = "How fast the camera walks, in units a second."},
    {SEAM_ROW(turn_speed, "turnSpeed", FLOAT),
     .help = "How fast keys turn the camera, in radians a second."},
    {SEAM_ROW(fov, "fov", FLOAT), .minimum = 0.01, .maximum = 3.1,
     .help = "The field of view from bottom to top, in radians."},
    {SEAM_AMOUNT(near_distance, "near"), .help = "The nearest distance that the camera sees."},
    {SEAM_AMOUNT(far_distance, "far"), .help = "The farthest distance that the camera sees."},
    {SEAM_ROW(bounds, "bounds", STRUCT), .type = &bounds_type, SEAM_IF_SET(bounds),
     .help = "The area that the camera stays within."},
    {SEAM_ROW(collide, "collide", BOOL),
     .help = "Whether the camera slides along each Obstacle. In a scene that has a Physics, it "
             "then also walks on the bodies as a Character."},
    {SEAM_AMOUNT(radius, "radius"),
     .help = "The radius of the circle with which the camera collides."},
    {SEAM_AMOUNT(approach_duration, "approachDuration"),
     .help = "The seconds that firstpersoncamera.goto takes."},
    {SEAM_ROW(persist_key, "persistKey", STRING),
     .help = "If set, the camera's place is kept under this name each second, and comes back in "
             "the next run."},
    {SEAM_ROW(mouse_look, "mouseLook", BOOL),
     .help = "Locks the pointer, which then turns and tilts the camera. A and D then step aside."},
    {SEAM_ROW(mouse_sensitivity, "mouseSensitivity", FLOAT),
     .help = "The radians that the camera turns for each unit that the pointer moves."},
    {SEAM_ROW(pitch, "pitch", FLOAT), .help = "How far the camera looks down, in radians."},
    {SEAM_STATE(from, "from", STRUCT), .type = &seam_place_payload_type,
     .help = "Where the last firstpersoncamera.goto began."},
    {SEAM_STATE(to, "to", STRUCT), .type = &seam_place_payload_type,
     .help = "Where the last firstpersoncamera.goto leads."},
    {SEAM_STATE(approach_seconds, "approachSeconds", FLOAT),
     .help = "The seconds since the last firstpersoncamera.goto."},
    {SEAM_STATE(is_approaching, "isApproaching", BOOL),
     .help = "Whether a firstpersoncamera.goto is under way."},
};

static const seam_first_person_camera defaults = {
    .eye_height = 1.7F,
    .move_speed = 3,
    .turn_speed = 1.8F,
    .fov = 1.1F,
    .near_distance = 0.1F,
    .far_distance = 200,
    .bounds = NO_BOUNDS,
    .collide = true,
    .radius = 0.45F,
    .approach_duration = 0.7F,
    .mouse_sensitivity = 0.0025F,
};

const seam_type seam_first_person_camera_type = {
    SEAM_TYPE(seam_first_person_camera, "FirstPersonCamera", fields),
    .defaults = &defaults,
    .help = "A camera that walks by the actions of moving and strafing. By default W and S move "
            "it, A and D turn it, and Q and E step aside.",
};

/// The place that was last kept, and when.
typedef struct kept_place {
    seam_place_payload place;
    float seconds;
    bool has_failed;
} kept_place;

static const seam_type kept_type = {
    .name = "FirstPersonCamera.kept", .size = sizeof(kept_place), .transient = true};

static seam_place_payload place_of(const seam_world *world, seam_entity entity)
{
    const seam_transform pose = seam_entity_world_pose(world, entity);
    return (seam_place_payload){pose.position.x, pose.position.z, seam_quat_yaw(pose.rotation),
                                true};
}

static void put_at(seam_world *world, seam_entity entity, seam_place_payload place)
{
    seam_entity_set_world_position(
        world, entity,
        seam_vec3_make(place.x, seam_entity_world_position(world, entity).y, place.z));
    seam_entity_set_world_rotation(world, entity, seam_quat_from_yaw(place.yaw));
}

static void on_goto(void *system, const seam_message *message)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        seam_first_person_camera *camera = SEAM_WRITE(loop, 0, seam_first_person_camera);
        camera->from = place_of(seam_system_world(system), loop->entities[0]);
        camera->to = *SEAM_PAYLOAD(message, seam_place_payload);
        camera->approach_seconds = 0;
        camera->is_approaching = true;
    }
}

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    const seam_first_person_camera *camera =
        seam_entity_get(world, entity, &seam_first_person_camera_type);
    if (camera == NULL || !seam_entity_is_alive(world, entity)) {
        return;
    }
    seam_vec3 eye = {camera->position.x, camera->eye_height, camera->position.y};
    seam_quat turn = seam_quat_from_yaw(camera->yaw);
    seam_entity_take_pose(world, entity, &eye, &turn);
    kept_place kept = {place_of(world, entity)};
    if (!seam_same_text(camera->persist_key, NULL) && !seam_world_is_restoring(world) &&
        seam_bookmark_read(world, camera->persist_key, &kept.place)) {
        put_at(world, entity, kept.place);
    }
    seam_entity_set(world, entity, &kept_type, &kept);
    seam_system_emit(system, "firstpersoncamera.created", entity);
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    const seam_world *world = seam_system_world(system);
    const seam_first_person_camera *camera =
        seam_entity_get(world, entity, &seam_first_person_camera_type);
    if (camera != NULL && camera->mouse_look && seam_world_input(world) != NULL) {
        seam_input_request_lock(seam_world_input(world), false);
    }
    seam_stop_walking(system, entity);
}

// ---- Each step ----

typedef struct keys_held {
    float forward, left, aside;
} keys_held;

static keys_held read_keys(const seam_input *input)
{
    const seam_vec2 push = seam_input_movement(input, NULL);
    return (keys_held){push.y, 0 - push.x,
                       seam_input_action(input, "strafeLeft").value -
                           seam_input_action(input, "strafeRight").value};
}

static seam_place_payload approach(seam_first_person_camera *camera, float dt)
{
    camera->approach_seconds += dt;
    camera->is_approaching = camera->approach_seconds < camera->approach_duration;
    const float left =
        camera->is_approaching ? 1 - camera->approach_seconds / camera->approach_duration : 0;
    const float amount = 1 - left * left;
    const seam_place_payload from = camera->from;
    const float turn = camera->to.has_yaw ? seam_shortest_turn(from.yaw, camera->to.yaw) : 0;
    return (seam_place_payload){from.x + (camera->to.x - from.x) * amount,
                                from.z + (camera->to.z - from.z) * amount, from.yaw + turn * amount,
                                true};
}

/// Returns how far the pointer turns it.
static float look_about(seam_input *input, seam_first_person_camera *camera)
{
    const float steepest = 1.5F;
    const seam_pointer *pointer = seam_input_pointer(input);
    seam_input_request_lock(input, true);
    if (!pointer->locked) {
        return 0;
    }
    camera->pitch = seam_clamp(camera->pitch + pointer->motion.y * camera->mouse_sensitivity,
                               -steepest, steepest);
    return -pointer->motion.x * camera->mouse_sensitivity;
}

static seam_place_payload walk(const seam_world *world, seam_first_person_camera *camera,
                               seam_place_payload place, keys_held keys, float dt)
{
    const bool looks = camera->mouse_look && seam_world_input(world) != NULL;
    place.yaw +=
        looks ? look_about(seam_world_input(world), camera) : keys.left * camera->turn_speed * dt;
    const seam_vec3 push = {keys.aside + (looks ? keys.left : 0), 0, keys.forward};
    const seam_vec3 wish = seam_vec3_normalize(push, seam_vec3_make(0, 0, 0));
    const seam_vec3 motion =
        seam_vec3_scale(seam_quat_rotate(seam_quat_from_yaw(place.yaw), wish),
                        fminf(seam_vec3_length(push), 1) * camera->move_speed * dt);
    const seam_vec3 point =
        seam_space_slide(camera->collide ? seam_world_space(world) : NULL,
                         seam_vec3_make(place.x, 0, place.z), motion, camera->radius);
    const seam_walk_bounds bounds = camera->has_bounds ? camera->bounds : defaults.bounds;
    return (seam_place_payload){seam_clamp(point.x, bounds.min_x, bounds.max_x),
                                seam_clamp(point.z, bounds.min_z, bounds.max_z), place.yaw, true};
}

static bool places_differ(seam_place_payload a, seam_place_payload b)
{
    return a.x != b.x || a.z != b.z || a.yaw != b.yaw;
}

static void keep_place(const seam_world *world, const char *key, kept_place *kept,
                       seam_place_payload place, float dt)
{
    kept->seconds += dt;
    if (kept->seconds >= 1 && !kept->has_failed && places_differ(kept->place, place)) {
        *kept = (kept_place){place, 0, !seam_bookmark_write(world, key, &place)};
    }
}

/// A Transform may have put the eye where the feet belong.
static void stand_up(seam_world *world, seam_entity entity, float eye_height)
{
    const float slack = 0.05F;
    seam_vec3 eye = seam_entity_world_position(world, entity);
    const seam_physics_ray down = {
        {eye.x, eye.y + slack, eye.z}, {0, -1, 0}, fmaxf(eye_height, slack)};
    seam_entity_hit floor;
    if (seam_world_cast_ray(world, &down, entity, &floor)) {
        eye.y = floor.point.y + eye_height;
        seam_entity_set_world_position(world, entity, eye);
    }
}

/// Where no body is below it, it stays at the lowest height that it has stood at, since the floor
/// may be only drawn.
static seam_character *character_of(seam_world *world, seam_entity entity,
                                    const seam_first_person_camera *camera)
{
    const bool is_new = !seam_entity_has(world, entity, &seam_character_type);
    if (is_new && (!camera->collide || seam_world_physics(world) == NULL ||
                   seam_world_oldest(world, &seam_rigid_body_type).id == 0)) {
        return NULL;
    }
    if (!seam_entity_has(world, entity, &seam_rigid_body_type) && is_new) {
        stand_up(world, entity, camera->eye_height);
        seam_entity_add(world, entity, &seam_rigid_body_type);
    }
    seam_character *character = seam_entity_character(world, entity);
    if (character != NULL) {
        const seam_vec3 eye = seam_entity_world_position(world, entity);
        const float feet = eye.y - camera->eye_height;
        const seam_physics_ray down = {eye, {0, -1, 0}, SEAM_HUGE};
        character->floor_y =
            is_new || feet < character->floor_y - 1e-3F ? feet : character->floor_y;
        character->has_floor = !camera->collide || !seam_world_cast_ray(world, &down, entity, NULL);
    }
    return character;
}

static void step(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_first_person_camera *camera = SEAM_WRITE(loop, 0, seam_first_person_camera);
    const keys_held keys = read_keys(seam_world_input(world));
    const bool was_approaching = camera->is_approaching;
    const bool is_steered = keys.forward != 0 || keys.left != 0 || keys.aside != 0;
    const seam_place_payload before = place_of(world, entity);
    camera->is_approaching &= !is_steered;
    seam_place_payload place =
        camera->is_approaching ? approach(camera, dt) : walk(world, camera, before, keys, dt);
    seam_character *character = character_of(world, entity, camera);
    if (character != NULL) {
        const bool walks = (!was_approaching || is_steered) && dt > 0;
        character->walk = walks ? (seam_vec2){(place.x - before.x) / dt, (place.z - before.z) / dt}
                                : (seam_vec2){0, 0};
        place.x = walks ? before.x : place.x;
        place.z = walks ? before.z : place.z;
    }
    if (places_differ(before, place)) {
        put_at(world, entity, place);
    }
    if (was_approaching && !camera->is_approaching) {
        place.cancelled = is_steered;
        SEAM_SYSTEM_EMIT(system, "firstpersoncamera.arrived", entity, seam_place_payload, &place);
    }
    kept_place *kept = SEAM_WRITE_AS(loop, 1, kept_place, &kept_type);
    if (kept != NULL && !seam_same_text(camera->persist_key, NULL)) {
        keep_place(world, camera->persist_key, kept, place, dt);
    }
}

static const seam_system_desc first_person_camera_system = {
    .name = "FirstPersonCamera",
    .query.terms = {{&seam_first_person_camera_type, SEAM_WRITE},
                    {&kept_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .each_entity = step,
    .entity_added = entity_added,
    .entity_removed = entity_removed,
};

// ---- The sync ----

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    seam_renderer *renderer = seam_world_renderer(world);
    const seam_first_person_camera *camera = view->renderable;
    seam_transform pose = *(const seam_transform *)view->transform;
    pose.rotation = seam_quat_multiply(pose.rotation,
                                       seam_quat_from_axis(seam_vec3_make(1, 0, 0), camera->pitch));
    seam_camera_set_lens(renderer, (seam_camera){node.id},
                         &(seam_lens){camera->fov, camera->near_distance, camera->far_distance});
    seam_camera_set_pose(renderer, (seam_camera){node.id}, &pose);
}

static const seam_sync_desc sync = {
    .name = "FirstPersonCamera.sync",
    .renderable = &seam_first_person_camera_type,
    .transform = &seam_transform_type,
    .create = seam_camera_node_create,
    .apply = apply,
    .keeps_node = true,
    .interpolates = true,
    .detach = seam_camera_node_detach,
    .follows_hierarchy = true,
    .service = &seam_renderer_service,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    static const char *const placing[] = {"position", "yaw", "eyeHeight"};
    const bool has_pose = seam_check_get(check, &seam_transform_type) != NULL;
    // Among bodies, eyeHeight is also how tall it is.
    const uint32_t count = seam_check_scene_has(check, &seam_rigid_body_type) ? 2 : 3;
    for (uint32_t i = 0; has_pose && i < count; i++) {
        if (!seam_field_equal(seam_type_find_field(&seam_first_person_camera_type, placing[i]),
                              value, &defaults)) {
            seam_check_warn(check, placing[i],
                            "it has no effect, since the entity's Transform says where the eye is");
        }
    }
}

const seam_registration seam_first_person_camera_registration = {
    &seam_first_person_camera_type,
    {&first_person_camera_system, &seam_view_system},
    SEAM_EMITS({"firstpersoncamera.created", NULL, "The camera is in place."},
               {"firstpersoncamera.arrived", &seam_place_payload_type,
                "A firstpersoncamera.goto ended, or a key cancelled it."}),
    SEAM_HEARS({"firstpersoncamera.goto", &seam_place_payload_type,
                "Moves the camera smoothly to a place, through any Obstacle.", on_goto, "x z yaw"}),
    .check = check_value,
    .is_unique = true,
    .sync = &sync,
    .actions = "moveForward moveBackward moveLeft moveRight strafeLeft strafeRight",
    .area = "cameras",
    .example = SEAM_JSON({"FirstPersonCamera": {"position": [0, -6], "mouseLook": true}}),
};
