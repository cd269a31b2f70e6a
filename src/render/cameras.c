#include "render/cameras.h"

#include "render/renderer.h"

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

static void set_orbit(seam_camera_record *camera, seam_orbit orbit)
{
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

/// The call's object becomes the new camera.
static seam_camera_record *add_camera(seam_api_call *call)
{
    if (!seam_call_check_numbers(call)) {
        return NULL;
    }
    seam_cameras *cameras = &call->renderer->cameras;
    seam_camera_record *camera =
        seam_handles_add(&cameras->pool, &call->renderer->context.allocator);
    if (camera == NULL) {
        seam_call_out_of_memory(call);
        return NULL;
    }
    camera->birth = ++cameras->clock;
    call->object = camera->id;
    return camera;
}

seam_camera seam_camera_create_orbit(seam_renderer *renderer, const seam_orbit *orbit)
{
    const seam_orbit chosen = orbit != NULL ? *orbit : seam_orbit_defaults();
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &chosen);
    seam_camera_record *camera = add_camera(&call);
    if (camera != NULL) {
        set_orbit(camera, chosen);
    }
    seam_call_end(&call, camera != NULL);
    return (seam_camera){call.object};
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
    seam_call_end(&call, camera != NULL);
    return (seam_camera){call.object};
}

bool seam_camera_destroy(seam_renderer *renderer, seam_camera camera)
{
    return seam_call_destroy(&SEAM_CALL(renderer, camera.id), &renderer->cameras.pool);
}

bool seam_camera_activate(seam_renderer *renderer, seam_camera camera)
{
    const seam_api_call call = SEAM_CALL(renderer, camera.id);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras.pool);
    if (record != NULL) {
        record->activation = ++renderer->cameras.clock;
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_camera_set_orbit(seam_renderer *renderer, seam_camera camera, const seam_orbit *orbit)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, orbit);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras.pool);
    if (record != NULL) {
        set_orbit(record, *orbit);
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_camera_get_orbit(seam_renderer *renderer, seam_camera camera, seam_orbit *orbit)
{
    const seam_api_call call = SEAM_CALL(renderer, camera.id);
    const seam_camera_record *record = seam_call_begin_read(&call, &renderer->cameras.pool, orbit);
    if (record == NULL) {
        return false;
    }
    if (record->is_free) {
        return seam_call_fail(&call, SEAM_ERROR_ARGUMENT, "a free camera has no orbit");
    }
    *orbit = record->orbit;
    orbit->fov = record->view.lens.fov;
    orbit->near_distance = record->view.lens.near_distance;
    orbit->far_distance = record->view.lens.far_distance;
    return true;
}

bool seam_camera_set_pose(seam_renderer *renderer, seam_camera camera, const seam_transform *pose)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, pose);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras.pool);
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
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras.pool);
    if (record != NULL) {
        look_at(record, eye, target);
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_camera_set_lens(seam_renderer *renderer, seam_camera camera, const seam_lens *lens)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, lens);
    seam_camera_record *record = seam_call_begin(&call, &renderer->cameras.pool);
    if (record != NULL) {
        record->view.lens = lens_within_limits(*lens);
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_camera_get_lens(seam_renderer *renderer, seam_camera camera, seam_lens *lens)
{
    const seam_camera_record *record =
        seam_call_begin_read(&SEAM_CALL(renderer, camera.id), &renderer->cameras.pool, lens);
    if (record != NULL) {
        *lens = record->view.lens;
    }
    return record != NULL;
}

bool seam_camera_get_axes(seam_renderer *renderer, seam_camera camera, seam_camera_axes *axes)
{
    const seam_camera_record *record =
        seam_call_begin_read(&SEAM_CALL(renderer, camera.id), &renderer->cameras.pool, axes);
    if (record != NULL) {
        *axes = record->view.axes;
    }
    return record != NULL;
}

// ---- The view of a frame ----

static bool takes_precedence(const seam_camera_record *camera, const seam_camera_record *other)
{
    return camera->activation != other->activation ? camera->activation > other->activation
                                                   : camera->birth < other->birth;
}

seam_view seam_cameras_choose(seam_renderer *renderer)
{
    const seam_handle_pool *pool = &renderer->cameras.pool;
    const seam_camera_record *chosen = NULL;
    for (uint32_t slot = 0; slot < pool->slot_count; slot++) {
        const seam_camera_record *camera = seam_handles_live(pool, slot);
        if (camera != NULL && (chosen == NULL || takes_precedence(camera, chosen))) {
            chosen = camera;
        }
    }
    if (chosen == NULL) {
        seam_camera_record fallback = {0};
        set_orbit(&fallback, seam_cameras_frame_meshes(renderer));
        return fallback.view;
    }
    seam_cameras_reframe(&renderer->cameras);
    return chosen->view;
}
