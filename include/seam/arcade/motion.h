// Components that move their entity.
#ifndef SEAM_ARCADE_MOTION_H
#define SEAM_ARCADE_MOTION_H

#include <seam/arcade/model.h>

SEAM_BEGIN_DECLARATIONS

/// "KeyboardMover": WASD and the arrows walk the entity over XZ, as seen from the camera.
typedef struct seam_keyboard_mover {
    float speed;
    bool face_motion;
    bool is_walking;
} seam_keyboard_mover;

SEAM_API extern const seam_type seam_keyboard_mover_type;

/// "Spin".
typedef struct seam_spin {
    float speed; ///< In radians a second.
    seam_vec3 axis;
} seam_spin;

SEAM_API extern const seam_type seam_spin_type;

/// "Movement": walks along the last input.movement.vector, falls and jumps.
typedef struct seam_movement {
    float speed, rotation_speed;
    float jump_force, gravity, max_fall_speed;
    float ground_y;
    bool has_ground_y;
    float feet_offset;
    bool face_motion;
    seam_vec3 position; ///< Only for files, where it places an entity that nothing else does.

    seam_vec2 vector; ///< Along X and Z, and no longer than 1.
    float vertical_speed;
    bool is_moving, is_grounded, wants_jump;
} seam_movement;

SEAM_API extern const seam_type seam_movement_type;

/// "Jump": a scripted arc. It is the payload of jump.started.
typedef struct seam_jump {
    const char *key;
    float height, duration, hang;

    bool is_airborne;
    float seconds, lift;
} seam_jump;

SEAM_API extern const seam_type seam_jump_type;

typedef enum seam_input_source {
    SEAM_SOURCE_KEYBOARD,
    SEAM_SOURCE_GAMEPAD,
} seam_input_source;

/// "PlayerInput": turns keys and a pad into actions, and steers the entity's Movement.
typedef struct seam_player_input {
    bool enabled;
    int32_t gamepad_index;
    float deadzone;
    /// From actions to lists of codes and of buttons. An action that is left out keeps its own.
    seam_map key_bindings, gamepad_bindings;

    seam_input_source source;
    seam_vec2 move;    ///< Right and forward.
    seam_vec2 heading; ///< That along X and Z.
    int32_t held;      ///< A bit for each action.
} seam_player_input;

SEAM_API extern const seam_type seam_player_input_type;

// ---- Payloads ----

/// Of input.movement.vector and playerInput.moveChanged.
typedef struct seam_move_payload {
    float x, z;
} seam_move_payload;

/// Of playerInput.actionPressed, .actionReleased and .sourceChanged.
typedef struct seam_action_payload {
    const char *action;
    seam_input_source source;
} seam_action_payload;

/// Of movement.grounded.changed.
typedef struct seam_grounded_payload {
    bool is_grounded;
} seam_grounded_payload;

/// Of playerInput.setEnabled and lineofsight.debugrays.set.
typedef struct seam_enabled_payload {
    bool enabled;
} seam_enabled_payload;

SEAM_API extern const seam_type seam_move_payload_type;
SEAM_API extern const seam_type seam_action_payload_type;
SEAM_API extern const seam_type seam_grounded_payload_type;
SEAM_API extern const seam_type seam_enabled_payload_type;

SEAM_END_DECLARATIONS

#endif
