// The way between the world and the picture.
#include "render/renderer.h"

#include <math.h>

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
        call->object != 0 ? seam_call_find(call, &renderer->cameras.pool, call->object) : NULL;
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
