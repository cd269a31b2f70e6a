// FirstPersonCamera: walks and turns at eye height.
#include "components/checks.h"
#include "components/commons.h"
#include "components/library.h"
#include "components/save/bookmark.h"

#define COMPONENT seam_first_person_camera
#define NO_BOUNDS                                                                                  \
    {                                                                                              \
        -SEAM_ARCADE_HUGE, SEAM_ARCADE_HUGE, -SEAM_ARCADE_HUGE, SEAM_ARCADE_HUGE                   \
    }

static const seam_field bounds_fields[] = {
    {SEAM_FIELD(seam_walk_bounds, min_x, "minX", SEAM_KIND_FLOAT), .help = "The least X"},
    {SEAM_FIELD(seam_walk_bounds, max_x, "maxX", SEAM_KIND_FLOAT), .help = "The most X"},
    {SEAM_FIELD(seam_walk_bounds, min_z, "minZ", SEAM_KIND_FLOAT), .help = "The least Z"},
    {SEAM_FIELD(seam_walk_bounds, max_z, "maxZ", SEAM_KIND_FLOAT), .help = "The most Z"},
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
    {SEAM_ROW(position, "position", VEC2), .help = "X and Z of an entity that has no Transform"},
    {SEAM_ROW(yaw, "yaw", FLOAT), .help = "Likewise; 0 looks along +Z"},
    {SEAM_ROW(eye_height, "eyeHeight", FLOAT), .help = "Likewise, its Y"},
    {SEAM_ROW(move_speed, "moveSpeed", FLOAT), .help = "Units a second"},
    {SEAM_ROW(turn_speed, "turnSpeed", FLOAT), .help = "Radians a second"},
    {SEAM_ROW(fov, "fov", FLOAT), .minimum = 0.01, .maximum = 3.1,
     .help = "Radians from bottom to top"},
    {SEAM_AMOUNT(near_distance, "near"), .help = "The nearest that it sees"},
    {SEAM_AMOUNT(far_distance, "far"), .help = "The farthest"},
    {SEAM_ROW(bounds, "bounds", STRUCT), .type = &bounds_type, SEAM_IF_SET(bounds),
     .help = "It stays within these"},
    {SEAM_ROW(collide, "collide", BOOL), .help = "It slides along each Obstacle"},
    {SEAM_AMOUNT(radius, "radius"), .help = "As a circle of this size"},
    {SEAM_AMOUNT(approach_duration, "approachDuration"), .help = "Seconds that a .goto takes"},
    {SEAM_ROW(persist_key, "persistKey", STRING),
     .help = "Its place is kept under this name each second, and comes back in the next run"},
    {SEAM_ROW(mouse_look, "mouseLook", BOOL),
     .help = "Locks the pointer, which then turns and tilts it; A and D step aside"},
    {SEAM_ROW(mouse_sensitivity, "mouseSensitivity", FLOAT),
     .help = "Radians for each unit that the pointer moves"},
    {SEAM_ROW(pitch, "pitch", FLOAT), .help = "How far it looks down"},
    {SEAM_ROW(from, "from", STRUCT), .type = &seam_place_payload_type,
     .help = "Live state: of a .goto"},
    {SEAM_ROW(to, "to", STRUCT), .type = &seam_place_payload_type, .help = "Live state"},
    {SEAM_ROW(approach_seconds, "approachSeconds", FLOAT), .help = "Live state"},
    {SEAM_ROW(is_approaching, "isApproaching", BOOL), .help = "Live state"},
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
    .help = "A camera that walks: W and S, A and D to turn, Q and E to step aside",
};

enum {
    CREATED,
    ARRIVED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [CREATED] = {"firstpersoncamera.created", NULL, "It is in place"},
    [ARRIVED] = {"firstpersoncamera.arrived", &seam_place_payload_type,
                 "A .goto ended, or a key cancelled it"},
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
    return (seam_place_payload){pose.position.x, pose.position.z, seam_arcade_yaw_of(pose.rotation),
                                true};
}

static void put_at(seam_world *world, seam_entity entity, seam_place_payload place)
{
    seam_arcade_move_to(world, entity,
                        seam_vec3_make(place.x, seam_arcade_position(world, entity).y, place.z));
    seam_arcade_set_rotation(world, entity, seam_arcade_yaw(place.yaw));
}

static void on_goto(void *system, const seam_message *message)
{
    seam_loop *loop = seam_query_loop(seam_system_query(system));
    while (seam_loop_next_entity(loop)) {
        seam_first_person_camera *camera = loop->values[0];
        camera->from = place_of(seam_system_world(system), loop->entities[0]);
        camera->to = *(const seam_place_payload *)message->payload;
        camera->approach_seconds = 0;
        camera->is_approaching = true;
    }
}

