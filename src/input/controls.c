#include "input/controls.h"

#include <math.h>

/// Far enough that a stick at rest, or one that is pushed another way, is not taken for pressed.
static const float PRESSING_PUSH = 0.5F;

static const char *const names[] = {
    "MouseLeft",       "MouseMiddle",    "MouseRight",      "PadSouth",         "PadEast",
    "PadWest",         "PadNorth",       "PadLeftShoulder", "PadRightShoulder", "PadLeftTrigger",
    "PadRightTrigger", "PadBack",        "PadStart",        "PadLeftStick",     "PadRightStick",
    "PadUp",           "PadDown",        "PadLeft",         "PadRight",         "PadHome",
    "LeftStickLeft",   "LeftStickRight", "LeftStickUp",     "LeftStickDown",    "RightStickLeft",
    "RightStickRight", "RightStickUp",   "RightStickDown",
};
_Static_assert(SEAM_FIRST_MOUSE_CONTROL + SEAM_COUNT(names) == SEAM_CONTROLS, "each has a name");

// ---- Names ----

const char *seam_control_name(seam_control control)
{
    return control < SEAM_FIRST_MOUSE_CONTROL ? seam_key_code((seam_key){control})
                                              : names[control - SEAM_FIRST_MOUSE_CONTROL];
}

static seam_hint suggest(const char *written)
{
    seam_suggestion suggestion = {.written = written};
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        seam_suggestion_consider(&suggestion, names[i]);
    }
    return suggestion.best != NULL ? seam_suggestion_hint(&suggestion) : seam_key_suggest(written);
}

static seam_control find(const char *name)
{
    for (uint32_t i = 0; i < SEAM_COUNT(names); i++) {
        if (seam_same_name(names[i], name)) {
            return (seam_control)(SEAM_FIRST_MOUSE_CONTROL + i);
        }
    }
    return (seam_control)seam_key_find(name).id;
}

bool seam_control_is_of_pad(const char *control)
{
    return find(control) >= SEAM_FIRST_PAD_CONTROL;
}

bool seam_bindings_add(seam_bindings *bindings, const char *name, seam_error *error)
{
    name = name != NULL ? name : "";
    const seam_control control = find(name);
    if (control == 0) {
        return seam_error_set(error, SEAM_ERROR_ARGUMENT, "no control is named \"%.60s\"%s", name,
                              suggest(name).text);
    }
    if (bindings->count == SEAM_MAX_BINDINGS) {
        return seam_error_set(error, SEAM_ERROR_LIMIT, "an action has at most %d controls",
                              SEAM_MAX_BINDINGS);
    }
    bindings->controls[bindings->count++] = control;
    return true;
}

// ---- Their state ----

seam_switch seam_control_switch(const seam_input_state *state, uint32_t pad, seam_control control)
{
    if (control < SEAM_FIRST_MOUSE_CONTROL) {
        return state->keys[control];
    }
    return control < SEAM_FIRST_PAD_CONTROL
               ? state->pointer.buttons[control - SEAM_FIRST_MOUSE_CONTROL]
               : state->pads[pad].buttons[control - SEAM_FIRST_PAD_CONTROL];
}

float seam_control_push(const seam_input_state *state, uint32_t pad, seam_control control)
{
    const uint32_t way = control - SEAM_FIRST_STICK_CONTROL;
    const float axis = state->pads[pad].axes[way / 2];
    const float push = way % 2 == 0 ? -axis : axis;
    return push > 0 ? push : 0;
}

static seam_control stick_pressed_by(const seam_input_state *state, const seam_input_event *event)
{
    const seam_control control =
        (seam_control)(SEAM_FIRST_STICK_CONTROL + 2 * event->pad_axis + (event->axis_value > 0));
    const bool crosses = fabsf(event->axis_value) >= PRESSING_PUSH &&
                         seam_control_push(state, event->pad, control) < PRESSING_PUSH;
    return crosses ? control : 0;
}

seam_control seam_control_pressed_by(const seam_input_state *state, const seam_input_event *event)
{
    switch (event->kind) {
    case SEAM_INPUT_KEY_DOWN:
        return (seam_control)event->key.id;
    case SEAM_INPUT_BUTTON_DOWN:
        return (seam_control)(SEAM_FIRST_MOUSE_CONTROL + event->button);
    case SEAM_INPUT_PAD_DOWN:
        return (seam_control)(SEAM_FIRST_PAD_CONTROL + event->pad_button);
    case SEAM_INPUT_PAD_AXIS:
        return stick_pressed_by(state, event);
    default:
        return 0;
    }
}
