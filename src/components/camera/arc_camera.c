// ArcCamera: orbits a point or an entity, steered by the pointer.
#include "components/checks.h"
#include "components/library.h"

#include <math.h>

#define COMPONENT seam_arc_camera
#define NUMBER(member, name) SEAM_ROW(member, name, FLOAT)
#define POSITIVE(member, name) NUMBER(member, name), .minimum = 0.001, .maximum = SEAM_ARCADE_HUGE

static const seam_field fields[] = {
    {SEAM_ROW(target, "target", ENTITY), .help = "The entity to track while follow is true"},
    {SEAM_ROW(rest_target, "restTarget", ENTITY),
     .help = "The entity to track while follow is false"},
    {SEAM_ROW(follow, "follow", BOOL), .help = "Chooses between the two targets"},
    {SEAM_ROW(target_offset, "targetOffset", VEC3), .help = "Added to the tracked point"},
    {SEAM_ROW(look_at, "lookAt", VEC3),
     .help = "The point that it orbits; rewritten while an entity is tracked"},
    {NUMBER(alpha, "alpha"), .help = "Radians about Y: 0 puts the eye at +X, and pi/2 at +Z"},
    {NUMBER(beta, "beta"), .help = "Radians down from overhead"},
    {POSITIVE(distance, "distance"), .aliases = "radius", .help = "From the point to the eye"},
    {NUMBER(min_distance, "minDistance"),
     .help = "The nearest it may be; unless given, no more than distance"},
    {NUMBER(max_distance, "maxDistance"),
     .help = "The farthest it may be; unless given, no less than distance"},
    {NUMBER(min_beta, "minBeta"), .aliases = "lowerBetaLimit",
     .help = "The highest it may look from; unless given, no more than beta"},
    {NUMBER(max_beta, "maxBeta"), .aliases = "upperBetaLimit",
     .help = "The lowest it may look from; unless given, no less than beta"},
    {SEAM_ROW(allow_below_ground, "allowBelowGround", BOOL),
     .help = "Makes maxBeta default to pi - 0.1"},
    {NUMBER(fov, "fov"), .minimum = 0.01, .maximum = 3.1, .help = "Radians from bottom to top"},
    {SEAM_ROW(controls_enabled, "controlsEnabled", BOOL), .aliases = "enableMouseInput",
     .help = "Dragging orbits, and the wheel zooms"},
    {NUMBER(inertia, "inertia"), .minimum = 0, .maximum = 1,
     .help = "The share of its motion that it keeps each sixtieth of a second"},
    {POSITIVE(wheel_precision, "wheelPrecision"), .help = "Higher zooms more slowly"},
    {POSITIVE(angular_sensibility, "angularSensibility"),
     .help = "Pixels of dragging to a radian, before inertia"},
    {SEAM_ROW(auto_rotate, "autoRotate", BOOL), .help = "Circles after 3 idle seconds"},
    {NUMBER(auto_rotate_speed, "autoRotateSpeed"), .help = "Radians a second"},
    {SEAM_ROW(momentum, "momentum", VEC3),
     .help = "Live state: how fast alpha, beta and distance are changing"},
    {NUMBER(idle_seconds, "idleSeconds"), .help = "Live state: the wait before autoRotate"},
    {NUMBER(panning_inertia, "panningInertia"), .has_no_effect = true, .help = "No effect"},
    {NUMBER(speed, "speed"), .has_no_effect = true, .help = "No effect"},
};

static const seam_arc_camera defaults = {
    .follow = true,
    .alpha = SEAM_PI / 2,
    .beta = SEAM_PI / 3,
    .distance = 15,
    .min_distance = 5,
    .max_distance = 50,
    .min_beta = 0.1F,
    .max_beta = SEAM_PI / 2 - 0.1F,
    .fov = 0.8F,
    .controls_enabled = true,
    .inertia = 0.9F,
    .wheel_precision = 50,
    .angular_sensibility = 1000,
    .auto_rotate_speed = 0.5F,
    .panning_inertia = 0.9F,
    .speed = 1,
};

static bool lacks(seam_field_set given, const char *name)
{
    return !seam_type_was_given(&seam_arc_camera_type, given, name);
}

