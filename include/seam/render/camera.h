// Cameras, and the way between the world and the frame.
//
// The main view fills the frame. It is that of the camera last activated, or else of the oldest,
// among the enabled ones with no viewport. Every enabled camera with a viewport is drawn over it,
// the last activated on top. Functions that only look through a camera take a null one to mean the
// main view, or without one the topmost. Pixels count from the frame's top left corner.
#ifndef SEAM_RENDER_CAMERA_H
#define SEAM_RENDER_CAMERA_H

#include <seam/render/renderer.h>

SEAM_BEGIN_DECLARATIONS

// ---- Orbit cameras ----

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

/// Makes any camera an orbit camera. Reading the orbit of a free one fails.
SEAM_API bool seam_camera_set_orbit(seam_renderer *renderer, seam_camera camera,
                                    const seam_orbit *orbit);
SEAM_API bool seam_camera_get_orbit(seam_renderer *renderer, seam_camera camera, seam_orbit *orbit);

/// What a nudge adds to an orbit.
typedef struct seam_orbit_nudge {
    float alpha, beta, distance;
    seam_vec3 target;
} seam_orbit_nudge;

SEAM_API bool seam_camera_nudge(seam_renderer *renderer, seam_camera camera,
                                const seam_orbit_nudge *nudge);

/// Holds the orbit within these, now and whenever it changes. A `max` of 0, or NULL, sets no limit.
typedef struct seam_orbit_limits {
    float min_distance, max_distance;
    float min_beta, max_beta;
} seam_orbit_limits;

SEAM_API bool seam_camera_set_orbit_limits(seam_renderer *renderer, seam_camera camera,
                                           const seam_orbit_limits *limits);

// ---- Free cameras ----

/// Start from seam_lens_defaults().
typedef struct seam_lens {
    float fov; ///< Vertical.
    float near_distance, far_distance;
    /// Above 0, the camera is orthographic, and sees this many units from bottom to top.
    float orthographic_height;
} seam_lens;

/// Perspective, with fov 0.8, seeing from 0.1 to 1,000.
SEAM_API seam_lens seam_lens_defaults(void);

/// At the origin and not rotated, it looks along +Z with +X on its left. NULL is the default lens.
SEAM_API seam_camera seam_camera_create_free(seam_renderer *renderer, const seam_lens *lens);

/// These two make any camera a free one. The pose's scale is ignored; `look_at` keeps +Y up.
SEAM_API bool seam_camera_set_pose(seam_renderer *renderer, seam_camera camera,
                                   const seam_transform *pose);
SEAM_API bool seam_camera_look_at(seam_renderer *renderer, seam_camera camera, seam_vec3 eye,
                                  seam_vec3 target);

// ---- Either kind ----

/// An orbit's fov and its near and far distances are those of the lens.
SEAM_API bool seam_camera_set_lens(seam_renderer *renderer, seam_camera camera,
                                   const seam_lens *lens);
SEAM_API bool seam_camera_get_lens(seam_renderer *renderer, seam_camera camera, seam_lens *lens);

SEAM_API bool seam_camera_destroy(seam_renderer *renderer, seam_camera camera);

/// The camera of the main view; null when there is none.
SEAM_API seam_camera seam_camera_main(const seam_renderer *renderer);

/// Also enables it.
SEAM_API bool seam_camera_activate(seam_renderer *renderer, seam_camera camera);
SEAM_API bool seam_camera_set_enabled(seam_renderer *renderer, seam_camera camera, bool enabled);

/// In shares of the frame, from its top left corner.
typedef struct seam_viewport {
    float x, y, width, height;
} seam_viewport;

/// NULL takes the viewport away.
SEAM_API bool seam_camera_set_viewport(seam_renderer *renderer, seam_camera camera,
                                       const seam_viewport *viewport);

SEAM_API bool seam_camera_get_pose(seam_renderer *renderer, seam_camera camera,
                                   seam_transform *pose);

/// Unit vectors, but for the eye.
typedef struct seam_camera_axes {
    seam_vec3 eye, forward, right, up;
} seam_camera_axes;

SEAM_API bool seam_camera_get_axes(seam_renderer *renderer, seam_camera camera,
                                   seam_camera_axes *axes);

// ---- Looking through a camera ----
//
// A miss returns false without a report, and leaves the output alone. Everything misses while the
// view has no pixels.

typedef struct seam_ray {
    seam_vec3 origin, direction;
} seam_ray;

/// Misses a point that is not in front of the eye. The pixel may lie outside the frame.
SEAM_API bool seam_camera_world_to_screen(seam_renderer *renderer, seam_camera camera,
                                          seam_vec3 point, seam_vec2 *pixel);

/// The ray starts level with the eye, and its direction has length 1.
SEAM_API bool seam_camera_screen_to_ray(seam_renderer *renderer, seam_camera camera,
                                        seam_vec2 pixel, seam_ray *ray);

/// The point `distance` along that ray.
SEAM_API bool seam_camera_screen_to_world(seam_renderer *renderer, seam_camera camera,
                                          seam_vec2 pixel, float distance, seam_vec3 *point);

SEAM_END_DECLARATIONS

#endif
