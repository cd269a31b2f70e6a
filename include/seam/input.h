// Keyboard and pointer, as the fixed step sees them.
//
// A host pushes events whenever they happen. They wait until the next step begins, so each is seen
// by exactly one step however frames and steps line up, and a recording replays exactly.
#ifndef SEAM_INPUT_H
#define SEAM_INPUT_H

#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

/// A physical key, looked up by its W3C code, such as "KeyW", "ArrowUp" or "Space". Zero is null.
/// The id is the key's usage id on the keyboard page of the USB HID tables.
typedef struct seam_key {
    uint32_t id;
} seam_key;

/// The key with this code, or null.
SEAM_API seam_key seam_key_find(const char *code);

/// The static text of a key's code, or NULL when it has none.
SEAM_API const char *seam_key_code(seam_key key);

typedef enum seam_button {
    SEAM_BUTTON_LEFT,
    SEAM_BUTTON_MIDDLE,
    SEAM_BUTTON_RIGHT,
} seam_button;

typedef enum seam_input_kind {
    SEAM_INPUT_KEY_DOWN,
    SEAM_INPUT_KEY_UP,
    SEAM_INPUT_BUTTON_DOWN,
    SEAM_INPUT_BUTTON_UP,
    SEAM_INPUT_POINTER_MOVE,
    SEAM_INPUT_WHEEL,
    SEAM_INPUT_FOCUS_LOST, ///< Releases every key and button.
} seam_input_kind;

typedef struct seam_input_event {
    seam_input_kind kind;
    seam_key key;
    seam_button button;
    seam_vec2 position; ///< Of the pointer after a move, in window units from the top left.
    seam_vec2 motion;   ///< Of the pointer in a move.
    float wheel;        ///< In notches; positive is away from the user.
} seam_input_event;

SEAM_END_DECLARATIONS

#endif
