// The input port's state, shared by the files of this folder.
#ifndef SEAM_INPUT_PORT_H
#define SEAM_INPUT_PORT_H

#include "input/controls.h"
#include "input/recording.h"

#include <stdatomic.h>

/// A name keeps its record, so an action that a level lacks has the player's bindings in the next.
typedef struct action_record {
    char name[SEAM_MAX_ACTION_NAME + 1];
    /// The action exists while either of these is set.
    seam_bindings defined, of_scene;
    seam_bindings of_player;
    seam_bindings replayed; ///< Takes the place of the player's while a recording has the controls.
    seam_bindings kept;     ///< Of those two, what the recording that is being made last noted.
    seam_bindings stored;   ///< Of the player's, what the settings were last told.
    float deadzone;

    seam_switch state;
    seam_switch driven; ///< By SEAM_INPUT_ACTION, as is the value.
    float driven_value;
    atomic_bool is_wanted; ///< Code has defined it, or read it with no filter.
} action_record;

struct seam_input {
    seam_context context;
    seam_error error;
    seam_input_state state;
    uint64_t step; ///< The number of the next one.
    bool wants_lock;
    atomic_bool has_warned_of_key, has_warned_of_action; ///< Parallel systems read too.
    seam_recording queue;
    seam_input_filter filter;
    seam_vec2 window;

    action_record actions[SEAM_MAX_ACTIONS];
    uint32_t action_count;
    float deadzone; ///< Of an action that is added.
    seam_control pressed_control;

    seam_recording playback;
    uint64_t playback_start;
    uint32_t played;
    /// Until the player acts again, since what a recording has left down may stay down.
    bool is_replaying;
    seam_vec2 played_window; ///< Zero until the recording says.

    seam_recording kept;
    uint64_t kept_start;
    seam_vec2 kept_window;
    bool is_recording;
    bool lost_an_event;
};

/// Logs the failure that is in `input->error`. Returns false.
bool seam_input_report(seam_input *input);

// ---- bindings.c ----

void seam_actions_define_usual(seam_input *input);

/// NULL unless the action exists.
const action_record *seam_actions_find(const seam_input *input, const char *name);

/// The record of a name, which is added if need be. On failure fills `error` and returns NULL.
action_record *seam_actions_take(seam_input *input, const char *name, seam_error *error);

/// What the player, or the recording in the player's place, has chosen.
const seam_bindings *seam_action_choice(const seam_input *input, const action_record *action);

/// Those that count now.
const seam_bindings *seam_action_bindings(const seam_input *input, const action_record *action);

// ---- actions.c ----

/// Forgets what happened, and takes in any bindings that have changed.
void seam_actions_begin_step(seam_input *input);

/// Follows an event that the state has taken in, and announces what began or ended by it.
void seam_actions_follow(seam_input *input, const seam_input_event *event);

#endif