/// A limit that is left out makes room for the view that is given.
static void complete(void *value, seam_field_set given)
{
    seam_arc_camera *camera = value;
    if (lacks(given, "minDistance")) {
        camera->min_distance =
            fminf(camera->min_distance, fminf(camera->distance, camera->max_distance));
    }
    if (lacks(given, "maxDistance")) {
        camera->max_distance =
            fmaxf(camera->max_distance, fmaxf(camera->distance, camera->min_distance));
    }
    if (lacks(given, "minBeta")) {
        camera->min_beta = fminf(camera->min_beta, camera->beta);
    }
    if (lacks(given, "maxBeta")) {
        camera->max_beta =
            fmaxf(camera->allow_below_ground ? SEAM_PI - 0.1F : camera->max_beta, camera->beta);
    }
}

const seam_type seam_arc_camera_type = {
    SEAM_TYPE(seam_arc_camera, "ArcCamera", fields),
    .defaults = &defaults,
    .help = "A camera that orbits a point or an entity",
    .complete = complete,
};

seam_arc_camera seam_arc_camera_defaults(void)
{
    return defaults;
}

// ---- Steering ----

static const float idle_seconds_before_rotating = 3;

/// At a wheel precision of 1. With the default precision and inertia, a notch is 0.6 units.
static const float distance_per_notch = 3;

static seam_vec3 read_push(const seam_arc_camera *camera, const seam_pointer *pointer)
{
    if (!camera->controls_enabled) {
        return seam_vec3_make(0, 0, 0);
    }
    const float pixels_per_radian = fmaxf(camera->angular_sensibility, 0.001F);
    return seam_vec3_make(pointer->drag.x / pixels_per_radian, -pointer->drag.y / pixels_per_radian,
                          -pointer->wheel * distance_per_notch /
                              fmaxf(camera->wheel_precision, 0.001F));
}

/// Inertia is stated per sixtieth of a second, so a drag turns as far at any step rate.
static void coast(seam_arc_camera *camera, float dt)
{
    const uint32_t ticks = (uint32_t)seam_clamp(dt * 60 + 0.5F, 1, 600);
    for (uint32_t i = 0; i < ticks; i++) {
        camera->alpha += camera->momentum.x;
        camera->beta += camera->momentum.y;
        camera->distance += camera->momentum.z;
        camera->momentum = seam_vec3_scale(camera->momentum, seam_clamp(camera->inertia, 0, 1));
    }
    if (seam_vec3_length(camera->momentum) < 1e-5F) {
        camera->momentum = seam_vec3_make(0, 0, 0);
    }
}

static void rotate_when_idle(seam_arc_camera *camera, bool is_touched, float dt)
{
    if (is_touched || !camera->auto_rotate) {
        camera->idle_seconds = 0;
    } else if (camera->idle_seconds < idle_seconds_before_rotating) {
        camera->idle_seconds += dt;
    } else {
        camera->alpha += camera->auto_rotate_speed * dt;
    }
}

static void keep_within_limits(seam_arc_camera *camera)
{
    camera->beta = seam_clamp(camera->beta, camera->min_beta, camera->max_beta);
    // Without controls the distance is pinned to what was written, whatever the limits.
    if (camera->controls_enabled) {
        camera->distance = seam_clamp(camera->distance, camera->min_distance, camera->max_distance);
    }
}

static void track(const seam_world *world, seam_arc_camera *camera)
{
    const seam_entity target = camera->follow ? camera->target : camera->rest_target;
    if (seam_entity_is_active(world, target)) {
        const seam_vec3 position = seam_entity_world_pose(world, target).position;
        camera->look_at = seam_vec3_add(position, camera->target_offset);
    }
}

// ---- Events ----

#define PAYLOAD(member, name, kind) SEAM_FIELD(seam_orbit_payload, member, name, kind)

