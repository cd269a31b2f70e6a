// The editor's keys, and the pointer in its view.
#include "editor/editing/editor.h"

#include <math.h>

static const float farthest_click = 4;

// ---- Keys ----

static void follow_modifiers(seam_editor *editor, const seam_input_event *event)
{
    const bool is_down = event->kind == SEAM_INPUT_KEY_DOWN;
    switch (event->key.id) {
    case SEAM_KEY_ID_ControlLeft:
    case SEAM_KEY_ID_ControlRight:
        editor->control_is_down = is_down;
        break;
    case SEAM_KEY_ID_ShiftLeft:
    case SEAM_KEY_ID_ShiftRight:
        editor->shift_is_down = is_down;
        break;
    case SEAM_KEY_ID_AltLeft:
        editor->alt_is_down = is_down;
        break;
    default:
        break;
    }
}

static void follow_flight(seam_vec3 *flight, seam_key key, bool is_down)
{
    static const uint8_t keys[] = {SEAM_KEY_ID_KeyA, SEAM_KEY_ID_KeyD, SEAM_KEY_ID_KeyQ,
                                   SEAM_KEY_ID_KeyE, SEAM_KEY_ID_KeyS, SEAM_KEY_ID_KeyW};
    float *axes[] = {&flight->x, &flight->y, &flight->z};
    for (uint32_t i = 0; i < SEAM_COUNT(keys); i++) {
        const float way = i % 2 == 0 ? -1 : 1;
        if (keys[i] == key.id && (is_down || *axes[i / 2] == way)) {
            *axes[i / 2] = is_down ? way : 0;
        }
    }
}

static seam_command command_with_control(const seam_editor *editor, seam_key key)
{
    switch (key.id) {
    case SEAM_KEY_ID_KeyZ:
        return editor->shift_is_down ? SEAM_COMMAND_REDO : SEAM_COMMAND_UNDO;
    case SEAM_KEY_ID_KeyY:
        return SEAM_COMMAND_REDO;
    case SEAM_KEY_ID_KeyS:
        return SEAM_COMMAND_SAVE;
    case SEAM_KEY_ID_KeyD:
        return SEAM_COMMAND_DUPLICATE;
    default:
        return SEAM_COMMAND_NONE;
    }
}

static void press_key(seam_editor *editor, seam_key key)
{
    if (editor->control_is_down) {
        editor->command = command_with_control(editor, key);
    } else if (key.id >= SEAM_KEY_ID_Digit1 && key.id <= SEAM_KEY_ID_Digit3) {
        editor->handles.tool = (seam_tool)(key.id - SEAM_KEY_ID_Digit1);
    } else if (key.id == SEAM_KEY_ID_Delete) {
        editor->command = SEAM_COMMAND_DELETE;
    } else if (key.id == SEAM_KEY_ID_KeyF) {
        seam_viewpoint_frame(&editor->view, editor->inspector->selected);
    } else if (key.id == SEAM_KEY_ID_Escape) {
        editor->palette.chosen = 0;
        editor->is_choosing_parent = editor->is_choosing_component = false;
    } else {
        follow_flight(&editor->view.flight, key, true);
    }
}

// ---- The pointer ----

static void move_pointer(seam_editor *editor, seam_vec2 motion)
{
    const bool is_left = editor->buttons[SEAM_BUTTON_LEFT];
    const bool turns = editor->buttons[SEAM_BUTTON_RIGHT] || (is_left && editor->alt_is_down);
    if (!editor->is_view_pressed) {
        return;
    }
    if (editor->handles.held != SEAM_HANDLE_NONE) {
        seam_handles_drag(editor);
    } else if (editor->buttons[SEAM_BUTTON_MIDDLE] ||
               (turns && (editor->shift_is_down || editor->view.is_flat))) {
        seam_viewpoint_pan(&editor->view, motion);
    } else if (turns) {
        seam_viewpoint_orbit(&editor->view, motion);
    }
}

