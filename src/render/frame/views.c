// Which cameras make a frame, where in it, and the way between the world and its pixels.
#include "math/internal.h"
#include "render/objects/cameras.h"
#include "render/objects/mesh/meshes.h"
#include "render/renderer.h"

#include <math.h>

// ---- The view of a scene that has no camera ----

static void widen_to_mesh(seam_renderer *renderer, uint32_t slot)
{
    const uint32_t flags = renderer->nodes.traits[slot].flags;
    if ((flags & (SEAM_NODE_DRAWABLE | SEAM_NODE_AT_INFINITY)) == SEAM_NODE_DRAWABLE) {
        seam_meshes_include_bounds(renderer, slot, &renderer->cameras->framed);
    }
}

static void widen_to_meshes(seam_renderer *renderer)
{
    seam_nodes *nodes = &renderer->nodes;
    if (nodes->is_framed && !renderer->cameras->must_reframe) {
        return;
    }
    nodes->is_framed = true;
    renderer->cameras->must_reframe = false;
    if (seam_box3_is_empty(&renderer->cameras->framed)) {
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
    return fmaxf(seam_box3_reach(half, seam_vec3_add(forward, aside)),
                 seam_box3_reach(half, seam_vec3_subtract(forward, aside)));
}

/// Looks from the default direction at the box around the meshes. No node may be stale.
static seam_orbit frame_meshes(seam_renderer *renderer)
{
    const seam_box3 *box = &renderer->cameras->framed;
    widen_to_meshes(renderer);
    seam_orbit orbit = seam_orbit_defaults();
    if (seam_box3_is_empty(box)) {
        return orbit;
    }
    orbit.target = seam_vec3_lerp(box->low, box->high, 0.5F);
    const seam_vec3 half = seam_vec3_subtract(box->high, orbit.target);
    const seam_camera_axes axes = seam_orbit_axes(&orbit);
    const float filled_share = 0.8F;
    const float slope = filled_share * seam_sin(orbit.fov / 2) / seam_cos(orbit.fov / 2);
    const float aspect = (float)renderer->width / (float)renderer->height;
    const float depth = seam_box3_reach(half, axes.forward);
    orbit.distance = fmaxf(fmaxf(distance_to_fit(half, axes.forward, axes.up, slope),
                                 distance_to_fit(half, axes.forward, axes.right, slope * aspect)),
                           depth / filled_share);
    orbit.near_distance = (orbit.distance - depth) / 2;
    orbit.far_distance = (orbit.distance + depth) * 2;
    return orbit;
}

// ---- Choosing views ----

static bool is_above(const seam_camera_record *camera, const seam_camera_record *other)
{
    return camera->activation != other->activation ? camera->activation > other->activation
                                                   : camera->birth < other->birth;
}

const seam_camera_record *seam_cameras_main(const seam_renderer *renderer)
{
    const seam_camera_record *chosen = NULL;
    SEAM_FOR_EACH_LIVE (const seam_camera_record, camera, &renderer->cameras->pool) {
        if (!camera->is_disabled && !camera->has_viewport &&
            (chosen == NULL || is_above(camera, chosen))) {
            chosen = camera;
        }
    }
    return chosen;
}

seam_camera seam_camera_main(const seam_renderer *renderer)
{
    const seam_camera_record *camera = seam_cameras_main(renderer);
    return (seam_camera){camera != NULL ? camera->id : 0};
}

const seam_camera_record *seam_cameras_next_inset(const seam_renderer *renderer,
                                                  const seam_camera_record *below)
{
    const seam_camera_record *next = NULL;
    SEAM_FOR_EACH_LIVE (const seam_camera_record, camera, &renderer->cameras->pool) {
        if (!camera->is_disabled && camera->has_viewport &&
            (below == NULL || is_above(camera, below)) &&
            (next == NULL || is_above(next, camera))) {
            next = camera;
        }
    }
    return next;
}

/// Both edges of a viewport are rounded alike, so that neighbours meet exactly.
static uint32_t edge_at(float share, uint32_t side)
{
    return (uint32_t)(seam_clamp(share, 0, 1) * (float)side + 0.5F);
}

seam_view seam_camera_record_view(const seam_renderer *renderer, const seam_camera_record *camera)
{
    const seam_viewport port =
        camera->has_viewport ? camera->viewport : (seam_viewport){0, 0, 1, 1};
    const uint32_t left = edge_at(port.x, renderer->width);
    const uint32_t top = edge_at(port.y, renderer->height);
    const uint32_t right = edge_at(port.x + port.width, renderer->width);
    const uint32_t bottom = edge_at(port.y + port.height, renderer->height);
    seam_view view = camera->view;
    view.area = right > left && bottom > top
                    ? (seam_pixel_rect){left, top, right - left, bottom - top}
                    : (seam_pixel_rect){0};
    return view;
}

seam_view seam_cameras_choose(seam_renderer *renderer)
{
    const seam_camera_record *chosen = seam_cameras_main(renderer);
    const seam_camera_record *inset =
        chosen == NULL ? seam_cameras_next_inset(renderer, NULL) : NULL;
    for (; inset != NULL; inset = seam_cameras_next_inset(renderer, inset)) {
        chosen = inset;
    }
    if (chosen == NULL) {
        seam_camera_record fallback = {0};
        seam_camera_record_set_orbit(&fallback, frame_meshes(renderer));
        return seam_camera_record_view(renderer, &fallback);
    }
    seam_cameras_reframe(renderer->cameras);
    return seam_camera_record_view(renderer, chosen);
}

static bool covers(const seam_view *view, seam_vec2 pixel)
{
    const seam_vec2 within = {pixel.x - (float)view->area.x, pixel.y - (float)view->area.y};
    return within.x >= 0 && within.x < (float)view->area.width && within.y >= 0 &&
           within.y < (float)view->area.height;
}

bool seam_cameras_view_at(seam_renderer *renderer, seam_vec2 pixel, seam_view *found)
{
    *found = seam_cameras_choose(renderer);
    for (const seam_camera_record *inset = seam_cameras_next_inset(renderer, NULL); inset != NULL;
         inset = seam_cameras_next_inset(renderer, inset)) {
        const seam_view view = seam_camera_record_view(renderer, inset);
        if (covers(&view, pixel)) {
            *found = view;
        }
    }
    return covers(found, pixel);
}

// ---- Projecting ----

/// How many units of the world a pixel spans at some depth.
static float pixel_span(const seam_view *view, float depth)
{
    const seam_lens *lens = &view->lens;
    const float height = lens->orthographic_height > 0 ? lens->orthographic_height
                                                       : 2 * seam_lens_slope(lens) * depth;
    return height / (float)view->area.height;
}

static seam_vec2 middle_of(const seam_view *view)
{
    return (seam_vec2){(float)view->area.x + (float)view->area.width / 2,
                       (float)view->area.y + (float)view->area.height / 2};
}

seam_ray seam_view_ray(const seam_view *view, seam_vec2 pixel)
{
    const seam_camera_axes *axes = &view->axes;
    const float span = pixel_span(view, 1);
    const float most = SEAM_LARGEST_FACTOR;
    const float across = seam_clamp(pixel.x - middle_of(view).x, -most, most) * span;
    const float above = seam_clamp(middle_of(view).y - pixel.y, -most, most) * span;
    const seam_vec3 aside =
        seam_vec3_add(seam_vec3_scale(axes->right, across), seam_vec3_scale(axes->up, above));
    if (view->lens.orthographic_height > 0) {
        return (seam_ray){seam_vec3_add(axes->eye, aside), axes->forward};
    }
    return (seam_ray){axes->eye,
                      seam_vec3_normalize(seam_vec3_add(axes->forward, aside), axes->forward)};
}

bool seam_view_begin(const seam_api_call *call, const void *output, seam_view *view)
{
    seam_renderer *renderer = call->renderer;
    const seam_camera_record *camera =
        call->object != 0 ? seam_call_find(call, &renderer->cameras->pool, call->object) : NULL;
    if ((call->object != 0 && camera == NULL) || !seam_call_check_numbers(call) ||
        !seam_call_require(call, output) || renderer->width == 0 || renderer->height == 0) {
        return false;
    }
    if (camera == NULL && seam_cameras_main(renderer) == NULL && !seam_renderer_settle(call)) {
        return false;
    }
    *view =
        camera != NULL ? seam_camera_record_view(renderer, camera) : seam_cameras_choose(renderer);
    return view->area.width != 0;
}

bool seam_camera_world_to_screen(seam_renderer *renderer, seam_camera camera, seam_vec3 point,
                                 seam_vec2 *pixel)
{
    seam_view view;
    if (!seam_view_begin(&SEAM_CALL_WITH(renderer, camera.id, &point), pixel, &view)) {
        return false;
    }
    const seam_vec3 offset = seam_vec3_subtract(point, view.axes.eye);
    const float depth = seam_vec3_dot(offset, view.axes.forward);
    const float span = pixel_span(&view, depth);
    const seam_vec2 place = {middle_of(&view).x + seam_vec3_dot(offset, view.axes.right) / span,
                             middle_of(&view).y - seam_vec3_dot(offset, view.axes.up) / span};
    if (!(depth > 0) || !isfinite(place.x + place.y)) {
        return false;
    }
    *pixel = place;
    return true;
}

bool seam_camera_screen_to_ray(seam_renderer *renderer, seam_camera camera, seam_vec2 pixel,
                               seam_ray *ray)
{
    seam_view view;
    if (!seam_view_begin(&SEAM_CALL_WITH(renderer, camera.id, &pixel), ray, &view)) {
        return false;
    }
    *ray = seam_view_ray(&view, pixel);
    return true;
}

bool seam_camera_screen_to_world(seam_renderer *renderer, seam_camera camera, seam_vec2 pixel,
                                 float distance, seam_vec3 *point)
{
    const float numbers[] = {pixel.x, pixel.y, distance};
    seam_view view;
    if (!seam_view_begin(&SEAM_CALL_WITH(renderer, camera.id, &numbers), point, &view)) {
        return false;
    }
    const seam_ray ray = seam_view_ray(&view, pixel);
    *point = seam_vec3_add(ray.origin, seam_vec3_scale(ray.direction, distance));
    return true;
}
