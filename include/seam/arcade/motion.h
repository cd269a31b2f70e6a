// Components that move their entity.
#ifndef SEAM_ARCADE_MOTION_H
#define SEAM_ARCADE_MOTION_H

#include <seam/ecs.h>

SEAM_BEGIN_DECLARATIONS

/// "KeyboardMover": WASD and the arrows walk the entity over XZ, as seen from the oldest ArcCamera.
typedef struct seam_keyboard_mover {
    float speed;
    bool face_motion;
} seam_keyboard_mover;

SEAM_API extern const seam_type seam_keyboard_mover_type;

/// Of animation.speed.set.
typedef struct seam_speed_payload {
    float speed;
} seam_speed_payload;

SEAM_API extern const seam_type seam_speed_payload_type;

SEAM_END_DECLARATIONS

#endif
