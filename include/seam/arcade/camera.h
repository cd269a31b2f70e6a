// Cameras as components.
#ifndef SEAM_ARCADE_CAMERA_H
#define SEAM_ARCADE_CAMERA_H

#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

/// "ArcCamera": orbits a point, by the formula of seam_orbit. Dragging turns it and the wheel
/// zooms. The oldest active one is shown. Start from seam_arc_camera_defaults().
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

    /// While it follows an entity, the whole orbit shrinks towards `pivot` by the share `pull`, so
    /// that no wall comes between them.
    bool collide;
    seam_vec3 pivot;
    float pull;
    float rise; ///< The share of `beta` that it gives up, where there is no room behind.
    /// The size, along X and Z, of an area around `look_at` that `fov` widens to show.
    seam_vec2 keep_in_view;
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

/// "CameraFollow": eases the point that the oldest ArcCamera looks at.
typedef struct seam_camera_follow {
    seam_entity target;
    float smoothing;
    seam_vec3 offset;
    seam_vec3 point; ///< Where it has got to, and the payload of cameraFollow.targetChanged.
    bool has_point;
} seam_camera_follow;

SEAM_API extern const seam_type seam_camera_follow_type;
SEAM_API extern const seam_type seam_follow_payload_type; ///< A seam_vec3.

/// "ShooterCamera": holds the oldest ArcCamera in one view of its target.
typedef struct seam_shooter_camera {
    seam_entity target;
    float alpha, beta, distance, height_offset, fov;
    bool lock_controls;
} seam_shooter_camera;

SEAM_API extern const seam_type seam_shooter_camera_type;

typedef struct seam_walk_bounds {
    float min_x, max_x, min_z, max_z;
} seam_walk_bounds;

/// Of firstpersoncamera.goto and .arrived.
typedef struct seam_place_payload {
    float x, z, yaw;
    bool has_yaw;
    bool cancelled;
} seam_place_payload;

SEAM_API extern const seam_type seam_place_payload_type;

/// "FirstPersonCamera": walks its entity's Transform at eye height. The oldest active one is shown,
/// ahead of any ArcCamera.
typedef struct seam_first_person_camera {
    seam_vec2 position; ///< X and Z. With `yaw`, where an entity that has no Transform starts.
    float yaw, eye_height;
    float move_speed, turn_speed;
    float fov, near_distance, far_distance;
    seam_walk_bounds bounds;
    bool has_bounds;
    bool collide;
    float radius;
    float approach_duration;
    const char *persist_key;
    bool mouse_look;
    float mouse_sensitivity, pitch;

    seam_place_payload from, to;
    float approach_seconds;
    bool is_approaching;
} seam_first_person_camera;

SEAM_API extern const seam_type seam_first_person_camera_type;

/// Turns right and forward on a stick or on keys into a direction along the ground, of the same
/// length: forward is up the screen. Every ready mover steers by it. It follows the camera that is
/// drawn, whether that is a component or one that the game made; with none, forward is -Z.
SEAM_API seam_vec3 seam_world_heading(seam_world *world, float right, float forward);

/// Takes such a heading to the ground of one entity. That of a flat one is the canvas, whose right
/// is +X and whose forward is up, wherever a 3D camera looks.
SEAM_API seam_vec3 seam_entity_heading(seam_world *world, seam_entity entity, seam_vec3 heading);

SEAM_END_DECLARATIONS

#endif
