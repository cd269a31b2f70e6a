#include "input/state.h"

#include "input/recording.h"

#include <math.h>

static const float LARGEST_MOTION = 1e9F;

static const seam_field key_fields[] = {
    {SEAM_FIELD(seam_key_payload, code, "code", SEAM_KIND_STRING), .help = "The key's W3C code"},
};
static const seam_field motion_fields[] = {
    {SEAM_FIELD(seam_motion_payload, dx, "dx", SEAM_KIND_FLOAT), .help = "To the right"},
    {SEAM_FIELD(seam_motion_payload, dy, "dy", SEAM_KIND_FLOAT), .help = "Down"},
};
static const seam_field button_fields[] = {
    {SEAM_FIELD(seam_button_payload, button, "button", SEAM_KIND_INT),
     .help = "0 left, 1 middle, 2 right"},
};
static const seam_field lock_fields[] = {
    {SEAM_FIELD(seam_lock_payload, locked, "locked", SEAM_KIND_BOOL),
     .help = "Whether the cursor is now locked"},
};
static const seam_field pad_fields[] = {
    {SEAM_FIELD(seam_pad_payload, index, "index", SEAM_KIND_INT), .help = "Which gamepad, from 0"},
};

const seam_type seam_key_payload_type = {SEAM_TYPE(seam_key_payload, "Key", key_fields)};
const seam_type seam_motion_payload_type = {
    SEAM_TYPE(seam_motion_payload, "Motion", motion_fields)};
const seam_type seam_button_payload_type = {
    SEAM_TYPE(seam_button_payload, "Button", button_fields)};
const seam_type seam_lock_payload_type = {SEAM_TYPE(seam_lock_payload, "Lock", lock_fields)};
const seam_type seam_pad_payload_type = {SEAM_TYPE(seam_pad_payload, "Pad", pad_fields)};

static const struct {
    const char *name;
    const seam_type *payload;
} news[SEAM_NEWS_KINDS] = {
    [SEAM_NEWS_KEY_DOWN] = {"keyboard.keydown", &seam_key_payload_type},
    [SEAM_NEWS_KEY_UP] = {"keyboard.keyup", &seam_key_payload_type},
    [SEAM_NEWS_MOUSE_MOVE] = {"mouse.move", &seam_motion_payload_type},
    [SEAM_NEWS_MOUSE_DOWN] = {"mouse.down", &seam_button_payload_type},
    [SEAM_NEWS_MOUSE_UP] = {"mouse.up", &seam_button_payload_type},
    [SEAM_NEWS_LOCK_CHANGED] = {"mouse.lockchanged", &seam_lock_payload_type},
    [SEAM_NEWS_PAD_CONNECTED] = {"gamepad.connected", &seam_pad_payload_type},
    [SEAM_NEWS_PAD_DISCONNECTED] = {"gamepad.disconnected", &seam_pad_payload_type},
    [SEAM_NEWS_ACTION_DOWN] = {"input.actionPressed", &seam_action_name_payload_type},
    [SEAM_NEWS_ACTION_UP] = {"input.actionReleased", &seam_action_name_payload_type},
};

bool seam_input_state_connect(seam_input_state *state, seam_bus *bus)
{
    for (uint32_t i = 0; i < SEAM_NEWS_KINDS; i++) {
        state->events[i] = seam_bus_define(bus, news[i].name, news[i].payload);
        if (state->events[i].id == 0) {
            return false;
        }
    }
    state->bus = bus;
    return true;
}

void seam_input_state_announce(const seam_input_state *state, seam_input_news kind,
                               const void *payload)
{
    if (state->bus != NULL) {
        seam_bus_emit(state->bus, state->events[kind], (seam_entity){0}, payload);
    }
}

static void forget_changes(seam_switch *switches, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        switches[i] = (seam_switch){.held = switches[i].held};
    }
}

