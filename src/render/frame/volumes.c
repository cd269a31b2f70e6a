#include "render/frame/volumes.h"

#include "render/objects/cameras.h"
#include "render/objects/lights.h"
#include "render/objects/mesh/nodes.h"

#include <math.h>

// Both in texels. The filter reads up to 1.5 texels aside, and a surface lifted that far along its
// normal clears its own depth there at any slope. The bias covers the filter's corners.
static const float NORMAL_OFFSET = 1.5F;
static const float DEPTH_BIAS = 0.5F;

/// A few steps of a 24-bit depth map, for casters so far apart that those outweigh a texel.
static const float ROUNDING_BIAS = 5e-7F;

/// Takes the three axes to +X, +Y and -Z. `origin` is measured along them.
static seam_mat4 view_along(seam_vec3 right, seam_vec3 up, seam_vec3 forward, seam_vec3 origin)
{
    // clang-format off
    return (seam_mat4){{
        right.x,   up.x,      -forward.x, 0,
        right.y,   up.y,      -forward.y, 0,
        right.z,   up.z,      -forward.z, 0,
        -origin.x, -origin.y, origin.z,   1,
    }};
    // clang-format on
}

/// A plane that is `distance` from the eye, and widens by `slope` for each unit of depth.
static seam_vec3 side_plane(float slope, float distance)
{
    const float length = sqrtf(1 + slope * slope);
    return (seam_vec3){1 / length, -slope / length, distance};
}

seam_view_volume seam_view_volume_make(const seam_view *view, uint32_t width, uint32_t height,
                                       seam_frame_camera *camera)
{
    const seam_camera_axes axes = view->axes;
    const seam_lens *lens = &view->lens;
    const float aspect = (float)width / (float)height;
    const float half_height = lens->orthographic_height / 2;
    const float slope = half_height > 0 ? 0 : seam_lens_slope(lens);
    const seam_vec3 eye = {seam_vec3_dot(axes.right, axes.eye), seam_vec3_dot(axes.up, axes.eye),
                           seam_vec3_dot(axes.forward, axes.eye)};
    *camera = (seam_frame_camera){
        .view = view_along(axes.right, axes.up, axes.forward, eye),
        .projection =
            half_height > 0
                ? seam_mat4_orthographic(half_height * aspect, half_height, lens->near_distance,
                                         lens->far_distance)
                : seam_mat4_perspective(lens->fov, aspect, lens->near_distance, lens->far_distance),
        .eye = axes.eye,
    };
    return (seam_view_volume){
        .axes = axes,
        .side = side_plane(slope * aspect, half_height * aspect),
        .top = side_plane(slope, half_height),
        .near_distance = lens->near_distance,
        .far_distance = lens->far_distance,
        .pixel_size = 2 * half_height / (float)height,
        .pixel_growth = 2 * slope / (float)height,
    };
}

/// With no target, most of the shadow's square lies ahead of the eye.
static seam_vec3 shadow_centre(const seam_view *view, float extent)
{
    return view->has_target
               ? view->target
               : seam_vec3_add(view->axes.eye, seam_vec3_scale(view->axes.forward, extent / 2));
}

static float snap(float value, float step)
{
    return floorf(value / step + 0.5F) * step;
}

seam_shadow_volume seam_shadow_volume_make(const seam_lighting *lighting, const seam_view *view)
{
    if (!lighting->has_shadow) {
        return (seam_shadow_volume){0};
    }
    const seam_vec3 forward =
        seam_vec3_scale(lighting->lights[lighting->shadow_light].to_light, -1);
    const seam_vec3 right =
        seam_vec3_normalize(seam_vec3_cross(forward, (seam_vec3){0, 1, 0}), (seam_vec3){1, 0, 0});
    const seam_vec3 up = seam_vec3_cross(right, forward);
    const float extent =
        seam_clamp(lighting->shadow_desc.shadow_extent, 1e-4F, SEAM_LARGEST_LENGTH);
    const float texel_size = 2 * extent / (float)lighting->shadow_desc.shadow_map_size;
    const seam_vec3 target = shadow_centre(view, extent);
    return (seam_shadow_volume){
        .right = right,
        .up = up,
        .forward = forward,
        // Moving by whole texels keeps each edge on the texels it had, so that it does not shimmer.
        .centre = {snap(seam_vec3_dot(right, target), texel_size),
                   snap(seam_vec3_dot(up, target), texel_size)},
        .extent = extent,
        .texel_size = texel_size,
    };
}

seam_frame_shadow seam_shadow_volume_project(const seam_shadow_volume *volume,
                                             const seam_lighting *lighting,
                                             seam_depth_range casters)
{
    // Receivers past the far end count as lying on it, so it must clear the last caster by more
    // than the bias, and by more than rounding.
    const float margin = 4 * DEPTH_BIAS * volume->texel_size +
                         1e-4F * (fabsf(casters.nearest) + fabsf(casters.furthest));
    const float depth = casters.furthest - casters.nearest + 2 * margin;
    const seam_vec3 origin = {volume->centre.x, volume->centre.y, casters.nearest - margin};
    return (seam_frame_shadow){
        .light = lighting->shadow_light,
        .map_size = lighting->shadow_desc.shadow_map_size,
        .view = view_along(volume->right, volume->up, volume->forward, origin),
        .projection = seam_mat4_orthographic(volume->extent, volume->extent, 0, depth),
        .normal_offset = NORMAL_OFFSET * volume->texel_size,
        .depth_bias = DEPTH_BIAS * volume->texel_size / depth + ROUNDING_BIAS,
        .kept_light = seam_clamp(lighting->shadow_desc.shadow_kept_light, 0, 1),
    };
}
