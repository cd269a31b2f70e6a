// The editor's own camera: an orbit in the 3D scene, or a view of the canvas.
#include "editor/editing/editor.h"

#include <math.h>

static seam_canvas_node world_layer(const seam_viewpoint *view)
{
    return seam_canvas_root(seam_world_canvas(view->world), "world");
}

static seam_layer_size window_of(const seam_viewpoint *view)
{
    return seam_canvas_size(seam_world_canvas(view->world));
}

// ---- Showing it ----

/// It starts with what the game's cameras see.
static void take_over(seam_viewpoint *view)
{
    seam_renderer *renderer = seam_world_renderer(view->world);
    seam_canvas *canvas = seam_world_canvas(view->world);
    const seam_arc_camera *arc = SEAM_GET(
        view->world, seam_world_oldest(view->world, &seam_arc_camera_type), seam_arc_camera);
    seam_camera_axes axes;
    view->orbit = seam_orbit_defaults();
    view->orbit.distance = arc != NULL ? arc->distance : view->orbit.distance;
    if (seam_camera_main(renderer).id != 0 &&
        seam_camera_get_axes(renderer, seam_camera_main(renderer), &axes)) {
        view->orbit.target =
            seam_vec3_add(axes.eye, seam_vec3_scale(axes.forward, view->orbit.distance));
        view->orbit.alpha = seam_atan2(-axes.forward.z, -axes.forward.x);
        view->orbit.beta = seam_atan2(hypotf(axes.forward.x, axes.forward.z), -axes.forward.y);
    }
    const seam_vec2 middle = {window_of(view).width / 2, window_of(view).height / 2};
    seam_vec2 beside = {1, 0};
    seam_canvas_to_local(canvas, world_layer(view), middle, &view->flat.position);
    seam_canvas_to_local(canvas, world_layer(view), (seam_vec2){middle.x + 100, middle.y}, &beside);
    view->flat.zoom =
        seam_clamp(100 / hypotf(beside.x - view->flat.position.x, beside.y - view->flat.position.y),
                   0.001F, 10000);
    view->is_placed = true;
}

void seam_viewpoint_show(seam_viewpoint *view)
{
    seam_renderer *renderer = seam_world_renderer(view->world);
    if (!view->is_placed) {
        take_over(view);
    }
    view->orbit.near_distance = seam_clamp(view->orbit.distance / 50, 0.001F, 1);
    if (view->camera.id == 0) {
        view->camera = seam_camera_create_orbit(renderer, &view->orbit);
    }
    if (view->camera.id != 0) {
        seam_camera_set_orbit(renderer, view->camera, &view->orbit);
        seam_camera_activate(renderer, view->camera);
    }
    seam_canvas_set_camera(seam_world_canvas(view->world), NULL, &view->flat);
}

void seam_viewpoint_hide(seam_viewpoint *view)
{
    if (view->camera.id != 0) {
        seam_camera_destroy(seam_world_renderer(view->world), view->camera);
        seam_canvas_set_camera(seam_world_canvas(view->world), NULL, &(seam_canvas_camera){0});
        view->camera.id = 0;
    }
}

// ---- Looking through it ----

/// They come from the orbit, so that they are right before it is next shown.
static seam_camera_axes axes_of(const seam_viewpoint *view)
{
    const seam_orbit *orbit = &view->orbit;
    const seam_vec3 back = {seam_cos(orbit->alpha) * seam_sin(orbit->beta), seam_cos(orbit->beta),
                            seam_sin(orbit->alpha) * seam_sin(orbit->beta)};
    const seam_vec3 right = {seam_sin(orbit->alpha), 0, -seam_cos(orbit->alpha)};
    return (seam_camera_axes){seam_vec3_add(orbit->target, seam_vec3_scale(back, orbit->distance)),
                              seam_vec3_scale(back, -1), right, seam_vec3_cross(back, right)};
}

/// A unit of the window, at a distance of 1.
static float slope_of(const seam_viewpoint *view)
{
    const float half = view->orbit.fov / 2;
    return 2 * seam_sin(half) / seam_cos(half) / fmaxf(window_of(view).height, 1);
}

float seam_viewpoint_unit(const seam_viewpoint *view, seam_vec3 point)
{
    const seam_camera_axes axes = axes_of(view);
    return view->is_flat
               ? 1 / view->flat.zoom
               : slope_of(view) * seam_vec3_dot(seam_vec3_subtract(point, axes.eye), axes.forward);
}

