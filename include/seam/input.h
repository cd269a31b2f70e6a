// Keyboard, pointer, fingers and gamepads, as the fixed step sees them.
//
// A host pushes events whenever they happen. They wait until the next step begins, so each is seen
// by exactly one step however frames and steps line up, and a recording replays exactly.
// docs/input.md describes recordings.
#ifndef SEAM_INPUT_H
#define SEAM_INPUT_H

#include <seam/events.h>
#include <seam/files.h>
#include <seam/input/keys.h>
#include <seam/math.h>

SEAM_BEGIN_DECLARATIONS

/// The newest version of the recording format. One that needs nothing of it is written as 1.
#define SEAM_RECORDING_VERSION 2

#define SEAM_MAX_PADS 8
#define SEAM_MAX_FINGERS 10

typedef enum seam_button {
    SEAM_BUTTON_LEFT,
    SEAM_BUTTON_MIDDLE,
    SEAM_BUTTON_RIGHT,
    SEAM_BUTTONS,
} seam_button;

/// Numbered as in the W3C standard layout.
typedef enum seam_pad_button {
    SEAM_PAD_SOUTH,
    SEAM_PAD_EAST,
    SEAM_PAD_WEST,
    SEAM_PAD_NORTH,
    SEAM_PAD_LEFT_SHOULDER,
    SEAM_PAD_RIGHT_SHOULDER,
    SEAM_PAD_LEFT_TRIGGER,
    SEAM_PAD_RIGHT_TRIGGER,
    SEAM_PAD_BACK,
    SEAM_PAD_START,
    SEAM_PAD_LEFT_STICK,
    SEAM_PAD_RIGHT_STICK,
    SEAM_PAD_UP,
    SEAM_PAD_DOWN,
    SEAM_PAD_LEFT,
    SEAM_PAD_RIGHT,
    SEAM_PAD_HOME,
    SEAM_PAD_BUTTONS,
} seam_pad_button;

/// Each runs from -1 to 1, to the right and down.
typedef enum seam_pad_axis {
    SEAM_PAD_LEFT_X,
    SEAM_PAD_LEFT_Y,
    SEAM_PAD_RIGHT_X,
    SEAM_PAD_RIGHT_Y,
    SEAM_PAD_AXES,
} seam_pad_axis;

// ---- What a host pushes ----

typedef enum seam_input_kind {
    SEAM_INPUT_KEY_DOWN,
    SEAM_INPUT_KEY_UP,
    SEAM_INPUT_BUTTON_DOWN,
    SEAM_INPUT_BUTTON_UP,
    SEAM_INPUT_POINTER_MOVE,
    SEAM_INPUT_WHEEL,
    SEAM_INPUT_FOCUS_LOST, ///< Releases all but the gamepads.
    SEAM_INPUT_TEXT,       ///< One typed character.
    SEAM_INPUT_POINTER_LOCKED,
    SEAM_INPUT_POINTER_UNLOCKED,
    SEAM_INPUT_PAD_CONNECTED,
    SEAM_INPUT_PAD_DISCONNECTED, ///< Releases its buttons and centres its sticks.
    SEAM_INPUT_PAD_DOWN,
    SEAM_INPUT_PAD_UP,
    SEAM_INPUT_PAD_AXIS,
    /// Holds an action at a value from 0 to 1 until the next such event, as a control on the screen
    /// does. See <seam/input/actions.h>.
    SEAM_INPUT_ACTION,
    /// A host reports a finger only as such. The port makes the first one the pointer too.
    SEAM_INPUT_TOUCH_DOWN,
    SEAM_INPUT_TOUCH_MOVE,
    SEAM_INPUT_TOUCH_UP,
    SEAM_INPUT_TOUCH_CANCEL, ///< The system took the finger, as for a gesture of its own.
    /// For recordings: the window that the events after it happened in had the size `position`.
    SEAM_INPUT_WINDOW,
} seam_input_kind;

typedef struct seam_input_event {
    seam_input_kind kind;
    seam_key key;
    seam_button button;
    seam_vec2 position; ///< Of the pointer or a finger, in window units from the top left.
    seam_vec2 motion;   ///< Of the pointer in a move.
    float wheel;        ///< In notches; positive is away from the user.
    uint32_t character; ///< A Unicode code point.
    uint32_t pad;       ///< Below SEAM_MAX_PADS.
    seam_pad_button pad_button;
    seam_pad_axis pad_axis;
    float axis_value;   ///< Of an axis, or of an action.
    const char *action; ///< It need last only for the push.
    uint32_t finger;    ///< Below SEAM_MAX_FINGERS. A new one gets the lowest number that is free.
} seam_input_event;

// ---- The port ----

typedef struct seam_input seam_input;

typedef struct seam_input_desc {
    seam_context context;
    seam_bus *bus; ///< Borrowed; gets the events listed at the end. May be NULL.
} seam_input_desc;

