// What the rest of the library needs to know about keys and actions.
#ifndef SEAM_INPUT_INTERNAL_H
#define SEAM_INPUT_INTERNAL_H

#include "base/internal.h"

#include <seam/input/actions.h>

/// Every key's id is below this.
#define SEAM_KEY_IDS (SEAM_KEY_ID_MetaRight + 1)

/// Suggests the code that was meant by one that is unknown.
seam_hint seam_key_suggest(const char *written);

// ---- Bindings. Those that can fail return false and fill `error`. ----

typedef uint16_t seam_control;

/// Controls past the count are zero, so two can be compared by their bytes.
typedef struct seam_bindings {
    bool is_set;
    uint8_t count;
    seam_control controls[SEAM_MAX_BINDINGS];
} seam_bindings;

/// NULL for zero.
const char *seam_control_name(seam_control control);

/// Adds the control that has this name.
bool seam_bindings_add(seam_bindings *bindings, const char *name, seam_error *error);

bool seam_action_name_check(const char *name, seam_error *error);

/// Fails for a name that is no action, and suggests one.
bool seam_actions_refuse(const seam_input *input, const char *name, seam_error *error);

/// The input's own copy of an action's name, which lasts as it does; NULL for no action.
const char *seam_input_own_name(const seam_input *input, const char *action);

// ---- A scene's actions ----

/// Whether an action exists whatever the scene is.
bool seam_input_is_defined(const seam_input *input, const char *action);

/// Also gives every action this dead zone.
void seam_input_clear_scene_actions(seam_input *input, float deadzone);
bool seam_input_set_scene_action(seam_input *input, const char *action, seam_bindings bindings,
                                 seam_error *error);
bool seam_input_set_deadzone(seam_input *input, const char *action, float deadzone,
                             seam_error *error);

// ---- For the UI ----

/// Sees each event before the game does, with the name of the control that it presses, or NULL.
/// An event that it takes, by returning true, is recorded all the same. One that lets go of
/// something reaches the game too.
typedef struct seam_input_filter {
    bool (*take)(void *user, const seam_input_event *event, const char *control);
    void *user;
} seam_input_filter;

void seam_input_set_filter(seam_input *input, seam_input_filter filter);

/// The size of the window. While a recording plays, that of the window in which it was made.
void seam_input_set_window(seam_input *input, seam_vec2 size);
seam_vec2 seam_input_window(const seam_input *input);

/// Does at once what SEAM_INPUT_ACTION does. It is not recorded, since its cause is.
void seam_input_drive(seam_input *input, const char *action, float value);
bool seam_input_is_driven(const seam_input *input, const char *action);

/// Whether the game has shown that it wants an action: its code defined or read it, or its scene
/// bound it.
bool seam_input_is_wanted(const seam_input *input, const char *action);

bool seam_input_is_bound(const seam_input *input, const char *action, const char *control);

/// Whether a control's name is that of a gamepad's button or stick.
bool seam_control_is_of_pad(const char *control);

// ---- For the settings ----

/// Gives an action what the player chose in an earlier run. It need not exist yet.
bool seam_input_restore_choice(seam_input *input, const char *action, seam_bindings bindings,
                               seam_error *error);

/// The name of an action for which the player has chosen anew, with the choice; or NULL. Each
/// change is given once.
const char *seam_input_take_choice(seam_input *input, seam_bindings *bindings);

/// A recording may carry one line of settings, which only the game understands. The first gives
/// that of the one that plays, or NULL. The second copies it into the one that is being made.
const char *seam_input_played_settings(const seam_input *input);
void seam_input_record_settings(seam_input *input, const char *settings);

#endif
