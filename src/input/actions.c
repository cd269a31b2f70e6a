// What each action is doing, by its controls.
#include "input/port.h"

#include <math.h>

static const seam_action_filter no_filter = {0};

/// An action's controls, taken together.
typedef struct reading {
    seam_switch switches; ///< Its keys and buttons.
    float push;           ///< The furthest of its sticks, before the dead zone.
    float deadzone;
    seam_switch driven;
    float driven_value;
} reading;

static bool is_left_out(const seam_input *input, const seam_action_filter *filter,
                        seam_control control)
{
    for (uint32_t i = 0; i < filter->except_count; i++) {
        if (seam_input_is_bound(input, filter->except[i], seam_control_name(control))) {
            return true;
        }
    }
    if (control < SEAM_FIRST_PAD_CONTROL) {
        return filter->no_keys;
    }
    return filter->pad >= SEAM_MAX_PADS ||
           (control < SEAM_FIRST_STICK_CONTROL ? filter->no_buttons : filter->no_sticks);
}

static seam_switch either(seam_switch a, seam_switch b)
{
    return (seam_switch){a.held || b.held, a.pressed || b.pressed, a.released || b.released};
}

/// `action` may be NULL.
static reading read_action(const seam_input *input, const action_record *action,
                           const seam_action_filter *filter)
{
    if (action == NULL) {
        return (reading){0};
    }
    reading all = {.deadzone = filter->has_deadzone ? filter->deadzone : action->deadzone};
    const seam_bindings *bindings = seam_action_bindings(input, action);
    for (uint32_t i = 0; i < bindings->count; i++) {
        const seam_control control = bindings->controls[i];
        if (is_left_out(input, filter, control)) {
            continue;
        }
        if (control < SEAM_FIRST_STICK_CONTROL) {
            all.switches =
                either(all.switches, seam_control_switch(&input->state, filter->pad, control));
        } else {
            all.push = fmaxf(all.push, seam_control_push(&input->state, filter->pad, control));
        }
    }
    // The screen's controls are the first player's.
    if (!filter->no_sticks && filter->pad == 0) {
        all.driven = action->driven;
        all.driven_value = action->driven_value;
    }
    return all;
}

/// By all but its sticks.
static float pressure_of(const reading *action)
{
    const bool was_tapped = action->driven.pressed && !action->driven.held;
    return action->switches.held || action->switches.pressed || was_tapped ? 1
                                                                           : action->driven_value;
}

static seam_action_state state_of(reading action)
{
    const float push = action.push > action.deadzone ? action.push : 0;
    const seam_switch all = either(action.switches, action.driven);
    return (seam_action_state){all.held || push > 0, all.pressed, all.released,
                               fmaxf(pressure_of(&action), push)};
}

// ---- Each step ----

static const seam_field payload_fields[] = {
    {SEAM_FIELD(seam_action_name_payload, action, "action", SEAM_KIND_STRING),
     .help = "The action's name"},
};
const seam_type seam_action_name_payload_type = {
    SEAM_TYPE(seam_action_name_payload, "ActionName", payload_fields)};

static void settle(seam_input *input)
{
    for (uint32_t i = 0; i < input->action_count; i++) {
        action_record *action = &input->actions[i];
        const bool is_held = state_of(read_action(input, action, &no_filter)).held;
        if (seam_switch_flip(&action->state, is_held)) {
            seam_input_state_announce(&input->state,
                                      is_held ? SEAM_NEWS_ACTION_DOWN : SEAM_NEWS_ACTION_UP,
                                      &(seam_action_name_payload){action->name});
        }
    }
}

void seam_actions_begin_step(seam_input *input)
{
    for (uint32_t i = 0; i < input->action_count; i++) {
        action_record *action = &input->actions[i];
        action->state = (seam_switch){.held = action->state.held};
        action->driven = (seam_switch){.held = action->driven.held};
    }
    settle(input);
}

void seam_actions_follow(seam_input *input, const seam_input_event *event)
{
    if (event->kind == SEAM_INPUT_POINTER_MOVE || event->kind == SEAM_INPUT_TOUCH_MOVE) {
        return; // There may be hundreds in a step, and none is a control.
    }
    const bool drives = event->kind == SEAM_INPUT_ACTION;
    for (uint32_t i = 0; i < input->action_count; i++) {
        action_record *action = &input->actions[i];
        if (drives ? action->name == event->action : event->kind == SEAM_INPUT_FOCUS_LOST) {
            action->driven_value = drives ? seam_clamp(event->axis_value, 0, 1) : 0;
            seam_switch_flip(&action->driven, action->driven_value > 0);
        }
    }
    settle(input);
}

// ---- Reading ----

static const action_record *find_or_warn(const seam_input *input, const char *name)
{
    const action_record *action = seam_actions_find(input, name);
    if (action == NULL && input != NULL &&
        !atomic_exchange(&((seam_input *)input)->has_warned_of_action, true)) {
        seam_error error;
        seam_actions_refuse(input, name, &error);
        seam_log(&input->context.logger, SEAM_SEVERITY_WARNING, "%s", error.message);
    }
    return action;
}

static const action_record *want(const action_record *action)
{
    if (action != NULL && !action->is_wanted) {
        ((action_record *)action)->is_wanted = true;
    }
    return action;
}

seam_action_state seam_input_action(const seam_input *input, const char *action)
{
    const action_record *record = want(find_or_warn(input, action));
    if (record == NULL) {
        return (seam_action_state){0};
    }
    return (seam_action_state){record->state.held, record->state.pressed, record->state.released,
                               state_of(read_action(input, record, &no_filter)).value};
}

seam_action_state seam_input_filter_action(const seam_input *input, const char *action,
                                           const seam_action_filter *filter)
{
    return state_of(
        read_action(input, seam_actions_find(input, action), filter != NULL ? filter : &no_filter));
}

static float length_of(seam_vec2 vector)
{
    return sqrtf(vector.x * vector.x + vector.y * vector.y);
}

seam_vec2 seam_input_filter_axes(const seam_input *input, const char *const *actions,
                                 const seam_action_filter *filter)
{
    reading ways[4];
    float deadzone = 0;
    for (uint32_t i = 0; i < SEAM_COUNT(ways); i++) {
        ways[i] = read_action(input, find_or_warn(input, actions[i]),
                              filter != NULL ? filter : &no_filter);
        deadzone = fmaxf(deadzone, ways[i].deadzone);
    }
    const seam_vec2 stick = {ways[1].push - ways[0].push, ways[3].push - ways[2].push};
    if (length_of(stick) > deadzone) {
        return stick;
    }
    return (seam_vec2){pressure_of(&ways[1]) - pressure_of(&ways[0]),
                       pressure_of(&ways[3]) - pressure_of(&ways[2])};
}

seam_vec2 seam_input_vector(const seam_input *input, const char *left, const char *right,
                            const char *down, const char *up)
{
    const char *const actions[] = {left, right, down, up};
    for (uint32_t i = 0; i < SEAM_COUNT(actions); i++) {
        want(seam_actions_find(input, actions[i]));
    }
    const seam_vec2 push = seam_input_filter_axes(input, actions, NULL);
    const float length = fmaxf(length_of(push), 1);
    return (seam_vec2){push.x / length, push.y / length};
}

const char *seam_input_pressed_control(const seam_input *input)
{
    return input != NULL ? seam_control_name(input->pressed_control) : NULL;
}
