#include "render/objects/cameras.h"

#include "render/renderer.h"

#include <math.h>

seam_orbit seam_orbit_defaults(void)
{
    return (seam_orbit){
        .alpha = SEAM_PI / 2,
        .beta = SEAM_PI / 3,
        .distance = 15,
        .fov = 0.8F,
        .near_distance = 1,
        .far_distance = 10000,
    };
}

seam_camera_axes seam_orbit_axes(const seam_orbit *orbit)
{
    const float cos_alpha = seam_cos(orbit->alpha);
    const float sin_alpha = seam_sin(orbit->alpha);
    const float sin_beta = seam_sin(orbit->beta);
    const seam_vec3 back = {cos_alpha * sin_beta, seam_cos(orbit->beta), sin_alpha * sin_beta};
    const seam_vec3 right = {sin_alpha, 0, -cos_alpha};
    return (seam_camera_axes){
        .eye = seam_vec3_add(orbit->target, seam_vec3_scale(back, orbit->distance)),
        .forward = seam_vec3_scale(back, -1),
        .right = right,
        .up = seam_vec3_cross(back, right),
    };
}

// ---- Views ----

/// Within the limits below, a view's matrices are finite and have an inverse.
static const float LEAST = 1e-4F;

static seam_lens lens_within_limits(seam_lens lens)
{
    const float most = SEAM_LARGEST_LENGTH;
    lens.fov = seam_clamp(lens.fov, LEAST, SEAM_PI - LEAST);
    lens.near_distance = seam_clamp(lens.near_distance, LEAST, most / 2);
    lens.far_distance = seam_clamp(lens.far_distance, lens.near_distance * 1.001F, most);
    lens.orthographic_height =
        lens.orthographic_height > 0 ? seam_clamp(lens.orthographic_height, LEAST, most) : 0;
    return lens;
}

static float within(float value, float least, float most)
{
    return seam_clamp(value, least, most > 0 ? most : INFINITY);
}

void seam_camera_record_set_orbit(seam_camera_record *camera, seam_orbit orbit)
{
    orbit.beta = within(orbit.beta, camera->limits.min_beta, camera->limits.max_beta);
    orbit.distance =
        within(orbit.distance, camera->limits.min_distance, camera->limits.max_distance);
    orbit.target = seam_point_within_limits(orbit.target);
    orbit.beta = seam_clamp(orbit.beta, LEAST, SEAM_PI - LEAST);
    orbit.distance = seam_clamp(orbit.distance, LEAST, SEAM_LARGEST_LENGTH);
    const seam_lens lens = {orbit.fov, orbit.near_distance, orbit.far_distance,
                            camera->view.lens.orthographic_height};
    camera->view =
        (seam_view){seam_orbit_axes(&orbit), lens_within_limits(lens), true, orbit.target};
    camera->is_free = false;
    camera->orbit = orbit;
}

static void set_pose(seam_camera_record *camera, const seam_transform *pose)
{
    const seam_quat rotation = seam_quat_normalize(pose->rotation);
    camera->view.axes = (seam_camera_axes){
        .eye = seam_point_within_limits(pose->position),
        .forward = seam_quat_rotate(rotation, (seam_vec3){0, 0, 1}),
        .right = seam_quat_rotate(rotation, (seam_vec3){-1, 0, 0}),
        .up = seam_quat_rotate(rotation, (seam_vec3){0, 1, 0}),
    };
    camera->view.has_target = false;
    camera->is_free = true;
}

/// Straight up or down, +X is to the right.
static void look_at(seam_camera_record *camera, seam_vec3 eye, seam_vec3 target)
{
    seam_camera_axes *axes = &camera->view.axes;
    axes->eye = seam_point_within_limits(eye);
    camera->view.target = seam_point_within_limits(target);
    axes->forward =
        seam_vec3_normalize(seam_vec3_subtract(camera->view.target, axes->eye), axes->forward);
    axes->right = seam_vec3_normalize((seam_vec3){-axes->forward.z, 0, axes->forward.x},
                                      (seam_vec3){1, 0, 0});
    axes->up = seam_vec3_cross(axes->right, axes->forward);
    camera->view.has_target = true;
    camera->is_free = true;
}

// ---- Cameras ----

static seam_camera_record *add_camera(seam_api_call *call)
{
    seam_cameras *cameras = call->renderer->cameras;
    seam_camera_record *camera = seam_call_add(call, &cameras->pool);
    if (camera != NULL) {
        camera->birth = ++cameras->clock;
    }
    return camera;
}

seam_camera seam_camera_create_orbit(seam_renderer *renderer, const seam_orbit *orbit)
{
    const seam_orbit chosen = orbit != NULL ? *orbit : seam_orbit_defaults();
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &chosen);
    seam_camera_record *camera = add_camera(&call);
    if (camera != NULL) {
        seam_camera_record_set_orbit(camera, chosen);
    }
    return (seam_camera){seam_call_end_create(&call, camera != NULL)};
}

seam_lens seam_lens_defaults(void)
{
    return (seam_lens){.fov = 0.8F, .near_distance = 0.1F, .far_distance = 1000};
}

seam_camera seam_camera_create_free(seam_renderer *renderer, const seam_lens *lens)
{
    const seam_lens chosen = lens != NULL ? *lens : seam_lens_defaults();
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &chosen);
    seam_camera_record *camera = add_camera(&call);
    if (camera != NULL) {
        const seam_transform origin = seam_transform_defaults();
        camera->view.lens = lens_within_limits(chosen);
        set_pose(camera, &origin);
    }
    return (seam_camera){seam_call_end_create(&call, camera != NULL)};
}