static const seam_field payload_fields[] = {
    {PAYLOAD(alpha, "alpha", SEAM_KIND_FLOAT)},
    {PAYLOAD(beta, "beta", SEAM_KIND_FLOAT)},
    {PAYLOAD(radius, "radius", SEAM_KIND_FLOAT)},
    {PAYLOAD(delta_alpha, "deltaAlpha", SEAM_KIND_FLOAT)},
    {PAYLOAD(delta_beta, "deltaBeta", SEAM_KIND_FLOAT)},
    {PAYLOAD(delta_radius, "deltaRadius", SEAM_KIND_FLOAT)},
    {PAYLOAD(target, "target", SEAM_KIND_VEC3)},
};

const seam_type seam_orbit_payload_type = {
    SEAM_TYPE(seam_orbit_payload, "OrbitPayload", payload_fields)};

enum {
    CREATED,
    ROTATED,
    ZOOMED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [CREATED] = {"arccamera.created", &seam_orbit_payload_type, "It is in place"},
    [ROTATED] = {"arccamera.rotated", &seam_orbit_payload_type, "By more than 0.01"},
    [ZOOMED] = {"arccamera.zoomed", &seam_orbit_payload_type, "By more than 0.1"},
};

/// The orbit as its listeners last heard of it.
static const seam_type announced_type = {
    .name = "ArcCamera.announced", .size = sizeof(seam_orbit_payload), .transient = true};

static seam_orbit_payload describe(const seam_arc_camera *camera)
{
    return (seam_orbit_payload){camera->alpha, camera->beta, camera->distance,
                                .target = camera->look_at};
}

static void announce_changes(seam_system *system, seam_entity entity, const seam_arc_camera *camera,
                             seam_orbit_payload *heard)
{
    seam_orbit_payload now = describe(camera);
    now.delta_alpha = now.alpha - heard->alpha;
    now.delta_beta = now.beta - heard->beta;
    now.delta_radius = now.radius - heard->radius;
    if (fabsf(now.delta_alpha) > 0.01F || fabsf(now.delta_beta) > 0.01F) {
        heard->alpha = now.alpha;
        heard->beta = now.beta;
        seam_arcade_emit(system, ROTATED, entity, &now);
    }
    if (fabsf(now.delta_radius) > 0.1F) {
        heard->radius = now.radius;
        seam_arcade_emit(system, ZOOMED, entity, &now);
    }
}

// ---- The system ----

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static void entity_added(seam_system *system, seam_entity entity)
{
    seam_world *world = seam_system_world(system);
    if (!seam_entity_has(world, entity, &seam_arc_camera_type)) {
        return;
    }
    seam_arc_camera *camera = seam_entity_edit(world, entity, &seam_arc_camera_type);
    if (!seam_world_is_restoring(world)) {
        keep_within_limits(camera);
        track(world, camera);
    }
    const seam_orbit_payload orbit = describe(camera);
    seam_entity_set(world, entity, &announced_type, &orbit);
    seam_arcade_emit(system, CREATED, entity, &orbit);
}

static void steer(seam_system *system, const seam_loop *loop, float dt)
{
    const seam_world *world = seam_system_world(system);
    seam_arc_camera *camera = loop->values[0];
    const seam_vec3 push = read_push(camera, seam_input_pointer(seam_world_input(world)));
    camera->momentum = seam_vec3_add(camera->momentum, push);
    coast(camera, dt);
    rotate_when_idle(camera, seam_vec3_dot(push, push) > 0, dt);
    keep_within_limits(camera);
    track(world, camera);
    if (loop->values[1] != NULL) {
        announce_changes(system, loop->entities[0], camera, loop->values[1]);
    }
}

static const seam_system_desc arc_camera_system = {
    .name = "ArcCamera",
    .query.terms = {{&seam_arc_camera_type, SEAM_WRITE},
                    {&announced_type, SEAM_WRITE | SEAM_OPTIONAL}},
    // After everything has moved, so that it tracks where its target is now.
    .phase = SEAM_PHASE_AFTER_STEP,
    .unpausable = true,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
    .each_entity = steer,
    .entity_added = entity_added,
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_check_alone(check);
    seam_checks_need_arc_camera(check);
}

const seam_registration seam_arc_camera_registration = {
    &seam_arc_camera_type, {&arc_camera_system}, .emits = emits, .check = check_value};
