#include "render/cameras.h"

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

/// Brings each member into the range where the view's matrices are finite and have an inverse.
static seam_orbit within_limits(seam_orbit orbit)
{
    const float least = 1e-4F;
    const float most = SEAM_LARGEST_LENGTH;
    orbit.target = (seam_vec3){seam_clamp(orbit.target.x, -most, most),
                               seam_clamp(orbit.target.y, -most, most),
                               seam_clamp(orbit.target.z, -most, most)};
    orbit.beta = seam_clamp(orbit.beta, least, SEAM_PI - least);
    orbit.distance = seam_clamp(orbit.distance, least, most);
    orbit.fov = seam_clamp(orbit.fov, least, SEAM_PI - least);
    orbit.near_distance = seam_clamp(orbit.near_distance, least, most / 2);
    orbit.far_distance = seam_clamp(orbit.far_distance, orbit.near_distance * 1.001F, most);
    return orbit;
}

static uint64_t add_camera(const seam_api_call *call, const seam_orbit *orbit)
{
    if (!seam_call_check_numbers(call)) {
        return 0;
    }
    seam_cameras *cameras = &call->renderer->cameras;
    seam_camera_record *camera =
        seam_handles_add(&cameras->pool, &call->renderer->context.allocator);
    if (camera == NULL) {
        seam_call_out_of_memory(call);
        return 0;
    }
    camera->birth = ++cameras->clock;
    camera->orbit = within_limits(*orbit);
    return camera->id;
}

seam_camera seam_camera_create_orbit(seam_renderer *renderer, const seam_orbit *orbit)
{
    const seam_orbit chosen = orbit != NULL ? *orbit : seam_orbit_defaults();
    seam_api_call call = SEAM_CALL_WITH(renderer, 0, &chosen);
    call.object = add_camera(&call, &chosen);
    seam_call_end(&call, call.object != 0);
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
        record->orbit = within_limits(*orbit);
    }
    return seam_call_end(&call, record != NULL);
}

bool seam_camera_get_orbit(seam_renderer *renderer, seam_camera camera, seam_orbit *orbit)
{
    const seam_camera_record *record =
        seam_call_begin_read(&SEAM_CALL(renderer, camera.id), &renderer->cameras.pool, orbit);
    if (record != NULL) {
        *orbit = record->orbit;
    }
    return record != NULL;
}

bool seam_camera_get_axes(seam_renderer *renderer, seam_camera camera, seam_camera_axes *axes)
{
    const seam_camera_record *record =
        seam_call_begin_read(&SEAM_CALL(renderer, camera.id), &renderer->cameras.pool, axes);
    if (record != NULL) {
        *axes = seam_orbit_axes(&record->orbit);
    }
    return record != NULL;
}

// ---- The view of a frame ----

/// How far a box with these half-sides reaches from its centre along a direction.
static float reach_along(seam_vec3 half, seam_vec3 direction)
{
    return fabsf(half.x * direction.x) + fabsf(half.y * direction.y) + fabsf(half.z * direction.z);
}

/// Grows `world` to hold a box that a matrix has placed.
static void include_placed(seam_box3 *world, const seam_box3 *box, const seam_mat4 *matrix)
{
    const float *m = matrix->m;
    const seam_vec3 middle = seam_vec3_lerp(box->low, box->high, 0.5F);
    const seam_vec3 half = seam_vec3_subtract(box->high, middle);
    const seam_vec4 placed = seam_mat4_apply(matrix, (seam_vec4){middle.x, middle.y, middle.z, 1});
    const seam_vec3 centre = {placed.x, placed.y, placed.z};
    const seam_vec3 reach = {
        reach_along(half, (seam_vec3){m[0], m[4], m[8]}),
        reach_along(half, (seam_vec3){m[1], m[5], m[9]}),
        reach_along(half, (seam_vec3){m[2], m[6], m[10]}),
    };
    seam_box3_include(world, seam_vec3_subtract(centre, reach));
    seam_box3_include(world, seam_vec3_add(centre, reach));
}

static void widen_to_mesh(seam_renderer *renderer, uint32_t slot)
{
    const seam_node_traits *traits = &renderer->nodes.traits[slot];
    if ((traits->flags & SEAM_NODE_DRAWABLE) == SEAM_NODE_DRAWABLE) {
        seam_mat4 matrix;
        seam_nodes_drawn_matrix(&renderer->nodes, slot, traits->flags, &matrix);
        include_placed(&renderer->cameras.framed,
                       &seam_resources_form(&renderer->resources, traits->form)->bounds, &matrix);
    }
}