bool seam_camera_destroy(seam_renderer *renderer, seam_camera camera)
{
    return seam_call_destroy(&SEAM_CALL(renderer, camera.id), &renderer->cameras->pool, NULL);
}

bool seam_camera_activate(seam_renderer *renderer, seam_camera camera)
{
    const seam_api_call call = SEAM_CALL(renderer, camera.id);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras->pool);
    if (record != NULL) {
        record->activation = ++renderer->cameras->clock;
        record->is_disabled = false;
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_camera_set_orbit(seam_renderer *renderer, seam_camera camera, const seam_orbit *orbit)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, orbit);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras->pool);
    if (record != NULL) {
        seam_camera_record_set_orbit(record, *orbit);
    }
    return seam_call_end(&call, record != NULL);
}

/// Reports a camera that has no orbit.
static bool read_orbit(const seam_api_call *call, const seam_camera_record *camera,
                       seam_orbit *orbit)
{
    if (camera->is_free) {
        return seam_call_fail(call, SEAM_ERROR_ARGUMENT, "a free camera has no orbit");
    }
    *orbit = camera->orbit;
    orbit->fov = camera->view.lens.fov;
    orbit->near_distance = camera->view.lens.near_distance;
    orbit->far_distance = camera->view.lens.far_distance;
    return true;
}

bool seam_camera_get_orbit(seam_renderer *renderer, seam_camera camera, seam_orbit *orbit)
{
    const seam_api_call call = SEAM_CALL(renderer, camera.id);
    const seam_camera_record *record = seam_call_begin_read(&call, &renderer->cameras->pool, orbit);
    return record != NULL && read_orbit(&call, record, orbit);
}

bool seam_camera_nudge(seam_renderer *renderer, seam_camera camera, const seam_orbit_nudge *nudge)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, nudge);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras->pool);
    seam_orbit orbit = {0};
    if (record == NULL || !read_orbit(&call, record, &orbit)) {
        return seam_call_end(&call, false);
    }
    orbit.alpha = seam_clamp(orbit.alpha + nudge->alpha, -SEAM_LARGEST_LENGTH, SEAM_LARGEST_LENGTH);
    orbit.beta += nudge->beta;
    orbit.distance += nudge->distance;
    orbit.target = seam_vec3_add(orbit.target, nudge->target);
    seam_camera_record_set_orbit(record, orbit);
    return seam_call_end(&call, true);
}

bool seam_camera_set_orbit_limits(seam_renderer *renderer, seam_camera camera,
                                  const seam_orbit_limits *limits)
{
    const seam_orbit_limits chosen = limits != NULL ? *limits : (seam_orbit_limits){0};
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, &chosen);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras->pool);
    seam_orbit orbit = {0};
    if (record == NULL || !read_orbit(&call, record, &orbit)) {
        return seam_call_end(&call, false);
    }
    record->limits = chosen;
    seam_camera_record_set_orbit(record, orbit);
    return seam_call_end(&call, true);
}

bool seam_camera_set_pose(seam_renderer *renderer, seam_camera camera, const seam_transform *pose)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, pose);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras->pool);
    if (record != NULL) {
        set_pose(record, pose);
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_camera_look_at(seam_renderer *renderer, seam_camera camera, seam_vec3 eye,
                         seam_vec3 target)
{
    const seam_vec3 points[] = {eye, target};
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, &points);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras->pool);
    if (record != NULL) {
        look_at(record, eye, target);
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_camera_set_lens(seam_renderer *renderer, seam_camera camera, const seam_lens *lens)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, lens);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras->pool);
    if (record != NULL) {
        record->view.lens = lens_within_limits(*lens);
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_camera_get_lens(seam_renderer *renderer, seam_camera camera, seam_lens *lens)
{
    return SEAM_CALL_GET(renderer, camera.id, &renderer->cameras->pool, seam_camera_record,
                         view.lens, lens);
}

bool seam_camera_get_axes(seam_renderer *renderer, seam_camera camera, seam_camera_axes *axes)
{
    return SEAM_CALL_GET(renderer, camera.id, &renderer->cameras->pool, seam_camera_record,
                         view.axes, axes);
}

bool seam_camera_get_pose(seam_renderer *renderer, seam_camera camera, seam_transform *pose)
{
    const seam_camera_record *record =
        seam_call_begin_read(&SEAM_CALL(renderer, camera.id), &renderer->cameras->pool, pose);
    if (record == NULL) {
        return false;
    }
    const seam_camera_axes *axes = &record->view.axes;
    const seam_mat4 turn = {{-axes->right.x, -axes->right.y, -axes->right.z, 0, axes->up.x,
                             axes->up.y, axes->up.z, 0, axes->forward.x, axes->forward.y,
                             axes->forward.z}};
    *pose = (seam_transform){axes->eye, seam_transform_from_mat4(&turn).rotation, {1, 1, 1}};
    return true;
}

bool seam_camera_set_enabled(seam_renderer *renderer, seam_camera camera, bool enabled)
{
    const float number = enabled;
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, &number);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras->pool);
    if (record != NULL) {
        record->is_disabled = !enabled;
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_camera_set_viewport(seam_renderer *renderer, seam_camera camera,
                              const seam_viewport *viewport)
{
    const seam_viewport chosen = viewport != NULL ? *viewport : (seam_viewport){0, 0, 1, 1};
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, &chosen);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras->pool);
    if (record != NULL) {
        record->has_viewport = viewport != NULL;
        record->viewport = chosen;
    }
    return seam_call_end(&call, record != NULL);
}