bool seam_viewpoint_project(const seam_viewpoint *view, seam_vec3 point, seam_vec2 *screen)
{
    const seam_camera_axes axes = axes_of(view);
    const seam_vec3 from_eye = seam_vec3_subtract(point, axes.eye);
    const seam_vec2 offset =
        view->is_flat
            ? (seam_vec2){point.x - view->flat.position.x, -point.y - view->flat.position.y}
            : (seam_vec2){seam_vec3_dot(from_eye, axes.right), -seam_vec3_dot(from_eye, axes.up)};
    const float unit = seam_viewpoint_unit(view, point);
    *screen = (seam_vec2){window_of(view).width / 2 + offset.x / unit,
                          window_of(view).height / 2 + offset.y / unit};
    return unit > 0 && fabsf(screen->x) < 1e6F && fabsf(screen->y) < 1e6F;
}

seam_ray seam_viewpoint_ray(const seam_viewpoint *view, seam_vec2 screen)
{
    const seam_vec2 offset = {screen.x - window_of(view).width / 2,
                              screen.y - window_of(view).height / 2};
    if (view->is_flat) {
        const float far_in_front = 10000;
        return (seam_ray){{view->flat.position.x + offset.x / view->flat.zoom,
                           -view->flat.position.y - offset.y / view->flat.zoom, far_in_front},
                          {0, 0, -1}};
    }
    const seam_camera_axes axes = axes_of(view);
    const seam_vec3 aside = seam_vec3_subtract(seam_vec3_scale(axes.right, offset.x),
                                               seam_vec3_scale(axes.up, offset.y));
    return (seam_ray){
        axes.eye,
        seam_vec3_normalize(seam_vec3_add(axes.forward, seam_vec3_scale(aside, slope_of(view))),
                            axes.forward)};
}

bool seam_ray_meet_plane(seam_ray ray, seam_vec3 point, seam_vec3 normal, seam_vec3 *met)
{
    const float along = seam_vec3_dot(ray.direction, normal);
    const float distance = seam_vec3_dot(seam_vec3_subtract(point, ray.origin), normal) / along;
    *met = seam_vec3_add(ray.origin, seam_vec3_scale(ray.direction, distance));
    return fabsf(along) > 0.01F && distance > 0;
}

// ---- Moving it ----

void seam_viewpoint_orbit(seam_viewpoint *view, seam_vec2 motion)
{
    const float radians_a_unit = 0.006F;
    view->orbit.alpha += motion.x * radians_a_unit;
    view->orbit.beta =
        seam_clamp(view->orbit.beta - motion.y * radians_a_unit, 0.01F, SEAM_PI - 0.01F);
}

static void shift(seam_viewpoint *view, seam_vec3 by)
{
    const seam_camera_axes axes = axes_of(view);
    const seam_vec3 across =
        seam_vec3_add(seam_vec3_scale(axes.right, by.x), seam_vec3_scale(axes.up, by.y));
    if (view->is_flat) {
        view->flat.position.x += by.x;
        view->flat.position.y -= by.y + by.z;
    } else {
        view->orbit.target = seam_vec3_add(
            view->orbit.target, seam_vec3_add(across, seam_vec3_scale(axes.forward, by.z)));
    }
}

void seam_viewpoint_pan(seam_viewpoint *view, seam_vec2 motion)
{
    const float unit = seam_viewpoint_unit(view, view->orbit.target);
    shift(view, seam_vec3_make(-motion.x * unit, motion.y * unit, 0));
}

void seam_viewpoint_fly(seam_viewpoint *view, float seconds)
{
    const float window_units_a_second = 700;
    if (view->is_placed) {
        const float reach = window_units_a_second * seam_clamp(seconds, 0, 0.1F);
        shift(view,
              seam_vec3_scale(view->flight, reach * seam_viewpoint_unit(view, view->orbit.target)));
    }
}

void seam_viewpoint_zoom(seam_viewpoint *view, float notches)
{
    const float step = 1 + 0.15F * fminf(fabsf(notches), 10);
    const float nearer = notches > 0 ? step : 1 / step;
    if (view->is_flat) {
        view->flat.zoom = seam_clamp(view->flat.zoom * nearer, 0.001F, 10000);
    } else {
        view->orbit.distance = seam_clamp(view->orbit.distance / nearer, 0.05F, 5000);
    }
}

void seam_viewpoint_frame(seam_viewpoint *view, seam_entity entity)
{
    if (!seam_entity_is_alive(view->world, entity)) {
        return;
    }
    const seam_transform pose = seam_entity_world_pose(view->world, entity);
    const seam_box3 box = seam_box3_place(seam_entity_bounds(view->world, entity), &pose);
    const seam_vec3 middle = seam_vec3_lerp(box.low, box.high, 0.5F);
    if (view->is_flat) {
        view->flat.position = (seam_vec2){middle.x, -middle.y};
    } else {
        view->orbit.target = middle;
        view->orbit.distance =
            seam_clamp(3 * seam_vec3_length(seam_vec3_subtract(box.high, box.low)), 0.05F, 5000);
    }
}