static void press_button(seam_editor *editor, seam_button button)
{
    const bool is_choosing = editor->palette.chosen != 0 || editor->is_choosing_parent;
    editor->is_view_pressed = true;
    editor->press = editor->pointer;
    if (button == SEAM_BUTTON_LEFT && !is_choosing && !editor->alt_is_down) {
        seam_handles_grab(editor);
    }
}

static void release_button(seam_editor *editor, seam_button button)
{
    const float travel =
        hypotf(editor->pointer.x - editor->press.x, editor->pointer.y - editor->press.y);
    if (button == SEAM_BUTTON_LEFT && editor->is_view_pressed && travel < farthest_click &&
        editor->handles.held == SEAM_HANDLE_NONE) {
        editor->command = SEAM_COMMAND_CLICK;
    }
    editor->is_view_pressed = false;
    editor->handles.held = SEAM_HANDLE_NONE;
}

static void let_go(seam_editor *editor)
{
    for (seam_button button = 0; button < SEAM_BUTTONS; button++) {
        editor->buttons[button] = false;
    }
    editor->is_view_pressed = editor->control_is_down = editor->shift_is_down =
        editor->alt_is_down = false;
    editor->handles.held = SEAM_HANDLE_NONE;
    editor->view.flight = seam_vec3_make(0, 0, 0);
}

/// What is held is followed whoever takes the event.
static void follow_state(seam_editor *editor, const seam_input_event *event)
{
    if (event->kind == SEAM_INPUT_KEY_DOWN || event->kind == SEAM_INPUT_KEY_UP) {
        follow_modifiers(editor, event);
    }
    if (event->kind == SEAM_INPUT_KEY_UP) {
        follow_flight(&editor->view.flight, event->key, false);
    } else if (event->kind == SEAM_INPUT_BUTTON_DOWN || event->kind == SEAM_INPUT_BUTTON_UP) {
        editor->buttons[event->button % SEAM_BUTTONS] = event->kind == SEAM_INPUT_BUTTON_DOWN;
        editor->pointer = event->position;
    } else if (event->kind == SEAM_INPUT_POINTER_MOVE) {
        editor->pointer = event->position;
    } else if (event->kind == SEAM_INPUT_FOCUS_LOST) {
        let_go(editor);
    }
}

static void act(seam_editor *editor, const seam_input_event *event, seam_vec2 motion)
{
    switch (event->kind) {
    case SEAM_INPUT_KEY_DOWN:
        press_key(editor, event->key);
        break;
    case SEAM_INPUT_POINTER_MOVE:
        move_pointer(editor, motion);
        break;
    case SEAM_INPUT_BUTTON_DOWN:
        press_button(editor, event->button);
        break;
    case SEAM_INPUT_BUTTON_UP:
        release_button(editor, event->button);
        break;
    case SEAM_INPUT_WHEEL:
        seam_viewpoint_zoom(&editor->view, event->wheel);
        break;
    default:
        break;
    }
}

bool seam_editor_take_event(seam_editor *editor, const seam_input_event *event)
{
    // A slow frame brings several commands at once, and none may be lost or run on stale widgets.
    if (editor->command != SEAM_COMMAND_NONE || editor->inspector->edits.count != 0) {
        seam_editor_begin_frame(editor, 0);
        seam_ui_forget_pass(editor->inspector->ui);
    }
    const seam_vec2 motion = {event->position.x - editor->pointer.x,
                              event->position.y - editor->pointer.y};
    follow_state(editor, event);
    if (event->kind == SEAM_INPUT_KEY_DOWN && event->key.id == SEAM_KEY_ID_F5 &&
        editor->question == SEAM_QUESTION_NONE) {
        editor->command = SEAM_COMMAND_SWITCH_PLAY;
        return true;
    }
    const bool is_panels = seam_inspector_offer_event(editor->inspector, event);
    if (!is_panels && !editor->is_playing) {
        act(editor, event, motion);
    }
    return is_panels || !editor->is_playing;
}
