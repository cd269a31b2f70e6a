// Cameras, and the way between the world and the picture.
//
// The picture is the view of the camera last activated, or else of the oldest. Functions that only
// look through a camera take a null one to mean that view. Pixels count from its top left corner.
#ifndef SEAM_RENDER_CAMERA_H
#define SEAM_RENDER_CAMERA_H

#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

/// eye = target + distance * (cos alpha * sin beta, cos beta, sin alpha * sin beta).
/// Start from seam_orbit_defaults().
typedef struct seam_orbit {
    seam_vec3 target;
    float alpha;
    float beta;     ///< 0 is overhead. Kept inside (0, pi).
    float distance; ///< Kept above 0.
    float fov;      ///< Vertical.
    float near_distance, far_distance;
} seam_orbit;

/// At the origin, alpha pi / 2, beta pi / 3, distance 15, fov 0.8, seeing from 1 to 10,000.
SEAM_API seam_orbit seam_orbit_defaults(void);

/// NULL is the defaults.
SEAM_API seam_camera seam_camera_create_orbit(seam_renderer *renderer, const seam_orbit *orbit);

SEAM_API bool seam_camera_set_orbit(seam_renderer *renderer, seam_camera camera,
                                    const seam_orbit *orbit);
SEAM_API bool seam_camera_get_orbit(seam_renderer *renderer, seam_camera camera, seam_orbit *orbit);

SEAM_API bool seam_camera_destroy(seam_renderer *renderer, seam_camera camera);
SEAM_API bool seam_camera_activate(seam_renderer *renderer, seam_camera camera);

/// Unit vectors, but for the eye.
typedef struct seam_camera_axes {
    seam_vec3 eye, forward, right, up;
} seam_camera_axes;

SEAM_API bool seam_camera_get_axes(seam_renderer *renderer, seam_camera camera,
                                   seam_camera_axes *axes);

/// Silently returns false for a point that is not in front of the eye, and while the view has no
/// pixels. The pixel may lie outside the picture.
SEAM_API bool seam_camera_world_to_screen(seam_renderer *renderer, seam_camera camera,
                                          seam_vec3 point, seam_vec2 *pixel);

SEAM_END_DECLARATIONS

#endif