static const seam_event_info hears[] = {
    {"firstpersoncamera.goto", &seam_place_payload_type, "Glides there, through any Obstacle"},
    {NULL},
};

static const seam_listener listeners[] = {on_goto};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, hears, listeners);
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
    seam_quat turn = seam_arcade_yaw(camera->yaw);
    seam_arcade_take_pose(world, entity, &eye, &turn);
    kept_place kept = {place_of(world, entity)};
    if (!seam_arcade_same_text(camera->persist_key, NULL) && !seam_world_is_restoring(world) &&
        seam_bookmark_read(world, camera->persist_key, &kept.place)) {
        put_at(world, entity, kept.place);
    }
    seam_entity_set(world, entity, &kept_type, &kept);
    seam_arcade_emit(system, CREATED, entity, NULL);
}

static void entity_removed(seam_system *system, seam_entity entity)
{
    const seam_world *world = seam_system_world(system);
    const seam_first_person_camera *camera =
        seam_entity_get(world, entity, &seam_first_person_camera_type);
    if (camera != NULL && camera->mouse_look && seam_world_input(world) != NULL) {
        seam_input_request_lock(seam_world_input(world), false);
    }
}

// ---- Each step ----

typedef struct keys_held {
    float forward, left, aside;
} keys_held;

static keys_held read_keys(const seam_input *input)
{
    return (keys_held){
        seam_arcade_push(input, "KeyW", "ArrowUp") - seam_arcade_push(input, "KeyS", "ArrowDown"),
        seam_arcade_push(input, "KeyA", "ArrowLeft") -
            seam_arcade_push(input, "KeyD", "ArrowRight"),
        seam_arcade_push(input, "KeyQ", NULL) - seam_arcade_push(input, "KeyE", NULL)};
}

static seam_place_payload approach(seam_first_person_camera *camera, float dt)
{
    camera->approach_seconds += dt;
    camera->is_approaching = camera->approach_seconds < camera->approach_duration;
    const float left =
        camera->is_approaching ? 1 - camera->approach_seconds / camera->approach_duration : 0;
    const float amount = 1 - left * left;
    const seam_place_payload from = camera->from;
    const float turn = camera->to.has_yaw ? seam_arcade_shortest_turn(from.yaw, camera->to.yaw) : 0;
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
    const seam_vec3 wish =
        seam_vec3_normalize(seam_vec3_make(keys.aside + (looks ? keys.left : 0), 0, keys.forward),
                            seam_vec3_make(0, 0, 0));
    const seam_vec3 motion = seam_vec3_scale(seam_quat_rotate(seam_arcade_yaw(place.yaw), wish),
                                             camera->move_speed * dt);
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

static void step(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    const seam_entity entity = loop->entities[0];
    seam_first_person_camera *camera = loop->values[0];
    const keys_held keys = read_keys(seam_world_input(world));
    const bool was_approaching = camera->is_approaching;
    const bool is_steered = keys.forward != 0 || keys.left != 0 || keys.aside != 0;
    const seam_place_payload before = place_of(world, entity);
    camera->is_approaching &= !is_steered;
    seam_place_payload place =
        camera->is_approaching ? approach(camera, dt) : walk(world, camera, before, keys, dt);
    if (places_differ(before, place)) {
        put_at(world, entity, place);
    }
    if (was_approaching && !camera->is_approaching) {
        place.cancelled = is_steered;
        seam_arcade_emit(system, ARRIVED, entity, &place);
    }
    if (loop->values[1] != NULL && !seam_arcade_same_text(camera->persist_key, NULL)) {
        keep_place(world, camera->persist_key, loop->values[1], place, dt);
    }
}

static const seam_system_desc first_person_camera_system = {
    .name = "FirstPersonCamera",
    .query.terms = {{&seam_first_person_camera_type, SEAM_WRITE},
                    {&kept_type, SEAM_WRITE | SEAM_OPTIONAL}},
    .each_entity = step,
    .entity_added = entity_added,
    .entity_removed = entity_removed,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    static const char *const placing[] = {"position", "yaw", "eyeHeight"};
    const bool has_pose = seam_check_get(check, &seam_transform_type) != NULL;
    for (uint32_t i = 0; has_pose && i < SEAM_COUNT(placing); i++) {
        if (!seam_field_equal(seam_type_find_field(&seam_first_person_camera_type, placing[i]),
                              value, &defaults)) {
            seam_check_warn(check, placing[i],
                            "it has no effect, since the entity's Transform says where the eye is");
        }
    }
    seam_check_alone(check);
    seam_checks_one_mover(check, &seam_first_person_camera_type);
}

const seam_registration seam_first_person_camera_registration = {&seam_first_person_camera_type,
                                                                 {&first_person_camera_system},
                                                                 .emits = emits,
                                                                 .hears = hears,
                                                                 .check = check_value};
