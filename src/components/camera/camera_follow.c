// CameraFollow: a camera that lags a little.
#include "components/shared.h"

#define COMPONENT seam_camera_follow

static const seam_field fields[] = {
    {SEAM_ROW(target, "target", ENTITY), .help = "The entity to follow."},
    {SEAM_AMOUNT(smoothing, "smoothing"),
     .help = "How quickly the camera catches up; 0 freezes it."},
    {SEAM_ROW(offset.x, "offsetX", FLOAT), .help = "Is added to the X of the target's position."},
    {SEAM_ROW(offset.y, "offsetY", FLOAT), .help = "Is added to the Y of the target's position."},
    {SEAM_ROW(offset.z, "offsetZ", FLOAT), .help = "Is added to the Z of the target's position."},
    {SEAM_STATE(point, "point", VEC3), SEAM_IF_SET(point),
     .help = "The point that the camera has reached."},
};

static const seam_camera_follow defaults = {.smoothing = 6, .offset = {0, 1.2F, 0}};

const seam_type seam_camera_follow_type = {
    SEAM_TYPE(seam_camera_follow, "CameraFollow", fields),
    .defaults = &defaults,
    .help = "Eases the point that the ArcCamera looks at towards an entity.",
};

static const seam_field follow_fields[] = {
    {SEAM_FIELD(seam_vec3, x, "camX", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, y, "camY", SEAM_KIND_FLOAT)},
    {SEAM_FIELD(seam_vec3, z, "camZ", SEAM_KIND_FLOAT)},
};
const seam_type seam_follow_payload_type = {SEAM_TYPE(seam_vec3, "FollowPayload", follow_fields)};

static void ease(seam_system *system, const seam_loop *loop, float dt)
{
    seam_world *world = seam_system_world(system);
    seam_camera_follow *follow = SEAM_WRITE(loop, 0, seam_camera_follow);
    if (!seam_entity_is_active(world, follow->target)) {
        return;
    }
    const seam_vec3 goal =
        seam_vec3_add(seam_entity_world_position(world, follow->target), follow->offset);
    follow->point = follow->has_point
                        ? seam_vec3_lerp(follow->point, goal, 1 - seam_exp(-follow->smoothing * dt))
                        : goal;
    follow->has_point = true;
    seam_arc_camera *camera = seam_world_edit_oldest(world, &seam_arc_camera_type);
    if (camera != NULL) {
        camera->look_at = follow->point;
    }
    SEAM_SYSTEM_EMIT_AS(system, "cameraFollow.targetChanged", loop->entities[0], seam_vec3,
                        &seam_follow_payload_type, &follow->point);
}

static const seam_system_desc camera_follow_system = {
    .name = "CameraFollow",
    .query.terms = {{&seam_camera_follow_type, SEAM_WRITE}},
    .phase = SEAM_PHASE_AFTER_STEP,
    .unpausable = true,
    .each_entity = ease,
};

static void check_value(seam_check *check, const void *value)
{
    const seam_camera_follow *follow = value;
    if (follow->target.id == 0) {
        seam_check_warn(check, NULL, "it does nothing without \"target\"");
    }
    seam_check_need_arc_camera(check);
}

const seam_registration seam_camera_follow_registration = {
    &seam_camera_follow_type,
    {&camera_follow_system},
    SEAM_EMITS({"cameraFollow.targetChanged", &seam_follow_payload_type,
                "The point that the camera looks at in this step."}),
    .check = check_value,
    .area = "cameras",
    .example = SEAM_JSON({"ArcCamera": {}, "CameraFollow": {"target": "Player", "smoothing": 4}}),
};