void seam_input_state_begin_step(seam_input_state *state)
{
    forget_changes(state->keys, SEAM_KEY_IDS);
    forget_changes(state->pointer.buttons, SEAM_BUTTONS);
    for (uint32_t i = 0; i < SEAM_MAX_PADS; i++) {
        forget_changes(state->pads[i].buttons, SEAM_PAD_BUTTONS);
    }
    state->pointer.motion = state->pointer.drag = (seam_vec2){0};
    state->pointer.wheel = 0;
    seam_touches_begin_step(state->touches);
    seam_text_truncate(&state->text, 0);
}

static bool is_finite(seam_vec2 vector)
{
    return isfinite(vector.x) && isfinite(vector.y);
}

bool seam_input_event_is_valid(const seam_input_event *event)
{
    switch (event->kind) {
    case SEAM_INPUT_KEY_DOWN:
    case SEAM_INPUT_KEY_UP:
        return seam_key_code(event->key) != NULL;
    case SEAM_INPUT_BUTTON_DOWN:
    case SEAM_INPUT_BUTTON_UP:
        return (uint32_t)event->button < SEAM_BUTTONS;
    case SEAM_INPUT_POINTER_MOVE:
    case SEAM_INPUT_WINDOW:
        return is_finite(event->position) && is_finite(event->motion);
    case SEAM_INPUT_WHEEL:
        return isfinite(event->wheel);
    case SEAM_INPUT_TEXT:
        return seam_is_typeable(event->character);
    case SEAM_INPUT_FOCUS_LOST:
    case SEAM_INPUT_POINTER_LOCKED:
    case SEAM_INPUT_POINTER_UNLOCKED:
        return true;
    case SEAM_INPUT_PAD_CONNECTED:
    case SEAM_INPUT_PAD_DISCONNECTED:
        return event->pad < SEAM_MAX_PADS;
    case SEAM_INPUT_PAD_DOWN:
    case SEAM_INPUT_PAD_UP:
        return event->pad < SEAM_MAX_PADS && (uint32_t)event->pad_button < SEAM_PAD_BUTTONS;
    case SEAM_INPUT_PAD_AXIS:
        return event->pad < SEAM_MAX_PADS && (uint32_t)event->pad_axis < SEAM_PAD_AXES &&
               isfinite(event->axis_value);
    case SEAM_INPUT_TOUCH_DOWN:
    case SEAM_INPUT_TOUCH_MOVE:
    case SEAM_INPUT_TOUCH_UP:
    case SEAM_INPUT_TOUCH_CANCEL:
        return event->finger < SEAM_MAX_FINGERS && is_finite(event->position);
    case SEAM_INPUT_ACTION:
        return event->action != NULL && isfinite(event->axis_value);
    }
    return false;
}

bool seam_switch_flip(seam_switch *control, bool down)
{
    if (control->held == down) {
        return false;
    }
    control->held = down;
    control->pressed |= down;
    control->released |= !down;
    return true;
}

static void set_key(seam_input_state *state, seam_key key, bool down)
{
    if (seam_switch_flip(&state->keys[key.id], down)) {
        seam_input_state_announce(state, down ? SEAM_NEWS_KEY_DOWN : SEAM_NEWS_KEY_UP,
                                  &(seam_key_payload){seam_key_code(key)});
    }
}

static void set_button(seam_input_state *state, seam_button button, bool down)
{
    if (seam_switch_flip(&state->pointer.buttons[button], down)) {
        seam_input_state_announce(state, down ? SEAM_NEWS_MOUSE_DOWN : SEAM_NEWS_MOUSE_UP,
                                  &(seam_button_payload){(int32_t)button});
    }
}

static void release_everything(seam_input_state *state)
{
    for (uint32_t id = 0; id < SEAM_KEY_IDS; id++) {
        set_key(state, (seam_key){id}, false);
    }
    for (seam_button button = 0; button < SEAM_BUTTONS; button++) {
        set_button(state, button, false);
    }
    seam_touches_cancel(state->touches);
}

void seam_motion_add(float *sum, float amount)
{
    *sum = seam_clamp(*sum + amount, -LARGEST_MOTION, LARGEST_MOTION);
}

