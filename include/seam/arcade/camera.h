// Cameras as components.
#ifndef SEAM_ARCADE_CAMERA_H
#define SEAM_ARCADE_CAMERA_H

#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

/// "ArcCamera": orbits a point, by the formula of seam_orbit. Dragging turns it and the wheel
/// zooms. The oldest active one gives the picture. Start from seam_arc_camera_defaults().
typedef struct seam_arc_camera {
    seam_entity target, rest_target; ///< Tracked while `follow` is true, and false.
    bool follow;
    seam_vec3 target_offset;
    seam_vec3 look_at; ///< Rewritten in each step while an entity is tracked.
    float alpha, beta, distance;
    float min_distance, max_distance;
    float min_beta, max_beta;
    bool allow_below_ground; ///< In a file that gives no `maxBeta`, it raises that.
    float fov;

    bool controls_enabled;
    float inertia, wheel_precision, angular_sensibility;
    bool auto_rotate;
    float auto_rotate_speed;

    seam_vec3 momentum; ///< What the next step adds to alpha, beta and distance.
    float idle_seconds; ///< Counted for `auto_rotate`.

    float panning_inertia, speed; ///< Kept for older scenes; they have no effect.
} seam_arc_camera;

SEAM_API extern const seam_type seam_arc_camera_type;
SEAM_API seam_arc_camera seam_arc_camera_defaults(void);

/// Of arccamera.created, .rotated and .zoomed. The deltas count from the last such event.
typedef struct seam_orbit_payload {
    float alpha, beta, radius;
    float delta_alpha, delta_beta, delta_radius;
    seam_vec3 target;
} seam_orbit_payload;

SEAM_API extern const seam_type seam_orbit_payload_type;

SEAM_END_DECLARATIONS

#endif