SEAM_API seam_input *seam_input_create(const seam_input_desc *desc, seam_error *error);
SEAM_API void seam_input_destroy(seam_input *input);

/// The last failure; valid while the input lives.
SEAM_API const seam_error *seam_input_error(const seam_input *input);

/// Queues an event for the next step. One that makes no sense, such as a key with no code or a
/// position that is not finite, is dropped, and so is any while a recording plays. Returns whether
/// it was queued.
SEAM_API bool seam_input_push(seam_input *input, const seam_input_event *event);

/// Applies what is queued, and announces it on the bus. A game calls this as each step begins.
SEAM_API void seam_input_begin_step(seam_input *input);

// ---- Reading the current step. A NULL input reads as untouched. ----

typedef struct seam_switch {
    bool held;     ///< It is down as the step begins.
    bool pressed;  ///< It went down since the last step, even if it is up again.
    bool released; ///< It went up since the last step, even if it is down again.
} seam_switch;

typedef struct seam_pointer {
    seam_vec2 position; ///< In window units from the top left.
    seam_vec2 motion;   ///< Since the last step.
    seam_vec2 drag;     ///< The part of `motion` made with the left button down.
    float wheel;        ///< Notches since the last step; positive is away from the user.
    bool locked;
    seam_switch buttons[SEAM_BUTTONS];
} seam_pointer;

typedef struct seam_pad {
    bool connected;
    seam_switch buttons[SEAM_PAD_BUTTONS];
    float axes[SEAM_PAD_AXES];
} seam_pad;

/// A finger on a touch screen. It keeps its number until it is lifted, and its places after that.
typedef struct seam_finger {
    seam_switch contact;
    seam_vec2 position; ///< In window units from the top left.
    seam_vec2 start;    ///< Where it went down.
    seam_vec2 motion;   ///< Since the last step.
    bool cancelled;     ///< It was released without being lifted, so it is no tap.
} seam_finger;

SEAM_API seam_switch seam_input_key(const seam_input *input, seam_key key);

/// Whether the key counts as down for this step. A tap between two steps does.
SEAM_API bool seam_input_key_is_down(const seam_input *input, seam_key key);

/// For a code that is only known as text: whether its key counts as down, and whether it went down
/// since the last step. The first code that names no key gets a warning.
SEAM_API bool seam_input_is_down(const seam_input *input, const char *code);
SEAM_API bool seam_input_was_pressed(const seam_input *input, const char *code);

/// These four never return NULL, and are valid until the next step.
SEAM_API const seam_pointer *seam_input_pointer(const seam_input *input);
SEAM_API const seam_pad *seam_input_pad(const seam_input *input, uint32_t index);
SEAM_API const seam_finger *seam_input_finger(const seam_input *input, uint32_t finger);
/// What was typed since the last step, in UTF-8.
SEAM_API const char *seam_input_text(const seam_input *input);

/// Asks the host to hide the cursor and report only its motion, as mouse look needs.
SEAM_API void seam_input_request_lock(seam_input *input, bool locked);
SEAM_API bool seam_input_wants_lock(const seam_input *input);

// ---- Recordings ----

/// Plays a recording, whose step 0 is the next step. `origin` is the name that errors give it. A
/// recording with a mistake changes nothing. `seed` (may be NULL) gets its seed, or 0 for none.
SEAM_API bool seam_input_play(seam_input *input, const char *origin, const char *text, size_t size,
                              uint64_t *seed);

/// Whether a recording has events left.
SEAM_API bool seam_input_is_playing(const seam_input *input);

/// Keeps each event from the next step on, which is the recording's step 0. `seed` is the world's.
SEAM_API void seam_input_start_recording(seam_input *input, uint64_t seed);

/// The text of what was kept so far, which the caller frees with the input's allocator. Fails when
/// nothing is being recorded, or when memory ran out at any time.
SEAM_API bool seam_input_write_recording(seam_input *input, seam_bytes *text);

// ---- Events ----

/// Of keyboard.keydown and keyboard.keyup.
typedef struct seam_key_payload {
    const char *code;
} seam_key_payload;

/// Of mouse.move.
typedef struct seam_motion_payload {
    float dx, dy;
} seam_motion_payload;

/// Of mouse.down and mouse.up: a seam_button.
typedef struct seam_button_payload {
    int32_t button;
} seam_button_payload;

/// Of mouse.lockchanged.
typedef struct seam_lock_payload {
    bool locked;
} seam_lock_payload;

/// Of gamepad.connected and gamepad.disconnected.
typedef struct seam_pad_payload {
    int32_t index;
} seam_pad_payload;

SEAM_API extern const seam_type seam_key_payload_type;
SEAM_API extern const seam_type seam_motion_payload_type;
SEAM_API extern const seam_type seam_button_payload_type;
SEAM_API extern const seam_type seam_lock_payload_type;
SEAM_API extern const seam_type seam_pad_payload_type;

SEAM_END_DECLARATIONS

#endif