static bool is_empty(const seam_box3 *box)
{
    return box->low.x > box->high.x;
}

static void widen_to_meshes(seam_renderer *renderer)
{
    const seam_nodes *nodes = &renderer->nodes;
    if (is_empty(&renderer->cameras.framed)) {
        for (uint32_t slot = 0; slot < nodes->pool.slot_count; slot++) {
            widen_to_mesh(renderer, slot);
        }
        return;
    }
    for (uint32_t slot = seam_nodes_next_touched(nodes, 0); slot != SEAM_NO_SLOT;
         slot = seam_nodes_next_touched(nodes, slot + 1)) {
        widen_to_mesh(renderer, slot);
    }
}

/// The least distance from which a box fits between the two sides of the view that lie along
/// `across`, and widen by `slope` for each unit of depth.
static float distance_to_fit(seam_vec3 half, seam_vec3 forward, seam_vec3 across, float slope)
{
    const seam_vec3 aside = seam_vec3_scale(across, 1 / slope);
    return fmaxf(reach_along(half, seam_vec3_add(forward, aside)),
                 reach_along(half, seam_vec3_subtract(forward, aside)));
}

/// Looks from the default direction at the box around the meshes.
static seam_orbit fallback_view(seam_renderer *renderer)
{
    const seam_box3 *box = &renderer->cameras.framed;
    widen_to_meshes(renderer);
    seam_orbit orbit = seam_orbit_defaults();
    if (is_empty(box)) {
        return orbit;
    }
    orbit.target = seam_vec3_lerp(box->low, box->high, 0.5F);
    const seam_vec3 half = seam_vec3_subtract(box->high, orbit.target);
    const seam_camera_axes axes = seam_orbit_axes(&orbit);
    const float filled_share = 0.8F;
    const float slope = filled_share * seam_sin(orbit.fov / 2) / seam_cos(orbit.fov / 2);
    const float aspect = (float)renderer->width / (float)renderer->height;
    const float depth = reach_along(half, axes.forward);
    orbit.distance = fmaxf(fmaxf(distance_to_fit(half, axes.forward, axes.up, slope),
                                 distance_to_fit(half, axes.forward, axes.right, slope * aspect)),
                           depth / filled_share);
    orbit.near_distance = (orbit.distance - depth) / 2;
    orbit.far_distance = (orbit.distance + depth) * 2;
    return within_limits(orbit);
}

static bool takes_precedence(const seam_camera_record *camera, const seam_camera_record *other)
{
    return camera->activation != other->activation ? camera->activation > other->activation
                                                   : camera->birth < other->birth;
}

seam_orbit seam_cameras_choose(seam_renderer *renderer)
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
        return fallback_view(renderer);
    }
    seam_cameras_reframe(&renderer->cameras);
    return chosen->orbit;
}

bool seam_camera_world_to_screen(seam_renderer *renderer, seam_camera camera, seam_vec3 point,
                                 seam_vec2 *pixel)
{
    const seam_api_call call = SEAM_CALL_WITH(renderer, camera.id, &point);
    seam_orbit orbit;
    if (!seam_call_check_numbers(&call) || !seam_call_require(&call, pixel) ||
        (camera.id != 0 && !seam_camera_get_orbit(renderer, camera, &orbit)) ||
        renderer->width == 0 || renderer->height == 0) {
        return false;
    }
    if (camera.id == 0) {
        seam_nodes_refresh(&renderer->nodes);
        orbit = seam_cameras_choose(renderer);
    }
    const seam_camera_axes axes = seam_orbit_axes(&orbit);
    const seam_vec3 offset = seam_vec3_subtract(point, axes.eye);
    const float depth = seam_vec3_dot(offset, axes.forward);
    const float slope = seam_sin(orbit.fov / 2) / seam_cos(orbit.fov / 2);
    const float scale = (float)renderer->height / (2 * slope * depth);
    const seam_vec2 place = {(float)renderer->width / 2 + seam_vec3_dot(offset, axes.right) * scale,
                             (float)renderer->height / 2 - seam_vec3_dot(offset, axes.up) * scale};
    if (!(depth > 0) || !isfinite(place.x + place.y)) {
        return false;
    }
    *pixel = place;
    return true;
}
