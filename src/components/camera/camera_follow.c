// CameraFollow: a camera that lags a little.
#include "components/checks.h"
#include "components/commons.h"
#include "components/library.h"

#define COMPONENT seam_camera_follow

static const seam_field fields[] = {
    {SEAM_ROW(target, "target", ENTITY), .help = "The entity to follow"},
    {SEAM_AMOUNT(smoothing, "smoothing"), .help = "Higher closes the gap sooner; 0 freezes it"},
    {SEAM_ROW(offset.x, "offsetX", FLOAT), .help = "Added to the target's position"},
    {SEAM_ROW(offset.y, "offsetY", FLOAT), .help = "Likewise"},
    {SEAM_ROW(offset.z, "offsetZ", FLOAT), .help = "Likewise"},
    {SEAM_ROW(point, "point", VEC3), SEAM_IF_SET(point), .help = "Live state: where it has got to"},
};

static const seam_camera_follow defaults = {.smoothing = 6, .offset = {0, 1.2F, 0}};

const seam_type seam_camera_follow_type = {
    SEAM_TYPE(seam_camera_follow, "CameraFollow", fields),
    .defaults = &defaults,
    .help = "Eases the point that the first ArcCamera looks at",
};

static const seam_field follow_fields[] = {
    {SEAM_FIELD(seam_vec3, x, "camX", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, y, "camY", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, z, "camZ", SEAM_KIND_FLOAT)},
};
const seam_type seam_follow_payload_type = {SEAM_TYPE(seam_vec3, "FollowPayload", follow_fields)};

enum {
    TARGET_CHANGED,
    EVENT_COUNT
};

static const seam_event_info emits[EVENT_COUNT + 1] = {
    [TARGET_CHANGED] = {"cameraFollow.targetChanged", &seam_follow_payload_type, "In each step"},
};

static bool initialize(seam_system *system)
{
    return seam_arcade_start(system, emits, NULL, NULL);
}

static void ease(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    seam_camera_follow *follow = loop->values[0];
    if (!seam_entity_is_active(world, follow->target)) {
        return;
    }
    const seam_vec3 goal =
        seam_vec3_add(seam_arcade_position(world, follow->target), follow->offset);
    follow->point = follow->has_point
                        ? seam_vec3_lerp(follow->point, goal, 1 - seam_exp(-follow->smoothing * dt))
                        : goal;
    follow->has_point = true;
    seam_arc_camera *camera = seam_commons_edit_oldest(world, &seam_arc_camera_type);
    if (camera != NULL) {
        camera->look_at = follow->point;
    }
    seam_arcade_emit(system, TARGET_CHANGED, loop->entities[0], &follow->point);
}

static const seam_system_desc camera_follow_system = {
    .name = "CameraFollow",
    .query.terms = {{&seam_camera_follow_type, SEAM_WRITE}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .unpausable = true,
    .each_entity = ease,
    .state_size = EVENT_COUNT * sizeof(seam_event),
    .initialize = initialize,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_camera_follow *follow = value;
    if (follow->target.id == 0) {
        seam_check_warn(check, NULL, "it does nothing without \"target\"");
    }
    seam_checks_need_arc_camera(check);
}

const seam_registration seam_camera_follow_registration = {
    &seam_camera_follow_type, {&camera_follow_system}, .emits = emits, .check = check_value};
