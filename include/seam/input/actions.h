// Named actions, such as "jump", and the controls that are bound to them. docs/input.md lists the
// controls and the usual actions.
//
// An action has the bindings that the player chose, or else those of the scene's InputMap, or else
// those that it was defined with.
#ifndef SEAM_INPUT_ACTIONS_H
#define SEAM_INPUT_ACTIONS_H

#include <seam/input.h>

SEAM_BEGIN_DECLARATIONS

#define SEAM_MAX_ACTIONS 128
/// In bytes. A name has no spaces, no control characters and no `#`.
#define SEAM_MAX_ACTION_NAME 47
#define SEAM_MAX_BINDINGS 8
#define SEAM_DEFAULT_DEADZONE 0.15F

// ---- Reading the current step. A NULL input reads as untouched. ----

typedef struct seam_action_state {
    bool held;     ///< One of its controls is down as the step begins.
    bool pressed;  ///< It began since the last step, even if it is over again.
    bool released; ///< It ended since the last step, even if it has begun again.
    /// From 0 to 1: a key or a button gives 1, also for a tap between two steps, and a stick how
    /// far it is pushed past the dead zone, counted from its centre.
    float value;
} seam_action_state;

/// By the keyboard, the mouse and the first gamepad. The first name that is no action gets a
/// warning.
SEAM_API seam_action_state seam_input_action(const seam_input *input, const char *action);

/// Four actions as a push to the right and up, no longer than 1. A stick's dead zone is round here.
SEAM_API seam_vec2 seam_input_vector(const seam_input *input, const char *left, const char *right,
                                     const char *down, const char *up);

/// The name of the first control that went down since the last step, for a menu that rebinds; or
/// NULL. A stick counts once it is pushed halfway. The text is static.
SEAM_API const char *seam_input_pressed_control(const seam_input *input);

/// Narrows a reading to some of an action's controls. The zero value leaves out none.
typedef struct seam_action_filter {
    uint32_t pad;
    bool no_keys;    ///< Leaves out the keyboard and the mouse.
    bool no_buttons; ///< Leaves out the pad's buttons.
    bool no_sticks;  ///< Leaves out its sticks, and what SEAM_INPUT_ACTION has set.
    bool has_deadzone;
    float deadzone; ///< In place of the action's own.
    /// Actions whose controls are left out.
    const char *const *except;
    uint32_t except_count;
} seam_action_filter;

/// `pressed` and `released` are here those of any one key or button, whatever the others do. A name
/// that is no action reads as untouched, with no warning.
SEAM_API seam_action_state seam_input_filter_action(const seam_input *input, const char *action,
                                                    const seam_action_filter *filter);

/// As seam_input_vector, for left, right, down and up in that order, but each part is from -1 to 1
/// whatever the other is. `filter` may be NULL.
SEAM_API seam_vec2 seam_input_filter_axes(const seam_input *input, const char *const *actions,
                                          const seam_action_filter *filter);

// ---- Bindings ----
// Those that can fail log the cause, keep it for seam_input_error, and change nothing. All are safe
// in a listener, and in any system that is not parallel. Text that they give lasts as the input
// does.

/// The name of each action in turn, and NULL past the last.
SEAM_API const char *seam_input_action_name(const seam_input *input, uint32_t index);

/// The name of each control that is bound to an action, and NULL past the last.
SEAM_API const char *seam_input_binding(const seam_input *input, const char *action,
                                        uint32_t index);

/// The first of those that is a pad's, or the first that is not; NULL for none.
SEAM_API const char *seam_input_control_for(const seam_input *input, const char *action,
                                            bool of_pad);

typedef struct seam_words {
    char text[2 * SEAM_MAX_ACTION_NAME + 2];
} seam_words;

/// The name of an action or a control as a player would read it: "Move left", or "W" for KeyW.
SEAM_API seam_words seam_name_in_words(const char *name);

/// Adds an action, or gives one of the usual ones other controls.
SEAM_API bool seam_input_define_action(seam_input *input, const char *action,
                                       const char *const *controls, uint32_t count);

/// Gives an action that exists the controls that the player chose.
SEAM_API bool seam_input_rebind(seam_input *input, const char *action, const char *const *controls,
                                uint32_t count);

/// Forgets what the player chose for an action, or with NULL for all.
SEAM_API bool seam_input_reset_bindings(seam_input *input, const char *action);

// ---- Events ----

/// Of input.actionPressed and input.actionReleased.
typedef struct seam_action_name_payload {
    const char *action;
} seam_action_name_payload;

SEAM_API extern const seam_type seam_action_name_payload_type;

SEAM_END_DECLARATIONS

#endif