static void move_pointer(seam_input_state *state, const seam_input_event *event)
{
    seam_pointer *pointer = &state->pointer;
    pointer->position = event->position;
    seam_motion_add(&pointer->motion.x, event->motion.x);
    seam_motion_add(&pointer->motion.y, event->motion.y);
    if (pointer->buttons[SEAM_BUTTON_LEFT].held) {
        seam_motion_add(&pointer->drag.x, event->motion.x);
        seam_motion_add(&pointer->drag.y, event->motion.y);
    }
    seam_input_state_announce(state, SEAM_NEWS_MOUSE_MOVE,
                              &(seam_motion_payload){event->motion.x, event->motion.y});
}

static void set_lock(seam_input_state *state, bool locked)
{
    if (state->pointer.locked != locked) {
        state->pointer.locked = locked;
        seam_input_state_announce(state, SEAM_NEWS_LOCK_CHANGED, &(seam_lock_payload){locked});
    }
}

static void set_connected(seam_input_state *state, uint32_t index, bool connected)
{
    seam_pad *pad = &state->pads[index];
    if (pad->connected == connected) {
        return;
    }
    pad->connected = connected;
    for (uint32_t i = 0; i < SEAM_PAD_BUTTONS; i++) {
        seam_switch_flip(&pad->buttons[i], false);
    }
    for (uint32_t i = 0; i < SEAM_PAD_AXES; i++) {
        pad->axes[i] = 0;
    }
    seam_input_state_announce(state,
                              connected ? SEAM_NEWS_PAD_CONNECTED : SEAM_NEWS_PAD_DISCONNECTED,
                              &(seam_pad_payload){(int32_t)index});
}

/// Using a pad connects it, so that a recording written by hand need not.
static void apply_to_pad(seam_input_state *state, const seam_input_event *event)
{
    seam_pad *pad = &state->pads[event->pad];
    set_connected(state, event->pad, event->kind != SEAM_INPUT_PAD_DISCONNECTED);
    if (event->kind == SEAM_INPUT_PAD_AXIS) {
        pad->axes[event->pad_axis] = seam_clamp(event->axis_value, -1, 1);
    } else if (event->kind == SEAM_INPUT_PAD_DOWN || event->kind == SEAM_INPUT_PAD_UP) {
        seam_switch_flip(&pad->buttons[event->pad_button], event->kind == SEAM_INPUT_PAD_DOWN);
    }
}

void seam_input_state_apply(seam_input_state *state, const seam_input_event *event)
{
    switch (event->kind) {
    case SEAM_INPUT_KEY_DOWN:
    case SEAM_INPUT_KEY_UP:
        set_key(state, event->key, event->kind == SEAM_INPUT_KEY_DOWN);
        break;
    case SEAM_INPUT_BUTTON_DOWN:
    case SEAM_INPUT_BUTTON_UP:
        set_button(state, event->button, event->kind == SEAM_INPUT_BUTTON_DOWN);
        break;
    case SEAM_INPUT_POINTER_MOVE:
        move_pointer(state, event);
        break;
    case SEAM_INPUT_WHEEL:
        seam_motion_add(&state->pointer.wheel, event->wheel);
        break;
    case SEAM_INPUT_FOCUS_LOST:
        release_everything(state);
        break;
    case SEAM_INPUT_TEXT:
        seam_utf8_append(&state->text, event->character);
        break;
    case SEAM_INPUT_POINTER_LOCKED:
    case SEAM_INPUT_POINTER_UNLOCKED:
        set_lock(state, event->kind == SEAM_INPUT_POINTER_LOCKED);
        break;
    case SEAM_INPUT_TOUCH_DOWN:
    case SEAM_INPUT_TOUCH_MOVE:
    case SEAM_INPUT_TOUCH_UP:
    case SEAM_INPUT_TOUCH_CANCEL:
        seam_touches_apply(state->touches, event);
        break;
    case SEAM_INPUT_ACTION:
    case SEAM_INPUT_WINDOW:
        break;
    default:
        apply_to_pad(state, event);
    }
}
