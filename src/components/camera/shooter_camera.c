// ShooterCamera: one fixed view of a target.
#include "components/shared.h"

#include <math.h>

#define COMPONENT seam_shooter_camera

static const seam_field fields[] = {
    {SEAM_ROW(target, "target", ENTITY),
     .help = "The entity to look at; unset, it is the ArcCamera's own."},
    {SEAM_ROW(alpha, "alpha", FLOAT),
     .help = "The angle about Y, in radians: 0 puts the camera at +X, and pi/2 at +Z."},
    {SEAM_ROW(beta, "beta", FLOAT), .help = "The angle down from overhead, in radians."},
    {SEAM_AMOUNT(distance, "distance"), .help = "The distance from the target to the camera."},
    {SEAM_ROW(height_offset, "heightOffset", FLOAT),
     .help = "How far above the target the camera looks."},
    {SEAM_ROW(fov, "fov", FLOAT), .minimum = 0.01, .maximum = 3.1,
     .help = "The field of view from bottom to top, in radians."},
    {SEAM_ROW(lock_controls, "lockControls", BOOL),
     .help = "Keeps the pointer from steering the camera."},
};

static const seam_shooter_camera defaults = {
    .alpha = -SEAM_PI / 2, .beta = 0.55F, .distance = 42, .fov = 0.8F, .lock_controls = true};

const seam_type seam_shooter_camera_type = {
    SEAM_TYPE(seam_shooter_camera, "ShooterCamera", fields),
    .defaults = &defaults,
    .help = "Holds the ArcCamera in one view of a target.",
};

static void aim(seam_system *system, const seam_loop *loop, float dt)
{
    (void)dt;
    const seam_shooter_camera *view = SEAM_READ(loop, 0, seam_shooter_camera);
    seam_arc_camera *camera =
        seam_world_edit_oldest(seam_system_world(system), &seam_arc_camera_type);
    if (camera == NULL) {
        return;
    }
    camera->target = view->target.id != 0 ? view->target : camera->target;
    camera->follow |= view->target.id != 0;
    camera->target_offset.y = view->height_offset;
    camera->alpha = view->alpha;
    camera->beta = view->beta;
    camera->distance = fmaxf(view->distance, 0.001F);
    camera->min_beta = fminf(camera->min_beta, camera->beta);
    camera->max_beta = fmaxf(camera->max_beta, camera->beta);
    camera->min_distance = fminf(camera->min_distance, camera->distance);
    camera->max_distance = fmaxf(camera->max_distance, camera->distance);
    camera->fov = view->fov;
    camera->controls_enabled &= !view->lock_controls;
}

static const seam_system_desc shooter_camera_system = {
    .name = "ShooterCamera",
    .query.terms = {{&seam_shooter_camera_type}},
    // Before anything steers by the camera.
    .phase = SEAM_PHASE_BEFORE_STEP,
    .unpausable = true,
    .each_entity = aim,
};

static void check_value(seam_check *check, const void *value)
{
    (void)value;
    seam_check_need_arc_camera(check);
}

const seam_registration seam_shooter_camera_registration = {
    &seam_shooter_camera_type,
    {&shooter_camera_system},
    .check = check_value,
    .is_unique = true,
    .area = "cameras",
    .example = SEAM_JSON({"ArcCamera": {}, "ShooterCamera": {"target": "Player", "distance": 30}}),
};
