// ArcCamera: orbits a point or an entity, steered by the pointer.
#include "components/shared.h"

#include <math.h>

#define COMPONENT seam_arc_camera
#define NUMBER(member, name) SEAM_ROW(member, name, FLOAT)
#define POSITIVE(member, name) NUMBER(member, name), .minimum = 0.001, .maximum = SEAM_HUGE

static const seam_field fields[] = {
    {SEAM_ROW(target, "target", ENTITY),
     .help = "The entity that the camera tracks while follow is true."},
    {SEAM_ROW(rest_target, "restTarget", ENTITY),
     .help = "The entity that the camera tracks while follow is false."},
    {SEAM_ROW(follow, "follow", BOOL),
     .help = "Whether the camera tracks target rather than restTarget."},
    {SEAM_ROW(target_offset, "targetOffset", VEC3),
     .help = "Is added to the position of the tracked entity."},
    {SEAM_ROW(look_at, "lookAt", VEC3),
     .help = "The point that the camera orbits. It is rewritten while an entity is tracked."},
    {NUMBER(alpha, "alpha"),
     .help = "The angle about Y, in radians: 0 puts the camera at +X, and pi/2 at +Z."},
    {NUMBER(beta, "beta"), .help = "The angle down from overhead, in radians."},
    {POSITIVE(distance, "distance"), .aliases = "radius",
     .help = "The distance from the point that it orbits to the camera."},
    {NUMBER(min_distance, "minDistance"),
     .help = "The nearest that the camera may be; unless given, no more than distance."},
    {NUMBER(max_distance, "maxDistance"),
     .help = "The farthest that the camera may be; unless given, no less than distance."},
    {NUMBER(min_beta, "minBeta"), .aliases = "lowerBetaLimit",
     .help = "The highest that the camera may look from; unless given, no more than beta."},
    {NUMBER(max_beta, "maxBeta"), .aliases = "upperBetaLimit",
     .help = "The lowest that the camera may look from; unless given, no less than beta."},
    {SEAM_ROW(allow_below_ground, "allowBelowGround", BOOL),
     .help = "Makes the default of maxBeta pi - 0.1."},
    {NUMBER(fov, "fov"), .minimum = 0.01, .maximum = 3.1,
     .help = "The field of view from bottom to top, in radians."},
    {SEAM_ROW(keep_in_view, "keepInView", VEC2), .maximum = SEAM_HUGE,
     .help =
         "The size, along X and Z, of a level area around lookAt. In a window of any shape, the "
         "view widens to show all of it."},
    {SEAM_ROW(controls_enabled, "controlsEnabled", BOOL), .aliases = "enableMouseInput",
     .help = "Whether dragging orbits and the wheel zooms."},
    {NUMBER(inertia, "inertia"), .minimum = 0, .maximum = 1,
     .help = "The share of its motion that the camera keeps each sixtieth of a second."},
    {POSITIVE(wheel_precision, "wheelPrecision"),
     .help = "How slowly the wheel zooms; a higher value is slower."},
    {POSITIVE(angular_sensibility, "angularSensibility"),
     .help = "The pixels of dragging that turn the camera by a radian, before inertia."},
    {SEAM_ROW(auto_rotate, "autoRotate", BOOL),
     .help = "Whether the camera circles after 3 idle seconds."},
    {NUMBER(auto_rotate_speed, "autoRotateSpeed"),
     .help = "How fast autoRotate circles, in radians a second."},
    {SEAM_ROW(collide, "collide", BOOL),
     .help = "Whether the camera comes closer to the entity that it follows when a static or "
             "kinematic body would hide it. Bodies whose mesh is not visible do not count."},
    {SEAM_STATE(pull, "pull", FLOAT),
     .help = "The share of its distance that a wall has taken away."},
    {SEAM_STATE(rise, "rise", FLOAT), .help = "The share of beta that it has given up, to look "
                                              "from above where there is no room behind."},
    {SEAM_STATE(pivot, "pivot", VEC3),
     .help = "The middle of the entity that it is pulled towards."},
    {SEAM_STATE(momentum, "momentum", VEC3),
     .help = "How fast alpha, beta and distance are changing."},
    {NUMBER(idle_seconds, "idleSeconds"), .is_state = true,
     .help = "How long the camera has waited for autoRotate."},
};

