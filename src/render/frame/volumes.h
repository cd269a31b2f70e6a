// The space that the camera sees and the space that the shadow map covers, and their matrices.
#ifndef SEAM_RENDER_FRAME_VOLUMES_H
#define SEAM_RENDER_FRAME_VOLUMES_H

#include "render/objects/cameras.h"
#include "render/objects/lights.h"

/// A symmetric frustum or box. A side plane is given by its unit normal, x across the view and y
/// along it, and by its distance from the eye in z.
typedef struct seam_view_volume {
    seam_camera_axes axes;
    seam_vec3 side, top;
    float near_distance, far_distance;
    float pixel_size, pixel_growth; ///< In world units: at the eye, and for each unit of depth.
} seam_view_volume;

/// A square column along the light's rays, without ends.
typedef struct seam_shadow_volume {
    seam_vec3 right, up, forward;
    seam_vec2 centre; ///< Along `right` and `up`.
    float extent;     ///< 0 when there is no shadow.
    float texel_size;
} seam_shadow_volume;

/// All that decides which meshes are drawn and how finely. It has no padding.
typedef struct seam_volumes {
    seam_view_volume view;
    seam_shadow_volume shadow;
} seam_volumes;

/// The nearest and furthest that casters reach along the light's rays.
typedef struct seam_depth_range {
    float nearest, furthest;
} seam_depth_range;

seam_view_volume seam_view_volume_make(const seam_view *view, uint32_t width, uint32_t height,
                                       seam_frame_camera *camera);

/// Fills the room that is left with the point and spot lights that matter most to a view.
void seam_lights_add_local(const seam_renderer *renderer, const seam_view_volume *view,
                           seam_lighting *lighting);

seam_shadow_volume seam_shadow_volume_make(const seam_lighting *lighting, const seam_view *view);

/// Everything about the frame's shadow but its batches.
seam_frame_shadow seam_shadow_volume_project(const seam_shadow_volume *volume,
                                             const seam_lighting *lighting,
                                             seam_depth_range casters);

#endif
