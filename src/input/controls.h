// Keys, buttons and the directions of sticks, as one kind of thing that an action can be bound to.
#ifndef SEAM_INPUT_CONTROLS_H
#define SEAM_INPUT_CONTROLS_H

#include "input/state.h"

/// A key's control is its id, and these follow. Zero is none.
enum {
    SEAM_FIRST_MOUSE_CONTROL = SEAM_KEY_IDS,
    SEAM_FIRST_PAD_CONTROL = SEAM_FIRST_MOUSE_CONTROL + SEAM_BUTTONS,
    /// Two for each axis, of which the negative is the first.
    SEAM_FIRST_STICK_CONTROL = SEAM_FIRST_PAD_CONTROL + SEAM_PAD_BUTTONS,
    SEAM_CONTROLS = SEAM_FIRST_STICK_CONTROL + 2 * SEAM_PAD_AXES,
};

/// For a control that is no stick. `pad` is below SEAM_MAX_PADS.
seam_switch seam_control_switch(const seam_input_state *state, uint32_t pad, seam_control control);

/// How far a stick is pushed that way, from 0 to 1.
float seam_control_push(const seam_input_state *state, uint32_t pad, seam_control control);

/// The control that an event is about to press, or zero.
seam_control seam_control_pressed_by(const seam_input_state *state, const seam_input_event *event);

#endif