static const seam_arc_camera defaults = {
    .follow = true,
    .collide = true,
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
    .help = "A camera that orbits a point or an entity.",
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
        SEAM_SYSTEM_EMIT(system, "arccamera.rotated", entity, seam_orbit_payload, &now);
    }
    if (fabsf(now.delta_radius) > 0.1F) {
        heard->radius = now.radius;
        SEAM_SYSTEM_EMIT(system, "arccamera.zoomed", entity, seam_orbit_payload, &now);
    }
}

// ---- The system ----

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
    SEAM_SYSTEM_EMIT(system, "arccamera.created", entity, seam_orbit_payload, &orbit);
}

static void steer(seam_system *system, const seam_loop *loop, float dt)
{
    const seam_world *world = seam_system_world(system);
    seam_arc_camera *camera = SEAM_WRITE(loop, 0, seam_arc_camera);
    const seam_vec3 push = read_push(camera, seam_input_pointer(seam_world_input(world)));
    camera->momentum = seam_vec3_add(camera->momentum, push);
    coast(camera, dt);
    rotate_when_idle(camera, seam_vec3_dot(push, push) > 0, dt);
    keep_within_limits(camera);
    track(world, camera);
    seam_orbit_payload *heard = SEAM_WRITE_AS(loop, 1, seam_orbit_payload, &announced_type);
    if (heard != NULL) {
        announce_changes(system, loop->entities[0], camera, heard);
    }
}

static const seam_system_desc arc_camera_system = {
    .name = "ArcCamera",
    .query.terms = {{&seam_arc_camera_type, SEAM_WRITE},
                    {&announced_type, SEAM_WRITE | SEAM_OPTIONAL}},
    // After everything has moved, so that it tracks where its target is now.
    .phase = SEAM_PHASE_AFTER_STEP,
    .unpausable = true,
    .each_entity = steer,
    .entity_added = entity_added,
};

// ---- The sync ----

static float aspect_of(const seam_world *world)
{
    uint32_t width = 0;
    uint32_t height = 0;
    seam_renderer_get_size(seam_world_renderer(world), &width, &height);
    return width != 0 && height != 0 ? (float)width / (float)height : 1;
}

/// The least field of view that shows each corner of an area around the orbit's target.
static float fov_for(seam_vec2 area, const seam_orbit *orbit, float aspect)
{
    const float widest = 3;
    const seam_vec2 back = {seam_cos(orbit->alpha), seam_sin(orbit->alpha)};
    float slope = 0;
    for (uint32_t corner = 0; corner < 4; corner++) {
        const seam_vec2 at = {area.x * (corner & 1 ? 0.5F : -0.5F),
                              area.y * (corner & 2 ? 0.5F : -0.5F)};
        const float nearer = at.x * back.x + at.y * back.y;
        const float aside = fabsf(at.x * back.y - at.y * back.x);
        const float depth = fmaxf(orbit->distance - nearer * seam_sin(orbit->beta), 0.001F);
        slope = fmaxf(slope, fmaxf(fabsf(nearer * seam_cos(orbit->beta)), aside / aspect) / depth);
    }
    return seam_clamp(2 * seam_atan2(slope, 1), 0, widest);
}

static void apply(void *world, seam_node node, const seam_sync_view *view)
{
    const seam_arc_camera *camera = view->transform;
    seam_orbit orbit = seam_orbit_defaults();
    const float pull = seam_clamp(camera->pull, 0, 1);
    orbit.target =
        pull > 0 ? seam_vec3_lerp(camera->look_at, camera->pivot, pull) : camera->look_at;
    orbit.alpha = camera->alpha;
    orbit.beta = camera->beta * (1 - seam_clamp(camera->rise, 0, 1));
    orbit.distance = camera->distance * (1 - pull);
    orbit.fov = camera->fov;
    if (camera->keep_in_view.x > 0 || camera->keep_in_view.y > 0) {
        orbit.fov = fmaxf(orbit.fov, fov_for(camera->keep_in_view, &orbit, aspect_of(world)));
    }
    // Close up, the usual near plane would cut into what is looked at, or into a wall.
    orbit.near_distance =
        seam_clamp(orbit.distance / 5, 0.001F, pull > 0 ? 0.2F : orbit.near_distance);
    seam_camera_set_orbit(seam_world_renderer(world), (seam_camera){node.id}, &orbit);
}

static float mix(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

static void blend(void *user, void *result, const void *from, const void *to, float alpha)
{
    (void)user;
    const seam_arc_camera *before = from;
    const seam_arc_camera *now = to;
    seam_arc_camera *between = result;
    *between = *now;
    between->look_at = seam_vec3_lerp(before->look_at, now->look_at, alpha);
    between->alpha = mix(before->alpha, now->alpha, alpha);
    between->beta = mix(before->beta, now->beta, alpha);
    between->distance = mix(before->distance, now->distance, alpha);
    between->pivot = seam_vec3_lerp(before->pivot, now->pivot, alpha);
    between->rise = mix(before->rise, now->rise, alpha);
    between->pull = mix(before->pull, now->pull, alpha);
    between->fov = mix(before->fov, now->fov, alpha);
}

static const seam_sync_desc sync = {
    .name = "ArcCamera.sync",
    .renderable = &seam_arc_camera_type,
    .transform = &seam_arc_camera_type,
    .create = seam_camera_node_create,
    .apply = apply,
    .keeps_node = true,
    .interpolates = true,
    .blend = blend,
    .detach = seam_camera_node_detach,
    .service = &seam_renderer_service,
};

/// The field of view that keeps an area in view depends on the window, which no component shows.
static void follow_window(seam_system *system, float dt)
{
    (void)dt;
    const seam_world *world = seam_system_world(system);
    float *aspect = seam_system_state(system);
    if (seam_world_renderer(world) != NULL && *aspect != aspect_of(world)) {
        *aspect = aspect_of(world);
        seam_sync_redraw_all(seam_sync_of(world, &seam_arc_camera_type));
    }
}

static const seam_system_desc window_system = {
    .name = "ArcCamera.window",
    .phase = SEAM_PHASE_RENDER,
    .priority = 1,
    .unpausable = true,
    .state_size = sizeof(float),
    .update = follow_window,
};

// ---- Registration ----

static void check_value(seam_check *check, const void *value)
{
    if (((const seam_arc_camera *)value)->beta > SEAM_PI) {
        seam_check_warn(check, "beta", "it is in radians, from 0 overhead to pi below");
    }
    seam_check_need_arc_camera(check);
}

const seam_registration seam_arc_camera_registration = {
    &seam_arc_camera_type,
    {&arc_camera_system, &seam_camera_arm_system, &seam_view_system, &window_system},
    SEAM_EMITS({"arccamera.created", &seam_orbit_payload_type, "The camera is in place.",
                .fields = "alpha beta radius target"},
               {"arccamera.rotated", &seam_orbit_payload_type,
                "The camera turned by more than 0.01 radians.",
                .fields = "alpha beta deltaAlpha deltaBeta"},
               {"arccamera.zoomed", &seam_orbit_payload_type,
                "The distance changed by more than 0.1.", .fields = "radius deltaRadius"}),
    .check = check_value,
    .is_unique = true,
    .sync = &sync,
    .area = "cameras",
    .example = SEAM_JSON({"ArcCamera": {"lookAt": [0, 1, 0], "distance": 10, "beta": 1.1}}),
};
